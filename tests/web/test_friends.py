"""Two friends, from the invitation to leaving: seats, offers, links and a restart."""

import asyncio
from urllib.request import Request, urlopen

import gin
from storage.browser.saves import COMPUTER
from tests.matches import KNOCKED, OPENING, before_the_last_move, room_with, whole_match
from tests.players import career_at
from tests.secrecy import cards_named
from tests.wire import WireTable, on_the_wire, opened, stored


async def invited(http, url, **facts):
    host = await opened(http, url, "/", **facts)
    await host.tap("Play with a friend")
    return await host.follow()


async def pick(page, preset, finish):
    await page.tap(preset)
    await page.tap(finish)


@on_the_wire
async def test_a_preview_takes_no_seat_one_of_two_joins_wins_and_the_other_sees_no_cards(http, server):
    host = await invited(http, server.url)
    for method in ("GET", "HEAD"):
        assert urlopen(Request(server.url + host.path, method=method)).status == 200
    rivals, heard = [await opened(http, server.url, host.path) for _ in range(2)], ([], [])
    for rival, frames in zip(rivals, heard, strict=True):
        rival.hear = frames.append
        await rival.until(lambda rival=rival: rival.find("Join"))
    await asyncio.gather(*(rival.tap("Join") for rival in rivals))
    for rival in rivals:
        await rival.until(lambda rival=rival: rival.state or rival.shows("This room is full"))
    assert sorted(len(cards_named("".join(frames))) for frames in heard) == [0, 11]


@on_the_wire
async def test_the_invited_friend_sees_the_rules_as_they_change(http, server):
    host = await invited(http, server.url, preferences={"rules": {"target": 150}})
    guest = await opened(http, server.url, host.path, headers={"Accept-Language": "de"})
    await guest.sees("Punkte zum Sieg: 150")
    await host.tap("Change the rules")
    await pick(host, "Quick", "Done")
    await guest.sees("Punkte zum Sieg: 50")
    await guest.tap("Join")
    await guest.sees("Bis 50")


@on_the_wire
async def test_two_matches_under_offered_rules_with_a_restart_and_a_rename(http, own_server):
    with (server := own_server()).rows() as rows:
        seats = stored(rows, room_with(before_the_last_move(whole_match())))
    host, guest = (await WireTable(http, server.url).enter(*seats)).players
    await guest.settled()
    await host.play(whole_match().hand.moves[-1])
    await host.sees("Matches won: 1–0")
    await guest.menu("This table", "Change my name")
    await guest.type("Your name (optional)", "Hopper")
    await guest.tap("Done")
    await host.sees("Hopper")
    await guest.menu("More", "Change the rules")
    await pick(guest, "Classic", "Offer a new round")
    await host.sees("Hopper offers a new round under other rules: Classic.")
    await asyncio.to_thread(lambda: (server.stop(), server.start()))
    await guest.go()
    await (await host.go()).tap("Read them")
    await host.sees("Bonus for gin: 20")
    await host.tap("Agree")
    await host.until(lambda: host.state["mode"] == "play")
    await host.menu("Resign", "Yes, resign")
    await host.sees("Matches won: 1–1")
    await host.act("scores")
    await host.sees("All your matches")
    with server.rows() as rows:
        [tally] = career_at(rows, host).tallies
    assert (tally.names[1], tally.wins) == ("Hopper", (1, 1))


@on_the_wire
async def test_a_lost_seat_is_given_back_and_the_match_is_resigned_and_left(http, server, rows):
    path, keys = stored(rows, room_with(OPENING.play("take")))
    host, old = (await WireTable(http, server.url).enter(path, keys)).players
    hands = host.hand, old.hand
    await host.menu("This table", "Give my friend their seat back", "Make the link")
    new = await opened(http, server.url, await host.link(), preferences={"muted": True})
    await new.sees("The hand in play is dealt again")
    await new.tap("Play here")
    for page in (host, new):
        await page.sees("so this hand was dealt again")
    await host.until(lambda: not host.dialog)
    assert host.hand != hands[0] and new.hand != hands[1]
    await (await old.go()).sees("Your seat went to another browser")
    await new.tap("Say something", "Too easy!")
    await host.until(lambda: "Grace: Too easy!" in host.spoken)
    await host.tap("Say something", "Ouch!")
    await host.menu("Resign", "Yes, resign")
    await new.sees("Matches won: 1–0")
    assert new.shows("Ada resigned") and "Ouch" not in str(new.spoken) and "groups" not in new.state["far"]
    host.saves[COMPUTER] = gin.dumps(KNOCKED)
    await (await host.go("/")).sees("Online with Grace")
    await host.sees("Against the computer")
    await host.tap("Remove", "Yes, leave")
    await new.sees("Ada has left this table")
    await host.until(lambda: not host.shows("Online with Grace"))
    await host.tap("Remove", "Yes, remove it")
    await host.until(lambda: COMPUTER not in host.saves)


@on_the_wire
async def test_a_relaxed_table_goes_on_while_one_is_away_and_an_invitation_can_be_withdrawn(http, own_server):
    url = own_server("--relaxed-days", "30").url
    host = await invited(http, url)
    room, guest = host.path, await opened(http, url, host.path)
    await host.type("Relaxed table", True)
    await guest.sees("30 days")
    await host.go("/help")
    await guest.type("Your name (optional)", "Grace")
    await guest.tap("Join")
    await guest.until(lambda: guest.state)
    await guest.go("/help")
    await (await host.go("/")).sees("Your turn")
    await host.tap("Continue")
    await host.play("pass")
    await host.go("/help")
    await (await guest.go(room)).sees("Since your last visit: Player 1 passed.")
    await guest.play("pass")
    await (await host.go(room)).sees("Since your last visit: Grace passed.")
    alone = await invited(http, url)
    unanswered = alone.path
    await (await alone.go("/")).tap("Remove", "Yes, withdraw it")
    await alone.until(lambda: not alone.shows("Waiting for your friend"))
    await (await guest.go(unanswered)).sees("expired")


@on_the_wire
async def test_both_agree_on_hints_and_on_taking_back_and_no_menu_has_more_than_eight_entries(
    http, server, rows
):
    ada, grace = (await WireTable(http, server.url).enter(*stored(rows, room_with(OPENING)))).players
    for folded, last in (
        ((), "Leave this table"),
        (("More",), "Fair deal"),
        (("This table",), "Use on another device"),
    ):
        await ada.menu(*folded)
        await ada.until(lambda last=last: ada.find(last))
        assert sum(one["tag"] == "q-btn" for one in ada.in_reach().values()) <= 8 + 1  # and Close
    await ada.tap("Hints")
    await ada.type("Who gets hints", 1)
    await ada.tap("Suggest it")
    await grace.sees("Ada would like to get hints.")
    await grace.tap("Agree")
    await ada.tap("Hint")
    await ada.until(lambda: ada.state.get("marked"))
    await ada.play("take", "discard 5H")
    await ada.menu("Take back my discard")
    await grace.sees("would like to take that discard back")
    await grace.tap("Agree")
    await ada.play("knock 9C")
    assert rows.load(ada.path[-32:]).table.match.hand.hinted == (0,)
