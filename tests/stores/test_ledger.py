"""Players, their devices and their ledgers, on each database."""

import asyncio
import json
import logging
from dataclasses import replace
from functools import partial

import pytest
import sqlalchemy as sa
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gin.core.consent import NEW_ROUND
from gin.core.table import Refusal
from gin.players.finished import filing_of
from gin.rooms.tokens import digest, new_secret
from storage import data_file
from storage.db import devices, holdings, ledger
from storage.db.backup import restore
from storage.db.expiry import PLAYER_DAYS
from storage.files import read_import
from storage.store import Full, StoreError
from tests.backups import finished_matches
from tests.clubs import ADA, BEN, key, stored_club
from tests.matches import KNOCKED, OPENING, noting, room_with, whole_match
from tests.players import new_device, player_with
from tests.positions import DATA
from tests.servers import run
from tests.tables import in_a_loop


def a_match(number, **header):
    return filing_of(noting(whole_match(), id=f"{number:020x}", **header), number)


def rows_in(rooms, table):
    with rooms.engine.connect() as connection:
        return connection.scalar(sa.text(f"SELECT count(*) FROM {table}"))


async def holding(rooms, subject, its_key):
    device = new_device(rooms)
    await device.keep(partial(holdings.hold, subject=subject, key=its_key))
    return device


async def join(first, second):
    await first.keep(partial(devices.offer, token=(token := new_secret()), label=""))
    if waiting := await second.change(partial(devices.join, token=token, label="")):
        await first.change(partial(devices.answer, asking=waiting.asking, agrees=True))
    return token


def resign(rooms, room):
    after = replace(room.resigned(digest("1"), room.table.match.header.id), revision=room.revision + 1)
    assert rooms.save(room, after)
    return after


@in_a_loop
async def test_a_visit_makes_no_row_and_two_pages_that_keep_something_at_once_make_one_player(rooms):
    first, second = (new_device(rooms, "1" * 32) for _ in range(2))
    assert await first.ledger.matches() == [] and not (await first.ledger.career()).tallies
    assert rows_in(rooms, "player") == 0
    await asyncio.gather(
        *(one.ledger.file(a_match(n)) for n, one in enumerate((first, second, first, second)))
    )
    assert await first.ledger.count() == 4 and rows_in(rooms, "device") == 1
    with rooms.engine.connect() as connection:
        assert connection.scalar(sa.text("SELECT key_hash FROM device")) == digest("1" * 32)


@in_a_loop
async def test_the_201st_match_pushes_out_nothing(rooms):
    device = await player_with(finished_matches(200, 1, "online"), rooms)
    await device.ledger.file(a_match(201))
    assert await device.ledger.count() == 201 and (await device.ledger.replay(f"{1:020x}"))[1].winner


@in_a_loop
async def test_past_a_ledgers_limit_a_match_is_refused_with_the_cause_and_a_table_plays_on(
    rooms, monkeypatch
):
    monkeypatch.setattr(ledger, "MOST_MATCHES", 1)
    rooms.create(room := room_with(KNOCKED))
    device = await holding(rooms, room.id, digest("1"))
    await device.ledger.file(first := a_match(1))
    with pytest.raises(Full, match="no room for more"):
        await device.ledger.file(a_match(2))
    assert rooms.load(resign(rooms, room).id).table.match.winner == 2
    assert [one.id for one in await device.ledger.matches()] == [first.match.id]


@in_a_loop
async def test_the_last_move_files_the_match_for_every_holder_and_keeps_it_for_one_who_comes_later(rooms):
    rooms.create(room := room_with(KNOCKED))
    phone, tablet = [await holding(rooms, room.id, digest("1")) for _ in range(2)]
    room = resign(rooms, room)
    again = replace(room.with_table(room.table.act([1, 2], room.table.position, NEW_ROUND)), revision=9)
    assert rooms.save(room, again) and resign(rooms, again)
    friend = await holding(rooms, room.id, digest("2"))
    for device, wins in ((phone, (0, 2)), (tablet, (0, 2)), (friend, (2, 0))):
        assert [one.wins for one in (await device.ledger.career()).tallies] == [wins]
    assert (rows_in(rooms, "player"), rows_in(rooms, "ledger_record")) == (3, 2)


def test_a_last_move_whose_result_cannot_be_written_is_not_made(rooms):
    rooms.create(room := room_with(OPENING))
    with rooms.engine.begin() as connection:
        connection.execute(sa.text("ALTER TABLE ledger RENAME TO away"))
    with pytest.raises(sa.exc.DBAPIError):
        resign(rooms, room)
    assert not rooms.load(room.id).table.match.winner


@in_a_loop
async def test_the_result_that_the_frozen_room_owed_reaches_the_browser_that_brings_its_key(rooms):
    assert restore(DATA / "formats" / "rooms-0005.db", rooms.engine).rooms == 1
    room = rooms.load("a" * 32)
    ada, grace = [await holding(rooms, room.id, seat.key_hash) for seat in room.seats]
    [match] = await grace.ledger.matches()
    assert (match.is_win, match.opponent.points, match.names) == (True, 64, ("Ada", "Grace"))
    assert await ada.ledger.matches() == [] and room.seats[1].known_as == digest("7" * 32)[:16]
    assert rooms.glances([room.id])[room.id].summary.winner == 2 and room.faces == (6, 0)


@in_a_loop
async def test_a_link_works_once_and_for_ten_minutes(rooms):
    first, second = new_device(rooms), new_device(rooms)
    used = await join(first, second)
    await first.keep(partial(devices.offer, token=(old := new_secret()), label=""))
    rooms.clock.now += 601
    for token in (used, old, new_secret()):
        with pytest.raises(Refusal, match="used or has run out"):
            await new_device(rooms).change(partial(devices.join, token=token, label=""))
    assert second.player.id == first.player.id and rows_in(rooms, "player") == 1


@in_a_loop
async def test_opponents_and_two_members_of_one_club_cannot_become_one_player(rooms):
    rooms.create(room := room_with(OPENING))
    club = stored_club(rooms)
    for subject, keys in ((room.id, (digest("1"), digest("2"))), (club.id, (key(ADA), key(BEN)))):
        first, second, again = [await holding(rooms, subject, one) for one in (*keys, keys[0])]
        with pytest.raises(Refusal, match="cannot become one player"):
            await join(first, second)
        await join(first, again)


@in_a_loop
async def test_two_who_sit_down_opposite_each_other_while_one_asks_are_not_merged(rooms):
    first, second = (
        await player_with(finished_matches(1), rooms),
        await player_with(finished_matches(2), rooms),
    )
    await first.keep(partial(devices.offer, token=(token := new_secret()), label=""))
    waiting = await second.change(partial(devices.join, token=token, label=""))
    rooms.create(room := room_with(OPENING))
    for device, seat in zip((first, second), room.seats, strict=True):
        await device.hold_a_seat(room.id, seat.key_hash)
    with pytest.raises(Refusal, match="cannot become one player"):
        await first.change(partial(devices.answer, asking=waiting.asking, agrees=True))


@in_a_loop
async def test_deleting_leaves_the_opponents_history_and_nothing_else(rooms):
    rooms.create(room := room_with(KNOCKED))
    ada, grace = [await holding(rooms, room.id, seat.key_hash) for seat in room.seats]
    resign(rooms, room)
    await ada.ledger.file(a_match(1, names=["Ada", "A guest"]))
    await ada.ledger.delete_the_player()
    [kept] = await grace.ledger.matches()
    assert (await grace.ledger.replay(kept.id))[1].winner == 2 and not ada.player.id
    tables = ("player", "device", "holding", "ledger", "ledger_record", "document")
    assert [rows_in(rooms, table) for table in tables] == [1, 1, 1, 1, 1, 0]


@in_a_loop
async def test_a_player_is_kept_for_three_years_after_their_last_visit(rooms):
    idle, keen = [await player_with(finished_matches(1, n), rooms) for n in range(2)]
    for days, kept in ((PLAYER_DAYS - 1, 1), (2, 1), (2, 0)):
        rooms.clock.wait(days)
        await keen.note_the_visit()
        rooms.expiry.expire()
        assert (await idle.ledger.count(), await keen.ledger.count()) == (kept, 1)
    assert rows_in(rooms, "ledger_record") == 1


@in_a_loop
async def test_near_the_bound_the_log_warns_at_it_newcomers_are_refused_and_far_past_it_nothing_is_kept(
    rooms, caplog
):
    there, space = await player_with(finished_matches(1), rooms), rooms.space
    space.most_mb = space.measure() / 0.9
    size = space.measure()
    assert "of --max-database" in caplog.text and caplog.records[-1].levelno == logging.WARNING
    await new_device(rooms).ledger.file(a_match(1))
    space.most_mb = size / 1.2
    space.measure()
    with pytest.raises(Full, match="no new players"):
        await new_device(rooms).ledger.file(a_match(1))
    await there.ledger.file(a_match(2))
    space.most_mb /= 2
    space.measure()
    with pytest.raises(Full, match="keeps nothing more"):
        await there.ledger.file(a_match(3))
    await there.ledger.delete_the_player()


@in_a_loop
async def test_the_file_of_a_players_data_gives_the_same_on_another_server(rooms):
    items = {
        f"gin-rummy:{name}": (DATA / "formats" / f"{name}-1.json").read_text()
        for name in ("tallies", "study")
    }
    here = await player_with(items | finished_matches(60, kind="same-device", names=["Zo\xeb", "\U0001f0a1"]))
    text = "".join([part async for part in data_file.written(here)])
    there = new_device(rooms)
    for new in (await here.ledger.count(), 0):
        belongings, unreadable = read_import(json.dumps(json.loads(text), indent=2).encode("utf-16"))
        assert (await there.ledger.take(belongings), unreadable) == (new, 0)
    assert "".join([part async for part in data_file.written(there)]) == text


@in_a_loop
async def test_the_frozen_file_of_a_players_data_opens_whole():
    belongings, unreadable = read_import((DATA / "formats" / "data-1.json").read_bytes())
    await (device := new_device()).ledger.take(belongings)
    assert (unreadable, len(belongings.progress)) == (0, 3)
    assert sorted(one.kind for one in await device.ledger.matches() if one.fingerprint) == ["computer", "pad"]
    assert [one.wins for one in (await device.ledger.career()).tallies] == [(1, 0), (1, 2), (0, 1)]


@in_a_loop
async def test_a_damaged_row_hides_no_other(rooms):
    device = await player_with(finished_matches(3), rooms)
    with rooms.engine.begin() as connection:
        connection.execute(sa.text("UPDATE ledger SET sides = '[' WHERE finished = 1"))
    assert [one.finished for one in await device.ledger.matches()] == [0, 2]


DEVICES, MATCHES = st.integers(0, 3), st.integers(1, 5)


class Devices(RuleBasedStateMachine):
    """The model: each device has the set of its player's matches, which devices of one player share."""

    def __init__(self):
        super().__init__()
        self.secrets, self.model = [new_secret() for _ in range(4)], [set() for _ in range(4)]

    def device(self, number):
        return new_device(secret=self.secrets[number])

    @rule(at=DEVICES, number=MATCHES)
    def file(self, at, number):
        run(self.device(at).ledger.file(a_match(number, names=["Ada", "Ben"])))
        self.model[at].add(number)

    @rule(first=DEVICES, second=DEVICES)
    def join(self, first, second):
        run(join(self.device(first), self.device(second)))
        stays, goes = self.model[first], self.model[second]
        stays |= goes
        self.model = [stays if one is goes else one for one in self.model]

    @rule(at=DEVICES, other=DEVICES)
    def remove(self, at, other):
        try:
            run(self.device(at).change(partial(devices.remove, device=digest(self.secrets[other]))))
        except (Refusal, StoreError):
            assert sum(one is self.model[at] for one in self.model) == 1
        else:
            self.model[other] = set() if self.model[other] is self.model[at] else self.model[other]

    @rule(at=DEVICES)
    def delete(self, at):
        run(self.device(at).ledger.delete_the_player())
        for number in range(len(self.model)):
            run(self.device(number).change(devices.has_been_told))
        self.model = [set() if one is self.model[at] else one for one in self.model]

    @invariant()
    def each_device_has_its_players_matches_once(self):
        async def found(ledger):
            return [one.finished for one in await ledger.matches()], (await ledger.career()).tallies

        for number, matches in enumerate(self.model):
            times, tallies = run(found(self.device(number).ledger))
            assert times == sorted(matches) and sum(one.wins[0] for one in tallies) == len(matches)


TestDevices = Devices.TestCase
TestDevices.settings = settings(max_examples=12, stateful_step_count=15)


@in_a_loop
async def test_the_frozen_player_opens_whole(rooms):
    restore(DATA / "formats" / "rooms-0007.db", rooms.engine)
    device = new_device(rooms, "1" * 32)
    assert [(one.club, one.key) for one in (await device.known()).holdings] == [("c" * 32, key(ADA))]
    online, local = await device.ledger.matches()
    assert [one.name for one in online.sides] == ["Ada", "Ben"] and local.accuracy == 71.5
    assert (await device.ledger.replay(local.id))[1].scores == (116, 94)
    for name in ("daily", "grades", "study"):
        assert json.loads((await device.read(f"gin-rummy:{name}")).text)["format"] == 1
