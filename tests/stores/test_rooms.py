import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from gin import Move
from gin.core.consent import NEW_ROUND, NEXT_HAND, Consent
from gin.core.names import clean_name
from gin.core.table import Table
from gin.rooms.glance import Glance
from gin.rooms.room import Room
from gin.rooms.tokens import digest, new_secret
from storage.db.database import connect, migrate
from storage.db.health import try_saving
from storage.db.notices import CHANNEL
from storage.db.rows import RoomRows
from storage.live.instance import Instance
from storage.live.open_rooms import OpenRooms
from storage.live.seat import SeatStore
from storage.store import DatabaseError, StoreError, commit
from tests.matches import KNOCKED, OPENING, noting, room_with
from tests.positions import random_match
from tests.servers import run

HOST, GUEST, THIRD = digest("1"), digest("2"), digest("third")


def full_room(rooms, match=OPENING):
    room = room_with(match)
    rooms.create(room)
    return room


def after(room, **changes):
    return replace(room, revision=room.revision + 1, **changes)


def test_a_room_reads_back_at_every_step_of_a_match_and_a_new_round(rooms):
    room = known = full_room(rooms)
    for position, match in enumerate([*list(random_match(3))[:250], OPENING], 1):
        changed = after(room, table=Table(match, position, Consent((None, NEW_ROUND))))
        assert rooms.save(room, changed)
        room = changed
        if position % 7 == 0 or match is OPENING:
            known = rooms.load(room.id, known)
            assert known == room == rooms.load(room.id)


def test_a_room_keeps_its_whole_header(rooms):
    room = known = full_room(rooms, noting(KNOCKED, id="ab" * 10, origin="practice", club="Thursday"))
    assert rooms.load(room.id).table.match.header == room.table.match.header
    renamed = after(room.renamed(GUEST, "Grace H."))
    assert rooms.save(room, renamed)
    assert rooms.load(room.id, known) == renamed and renamed.names == ("Ada", "Grace H.")


def test_of_many_saves_at_one_revision_one_wins(rooms):
    room = Room.open(new_secret(), HOST, "")
    rooms.create(room)
    rivals = [after(room.joined(digest(str(n)), f"'; DROP TABLE room; -- {n}")) for n in range(8)]
    with ThreadPoolExecutor(4) as threads:
        saved = list(threads.map(lambda rival: rooms.save(room, rival), rivals))
    assert sum(saved) == 1
    assert rooms.load(room.id) == rivals[saved.index(True)]


def test_an_idle_room_expires_after_seven_days_and_one_in_use_is_kept(rooms):
    idle, played, watched = (full_room(rooms, KNOCKED.next_hand()) for _ in range(3))

    async def scenario():
        open_rooms = OpenRooms(Instance(rooms))
        open_rooms.heartbeats.beat(await open_rooms.enter(watched.id, lambda: None), 1)
        rooms.clock.wait(days=6.9)
        assert rooms.save(played, after(played))
        await open_rooms.sweep()
        assert rooms.load(idle.id) == idle
        rooms.clock.wait(days=0.2)
        assert rooms.load(idle.id) is None  # also before the sweep
        for _ in range(2):
            rooms.clock.wait(days=1)
            await open_rooms.sweep()
        await open_rooms.instance.stop()

    run(scenario())
    with rooms.engine.connect() as connection:
        for table, column in (("room", "id"), ("seat", "room_id"), ("past_hand", "room_id")):
            assert set(connection.scalars(sa.text(f"SELECT {column} FROM {table}"))) == {
                played.id,
                watched.id,
            }


def test_a_clock_that_is_ahead_for_some_hours_deletes_no_room(rooms):
    room = full_room(rooms)
    rooms.expiry.expire()
    for days in (8, 0.5, -8.5, 300, -300):
        rooms.clock.wait(days=days)
        assert rooms.expiry.expire() == 0
    assert rooms.load(room.id) == room


def test_nothing_is_written_once_another_instance_has_upgraded_the_schema(rooms):
    room = full_room(rooms)
    rooms.expiry.expire()
    with rooms.engine.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    assert not rooms.save(room, after(room))
    for write in (
        lambda: try_saving(rooms.engine),
        rooms.expiry.expire,
        lambda: rooms.save(room, after(room.renamed(HOST, "Eve"))),
        lambda: rooms.expiry.touch([room.id]),
        lambda: full_room(rooms),
    ):
        with pytest.raises(DatabaseError, match="from a newer version"):
            write()
    assert rooms.load(room.id) == room


def test_a_glance_is_the_same_with_a_summary_without_one_and_with_an_old_one(rooms):
    room = full_room(rooms, KNOCKED.next_hand())

    async def glance():
        open_rooms = OpenRooms(Instance(rooms))
        found = await open_rooms.glances([room.id, "0" * 32])
        await open_rooms.instance.stop()
        return found

    for summary in ("summary", "''", "'7,1,1,1,1,1'"):
        with rooms.engine.begin() as connection:
            connection.execute(sa.text(f"UPDATE room SET summary = {summary}"))
        assert run(glance()) == {room.id: Glance.at(room)}


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (" Ada \n Lovelace ", "Ada Lovelace"),
        ("x" * 999, "x" * 40),
        ("a\0\u202eb\ud800", "ab"),
        ("👩‍🚀", "👩‍🚀"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("\u200c\u200d", ""),
        (7, ""),
        ("\u3164", ""),
        ("\u2800 \ufe0f\u0301", ""),
        ("A\u3164\u2800da", "A da"),
    ],
    ids=range(10),
)
def test_a_name_is_one_short_clean_line(given, kept):
    assert clean_name(given) == kept


async def seated(open_rooms, room, seat):
    live = await open_rooms.enter(room.id, lambda: None)
    for present in (1, 2):
        open_rooms.heartbeats.beat(live, present)
    return live, SeatStore(open_rooms, live, seat, (HOST, GUEST)[seat - 1])


def test_offers_that_cross_between_two_processes_agree(rooms, database_url):
    room = full_room(rooms, KNOCKED)

    async def offer(open_rooms, seat, both_loaded):
        _, store = await seated(open_rooms, room, seat)
        await both_loaded.wait()
        await commit(store, lambda table: table.act([seat], 0, NEXT_HAND))
        await open_rooms.instance.stop()

    async def scenario():
        both_loaded = asyncio.Barrier(2)
        await asyncio.gather(
            *(
                offer(OpenRooms(Instance(RoomRows(connect(database_url), rooms.clock))), s, both_loaded)
                for s in (1, 2)
            )
        )

    run(scenario())
    assert rooms.load(room.id).table.match.number == 2


def test_a_move_is_not_shown_unless_it_is_committed(rooms):
    room = full_room(rooms)

    async def scenario():
        open_rooms = OpenRooms(Instance(rooms))
        live, store = await seated(open_rooms, room, 1)
        in_database_when_shown = []
        live.watch(lambda: in_database_when_shown.append(rooms.load(room.id).table.position))
        with rooms.engine.connect() as other_program:
            other_program.execute(sa.text("UPDATE room SET revision = revision"))
            with pytest.raises(StoreError, match="nothing was changed"):
                await commit(store, lambda table: table.act([1], 0, Move.parse("take")))
        assert store.table == room.table
        await commit(store, lambda table: table.act([1], 0, Move.parse("pass")))
        assert in_database_when_shown == [1]
        await open_rooms.instance.stop()

    run(scenario())


def test_an_instance_catches_up_on_a_move_whose_notice_it_missed(postgres):
    rooms = RoomRows(connect(postgres.new_database()))
    migrate(rooms.engine)
    room = full_room(rooms)
    listeners = "FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"

    async def scenario():
        open_rooms, changed = OpenRooms(Instance(rooms)), asyncio.Event()
        live = await open_rooms.enter(room.id, changed.set)
        open_rooms.start()
        await asyncio.sleep(1.5)  # past the load that follows every entry
        with rooms.engine.begin() as connection:
            assert connection.scalar(sa.text(f"SELECT pg_terminate_backend(pid, 5000) {listeners}"))
        rooms._save = rooms._save.replace(CHANNEL, "nobody")  # missed, whenever the listener returns
        assert rooms.save(room, after(room, table=room.table.act([1], 0, Move.parse("take"))))
        async with asyncio.timeout(30):
            while live.room.table.position == 0:
                await changed.wait()
                changed.clear()
        assert not open_rooms.instance.cut_off
        await open_rooms.instance.stop()

    run(scenario())
