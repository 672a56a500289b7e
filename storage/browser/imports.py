"""Reading a file that a player imports: one match's record, or a backup of a whole browser."""

import json
import re
import zlib
from dataclasses import dataclass

from gin import RecordError
from gin.core.json_text import not_text, tidy
from gin.core.message import Message, NewerRecord, Problem

MAX_FILE_MB = 12  # a full localStorage, saved as UTF-16
MAX_FILE_BYTES = MAX_FILE_MB * 1_000_000
_MAX_STORAGE_BYTES = 2 * MAX_FILE_BYTES  # a browser's own data, as the page sends it
_MAX_ITEMS = 2000
_MARK = "gin-rummy-backup"

_SIGNATURES = {
    rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|II\*\0|MM\0\*|BM......\0\0|....ftyp(hei|mif|avi)": Message(
        "This file is a picture."
    ),
    rb"....ftyp|\x1aE\xdf\xa3|RIFF|ID3|OggS": Message("This file is a video or a sound."),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|%PDF|\{\\rtf|\x1f\x8b": Message(
        "This file is a spreadsheet, a document or an archive."
    ),
    rb"SQLite format 3": Message("This file is a database, such as the server's own backup."),
}
_SOMETHING_ELSE = Message("This file does not come from the game.")


class WrongFile(Problem):
    """A file of another kind, chosen by mistake."""

    @staticmethod
    def because(what: Message) -> "WrongFile":
        return WrongFile(
            "{what} Choose a backup or an exported match. Their names begin with gin-rummy.", what=what
        )


@dataclass(frozen=True, slots=True)
class Backup:
    """Keys and texts for localStorage, not yet checked. None stands for a value that is no text."""

    items: dict[str, str | None]


def check_start(head: bytes, size: int) -> None:
    """Refuse what the first bytes and the size rule out. Raises WrongFile or RecordError."""
    for signature, what in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            raise WrongFile.because(what)
    text = tidy(head.decode(json.detect_encoding(head), errors="ignore")).strip()
    if not size:
        raise WrongFile.because(Message("This file is empty."))
    if text and not text.startswith("{") and not re.search(f'"({_MARK}|hands|deck)"', text):
        raise WrongFile.because(_SOMETHING_ELSE)
    if size > MAX_FILE_BYTES:
        raise _too_large()


def _too_large() -> RecordError:
    return RecordError("the file is larger than the limit of {limit} MB", limit=MAX_FILE_MB)


def unpack(packed: bytes, most: int) -> bytes:
    """Undo the page's gzip. Raises RecordError."""
    try:
        data = zlib.decompressobj(wbits=31).decompress(packed, most + 1)
    except zlib.error:
        raise RecordError("the file did not arrive whole") from None
    if len(data) > most:
        raise _too_large()
    return data


def read_import(data: bytes) -> str | Backup:
    """A backup, or else the text of what should be a record. Raises WrongFile or RecordError."""
    check_start(data[:512], len(data))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise not_text(error) from None
    if not re.search(rf'"\s*{_MARK}\s*"\s*:', text, re.IGNORECASE):
        if not re.search("format|hands", text, re.IGNORECASE):
            raise WrongFile.because(_SOMETHING_ELSE)
        return text
    fields = {key.strip().lower(): value for key, value in _parse(text).items()}
    if _MARK not in fields:
        return text
    version, items = str(fields[_MARK]).strip().removesuffix(".0"), fields.get("items")
    if re.fullmatch("[2-9]|[1-9][0-9]+", version):
        raise NewerRecord("the backup is from a newer version of the game")
    if version != "1" or not isinstance(items, dict):
        raise RecordError("the beginning of the backup is damaged")
    if len(items) > _MAX_ITEMS:
        raise RecordError("the backup holds more than the limit of {limit} items", limit=_MAX_ITEMS)
    return Backup({key: value if _is_text(key, value) else None for key, value in items.items()})


def _parse(text: str) -> dict[str, object]:
    try:
        try:
            found = json.loads(text.lstrip("\ufeff"))  # as it is, since tidying would alter its texts
        except json.JSONDecodeError:
            found = json.loads(tidy(text))
    except json.JSONDecodeError as error:
        raise RecordError("the backup is cut off or damaged at line {line}", line=error.lineno) from None
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise RecordError("the beginning of the backup is damaged")
    return found


def _is_text(key: str, value: object) -> bool:
    """False also for half a surrogate pair, which JSON can spell and the socket cannot carry."""
    try:
        return isinstance(value, str) and bool((key + value).encode())
    except UnicodeEncodeError:
        return False


def read_packed_file(packed: bytes) -> str | Backup:
    return read_import(unpack(packed, MAX_FILE_BYTES))


def read_packed_storage(packed: bytes) -> dict[str, str]:
    try:
        found = json.loads(unpack(packed, _MAX_STORAGE_BYTES))
        return {key: text for key, text in found.items() if isinstance(text, str)}
    except (ValueError, AttributeError, RecursionError):
        raise RecordError("this browser's own data did not arrive whole") from None
