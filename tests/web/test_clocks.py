import asyncio
import time
from dataclasses import replace

from gin.rooms.clock import Clock, Speed
from storage.db.database import connect
from storage.db.rows import RoomRows
from tests.clubs import run_down_the_clock
from tests.matches import OPENING, room_with
from tests.wire import Wire, WireTable, on_the_wire, opened, stored


def clocks(page):
    """For each: the seconds of the turn, those of the reserve, and whether it runs."""
    found = (one["props"]["data-left"] for one in page.elements.values() if one["tag"] == "gin-clock")
    return [[float(part) for part in one.split()] for one in found]


@on_the_wire
async def test_a_guest_reads_the_hosts_clock_and_it_starts_when_both_are_there(http, server):
    start = await opened(http, server.url, "/")
    await start.press("Play with a friend")
    await start.until(lambda: start.opened)
    host, guest = [await Wire(http, server.url, key).open(start.opened) for key in (start.key, None)]
    await host.press("Clock")
    await host.until(lambda: host.find("q-option-group"))
    await host.emit("q-option-group", 1)
    await guest.sees("60 seconds a turn, and 15 minutes in reserve")
    await guest.press("Join")
    await guest.until(lambda: [one[2] for one in clocks(guest)] == [0, 1])
    await host.until(lambda: host.state.get("legal"))
    await host.act("pass")
    await guest.until(lambda: [one[2] for one in clocks(guest)] == [1, 0])
    await host.menu("This table", "Clock")
    await host.type("q-option-group", 0)
    await host.press("Suggest it")
    await guest.sees("suggests playing without a clock")


@on_the_wire
async def test_a_win_is_claimed_from_a_player_whose_connection_is_gone(http, server, rows):
    earlier, keys = stored(rows, replace(room_with(OPENING), clock=Clock(Speed.BRISK)))
    await (await Wire(http, server.url, keys[0]).open(earlier)).sees("Paused")  # so it has noted an outage
    path, keys = stored(rows, room_with(OPENING))
    run_down_the_clock(rows, path[-32:], 1)  # as another instance would, which was up meanwhile
    grace = await Wire(http, server.url, keys[1]).open(path)
    await grace.sees("Ada is out of time")
    assert not rows.load(path[-32:]).table.match.winner
    await grace.act("claim")
    await grace.sees("Ada ran out of time")
    await (await Wire(http, server.url, keys[0]).open(path)).sees("You ran out of time")


@on_the_wire
async def test_a_clock_is_right_on_another_instance_after_a_death(http, own_server, postgres):
    flags = "--database-url", (url := postgres.new_database())
    first, rooms = own_server(*flags), RoomRows(connect(url))
    seats = stored(rooms, replace(room_with(OPENING), clock=Clock(Speed.LEISURELY)))
    table, began = await WireTable(http, first.url).enter(*seats), time.monotonic()
    await table.players[0].until(lambda: clocks(table.players[0])[0][2])
    first.kill()
    alive = time.monotonic() - began
    await asyncio.sleep(1.5)
    second = await asyncio.to_thread(own_server, *flags)
    started = time.monotonic()
    ada = await Wire(http, second.url, seats[1][0]).open(seats[0])
    await ada.until(lambda: ada.state.get("legal"))
    turn, reserve, runs = clocks(ada)[0]
    assert (reserve, runs) == (900, 1) and 60 - turn <= alive + time.monotonic() - started + 1
    rooms.engine.dispose()
