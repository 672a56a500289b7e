"""Knocking, dropping, the showdown, the face-to-face table, the cards in German, and Back in a dialog."""

from playwright.sync_api import expect

from tests.e2e.fingers import Finger, centre, drag
from tests.e2e.player import COMPUTER, SAME_DEVICE
from tests.matches import OPENING, before_the_last_move, whole_match

# Whenever the page changes: what it shows of the score and of the defender's deadwood, and of the verdict.
_WATCH = """() => {
  const find = (selector) => document.querySelector(selector);
  window.seen = [];
  new MutationObserver(() => {
    const [score, count, result] = [".score", ".far > .figure", ".result"].map(find);
    seen.push([score.dataset.shown, count.dataset.shown, getComputedStyle(result).opacity]);
  }).observe(document.querySelector(".table"), { subtree: true, attributeFilter: ["data-shown"] });
}"""


def test_knock_proposes_the_best_card_and_a_double_tap_does_not_confirm_it(visit):
    player = visit(by="touch").sit("/computer/easy", OPENING.play("take"))
    finger = Finger(player)
    finger.press(player.button("Knock"))
    player.sees("Press Knock again")
    expect(player.card("9C")).to_have_attribute("aria-pressed", "true")
    assert finger.tap_again() == [] and player.saved_moves(COMPUTER) == ["take"]
    player.press("Knock")
    player.sees("You knock and score 64")
    expect(player.page.locator(".deadwood")).to_have_text(["YouDeadwood 1", "EasyDeadwood 65"])


def test_a_card_from_a_pile_stays_where_it_is_dropped_for_the_turn_or_in_an_own_order_for_good(visit):
    player = visit(by="touch").sit("/computer/easy", OPENING)
    x, y = centre(player.card("5H"))
    drag(player, player.button("Discard pile"), (x + 15, y))
    expect(player.cards).to_have_count(11)
    assert player.look()["hand"][:4] == ["5H", "KS", "6H", "7H"]
    player.play("discard AD")
    expect(player.button("Stock")).to_be_enabled()
    assert player.look()["hand"][:4] == ["JS", "QS", "KS", "5H"]
    player.page.evaluate("ginPreferences.prefer('sort', 'own')")
    x, y = centre(player.card("JS"))
    drag(player, player.button("Stock"), (x - 25, y))
    expect(player.cards).to_have_count(11)
    seen = player.look()
    assert (
        seen["hand"][:2] == [seen["drawn"], "JS"] and player.sit("/computer").look()["hand"] == seen["hand"]
    )


def test_a_showdown_counts_before_its_verdict_and_a_tap_skips_it(visit):
    player = visit(reduced_motion="no-preference").sit("/computer/easy", OPENING.play("take"))
    page = player.page
    page.evaluate(_WATCH)
    player.play("knock 9C")
    page.wait_for_function("seen.length && !document.querySelector('[data-shown]')")
    seen = page.evaluate("seen")
    counts = list(dict.fromkeys(count for _, count, _ in seen if count))
    scores = list(dict.fromkeys(int(score) for score, _, _ in seen if score))
    assert counts == [f"Deadwood {n}" for n in (4, 9, 16, 25, 35, 45, 55, 65)]
    assert scores == sorted(scores) and (scores[0], scores[-1], seen[0][2]) == (0, 64, "0")

    player.sit("/computer/hard", before_the_last_move(whole_match()))
    page.evaluate("window.setTimeout = ((set) => (work, ms) => set(work, ms > 340 ? 1e7 : ms))(setTimeout)")
    player.play(whole_match().hand.moves[-1])
    expect(page.locator(".score").first).to_have_attribute("data-shown", "78")
    page.locator(".zone.far").dispatch_event("pointerdown")
    expect(page.locator(".call, .cover, [data-shown]")).to_have_count(0)
    expect(page.locator(".table")).to_have_attribute("data-ending", "good match")
    player.button("Next level: Expert").dispatch_event("click")
    expect(page.locator('.plate[data-face="expert"] .score')).to_have_text("0")


def test_face_to_face_the_table_turns_to_whoever_is_to_move(visit):
    player = visit(by="touch", size=(820, 1180), settings={"faceToFace": True})
    player.sit("/same-device", OPENING.play("pass")).press("Reveal my hand")
    expect(player.cards).to_have_count(10)
    player.page.wait_for_selector(".shield", state="hidden")
    assert centre(player.card("KD"))[1] < centre(player.button("Stock"))[1]
    drag(player, player.button("Discard pile"), centre(player.card("KD")))
    expect(player.cards).to_have_count(11)
    drag(player, player.card("TC"), centre(player.button("Discard pile")))
    player.sees("no peeking")
    player.press("Reveal my hand")
    assert centre(player.card("5H"))[1] > centre(player.button("Stock"))[1]
    assert player.saved_moves(SAME_DEVICE) == ["pass", "take", "discard TC"]


def test_german_has_its_own_court_letters_and_a_meaning_under_each_fixed_name(visit):
    player = visit(locale="de", settings={"felt": "blue", "back": "waves"}).sit(
        "/computer/easy", OPENING.play("take")
    )
    page, courts = player.page, player.page.locator(".near .card:has(.court) text")
    expect(courts).to_have_text(["B", "D", "K"])
    assert "Abwerfen" in player.button("Discard").evaluate(
        "(node) => getComputedStyle(node, '::before').content"
    )
    looks = (
        "[document.body, document.querySelector('.back')].map((one) => getComputedStyle(one).backgroundImage)"
    )
    before = page.evaluate(looks)
    page.locator('[data-action="menu"]').click()
    player.press("Einstellungen")
    for name in ("Weinrot", "Strahlen", "J, Q und K statt"):
        page.get_by_text(name).click()
    expect(courts).to_have_text(["J", "Q", "K"])
    assert all(old != new for old, new in zip(before, page.evaluate(looks), strict=True))
    player.open("/analysis?hand=B♠+DH").sees("Q♥")


def test_the_request_that_androids_back_sends_closes_each_dialog(visit):
    player = visit(by="touch").sit("/computer/easy", OPENING)
    page, keyboard = player.page, player.page.keyboard
    for presses in (["Menu"], ["Menu", "Settings"], ["Menu"]):
        for name in presses:
            player.press(name)
        expect(page.locator(".dialog h2")).to_have_text([presses[-1]])
        keyboard.down("Escape")  # the same request, whereas Quasar waits for the key to come up
        page.wait_for_selector(".dialog", state="detached")
        keyboard.up("Escape")
        page.wait_for_timeout(700)  # or the next Escape would count as a double press
    expect(player.button("Pass")).to_be_enabled()
