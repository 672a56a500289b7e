"""Things happen to the database of rooms that are open."""

import asyncio
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from storage.db.backup import back_up, restore
from storage.db.database import LOCK_WAIT, connect, migrate, sqlite_url
from storage.db.rows import RoomRows
from storage.live.instance import Instance
from storage.live.open_rooms import OpenRooms
from storage.store import StoreError
from tests.matches import OPENING, room_with
from tests.servers import ROOT, run

GARBAGE = b"These are somebody's notes. " * 999


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


class Running:
    """A server's rooms, of which one is open."""

    def __init__(self, rooms, live):
        self.rooms, self.live = rooms, live

    async def save(self):
        await self.live.change(replace)

    async def refuses(self):
        shown = self.live.room
        for attempt in (self.save, self.rooms.instance.check):
            with pytest.raises(StoreError, match="not available"):
                await attempt()
        assert self.live.room is shown and not self.rooms.instance.available

    async def resumes(self):
        await until(lambda: self.rooms.instance.available)
        await self.save()
        await self.rooms.instance.check()
        assert self.rooms.rooms.load(self.live.room.id).revision == self.live.room.revision


@asynccontextmanager
async def running(url, room=None, lock_wait=LOCK_WAIT):
    rows = RoomRows(connect(url, lock_wait))
    migrate(rows.engine)
    if room is None:
        rows.create(room := room_with(OPENING))
    rooms = OpenRooms(Instance(rows))
    rooms.start()
    try:
        await rooms.instance.check()
        yield Running(rooms, await rooms.enter(room.id, lambda: None))
    finally:
        await rooms.instance.stop()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "rooms.db"


def rescued(caplog):
    [name] = set(re.findall(r"\S+\.rescued-\w+", caplog.text))
    return Path(name)


def restored(backup, room):
    rows = RoomRows(connect(sqlite_url(backup.with_name("restored.db"))))
    restore(backup, rows.engine)
    return rows.load(room.id)


def rename_garbage_over(file):
    file.with_name("notes").write_bytes(GARBAGE)
    file.with_name("notes").replace(file)


FAULTS = {
    "deleted": os.unlink,
    "log deleted": lambda file: os.unlink(f"{file}-wal"),
    "index deleted": lambda file: os.unlink(f"{file}-shm"),
    "folder deleted": lambda file: shutil.rmtree(file.parent),
    "folder moved": lambda file: file.parent.rename(file.parent.with_name("elsewhere")),
    "replaced": rename_garbage_over,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_lost_file_stops_play_and_all_that_was_committed_can_be_restored(file, caplog, fault):
    async def scenario():
        async with running(sqlite_url(file)) as instance:
            instance.rooms.rooms.create(idle := room_with(OPENING))
            with instance.rooms.rooms.engine.begin() as connection:
                connection.exec_driver_sql("CREATE TABLE future AS SELECT 7")
            await instance.save()
            FAULTS[fault](file)
            await instance.refuses()
            await instance.refuses()
            return instance.live.room, idle

    played, idle = run(scenario())
    copy = rescued(caplog)
    assert copy.stat().st_mode & 0o077 == 0
    assert restored(copy, played).revision == played.revision == 1
    with closing(sqlite3.connect(copy)) as saved:
        assert saved.execute("SELECT * FROM future, room WHERE id = ?", [idle.id]).fetchone()[0] == 7
    assert fault != "replaced" or file.read_bytes() == GARBAGE


@pytest.mark.parametrize("stopping", [False, True])
def test_a_file_that_is_lost_after_the_last_move_is_rescued_too(file, caplog, stopping):
    async def scenario():
        async with running(sqlite_url(file)) as instance:
            await instance.save()
            file.unlink()
            await until(lambda: stopping or not instance.rooms.instance.available)
            return instance.live.room

    room = run(scenario())
    assert restored(rescued(caplog), room).revision == 1


def test_a_database_that_is_renamed_into_place_never_meets_the_old_log(file, tmp_path):
    async def scenario():
        async with running(sqlite_url(file)) as instance:
            back_up(instance.rooms.rooms.engine, tmp_path / "older.db")
            await instance.save()
            (tmp_path / "older.db").replace(file)
            await instance.refuses()
        async with running(sqlite_url(file), instance.live.room) as restarted:
            assert restarted.live.room.revision == 0

    run(scenario())


def test_a_rescue_that_fails_is_tried_again(file, caplog):
    async def scenario():
        async with running(sqlite_url(file)) as instance:
            await instance.save()
            file.parent.with_name("link").symlink_to("nowhere")
            await instance.rooms.instance.database.run(put_the_link_in_the_folders_place)
            await instance.refuses()
            assert "rescued" not in caplog.text
            file.parent.unlink()
            await until(lambda: "rescued" in caplog.text)
            return instance.live.room

    def put_the_link_in_the_folders_place():  # on the database's thread, which so sees nothing in between
        shutil.rmtree(file.parent)
        file.parent.with_name("link").rename(file.parent)

    room = run(scenario())
    assert restored(rescued(caplog), room).revision == 1


def test_an_earlier_rescued_file_is_named_at_the_start_and_left_alone(file, caplog):
    async def scenario():
        async with running(sqlite_url(file)) as instance:
            assert f"{earlier} may hold rooms" in caplog.text
            file.unlink()
            await instance.refuses()

    earlier = file.with_name("rooms.db.rescued")
    earlier.write_bytes(GARBAGE)
    run(scenario())
    assert earlier.read_bytes() == GARBAGE and rescued(caplog).exists()


def test_other_programs_may_touch_checkpoint_and_vacuum_the_file(file, caplog):
    other = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).connection.close()"

    async def scenario():
        async with running(sqlite_url(file)) as instance:
            for statement in ("PRAGMA wal_checkpoint", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
                subprocess.run([sys.executable, "-S", "-c", other, file, statement], check=True)
                file.touch()
                await instance.save()

    run(scenario())
    assert "database:" not in caplog.text and os.listdir(file.parent) == ["rooms.db"]


def test_a_url_that_rules_out_the_write_ahead_log_still_serves(file):
    async def scenario():
        async with running(f"sqlite:///file:{file}?nolock=1&uri=true") as instance:
            await instance.save()

    run(scenario())


def test_a_locked_file_is_an_outage_until_it_is_unlocked(file, caplog):
    async def scenario():
        async with running(sqlite_url(file), lock_wait=0.1) as instance:
            with closing(sqlite3.connect(file)) as other:
                other.execute("BEGIN IMMEDIATE")
                await instance.refuses()
                assert "database is locked" in caplog.text and "saved again" not in caplog.text
            await instance.resumes()

    run(scenario())
    assert "saved again" in caplog.text


async def read_only_for_a_while(file):
    async with running(sqlite_url(file)) as first:
        room = first.live.room
    file.chmod(0o444)
    rooms = OpenRooms(Instance(RoomRows(connect(sqlite_url(file)))))
    rooms.start()
    instance = Running(rooms, await rooms.enter(room.id, lambda: None))
    await instance.refuses()
    file.chmod(0o644)
    await instance.resumes()
    await rooms.instance.stop()


def test_a_read_only_file_is_an_outage_until_it_is_writable(file):
    # Root may write to any file, unless it gives that right up, which takes a process of its own.
    ordinary = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    words = [*ordinary, sys.executable, "-m", "tests.stores.test_database_faults", file]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "readonly database" in done.stderr, done.stderr


def administer(url, *statements):
    with psycopg.connect(url, autocommit=True, options="-c default_transaction_read_only=off") as connection:
        for statement in statements:
            connection.execute(statement)


def end_sessions(name, which="true"):
    others = f"datname = '{name}' AND pid <> pg_backend_pid()"
    return f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others} AND {which}"


def is_listened_to(url):
    with psycopg.connect(url) as connection:
        listening = "datname = current_database() AND query LIKE 'LISTEN%'"
        return connection.execute(f"SELECT 1 FROM pg_stat_activity WHERE {listening}").fetchone()


def test_a_read_only_postgresql_is_an_outage_until_it_is_writable(postgres, caplog):
    url = postgres.new_database()
    name = url.rpartition("/")[2]

    async def scenario():
        async with running(url) as instance:
            administer(
                url, f"ALTER DATABASE {name} SET default_transaction_read_only = on", end_sessions(name)
            )
            await instance.refuses()
            await until(lambda: "read-only" in str(instance.rooms.instance.database.failure))
            administer(url, f"ALTER DATABASE {name} RESET ALL")
            await until(lambda: "saved again" in caplog.text)
            await instance.resumes()

    run(scenario())


def test_health_fails_while_the_instance_cannot_listen(postgres, caplog):
    url = postgres.new_database()
    place, _, name = url.rpartition("/")
    closed = f"ALTER DATABASE {name} ALLOW_CONNECTIONS"

    async def scenario():
        async with running(url) as instance:
            await until(lambda: is_listened_to(url))
            administer(f"{place}/postgres", f"{closed} false", end_sessions(name, "query LIKE 'LISTEN%'"))
            await until(lambda: "cannot listen: " in caplog.text)
            with pytest.raises(StoreError):
                await instance.rooms.instance.check()
            administer(f"{place}/postgres", f"{closed} true")
            await instance.resumes()

    run(scenario())
    assert "listening again" in caplog.text


def test_instances_hear_each_other_with_any_valid_url(postgres, caplog):
    name, host = postgres.new_database().rpartition("/")[2], f"127.0.0.1:{postgres.port}"
    options = quote("-c statement_timeout=9000")

    async def scenario():
        async with (
            running(f"postgresql://gin:two%20words@{host}/{name}?options={options}") as first,
            running(f"postgresql://gin@/{name}?host={host}&host={host}", first.live.room) as second,
        ):
            for revision, saving in enumerate((first, second, first), 1):
                await saving.save()
                await until(lambda n=revision: first.live.room.revision == second.live.room.revision == n)

    run(scenario())
    assert "database:" not in caplog.text


if __name__ == "__main__":
    asyncio.run(read_only_for_a_while(Path(sys.argv[1])))
