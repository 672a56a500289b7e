"""Knocking, dropping, the showdown, the face-to-face table, the cards in German, and Back in a dialog."""

import re

from playwright.sync_api import expect

from tests.e2e.fingers import Finger, centre, drag
from tests.e2e.player import COMPUTER, SAME_DEVICE, seat_at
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
    player = visit(by="touch", shield=True).sit("/computer/easy", OPENING.play("take"))
    finger = Finger(player)
    finger.press(player.button("Knock"))
    player.sees("Press Knock again")
    expect(player.card("9C")).to_have_attribute("aria-pressed", "true")
    assert finger.tap_again() == [] and player.saved_moves(COMPUTER) == ["take"]
    player.press("Knock")
    player.sees("You knock and score 64")
    expect(player.page.locator(".deadwood")).to_have_text(["YouDeadwood 1", "EasyDeadwood 65"])


def test_a_card_from_a_pile_stays_where_it_is_dropped_only_in_an_own_order(visit):
    player = visit(by="touch").sit("/computer/easy", OPENING)
    x, y = centre(player.card("5H"))
    drag(player, player.button("Discard pile"), (x + 15, y))
    expect(player.cards).to_have_count(11)
    assert player.look()["hand"][-1] == "KS"
    player.play("discard AD")
    expect(player.button("Stock")).to_be_enabled()
    assert player.look()["hand"][:4] == ["JS", "QS", "KS", "5H"]
    player.page.evaluate("ginPreferences.prefer('sort', 'own')")
    x, y = centre(player.card("JS"))
    drag(player, player.button("Stock"), (x - 12, y))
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
    expect(page.locator('.plate:has([data-face="expert"]) .score')).to_have_text("0")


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
    page, courts = player.page, player.page.locator(".near .index text").filter(has_text=re.compile("[B-Z]"))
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
    expect(player.button("Pass")).to_be_enabled()


SPEAKING = """window.said = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => [true, false].map((localService) => ({ localService, lang: "en-GB" }));
  speechSynthesis.speak = ({ text, voice }) => said.push(voice.localService ? text : "by a server");"""


def test_moves_are_spoken_by_the_devices_own_voice_but_no_drawn_card_on_a_shared_one(visit):
    player = visit(settings={"spoken": True})
    player.page.add_init_script(SPEAKING)
    player.sit("/computer/easy", OPENING).play("take", "knock 9C")
    player.page.wait_for_function("said.join().includes('You knock and score 64')")
    assert "You took the king of spades" in player.page.evaluate("said.join()")
    player.sit("/same-device", OPENING.play("pass").play("pass")).press("Reveal my hand")
    player.play("draw", "discard 9C")
    player.page.wait_for_function("said.join().includes('discarded the nine of clubs')")
    assert "three of diamonds" not in player.page.evaluate("said.join()")


def test_the_size_of_print_comes_first_and_the_largest_is_large_in_text_and_on_cards(visit):
    player = visit(by="touch").sit("/computer/easy", OPENING)
    page, index = player.page, player.card("9C").locator(".index text")

    def sizes():
        text = page.locator(".status").evaluate("(one) => parseFloat(getComputedStyle(one).fontSize)")
        return text, index.bounding_box()["height"]

    normal = sizes()
    player.menu()
    player.press("Settings")
    expect(page.locator(".choose-shortcuts")).to_have_css("display", "none")
    page.get_by_role("radio").nth(2).tap()
    expect(page.locator("html")).to_have_attribute("data-print", "largest")
    player.press("Close")
    text, on_a_card = (now / before for now, before in zip(sizes(), normal, strict=True))
    assert text >= 1.4 and on_a_card >= 1.3


def test_a_chosen_face_and_a_greeting_reach_the_friend(visit, rows):
    host, guest = visit(settings={"face": 6}), visit()
    seat_at(rows, OPENING, host, guest)
    expect(guest.page.locator('.plate[data-side="far"] gin-face')).to_have_attribute("data-face", "6")
    host.press("Say something")
    host.press("Good luck!")
    guest.sees("Ada: Good luck!")
