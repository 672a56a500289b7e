"""The values that earlier versions kept in localStorage, each of format 1."""

import base64
import struct
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, Field

from gin.core.rules import Seat
from storage.documents.fields import Count, Name, RulesText, Time

_PACKED = struct.Struct(">4sIHHBBb")
_Secret = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
_Level = Annotated[str, Field(pattern=r"^[a-z]{0,20}$")]
_Accuracy = Annotated[float, Field(ge=0, le=100)] | None


class HistoryEntry(BaseModel):
    """`history:ID`. Its other fields repeat what the record says."""

    format: Literal[1] = 1
    finished: Time
    kind: Literal["computer", "same-device", "online", "imported"]
    level: _Level = ""  # that it counts for
    seat: Seat  # the viewer's
    names: tuple[Name, Name]
    accuracy: _Accuracy = None
    record: str


class TotalsLine(NamedTuple):
    """A match against the computer that had left the history."""

    finished: Time
    level: _Level
    lead: Annotated[int, Field(ge=-10_000, le=10_000)]  # the points that the viewer made less the computer's
    hands: Count
    gins: Count
    undercuts: Count
    accuracy: _Accuracy
    rules: RulesText = ""
    won: bool | None = None  # None under the standard rules, where the lead says it
    helped: bool = False
    head_start: Annotated[float, Field(ge=-1, le=1)] = 0  # the viewer's less the other's, as a share


class Totals(BaseModel):
    format: Literal[1]
    matches: dict[str, TotalsLine]  # by "ID:SCORE:SCORE"


class Tallied(NamedTuple):
    """One match, with the two people in the tally's order."""

    mark: str
    finished: int
    points: tuple[int, int]  # with the bonuses
    gins: tuple[int, int]
    winner: Seat
    head_start: float  # the first's less the second's, as a share of the target


def _whole_matches(text: str) -> str:
    if len(base64.b64decode(text, validate=True)) % _PACKED.size:
        raise ValueError("a match is cut off")
    return text


class PackedTally(BaseModel):
    names: tuple[Name, Name]  # online, this browser's player comes first
    online: bool = False
    friends: tuple[
        Annotated[str, Field(pattern=r"^[0-9a-z]{1,32}$")], ...
    ] = ()  # what the second was known by
    matches: Annotated[str, AfterValidator(_whole_matches)] = ""
    since: Time = 0  # of a reset

    @property
    def tallied(self) -> list[Tallied]:
        """The last byte is twice the head start, in fiftieths, plus 1 if the second won."""
        return [
            Tallied(
                mark.hex(),
                time,
                (a, b),
                (a_gins, b_gins),
                2 if last % 2 else 1,
                max(-1, min(1, last // 2 / 50)),
            )
            for mark, time, a, b, a_gins, b_gins, last in _PACKED.iter_unpack(base64.b64decode(self.matches))
        ]


class Tallies(BaseModel):
    format: Literal[1]
    pairs: tuple[PackedTally, ...] = Field(max_length=2000)


class Person(BaseModel):
    format: Literal[1]
    id: _Secret


class SeatKey(BaseModel):
    """`room:ID`."""

    format: Literal[1] = 1
    key: _Secret


class Clubs(BaseModel):
    format: Literal[1]
    clubs: dict[_Secret, Annotated[list[_Secret], Field(max_length=10)]] = Field(max_length=200)
