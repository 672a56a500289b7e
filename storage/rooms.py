"""Rooms as rows: create, load, save-if-revision and expire. Every call blocks, so run it in a thread."""

import json
import time
from collections.abc import Callable, Collection
from dataclasses import asdict

import sqlalchemy as sa
from sqlmodel import Session, SQLModel, col, delete, select, update

from gin import Match
from gin._record import hand_text, read_hand
from gin._table import Offer, Table
from storage.models import PastHandRow, RoomRow, SeatRow
from storage.room import SEATING, Holder, Room

LIFETIME_DAYS = 7
CHANNEL = "gin_rummy"
_LIFETIME = LIFETIME_DAYS * 24 * 3600
_ROOM = SQLModel.metadata.tables["room"]  # the plain table, which spares each move the ORM's bookkeeping
_SAVE = _ROOM.update().where(_ROOM.c.id == sa.bindparam("room"), _ROOM.c.revision == sa.bindparam("before"))
_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', :news)")


class Rooms:
    def __init__(self, engine: sa.Engine, clock: Callable[[], float] = time.time) -> None:
        self.engine = engine
        self.clock = clock
        self.shared = engine.name == "postgresql"  # other instances may serve the same rooms

    def create(self, room: Room) -> None:
        with self.engine.begin() as connection:
            connection.execute(sa.insert(RoomRow), {"id": room.id, **self._columns(room)})
            _write_past_hands(connection, room, after=0)
            _write_holders(connection, room)

    def load(self, room_id: str, known: Room | None = None) -> Room | None:
        """None if there is no such room, or it has expired. `known` saves replaying what it already has."""
        live = select(RoomRow).where(RoomRow.id == room_id, RoomRow.active_at > self._oldest_kept())
        while True:
            with Session(self.engine) as session:
                row = session.exec(live).first()
                if row is None:
                    return None
                if known and known.revision == row.revision:
                    return known
                seats = session.exec(
                    select(SeatRow).where(SeatRow.room_id == room_id).order_by(col(SeatRow.number))
                ).all()
                match = _continued(known.table, row) if known else None
                past = [] if match else _past_hands(session, room_id)
                # The reads are separate statements: they belong together only if nothing was saved between.
                if (
                    session.exec(select(RoomRow.revision).where(RoomRow.id == room_id)).first()
                    == row.revision
                ):
                    break
        first, second = (Offer(offer) if offer else None for offer in row.offers.split(","))
        table = Table(match or _replayed([*past, row.hand]), SEATING, row.position, (first, second))
        holders = tuple(Holder(s.name, s.key_hash, s.transfer_hash, s.transfer_until) for s in seats)
        return Room(room_id, table, holders, row.revision)

    def save(self, before: Room, after: Room) -> bool:
        """Commit `after`, unless the room has changed since `before`."""
        with self.engine.begin() as connection:
            values = {"room": before.id, "before": before.revision, **self._columns(after)}
            if not connection.execute(_SAVE, values).rowcount:
                return False
            old, new = before.table.match.earlier, after.table.match.earlier
            if new is not old:
                _write_past_hands(connection, after, after=len(old) if new[: len(old)] == old else 0)
            if after.holders is not before.holders:
                _write_holders(connection, after)
            if self.shared:
                connection.execute(_NOTIFY, {"news": json.dumps({"saved": [after.id, after.revision]})})
        return True

    def announce(self, news: dict[str, object]) -> None:
        """Tell every instance something that is not saved."""
        with self.engine.begin() as connection:
            connection.execute(_NOTIFY, {"news": json.dumps(news)})

    def touch(self, room_ids: Collection[str]) -> None:
        """Count these rooms as active now."""
        touch = update(RoomRow).where(col(RoomRow.id) == sa.bindparam("room"))
        if room_ids:
            with self.engine.begin() as connection:
                now = int(self.clock())
                connection.execute(touch, [{"room": room, "active_at": now} for room in sorted(room_ids)])

    def expire(self) -> int:
        """Delete the rooms that have been idle for too long, and count them."""
        with self.engine.begin() as connection:
            idle = col(RoomRow.active_at) <= self._oldest_kept()
            return connection.execute(delete(RoomRow).where(idle)).rowcount

    def ping(self) -> None:
        with Session(self.engine) as session:
            session.exec(select(RoomRow.id).limit(1)).first()

    def _oldest_kept(self) -> int:
        return int(self.clock()) - _LIFETIME

    def _columns(self, room: Room) -> dict[str, object]:
        first, second = room.table.offers
        return {
            "revision": room.revision,
            "position": room.table.position,
            "hand": hand_text(room.table.match.hand),
            "offers": f"{first or ''},{second or ''}",
            "active_at": int(self.clock()),
        }


def _past_hands(session: Session, room_id: str) -> list[str]:
    hands = select(PastHandRow.hand).where(PastHandRow.room_id == room_id).order_by(col(PastHandRow.number))
    return list(session.exec(hands))


def _replayed(hands: list[str]) -> Match:
    match = read_hand(None, json.loads(hands[0]))
    for hand in hands[1:]:
        match = read_hand(match, json.loads(hand))
    return match


def _continued(known: Table, row: RoomRow) -> Match | None:
    """The known match with the row's further moves, if the row still holds the same hand."""
    match, stored = known.match, json.loads(row.hand)
    played = [str(move) for move in match.hand.moves]
    if stored["deck"] != match.hand.deal.text or stored["moves"][: len(played)] != played:
        return None
    for move in stored["moves"][len(played) :]:
        match = match.play(move)
    return match


def _write_past_hands(connection: sa.Connection, room: Room, after: int) -> None:
    later = (col(PastHandRow.room_id) == room.id, col(PastHandRow.number) > after)
    connection.execute(delete(PastHandRow).where(*later))
    for number, hand in enumerate(room.table.match.earlier[after:], after + 1):
        connection.execute(
            sa.insert(PastHandRow), {"room_id": room.id, "number": number, "hand": hand_text(hand)}
        )


def _write_holders(connection: sa.Connection, room: Room) -> None:
    connection.execute(delete(SeatRow).where(col(SeatRow.room_id) == room.id))
    for number, holder in enumerate(room.holders, 1):
        connection.execute(sa.insert(SeatRow), {"room_id": room.id, "number": number, **asdict(holder)})
