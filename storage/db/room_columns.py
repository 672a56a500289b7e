"""What a room writes to its rows."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial

import sqlalchemy as sa
from sqlmodel import col, delete

from gin.core.record import hand_text, head_fields
from gin.core.rules import Rules, rules_text
from gin.rooms.glance import TableSummary
from gin.rooms.room import Room
from storage.db.database import UNDER_OUR_SCHEMA
from storage.db.models import PastHandRow, RoomRow, SeatRow, table_named

ROOM = table_named("room")
SAVE = ROOM.update().where(
    ROOM.c.id == sa.bindparam("room"), ROOM.c.revision == sa.bindparam("before"), UNDER_OUR_SCHEMA
)
OF_A_MOVE = ["revision", "position", "hand", "offers", "active_at", "summary", "clock", "moved_at"]
Write = Callable[[sa.Connection, Room], None]


def of_a_move(room: Room, now: float) -> dict[str, object]:
    first, second = (one.matter if one else "" for one in room.table.consent.offers)
    return {
        "revision": room.revision,
        "position": room.table.position,
        "hand": hand_text(room.table.match.hand),
        "offers": f"{first},{second}",
        "active_at": 0 if room.deserted else int(now),
        "summary": ",".join(map(str, TableSummary.of(room.table))),
        "clock": json.dumps(room.clock) if room.clock else "",
        "moved_at": room.moved_at,
    }


def insert(connection: sa.Connection, room: Room, now: float) -> None:
    connection.execute(sa.insert(RoomRow), {"id": room.id, **_terms(room), **of_a_move(room, now)})
    _write_past_hands(connection, room, after=0)
    _write_seats(connection, room)


def _proposal(room: Room) -> Rules | None:
    return next((one.rules for one in room.table.consent.offers if one and one.rules), None)


def further_writes(before: Room, after: Room) -> Iterator[Write]:
    """What a change needs besides the columns of a move."""
    old, new = before.table.match, after.table.match
    renewed = new.header is not old.header
    dealt_again = new.first_deal is not old.first_deal  # an old record's id follows from it
    was, now = ((_proposal(room), room.relaxed, room.friendly, room.watch) for room in (before, after))
    if renewed or dealt_again or was != now:
        yield _write_terms
    if new.earlier is not old.earlier:
        kept = len(old.earlier)
        yield partial(_write_past_hands, after=kept if new.earlier[:kept] == old.earlier else 0)
    if renewed or after.seats is not before.seats or after.wishes is not before.wishes:
        yield _write_seats


def _write_terms(connection: sa.Connection, room: Room) -> None:
    connection.execute(ROOM.update().where(ROOM.c.id == room.id), _terms(room))


def _terms(room: Room) -> dict[str, object]:
    """The columns that no move changes. The names are in the seats' rows."""
    match, proposal = room.table.match, _proposal(room)
    return {
        "header": json.dumps(head_fields(match.with_header(match.header.named("", "")))),
        "proposal": rules_text(proposal) if proposal else "",
        "relaxed": room.relaxed,
        "watch": room.watch,
        "opened_at": room.opened_at,
        "club": room.club,
        "friendly": room.friendly,
        "event": room.fixture.event if room.fixture else 0,
        "round": room.fixture.round if room.fixture else 0,
    }


def _write_past_hands(connection: sa.Connection, room: Room, after: int) -> None:
    later = (col(PastHandRow.room_id) == room.id, col(PastHandRow.number) > after)
    connection.execute(delete(PastHandRow).where(*later))
    for number, hand in enumerate(room.table.match.earlier[after:], after + 1):
        connection.execute(
            sa.insert(PastHandRow), {"room_id": room.id, "number": number, "hand": hand_text(hand)}
        )


def _write_seats(connection: sa.Connection, room: Room) -> None:
    connection.execute(delete(SeatRow).where(col(SeatRow.room_id) == room.id))
    for number, (seat, name, wish) in enumerate(
        zip(room.seats, room.names, room.wishes.offers, strict=False), 1
    ):
        row = {"room_id": room.id, "number": number, "name": name, **asdict(seat)}
        row |= {"wish": str(wish.matter) if wish else "", "reaction": str(seat.reaction or "")}
        connection.execute(sa.insert(SeatRow), row)
