"""One room's rows go bad."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from gin import Move
from gin.rooms.tokens import digest
from storage.db.database import connect, migrate, sqlite_url
from storage.db.rows import RoomRows
from storage.live.instance import Instance
from storage.live.open_rooms import OpenRooms
from storage.live.seat import SeatStore
from storage.store import DamagedRoom, StoreError, commit
from tests.matches import KNOCKED, room_with
from tests.servers import run

MATCH = KNOCKED.next_hand()
NOT_TEXT = "x'00ff'"
DAMAGE = [
    *(f"UPDATE room SET hand = {hand}" for hand in ("''", "'[]'", "'{}'", "substr(hand, 1, 99)", NOT_TEXT)),
    "UPDATE room SET hand = replace(hand, '[]', '[\"discard AS\"]')",
    "UPDATE room SET hand = CAST(hand || x'ff' AS TEXT)",
    "UPDATE room SET hand = replace(hex(zeroblob(50000)), '0', '[')",
    *(f"UPDATE room SET offers = {offers}" for offers in ("''", "',,'", "'resign,'", NOT_TEXT)),
    *(f"UPDATE room SET {column} = 'x'" for column in ("revision", "position", "active_at")),
    *(f"UPDATE room SET header = {header}" for header in ("''", "'[]'", NOT_TEXT)),
    "UPDATE room SET position = -1",
    "UPDATE room SET revision = 9223372036854775807",
    "UPDATE past_hand SET hand = 'null'",
    "UPDATE past_hand SET number = 2",
    *(f"UPDATE seat SET {column} = {NOT_TEXT}" for column in ("name", "key_hash", "gift_hash")),
    "UPDATE seat SET key_hash = 'é'",
    *(f"UPDATE seat SET {column} = 'x'" for column in ("wish", "reaction", "seen", "gift_hash")),
    "UPDATE room SET watch = 'x'",
    "UPDATE seat SET gift_until = 'x'",
    "UPDATE seat SET number = 3 WHERE number = 2",
    "DELETE FROM seat WHERE number = 2",
    "DELETE FROM seat",
]


def add_room(rooms):
    room = room_with(MATCH, position=9)
    rooms.create(room)
    return room


def execute(rooms, statement):
    with rooms.engine.begin() as connection:
        connection.exec_driver_sql(statement)


def rows(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.text_factory = bytes
        return [connection.execute(f"SELECT * FROM {t}").fetchall() for t in ("room", "seat", "past_hand")]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_room_is_refused_logged_once_and_left_alone(tmp_path, caplog, damage):
    rooms = RoomRows(connect(sqlite_url(tmp_path / "rooms.db")))
    migrate(rooms.engine)
    damaged = add_room(rooms)
    execute(rooms, damage)
    healthy = add_room(rooms)
    before = rows(tmp_path / "rooms.db")

    async def scenario():
        open_rooms = OpenRooms(Instance(rooms))
        with pytest.raises(DamagedRoom):
            await open_rooms.peek(damaged.id)
        with pytest.raises(DamagedRoom):
            await open_rooms.enter(damaged.id, lambda: None)
        assert await open_rooms.peek(healthy.id) == healthy
        await open_rooms.instance.check()
        await open_rooms.instance.stop()

    run(scenario())
    [line] = caplog.messages
    start, _, place = line.rpartition(" ")
    assert start == f"database: the room that starts with {damaged.id[:6]} has damage in"
    table, column = place.split(".")
    assert f" {table}" in damage and (column in damage or column == "number")
    assert rows(tmp_path / "rooms.db") == before


async def sit(open_rooms, room):
    live = await open_rooms.enter(room.id, lambda: None)
    for seat in (1, 2):
        open_rooms.heartbeats.beat(live, seat)
    return live, SeatStore(open_rooms, live, 1, digest("1"))


def passing(table):
    return table.act([table.match.turn], table.position, Move.parse("pass"))


def test_an_open_room_that_goes_bad_says_so_and_plays_on_once_it_is_mended(rooms):
    room = add_room(rooms)

    async def scenario():
        open_rooms = OpenRooms(Instance(rooms))
        live, store = await sit(open_rooms, room)
        execute(rooms, "UPDATE room SET revision = 1, offers = 'resign'")
        for _ in range(2):
            with pytest.raises(DamagedRoom):
                await commit(store, passing)
        with pytest.raises(DamagedRoom):
            await open_rooms.enter(room.id, lambda: None)
        assert "damaged" in str(store.warning) and not live.behind
        execute(rooms, "UPDATE room SET offers = ','")
        await commit(store, passing)
        assert (store.warning, rooms.load(room.id).table.position) == (None, 10)
        await open_rooms.instance.stop()

    run(scenario())


def test_a_row_that_takes_no_update_refuses_the_move_after_one_try(tmp_path):
    rooms = RoomRows(connect(sqlite_url(tmp_path / "rooms.db")))
    migrate(rooms.engine)
    room = add_room(rooms)
    execute(rooms, "CREATE TRIGGER stuck BEFORE UPDATE ON room BEGIN SELECT RAISE(IGNORE); END")
    updates = []

    @sa.event.listens_for(rooms.engine, "before_cursor_execute")
    def count(_connection, _cursor, statement, *_):
        updates.extend([statement] if statement.startswith("UPDATE") else [])
        assert len(updates) <= 1

    async def scenario():
        open_rooms = OpenRooms(Instance(rooms))
        _, store = await sit(open_rooms, room)
        with pytest.raises(StoreError):
            await commit(store, passing)
        await open_rooms.instance.stop()

    run(scenario())
