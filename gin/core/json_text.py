"""JSON as people save it, within fixed limits on size and depth."""

import json
from typing import Any, NoReturn

from gin.core.message import RecordError, quoted

MAX_CHARACTERS = 200_000  # a match to 100 takes about 5,000
MAX_BYTES = 4 * MAX_CHARACTERS + 4  # the same in the widest encoding
MAX_DEPTH = 12

compact = json.JSONEncoder(separators=(",", ":")).encode


def too_large() -> RecordError:
    return RecordError("the record is larger than the limit of {limit} characters", limit=MAX_CHARACTERS)


def _too_deep() -> RecordError:
    return RecordError("the record is nested more than {limit} levels deep", limit=MAX_DEPTH)


def not_text(error: UnicodeDecodeError) -> RecordError:
    return RecordError("byte {place} is not text; save the file as UTF-8", place=error.start + 1)


def tidy(text: str) -> str:
    """Without what editors and chats add. The lines keep their numbers."""
    text = text.lstrip("\ufeff").rstrip("\0\x1a").replace("\xa0", " ")
    return text.replace("```json", "", 1).replace("```", "") if text.lstrip().startswith("```") else text


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RecordError("the key {key} appears twice", key=quoted(key))
        found[key] = value
    return found


def _not_a_number(text: str) -> NoReturn:
    raise RecordError("{text} is not a number that a record can hold", text=quoted(text))


def _integer(text: str) -> int:
    return int(text) if len(text) <= 40 else _not_a_number(text)


def _decimal(text: str) -> float:
    return float(text) if abs(float(text)) != float("inf") else _not_a_number(text)


def _syntax_error(error: json.JSONDecodeError) -> RecordError:
    text, place = error.doc, {"line": error.lineno, "column": error.colno}
    rest = text[error.pos :].rstrip()
    if not rest or error.msg.startswith("Unterminated"):
        return RecordError("line {line}, column {column}: the record is cut off", **place)
    if rest[0] in "'‘’“”„":
        return RecordError("line {line}, column {column}: JSON needs straight double quotes", **place)
    if "trailing comma" in error.msg or (rest[0] in "]}" and text[: error.pos].rstrip().endswith(",")):
        return RecordError("line {line}, column {column}: remove the comma before the bracket", **place)
    return RecordError("line {line}, column {column}: {text} is not valid JSON", text=quoted(rest), **place)


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [item for item in level if isinstance(item, dict | list)]
        if not nested:
            return
        level = [item for box in nested for item in (box.values() if isinstance(box, dict) else box)]
    raise _too_deep()


class _Tidying(json.JSONDecoder):
    def decode(self, s: str, *_: object) -> object:
        if len(s) > MAX_CHARACTERS:
            raise too_large()
        if not (text := tidy(s)).strip():
            raise RecordError("the record is empty")
        return super().decode(text)


def parse(source: str | bytes) -> object:
    """Raises RecordError, and nothing else, for whatever is not JSON within the limits."""
    if not isinstance(source, str | bytes):
        raise RecordError("a record is text, not {kind}", kind=type(source).__name__)
    if len(source) > MAX_BYTES:
        raise too_large()
    try:
        value = json.loads(
            source.lstrip("\ufeff") if isinstance(source, str) else source,
            cls=_Tidying,
            strict=False,  # a deck may be wrapped over several lines
            object_pairs_hook=_object,
            parse_constant=_not_a_number,
            parse_int=_integer,
            parse_float=_decimal,
        )
    except UnicodeDecodeError as error:
        raise not_text(error) from None
    except json.JSONDecodeError as error:
        raise _syntax_error(error) from None
    except RecursionError:
        raise _too_deep() from None
    _check_depth(value)
    return value
