import hashlib
import re

from playwright.sync_api import expect

import gin
from tests.matches import GIN_READY, OPENING, thrown_gin
from tests.positions import play

SALTED = gin.Match.start(OPENING.hand.deal._replace(salt="0" * 32))


def test_a_hint_marks_its_move_and_gives_the_reason(visit):
    player = visit(by="touch").sit("/same-device", GIN_READY)
    player.press("Reveal my hand")
    player.press("Hint")
    player.sees("Knock with K♣: it gives gin.")
    expect(player.card("KC")).to_have_accessible_name(re.compile("suggested"))
    player.play("discard KC")
    expect(player.button("Reveal my hand")).to_be_visible()
    expect(player.page.locator(".marked, [data-marked]")).to_have_count(0)


def test_a_review_steps_through_open_hands_and_names_the_blunder(visit):
    player = visit().sit("/computer/hard", thrown_gin())
    player.press("Review")
    player.sees("Mistake 1 of")
    player.press("The whole hand")
    expect(player.page.locator('[data-zone="opponent"] [data-card]')).to_have_count(10)
    player.press("Previous move")
    player.sees("Hand 1, as dealt")
    player.press("Next move")
    player.sees("You took the six of diamonds.")
    player.page.locator(".status").focus()
    player.page.keyboard.press("ArrowRight")
    player.sees("You discarded the four of spades.")
    player.page.get_by_role("slider").fill("3")
    player.sees("Hard drew the")
    worst = player.page.locator("button.mistake").first
    expect(worst).to_contain_text(
        re.compile(r"Move 2: discard 4♠ \(blunder, [\d.]+ points lost\).*it gives gin")
    )
    player.sees("Luck of the cards")
    worst.click()
    expect(player.card("KC")).to_have_class(re.compile("marked"))
    player.press("Close the review")
    expect(player.button("Next hand")).to_be_visible()


def test_the_seal_is_the_hash_of_salt_and_deck(visit):
    player = visit().sit("/computer/easy", SALTED)
    player.menu("Fair deal")
    seal = player.page.locator("code").text_content()
    player.press("Close")
    player.play("take", "knock 9C")
    player.sees_the_mark("Deal checked: the deck did not change")
    player.menu("Fair deal")
    assert hashlib.sha256(player.page.locator("code").nth(1).text_content().encode()).hexdigest() == seal


def test_the_browser_catches_a_server_that_cheats(visit):
    deal = SALTED.hand.deal
    forged = deal._replace(deck=(*deal.deck[:-2], deal.deck[-1], deal.deck[-2]))

    def alter(frame):
        return frame if "swap" in frame else frame.replace(deal.text, forged.text)

    def intercept(socket):
        socket.connect_to_server().on_message(lambda frame: socket.send(alter(frame)))

    player = visit(fresh=True)

    def intercept_poll(route):
        packets = route.fetch().text().split("\x1e")
        route.fulfill(body="\x1e".join(map(alter, packets)))

    player.page.route(re.compile("transport=polling"), intercept_poll)
    player.page.route_web_socket(re.compile("socket.io"), intercept)
    player.sit("/computer/easy", SALTED).play("take", "knock 9C")
    player.sees("Deal check FAILED")
    player.page.unroute_all(behavior="ignoreErrors")


def swapped(match, first, second):
    deck = list(match.hand.deal.deck)
    deck[first], deck[second] = deck[second], deck[first]
    return play(gin.Match.start(match.hand.deal._replace(deck=tuple(deck))), *match.hand.moves)


def test_a_reload_or_an_import_raises_no_false_alarm(visit):
    player = visit().sit("/computer/easy", SALTED)
    player.play("take")
    expect(player.cards).to_have_count(11)
    player.open("/history").upload(gin.dumps(swapped(SALTED.play("take"), 50, 51)).encode())
    player.press("Play on against the computer")
    player.press("Replace")
    expect(player.cards).to_have_count(11)
    player.page.reload()
    player.play("knock 9C")
    player.sees_the_mark("Deal checked, from when this browser joined")


def test_an_import_in_another_tab_that_is_one_move_further_on_raises_no_false_alarm(visit):
    player = visit().sit("/computer/easy", SALTED)
    other = visit(beside=player).open("/history")
    other.upload(gin.dumps(swapped(SALTED.play("take"), 50, 51)).encode())
    other.press("Play on against the computer")
    other.press("Replace")
    player.play("knock 9C")
    player.sees_the_mark("Deal checked, from when this browser joined")
