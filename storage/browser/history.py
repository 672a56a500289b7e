"""Finished matches as the browser keeps them, one key each."""

import hashlib
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gin import Match, RecordError, dumps
from gin.computer import LEVELS
from gin.core.header import Header
from gin.core.names import MAX_NAME
from gin.core.record import load_stored
from gin.core.result import without_secrets
from gin.core.rules import STANDARD, Seat, other, rules_text
from gin.core.score_sheet import grand_totals, winner_at
from gin.core.scoring import GINS, Outcome

PREFIX = "gin-rummy:history:"
MAX_MATCHES = 200
MAX_CHARACTERS = 2_000_000  # of the five million or so that browsers allow
MAX_ENTRY = 450_000  # the largest record, escaped

Kind = Literal["computer", "same-device", "online", "imported"]
Count = Annotated[int, Field(ge=0, le=10_000)]
Time = Annotated[int, Field(ge=0, le=4_000_000_000)]  # Unix time
Name = Annotated[str, Field(max_length=MAX_NAME)]
RulesText = Annotated[str, Field(max_length=400)]  # empty for the standard rules
_Total = Annotated[int, Field(ge=0, le=1_000_000)]
_HOUSE = {"rules", "winner", "totals"}


class Entry(BaseModel):
    """The figures are kept beside the record, so that listing the history replays nothing."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    finished: Time
    kind: Kind
    level: str = Field(default="", max_length=20)  # the level that it counts for
    seat: Seat  # the viewer's
    names: tuple[Name, Name]
    scores: tuple[Count, Count]
    hands: Count
    gins: Count  # the viewer's
    undercuts: Count
    accuracy: float | None = Field(default=None, ge=0, le=100)
    graded: bool = False
    # Only under house rules or after a resignation, where the scores alone do not say how the match ended.
    rules: RulesText = ""
    winner: Seat | None = None
    totals: tuple[_Total, _Total] | None = None
    helped: bool = False
    others: tuple[Count, Count] | None = None  # on one device: the other person's gins and undercuts
    record: str = ""  # left out of listings
    size: int = Field(default=0, exclude=True)  # in characters, which only a listing gives

    @staticmethod
    def read(text: object) -> "Entry | None":
        """None for an entry that is damaged or newer. It stays in the browser."""
        try:
            return Entry.model_validate_json(text) if isinstance(text, str) else None
        except ValidationError:
            return None

    @property
    def text(self) -> str:
        unused = {name for name in ("helped", "others") if not getattr(self, name)}
        return self.model_dump_json(exclude=unused if self.rules or self.winner else unused | _HOUSE)

    def header_for(self, header: Header) -> Header:
        """Older records do not say who sat where, but their entries do."""
        return header.named(*self.names).against(self.level, self.seat)

    @property
    def lead(self) -> int:
        return self.scores[self.seat - 1] - self.scores[other(self.seat) - 1]

    def seen_from(self, seat: Seat) -> "Entry":
        gins, undercuts = self.others or (0, 0)
        turned = {"seat": seat, "gins": gins, "undercuts": undercuts}
        return self if seat == self.seat else self.model_copy(update=turned)

    @property
    def is_finished(self) -> bool:
        """An imported match may break off."""
        return bool(self.winner or (not self.rules and winner_at(STANDARD, self.scores)))


def id_in(key: str) -> str:
    return key.removeprefix(PREFIX).partition("-")[0]


def fingerprint(match: Match) -> str:
    """The same for two matches with the same decks and moves."""
    played = "".join([hand.deal.text + "".join([move.text for move in hand.moves]) for hand in match.hands])
    return hashlib.sha256(played.encode()).hexdigest()[:12]


def feats(match: Match, seat: Seat) -> tuple[int, int]:
    """The gins and the undercuts."""
    won = [hand.result.outcome for hand in match.hands if hand.result and hand.result.winner == seat]
    return sum(map(won.count, GINS)), won.count(Outcome.UNDERCUT)


def _figures(match: Match, seat: Seat) -> dict[str, Any]:
    house, (gins, undercuts) = match.rules != STANDARD, feats(match, seat)
    return {
        "rules": rules_text(match.rules) if house else "",
        "winner": match.winner if house or match.header.resigned else None,
        "totals": grand_totals(match.rules, match.games) if house else None,
        "scores": match.scores,
        "hands": len(match.finished_hands),
        "gins": gins,
        "undercuts": undercuts,
        "helped": match.header.helped,
    }


def checked(text: str) -> tuple[str, Match]:
    """An entry whose figures agree with its record, and its match. Raises RecordError or ValidationError."""
    entry = Entry.model_validate_json(text)
    match = load_stored(entry.record)
    if len(text) > MAX_ENTRY or not (match.finished_hands or match.winner):
        raise RecordError("this match is not in this browser's history")
    figures = _figures(match, entry.seat)
    if not match.finished_hands:  # a match that was resigned in its first hand was once filed with its deck
        match = without_secrets(match)
        figures["record"] = dumps(match)
    corrected = entry.model_copy(update=figures)
    return text if corrected == entry else corrected.text, match


def counted_level(header: Header) -> str:
    """A match whose level changed on the way counts for the easiest one that played in it."""
    known = header.level in LEVELS and header.easiest in LEVELS
    return min(header.level, header.easiest, key=LEVELS.index) if known else header.level


def entry_of(match: Match, kind: Kind, finished: float) -> Entry:
    """From the side that the match's header names."""
    header = match.header
    return Entry(
        finished=int(finished),
        kind=kind,
        level=counted_level(header),
        seat=header.seat,
        names=header.names,
        others=feats(match, other(header.seat)) if kind == "same-device" else None,
        record=dumps(match),
        **_figures(match, header.seat),
    )
