"""Reading a file that a player imports: a match's record, a player's data, or a browser's backup."""

import json
import re
import zlib
from contextlib import suppress
from typing import NamedTuple

from gin import RecordError
from gin.core.json_text import MAX_CHARACTERS, not_text, tidy
from gin.core.message import Message, NewerRecord, Problem
from gin.core.names import clean_name
from gin.players.finished import MOST_MATCHES
from storage.documents import people
from storage.documents.belongings import PROGRESS, Belongings, StoredMatch, in_batches
from storage.upgrade import backup
from storage.upgrade.backup import Backup

MAX_FILE_MB = 120  # a full ledger
MAX_FILE_BYTES = MAX_FILE_MB * 1_000_000
DATA_MARK = "gin-rummy-data"
_MOST_SEPARATORS = 10_000_000  # a full ledger has fewer, and each may cost a worker an object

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
            "{what} Choose your data, a backup or an exported match. Their names begin with gin-rummy.",
            what=what,
        )


class PlayersData(NamedTuple):
    belongings: Belongings
    unreadable: int  # of its matches and documents


def check_start(head: bytes, size: int) -> None:
    """Refuse what the first bytes and the size rule out. Raises WrongFile or RecordError."""
    for signature, what in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            raise WrongFile.because(what)
    text = tidy(head.decode(json.detect_encoding(head), errors="ignore")).strip()
    if not size:
        raise WrongFile.because(Message("This file is empty."))
    if text and not text.startswith("{") and not re.search(f'"({DATA_MARK}|{backup.MARK}|hands|deck)"', text):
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


def read_import(data: bytes) -> str | PlayersData | Backup:
    """A text should be a record. Raises WrongFile or RecordError."""
    check_start(data[:512], len(data))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise not_text(error) from None
    if not re.search(rf'"\s*({DATA_MARK}|{backup.MARK})\s*"\s*:', text, re.IGNORECASE):
        if not re.search("format|hands", text, re.IGNORECASE):
            raise WrongFile.because(_SOMETHING_ELSE)
        return text[: 2 * MAX_CHARACTERS]
    fields = {key.strip().lower(): value for key, value in _parse(text).items()}
    if not (mark := next((mark for mark in (DATA_MARK, backup.MARK) if mark in fields), None)):
        return text[: 2 * MAX_CHARACTERS]
    version = str(fields[mark]).strip().removesuffix(".0")
    if re.fullmatch("[2-9]|[1-9][0-9]+", version):
        raise NewerRecord("the backup is from a newer version of the game")
    match version, mark, fields:
        case "1", backup.MARK, {"items": dict(items)}:
            return backup.of(items)
        case "1", _, {"documents": dict(documents), "matches": list(matches)}:
            return _players_data(documents, matches, clean_name(fields.get("name")))
    raise RecordError("the beginning of the backup is damaged")


def _players_data(documents: dict[str, object], matches: list[object], name: str) -> PlayersData:
    if len(matches) > MOST_MATCHES:
        raise RecordError("the backup holds more than the limit of {limit} items", limit=MOST_MATCHES)
    filings, texts = [], {}
    for match in matches:
        with suppress(ValueError):
            filings.append(StoredMatch.model_validate(match).filing)
    for document in (people.DOCUMENT, *PROGRESS.values()):
        if isinstance(text := documents.get(document.key), str) and document.is_sound(text):
            texts[document.key] = text
    unreadable = len(matches) + len(documents) - len(filings) - len(texts)
    known = people.DOCUMENT.read(texts.pop(people.DOCUMENT.key, None))
    return PlayersData(Belongings(in_batches(filings), len(filings), known, texts, name=name), unreadable)


def _parse(text: str) -> dict[str, object]:
    if sum(map(text.count, ",[{")) > _MOST_SEPARATORS:
        raise _too_large()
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


def read_packed_file(packed: bytes) -> str | PlayersData | Backup:
    return read_import(unpack(packed, MAX_FILE_BYTES))
