"""Writing a change of a club. It takes the club's next revision, which locks it, and stamps its rows."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from gin import dumps
from gin.club import scorekeeping
from gin.club.change import Change
from gin.club.club import Club
from gin.club.consequences import EventTable, with_consequences
from gin.club.member import Member
from gin.club.result import ClubResult
from gin.club.running import begun
from gin.core.result import without_secrets
from gin.rooms.room import Fixture, Room
from storage.db import notices, room_columns
from storage.db.club_reading import CLUB, EVENT, MEMBER, RESULT, ClubReader
from storage.db.expiry import IDLE, Expiry
from storage.db.models import table_named
from storage.db.room_columns import ROOM
from storage.db.stored_club import club_columns, member_columns, plan_of, result_columns

RECORDS_KEPT = 10_000  # in one club. Results are kept for good
_SEAT, _RECORD = map(table_named, ("seat", "record"))


class Transaction(NamedTuple):
    connection: sa.Connection
    expiry: Expiry
    now: float


def locked(at: Transaction, reader: ClubReader, club_id: str, known: Club | None) -> Club | None:
    """The latest, with its next revision. It comes before any write to a room. None if it is gone."""
    own = CLUB.update().where(CLUB.c.id == club_id)
    at.connection.execute(own.values(revision=CLUB.c.revision + 1, active_at=int(at.now)))
    return reader.latest(at.connection, club_id, known)


def write(at: Transaction, before: Club, made: Change) -> Change:
    """With all that follows from it. `before` is locked. Gives the change as it was written."""
    connection = at.connection
    change = with_consequences(before, made, _event_tables(at, before), at.now)
    after, closed = change.club, (*change.closed, *change.unplayed)
    if (columns := club_columns(after)) != club_columns(before):
        connection.execute(CLUB.update().where(CLUB.c.id == after.id).values(columns))
    write_members(connection, after, changed_members(before, after))
    _write_events(connection, after, before)
    _close_tables(connection, closed, change.unplayed)
    for result in change.results:
        _write_result(connection, after, result)
    for room in change.tables:
        room_columns.insert(connection, room, at.now)
    for room_id in closed:
        notices.announce(connection, {"saved": [room_id, None]})
    notices.announce(connection, {"club": after.id})
    stamped = (one._replace(revision=after.revision) for one in change.results)
    return change._replace(club=after.with_results(stamped).without_old_entries(), closed=closed)


def write_ending(at: Transaction, club: Club, room: Room) -> Club:
    """Of the match that has just ended at one of its tables."""
    change = write(at, club, scorekeeping.from_a_table(club, room, at.now))
    if any(one.id == scorekeeping.id_at(room) for one in change.results):
        _write_record(at.connection, club, room)
    return change.club


def changed_members(before: Club, after: Club) -> list[Member]:
    return [one for number, one in after.members.items() if one is not before.members.get(number)]


def write_members(connection: sa.Connection, club: Club, members: Sequence[Member]) -> None:
    if members:
        numbers = MEMBER.c.number.in_([one.number for one in members])
        connection.execute(MEMBER.delete().where(MEMBER.c.club_id == club.id, numbers))
        connection.execute(MEMBER.insert(), [member_columns(club, one) for one in members])


def _event_tables(at: Transaction, club: Club) -> list[EventTable]:
    if not club.events:
        return []
    seats = sa.select(ROOM.c.id, ROOM.c.event, ROOM.c.round, _SEAT.c.member).join_from(ROOM, _SEAT)
    has_no_winner = ROOM.c.summary.like("%,0")
    wanted = seats.where(
        ROOM.c.club == club.id, ROOM.c.event.between(1, len(club.events)), has_no_winner, ~IDLE
    )
    found: dict[tuple[str, Fixture], list[int]] = {}
    for room_id, event, round_, member in at.connection.execute(wanted, at.expiry.limits(at.now)):
        found.setdefault((room_id, Fixture(event, round_)), []).append(member)
    return [EventTable(*table, (members[0], members[-1])) for table, members in found.items()]


def _write_events(connection: sa.Connection, club: Club, before: Club) -> None:
    for number, event in club.events.items():
        if event is not before.events.get(number):
            own = {"club_id": club.id, "number": number}
            connection.execute(EVENT.delete().filter_by(**own))
            connection.execute(EVENT.insert(), own | {"revision": club.revision, "plan": plan_of(event)})


def _close_tables(connection: sa.Connection, room_ids: Sequence[str], unplayed: Sequence[str]) -> None:
    if room_ids:
        gone = ROOM.delete().where(ROOM.c.id.in_(room_ids)).returning(ROOM.c.id, ROOM.c.position)
        if any(position for room_id, position in connection.execute(gone).all() if room_id in unplayed):
            raise begun()


def _write_result(connection: sa.Connection, club: Club, result: ClubResult) -> None:
    """A new one that is there already stays as it is. Raises Refusal if it replaces an outdated one."""
    own = RESULT.c.club_id == club.id, RESULT.c.id == result.id
    columns = result_columns(result) | {"club_id": club.id, "revision": club.revision}
    stored = connection.scalar(sa.select(RESULT.c.revision).where(*own))
    if stored is None:
        connection.execute(RESULT.insert(), columns)
    elif stored == result.revision:
        connection.execute(RESULT.update().where(*own).values(columns))
    elif result.revision:
        raise scorekeeping.changed_meanwhile()


def _write_record(connection: sa.Connection, club: Club, room: Room) -> None:
    match = without_secrets(room.table.match)
    row = {
        "club_id": club.id,
        "result_id": scorekeeping.id_at(room),
        "revision": club.revision,
        "first_member": room.seats[0].member,
        "second_member": room.seats[1].member,
        "record": dumps(match.with_header(match.header.named("", ""))),
    }
    connection.execute(_RECORD.insert(), row)
    own, age = _RECORD.c.club_id == club.id, _RECORD.c.revision
    too_old = sa.select(age).where(own).order_by(age.desc()).offset(RECORDS_KEPT).limit(1).scalar_subquery()
    connection.execute(_RECORD.delete().where(own, age <= too_old))
