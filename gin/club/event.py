"""A league, a Swiss or a knockout as an immutable value. Members are given by number."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from gin.club.result import ClubResult, State
from gin.core.rules import STANDARD, Rules
from gin.core.score_sheet import Scores
from gin.core.table import Refusal
from gin.rooms.clock import Speed
from gin.rooms.room import Fixture


class Form(StrEnum):
    LEAGUE = "league"
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Pairing(NamedTuple):
    first: int  # 0 if a knockout has nobody left for this place
    second: int = 0  # 0 for a bye
    table: str = ""  # the id of its room

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.first, self.second)))


class Meeting(NamedTuple):
    """Names one match of an event. In a league, a round is the first or the second time that two meet."""

    round: int
    low: int
    high: int

    @staticmethod
    def of(round_: int, first: int, second: int) -> "Meeting":
        return Meeting(round_, min(first, second), max(first, second))


class PadScore(NamedTuple):
    meeting: Meeting
    scores: Scores  # the lower number's first


class EventTerms(NamedTuple):
    """What an organiser chooses."""

    name: str
    form: Form
    length: int = 1  # a Swiss's rounds, or how often a league's players meet
    until: int = 0  # a league's end, in Unix time
    rules: Rules = STANDARD
    speed: Speed | None = None  # of the clock


@dataclass(frozen=True)
class Event:
    number: int  # from 1, and never used again
    token: str  # of the projector's link
    terms: EventTerms
    entrants: tuple[int, ...] = ()
    withdrawn: tuple[int, ...] = ()
    rounds: tuple[tuple[Pairing, ...], ...] = ()  # those that have started. A league has one, with no pairing
    pads: tuple[PadScore, ...] = ()  # of the matches with real cards that are being played
    closed: bool = False  # by an organiser
    deleted: bool = False
    results: Mapping[int, ClubResult] = field(default_factory=dict)  # by id

    @property
    def form(self) -> Form:
        return self.terms.form

    @property
    def fixture(self) -> Fixture:
        return Fixture(self.number, len(self.rounds))

    @property
    def current(self) -> tuple[Pairing, ...]:
        return self.rounds[-1] if self.rounds else ()

    @cached_property
    def active(self) -> tuple[int, ...]:
        return tuple(one for one in self.entrants if one not in self.withdrawn)

    @cached_property
    def counted(self) -> Mapping[Meeting, ClubResult]:
        return {meeting_of(one): one for one in self.results.values() if one.state is State.COUNTED}

    def result_of(self, round_: int, pairing: Pairing) -> ClubResult | None:
        return self.counted.get(Meeting.of(round_, pairing.first, pairing.second))

    def winner_of(self, round_: int, pairing: Pairing) -> int:
        """0 while it is open."""
        result = self.result_of(round_, pairing)
        return result.winner if result else 0 if pairing.second else pairing.first

    @cached_property
    def open(self) -> tuple[tuple[int, Pairing], ...]:
        """Each pairing without a result, with its round. An earlier one is, if it was made void."""
        numbered = ((number, one) for number, pairings in enumerate(self.rounds, 1) for one in pairings)
        return tuple(
            (number, one) for number, one in numbered if one.second and not self.result_of(number, one)
        )

    @property
    def has_a_further_round(self) -> bool:
        if self.closed or self.form is Form.LEAGUE or not self.rounds:
            return not (self.closed or self.rounds)
        if self.form is Form.SWISS:
            return len(self.rounds) < self.terms.length
        return len(self.current) > 1

    def is_over(self, now: float) -> bool:
        if self.closed or self.form is Form.LEAGUE:
            return self.closed or now >= self.terms.until
        return not (self.open or self.has_a_further_round)

    def takes_entries(self, now: float) -> bool:
        if self.is_over(now):
            return False
        return (
            not self.rounds
            or self.form is Form.LEAGUE
            or (self.form is Form.SWISS and self.has_a_further_round)
        )

    def next_meeting(self, first: int, second: int) -> int:
        """The round in which these two have yet to play, or 0."""
        if self.form is not Form.LEAGUE:
            return next((number for number, one in self.open if {*one.players} == {first, second}), 0)
        if not self.rounds or first == second or {first, second} - {*self.active}:
            return 0
        legs = range(1, self.terms.length + 1)
        return next((leg for leg in legs if Meeting.of(leg, first, second) not in self.counted), 0)

    def pad_of(self, round_: int, first: int, second: int) -> Scores | None:
        """In the order given."""
        scores = dict(self.pads).get(Meeting.of(round_, first, second))
        return scores and (scores if first < second else (scores[1], scores[0]))


def meeting_of(result: ClubResult) -> Meeting:
    return Meeting.of(result.fixture.round if result.fixture else 0, *result.players)


def not_to_be_played() -> Refusal:
    return Refusal("These two have no match left to play in this event.")
