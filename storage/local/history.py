"""Finished matches as the browser keeps them, one key each, and the statistics that they add up to."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gin import Match, RecordError, dumps, loads
from gin.core.names import MAX_NAME, names_of
from gin.core.rules import Seat
from gin.core.scoring import Outcome

PREFIX = "gin-rummy:history:"
MAX_MATCHES = 200
MAX_CHARACTERS = 2_000_000  # of the five million or so that browsers allow
MAX_ENTRY = 450_000  # the largest record, escaped

Kind = Literal["computer", "same-device", "online", "imported"]
_Count = Annotated[int, Field(ge=0, le=10_000)]
_Name = Annotated[str, Field(max_length=MAX_NAME)]


class Entry(BaseModel):
    """The figures are kept beside the record, so that listing the history replays nothing."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    finished: int = Field(ge=0, le=4_000_000_000)  # Unix time
    kind: Kind
    level: str = Field(default="", max_length=20)  # the level that it counts for
    seat: Seat  # the viewer's
    names: tuple[_Name, _Name]
    scores: tuple[_Count, _Count]
    hands: _Count
    gins: _Count  # the viewer's
    undercuts: _Count
    accuracy: float | None = Field(default=None, ge=0, le=100)
    graded: bool = False
    record: str = ""  # left out of listings

    @staticmethod
    def read(text: object) -> "Entry | None":
        """None for an entry that is damaged or newer. It stays in the browser."""
        try:
            return Entry.model_validate_json(text) if isinstance(text, str) else None
        except ValidationError:
            return None

    @property
    def lead(self) -> int:
        return self.scores[self.seat - 1] - self.scores[2 - self.seat]


def key_of(match: Match) -> str:
    """The same for every tab that holds this match, so that it counts once."""
    return PREFIX + hashlib.sha256(match.hands[0].deal.text.encode()).hexdigest()[:20]


def _figures(match: Match, seat: Seat) -> dict[str, Any]:
    won = [hand.result.outcome for hand in match.hands if hand.result and hand.result.winner == seat]
    return {
        "scores": match.scores,
        "hands": len(match.finished_hands),
        "gins": won.count(Outcome.GIN),
        "undercuts": won.count(Outcome.UNDERCUT),
    }


def checked(text: str) -> str:
    """An entry whose figures agree with its record. Raises RecordError or ValidationError."""
    entry = Entry.model_validate_json(text)
    match = loads(entry.record)
    if len(text) > MAX_ENTRY or not match.finished_hands:
        raise RecordError("this match is not in this browser's history")
    corrected = entry.model_copy(update=_figures(match, entry.seat))
    # The page's scripts know an entry by its format.
    return text if corrected == entry and "format" in entry.model_fields_set else corrected.model_dump_json()


def entry_of(match: Match, kind: Kind, seat: Seat, level: str, now: float) -> str:
    return Entry(
        finished=int(now),
        kind=kind,
        level=level,
        seat=seat,
        names=names_of(match),
        record=dumps(match),
        **_figures(match, seat),
    ).model_dump_json()


@dataclass(frozen=True, slots=True)
class Statistics:
    matches: int
    win_rate: float
    points_per_hand: float  # the viewer's points less the computer's
    gins: int
    undercuts: int
    accuracies: tuple[float, ...]  # oldest first


def statistics(entries: Iterable[Entry], level: str) -> Statistics | None:
    played = sorted(
        (e for e in entries if e.kind == "computer" and e.level == level), key=lambda e: e.finished
    )
    if not played:
        return None
    return Statistics(
        matches=len(played),
        win_rate=sum(entry.lead > 0 for entry in played) / len(played),
        points_per_hand=sum(entry.lead for entry in played) / max(1, sum(entry.hands for entry in played)),
        gins=sum(entry.gins for entry in played),
        undercuts=sum(entry.undercuts for entry in played),
        accuracies=tuple(entry.accuracy for entry in played if entry.accuracy is not None),
    )
