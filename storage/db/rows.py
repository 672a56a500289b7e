"""Rooms as rows: create, load, and save unless changed. Every call blocks, so run it in a thread."""

import json
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlmodel import col, select

from gin.club.club import Club
from gin.rooms.glance import Glance
from gin.rooms.room import RELAXED_DAYS, Room
from storage.db import club_writing, notices, online_results, room_columns
from storage.db.club_reading import ClubReader
from storage.db.club_writing import Transaction
from storage.db.database import writing
from storage.db.expiry import IDLE, Expiry
from storage.db.models import PastHandRow, RoomRow, SeatRow, table_named
from storage.db.room_columns import OF_A_MOVE, ROOM, SAVE, Write, further_writes, of_a_move
from storage.db.space import Space
from storage.db.stored_room import Damage, StoredRoom, checked, continued
from storage.db.uptime import Uptime
from storage.store import TRIES, DamagedRoom, kept_changing

_SEAT = table_named("seat")
_Columns = dict[str, Any]
_WITH_SEATS = (
    sa.select(ROOM.outerjoin(_SEAT))
    .where(ROOM.c.id.in_(sa.bindparam("rooms", expanding=True)), ~IDLE)
    .order_by(_SEAT.c.number)
)
log = logging.getLogger("gin")


class RoomRows:
    def __init__(
        self, engine: sa.Engine, clock: Callable[[], float] = time.time, relaxed_days: int = RELAXED_DAYS
    ) -> None:
        self.engine = engine
        self.clock = clock
        self.expiry = Expiry(engine, lambda: self.clock(), relaxed_days)
        self.space = Space(engine)
        self.clubs = ClubReader()
        self.uptime = Uptime(engine, lambda: self.clock())
        self.shared = engine.name == "postgresql"  # other instances may serve the same rooms
        # For a lone statement, which spares PostgreSQL the round trips of BEGIN and COMMIT.
        self._at_once = engine.execution_options(isolation_level="AUTOCOMMIT") if self.shared else engine
        # Compiled once, which spares each move the lookup of its statement.
        dialect = engine.dialect if self.shared else sqlite.dialect(paramstyle="named")
        save = str(SAVE.compile(dialect=dialect, column_keys=OF_A_MOVE))
        self._save = notices.with_a_notice(save) if self.shared else save
        self._damaged: set[str] = set()  # rooms whose damage has been logged

    def create(self, room: Room) -> None:
        with writing(self.engine) as connection:
            self.insert(connection, room)

    def insert(self, connection: sa.Connection, room: Room) -> None:
        room_columns.insert(connection, room, self.clock())

    def load(self, room_id: str, known: Room | None = None) -> Room | None:
        """None if there is no such room, or it has expired. Raises DamagedRoom."""
        found = self.fetch(room_id, known)
        return self.replay(found) if isinstance(found, StoredRoom) else found

    def fetch(self, room_id: str, known: Room | None = None) -> StoredRoom | Room | None:
        """The quick half of `load`. `known` saves replaying what it has, and comes back if current."""
        for _ in range(TRIES):
            with self._at_once.connect() as connection, self._logging_damage(room_id):
                if not (found := self._rows_of(connection, [room_id]).get(room_id)):
                    return None
                if known and known.revision == found[0]["revision"]:
                    return known
                stored = _stored(found)
                if known and (match := continued(known.table, stored.row)):
                    return stored._replace(continued=match)
                past = _past_hands(connection, room_id)
                # The reads are separate statements: they belong together only if nothing was saved between.
                if (
                    connection.scalar(select(RoomRow.revision).where(RoomRow.id == room_id))
                    == stored.row.revision
                ):
                    return stored._replace(past=past)
        raise kept_changing()

    def change_in(
        self, connection: sa.Connection, room_id: str, change: Callable[[Room], Room]
    ) -> tuple[Room, Room] | None:
        """Within a transaction that has locked its row. Gives it before and after, if it changes."""
        with suppress(DamagedRoom), self._logging_damage(room_id):
            if found := self._rows_of(connection, [room_id]).get(room_id):
                before = _stored(found)._replace(past=_past_hands(connection, room_id)).room()
                if (changed := change(before)) is not before:
                    after = replace(changed.timed(self.uptime.time), revision=before.revision + 1)
                    self._write(connection, before, after, [*further_writes(before, after)])
                    return before, after
        return None

    def of_club(self, connection: sa.Connection, club_id: str) -> Sequence[str]:
        tables = sa.select(ROOM.c.id).where(ROOM.c.club == club_id, ~IDLE)
        return connection.scalars(tables, self.expiry.limits(self.clock())).all()

    def _rows_of(self, connection: sa.Connection, room_ids: Sequence[str]) -> dict[str, list[_Columns]]:
        """For each room its columns, once with those of each seat."""
        found: dict[str, list[_Columns]] = {}
        for row in connection.execute(_WITH_SEATS, {"rooms": room_ids, **self.expiry.limits(self.clock())}):
            found.setdefault(row.id, []).append(row._asdict())
        return found

    def glances(self, room_ids: Sequence[str]) -> dict[str, Glance | None]:
        """Of those that exist. None for one that must be loaded to tell."""
        found: dict[str, Glance | None] = {}
        with self._at_once.connect() as connection:
            for room_id, rows in self._rows_of(connection, room_ids).items():
                found[room_id] = None
                with suppress(Damage):
                    found[room_id] = _stored(rows).glance()
        return found

    def watched_by(self, token: str) -> str | None:
        """The id of the room that has this link for watchers."""
        with self.engine.connect() as connection:
            return connection.scalar(select(RoomRow.id).where(RoomRow.watch == token))

    def replay(self, stored: StoredRoom) -> Room:
        """The other half, which needs no database."""
        with self._logging_damage(stored.row.id):
            room = stored.room()
        self._damaged.discard(room.id)
        return room

    @contextmanager
    def _logging_damage(self, room_id: str) -> Iterator[None]:
        try:
            yield
        except Damage as damage:
            if room_id not in self._damaged:
                self._damaged.add(room_id)
                log.error("database: the room that starts with %s has damage in %s", room_id[:6], damage)
            raise DamagedRoom from None

    def save(self, before: Room, after: Room) -> bool:
        """Commit `after`, unless the room has changed since `before`."""
        further = [*further_writes(before, after)]
        if not after.table.match.winner or before.table.match.winner:
            with writing(self.engine) if further else self._at_once.begin() as connection:
                return self._write(connection, before, after, further)
        with writing(self.engine) as connection:
            at, known = Transaction(connection, self.expiry, self.clock()), self.clubs.in_use.get(after.club)
            club = club_writing.locked(at, self.clubs, after.club, known) if after.club else None
            if is_saved := self._write(connection, before, after, further):
                self.file_the_ending(at, club, before, after)
            return is_saved

    def file_the_ending(self, at: Transaction, club: Club | None, before: Room, after: Room) -> Club | None:
        """With its club, which is locked, and its players. One of them may have left with that."""
        club = club and club_writing.write_ending(at, club, after)
        if not self.space.is_overfull:
            online_results.file(at.connection, replace(after, seats=before.seats), at.now)
        return club

    def _write(self, connection: sa.Connection, before: Room, after: Room, further: list[Write]) -> bool:
        values = {**of_a_move(after, self.clock()), "room": before.id, "before": before.revision}
        if self.shared:
            values["news"] = json.dumps({"saved": [after.id, after.revision]})
        if not connection.exec_driver_sql(self._save, values).rowcount:
            return False
        for write in further:
            write(connection, after)
        return True

    def announce(self, news: dict[str, object]) -> None:
        """Tell every instance something that is not saved."""
        with self._at_once.begin() as connection:
            notices.announce(connection, news)


def _stored(rows: list[_Columns]) -> StoredRoom:
    seats = [checked(SeatRow, row) for row in rows if row["room_id"]]
    return StoredRoom(checked(RoomRow, rows[0]), seats)


def _past_hands(connection: sa.Connection, room_id: str) -> Sequence[tuple[int, str]]:
    hands = select(PastHandRow.number, PastHandRow.hand).where(PastHandRow.room_id == room_id)
    return connection.execute(hands.order_by(col(PastHandRow.number))).all()
