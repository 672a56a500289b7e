"""A room as a list of tables shows it, which takes no replay of its match."""

from enum import Enum, auto
from typing import NamedTuple

from gin.core.consent import DECLINED, NEXT_HAND, Consent
from gin.core.rules import SEATS, Rules, Seat, other
from gin.core.table import Table
from gin.rooms.room import Fixture, Room
from gin.rooms.seat import TakenSeat


class Call(Enum):
    """What a room waits for from one of its players."""

    TURN = auto()
    RESULT = auto()  # of a hand or the match, to be seen before it goes on
    OFFER = auto()


class TableSummary(NamedTuple):
    """How a table stands at one position. Nobody's turn, or no winner, is 0."""

    position: int
    first_score: int
    second_score: int
    number: int  # of the hand
    turn: int
    winner: int

    @staticmethod
    def of(table: Table) -> "TableSummary":
        match = table.match
        return TableSummary(table.position, *match.scores, match.number, match.turn or 0, match.winner or 0)


class Glance(NamedTuple):
    id: str
    seats: tuple[TakenSeat, ...]
    names: tuple[str, str]
    rules: Rules
    relaxed: bool
    opened_at: int
    watch: str
    consent: Consent
    wishes: Consent
    summary: TableSummary
    fixture: Fixture | None = None

    @staticmethod
    def at(room: Room) -> "Glance":
        table = room.table
        facts = room.id, room.seats, room.names, table.match.rules, room.relaxed, room.opened_at, room.watch
        return Glance(*facts, table.consent, room.wishes, TableSummary.of(table), room.fixture)

    @property
    def full(self) -> bool:
        return len(self.seats) == len(SEATS)

    def call_for(self, seat: Seat) -> Call | None:
        if not self.full or any(one.has_left for one in self.seats):
            return None
        if {self.consent.of(other(seat)), self.wishes.of(other(seat))} - {None, NEXT_HAND, DECLINED}:
            return Call.OFFER
        if self.summary.turn:
            return Call.TURN if self.summary.turn == seat else None
        return Call.RESULT if self.consent.of(seat) in (None, DECLINED) else None


def call_for(room: Room, seat: Seat) -> Call | None:
    return Glance.at(room).call_for(seat)
