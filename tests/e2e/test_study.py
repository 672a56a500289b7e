"""Asking "what if", practice, the analysis, the puzzles and the daily deals, in a browser."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import gin
from gin.coach.position import Typed
from tests.e2e.player import COMPUTER, DESKTOP
from tests.matches import OPENING, noting, thrown_gin, whole_match
from tests.positions import DATA

STUDY = "gin-rummy:study"


def query(player):
    return {name: value for name, [value] in parse_qs(urlsplit(player.page.url).query).items()}


def test_a_review_answers_what_if_and_back_returns_to_its_step_from_the_analysis(visit):
    player = visit(by="touch").sit("/computer/hard", thrown_gin())
    page = player.page
    player.press("Review")
    page.locator('.plot [data-action="mark 1"]').tap()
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
    player.sees("You, next: discard 4♠ (blunder")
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


@pytest.mark.parametrize(("side", "seat", "by"), [("bottom", 1, "keyboard"), ("top", 2, "touch")])
def test_play_from_here_has_undo_leaves_the_match_alone_and_leads_back(visit, side, seat, by):
    there = whole_match().rewound(2, 5)
    player = visit(by=by).sit("/computer/hard", whole_match())
    page, saved = player.page, player.stored(COMPUTER)
    player.open("/computer?review=2-5").press("Move")
    player.press("Play from here")
    player.press(f"With the cards at the {side}")
    player.sees("Practice: not counted")
    before = player.called_on()["hand"]
    assert there.view(seat).hand in gin.cards(" ".join(before)) and sorted(player.scores()) == sorted(
        there.scores
    )
    player.play("draw" if len(before) == 10 else f"discard {before[0]}")
    expect(player.cards).to_have_count(21 - len(before))
    page.reload()
    player.called_on()
    page.keyboard.press("u") if by == "keyboard" else player.press("Undo")
    expect(player.cards).to_have_count(len(before))
    assert player.look()["hand"] == before and player.stored(COMPUTER) == saved
    player.press("Go back")
    expect(page.get_by_role("slider")).to_have_value("5")


def test_a_position_is_tapped_and_typed_in_and_its_address_is_the_position(visit):
    player = visit(by="touch", settings={"rules": {"target": 50}}).open("/study")
    page = player.page
    player.press("Set up")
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


def test_the_editor_asks_for_the_first_upcard_where_the_rules_depend_on_it(visit):
    player = visit(by="touch").open(
        "/analysis?hand=3S+4S+6S+AH+2H+TH+TD+JD+QD+KD+TC&pile=JS+QH+TS+KC+9S&rules=oklahoma"
    )
    player.sees("This takes the jack of spades for the first upcard")
    player.press("Change the position")
    expect(player.button("Analyse")).to_be_disabled()
    expect(player.button("First upcard (?)")).to_have_attribute("aria-pressed", "true")
    player.press("seven of diamonds")
    player.press("Just taken (?)")
    player.press("six of spades, Your hand")
    player.press("Analyse")
    player.sees("Knock with 7 or less")
    assert (query(player)["upcard"], query(player)["taken"]) == ("7D", "6S")
    expect(player.page.locator('.notice p, [data-card="6S"] .badge')).to_have_count(0)


def test_puzzles_begin_with_an_own_mistake_and_go_on_by_keyboard_under_house_rules(visit):
    player = visit(by="keyboard", settings={"rules": {"knock_limit": "upcard"}})
    page = player.sit("/computer/hard", noting(thrown_gin(), level="hard")).page
    player.open("/").press("My game")
    player.press("Study")
    player.press("Solve")
    player.sees("From your games: Knock or wait?")
    player.open("/puzzles?theme=knock")
    player.sees("From your games: Knock or wait?")
    player.play("knock KC")
    player.sees("✓ Right!")
    player.sees("Knock with K♣: it gives gin.")
    assert len(json.loads(player.stored(STUDY))["closed"]) == 1
    page.keyboard.press("n")
    player.sees(re.compile("^Knock or wait"))
    player.sees(re.compile("Knock with .* or less"))
    hand = player.called_on()["hand"]
    page.reload()
    assert player.called_on()["hand"] == hand
    player.play(f"discard {next(card for card in hand if card != player.look()['drawn'])}")
    player.sees("Not quite")
    assert json.loads(player.stored(STUDY))["served"] == {"knock": 1}


def test_the_daily_deals_are_the_same_for_everyone_and_end_with_a_line_to_share(visit):
    player, other = visit(by="touch").sit("/daily"), visit().sit("/daily?deal=3&by=expert")
    page = player.page
    dealt = player.called_on()["hand"]
    assert other.called_on()["hand"] == dealt and query(other)["deal"] == "1"
    while player.take_turn():
        pass
    player.sees("With your cards Expert made")
    player.press("Next hand")
    player.sees("Daily deal 2 of 3")
    player.idle()
    stored = json.loads(player.stored("gin-rummy:daily"))
    [day] = stored["days"].values()
    day["results"] += [[3, 3], [-5, 20]]
    player.store("gin-rummy:daily", json.dumps(stored))
    player.open("/daily")
    player.sees("Streak: 1 day")
    line = page.get_by_label("Your result, to share").input_value()
    assert re.fullmatch(r"Gin Rummy [\d-]+ [▲●▼]●▼ \S+ against Expert's \S+ · Streak: 1 day\n\S+/daily", line)
    page.get_by_role("button", name="Review Expert's hand").first.tap()
    player.sees("Expert: accuracy 100%")
    assert sorted(player.look()["hand"]) == sorted(dealt)
    player.press("Close the review")
    player.sees("Streak: 1 day")


def test_the_progress_travels_in_a_backup(visit):
    player = visit().open("/history")
    for name in ("study", "daily"):
        player.store(f"gin-rummy:{name}", (DATA / "formats" / f"{name}-1.json").read_text())
    with player.page.expect_download() as download:
        player.press("Download a backup")
    other = visit().open("/history")
    other.upload(download.value.path().read_bytes())
    other.sees("Your puzzle progress is added.")
    other.sees("Your daily results are added.")
    other.press("Import the backup")
    other.sees("The backup is imported.")
    other.open("/puzzles").press("Menu")
    other.sees("2 of the last 3")


def test_a_shared_hand_is_asked_played_and_reloaded_without_touching_a_save(visit):
    player = visit().sit("/computer/hard", thrown_gin())
    player.press("Review")
    player.sees("Luck of the cards")
    player.page.get_by_role("button", name=re.compile("^Share")).click()
    friend = visit(by="touch").sit("/computer/easy", OPENING)
    saved = friend.everything_stored()
    friend.open(player.page.get_by_role("textbox", name="Link to this hand").input_value())
    friend.press("What would you do here?")
    friend.play("knock KC")
    friend.sees("The player chose: discard 4♠")
    friend.page.go_back()
    friend.press("Play the same cards")
    friend.play("take")
    friend.page.wait_for_url("**moves=1")
    friend.page.reload()
    friend.play("knock KC")
    friend.sees("with these cards")
    friend.press("See the original")
    friend.press("Play this deal again")
    friend.press("With the cards at the top")
    friend.sees("Practice: not counted")
    assert friend.everything_stored() == saved
