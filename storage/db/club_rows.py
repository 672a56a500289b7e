"""Clubs as rows. Every call blocks, so run it in a thread.

Each change takes the club's next revision, which locks it, and stamps the rows that it writes. A process
that knows one revision therefore catches up by reading only what is newer.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlmodel import col, delete, select, update

from gin.club import tables
from gin.club.change import Change
from gin.club.club import Club
from gin.club.consequences import with_consequences
from gin.club.member import Member
from gin.club.result import ClubResult
from gin.club.running import begun
from gin.rooms.room import Room
from storage.db import notices
from storage.db.club_results import next_revision, write_result
from storage.db.database import writing
from storage.db.models import ClubRow, MemberRow, RecordRow, RoomRow, SeatRow, table_named
from storage.db.rows import RoomRows
from storage.db.stored_club import (
    RESULT_COLUMNS,
    club_columns,
    club_from,
    event_from,
    member_columns,
    member_from,
    plan_of,
    results_from,
)
from storage.db.stored_room import Damage
from storage.store import StoreError

Command = Callable[[Club], Club | Change]
AT_ONCE = 1000  # results in one call, so that moves get their turn in between
_CLUB, _MEMBER, _RESULT, _EVENT = map(table_named, ("club", "member", "result", "event"))
_RESULTS = sa.select(*(_RESULT.c[name] for name in RESULT_COLUMNS))
log = logging.getLogger("gin")


class Saved(NamedTuple):
    club: Club
    opened: tuple[Room, ...]
    changed: list[Room]  # the tables that followed their members
    closed: tuple[str, ...]


class KeptRecord(NamedTuple):
    members: tuple[int, int]  # by seat
    text: str


class ClubRows:
    def __init__(self, rooms: RoomRows) -> None:
        self._rooms, self._engine = rooms, rooms.engine

    def create(self, club: Club) -> None:
        with writing(self._engine) as connection:
            self.insert(connection, club)

    def insert(self, connection: sa.Connection, club: Club) -> None:
        """Nothing happens if it is there already."""
        if connection.scalar(select(ClubRow.id).where(ClubRow.id == club.id)) is None:
            row = {"id": club.id, "revision": 0, "active_at": int(self._rooms.clock())}
            connection.execute(_CLUB.insert(), row | club_columns(club))
            _write_members(connection, club, list(club.members.values()))

    def load(self, club_id: str, known: Club | None = None) -> Club | None:
        """`known` comes back if it is current. None if there is no such club."""
        with self._engine.connect() as connection:
            return _latest(connection, club_id, known)

    def results(self, club_id: str, after: tuple[int, int]) -> list[ClubResult]:
        """The next few by revision and id."""
        order = _RESULT.c.revision, _RESULT.c.id
        later = sa.tuple_(*order) > sa.tuple_(after[0], sa.literal(after[1], sa.BigInteger))
        wanted = _RESULTS.where(_RESULT.c.club_id == club_id, later).order_by(*order).limit(AT_ONCE)
        with self._engine.connect() as connection, _explaining_damage(club_id):
            return results_from(connection.execute(wanted).all())

    def tables(self, club_id: str) -> Sequence[str]:
        with self._engine.connect() as connection:
            return self._rooms.of_club(connection, club_id)

    def record(self, club_id: str, result_id: int) -> KeptRecord | None:
        wanted = select(RecordRow.first_member, RecordRow.second_member, RecordRow.record)
        with self._engine.connect() as connection:
            found = connection.execute(
                wanted.where(RecordRow.club_id == club_id, RecordRow.result_id == result_id)
            )
            return next((KeptRecord((first, second), text) for first, second, text in found.all()), None)

    def invited_by(self, token: str) -> str | None:
        with self._engine.connect() as connection:
            return connection.scalar(select(ClubRow.id).where(ClubRow.invitation == token))

    def ids(self) -> Sequence[str]:
        with self._engine.connect() as connection:
            return connection.scalars(select(ClubRow.id).order_by(ClubRow.name)).all()

    def touch(self, club_id: str) -> None:
        with writing(self._engine) as connection:
            connection.execute(
                _CLUB.update().where(_CLUB.c.id == club_id), {"active_at": int(self._rooms.clock())}
            )

    def change(self, known: Club, command: Command) -> Saved:
        """Of the latest club, in one transaction with all that follows. `command` may raise to refuse."""
        with writing(self._engine) as connection:
            before = self._locked(connection, known)
            made = command(before)
            change = with_consequences(
                made if isinstance(made, Change) else Change(made), self._rooms.clock()
            )
            after, opened, results, closed = *change[:3], (*change.closed, *change.unplayed)
            if (columns := club_columns(after)) != club_columns(before):
                connection.execute(update(ClubRow).where(col(ClubRow.id) == after.id).values(columns))
            members = [one for number, one in after.members.items() if one is not before.members.get(number)]
            _write_members(connection, after, members)
            _write_events(connection, after, before)
            _close_tables(connection, closed, change.unplayed)
            for result in results:
                write_result(connection, after.id, result, after.revision)
            changed = [room for one in members for room in self._following(connection, before, one)]
            for room in opened:
                self._rooms.insert(connection, room)
            for room_id in closed:
                notices.announce(connection, {"saved": [room_id, None]})
            notices.announce(connection, {"club": after.id})
        return Saved(after, opened, changed, closed)

    def delete(self, known: Club, key: str) -> None:
        """With its tables. Raises Refusal unless the key is an organiser's."""
        with writing(self._engine) as connection:
            self._locked(connection, known).organiser(key)
            connection.execute(delete(RoomRow).where(col(RoomRow.club) == known.id))
            connection.execute(delete(ClubRow).where(col(ClubRow.id) == known.id))
            notices.announce(connection, {"club": known.id})

    def _locked(self, connection: sa.Connection, known: Club) -> Club:
        next_revision(connection, known.id, self._rooms.clock())
        if latest := _latest(connection, known.id, known):
            return latest
        raise StoreError("This club has been deleted.")

    def _following(self, connection: sa.Connection, club: Club, member: Member) -> Iterator[Room]:
        before = club.members.get(member.number)
        if before and tables.concerns_tables(before, member):
            theirs = (
                select(RoomRow.id)
                .join(SeatRow)
                .where(RoomRow.club == club.id, SeatRow.member == member.number)
            )
            for room_id in connection.scalars(theirs.order_by(RoomRow.id).with_for_update(of=RoomRow)).all():
                change = partial(tables.following, before=before, after=member)
                if room := self._rooms.change_in(connection, room_id, change):
                    yield room


def _latest(connection: sa.Connection, club_id: str, known: Club | None) -> Club | None:
    row = connection.execute(_CLUB.select().where(_CLUB.c.id == club_id)).first()
    if row is None or (known and known.revision == row.revision):
        return known if row else None
    members, events = (dict(known.members), dict(known.events)) if known else ({}, {})

    def newer(table: sa.Table) -> tuple[sa.ColumnElement[bool], ...]:
        return table.c.club_id == club_id, table.c.revision > (known.revision if known else -1)

    with _explaining_damage(club_id):
        for one in connection.execute(_MEMBER.select().where(*newer(_MEMBER)).order_by(_MEMBER.c.number)):
            members[one.number] = member_from(one._asdict())
        for one in connection.execute(_EVENT.select().where(*newer(_EVENT)).order_by(_EVENT.c.number)):
            events[one.number] = event_from(one.number, one.plan, events.get(one.number))
        of_events = _RESULTS.where(*newer(_RESULT), _RESULT.c.event > 0)
        results = results_from(connection.execute(of_events).all()) if events else []
        return club_from(row._asdict(), members, events).with_results(results)


def _write_events(connection: sa.Connection, club: Club, before: Club) -> None:
    for number, event in club.events.items():
        if event is not before.events.get(number):
            own = {"club_id": club.id, "number": number}
            connection.execute(_EVENT.delete().filter_by(**own))
            connection.execute(_EVENT.insert(), own | {"revision": club.revision, "plan": plan_of(event)})


def _close_tables(connection: sa.Connection, room_ids: Sequence[str], unplayed: Sequence[str]) -> None:
    if room_ids:
        gone = delete(RoomRow).where(col(RoomRow.id).in_(room_ids))
        positions = connection.execute(gone.returning(col(RoomRow.id), col(RoomRow.position))).all()
        if any(position for room_id, position in positions if room_id in unplayed):
            raise begun()


def _write_members(connection: sa.Connection, club: Club, members: Sequence[Member]) -> None:
    if members:
        numbers = col(MemberRow.number).in_([one.number for one in members])
        connection.execute(delete(MemberRow).where(col(MemberRow.club_id) == club.id, numbers))
        connection.execute(_MEMBER.insert(), [member_columns(club, one) for one in members])


@contextmanager
def _explaining_damage(club_id: str) -> Iterator[None]:
    try:
        yield
    except Damage as damage:
        log.error("database: the club that starts with %s has damage in %s", club_id[:6], damage)
        raise StoreError("This club's data is damaged. Whoever runs this server may have a backup.") from None
