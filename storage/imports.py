"""Reading a file that a player imports: one match's record, or a backup of a whole browser."""

import json
from dataclasses import dataclass

from gin import Match, RecordError, loads
from gin._json import decode
from gin._message import NewerRecord, quoted
from storage.browser import AGAIN, COMPUTER, SAME_DEVICE

KEY_PREFIX = "gin-rummy:"
MAX_FILE_MB = 12  # a full localStorage, saved as UTF-16
MAX_FILE_BYTES = MAX_FILE_MB * 1_000_000
_MAX_ITEMS = 2000
_MARK = "gin-rummy-backup"


@dataclass(frozen=True, slots=True)
class Backup:
    """Keys and texts for localStorage. A save that cannot be read is moved to a key of its own."""

    items: dict[str, str]
    set_aside: bool


def file_too_large() -> RecordError:
    return RecordError("the file is larger than the limit of {limit} MB", limit=MAX_FILE_MB)


def read_import(data: bytes) -> Match | Backup:
    """Raises RecordError."""
    if len(data) > MAX_FILE_BYTES:
        raise file_too_large()
    text = decode(data).lstrip("\ufeff")
    if f'"{_MARK}"' not in text:
        return loads(text)
    try:
        backup = json.loads(text)
    except json.JSONDecodeError as error:
        raise RecordError(
            "line {line}, column {column}: the backup is damaged", line=error.lineno, column=error.colno
        ) from None
    except (ValueError, RecursionError):
        backup = None
    if not isinstance(backup, dict) or _MARK not in backup:
        return loads(text)
    if type(backup[_MARK]) is not int or backup[_MARK] < 1:
        raise RecordError("the key {key} must be the number 1", key=quoted(_MARK))
    if backup[_MARK] > 1:
        raise NewerRecord("the backup is from a newer version of the game")
    items = backup.get("items")
    if not isinstance(items, dict) or len(items) > _MAX_ITEMS:
        raise RecordError('"items" must be an object with at most {limit} keys', limit=_MAX_ITEMS)
    for key, value in items.items():
        if not (key.startswith(KEY_PREFIX) and isinstance(value, str) and _is_text(key + value)):
            raise RecordError("the backup's item {key} is not one that the game writes", key=quoted(key))
    unreadable = [
        key for key in (SAME_DEVICE, COMPUTER, AGAIN) if key in items and not _is_record(items[key])
    ]
    for key in unreadable:
        items[f"{key}:set-aside:imported"] = items.pop(key)
    return Backup(items, bool(unreadable))


def _is_record(text: str) -> bool:
    try:
        loads(text)
    except RecordError:
        return False
    return True


def _is_text(text: str) -> bool:
    """False for half a surrogate pair, which JSON can spell and the socket cannot carry."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
