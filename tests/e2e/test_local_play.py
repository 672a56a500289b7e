from playwright.sync_api import expect

import gin
from tests.e2e.player import COMPUTER, DESKTOP, SAME_DEVICE
from tests.matches import GIN_READY, MINE, OPENING, THEIRS, noting
from tests.positions import dealt
from tests.secrecy import cards_named, may_know

# Seat 2 leads, and wins with its next hand.
NEAR_THE_END = dealt(THEIRS, MINE, "KS 3D 6C", "pass", "take", "knock 9C", rules=gin.Rules(target=65))


def play_to_the_end(player, turn):
    while True:
        while turn():
            pass
        if player.match_is_over:
            return
        player.press("Next hand")
        player.page.wait_for_selector('.table:not([data-mode="over"])')


def test_the_last_hand_against_expert_by_touch_shows_no_hidden_card(visit):
    player = visit(by="touch").listening().idle()
    player.store(COMPUTER, noting(NEAR_THE_END, level="expert"))
    requests = []
    player.page.on("request", lambda request: requests.append(request.url))
    player.open().press("Expert")

    def turn():
        player.called_on()
        hand = gin.loads(player.stored(COMPUTER)).hand
        # The save itself has to cross the socket, with its deck; nothing else may name a hidden card.
        shown = [frame for frame in player.frames if '\\"swap\\"' not in frame]
        player.frames.clear()
        assert cards_named(player.page.content() + "".join(shown)) <= may_know(hand, 1)
        if hand.result and gin.loads(player.stored(COMPUTER)).number > 1:
            player.sees_the_mark("Deal checked: the deck did not change")
        return player.take_turn(well=False)

    play_to_the_end(player, turn)
    match = gin.loads(player.stored(COMPUTER))
    assert (match.winner, match.header.level) == (2, "expert")
    assert player.scores() == list(match.scores)
    assert all(url.startswith((player.url, "data:")) for url in requests)


def test_the_last_hand_by_keyboard_keeps_the_focus_and_announces_each_move_once(visit):
    player = visit(by="keyboard", size=DESKTOP).idle()
    player.store(COMPUTER, noting(NEAR_THE_END, level="hard"))
    player.open().press("Hard")
    player.page.wait_for_selector(".table[data-mode]")
    player.page.evaluate("""() => {
      window.spoken = [];
      new MutationObserver((changes) => changes.forEach((change) =>
        change.addedNodes.forEach((node) => spoken.push(node.textContent)))
      ).observe(document.querySelector("[role=log]"), { childList: true });
    }""")
    player.page.keyboard.press("Tab")

    def turn():
        player.called_on()
        assert player.page.evaluate(
            "document.activeElement.matches('.table *') && document.activeElement.checkVisibility()"
        )
        return player.take_turn(well=False)

    play_to_the_end(player, turn)
    match, spoken = gin.loads(player.stored(COMPUTER)), " ".join(player.page.evaluate("spoken"))
    events = [(event.seat, event.action) for hand in match.hands[1:] for event in hand.log]
    for phrase, event in {
        "You discarded": (1, "discard"),
        "You drew": (1, "draw"),
        "Hard discarded": (2, "discard"),
        "Hard drew": (2, "draw"),
        "Hard took": (2, "take"),
        "Hard knocked": (2, "knock"),
    }.items():
        assert spoken.count(phrase) == events.count(event), phrase
    assert spoken.count("wins the match") == 1


def test_selecting_a_card_shows_its_deadwood_and_why_a_knock_is_unavailable(visit):
    player = visit().sit("/computer/easy", OPENING)
    player.play("take")
    expect(player.card("KS")).to_have_accessible_name("king of spades, in a run, just drawn")
    expect(player.card("2D")).to_have_accessible_name("two of diamonds, in a set")
    expect(player.button("Discard")).to_be_disabled()
    player.select("2S")
    player.sees("Deadwood 14 without it")
    player.sees("Knock needs 10 or less; you have 14")
    expect(player.button("Knock")).to_be_disabled()
    player.select("KS")
    player.sees("You just took this card")
    expect(player.button("Discard")).to_be_disabled()
    player.play("knock 9C")
    for fact in ("You knock and score 64", "Deadwood 65 − 1 = 64", "Laid off: 8♥ 9♥"):
        player.sees(fact)
    expect(player.page.locator("[data-card]")).to_have_count(20)


def test_knock_announces_gin(visit):
    player = visit().sit("/computer/easy", GIN_READY)
    player.select("KC")
    player.sees("Gin! Knock to score the bonus")
    player.press("Knock")
    player.sees("25 for gin +")


def test_the_curtain_holds_no_hand_and_a_double_tap_does_not_lift_it(visit):
    player = visit(size=(844, 390), shield=True).sit("/same-device", OPENING)
    player.press("Reveal my hand")
    player.play("take")
    player.select("9C")
    tapped = player.button("Discard").bounding_box()
    player.button("Discard").dblclick(delay=60)
    player.sees("Player 1 took the king of spades and discarded the nine of clubs.")
    reveal = player.button("Reveal my hand").bounding_box()
    assert reveal["y"] >= tapped["y"] + tapped["height"] or reveal["y"] + reveal["height"] <= tapped["y"]
    assert cards_named(player.page.locator(".table").inner_html()) == {"9C", "KS"}
    assert player.saved_moves(SAME_DEVICE) == ["take", "discard 9C"]
    player.press("Reveal my hand")
    player.play("draw")
    player.sees("Player 2 drew the three of diamonds.")
    player.play("discard KD")
    player.press("Reveal my hand")
    expect(player.cards).to_have_count(10)
    assert "3D" not in cards_named(player.page.content())


def test_the_computer_moves_one_step_at_a_time_and_shows_its_pile(visit):
    player = visit(settings={"pace": "slow"}).sit("/computer/medium", OPENING.play("take"))
    player.play("discard AD")
    player.sees("Medium drew from the stock.")
    expect(player.page.locator(".pile.stock.used")).to_be_visible()
    player.page.reload()  # in the middle of its turn
    player.sees("Medium drew from the stock and discarded")
