"""One player on a phone and a tablet, in real browsers."""

import json

from playwright.sync_api import expect

from tests.backups import keen_players_browser
from tests.e2e.conftest import PLAIN_HOST
from tests.e2e.endings import ONE_HAND
from tests.e2e.members import join, start_a_club
from tests.e2e.player import invite, join_devices
from tests.e2e.test_imports import store_all
from tests.matches import whole_match


def test_one_match_is_played_from_two_devices_and_outlasts_the_storage_of_both(visit, server):
    """On plain HTTP, as in a home network."""
    url = f"http://{PLAIN_HOST}:{server.port}"
    phone, tablet, friend = (
        visit(url, by="touch", settings=ONE_HAND),
        visit(url, size=(820, 1180)),
        visit(url),
    )
    join(phone, start_a_club(friend, "Grace"), "Ada")
    room = invite(phone)
    friend.open(room).press("Join")
    join_devices(phone, tablet)
    tablet.open().sees("Online with Grace")
    for device in (phone, tablet):
        device.open(room).page.wait_for_selector('[data-mode="play"]:not([data-why="paused"])')
    turns = 0
    while not friend.match_is_over:
        device = (phone, tablet)[turns % 2]
        friend.page.wait_for_selector('.table[data-mode="over"], .table[data-turn]:not([data-why="paused"])')
        if (seen := friend.look())["mode"] == "over":
            for player in () if friend.match_is_over else (device, friend):
                player.press("Next hand")
            friend.page.wait_for_selector('[data-mode="play"], .actions [data-action="new round"]:visible')
        elif seen["turn"] == "near":
            friend.take_turn(well=turns > 3)
        else:
            device.take_turn(well=False)
            friend.page.wait_for_selector('.table:not([data-turn="far"])')
            turns += 1
    first, second = friend.scores()
    assert turns > 2
    for device in (phone, tablet):
        device.idle().page.evaluate("localStorage.clear(), sessionStorage.clear()")
        assert "gin-device" not in device.page.evaluate("document.cookie")
        device.open("/history").sees(f"Ada {second}–{first} Grace")
        device.sees("Online with Grace")
        expect(device.page.locator(".tally td").nth(1)).to_have_text(str(int(second > first)))
        device.open().press("To the club")
        expect(device.page.locator(".ladder .own")).to_have_text("Ada")


def test_a_keen_players_browser_moves_with_no_tap_even_if_its_first_tab_is_closed(visit):
    player, items = visit().idle(), keen_players_browser()
    store_all(player, items | {"gin-rummy:history:newer": json.dumps({"format": 2})})
    player.open().sees("your history is moving")
    player.idle()
    second = visit(beside=player).open("/history")
    second.sees("1 to 20 of 6000")
    second.sees("1 item in this browser is damaged or from a newer version")
    assert sorted(second.everything_stored()) == ["gin-rummy:history:newer", "gin-rummy:settings"]


def test_with_cookies_blocked_the_game_plays_on_and_says_that_it_keeps_no_history(visit):
    player = visit(fresh=True, permissions=["local-network-access"])  # which a page from a route needs

    def without_cookies(route):
        answer = route.fetch()
        player.page.context.clear_cookies()
        route.fulfill(response=answer, headers={k: v for k, v in answer.headers.items() if k != "set-cookie"})

    player.page.route("**/computer*", without_cookies)
    player.sit("/computer", whole_match()).sees("no history is kept")
    player.press("New round")
    player.page.wait_for_selector('[data-mode="play"]')
    assert player.take_turn(well=False)
