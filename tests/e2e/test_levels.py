"""Choosing a level while a match is saved, with the browser's Back and reload."""

import json

from playwright.sync_api import expect

from tests.e2e.player import COMPUTER
from tests.matches import KNOCKED, noting


def saved_level(player):
    return json.loads(player.stored(COMPUTER))["level"]


def test_a_level_continues_the_match_says_so_and_leaves_nothing_for_back_or_a_reload_to_repeat(visit):
    player = visit(by="touch").sit("/computer/easy", noting(KNOCKED, level="easy"))
    player.sees("Continuing your saved match against Easy.")
    player.press("Start page")
    player.sees("Your matches")  # which moves the buttons below it
    player.press("Expert")
    player.sees("Continuing your saved match, now against Expert.")
    assert player.scores() == [64, 0]
    for again in (player.page.reload, lambda: (player.page.go_back(), player.page.go_back())):
        again()
        expect(player.page.locator(".name").last).to_have_text("Expert")
        assert (player.page.url, saved_level(player)) == (player.url + "/computer", "expert")
    player.open("/computer/hard").press("Start afresh")
    player.press("Yes, start again")
    expect(player.button("Pass")).to_be_enabled()
    assert (player.scores(), saved_level(player)) == ([0, 0], "hard")
