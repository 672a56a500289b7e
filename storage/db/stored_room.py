"""A room's rows as they were read, and the room that they spell if they are sound."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlmodel import SQLModel

from gin import Match
from gin.core.consent import Consent, Matter, Offer
from gin.core.header import read_header
from gin.core.message import Problem
from gin.core.names import clean_name
from gin.core.record import Head, read_hand, read_head
from gin.core.rules import parse_rules
from gin.core.table import Table
from gin.rooms.clock import SPEEDS, Clock
from gin.rooms.glance import Glance, TableSummary
from gin.rooms.room import Fixture, Room
from gin.rooms.seat import Reaction, TakenSeat
from storage.db.models import RoomRow, SeatRow

Row = TypeVar("Row", bound=SQLModel)


class Damage(Exception):
    """Names the part that cannot be read, but not its content, which may be a deck."""


def checked(model: type[Row], columns: Mapping[str, Any]) -> Row:
    """SQLite keeps any value in any column. Raises Damage."""
    try:
        return model.model_validate(columns, strict=True)
    except ValidationError as error:
        raise Damage(f"{model.__tablename__}.{error.errors()[0]['loc'][0]}") from None


_CLOCK = TypeAdapter(Clock)


class StoredRoom(NamedTuple):
    row: RoomRow
    seats: Sequence[SeatRow]
    past: Sequence[
        tuple[int, str]
    ] = ()  # each earlier hand with its number; not read if there is `continued`
    continued: Match | None = None

    def room(self) -> Room:
        """It replays the past hands, which takes a while if there are many. Raises Damage."""
        row, head, seats = self.row, self._head(), self._taken_seats()
        match = self.continued or self._replayed(head)
        if match.rules != head.rules:
            raise Damage("room.header")
        header = read_header(head.further, match.first_deal, head.rules).named(*self._names())
        table = Table(match.with_header(header), row.position, self._consent())
        facts = row.revision, row.relaxed, row.watch, row.opened_at
        in_a_club = row.club, row.friendly, self._fixture()
        return Room(row.id, table, seats, *facts, self._wishes(), *in_a_club, self._clock(), row.moved_at)

    def glance(self) -> Glance | None:
        """None if the row's summary is missing or out of date. Raises Damage."""
        row = self.row
        if not row.summary.startswith(f"{row.position},"):
            return None
        facts = row.id, self._taken_seats(), self._names(), self._head().rules, row.relaxed, row.opened_at
        summary = TableSummary._make(map(int, row.summary.split(",")))
        return Glance(*facts, row.watch, self._consent(), self._wishes(), summary, self._fixture())

    def _fixture(self) -> Fixture | None:
        return Fixture(self.row.event, self.row.round) if self.row.event else None

    def _clock(self) -> Clock | None:
        with reading("room.clock"):
            clock = _CLOCK.validate_json(self.row.clock) if self.row.clock else None
        if clock and clock.speed not in SPEEDS:
            raise Damage("room.clock")
        return clock

    def _head(self) -> Head:
        with reading("room.header"):
            keys = {**json.loads(self.row.header)}
            return read_head(keys.pop("format", 1), keys)

    def _consent(self) -> Consent:
        with reading("room.proposal"):
            rules = parse_rules(self.row.proposal) if self.row.proposal else None
        first, second = (
            Offer(Matter(text), rules if text == Matter.NEW_ROUND else None) if text else None
            for text in self.row.offers.split(",")
        )
        return Consent((first, second))

    def _wishes(self) -> Consent:
        first, second = [*(Offer(Matter(one.wish)) if one.wish else None for one in self.seats), None][:2]
        return Consent((first, second))

    def _names(self) -> tuple[str, str]:
        host, guest = [*(clean_name(seat.name) for seat in self.seats), ""][:2]
        return host, guest

    def _replayed(self, head: Head) -> Match:
        match: Match | Head = head
        for expected, (number, hand) in enumerate(self.past, 1):
            if number != expected:
                raise Damage("past_hand.number")
            with reading("past_hand.hand"):
                match = read_hand(match, json.loads(hand))
        with reading("room.hand"):
            return read_hand(match, json.loads(self.row.hand))

    def _taken_seats(self) -> tuple[TakenSeat, ...]:
        # Without this, the invitation would give away a lost seat and its cards.
        if [seat.number for seat in self.seats] not in ([[1, 2]] if self.row.position else [[1], [1, 2]]):
            raise Damage("seat.number")
        return tuple(map(_taken_seat, self.seats))


def _taken_seat(seat: SeatRow) -> TakenSeat:
    values = {field.name: getattr(seat, field.name) for field in fields(TakenSeat)}
    values["reaction"] = Reaction(seat.reaction) if seat.reaction else None
    return TakenSeat(**values)


def continued(known: Table, row: RoomRow) -> Match | None:
    """The known match with the row's further moves, if the row still holds the same hand."""
    match = known.match
    played = [str(move) for move in match.hand.moves]
    with reading("room.hand"):
        stored = json.loads(row.hand)
        if stored["deck"] != match.hand.deal.text or stored["moves"][: len(played)] != played:
            return None
        if tuple(stored.get("hinted", ())) != match.hand.hinted:
            return None
        for move in stored["moves"][len(played) :]:
            match = match.play(move)
    return match


@contextmanager
def reading(part: str) -> Iterator[None]:
    try:
        yield
    except (Problem, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise Damage(part) from None
