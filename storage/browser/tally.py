"""The running tally of two people: fifteen bytes for each of their matches, and what they add up to."""

import base64
import hashlib
import struct
from collections.abc import Iterable
from itertools import accumulate, takewhile
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from gin.core.head_start import Meeting, share_of
from gin.core.result import Result
from gin.core.rules import SEATS, Rules
from gin.core.score_sheet import Scores
from gin.core.scoring import GINS
from storage.browser.history import Name, Time

_PACKED = struct.Struct(">4sIHHBBb")
_MOST_POINTS, _MOST_GINS = 0xFFFF, 0xFF
_PARTS = 50
Identity = tuple[bytes, int, int]


class Played(NamedTuple):
    """One match, with the two people in the tally's order."""

    mark: bytes  # of the match's id
    finished: int  # Unix time
    first_points: int  # bonuses included
    second_points: int
    first_gins: int
    second_gins: int
    second_won: bool
    head_start: int = 0  # the first's less the second's, in fiftieths of the target

    @staticmethod
    def unpacked(fields: tuple[Any, ...]) -> "Played":
        return Played._make([*fields[:-1], bool(fields[-1] % 2), fields[-1] // 2])

    @property
    def packed(self) -> bytes:
        return _PACKED.pack(*self[:-2], 2 * self.head_start + self.second_won)

    def under(self, rules: Rules) -> "Played":
        return self._replace(head_start=round(_PARTS * share_of(rules)))

    @property
    def meeting(self) -> Meeting:
        return Meeting(not self.second_won, max(-1, min(1, self.head_start / _PARTS)))

    @property
    def identity(self) -> Identity:
        low, high = sorted((self.first_points, self.second_points))
        return self.mark, low, high

    def turned(self) -> "Played":
        mark, finished, first_points, second_points, first_gins, second_gins, second_won, ahead = self
        return Played(
            mark,
            finished,
            second_points,
            first_points,
            second_gins,
            first_gins,
            not second_won,
            max(-_PARTS, min(_PARTS, -ahead)),
        )


def outline(match_id: str, points: Scores, finished: float = 0) -> Played:
    """Enough of a match to tell whether a tally has it."""
    mark = hashlib.sha256(match_id.encode(errors="replace")).digest()[:4]
    return Played(
        mark, int(finished), min(points[0], _MOST_POINTS), min(points[1], _MOST_POINTS), 0, 0, False
    )


def played(result: Result) -> Played:
    """By seat."""
    hands = result.match.hands
    gins = [hand.result.winner for hand in hands if hand.result and hand.result.outcome in GINS]
    first, second = (min(gins.count(seat), _MOST_GINS) for seat in SEATS)
    return (
        outline(result.id, result.points, result.finished)
        .under(result.match.rules)
        ._replace(first_gins=first, second_gins=second, second_won=result.winner == 2)
    )


def _whole_matches(text: str) -> str:
    if len(base64.b64decode(text, validate=True)) % _PACKED.size:
        raise ValueError("a match is cut off")
    return text


class Sums(NamedTuple):
    wins: Scores
    points: Scores
    gins: Scores
    streak: int  # the latest wins in a row; below zero if they are the second person's
    leads: tuple[int, ...]  # the first person's, in matches won: at the start, and after each match


class Tally(BaseModel):
    model_config = ConfigDict(frozen=True)

    names: tuple[Name, Name]  # online, this browser's player comes first
    online: bool = False
    friends: tuple[Annotated[str, Field(max_length=32)], ...] = ()  # what the second has been known by
    matches: Annotated[str, AfterValidator(_whole_matches)] = ""  # in Base64, the oldest first
    # A reset keeps the matches up to this time, so that no history or backup brings them back.
    since: Time = 0

    @property
    def played(self) -> list[Played]:
        return [Played.unpacked(fields) for fields in _PACKED.iter_unpack(base64.b64decode(self.matches))]

    @property
    def counted(self) -> list[Played]:
        return [one for one in self.played if one.finished > self.since or not self.since]

    def holding(self, matches: Iterable[Played]) -> "Tally":
        packed = b"".join([one.packed for one in sorted(matches, key=lambda one: one.finished)])
        return self.model_copy(update={"matches": base64.b64encode(packed).decode()})

    def turned(self) -> "Tally":
        return self.model_copy(update={"names": self.names[::-1]}).holding(
            one.turned() for one in self.played
        )

    def sums(self) -> Sums:
        matches = self.counted
        steps = [-1 if one.second_won else 1 for one in matches]
        return Sums(
            (steps.count(1), steps.count(-1)),
            (sum(one.first_points for one in matches), sum(one.second_points for one in matches)),
            (sum(one.first_gins for one in matches), sum(one.second_gins for one in matches)),
            sum(takewhile(lambda step: step == steps[-1], reversed(steps))),
            tuple(accumulate(steps, initial=0)),
        )
