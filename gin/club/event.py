"""A league, a Swiss or a knockout as an immutable value. Members are given by number."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from gin.club.result import ClubResult, State
from gin.core.rules import STANDARD, Rules
from gin.core.score_sheet import Scores
from gin.core.table import Refusal
from gin.rooms.clock import Speed
from gin.rooms.room import Fixture

UNKNOWN = -1  # in a knockout, the winner of an earlier match that was reopened


class Form(StrEnum):
    LEAGUE = "league"
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Venue(StrEnum):
    CARDS = "cards"  # real ones
    ONLINE = "online"
    BOTH = "both"


class Pairing(NamedTuple):
    first: int  # 0 if a knockout has nobody left for this place
    second: int = 0  # 0 for a bye
    table: str = ""  # the id of its room

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(one for one in (self.first, self.second) if one > 0)

    @property
    def is_a_match(self) -> bool:
        return self.first > 0 and self.second > 0

    @property
    def is_a_bye(self) -> bool:
        return self.first > 0 and not self.second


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
    hands: int = 0
    pad: int = 0  # the id that its result will have

    @property
    def has_begun(self) -> bool:
        return bool(self.hands or any(self.scores))


class EventTerms(NamedTuple):
    """What an organiser chooses."""

    name: str
    form: Form
    length: int = 1  # a Swiss's rounds, or how often a league's players meet
    until: int = 0  # a league's end, in Unix time
    rules: Rules = STANDARD
    speed: Speed | None = None  # of the clock
    day: date | None = None  # of an evening
    venue: Venue = Venue.BOTH
    minutes: int = 0  # after which a round ends, and its scores stand
    hands: int = 0  # the same

    @property
    def is_limited(self) -> bool:
        return bool(self.minutes or self.hands)

    @property
    def has_draws(self) -> bool:
        return self.is_limited and self.form is not Form.KNOCKOUT


@dataclass(frozen=True)
class Event:
    number: int  # from 1, and never used again
    token: str  # of the projector's link
    terms: EventTerms
    entrants: tuple[int, ...] = ()
    guests: tuple[int, ...] = ()  # those who were guests when they were entered
    withdrawn: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()  # those of the withdrawn whose matches have left a league's standings
    rounds: tuple[tuple[Pairing, ...], ...] = ()  # those that have started. A league has one, with no pairing
    pads: tuple[PadScore, ...] = ()  # of the matches with real cards that are being played
    round_ends_at: int = 0  # Unix time, if its rounds have so many minutes
    closed: bool = False  # by an organiser
    deleted: bool = False
    has_earlier_places: bool = False  # it ended before byes had a margin, and knockouts places by round
    results: Mapping[int, ClubResult] = field(default_factory=dict)  # by id

    @property
    def form(self) -> Form:
        return self.terms.form

    @cached_property
    def day(self) -> date | None:
        """Of an evening, which is any event but a league. Without one, it is that of its first result."""
        if self.form is Form.LEAGUE or self.terms.day or not self.results:
            return self.terms.day
        return datetime.fromtimestamp(min(one.played_at for one in self.results.values()), UTC).date()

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

    @cached_property
    def waiting(self) -> Mapping[Meeting, ClubResult]:
        """The matches that were played, and whose result is not agreed yet."""
        found = {meeting_of(one): one for one in self.results.values() if one.waits}
        return {meeting: one for meeting, one in found.items() if meeting not in self.counted}

    @cached_property
    def meetings(self) -> Mapping[Meeting, Pairing]:
        """The matches of a Swiss or a knockout."""
        numbered = ((number, one) for number, pairings in enumerate(self.rounds, 1) for one in pairings)
        return {Meeting.of(number, *one.players): one for number, one in numbered if one.is_a_match}

    def entry_for(self, meeting: Meeting) -> ClubResult | None:
        """The result that counts or waits."""
        return self.counted.get(meeting) or self.waiting.get(meeting)

    def winner_of(self, round_: int, pairing: Pairing) -> int:
        """UNKNOWN while it is open, and 0 if nobody wins."""
        if not pairing.second:
            return pairing.first
        if result := self.counted.get(Meeting.of(round_, pairing.first, pairing.second)):
            return result.winner if result.has_a_winner else 0
        return UNKNOWN

    @cached_property
    def open(self) -> tuple[tuple[int, Pairing], ...]:
        """Each match without a result that counts, with its round. An earlier one is, if it was reopened."""
        return tuple(
            (one.round, pairing) for one, pairing in self.meetings.items() if one not in self.counted
        )

    @property
    def has_a_further_round(self) -> bool:
        if self.closed or self.form is Form.LEAGUE or not self.rounds:
            return not (self.closed or self.rounds)
        if self.form is Form.SWISS:
            return len(self.rounds) < self.terms.length
        return len(self.current) > 1

    def is_over(self, now: float) -> bool:
        """No more is played. It may still wait for an agreement."""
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

    def lacks_a_result(self, round_: int, first: int, second: int) -> bool:
        """Whether these two meet in that round, and nothing counts for it yet."""
        if (meeting := Meeting.of(round_, first, second)) in self.counted:
            return False
        if self.form is not Form.LEAGUE:
            return meeting in self.meetings
        are_in_it = first != second and first in self.entrants and second in self.entrants
        return bool(self.rounds) and are_in_it and 1 <= round_ <= self.terms.length

    def awaits(self, round_: int, first: int, second: int, now: float) -> bool:
        """Whether that match is still to be played, so that a table or a pad counts for it."""
        has_withdrawn = first in self.withdrawn or second in self.withdrawn
        return not (has_withdrawn or self.is_over(now)) and self.lacks_a_result(round_, first, second)

    def free_legs(self, first: int, second: int) -> list[int]:
        """The times that two players of a league have yet to meet."""
        if self.form is not Form.LEAGUE or first in self.withdrawn or second in self.withdrawn:
            return []
        legs = (leg for leg in range(1, self.terms.length + 1) if self.lacks_a_result(leg, first, second))
        return [leg for leg in legs if Meeting.of(leg, first, second) not in self.waiting]

    def free_leg(self, first: int, second: int) -> int:
        """The next of those, or 0."""
        return next(iter(self.free_legs(first, second)), 0)

    def leg_for_cards(self, first: int, second: int) -> int:
        """The last of those, since an online table takes the first. 0 if there is none."""
        return max(self.free_legs(first, second), default=0)

    def pad_of(self, round_: int, first: int, second: int) -> PadScore | None:
        """With the scores in the order given."""
        meeting = Meeting.of(round_, first, second)
        found = next((one for one in self.pads if one.meeting == meeting), None)
        return found and found._replace(scores=in_order(first, second, found.scores))


def in_order(first: int, second: int, scores: Scores) -> Scores:
    """From the order of these two to that of their meeting, or back."""
    return scores if first < second else (scores[1], scores[0])


def meeting_of(result: ClubResult) -> Meeting:
    return Meeting.of(result.fixture.round if result.fixture else 0, *result.players)


def not_to_be_played() -> Refusal:
    return Refusal("These two have no match left to play in this event.")


def with_real_cards() -> Refusal:
    return Refusal("This event is played with real cards.")
