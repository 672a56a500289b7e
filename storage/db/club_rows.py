"""Clubs as rows. Every call blocks, so run it in a thread."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlmodel import col, delete, select

from gin.club import tables
from gin.club.change import Change
from gin.club.club import Club
from gin.club.member import Member
from gin.club.result import ClubResult
from gin.rooms.room import Room
from storage.db import club_writing, notices
from storage.db.club_reading import CLUB
from storage.db.club_writing import Transaction
from storage.db.database import writing
from storage.db.models import ClubRow, HoldingRow, RecordRow, RoomRow, SeatRow
from storage.db.rows import RoomRows
from storage.db.stored_club import club_columns
from storage.store import StoreError

Command = Callable[[Club], Club | Change]


class Saved(NamedTuple):
    club: Club
    opened: tuple[Room, ...]
    changed: list[Room]  # the tables that followed their members
    closed: tuple[str, ...]
    before: Club


class KeptRecord(NamedTuple):
    members: tuple[int, int]  # by seat
    text: str


class ClubRows:
    def __init__(self, rooms: RoomRows) -> None:
        self._rooms, self._engine, self._reader = rooms, rooms.engine, rooms.clubs

    def create(self, club: Club) -> None:
        with writing(self._engine) as connection:
            self.insert(connection, club)

    def insert(self, connection: sa.Connection, club: Club) -> None:
        """Nothing happens if it is there already."""
        if connection.scalar(select(ClubRow.id).where(ClubRow.id == club.id)) is None:
            row = {"id": club.id, "revision": 0, "active_at": int(self._rooms.clock())}
            connection.execute(CLUB.insert(), row | club_columns(club))
            club_writing.write_members(connection, club, list(club.members.values()))

    def load(self, club_id: str, known: Club | None = None) -> Club | None:
        """`known` comes back if it is current. None if there is no such club. Raises DamagedClub."""
        with self._engine.connect() as connection:
            club = self._reader.latest(connection, club_id, known)
        if club:
            self._reader.in_use[club_id] = club
        return club

    def results(self, club_id: str, after: tuple[int, int]) -> list[ClubResult]:
        """The next few by revision and id."""
        with self._engine.connect() as connection:
            return self._reader.results(connection, club_id, after)

    def read_through(self, club_id: str) -> Club | None:
        """As `load`, but it also looks at every result."""
        club, results = self.load(club_id), self.results(club_id, (-1, 0))
        while results:
            results = self.results(club_id, (results[-1].revision, results[-1].id))
        return club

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

    def held_keys(self, club_id: str) -> set[str]:
        """Those that some player has."""
        with self._engine.connect() as connection:
            return set(connection.scalars(select(HoldingRow.key_hash).filter_by(club_id=club_id)))

    def invited_by(self, token: str) -> str | None:
        with self._engine.connect() as connection:
            return connection.scalar(select(ClubRow.id).where(ClubRow.invitation == token))

    def ids(self) -> Sequence[str]:
        with self._engine.connect() as connection:
            return connection.scalars(select(ClubRow.id).order_by(ClubRow.name)).all()

    def touch(self, club_id: str) -> None:
        with writing(self._engine) as connection:
            connection.execute(
                CLUB.update().where(CLUB.c.id == club_id), {"active_at": int(self._rooms.clock())}
            )

    def change(self, known: Club, command: Command) -> Saved:
        """Of the latest club, in one transaction with all that follows. `command` may raise to refuse."""
        with writing(self._engine) as connection:
            before = self._locked(at := self._transaction(connection), known)
            made = command(before)
            change = club_writing.write(at, before, made if isinstance(made, Change) else Change(made))
            after, changed = change.club, []
            for member in club_writing.changed_members(before, after):
                for was, room in self._following(connection, before, member):
                    changed.append(room)
                    if room.table.match.winner and not was.table.match.winner:
                        after = self._rooms.file_the_ending(at, after, was, room) or after
        return Saved(after, change.tables, changed, change.closed, before)

    def delete(self, known: Club, key: str) -> None:
        """With its tables. Raises Refusal unless the key is an organiser's."""
        with writing(self._engine) as connection:
            self._locked(self._transaction(connection), known).organiser(key)
            _delete(connection, known.id)

    def delete_unread(self, club_id: str) -> None:
        """For the operator. It may be damaged."""
        with writing(self._engine) as connection:
            connection.execute(select(ClubRow.id).where(ClubRow.id == club_id).with_for_update())
            _delete(connection, club_id)

    def _transaction(self, connection: sa.Connection) -> Transaction:
        return Transaction(connection, self._rooms.expiry, self._rooms.clock())

    def _locked(self, at: Transaction, known: Club) -> Club:
        if latest := club_writing.locked(at, self._reader, known.id, known):
            return latest
        raise StoreError("This club has been deleted.")

    def _following(
        self, connection: sa.Connection, club: Club, member: Member
    ) -> Iterator[tuple[Room, Room]]:
        before = club.members.get(member.number)
        if before and tables.concerns_tables(before, member):
            theirs = (
                select(RoomRow.id)
                .join(SeatRow)
                .where(RoomRow.club == club.id, SeatRow.member == member.number)
            )
            for room_id in connection.scalars(theirs.order_by(RoomRow.id).with_for_update(of=RoomRow)).all():
                change = partial(tables.following, before=before, after=member)
                if changed := self._rooms.change_in(connection, room_id, change):
                    yield changed


def _delete(connection: sa.Connection, club_id: str) -> None:
    connection.execute(delete(RoomRow).where(col(RoomRow.club) == club_id))
    connection.execute(delete(ClubRow).where(col(ClubRow.id) == club_id))
    notices.announce(connection, {"club": club_id})
