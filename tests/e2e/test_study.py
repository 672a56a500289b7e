"""Asking "what if", practice, the analysis, the puzzles and the daily deals, in a browser."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

import gin
from gin.coach.position import Typed
from tests.e2e.player import COMPUTER, DESKTOP
from tests.matches import noting, thrown_gin, whole_match


def query(player):
    return {name: value for name, [value] in parse_qs(urlsplit(player.page.url).query).items()}


def test_a_review_answers_what_if_and_back_returns_to_its_step_from_the_analysis(visit):
    player = visit(by="touch").sit("/computer/hard", thrown_gin())
    page = player.page
    player.press("Review")
    player.sees("Mistake 1 of")
    player.press("The whole hand")
    page.locator('.plot [data-action="mark 1"]').tap()
    expect(page.locator(".badge:visible")).to_have_text(["✗", "✓"])
    player.press("Show all moves")
    expect(player.card("4S").locator(".badge.blunder")).to_have_text(re.compile(r"^−\d"))
    expect(player.card("4S")).to_have_accessible_name(re.compile(r"discard 4♠ \(blunder"))
    player.card("KC").tap()
    player.sees("What if: knock with K♣ (best move)")
    player.sees(re.compile(r"Win\s100% · Gin\s100%"))
    page.get_by_role("switch", name="What the opponent probably held").tap()
    expect(page.locator('[data-zone="opponent"] .badge.chance')).to_have_count(10)
    expect(page.locator(".held li")).to_have_count(20)
    player.menu("Moves of hand 1")
    player.press("Close")
    player.press("Analyse")
    page.wait_for_url("**/analysis?*")
    player.sees("Knock with K♣ (best move)")
    expect(page.locator('[data-zone="opponent"] [data-card]')).to_have_count(0)
    page.go_back()
    player.sees("You chose: discard 4♠ (blunder")
    player.press("Close the review")
    page.wait_for_url("**/computer")


def test_back_closes_a_review_and_only_then_leaves_the_table(visit):
    player = visit(by="touch").sit("/computer/hard", thrown_gin())
    page, review = player.page, player.button("Close the review")

    def close_and_reopen():
        player.press("Close the review")
        player.press("Review")

    player.open("/history").open("/computer")
    for on_the_way in (lambda: None, page.reload, close_and_reopen):
        player.press("Review")
        expect(review).to_be_visible()
        assert "review=" in page.evaluate("location.search"), "the address comes with the screen"
        on_the_way()
        expect(review).to_be_visible()
        page.go_back()
        expect(player.button("Next hand")).to_be_visible()
        assert not query(player)
    page.go_forward()
    player.press("Close the review")
    page.wait_for_url("**/computer")
    page.evaluate("history.back()")
    page.wait_for_url("**/history")


def test_play_from_here_has_undo_leaves_the_match_alone_and_leads_back(visit):
    there = whole_match().rewound(2, 5)
    player = visit(by="keyboard").sit("/computer/hard", whole_match())
    page, saved = player.page, player.stored(COMPUTER)
    player.open("/computer?review=2-5").press("Play it again")
    player.press("From this move")
    player.sees("Practice: not counted")
    before = player.called_on()["hand"]
    assert there.view(1).hand in gin.cards(" ".join(before)) and sorted(player.scores()) == sorted(
        there.scores
    )
    player.play("draw" if len(before) == 10 else f"discard {before[0]}")
    expect(player.cards).to_have_count(21 - len(before))
    page.reload()
    player.called_on()
    page.keyboard.press("u")
    expect(player.cards).to_have_count(len(before))
    assert player.look()["hand"] == before and player.stored(COMPUTER) == saved
    player.press("Go back")
    expect(page.get_by_role("slider")).to_have_value("5")


def test_a_position_is_tapped_and_typed_in_and_its_address_is_the_position(visit):
    player = visit(by="touch", settings={"rules": {"target": 50}}).open("/study")
    page = player.page
    player.press("Analysis")
    page.get_by_label("Your hand", exact=True).fill("a♠️ 2s, 3S 7h 7d 9s 10h jh 5H")
    player.sees("ten cards, or eleven before its discard, not 9")
    player.button("three of diamonds").dblclick()
    player.press("The pile (0)")
    for card in ("queen of diamonds", "seven of clubs"):
        player.press(card)
    expect(player.button("seven of clubs, The pile")).to_have_attribute("data-sign", "2")
    page.get_by_label("Score, yours first").fill("<b>")
    player.sees("not '<b>'")
    page.get_by_label("Score, yours first").fill("40-25")
    page.wait_for_url("**score=40-25**")
    page.reload()
    best = gin.analyse(Typed(**query(player)).position().view)[0]
    assert query(player)["rules"] == "quick" and str(best.move) == "take"
    player.sees(re.compile(rf"Win\s{best.win:.0%}"))
    page.keyboard.press("ArrowRight")
    player.sees("Draw from the stock (blunder")
    player.press("Discard pile")
    player.sees("Take the discard (best move)")
    player.press("Share")
    friend = visit(size=DESKTOP).open(page.locator(".share .link").input_value())
    expect(friend.cards).to_have_count(10)
    assert (friend.look()["upcard"], friend.scores()) == ("7C", [40, 25])
    friend.press("Change the position")
    friend.press("Their pickups (0)")
    friend.press("seven of hearts, Your hand")
    friend.sees("not 9")


def test_a_puzzle_is_answered_and_the_next_asked_for_by_keyboard(visit):
    player = visit(by="keyboard").idle()
    player.store(COMPUTER, noting(thrown_gin(), level="hard"))
    player.open("/puzzles?theme=knock").sees("From your games: Knock or wait?")
    player.play("knock KC")
    player.sees("✓ Right!")
    player.page.keyboard.press("n")
    expect(player.page.get_by_text("✓ Right!")).to_have_count(0)
