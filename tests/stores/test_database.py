import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from gin.core.consent import NEW_ROUND
from gin.core.table import Table
from gin.rooms.room import Room
from gin.rooms.tokens import digest, new_secret
from storage.db.backup import back_up, restore
from storage.db.database import connect, migrate, sqlite_url
from storage.db.migrations import REVISIONS
from storage.db.rows import RoomRows
from storage.db.secrets import secret
from storage.store import DatabaseError
from tests.matches import OPENING
from tests.positions import DATA, random_match
from tests.servers import ForkedServer, command

FROZEN = DATA / "formats" / "rooms-0001.db"


def test_the_migrations_are_listed_and_arrive_at_the_models(rooms):
    config = Config()
    config.set_main_option("script_location", "storage.db:migrations")
    assert (
        tuple(script.revision for script in ScriptDirectory.from_config(config).walk_revisions())[::-1]
        == REVISIONS
    )
    with rooms.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_sqlite_waits_for_the_drive_itself_on_macos(tmp_path):
    with connect(sqlite_url(tmp_path / "rooms.db")).connect() as connection:
        for name, value in (("synchronous", 2), ("fullfsync", 1), ("checkpoint_fullfsync", 1)):
            assert connection.exec_driver_sql(f"PRAGMA {name}").scalar() == value


def test_instances_that_start_together_migrate_once(postgres, tmp_path):
    flags = "--database-url", postgres.new_database(), "--backup-dir", tmp_path / "shared"
    servers = [ForkedServer(tmp_path / str(n), *flags).launch() for n in range(3)]
    try:
        for server in servers:
            server.ready()
    finally:
        statuses = [server.stop() for server in servers]
    assert statuses == [0, 0, 0]


def test_a_database_from_a_newer_version_is_refused_untouched(rooms, database_url, tmp_path):
    with rooms.engine.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    rooms.engine.dispose()
    files = {file: file.read_bytes() for file in tmp_path.glob("rooms.db")}
    done = command("--no-browser", "--port", 0, "--database-url", database_url)
    assert done.returncode == 1 and "from a newer version" in done.stderr and "Traceback" not in done.stderr
    assert files == {file: file.read_bytes() for file in files}
    with rooms.engine.connect() as connection:
        assert connection.scalar(sa.text("SELECT version_num FROM alembic_version")) == "9999"


def test_the_frozen_database_opens_whole_in_place_and_as_a_backup(rooms, tmp_path):
    in_place = RoomRows(connect(sqlite_url(shutil.copy(FROZEN, tmp_path / "old.db"))), rooms.clock)
    migrate(in_place.engine)
    assert restore(FROZEN, rooms.engine).rooms == 1
    room = rooms.load("a" * 32)
    assert room == in_place.load("a" * 32)
    assert (room.names, room.seat_of(digest("2" * 32)), room.table.consent.offers) == (
        ("Ada", "Grace"),
        2,
        (None, NEW_ROUND),
    )
    assert (room.table.match.scores, [str(move) for move in room.table.match.hand.moves]) == (
        (64, 0),
        ["pass", "take"],
    )
    assert room.table.match.header.id == OPENING.header.id, "the id that its first deck always gave it"
    assert not (room.relaxed or room.watch) and room.opened_at == room.seats[0].visited_at > 0


def test_the_frozen_database_with_headers_opens_whole(rooms):
    assert restore(DATA / "formats" / "rooms-0002.db", rooms.engine).rooms == 1
    room = rooms.load("a" * 32)
    match = room.table.match
    assert (
        match.rules.target,
        any(one and one.rules.hollywood for one in room.table.consent.offers),
        room.seats[1].known_as,
    ) == (
        150,
        True,
        digest("7" * 32)[:16],
    )
    assert (match.header.id, match.header.names, match.scores) == ("5e" * 10, ("Ada", "Grace"), (64, 0))


def test_backups_taken_during_play_restore_to_positions_that_were_played(rooms, tmp_path):
    dealt = [match for match in random_match(3) if not match.hand.moves]  # each step rewrites two tables
    room = replace(Room.open(new_secret(), digest("1"), "Ada").joined(digest("2"), ""), table=Table(dealt[0]))
    rooms.create(room)
    done = threading.Event()

    def play(room=room):
        while not done.is_set():
            position = room.revision + 1
            changed = Room(room.id, Table(dealt[position % len(dealt)], position), room.seats, position)
            assert rooms.save(room, changed)
            room = changed

    player = threading.Thread(target=play)
    player.start()
    try:
        for number in range(12):
            back_up(rooms.engine, tmp_path / f"{number}.backup")
    finally:
        done.set()
        player.join()
    positions = set()
    for number in range(12):
        restored = RoomRows(connect(sqlite_url(tmp_path / f"{number}.db")), rooms.clock)
        restore(tmp_path / f"{number}.backup", restored.engine)
        table = restored.load(room.id).table
        assert table.match == dealt[table.position % len(dealt)]
        positions.add(table.position)
    assert len(positions) > 1


def test_the_commands_back_up_and_restore_and_overwrite_nothing(tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FROZEN, tmp_path / "old" / "rooms.db")
    backup, old, new = tmp_path / "b.db", ("--data-dir", tmp_path / "old"), ("--data-dir", tmp_path / "new")
    assert command("backup", backup, *old).stdout.endswith("rooms 1\n")
    assert (
        command("restore", backup, *new).stdout
        == "Restored: clubs 0, results 0, players 0, matches 0, rooms 1\n"
    )
    assert sqlite3.connect(tmp_path / "new" / "rooms.db").execute("SELECT count(*) FROM seat").fetchone() == (
        2,
    )
    assert "already has rooms" in command("restore", backup, *new).stderr
    with pytest.raises(DatabaseError, match="exists"):
        back_up(connect(sqlite_url(FROZEN)), backup)
    with pytest.raises(DatabaseError, match="there is no database"):
        back_up(connect(sqlite_url(tmp_path / "none.db")), tmp_path / "c.db")
    with pytest.raises(DatabaseError, match="is not a backup"):
        restore(DATA / "edges.jsonl", connect(sqlite_url(tmp_path / "none.db")))


def test_a_secret_is_made_once_and_a_restore_brings_the_backups(rooms):
    with ThreadPoolExecutor(4) as threads:
        made = set(threads.map(lambda _: secret(rooms.engine, "daily", new_secret), range(4)))
    assert len(made) == 1 and secret(rooms.engine, "other", new_secret) not in made
    assert restore(DATA / "formats" / "rooms-0003.db", rooms.engine).rooms == 1
    assert secret(rooms.engine, "daily", new_secret) == "d" * 32 and rooms.load("a" * 32).names == (
        "Ada",
        "Grace",
    )
