"""A backup: the keys and texts of a whole browser."""

from collections.abc import Mapping
from typing import NamedTuple

from gin import RecordError

MARK = "gin-rummy-backup"
PREFIX = "gin-rummy:"
_MOST_ITEMS, _LONGEST_KEY, _MOST_CHARACTERS = 6000, 200, 12_000_000  # more than a browser's storage holds


class Backup(NamedTuple):
    """Its texts are not checked yet."""

    items: dict[str, str]
    unreadable: int = 0


def of(items: Mapping[str, object]) -> Backup:
    """Raises RecordError."""
    if len(items) > _MOST_ITEMS:
        raise RecordError("the backup holds more than the limit of {limit} items", limit=_MOST_ITEMS)
    texts = {key: text for key, text in items.items() if isinstance(text, str) and _is_sound(key, text)}
    if sum(map(len, texts.values())) > _MOST_CHARACTERS:
        raise RecordError("the file is larger than the limit of {limit} MB", limit=_MOST_CHARACTERS // 10**6)
    return Backup(texts, len(items) - len(texts))


def _is_sound(key: str, text: str) -> bool:
    """False also for half a surrogate pair, which JSON can spell and the socket cannot carry."""
    try:
        return key.startswith(PREFIX) and len(key) <= _LONGEST_KEY and bool((key + text).encode())
    except UnicodeEncodeError:
        return False
