"""Breaks, stalls and awkward networks."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gin.rooms.clock import Clock, Speed
from tests.e2e.player import COMPUTER, DESKTOP, PHONE, SAME_DEVICE, seat_at
from tests.matches import KNOCKED, OPENING, room_with
from tests.networks import Network
from tests.wire import stored

WAITING = "Your move is waiting"
# Notes each time that the hand's size changes.
COUNT_CARDS = """() => {
  window.counts = [];
  const note = () => {
    const count = document.querySelectorAll('[data-zone="hand"] [data-card]').length;
    if (count !== counts.at(-1)) counts.push(count);
  };
  note();
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture
def network(server):
    with Network(server.port) as running:
        yield running


def cut(network, player):
    network.go_silent()
    network.drop_connections()
    player.page.wait_for_function("!socket.connected")


def test_a_move_made_in_a_break_waits_under_one_banner_and_is_then_made(visit, network):
    player = visit(network.url, size=(320, 568), outages=True).sit("/computer/easy", OPENING.play("take"))
    cut(network, player)
    player.play("discard AD")
    player.sees(WAITING)
    player.press("Menu")
    expect(player.page.get_by_role("alert").filter(visible=True)).to_have_count(1)
    expect(player.page.locator(".card.waiting")).to_have_attribute("data-card", "AD")
    for width, height in ((320, 568), (844, 390), DESKTOP):
        player.page.set_viewport_size({"width": width, "height": height})
        banner, bar = (player.page.locator(name).bounding_box() for name in (".offline", ".bar"))
        assert banner["y"] >= bar["y"] + bar["height"]
    network.recover()
    expect(player.button("Stock")).to_be_enabled()
    expect(player.page.locator(".offline")).to_be_empty()
    assert player.saved_moves(COMPUTER)[1] == "discard AD" and len(player.saved_moves(COMPUTER)) == 4


def test_on_one_device_the_hand_is_covered_at_the_discard_also_in_a_break(visit, network):
    player = visit(network.url, outages=True).sit(
        "/same-device", OPENING.play("pass").play("pass").play("draw")
    )
    player.press("Reveal my hand")
    player.sees("drew the three of diamonds")
    cut(network, player)
    player.play("discard AD")
    expect(player.cards).to_have_count(0)
    assert not re.search("three|Deadwood", player.page.locator(".table").inner_text().partition("Sort")[0])
    network.recover()
    player.sees("Player 2's turn")


def test_at_a_timed_table_a_break_is_not_called_safe(visit, rows, network):
    path, keys = stored(rows, replace(room_with(OPENING), clock=Clock(Speed.LEISURELY)))
    player = visit(network.url, outages=True).hold_seat(path, keys[0]).sit(path)
    cut(network, player)
    player.sees("your clock runs on")


def test_after_a_long_stall_the_card_does_not_come_back_first(visit, network):
    player = visit(network.url, outages=True, fresh=True)
    player.page.clock.install()
    player.sit("/computer/easy", OPENING.play("take"))
    page_id = player.page.evaluate("clientId")
    player.page.evaluate(COUNT_CARDS)
    network.go_silent()
    player.play("discard AD")
    player.sees(f"{WAITING} for the server")
    player.page.clock.run_for(9000)
    player.sees(f"The server cannot be reached. {WAITING}")
    player.page.clock.run_for(2000)  # past ten seconds in all
    network.recover()
    expect(player.button("Stock")).to_be_enabled()
    assert player.page.evaluate("[counts, clientId]") == [[11, 10], page_id]
    assert player.saved_moves(COMPUTER)[1] == "discard AD" and player.page.locator(".toast p").count() == 0


def test_a_save_whose_answer_was_lost_still_counts_once(visit, network):
    player = visit(network.url, outages=True).sit("/computer/easy", OPENING)
    player.page.wait_for_function("socket.io.engine.transport.name === 'websocket'")
    before = len(network.handshakes)
    player.page.evaluate("""() => {
      const put = Storage.prototype.setItem;
      Storage.prototype.setItem = function (key, text) {
        put.call(this, key, text);
        if (key !== "gin-rummy:computer") return;
        Storage.prototype.setItem = put;
        const { ws } = socket.io.engine.transport;
        ws.send = () => ws.close();
      };
    }""")
    player.play("take")
    expect(player.cards).to_have_count(11)
    assert player.saved_moves(COMPUTER) == ["take"] and len(network.handshakes) == before + 1


def test_a_discard_and_a_next_hand_outlast_a_restart_of_the_server_and_the_reload(visit, own_server):
    server = own_server()
    discarding, dealing = players = [
        visit(server.url, outages=True).sit("/same-device", match)
        for match in (OPENING.play("take"), KNOCKED)
    ]
    discarding.press("Reveal my hand")
    expect(discarding.cards).to_have_count(11)
    server.kill()
    for player in players:
        player.sees("The server cannot be reached")
    discarding.play("discard AD")
    dealing.press("Next hand")
    for player in players:
        player.sees(WAITING)
    server.start()
    for player, moves in ((discarding, ["take", "discard AD"]), (dealing, [])):
        player.sees("Player 2's turn")
        assert player.saved_moves(SAME_DEVICE) == moves


def test_an_online_move_made_in_a_break_reaches_the_friend_once(visit, rows, network):
    host, guest = visit(network.url, size=PHONE, outages=True), visit()
    seat_at(rows, OPENING, host, guest)
    cut(network, host)
    host.play("take")
    expect(host.button("Discard pile")).to_have_attribute("data-waiting", "")
    network.recover()
    expect(host.cards).to_have_count(11)
    guest.sees("Ada took the")
    assert host.page.locator(".toast p").count() == 0


@pytest.mark.parametrize("websockets", ["held", "opened"])
def test_the_game_is_played_where_a_websocket_hangs(visit, server, websockets):
    with Network(server.port, websockets=websockets) as network:
        player = visit(network.url, outages=True).sit("/computer/easy", OPENING)
        page_id = player.page.evaluate("clientId")
        player.play("take", "discard AD", "draw")
        expect(player.cards).to_have_count(11)
        assert player.page.evaluate("[clientId, socket.io.engine.transport.name]") == [page_id, "polling"]


def test_a_slow_handshake_is_waited_for(visit, network):
    player = visit(network.url, outages=True).sit("/computer/easy", OPENING)
    network.handshake, before = 6.5, len(network.handshakes)
    network.drop_connections()
    player.sees("The server cannot be reached")
    player.play("take")
    expect(player.cards).to_have_count(11)
    assert len(network.handshakes) == before + 1


def test_a_retry_of_the_pages_own_reloads_nothing(visit, network):
    player = visit(network.url, outages=True).sit("/computer/easy", OPENING)
    page_id = player.page.evaluate("clientId")
    player.page.evaluate("ack()")  # the server forgets what the page has confirmed
    player.play("take")
    expect(player.cards).to_have_count(11)
    player.page.evaluate("socket.io.engine.close(), socket.disconnect(), dispatchEvent(new Event('online'))")
    player.play("knock 9C")
    player.sees("You knock and score 64")
    assert player.page.evaluate("clientId") == page_id
