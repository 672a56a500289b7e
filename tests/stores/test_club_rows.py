import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
import sqlalchemy as sa

import gin
from gin.club import membership, running, scorekeeping, seating
from gin.club.ladder import ladder
from gin.club.ratings import ratings_of
from gin.club.recording import Entered
from gin.club.standings import standings, winners
from gin.core.table import Refusal
from gin.rooms.clock import Speed
from gin.rooms.room import Fixture
from storage.db import club_reading, club_writing
from storage.db.backup import back_up, restore
from storage.db.club_rows import ClubRows
from storage.db.database import connect, sqlite_url
from storage.db.expiry import CLUB_DAYS
from storage.db.rows import RoomRows
from storage.live.instance import Instance
from storage.live.open_clubs import OpenClubs
from storage.live.open_rooms import OpenRooms
from storage.store import DamagedClub, DatabaseError, StoreError
from tests.clubs import (
    ADA,
    BEN,
    CYRUS,
    NOW,
    OLGA,
    all_results,
    club_of,
    key,
    secret_of,
    stored_club,
    stored_event,
    stored_table,
    won,
)
from tests.matches import KNOCKED, OPENING
from tests.players import moved
from tests.positions import DATA
from tests.tables import in_a_loop


def resigning(room, number):
    after = room.resigned(key(number), room.table.match.header.id)
    return replace(after, revision=room.revision + 1)


def test_a_club_reads_back_as_it_was_saved_and_another_process_catches_up(rooms):
    rows, known = ClubRows(rooms), stored_club(rooms, club_of(rules=gin.Rules(target=50)))
    for command in (
        partial(seating.challenged, key=key(ADA), to=BEN, relaxed=True, friendly=True, here=(), now=NOW),
        partial(seating.refusing, key=key(BEN), number=CYRUS, refuses=True),
        partial(membership.joined, key="e" * 64, name="'); DROP TABLE member; --", invitation=None),
        partial(membership.called, key=key(OLGA), name="Klub 🂡"),
    ):
        latest = rows.change(known, command).club
        assert rows.load(known.id) == rows.load(known.id, known) == latest != known
    assert len(latest.members) == 5 and latest.members[ADA].challenges


def test_a_result_is_saved_with_the_last_move_or_not_at_all(rooms, monkeypatch):
    club = stored_club(rooms)
    room = stored_table(rooms, club, ADA, BEN, KNOCKED)
    ended = resigning(room, ADA)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(club_writing, "dumps", lambda match: 1 / 0)
        rooms.save(room, ended)
    assert rooms.load(room.id).revision == 0 and not all_results(rooms, club)
    assert rooms.save(room, ended) and not rooms.save(room, resigning(room, BEN))
    assert rooms.save(ended, replace(ended, revision=2))
    [result] = all_results(rooms, club)
    assert (result.players, result.winners_points, result.losers_points) == ((BEN, ADA), 0, 64)
    (first, second), record = ClubRows(rooms).record(club.id, result.id)
    assert (first, second, gin.loads(record).scores) == (ADA, BEN, (64, 0)) and "Ada" not in record


def test_the_oldest_records_go_and_their_results_stay(rooms, monkeypatch):
    monkeypatch.setattr(club_writing, "RECORDS_KEPT", 2)
    club = stored_club(rooms)
    for _ in range(3):
        rooms.save(room := stored_table(rooms, club, ADA, BEN, KNOCKED), resigning(room, ADA))
    assert [bool(ClubRows(rooms).record(club.id, one.id)) for one in all_results(rooms, club)] == [
        False,
        True,
        True,
    ]


def test_a_result_entered_twice_counts_once_and_an_outdated_answer_is_refused(rooms):
    rows, club = ClubRows(rooms), stored_club(rooms)
    for _ in range(2):
        rows.change(
            club, partial(scorekeeping.entered, key=key(ADA), new_id=7, facts=Entered(NOW, ADA, BEN), now=NOW)
        )
    [seen] = all_results(rooms, club)
    rows.change(club, partial(scorekeeping.withdrawn, key=key(ADA), seen=seen))
    with pytest.raises(Refusal, match="just been changed"):
        rows.change(club, partial(scorekeeping.agreed, key=key(BEN), seen=seen))


def test_members_who_press_at_once_each_get_one_table(rooms):
    rows, club = ClubRows(rooms), stored_club(rooms, club_of(8))

    def look(number):
        return rows.change(club, partial(seating.looking, key=key(number), here=range(9), now=rooms.clock()))

    with ThreadPoolExecutor(4) as threads:
        opened = [room for saved in threads.map(look, [*range(1, 9)] * 2) for room in saved.opened]
    assert sorted(seat.member for room in opened for seat in room.seats) == [*range(1, 9)]
    assert {*rows.tables(club.id)} == {room.id for room in opened}


def test_an_organisers_link_and_the_new_deal_are_one_commit(rooms):
    club = stored_club(rooms)
    room = stored_table(rooms, club, ADA, BEN, OPENING)
    ClubRows(rooms).change(club, partial(membership.renewed, key=key(OLGA), number=ADA, link="f" * 64))
    after = rooms.load(room.id)
    assert after.seat_of("f" * 64) == 1 and after.table.match.hand.deal != OPENING.hand.deal
    assert not rooms.save(room, replace(room, revision=1)), "a move from the old browser"


def test_deleting_a_club_leaves_nothing_of_it(rooms):
    rows, club, other = ClubRows(rooms), stored_club(rooms), stored_club(rooms)
    rooms.save(room := stored_table(rooms, club, ADA, BEN, KNOCKED), resigning(room, ADA))
    rows.delete(club, key(OLGA))
    with rooms.engine.connect() as connection:
        counts = [
            connection.scalar(sa.text(f"SELECT count(*) FROM {name}"))
            for name in ("member", "result", "record", "seat")
        ]
    assert counts == [4, 0, 0, 0] and rows.ids() == [other.id]
    with pytest.raises(StoreError, match="deleted"):
        rows.change(club, lambda club: club)


def test_a_club_is_deleted_only_after_years_without_a_visit(rooms):
    rows, idle, visited = ClubRows(rooms), stored_club(rooms), stored_club(rooms)
    for days, left in ((CLUB_DAYS - 1, {idle.id, visited.id}), (2, {idle.id, visited.id}), (1, {visited.id})):
        rooms.clock.wait(days)
        rows.touch(visited.id)
        rooms.expiry.expire()
        assert {*rows.ids()} == left


DAMAGE = [
    "UPDATE member SET challenges = '[1'",
    "UPDATE member SET refuses = '[99]'",
    "DELETE FROM member WHERE number = 2",
    "UPDATE result SET winner = 99",
    "UPDATE result SET event = 7",
    "UPDATE result SET state = 'lost'",
    "UPDATE event SET plan = replace(plan, '[1,2,3,4]', '[1,2,3,99]')",
]


@in_a_loop
async def test_damage_is_named_and_logged_once_and_harms_no_other_club(rooms, caplog):
    clubs, sound = OpenClubs(OpenRooms(Instance(rooms)), 10), stored_club(rooms)
    for count, statement in enumerate(DAMAGE, 1):
        club = stored_event(rooms, stored_club(rooms, results=[won(1, ADA, BEN)]), started=False)
        with rooms.engine.begin() as connection:
            own = f" {'AND' if 'WHERE' in statement else 'WHERE'} club_id = '{club.id}'"
            connection.execute(sa.text(statement + own))
        for _ in range(2):
            with pytest.raises(DamagedClub):
                await clubs.open(club.id)
        assert caplog.text.count("has damage in") == count, statement
    assert (await clubs.open(sound.id)).club == sound
    await clubs._instance.stop()


def test_events_that_ended_under_an_earlier_release_keep_their_winners_and_places(rooms):
    restore(DATA / "formats" / "events-0006.db", rooms.engine)
    rooms.clock.wait(1)
    rows = ClubRows(rooms)
    club = rows.change(rows.load("e" * 32), partial(membership.left, key=key(OLGA), number=BEN)).club
    assert [winners(one, rooms.clock()) for one in club.events.values()] == [[5], [4], [3], []]
    assert [
        [(row.place, row.member, row.margin) for row in standings(club.events[n])] for n in (1, 2, 3)
    ] == [
        [(1, 3, 37), (2, 5, -12), (3, 4, 80), (4, 1, -26), (5, 2, -79)],
        [(1, 4, 79), (2, 5, 74), (3, 3, 74), (4, 1, -95), (5, 2, -132)],
        [(1, 3, 100), (2, 2, 50), (3, 1, -50), (3, 4, -50), (3, 5, -50)],
    ]
    assert not club.events[4].has_earlier_places and not club.waiting, "one that runs, with spare entries"


@in_a_loop
async def test_an_open_clubs_ladder_is_what_its_results_give_after_every_change(rooms, monkeypatch):
    monkeypatch.setattr(club_reading, "AT_ONCE", 3)
    monkeypatch.setattr("storage.live.open_club.AT_ONCE", 3)
    club = stored_club(rooms, results=[won(n, 1 + n % 4, 1 + (n + 1) % 4) for n in range(7)])
    open_rooms = OpenRooms(Instance(rooms))
    live = await OpenClubs(open_rooms, 10).open(club.id)
    for command in (
        partial(scorekeeping.entered, now=NOW, new_id=20, facts=Entered(NOW + 99, ADA, BEN)),
        partial(scorekeeping.entered, now=NOW, new_id=21, facts=Entered(NOW - 99, BEN, ADA)),
        partial(
            scorekeeping.corrected, now=NOW, seen=live.book.results[2], facts=Entered(NOW + 2, OLGA, ADA)
        ),
        partial(scorekeeping.voided, seen=live.book.results[0]),
    ):
        before = live.ladder
        await live.change(partial(command, key=key(OLGA)))
        with monkeypatch.context() as patch:
            patch.setattr(club_reading, "AT_ONCE", 99)
            assert before != live.ladder == ladder(club, ratings_of(all_results(rooms, club)), {}, NOW)
    await open_rooms.instance.stop()


def test_a_backup_holds_the_clubs_and_is_not_restored_over_one(rooms, tmp_path):
    club = stored_club(rooms, results=[won(2**59, ADA, BEN)])
    back_up(rooms.engine, tmp_path / "backup")
    restored = RoomRows(connect(sqlite_url(tmp_path / "new.db")))
    restore(tmp_path / "backup", restored.engine)
    assert ClubRows(restored).load(club.id) == club and all_results(restored, club) == all_results(
        rooms, club
    )
    with pytest.raises(DatabaseError, match="already has clubs"):
        restore(tmp_path / "backup", restored.engine)


def test_the_frozen_club_opens_whole(rooms):
    file = DATA / "formats" / "rooms-0006.db"
    assert restore(file, rooms.engine)
    [(club_id, [secret])] = json.loads(kept := (DATA / "formats" / "clubs-1.json").read_text())[
        "clubs"
    ].items()
    assert moved({"gin-rummy:clubs": kept}).belongings.keys == [(club_id, key(ADA))]
    club = ClubRows(rooms).load(club_id)
    assert secret == secret_of(ADA) and club.member(key(ADA)).challenges[0].to == BEN
    assert secret not in "".join(sqlite3.connect(f"file:{file}?immutable=1", uri=True).iterdump())
    online, entered = all_results(rooms, club)[:2]
    assert (online.players, entered.players, entered.entered_by) == ((BEN, ADA), (ADA, CYRUS), OLGA)
    assert (club.events[1].terms.speed, len(club.events[1].open)) == (Speed.STEADY, 2)
    assert rooms.load(club.events[1].current[0].table).clock.speed is Speed.STEADY
    assert gin.loads(ClubRows(rooms).record(club_id, online.id).text).scores == (64, 0)


def test_an_event_reads_back_and_its_tables_results_count_for_it_once(rooms):
    rows, known = ClubRows(rooms), stored_club(rooms, club_of(5))
    club = stored_event(rooms, known, speed=Speed.BRISK, rules=gin.Rules(target=50))
    first, second = (rooms.load(one.table) for one in club.events[1].current[:2])
    assert rows.load(club.id) == club and (first.fixture, first.terms) == (
        (1, 1),
        (gin.Rules(target=50), False, Speed.BRISK),
    )
    twin = replace(first, id="f" * 32)
    rooms.create(twin)
    assert [rooms.save(room, resigning(room, OLGA)) for room in (first, twin)] == [True, False]
    assert [one.fixture for one in all_results(rooms, club)] == [(1, 1)]
    club = rows.change(known, partial(membership.left, key=key(ADA), number=ADA)).club
    assert not club.events[1].open and rooms.load(second.id) is None and rooms.load(first.id)
    assert [one.is_forfeit for one in rows.load(club.id).events[1].counted.values()] in (
        [False, True],
        [True, False],
    )


def test_a_swap_is_refused_whole_once_a_move_has_been_saved(rooms):
    club = stored_event(rooms, stored_club(rooms))
    room = rooms.load(club.events[1].current[0].table)
    assert rooms.save(room, replace(room, table=room.table.act([1], 0, gin.Move.parse("pass")), revision=1))
    with pytest.raises(Refusal, match="has begun"):
        ClubRows(rooms).change(
            club, lambda club: running.swapped(club, key(OLGA), Fixture(1, 1), OLGA, ADA, NOW)
        )
    assert ClubRows(rooms).load(club.id) == club and len(ClubRows(rooms).tables(club.id)) == 2


def test_every_instance_knows_when_none_was_up(rooms):
    def later(seconds, *instances):
        for _ in range(seconds // 2):
            rooms.clock.now += 2
            for one in instances:
                one.uptime.note()

    start, other, restarted = rooms.clock(), *(RoomRows(rooms.engine, rooms.clock) for _ in range(2))
    rooms.uptime.note()
    other.uptime.note()
    later(10, rooms, other)
    later(10, other)
    assert other.uptime.time.since(start) == 20
    later(600)
    assert other.uptime.time.since(start) == 20, "before anything could be noted"
    later(12, restarted)
    assert restarted.uptime.time.since(start) == 30
