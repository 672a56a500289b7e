"""One player on several devices: the cookie, the link, removal, and the player's data."""

import asyncio
import json
from dataclasses import replace
from http.cookies import SimpleCookie

import aiohttp
import pytest
import sqlalchemy as sa

import gin
from storage.browser.saves import COMPUTER
from storage.db.club_rows import ClubRows
from tests.backups import finished_matches
from tests.bench.faults import player_kills
from tests.clubs import ADA, BEN, OLGA, as_member, membership_of, stored_club
from tests.matches import OPENING, noting, room_with, whole_match
from tests.players import career_at, ledger_of
from tests.servers import ForkedServer, get, run, wait_for
from tests.web.test_pad import enter
from tests.wire import Closed, Wire, WireTable, on_the_wire, opened, stored

WON = {COMPUTER: gin.dumps(noting(whole_match(), level="hard"))}


async def link_of(http, server, page):
    me = await opened(http, server.url, "/me", page.saves, preferences=page.preferences)
    await me.tap("Use on another device")
    return me, await me.link()


async def another_device(http, server, page, path):
    other = await opened(http, server.url, (await link_of(http, server, page))[1])
    await other.tap("This is me")
    await other.sees("This device is yours now")
    return await other.go(path)


def code_on(page):
    return next(one["text"] for one in page.in_reach().values() if "code" in one.get("class", ()))


def test_the_cookie_is_kept_from_scripts_and_other_paths_is_renewed_and_is_this_servers_own(
    server, own_server
):
    proxied = own_server("--trusted-proxy", "127.0.0.1")
    [first] = SimpleCookie(get(server.url).headers["Set-Cookie"]).values()
    assert (first["httponly"], first["samesite"], first["path"], first["secure"]) == (True, "Lax", "/", "")
    sent = f"{first.key}={first.value}"
    assert (
        get(f"{server.url}/help", Cookie=sent).headers["Set-Cookie"].startswith(f"{sent}; Max-Age=34560000")
    )
    answer = get(proxied.url, Cookie=sent, X_Forwarded_Prefix="/gin", X_Forwarded_Proto="https")
    [second] = SimpleCookie(answer.headers["Set-Cookie"]).values()
    assert (second["path"], second["secure"]) == ("/gin", True) and first.key[:19] != second.key[:19]
    assert not any(
        get(server.url + path).headers["Set-Cookie"] for path in ("/healthz", "/favicon.ico", "/x")
    )


@on_the_wire
async def test_no_page_makes_a_player_and_the_first_finished_match_does(http, own_server):
    server, page = (server := own_server()), await opened(http, server.url, "/")
    with server.rows() as rows, rows.engine.connect() as connection:
        for path in (
            "/me",
            "/history",
            "/my-game",
            "/study",
            "/pad",
            "/club",
            "/computer/easy",
            "/same-device",
        ):
            await (await page.go(path)).settled(0.1)
        assert connection.scalar(sa.text("SELECT count(*) FROM player")) == 0
        page.saves.update(WON)
        await (await page.go("/computer")).sees("Matches against Hard: 1–0")
        assert connection.scalar(sa.text("SELECT count(*) FROM player")) == 1


@on_the_wire
async def test_two_first_pages_that_each_got_a_key_are_one_player(http, server, rows):
    first, second = await opened(http, server.url, "/computer", WON), await opened(http, server.url, "/")
    await first.sees("Matches against Hard: 1–0")
    second.cookies.update(first.cookies)
    await (await second.go("/history")).sees("You 116–94 Hard")


@on_the_wire
async def test_a_second_device_plays_the_same_seat_and_has_the_name_and_the_club(http, server, rows):
    path, keys = stored(rows, room_with(OPENING))
    phone, friend = (await WireTable(http, server.url).enter(path, keys)).players
    phone.saves.update(membership_of(club := stored_club(rows), ADA))
    phone.preferences["name"] = "Ada"
    await (await phone.go()).menu("This table", "Use on another device")
    tablet, late = [await opened(http, server.url, await phone.link()) for _ in range(2)]
    await tablet.sees("Ada")
    await late.sees("Ada")
    await asyncio.gather(tablet.tap("This is me"), tablet.tap("This is me"))
    await phone.until(lambda: "Your other device is ready." in phone.notices and not phone.dialog)
    await late.tap("This is me")
    await late.until(lambda: "used or has run out" in str(late.notices))
    await (await tablet.go()).sees("This device is yours now")
    await (await tablet.go("/")).sees(club.name)
    await (await tablet.go(path)).play("take")
    await phone.play("discard 9C")
    await friend.until(lambda: friend.state.get("legal"))
    await tablet.until(lambda: tablet.hand == phone.hand)
    assert tablet.preferences["name"] == "Ada"


@pytest.mark.parametrize("agrees", [True, False])
@on_the_wire
async def test_a_browser_with_matches_of_its_own_is_merged_in_only_if_the_first_agrees(
    http, server, rows, agrees
):
    own, theirs = (finished_matches(3, first, "same-device", names=["Ada", "Ben"]) for first in (1, 3))
    first, link = await link_of(http, server, await opened(http, server.url, "/help", {}))
    first.saves.update(own)
    second = await opened(http, server.url, link, theirs)
    await second.tap("This is me")
    await second.sees("Agree on your other device")
    await (await first.go("/history")).sees("Is this your device?")
    assert code_on(first) == code_on(second) and len(ledger_of(rows, second)) == 3
    await first.tap("Yes, it is mine" if agrees else "No")
    await second.until(lambda: second.shows("is yours now") or "has not agreed" in str(second.notices))
    assert second.shows("is yours now") == agrees
    for page in (first, second):
        assert [sum(one.wins) for one in career_at(rows, page).tallies] == [5 if agrees else 3]


@on_the_wire
async def test_a_removed_device_loses_its_open_table_at_once_and_is_told_once(http, server, rows):
    path, keys = stored(rows, room_with(OPENING))
    phone, _ = (await WireTable(http, server.url).enter(path, keys)).players
    tablet = await another_device(http, server, phone, path)
    await tablet.until(lambda: tablet.state)
    await (await phone.go("/me")).tap("Remove", nth=1)
    await phone.tap("Yes, remove it")
    await tablet.until(lambda: tablet.opened and not tablet.state)
    await (await tablet.follow()).tap("Got it")
    await tablet.until(lambda: not tablet.dialog)
    await (await tablet.go(path)).sees("This room is full")
    assert not tablet.dialog and not phone.shows("This device")


@on_the_wire
async def test_the_download_is_for_the_players_own_page_and_another_server_imports_it(
    http, server, own_server
):
    page = await opened(http, server.url, "/me", finished_matches(2, 1, "computer", "hard"))
    await page.until(lambda: not page.saves)
    await page.tap("Download my data")
    await page.until(lambda: page.download)
    stranger = await opened(http, server.url, "/")
    for asker, address in ((stranger, page.download), (page, "/me/data"), (page, "/me/data?token=%E2%82%AC")):
        assert (await http.get(server.url + address, headers=asker.with_cookies())).status == 403
    content = await (await http.get(server.url + page.download, headers=page.with_cookies())).read()
    assert len(json.loads(content)["matches"]) == 2
    there = await opened(http, own_server().url, "/history")
    await there.upload(content)
    await there.tap("Import the backup")
    await there.until(lambda: "2 finished matches are added" in str(there.notices))


@on_the_wire
async def test_deleting_leaves_the_tables_and_the_clubs_and_an_only_organiser_must_hand_over_first(
    http, server, rows
):
    club, (path, keys) = stored_club(rows), stored(rows, room_with(OPENING))
    ada, friend = (await WireTable(http, server.url).enter(path, keys)).players
    ada.saves.update(WON | membership_of(club, ADA))
    await (await ada.go("/computer")).sees("Matches against Hard")
    tablet = await another_device(http, server, ada, "/history")
    await tablet.sees("116–94")
    await (await ada.go("/me")).tap("Delete my data", "Yes, delete it")
    await friend.sees("Ada has left this table")
    for page in (ada, tablet):
        await page.until(lambda page=page: page.opened)
    assert not (ledger_of(rows, ada) or ada.saves or ClubRows(rows).load(club.id).members[ADA].belongs)
    olga = await as_member(http, server.url, club, OLGA, "/me")
    await olga.until(lambda: not olga.saves)
    await olga.tap("Delete my data", "Yes, delete it")
    await olga.until(lambda: "A club needs an organiser" in str(olga.notices))
    await (await olga.go(f"/club/{club.id}")).sees("Ladder")


@on_the_wire
async def test_without_cookies_the_game_plays_on_says_so_and_leaves_the_browsers_own_data_alone(
    http, server, rows
):
    kept = WON | finished_matches(1)
    page = await opened(http, server.url, "/computer", kept, blocks_cookies=True)
    await page.until(lambda: page.match_is_over and "no history is kept" in str(page.notices))
    for path in ("/history", "/my-game", "/me"):
        await (await page.go(path)).sees("This browser blocks cookies")
    room = room_with(OPENING)
    path, [key] = stored(rows, replace(room, seats=room.seats[:1]))
    host = await Wire(http, server.url, key).open(path)
    await (await page.go(path)).tap("Join")
    await host.play("pass")
    await page.play("pass")
    assert page.saves == kept and "do not reload" in page.notices[-1] and not page.failures


@pytest.mark.parametrize(
    ("query", "headers"),
    [
        ("", {"Origin": "http://127.0.0.1:1"}),
        ("", {"Origin": "null"}),
        ("", {"Sec-Fetch-Site": "same-site"}),
        ("&j=0", {}),
    ],
)
@on_the_wire
async def test_no_other_origin_gets_a_socket_with_the_cookie(http, server, query, headers):
    page, address = (
        await opened(http, server.url, "/"),
        f"{server.url}/_nicegui_ws/socket.io/?EIO=4{query}&transport=",
    )
    assert (await http.get(address + "polling", headers=page.with_cookies(headers))).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await http.ws_connect(address + "websocket", headers=page.with_cookies(headers))


@on_the_wire
async def test_a_socket_with_another_browsers_cookie_is_nobodys(http, server):
    victim = await opened(http, server.url, "/computer", WON)
    await victim.sees("Matches against Hard")

    class Swapping(Wire):
        def hear(self, text):
            self.saves = victim.saves  # between the page and its socket

    await (page := await Swapping(http, server.url).open("/history")).sees("blocks cookies")
    assert not page.shows("116")


@on_the_wire
async def test_only_the_page_that_asked_for_a_game_goes_to_the_table(http, server, rows):
    club = stored_club(rows)
    phone, ben = [await as_member(http, server.url, club, one) for one in (ADA, BEN)]
    tablet = await another_device(http, server, phone, f"/club/{club.id}")
    await tablet.sees("Ladder")
    await phone.tap("Look for a game")
    await tablet.sees("You are seated as soon as")
    await ben.tap("Look for a game")
    await phone.until(lambda: phone.opened)
    await tablet.sees("Your table with Ben is ready")
    assert tablet.opened is None


@pytest.mark.parametrize("instances", [1, 2])
def test_kills_while_browsers_move_file_and_merge_lose_and_double_no_match(request, instances):
    database = request.getfixturevalue("postgres").new_database() if instances == 2 else None
    run(player_kills("Players", 1, database, ForkedServer))


@pytest.mark.parametrize("closes_at", ["packedPart", "remove"])
@on_the_wire
async def test_a_tab_that_closes_during_the_move_loses_nothing(http, server, rows, closes_at):
    class Closing(Wire):
        async def _run(self, message):
            await (self.socket.close() if f'"{closes_at}"' in message["code"] else super()._run(message))

    page = Closing(http, server.url)
    page.saves = items = finished_matches(3, 1, "computer", "hard")
    with pytest.raises(Closed):
        await (await page.open("/")).until(lambda: False)
    assert page.saves == items
    await (again := await opened(http, server.url, "/history", page.saves)).sees("Hard")
    assert len(ledger_of(rows, again)) == 3 and not again.saves


@on_the_wire
async def test_a_server_that_has_a_player_and_no_club_makes_the_daily_copy(http, own_server):
    await (await opened(http, (server := own_server()).url, "/computer", WON)).sees("Matches against Hard")
    await asyncio.to_thread(lambda: (server.stop(), server.start()))
    wait_for(lambda: [*server.data.glob("backups/gin-rummy-*.db")], "the copy")


@on_the_wire
async def test_a_removed_device_is_notified_no_more(http, own_server, service):
    with (server := own_server("--push-service", service.origin)).rows() as rows:
        path, keys = stored(rows, room_with(OPENING))
        friend, phone = (await WireTable(http, server.url).enter(path, keys)).players
        await phone.menu("This table", "Use on another device")
        await (tablet := await opened(http, server.url, await phone.link())).tap("This is me")
        await tablet.sees("This device is yours now")
        await (await tablet.go(path)).until(lambda: tablet.state)
        await tablet.emit("nicegui-browser", "push", service.subscription)
        await tablet.until(lambda: "Notifications are on for this table." in tablet.notices)
        await tablet.close()
        await (await phone.go("/me")).tap("Remove", nth=1)
        await phone.tap("Yes, remove it")
        await phone.until(lambda: not phone.shows("This device"))
        await friend.play("pass")
        await asyncio.to_thread(wait_for, lambda: not rows.load(path[-32:]).seats[1].push, "its end")
    assert not service.messages


@on_the_wire
async def test_deleted_data_does_not_come_back_from_a_device_that_was_closed(http, server, rows):
    phone = await opened(http, server.url, "/help", preferences={"name": "Ada"})
    tablet = await another_device(http, server, phone, "/pad")
    await enter(tablet, 1, "0", "80")
    await tablet.sees("All your matches")
    await tablet.close()
    await (await phone.go("/me")).tap("Delete my data", "Yes, delete it")
    await phone.until(lambda: phone.opened)
    await (await tablet.go("/pad")).follow()
    await (await tablet.go("/pad")).settled(0.1)
    assert not ledger_of(rows, tablet) and not tablet.preferences["name"]


@on_the_wire
async def test_a_reload_goes_on_waiting_for_the_first_device(http, server):
    first, link = await link_of(http, server, await opened(http, server.url, "/help", {}))
    second = await opened(http, server.url, link, finished_matches(3, 1, "computer", "hard"))
    await second.tap("This is me")
    await second.sees("Agree on your other device")
    await (await second.go(link)).sees("Agree on your other device")
    await first.settled(0.1)
    await first.tap("Yes, it is mine")
    await second.sees("is yours now")
