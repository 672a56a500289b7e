"""A table's clock, as a value that is told the time. It ends nothing: it only says whose time is up."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from gin.core.consent import NEXT_HAND, Matter
from gin.core.rules import SEATS, Seat
from gin.core.table import Table


class Speed(StrEnum):
    """As the database spells them, the most generous first."""

    LEISURELY = "leisurely"
    STEADY = "steady"
    BRISK = "brisk"


class Allowance(NamedTuple):
    """In seconds."""

    turn: int  # for each turn, and for going on to the next hand
    reserve: int  # for all that a match's turns take beyond that


SPEEDS: Mapping[Speed, Allowance] = {
    Speed.LEISURELY: Allowance(60, 900),
    Speed.STEADY: Allowance(30, 480),
    Speed.BRISK: Allowance(15, 180),
}
# What each wish about the clock asks for.
WISHED: Mapping[Matter, Speed | None] = {Matter.NO_CLOCK: None, **{Matter(one): one for one in Speed}}


def wish_for(speed: Speed | None) -> Matter:
    return Matter(speed) if speed else Matter.NO_CLOCK


class Time(NamedTuple):
    now: float  # Unix time
    outages: tuple[tuple[float, float], ...] = ()  # of the server or its database; they do not overlap

    def since(self, start: float) -> float:
        lost = sum(max(0, min(end, self.now) - max(begin, start)) for begin, end in self.outages)
        return max(0, self.now - start - lost)


class Left(NamedTuple):
    """What one player has, in seconds."""

    turn: float
    reserve: float
    is_running: bool

    @property
    def is_up(self) -> bool:
        return self.is_running and self.turn + self.reserve <= 0


class Clock(NamedTuple):
    speed: Speed
    match_id: str = ""  # empty until both players have been at the table
    stage: int = 0  # of the match: each hand has one for its play, and one for its end
    spent: tuple[float, float] = (0, 0)  # by seat: of the reserve, before the running turn
    since: tuple[float, float] = (0, 0)  # by seat: when that turn began; 0 if none is running

    def left(self, seat: Seat, time: Time) -> Left:
        (turn, reserve), since = SPEEDS[self.speed], self.since[seat - 1]
        taken = time.since(since) if since else 0
        return Left(
            max(0, turn - taken), max(0, reserve - self.spent[seat - 1] - max(0, taken - turn)), bool(since)
        )

    def following(self, table: Table, time: Time) -> "Clock":
        """With the table as it is now. A new round has whole reserves."""
        match = table.match
        clock = self if self.match_id == match.header.id else Clock(self.speed, match.header.id)
        stage, spent, since = 2 * match.number + (match.turn is None), list(clock.spent), list(clock.since)
        for index, seat in enumerate(SEATS):
            runs = (
                match.turn == seat
                if match.turn
                else not (match.winner or table.consent.of(seat) == NEXT_HAND)
            )
            if (stage, runs) != (clock.stage, bool(since[index])):
                spent[index] = round(SPEEDS[self.speed].reserve - clock.left(seat, time).reserve, 1)
                since[index] = time.now if runs else 0
        after = Clock(self.speed, clock.match_id, stage, (spent[0], spent[1]), (since[0], since[1]))
        return self if after == self else after
