"""Each gesture does one thing, on the screen that it was aimed at."""

import itertools
import json

import pytest
from playwright.sync_api import expect

import gin
from tests.e2e.fingers import Finger, centre
from tests.e2e.player import COMPUTER, SAME_DEVICE, invite, seat_both
from tests.e2e.screens import BACKUP
from tests.matches import KNOCKED, OPENING, whole_match
from tests.networks import Network

SIZE = (390, 720)
HEIGHTS = (720, 568, 844, 664)
CONTROLS = ":is(button, [role=switch], [role=radio]):not([data-repeats]):visible"


def test_a_double_tap_on_same_device_or_on_closing_a_dialog_shows_no_cards(visit):
    player = visit(by="touch", size=SIZE).open()
    finger = Finger(player)
    finger.press(player.button("Same device"))
    expect(player.button("Reveal my hand")).to_be_visible()
    assert finger.tap_again() == []
    player.press("Menu")
    reveal = centre(player.page.locator(".reveal"))
    expect(player.button("Score sheet")).to_be_visible()
    player.press("Score sheet")
    player.sees("Total")
    player.page.wait_for_selector(".shield", state="hidden")
    finger.tap(reveal)  # on the backdrop
    player.page.wait_for_selector(".dialog", state="detached")
    assert finger.tap_again() == []
    assert player.look()["mode"] == "curtain"
    finger.press(player.button("Reveal my hand"))
    expect(player.cards).to_have_count(10)


def test_a_double_tap_on_next_hand_passes_nothing_and_one_on_knock_opens_no_review(visit):
    player = visit(by="touch", size=SIZE).sit("/same-device", OPENING.play("take"))
    finger = Finger(player)
    player.press("Reveal my hand")
    player.select("9C")
    finger.press(player.button("Knock"))
    player.sees("knocks and scores 64")
    assert finger.tap_again() == [] and player.look()["mode"] == "over"
    player.sit("/computer/easy", whole_match())
    finger.press(player.button("New round"))
    expect(player.button("Pass")).to_be_enabled()
    assert finger.tap_again() == [] and player.saved_moves(COMPUTER) == []


def test_a_double_tap_on_the_pile_does_not_take_the_computers_discard(visit):
    player = visit(by="touch", size=SIZE).sit("/computer/easy", OPENING.play("take"))
    finger = Finger(player)
    player.select("AD")
    finger.press(player.button("Discard pile"))
    expect(player.button("Stock")).to_be_enabled()
    assert finger.tap_again() == [] and len(player.saved_moves(COMPUTER)) == 4


def test_a_double_tap_on_play_here_makes_no_move_and_no_complaint(visit):
    host, guest, moved = visit(), visit(), visit(by="touch", size=SIZE)
    seat_both(host, guest)
    host.menu("Move my seat")
    moved.open(host.page.locator(".share .link").input_value())
    finger = Finger(moved)
    expect(moved.button("Play here")).to_be_visible()
    moved.button("Play here").evaluate("(button) => button.addEventListener('click', () => button.click())")
    finger.press(moved.button("Play here"))  # and once more before the server has answered
    expect(moved.button("Pass")).to_be_enabled()
    assert finger.tap_again() == []
    assert (moved.cards.count(), moved.page.locator(".toast").text_content()) == (10, "")


def test_a_host_who_types_while_the_friend_joins_keeps_the_name_and_makes_no_move(visit):
    host, guest = visit(), visit()
    guest.open(invite(host))
    host.page.get_by_label("Your name").press_sequentially("Ste")
    guest.press("Join")
    expect(host.cards).to_have_count(10)
    # Without a pause, whenever the table came: it is the keys' own times that count.
    now = host.page.evaluate("(performance.timeOrigin + performance.now()) / 1000") - 5
    keyboard = host.page.context.new_cdp_session(host.page)
    for letter in "pts":
        for kind in ("keyDown", "keyUp"):
            keyboard.send("Input.dispatchKeyEvent", {"type": kind, "key": letter, "timestamp": now})
    host.press("Menu")
    host.press("Moves of this hand")
    host.sees("No moves yet.")
    host.press("Close")
    host.page.wait_for_selector(".q-dialog", state="detached")
    host.page.keyboard.press("p")
    guest.sees("Ste passed.")


def test_a_tap_meant_for_the_table_does_not_press_what_the_end_of_the_hand_puts_there(visit):
    player = visit(by="touch", size=SIZE).sit("/computer/easy", OPENING.play("take"))
    point, before = centre(player.button("Discard")), player.page.evaluate("Date.now() / 1000")
    visit(beside=player).open("/help").store(COMPUTER, KNOCKED)
    player.sees("You knock and score 64")
    player.page.wait_for_selector(".shield", state="hidden")
    Finger(player).tap(point, at=before + 0.01)
    player.menu("Score sheet")
    assert gin.loads(player.stored(COMPUTER)).number == 1


def test_quick_deliberate_play_loses_no_tap_however_slow_the_answer(visit, server):
    position = OPENING.play("pass").play("pass")
    with Network(server.port) as network:
        player = visit(network.url, by="touch", size=SIZE, outages=True).sit("/same-device", position)
        player.press("Reveal my hand")
        expect(player.cards).to_have_count(10)
        player.page.wait_for_selector(".shield", state="hidden")
        targets = [
            centre(one) for one in (player.button("Stock"), player.card("9C"), player.button("Discard"))
        ]
        finger, start = Finger(player), player.page.evaluate("Date.now() / 1000")
        network.go_silent()
        for number, target in enumerate(targets):
            finger.tap(target, at=start + 0.15 * number)
        network.recover()
        player.sees("discarded the nine of clubs")
        assert player.saved_moves(SAME_DEVICE)[2:] == ["draw", "discard 9C"]


def test_stepping_through_a_review_takes_every_tap(visit):
    player = visit(by="touch", size=SIZE).sit("/computer/easy", KNOCKED)
    player.press("Review")
    finger = Finger(player)
    finger.press(player.button("Next move"))
    assert len(finger.tap_again()) == 6
    expect(player.page.get_by_role("slider")).to_have_value("2")


def in_dialog(path, match, *presses):
    def show(player):
        player.sit(path, match)
        for name in presses:
            player.press(name)
        player.page.wait_for_selector(".dialog-body > :not(.list)" if presses[1:] else ".dialog")

    return show


def importing(content):
    def show(player):
        player.open("/history").store(COMPUTER, KNOCKED)
        player.upload(content)
        player.page.wait_for_selector(".dialog .list")

    return show


def with_a_card_selected(player):
    player.sit("/computer/easy", OPENING.play("take")).select("9C")


def in_review(player):
    player.sit("/computer/hard", KNOCKED).press("Review")
    player.page.wait_for_selector(".bars")


def at_the_start(player):
    player.open("/help").store(COMPUTER, OPENING)
    player.frames.clear()
    player.open().sees("Your matches")
    while not any("screenChanged" in frame for frame in player.frames):  # which raises the shield
        player.page.wait_for_timeout(20)


def inviting(player):
    invite(player)


SCREENS = {
    "start": at_the_start,
    "curtain": lambda player: player.sit("/same-device", OPENING),
    "offer": lambda player: player.sit("/computer/easy", OPENING),
    "discard": with_a_card_selected,
    "end of a hand": lambda player: player.sit("/computer/easy", KNOCKED),
    "end of the match": lambda player: player.sit("/computer/easy", whole_match()),
    "review": in_review,
    "menu": in_dialog("/same-device", OPENING, "Menu"),
    "settings": in_dialog("/same-device", OPENING, "Menu", "Settings"),
    "score sheet": in_dialog("/computer/easy", KNOCKED, "Menu", "Score sheet"),
    "new round": in_dialog("/computer/easy", KNOCKED, "New round"),
    "name": in_dialog("/same-device", OPENING, "Player 1 0"),
    "history": lambda player: player.open("/history").sees("Finished matches"),
    "import": importing(gin.dumps(OPENING.play("take")).encode()),
    "backup": importing(BACKUP),
    "invitation": inviting,
}


PLAIN = json.dumps({"pace": "instant", "sound": False})
_SCREEN = """() => [
  location.href,
  document.documentElement.lang,
  ...["computer", "same-device"].map((key) => localStorage["gin-rummy:" + key]),
  ...Object.values(document.querySelector(".table")?.dataset ?? {}),
  ...[".dialog h2", ".news"].map((part) => document.querySelector(part)?.textContent),
].join()"""
# Each try may cost a page load. So of a row of like controls only the ends are tried, and the bar only once.
_WORTH_TRYING = """(controls, withTheBar) => {
  const kinds = controls.map((node) => [node.role, node.className, node.dataset.action].join());
  const isEnd = (at) => [kinds.indexOf(kinds[at]), kinds.lastIndexOf(kinds[at])].includes(at);
  return [...controls.keys()].filter((at) => isEnd(at) && (withTheBar || !controls[at].closest(".bar")));
}"""
_RESET = "(settings) => { localStorage.clear(); localStorage[ginPreferences.key] = settings; }"


def double_tap_every_control(player, show, heights, with_the_bar):
    """What second taps got through to, by control."""
    page, finger, found = player.page, Finger(player), {}
    page.on("filechooser", lambda _: None)
    show(player)
    controls = page.locator(f"{'.dialog' if page.locator('.dialog').count() else 'body'} {CONTROLS}")
    screen = page.evaluate(_SCREEN)
    for number in controls.evaluate_all(_WORTH_TRYING, with_the_bar):
        page.set_viewport_size({"width": 390, "height": next(heights)})
        if page.evaluate(_SCREEN) != screen:
            page.evaluate(_RESET, PLAIN)
            page.context.clear_cookies()
            show(player)
            screen = page.evaluate(_SCREEN)
        name = controls.nth(number).evaluate("(node) => node.ariaLabel ?? node.textContent")
        finger.press(controls.nth(number))
        page.wait_for_timeout(250)  # for whatever the tap brings; the result holds before and after that
        page.wait_for_function("window.socket?.connected")
        found[number, name] = finger.tap_again()
    assert len(found) > 1
    return found


@pytest.mark.parametrize("screen", SCREENS)
def test_a_double_tap_on_any_control_does_one_thing(visit, screen):
    found = double_tap_every_control(
        visit(by="touch"), SCREENS[screen], itertools.cycle(HEIGHTS), screen == "curtain"
    )
    assert not any(found.values()), str(found)
