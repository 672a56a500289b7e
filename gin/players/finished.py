"""A finished match, as a row of a player's ledger has it."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from gin.computer import LEVELS
from gin.core.head_start import share_of
from gin.core.header import Header, Origin
from gin.core.match import Match
from gin.core.message import RulesError
from gin.core.pad import Pad
from gin.core.record import dumps
from gin.core.result import OnlineSeat
from gin.core.rules import SEATS, STANDARD, Rules, Seat, other, parse_rules, rules_text
from gin.core.score_sheet import Scores, grand_totals
from gin.core.scoring import GINS, HandResult, Outcome, Score

MOST_MATCHES, MOST_MB = 20_000, 100  # in one ledger. The record of a match to 100 takes about 5 kB
ME = "me"  # the person whose ledger it is
MARK_ONLY = "~"  # begins the id of a match whose own id is not known


class Kind(StrEnum):
    COMPUTER = "computer"
    SAME_DEVICE = "same-device"
    ONLINE = "online"
    PAD = "pad"


class Ending(StrEnum):
    PLAYED_OUT = ""
    RESIGNED = "resigned"
    TIMEOUT = "timeout"


class Side(NamedTuple):
    person: str = ""  # ME, a level, a guest's id, or the ids of a friend. Empty until a guest is looked up
    name: str = ""  # at the time
    score: int = 0
    points: int = 0  # with the bonuses
    gins: int = 0
    undercuts: int = 0


class FinishedMatch(NamedTuple):
    id: str  # the match's own, with more after a hyphen if another match has that too
    finished: float  # Unix time
    kind: Kind
    sides: tuple[Side, Side]
    winner: Seat | None  # an imported match may break off
    seat: Seat = 1  # the side that is shown first, and the player's if either is
    rules: str | None = ""  # empty for the standard ones, and None if they are not known
    hands: int = 0
    head_start: float = 0  # the first side's less the second's, as a share of the target
    helped: bool = False
    ending: Ending = Ending.PLAYED_OUT
    imported: bool = False  # it is listed, but counts nowhere
    accuracy: float | None = None  # against the computer, once the coach has graded it
    fingerprint: str = ""  # of its decks and moves. Empty if it has no record

    @property
    def mark(self) -> str:
        return mark_of(self.id)

    @property
    def persons(self) -> tuple[str, str]:
        return self.sides[0].person, self.sides[1].person

    @property
    def names(self) -> tuple[str, str]:
        return self.sides[0].name, self.sides[1].name

    @property
    def own(self) -> Side:
        return self.sides[self.seat - 1]

    @property
    def opponent(self) -> Side:
        return self.sides[other(self.seat) - 1]

    @property
    def level(self) -> str:
        return self.opponent.person if self.kind is Kind.COMPUTER else ""

    @property
    def own_seat(self) -> Seat | None:
        """None where both played at one device."""
        return self.seat if self.kind in (Kind.COMPUTER, Kind.ONLINE) else None

    @property
    def is_win(self) -> bool:
        return self.winner == self.seat

    @property
    def own_head_start(self) -> float:
        return self.head_start if self.seat == 1 else -self.head_start

    @property
    def lead(self) -> int:
        """In the points that were made in play."""
        rules = rules_in(self.rules) if self.head_start else None
        given = round(self.own_head_start * rules.target) if rules else 0
        return self.own.score - self.opponent.score - given

    @property
    def has_cards(self) -> bool:
        """Whether there is a hand to review."""
        return bool(self.fingerprint and self.hands) and self.kind is not Kind.PAD

    def with_persons(self, persons: Iterable[str]) -> "FinishedMatch":
        first, second = (side._replace(person=one) for side, one in zip(self.sides, persons, strict=True))
        return self._replace(sides=(first, second))

    def seated(self, header: Header) -> Header:
        """Older records do not say who sat where."""
        return header.named(*self.names).against(self.level, self.seat)


class Filing(NamedTuple):
    match: FinishedMatch
    record: str = ""  # or a pad's sheet
    via: str = ""  # as of an OnlineSeat


def mark_of(match_id: str) -> str:
    """The same for all rows that may be one match."""
    own = match_id.partition("-")[0]
    if own.startswith(MARK_ONLY):
        return own.removeprefix(MARK_ONLY)[:8]
    return hashlib.sha256(own.encode(errors="replace")).hexdigest()[:8]


@lru_cache(maxsize=256)
def rules_in(text: str | None) -> Rules | None:
    """None for those of a later version, too."""
    try:
        return None if text is None else parse_rules(text) if text else STANDARD
    except RulesError:
        return None


def counted_level(header: Header) -> str:
    """A match whose level changed on the way counts for the easiest one that played in it."""
    known = header.level in LEVELS and header.easiest in LEVELS
    return min(header.level, header.easiest, key=LEVELS.index) if known else header.level


def filing_of(match: Match, finished: float, online: OnlineSeat | None = None) -> Filing:
    """Of a match with nothing secret in it."""
    header, level = match.header, counted_level(match.header)
    seat = online.seat if online else header.seat
    kind = Kind.ONLINE if online else Kind.COMPUTER if level else Kind.SAME_DEVICE
    opponent = online.friend if online else level
    scored = [hand.result for hand in match.hands if hand.result]
    played = "".join([hand.deal.text + "".join([move.text for move in hand.moves]) for hand in match.hands])
    row = FinishedMatch(
        header.id,
        finished,
        kind,
        _sides(header.names, match.scores, grand_totals(match.rules, match.games), scored),
        match.winner,
        seat,
        _spelled(match.rules),
        len(match.finished_hands),
        share_of(match.rules),
        header.helped,
        Ending.PLAYED_OUT if not header.resigned else Ending.TIMEOUT if header.timeout else Ending.RESIGNED,
        imported=header.origin is Origin.IMPORTED,
        fingerprint=hashlib.sha256(played.encode()).hexdigest()[:12],
    )
    if kind is not Kind.SAME_DEVICE:
        row = row.with_persons(ME if one == seat else opponent for one in SEATS)
    return Filing(row, dumps(match), online.via if online else "")


def of_a_pad(pad: Pad) -> FinishedMatch:
    sides = _sides(pad.names, pad.standing.scores, pad.totals, [line.score for line in pad.lines])
    return FinishedMatch(
        pad.id,
        pad.finished,
        Kind.PAD,
        sides,
        pad.winner,
        rules=_spelled(pad.rules),
        hands=len(pad.lines),
        head_start=share_of(pad.rules),
        fingerprint=pad.id[:12],
    )


def _spelled(rules: Rules) -> str:
    return "" if rules == STANDARD else rules_text(rules)


def _sides(
    names: tuple[str, str], scores: Scores, points: Scores, hands: Iterable[Score | HandResult]
) -> tuple[Side, Side]:
    won = Counter((hand.winner, hand.outcome) for hand in hands)
    first, second = (
        Side("", name, score, total, sum(won[seat, gin] for gin in GINS), won[seat, Outcome.UNDERCUT])
        for seat, name, score, total in zip(SEATS, names, scores, points, strict=True)
    )
    return first, second
