"""Whether a copy of the database reads as the game would read it."""

import json
from collections.abc import Iterator

import sqlalchemy as sa

from gin.rooms.tokens import digest
from storage.db import ledger
from storage.db.club_rows import ClubRows
from storage.db.models import table_named
from storage.db.players import DOCUMENT
from storage.db.room_columns import ROOM
from storage.db.rows import RoomRows
from storage.documents import people
from storage.documents.belongings import PROGRESS
from storage.store import DamagedClub, DamagedRoom

_DOCUMENTS = {people.DOCUMENT.key: people.DOCUMENT, **PROGRESS}


def damage_in(copy: sa.Engine) -> str | None:
    """Names the first part that does not, but not its content."""
    return next(_faults(copy), None)


def _faults(copy: sa.Engine) -> Iterator[str]:
    rooms = RoomRows(copy, clock=lambda: 0)  # by which nothing has expired
    clubs = ClubRows(rooms)
    with copy.connect() as connection:
        if connection.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok":
            yield "its pages"
        if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            yield f"the table {orphan[0]}"
        try:
            for club in clubs.ids():
                clubs.read_through(club)
            for room in connection.scalars(sa.select(ROOM.c.id)).all():
                rooms.load(room)
        except (DamagedClub, DamagedRoom) as error:
            yield "a club" if isinstance(error, DamagedClub) else "a room"
        try:
            for text in connection.scalars(sa.select(table_named("record").c.record)):
                json.loads(text)  # replaying up to 10,000 for each club would take minutes
        except ValueError:
            yield "a club's record"
        records = connection.execute(ledger.RECORD.select())
        if not ledger.is_sound(connection) or any(digest(str(one.text)) != one.digest for one in records):
            yield "a player's history"
        for one in connection.execute(DOCUMENT.select().where(DOCUMENT.c.name.in_(_DOCUMENTS))):
            if not _DOCUMENTS[one.name].is_sound(str(one.text)):
                yield "a player's progress"
