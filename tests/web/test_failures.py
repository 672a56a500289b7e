"""A fault in a page's work ends in a message, on that page alone."""

import sys
from dataclasses import replace

from gin.rooms.tokens import new_secret
from storage.db.database import connect, sqlite_url
from storage.db.rows import RoomRows
from tests.matches import MINE, OPENING, room_with
from tests.servers import Server, get
from tests.wire import WireTable, on_the_wire, opened, stored


@on_the_wire
async def test_a_fault_in_building_in_a_handler_in_a_task_or_in_a_redraw_is_shown_and_logged(http, tmp_path):
    with Server(tmp_path, command=(sys.executable, "-m", "tests.faulty")) as server:
        answer = get(f"{server.url}/help")
        assert answer.status == 500 and "This page could not be opened" in answer.read().decode()
        start = await opened(http, server.url, "/")
        await start.tap("Menu", "Settings")
        analysis = await opened(http, server.url, f"/analysis?hand={MINE.replace(' ', '+')}&pile=KS")
        token, rows = new_secret(), RoomRows(connect(sqlite_url(server.data / "rooms.db")))
        table = await WireTable(http, server.url).enter(
            *stored(rows, replace(room_with(OPENING), watch=token))
        )
        watcher = await opened(http, server.url, f"/watch/{token}")
        await watcher.until(lambda: watcher.state)
        await table.step()
        for page in (start, analysis, watcher):
            await page.until(lambda page=page: page.failures)
        assert not any(player.failures for player in table.players)
    assert server.log.count("KeyError: 'a planted fault'") >= 4


@on_the_wire
async def test_a_page_that_cannot_start_says_why(http, server):
    page = await opened(http, server.url, "/same-device", {"gin-rummy:same-device": 5})
    await page.until(lambda: page.failures)
    assert page.failures == ["This browser did not answer as it should. Reload the page."]
    assert page.shows("Getting the table ready…")
