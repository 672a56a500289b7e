"""Each gesture does one thing, on the screen that it was aimed at."""

from playwright.sync_api import expect

import gin
from tests.e2e.fingers import Finger, centre
from tests.e2e.player import COMPUTER, SAME_DEVICE, invite
from tests.matches import KNOCKED, OPENING, whole_match
from tests.networks import Network

SIZE = (390, 720)


def test_a_double_tap_on_same_device_or_on_closing_a_dialog_shows_no_cards(visit):
    player = visit(by="touch", shield=True, size=SIZE).open()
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
    player = visit(by="touch", shield=True, size=SIZE).sit("/same-device", OPENING.play("take"))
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
    player = visit(by="touch", shield=True, size=SIZE).sit("/computer/easy", OPENING.play("take"))
    finger = Finger(player)
    player.select("AD")
    finger.press(player.button("Discard pile"))
    expect(player.button("Stock")).to_be_enabled()
    assert finger.tap_again() == [] and len(player.saved_moves(COMPUTER)) == 4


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
    player = visit(by="touch", shield=True, size=SIZE).sit("/computer/easy", OPENING.play("take"))
    point, before = centre(player.button("Discard")), player.page.evaluate("Date.now() / 1000")
    visit(beside=player).idle().store(COMPUTER, KNOCKED)
    player.sees("You knock and score 64")
    player.page.wait_for_selector(".shield", state="hidden")
    Finger(player).tap(point, at=before + 0.01)
    player.menu("Score sheet")
    assert gin.loads(player.stored(COMPUTER)).number == 1


def test_quick_deliberate_play_loses_no_tap_however_slow_the_answer(visit, server):
    position = OPENING.play("pass").play("pass")
    with Network(server.port) as network:
        player = visit(network.url, shield=True, by="touch", size=SIZE, outages=True).sit(
            "/same-device", position
        )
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
    player = visit(by="touch", shield=True, size=SIZE).sit("/computer/easy", KNOCKED)
    player.open("/computer?review=1-0")
    finger = Finger(player)
    finger.press(player.button("Next move"))
    assert len(finger.tap_again()) == 6
    expect(player.page.get_by_role("slider")).to_have_value("2")


def double_tap(player, control, brings):
    """One guard watches every button, switch and choice, so only what the first tap brings differs."""
    finger = Finger(player)
    finger.press(player.button(control) if isinstance(control, str) else control)
    expect(brings).to_be_visible()
    assert finger.tap_again() == [], control


def test_a_double_tap_does_one_thing_when_a_dialog_opens_changes_or_closes(visit):
    player = visit(by="touch", shield=True, size=(390, 568)).sit("/computer/easy", KNOCKED)
    page, undisturbed = player.page, player.page.locator("body:not(:has(.q-dialog)) .table")
    double_tap(player, "Review", player.button("Close the review"))
    double_tap(player, "Close the review", player.button("Next hand"))
    double_tap(player, "New round", player.button("Yes, start again"))
    double_tap(player, "Yes, start again", undisturbed.get_by_role("button", name="Pass"))
    double_tap(player, "Menu", player.button("Settings"))
    double_tap(player, "Settings", page.get_by_role("radio", name="Dark"))
    switch = page.get_by_role("switch", name="Four-colour deck")
    switch.scroll_into_view_if_needed()
    double_tap(player, switch, page.get_by_role("switch", name="Four-colour deck", checked=True))
    double_tap(player, "Close", undisturbed)
    assert player.saved_moves(COMPUTER) == []


def test_a_double_tap_does_one_thing_when_another_page_loads(visit):
    player = visit(by="touch", shield=True, size=(390, 844)).open("/history")
    page = player.page
    player.upload(gin.dumps(OPENING).encode())
    double_tap(player, "Play on with two players here", player.button("Reveal my hand"))
    double_tap(player, "Reveal my hand", player.button("Pass"))
    player.menu("Settings")
    double_tap(
        player, page.get_by_role("radio", name="Deutsch"), page.locator('[lang="de"] .table[data-mode]')
    )
    assert player.saved_moves(SAME_DEVICE) == []
