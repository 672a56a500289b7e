"""What an operator meets: the copies, a second server, and the limits in a club house."""

import asyncio
import resource
import shutil
import sqlite3
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from storage.db.database import connect, migrate, sqlite_url
from storage.store import DatabaseError
from tests.clubs import OLGA, as_member, stored_club
from tests.positions import DATA
from tests.servers import ROOT, ClockedServer, command, get, wait_for
from tests.wire import on_the_wire
from ui.server.listening import BoundedListener, listen


def test_the_copies_of_a_server_through_an_upgrade_a_failing_folder_and_the_loss_of_its_database(tmp_path):
    server = ClockedServer(tmp_path, datetime(2027, 1, 2, tzinfo=UTC), copies=0.1)
    folder = server.data / "backups"
    server.data.mkdir()
    shutil.copy(DATA / "formats" / "rooms-0006.db", server.data / "rooms.db")
    with server:
        wait_for((folder / "gin-rummy-2027-01-02.db").exists, "the copy")
        assert str(next(folder.glob("before-upgrade-0006-*.db"))) in server.log
        second = command("--port", "0", "--no-browser", "--data-dir", server.data)
        assert second.returncode == 1 and "a server is running on" in second.stderr
        folder.rename(tmp_path / "away")
        folder.write_text("in the way")
        server.wait(days=1)
        wait_for(lambda: get(f"{server.url}/healthz").status == 503, "the alarm")
        folder.unlink()
        (tmp_path / "away").rename(folder)
        wait_for(lambda: get(f"{server.url}/healthz").status == 200, "its end")
    assert "another database" not in server.log
    for file in server.data.glob("rooms.db*"):
        file.unlink()
    with server:
        assert (
            "copies of another database than this one, the best being gin-rummy-2027-01-03.db" in server.log
        )


def test_a_folder_for_copies_that_cannot_be_written_stops_the_start(tmp_path):
    (tmp_path / "file").touch()
    run = command(
        "--port", "0", "--no-browser", "--data-dir", tmp_path, "--backup-dir", tmp_path / "file" / "x"
    )
    assert run.returncode == 1 and "cannot write the database's copies" in run.stderr


def test_an_old_sqlite_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(DatabaseError, match=r"needs 3\.35 or newer"):
        migrate(connect(sqlite_url(tmp_path / "rooms.db")))


def test_the_server_asks_for_more_open_files_and_says_when_they_run_out():
    program = """import os
from ui.server.listening import allow_many_files, warn_if_out_of_files
allow_many_files()
try:
    while True: last = os.open(os.devnull, 0)
except OSError:
    print(last); warn_if_out_of_files()"""
    run = subprocess.run(
        [sys.executable, "-c", program],
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 200)),
    )
    assert run.stdout == "199\n" and "connections are being dropped" in run.stderr


@on_the_wire
async def test_an_organiser_is_held_to_the_limits_and_the_operator_can_delete_the_club(http, own_server):
    server = own_server("--limit", "rooms=1,joins=2")
    with server.rows() as rows:
        club = stored_club(rows)
    olga = await as_member(http, server.url, club, OLGA)
    await olga.tap("Organise", "Add members by name")
    await olga.type("Names, one on each line", "Xavier\nYan\nZoe")
    await olga.tap("Check the list", "Add them")
    await olga.until(lambda: "too often" in str(olga.notices))
    for answer in ("is ready", "too often"):
        page = await olga.go(f"/club/{club.id}")
        await page.tap("Organise", "Seat two members")
        await page.choose("Player", 2)
        await page.choose("Opponent", 3)
        await page.tap("Seat them")
        await page.until(lambda page=page, answer=answer: answer in str(page.notices))
    deleting = "club", "delete", club.id, "--data-dir", server.data
    assert club.name in command(*deleting).stdout and "no such club" in command(*deleting).stderr
    again = await olga.go(f"/club/{club.id}")
    await again.settled()
    assert not again.shows("Ladder")


def test_past_the_connections_that_windows_allows_the_server_drops_new_ones_and_lives_on(caplog):
    async def answer(reader, writer):
        writer.write(b"hello")
        await reader.read()
        writer.close()

    async def scenario():
        listener = BoundedListener(listen("127.0.0.1", 0), 2)
        async with await asyncio.start_server(answer, sock=listener):
            heard, readers, writers = [], [], []
            for number in range(4):
                if number == 3:
                    writers[0].write_eof()
                    await readers[0].read()
                reader, writer = await asyncio.open_connection(*listener.getsockname())
                readers.append(reader)
                heard.append(await reader.read(5))
                writers.append(writer)
            for writer in writers:
                writer.close()
            return heard

    assert asyncio.run(scenario()) == [b"hello", b"hello", b"", b"hello"] and "being dropped" in caplog.text
