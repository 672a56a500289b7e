"""Filing results in a browser, and keeping them in a room until then."""

from dataclasses import replace

from gin.core.consent import NEW_ROUND
from gin.core.result import Result
from gin.rooms.tokens import digest
from storage.browser import history, totals
from storage.browser.filing import file_result
from storage.db.backup import restore
from tests.backups import finished_matches
from tests.matches import KNOCKED, OPENING, noting, room_with, whole_match
from tests.positions import DATA
from tests.tables import Keys, in_a_loop


@in_a_loop
async def test_a_result_is_filed_once_and_another_match_with_its_id_beside_it():
    keys, match = Keys(), whole_match()
    other = KNOCKED.with_header(replace(match.header, resigned=1))
    for when, one in enumerate([match, match, other, other, match]):
        await file_result(keys, Result.of(one, when), "same-device", None)
    assert [(entry.finished, entry.hands) for entry in (await keys.history()).values()] == [(0, 13), (2, 1)]


@in_a_loop
async def test_past_the_limit_the_oldest_readable_match_goes_and_leaves_its_line():
    keys = Keys()
    keys.texts = finished_matches(history.MAX_MATCHES, first=1, kind="computer", level="easy")
    oldest = next(iter(keys.texts))
    line = totals.lines_of({oldest: history.Entry.read(keys.texts[oldest])})
    keys.texts[history.PREFIX + "newer"] = '{"format": 2, "finished": 0}'
    await file_result(keys, Result.of(noting(whole_match(), level="hard"), 999), "computer", None)
    assert keys.evicted == [(oldest, totals.KEY, {"format": 1, "matches": line})]


def resigned(room):
    return room.resigned(digest("1"), room.table.match.header.id).concluded(7)


def test_a_room_owes_each_result_to_each_seat_through_new_rounds_and_outlasts_its_days(rooms):
    room = resigned(room_with(OPENING))
    room = resigned(replace(room, table=room.table.act([1, 2], room.table.position, NEW_ROUND)))
    first, second = room.owed_to(1)
    room = room.delivered(1, first).delivered(1, second).delivered(2, second).concluded(8)
    rooms.create(room)
    rooms.clock.wait(days=364)
    stored = rooms.load(room.id)
    assert (rooms.expiry.expire(), stored.owed_to(1), stored.owed_to(2)) == (0, [], [first])
    rooms.clock.wait(days=2)
    assert rooms.load(room.id) is None


def test_the_frozen_room_with_a_result_opens_whole(rooms):
    assert restore(DATA / "formats" / "rooms-0005.db", rooms.engine) == 1
    room = rooms.load("a" * 32)
    [result] = room.owed_to(2)
    assert (result.winner, result.points, result.match.header.names) == (2, (64, 0), ("Ada", "Grace"))
    assert (room.owed_to(1), room.lacks_its_result, room.seats[1].player_id) == ([], False, "7" * 32)
    assert rooms.glances([room.id])[room.id].summary.winner == 2 and room.faces == (6, 0)
