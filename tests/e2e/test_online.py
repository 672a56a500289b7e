import re

import pytest
from playwright.sync_api import expect

import gin
from tests.e2e.conftest import PLAIN_HOST
from tests.e2e.player import invite, seat_at
from tests.matches import OPENING
from tests.networks import Network
from tests.secrecy import cards_named, may_know
from tests.servers import metric, wait_for


def stored_room(server, room):
    with server.rows() as rows:
        return rows.load(room.rpartition("/")[2])


def send(player, position, action):
    """An event that the page itself would not send."""
    player.page.evaluate(
        "([position, action]) => getElement(document.querySelector('.board')).$emit('act', position, action)",
        [position, action],
    )


@pytest.fixture
def table(visit, rows):
    host, guest = visit(), visit(by="touch")
    return host, guest, seat_at(rows, OPENING, host, guest)


@pytest.fixture
def wiretaps(server):
    with Network(server.port) as first, Network(server.port) as second, Network(server.port) as third:
        yield first, second, third


def test_no_byte_that_a_browser_gets_names_a_hidden_card(wiretaps, visit, server, rows):
    unzipped = {"extra_http_headers": {"Accept-Encoding": "identity"}}
    host, guest = visit(wiretaps[0].url, **unzipped), visit(wiretaps[1].url, by="touch", **unzipped)
    deal = OPENING.hand.deal._replace(salt="5a" * 16)
    room = seat_at(rows, OPENING.new_round(deal, gin.Rules(target=1)), host, guest)
    host.menu("This table", "Watchers")
    host.press("Ask Grace to agree")
    guest.press("Agree")
    host.sees("0 watchers")
    watcher = visit(wiretaps[2].url, **unzipped).open(f"/watch/{stored_room(server, room).watch}")
    found = []

    def check():
        hand = stored_room(server, room).table.match.hand
        for seat, player, wiretap in zip((1, 2, None), (host, guest, watcher), wiretaps, strict=True):
            player.page.wait_for_selector('[data-mode="over"]' if hand.result else '[data-mode="play"]')
            # NiceGUI's own files and the icons are the same for everyone, and such noise spells anything.
            noise = re.compile(r"/_nicegui/[\d.]+/static/|\.png|\.ico")
            answers = [answer for request, answer in wiretap.take_answers() if not noise.search(request)]
            assert not any("content-encoding" in answer.lower() for answer in answers)
            found.append(cards_named("\n".join(answers)))
            assert seat or not any(room[-32:] in answer or hand.deal.salt in answer for answer in answers)
            assert found[-1] | cards_named(player.page.content()) <= may_know(hand, seat)
        if len(found) == 9:
            guest.page.reload()

    check()
    assert list(map(len, found)) == [11, 11, 1], "the search finds the cards that are meant to be there"
    for player, moves in ((host, "take, discard AD"), (guest, "draw, discard KD"), (host, "draw, knock 9C")):
        player.play(*moves.split(", "))
        player.page.wait_for_selector('.table:not([data-why="discard"])')
        check()
    match = stored_room(server, room).table.match
    assert host.scores() == list(match.scores) == guest.scores()[::-1]
    (host, guest)[match.winner - 1].sees("You win the match")
    guest.sees_the_mark("Deal checked: the deck did not change")
    watcher.sees("wins the match")
    assert watcher.page.locator(".zone [data-card]").count() == 20
    [key] = [one["value"] for one in host.page.context.cookies() if one["httpOnly"]]
    assert key not in server.log and not cards_named(server.log)
    assert all(key.encode() not in file.read_bytes() for file in server.data.rglob("*") if file.is_file())
    guest.open("/history").sees(f"Grace {match.scores[1]}–{match.scores[0]} Ada")


def test_names_stay_text(visit):
    host, guest = visit(), visit()
    room = invite(host)
    host.page.get_by_label("Your name").fill("<b>A</b>{n}`${1}`")
    guest.open(room).sees("<b>A</b>{n}`${1}` would like to play")
    guest.page.get_by_label("Your name").fill("<img src=x onerror=alert(1)>")
    guest.press("Join")
    expect(host.page.locator(".name").last).to_have_text("<img src=x onerror=alert(1)>")
    guest.sees("<b>A</b>{n}`${1}` is playing")
    host.open().sees("Online with <img src=x onerror=a")


def test_copy_and_the_deal_check_work_on_plain_http(visit, server):
    url = f"http://{PLAIN_HOST}:{server.port}"
    host = visit(url)
    room = invite(host)
    assert host.page.evaluate("[navigator.clipboard, crypto.subtle]") == [None, None]
    expect(host.page.get_by_text("--host 0.0.0.0")).to_have_count(0)
    host.press("Copy")
    host.sees("Link copied")
    host.page.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'paste'}))"
    )
    host.page.press("#paste", "ControlOrMeta+v")
    expect(host.page.locator("#paste")).to_have_value(room)
    host.sit("/computer/easy", gin.Match.start(OPENING.hand.deal._replace(salt="0" * 32))).play(
        "take", "knock 9C"
    )
    host.sees_the_mark("Deal checked: the deck did not change")


def test_a_loopback_server_names_the_flag_and_the_share_sheet_gets_the_link(visit):
    host = visit()
    host.page.add_init_script("navigator.share = async (data) => { window.shared = data.url; }")
    room = invite(host)
    host.sees("--host 0.0.0.0")
    host.press("Share")
    assert host.page.evaluate("shared") == room


def test_the_title_calls_the_player_in_turn_and_an_offer_has_its_buttons(table):
    host, guest, _ = table
    expect(host.page).to_have_title(re.compile("^● Your turn"))
    expect(guest.page).to_have_title("Gin Rummy")
    send(guest, 0, "pass")
    guest.sees("It is not your turn.")
    before = host.look()["hand"]
    for player, answer in ((guest, "Decline"), (guest, "Agree")):
        host.press("New round")
        host.press("Yes, start again")
        guest.sees("wants a new round")
        player.press(answer)
        expect(guest.page.locator(".notice")).to_be_empty()
    expect(host.page.locator(".notice")).to_be_empty()
    assert host.look()["hand"] != before


def test_a_phone_that_sleeps_pauses_the_table_and_comes_back_with_no_tap(visit, own_server):
    server = own_server("--metrics", grace=2, reconnect=0.5)
    with Network(server.port) as network, server.rows() as rows:
        host, guest = visit(server.url).listening(), visit(network.url, outages=True)
        seat_at(rows, OPENING.play("pass"), host, guest)
        before, page_id = guest.look()["hand"], guest.page.evaluate("clientId")
        network.go_silent()
        host.sees("Paused: Grace is not connected")
        host.button("Discard pile").click(force=True)
        host.sees("paused until both players are here")
        network.drop_connections()
        guest.sees("The server cannot be reached")
        # Once the server has forgotten the page, an hour is no different.
        wait_for(lambda: metric(server, "gin_open_pages") == 1, "the page to be forgotten")
        network.recover()
        guest.page.wait_for_function("(old) => window.clientId && clientId !== old", arg=page_id)
        expect(guest.button("Pass")).to_be_enabled()
        assert guest.look()["hand"] == before
        host.sees("Grace is playing")
        assert "Grace is back" in "".join(host.frames)
        expect(host.page.locator(".toast")).to_be_empty()


def test_a_change_of_network_or_a_reload_is_not_noticed_by_the_other_player(visit, server, rows):
    with Network(server.port) as network:
        host, guest = visit().listening(), visit(network.url, outages=True)
        seat_at(rows, OPENING, host, guest)
        page_id = guest.page.evaluate("clientId")
        host.frames.clear()
        network.drop_connections()
        host.play("pass")
        guest.play("pass")
        expect(host.button("Stock")).to_be_enabled()
        assert guest.page.evaluate("clientId") == page_id
        guest.page.reload()
        guest.sees("Ada is playing")
        assert "Paused" not in "".join(host.frames)
