"""The copies that a server makes of its database."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from gin.club.season import scores_of
from gin.players.finished import filing_of
from storage.db import copies, documents, ledger, shown_days
from storage.db.backup import restore
from storage.db.club_rows import ClubRows
from storage.db.copies import Copy, copy_before_a_migration, copy_for_the_day, outdated
from storage.db.database import connect, migrate, sqlite_url
from storage.db.players import Access, add_player
from storage.db.rows import RoomRows
from storage.documents import course
from tests.clubs import ADA, BEN, club_of, stored_club, stored_table, won
from tests.matches import KNOCKED, whole_match
from tests.positions import DATA

START = date(2027, 1, 1)


def database(file):
    migrate(engine := connect(sqlite_url(file)))
    return RoomRows(engine)


def days_of_copies(rows, folder, *days):
    return [copy_for_the_day(rows.engine.url, folder, START + timedelta(day)) for day in days]


def kept_after(days):
    """The dates of the copies that are left, as days from the start."""
    kept = []
    for serial, day in enumerate(days, 1):
        today = START + timedelta(day)
        kept.append(Copy(Path(f"gin-rummy-{today}.db"), "mark", serial))
        gone = outdated(kept, today)
        kept = [one for one in kept if one not in gone]
    return [(date.fromisoformat(one.day) - START).days for one in kept]


def test_a_week_of_days_a_month_of_weeks_and_a_year_of_months_are_kept():
    kept = kept_after(range(500))
    assert kept == [*range(140, 470, 28), 469, 476, 483, 490, *range(493, 500)]


@pytest.mark.parametrize("before", range(1, 30))
def test_copies_from_a_clock_that_was_ahead_go_like_any_other(before):
    kept = kept_after([*range(before), *range(900, 906), *range(before + 6, before + 20)])
    assert max(kept) < 900 and kept[0] == 0 and kept[-7:] == [*range(before + 13, before + 20)]


def test_a_clock_that_is_behind_takes_no_more_than_any_other_day():
    assert len(kept_after([*range(100), *range(-5000, -4990)])) >= len(kept_after(range(110))) - 1


def test_a_copy_of_either_database_is_private_made_once_a_day_and_restores(rooms, tmp_path):
    club, folder = stored_club(rooms), tmp_path / "backups"
    assert days_of_copies(rooms, folder, 0, 0) == [None, None]
    [file] = folder.glob("*.db")
    assert (file.name, file.stat().st_mode & 0o077) == ("gin-rummy-2027-01-01.db", 0)
    target = database(tmp_path / "new.db")
    assert restore(file, target.engine).clubs == 1 and ClubRows(target).load(club.id) == club
    assert not copies.of_another_database(target.engine, folder)


def test_a_new_database_replaces_no_copy_of_the_lost_one(tmp_path):
    lost, new, folder = database(tmp_path / "lost.db"), database(tmp_path / "new.db"), tmp_path / "backups"
    days_of_copies(lost, folder, 0, 1, 2)
    shutil.copy(DATA / "formats" / "rooms-0006.db", folder / "gin-rummy-2026-12-01.db")
    before = {file: file.read_bytes() for file in folder.glob("*.db")}
    assert len(copies.of_another_database(new.engine, folder)) == 4
    days_of_copies(new, folder, *range(2, 12))
    assert all(file.read_bytes() == content for file, content in before.items())
    assert len([*folder.glob("*.db")]) == 4 + 8


@pytest.mark.parametrize(
    ("harm", "part"),
    [
        ("UPDATE member SET role = 'x' WHERE number = 2", "a club"),
        ("UPDATE result SET state = 'x'", "a club"),
        ("UPDATE room SET hand = '{'", "a room"),
        ("UPDATE ledger SET sides = '['", "a player's history"),
        ("UPDATE ledger_record SET text = substr(text, 2)", "a player's history"),
        ("UPDATE document SET text = '{'", "a player's progress"),
        ("INSERT INTO record SELECT club_id, id, 1, 1, 2, '{' FROM result", "a club's record"),
        ("DELETE FROM ledger_record", "the table ledger"),
    ],
)
def test_a_damaged_copy_replaces_no_sound_one(tmp_path, monkeypatch, harm, part):
    monkeypatch.setattr(copies, "_KEPT", {1: 1})
    rows, folder = database(tmp_path / "rooms.db"), tmp_path / "backups"
    stored_table(rows, stored_club(rows, club_of(3), [won(1, ADA, BEN)]), ADA, BEN, KNOCKED)
    with rows.engine.begin() as connection:
        add_player(connection, "ada", 0)
        ledger.file(access := Access(connection, "ada"), [filing_of(whole_match().rewound(2, 0), 1)])
        documents.put(access, course.DOCUMENT, course.Course(format=1))
    assert days_of_copies(rows, folder, 0) == [None]
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as connection, connection:
        connection.execute(harm)
    assert days_of_copies(rows, folder, 1, 2) == [part, part]
    names = sorted(file.name for file in folder.glob("*.db"))
    assert names == ["gin-rummy-2027-01-01.db", "gin-rummy-2027-01-03-damaged.db"]
    restore(folder / names[0], (mended := database(tmp_path / "mended.db")).engine)
    assert days_of_copies(mended, folder, 2) == [None] and (folder / "gin-rummy-2027-01-03.db").exists()


def test_what_a_killed_server_left_is_removed_and_nothing_else(tmp_path):
    (draft := tmp_path / ".backup-abc").mkdir()
    (draft / "draft.db").write_text("half")
    (photos := tmp_path / ".backup-photos").mkdir()
    (photos / "a.jpg").touch()
    copies.prepare(tmp_path)
    assert [*tmp_path.glob(".backup*/*")] == [photos / "a.jpg"] and not draft.exists()


def test_a_copy_that_was_given_another_name_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "_KEPT", {1: 1})
    days_of_copies(rows := database(tmp_path / "rooms.db"), folder := tmp_path / "backups", 0)
    kept = (folder / "gin-rummy-2027-01-01.db").rename(folder / "gin-rummy-2027-01-01_KEEP.db")
    days_of_copies(rows, folder, 1)
    assert kept.exists()


def test_a_database_is_copied_as_it_is_before_a_migration_and_a_restart_adds_no_second_copy(tmp_path):
    engine = connect(sqlite_url(shutil.copy(DATA / "formats" / "rooms-0006.db", tmp_path / "rooms.db")))
    [file] = {copy_before_a_migration(engine, tmp_path / "backups") for _ in range(2)}
    with closing(sqlite3.connect(file)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("0006",)]
    migrate(engine)
    assert copy_before_a_migration(engine, tmp_path / "backups") is None
    assert restore(file, database(tmp_path / "new.db").engine).clubs == 1


def test_the_frozen_database_with_a_season_and_a_shown_day_opens_whole(rooms):
    assert restore(DATA / "formats" / "rooms-0009.db", rooms.engine)[:4] == (1, 2, 1, 1)
    club = ClubRows(rooms).load(*ClubRows(rooms).ids())
    [season], [evening] = club.seasons, club.events.values()
    assert (season.name, club.notice, evening.guests, evening.terms.hands) == (
        "Winter",
        "Bring a pencil",
        (4,),
        5,
    )
    assert sorted(scores_of(evening).values()) == [(0, -40), (0.5, 0), (0.5, 0), (1, 40)]
    with rooms.engine.connect() as connection:
        assert shown_days.is_shown(access := Access(connection, "ada"))
        assert documents.value_of(access, course.DOCUMENT).done == ("meld",)
