"""What each key of a browser's storage holds, and whether its text is sound."""

import json
import re
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gin import RecordError
from gin.core.message import NewerRecord
from gin.core.record import load_stored
from storage.browser import (
    days,
    grades,
    history,
    memberships,
    pad,
    player_id,
    preferences,
    study,
    tallies,
    totals,
)
from storage.browser.document import Document
from storage.browser.saves import AGAIN, COMPUTER, SAME_DEVICE

PREFIX = "gin-rummy:"
SETTINGS = preferences.KEY
_SEAT = re.compile(PREFIX + "room:[0-9a-f]{32}")
_LONGEST_KEY = 200


class Kind(Enum):
    MATCH = auto()  # a finished one, in the history
    SAVE = auto()
    SEAT = auto()
    SETTINGS = auto()
    TOTALS = auto()
    TALLIES = auto()
    PLAYER_ID = auto()
    STUDY = auto()
    DAYS = auto()
    CLUBS = auto()
    GRADES = auto()
    OTHER = auto()  # a save that was set aside, or something that a later version keeps


# An import merges these with the browser's own.
DOCUMENTS: dict[Kind, Document[Any]] = {
    Kind.TALLIES: tallies.DOCUMENT,
    Kind.STUDY: study.DOCUMENT,
    Kind.DAYS: days.DOCUMENT,
    Kind.CLUBS: memberships.DOCUMENT,
    Kind.GRADES: grades.DOCUMENT,
}
_BY_KEY = {SETTINGS: Kind.SETTINGS, totals.KEY: Kind.TOTALS, player_id.KEY: Kind.PLAYER_ID} | {
    document.key: kind for kind, document in DOCUMENTS.items()
}


class Flaw(Enum):
    DAMAGED = auto()
    NEWER = auto()


class Sound(NamedTuple):
    text: str
    meaning: object  # equal for two texts of which neither has anything that the other lacks


class _SeatKey(BaseModel):
    model_config = ConfigDict(strict=True)

    format: Literal[1] = 1
    key: str = Field(pattern=r"^[0-9a-f]{32}$")
    used: float = 0


def kind_of(key: str) -> Kind:
    if key.startswith(history.PREFIX):
        return Kind.MATCH
    if key in (SAME_DEVICE, COMPUTER, AGAIN, pad.DOCUMENT.key):
        return Kind.SAVE
    if _SEAT.fullmatch(key):
        return Kind.SEAT
    return _BY_KEY.get(key, Kind.OTHER)


def check(key: str, text: str | None) -> Sound | Flaw:
    """Records are replayed, so this can take a while."""
    if text is None or not key.startswith(PREFIX) or len(key) > _LONGEST_KEY:
        return Flaw.DAMAGED
    try:
        match kind_of(key):
            case Kind.MATCH:
                corrected, match = history.checked(text)
                return Sound(corrected, history.fingerprint(match))
            case Kind.TOTALS:
                return Sound(text, totals.read(text))
            case Kind.TALLIES | Kind.STUDY | Kind.DAYS | Kind.CLUBS | Kind.GRADES as kind:
                document = DOCUMENTS[kind]
                return Sound(text, document.read(text)) if len(text) <= document.longest else Flaw.DAMAGED
            case Kind.PLAYER_ID:
                return Sound(text, player_id.PlayerId.model_validate_json(text))
            case Kind.SAVE if key == pad.DOCUMENT.key:
                return Sound(text, pad.DOCUMENT.read(text))
            case Kind.SAVE:
                return Sound(text, load_stored(text))
            case Kind.SETTINGS:
                return Sound(text, preferences.Preferences.model_validate_json(text))
            case Kind.SEAT:
                return Sound(text, _SeatKey.model_validate_json(text).key)
            case Kind.OTHER:
                return Sound(text, text)
    except NewerRecord:
        return Flaw.NEWER
    except (RecordError, ValidationError):
        return Flaw.NEWER if key not in (SAME_DEVICE, COMPUTER, AGAIN) and _is_newer(text) else Flaw.DAMAGED


def _is_newer(text: str) -> bool:
    try:
        version = json.loads(text)["format"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return False
    return type(version) is int and version > 1
