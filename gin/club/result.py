"""The result of a match between two members."""

from enum import StrEnum
from typing import NamedTuple

from gin.rooms.room import Fixture
from gin.rooms.tokens import digest


class State(StrEnum):
    WAITING = "waiting"  # for the other player to agree
    DISPUTED = "disputed"
    WITHDRAWN = "withdrawn"  # before it ever counted
    REPEATED = "repeated"  # a further entry of a match, for which another counts
    COUNTED = "counted"
    VOID = "void"


class Reason(StrEnum):
    """What decided a match, if its points did not."""

    NONE = ""
    RESIGNED = "resigned"
    TIME = "time"
    BONUSES = "bonuses"  # the loser's total is higher, though the winner reached the target
    DRAW = "draw"  # of a match that the end of its round cut short
    WITHDREW = "withdrew"  # a forfeit that no organiser gave
    BOTH_ABSENT = "both absent"  # a forfeit that nobody wins


class ClubResult(NamedTuple):
    """Members are given by number."""

    id: int
    played_at: float  # Unix time
    winner: int
    loser: int
    winners_points: int  # both have 0 if the points are not known
    losers_points: int
    target: int  # of the match, or as far as it came in a limited round: its length. A forfeit has none
    rated: bool = True
    entered_by: int = 0  # nobody, if it was played online
    agreed_by: int = 0
    same_as: int = 0  # the other version of a dispute, or the entry that counts for a repeated one
    handicapped: bool = False  # by a head start or hints
    is_from_a_pad: bool = False
    corrected: bool = False
    revision: int = 0  # the club's, when it was last saved
    reason: Reason = Reason.NONE
    state: State = State.COUNTED
    fixture: Fixture | None = None

    @property
    def players(self) -> tuple[int, int]:
        return self.winner, self.loser

    @property
    def points(self) -> tuple[int, int]:
        return self.winners_points, self.losers_points

    @property
    def has_a_winner(self) -> bool:
        return self.reason not in (Reason.BOTH_ABSENT, Reason.DRAW)

    @property
    def is_draw(self) -> bool:
        return self.reason is Reason.DRAW

    @property
    def is_forfeit(self) -> bool:
        return not self.target

    @property
    def waits(self) -> bool:
        return self.state in (State.WAITING, State.DISPUTED)

    @property
    def is_public(self) -> bool:
        """Whether the whole club sees it, and not only its players and the organisers."""
        return self.state in (State.COUNTED, State.VOID)

    @property
    def moves_ratings(self) -> bool:
        return self.rated and self.state is State.COUNTED

    @property
    def may_be_rated(self) -> bool:
        """By a correction. Of the unrated matches, that is one which a person has only called friendly."""
        was_called_friendly = bool(self.entered_by and not self.fixture)
        return not self.handicapped and (self.rated or self.is_forfeit or was_called_friendly)


def result_id(text: str) -> int:
    """The same for the same text, so that nothing is entered twice."""
    return int(digest(text)[:15], 16)
