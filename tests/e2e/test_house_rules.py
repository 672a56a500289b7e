"""Choosing a preset and ending a match under it, and the names and tallies around them."""

import json
import re

from playwright.sync_api import expect

import gin
from gin.core.rules import PRESETS
from gin.core.score_sheet import grand_totals
from tests.e2e.player import COMPUTER
from tests.matches import OPENING, before_the_last_move, noting
from tests.positions import house_edge, house_match


def pick(player, preset):
    """In the open dialog, in any language."""
    player.touch(player.page.locator(".presets button").nth(list(PRESETS).index(preset)))
    player.page.wait_for_selector(
        f'.presets button:nth-child({list(PRESETS).index(preset) + 1})[aria-pressed="true"]'
    )
    player.touch(player.page.locator(".dialog-foot .primary"))
    player.page.wait_for_selector(".dialog", state="detached")


def choose_at_the_start(player, preset):
    player.open().touch(player.page.locator(".rules-button"))
    pick(player, preset)


def check_the_sheet(player, match):
    player.touch(player.page.locator('[data-action="scores"]'))
    rows = player.page.locator(".scores tfoot tr").filter(has_text=re.compile(r"\d"))
    expect(player.page.locator(".scores tbody tr")).to_have_count(match.number)
    cells = rows.nth(rows.count() - 1).locator("td").all_text_contents()
    figures = [int(figure) for cell in cells for figure in cell.split("–")]
    assert (sum(figures[::2]), sum(figures[1::2])) == grand_totals(match.rules, match.games)
    assert player.page.locator(".dialog-body").evaluate("(body) => body.scrollWidth <= body.clientWidth")


def test_a_preset_is_chosen_and_its_match_ends_with_a_sheet_that_adds_up(visit):
    player, match = visit(size=(320, 568), locale="de"), house_match("hollywood")
    choose_at_the_start(player, "hollywood")
    player.press("Expert")
    player.called_on()
    assert gin.loads(player.stored(COMPUTER)).rules == PRESETS["hollywood"]
    ending = before_the_last_move(match)
    player.sit("/computer", noting(ending, level="expert", seat=ending.turn)).play(match.hand.moves[-1])
    player.page.wait_for_selector('[data-mode="over"]')
    assert sorted(player.scores()) == sorted(match.scores)
    check_the_sheet(player, match)
    player.page.keyboard.press("Escape")
    player.press("New round")  # the match is over, so nothing is asked
    expect(player.page.locator(".score")).to_have_text(["0", "0"])
    assert gin.loads(player.stored(COMPUTER)).rules == PRESETS["hollywood"]


def test_settings_that_contradict_each_other_or_are_out_of_range_cannot_be_chosen(visit):
    player = visit(by="touch").sit("/computer/easy", OPENING.play("take"))
    page = player.page
    player.press("New round")
    player.press("Change the rules")
    ace, upcard = (
        page.get_by_role("switch", name=name) for name in ("An ace as", "The first upcard's value")
    )
    eleven, target = page.get_by_role("radio", name="Eleven cards for"), page.get_by_label("Points to win")
    expect(ace).to_be_disabled()
    upcard.tap()
    ace.tap()
    eleven.tap()
    expect(ace).to_be_checked()
    upcard.tap()
    expect(ace).to_be_disabled()
    expect(ace).not_to_be_checked()
    target.fill("")
    target.press_sequentially("600")
    player.press("Start again…")
    player.sees("Give a number from 1 to 500.")
    assert json.loads(player.stored("gin-rummy:settings"))["rules"].get("target") is None
    target.fill("60")
    page.wait_for_function("ginPreferences.current.rules.target === 60")
    page.reload()
    player.sees("Your saved match goes on against Easy, under its rules: Standard.")
    assert player.saved_moves(COMPUTER) == ["take"]
    player.press("Start afresh")
    player.sees("Points to win: 60")
    player.press("Yes, start again")
    expect(player.cards).to_have_count(11)
    player.menu("Rules and tips")
    player.sees("The first player to reach 60 points")


def test_big_gin_and_the_fiftieth_card_at_the_table(visit):
    player = visit(by="touch")
    for case, name in (("Big Gin as dealt", "Big Gin"), ("Big Gin with the card just taken", "Knock")):
        player.sit("/computer/easy", house_edge(case, 1)).press(name)
        player.sees("Big Gin! You score")
    player.sit("/same-device", house_edge("take the fiftieth card and knock", 2)).press("Reveal my hand")
    player.play("take")
    expect(player.cards).to_have_count(11)
    player.select("KS")
    player.button("Discard").tap(force=True)
    player.sees("You took the last discard, so you must knock")
    player.press("Knock")
    player.sees("scores 81")


def test_on_one_device_each_has_an_order_of_their_own_and_a_pass_covers_the_hand(visit):
    player = visit(by="touch").sit("/same-device", OPENING)
    sort = player.page.locator(".sort")
    player.press("Reveal my hand")
    player.touch(sort)
    for order in ("melds", "suit"):
        player.play("pass")
        assert player.cards.count() == 0
        player.press("Reveal my hand")
        expect(sort).to_have_text(f"Sort: {order}")
