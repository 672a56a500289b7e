"""Writing a club's results, within a transaction that has taken the club's next revision."""

import sqlalchemy as sa
from sqlmodel import col, delete, select, update

from gin import dumps
from gin.club.result import ClubResult, State, played_online
from gin.club.scorekeeping import changed_meanwhile
from gin.core.result import Result
from gin.rooms.room import Fixture, Room
from storage.db.models import ClubRow, RecordRow, ResultRow
from storage.db.stored_club import result_columns

RECORDS_KEPT = 10_000  # in one club. Results are kept for good


def next_revision(connection: sa.Connection, club_id: str, now: float) -> int | None:
    """It locks the club until the commit, and so comes before any write to a room. None if it is gone."""
    own = col(ClubRow.id) == club_id
    connection.execute(update(ClubRow).where(own).values(revision=ClubRow.revision + 1, active_at=int(now)))
    return connection.scalar(select(ClubRow.revision).where(own))


def write_result(connection: sa.Connection, club_id: str, result: ClubResult, revision: int) -> None:
    """A new one that is there already stays as it is. Raises Refusal if it replaces an outdated one."""
    own = col(ResultRow.club_id) == club_id, col(ResultRow.id) == result.id
    columns = result_columns(result) | {"club_id": club_id, "revision": revision}
    stored = connection.scalar(select(ResultRow.revision).where(*own))
    if stored is None:
        connection.execute(sa.insert(ResultRow), columns)
    elif stored == result.revision:
        connection.execute(update(ResultRow).where(*own).values(columns))
    elif result.revision:
        raise changed_meanwhile()


def write_ending(connection: sa.Connection, room: Room, revision: int, now: float) -> None:
    """Of the match that has just ended at a club's table."""
    ended = Result.of(room.table.match, now)
    assert ended
    result, match = played_online(room, ended, now), ended.match
    if room.fixture and not _is_decided(connection, room.club, room.fixture, result.players):
        result = result._replace(fixture=room.fixture)
    write_result(connection, room.club, result, revision)
    record = RecordRow(
        club_id=room.club,
        result_id=result.id,
        revision=revision,
        first_member=room.seats[0].member,
        second_member=room.seats[1].member,
        record=dumps(match.with_header(match.header.named("", ""))),
    )
    connection.execute(sa.insert(RecordRow), record.model_dump())
    own, age = col(RecordRow.club_id) == room.club, col(RecordRow.revision)
    too_old = select(age).where(own).order_by(age.desc()).offset(RECORDS_KEPT).limit(1).scalar_subquery()
    connection.execute(delete(RecordRow).where(own, age <= too_old))


def _is_decided(connection: sa.Connection, club_id: str, fixture: Fixture, players: tuple[int, int]) -> bool:
    """Two players of a league can have two tables for one match. The first to end counts for it."""
    of_the_round = select(ResultRow.id).filter_by(
        club_id=club_id, state=str(State.COUNTED), **fixture._asdict()
    )
    theirs = col(ResultRow.winner).in_(players), col(ResultRow.loser).in_(players)
    return connection.scalar(of_the_round.where(*theirs).limit(1)) is not None
