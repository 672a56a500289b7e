"""What a room's page, the watchers' and the start page say as a room changes."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import sqlalchemy as sa

from gin.core.rules import PRESETS, differences
from gin.rooms.seat import Reaction
from gin.rooms.tokens import new_secret
from tests.matches import KNOCKED, OPENING, room_with, whole_match
from tests.servers import ClockedServer, wait_for
from tests.wire import Wire, WireTable, on_the_wire, opened, stored


async def start_page(http, server, *seats):
    return await opened(http, server.url, "/", seats={path[-32:]: key for path, key in seats})


async def seated(http, server, path, key):
    page = await opened(http, server.url, path, key=key)
    await page.until(lambda: page.state)
    return page


def count(page, text):
    return sum(element.get("text") == text for element in page.elements.values())


@on_the_wire
async def test_the_start_page_follows_a_friend_who_joins_and_moves(http, server, rows):
    room = room_with(OPENING)
    path, [key] = stored(rows, replace(room, seats=room.seats[:1], relaxed=True))
    start = await start_page(http, server, (path, key))
    await start.sees("Waiting for your friend")
    guest = await opened(http, server.url, path)
    await guest.press("Join")
    await start.sees("Your turn")
    await (await seated(http, server, path, key)).act("pass")
    await start.sees("Waiting for Player 2")
    await guest.until(lambda: guest.state.get("legal"))
    await guest.act("pass")
    await start.sees("Your turn")


@on_the_wire
async def test_the_start_page_asks_for_no_result_that_was_seen(http, server, rows):
    path, keys = stored(rows, replace(room_with(OPENING), relaxed=True))
    own, friends = [await start_page(http, server, (path, key)) for key in keys]
    host = await seated(http, server, path, keys[0])
    await host.act("take")
    await host.until(lambda: host.state["step"] == 1)
    await host.act("knock 9C")
    await friends.sees("See the result")
    await own.sees("Ready for the next hand?")


@on_the_wire
async def test_every_table_is_listed_and_those_that_wait_come_first(http, server, rows):
    waiting = [stored(rows, room_with(OPENING)) for _ in range(32)]
    dead = [(new_secret(), new_secret()) for _ in range(200)]
    oldest, [own, _] = stored(rows, room_with(OPENING))
    start = await start_page(http, server, *[(path, keys[1]) for path, keys in waiting], *dead, (oldest, own))
    await start.sees("Your turn")
    await start.press("Show more")
    await start.until(lambda: count(start, "Online with Ada") == 32)
    assert not start.saves


@on_the_wire
async def test_listing_a_table_reads_none_of_its_hands(http, server, rows):
    path, keys = stored(rows, room_with(KNOCKED.next_hand()))
    with rows.engine.begin() as connection:
        connection.execute(sa.text("UPDATE past_hand SET hand = '' WHERE room_id = :id"), {"id": path[-32:]})
    await (await start_page(http, server, (path, keys[0]))).sees("Score 64–0, hand 2")


@on_the_wire
async def test_a_damaged_room_says_so_and_hides_no_other(http, server, rows):
    healthy, damaged = (
        (path, keys[0]) for path, keys in (stored(rows, room_with(OPENING)) for _ in range(2))
    )
    with rows.engine.begin() as connection:
        damage = sa.text("UPDATE room SET hand = substr(hand, 9), summary = '' WHERE id = :id")
        connection.execute(damage, {"id": damaged[0][-32:]})
    await (await opened(http, server.url, damaged[0], key=damaged[1])).sees("This room is damaged")
    start = await start_page(http, server, healthy, damaged)
    await start.sees("This save cannot be read")
    await start.sees("Online with Grace")
    assert healthy[0] in {one.get("props", {}).get("data-go") for one in start.elements.values()}


@on_the_wire
async def test_nothing_that_needs_a_friend_who_has_left_is_offered_and_they_are_told_that_they_left(
    http, server, rows
):
    table = await WireTable(http, server.url).enter(*stored(rows, room_with(KNOCKED)))
    host, guest = table.players
    assert host.offers("Next hand")
    await guest.act("menu")
    await guest.press("Leave this table")
    await guest.press("Yes, leave")
    await host.sees("Grace has left this table")
    await host.menu("This table")
    await host.until(lambda: host.offers("Give my friend their seat back"))
    needing = ("Next hand", "New round", "Watchers", "Resign", "Change the rules", "Say something")
    assert not any(map(host.offers, needing))
    await guest.until(lambda: guest.opened)
    await (await opened(http, server.url, table.path, key=guest.key)).sees("You have left this table")


@on_the_wire
async def test_a_match_that_is_over_is_not_paused_and_a_new_round_can_be_offered(http, server, rows):
    path, keys = stored(rows, room_with(whole_match()))
    host = await seated(http, server, path, keys[0])
    assert host.match_is_over and not host.shows("Paused")
    await host.act("new round")
    await host.sees("You offered a new round")


@on_the_wire
async def test_a_watcher_is_told_of_a_pause(http, server, rows):
    token = new_secret()
    path, keys = stored(rows, replace(room_with(OPENING), watch=token))
    await seated(http, server, path, keys[0])
    watcher = await opened(http, server.url, f"/watch/{token}")
    await watcher.sees("Paused: Grace is not connected")
    await seated(http, server, path, keys[1])
    await watcher.sees("Ada is playing…")


@on_the_wire
async def test_a_reaction_greets_only_someone_who_has_not_seen_it(http, server, rows):
    path, keys = stored(rows, room_with(OPENING).noting(1, visited_at=5))
    room = rows.load(path[-32:])
    rows.save(room, replace(room.noting(2, reaction=Reaction.HELLO, reacted_at=9), revision=1))
    host, guest = (await WireTable(http, server.url).enter(path, keys)).players
    await host.until(lambda: "Grace: Hello!" in host.spoken)
    await asyncio.sleep(1)  # these times are whole seconds
    await guest.act("react")
    await guest.press("Ouch!")
    await host.until(lambda: "Grace: Ouch!" in host.spoken)
    await host.act("pass")
    await host.until(lambda: host.state["step"])
    seats = rows.load(room.id).seats
    assert seats[0].visited_at >= seats[1].reacted_at > 9
    assert (await seated(http, server, path, keys[0])).spoken == []


@on_the_wire
async def test_a_wish_is_shown_to_both_while_the_next_hand_is_on_offer(http, server, rows):
    host, guest = (await WireTable(http, server.url).enter(*stored(rows, room_with(KNOCKED)))).players
    await host.act("next hand")
    await host.menu("This table", "Relaxed table", "Suggest a relaxed table")
    await guest.sees("Ada suggests a relaxed table")
    await host.sees("Waiting for Grace to agree")
    assert guest.shows("Ada is ready for the next hand") and guest.offers("Next hand")


@on_the_wire
async def test_every_page_opens_under_every_preset(http, server):
    position = "/analysis?hand=AS+2S+3S+7H+7D+9S+KS+JH+5H+3D&pile=QD+7C&score=40-30"
    tables = ("/same-device", "/computer/easy", "/again", "/learn", "/daily")
    texts = {"/": "Play the computer", "/help": "Keyboard", "/my-game": "Milestones", "/study": "Five rules"}
    for name, rules in PRESETS.items():
        chosen = {"pace": "instant", "rules": differences(rules)}
        for path in (*tables, f"{position}&rules={name}", *texts, "/analysis", "/puzzles"):
            page = await opened(http, server.url, path, preferences=chosen)
            text = texts.get(path) or {"/analysis": "Or type them", "/puzzles": "Finding a puzzle"}.get(path)
            await page.until(lambda page=page, text=text: page.shows(text) if text else page.state)
            assert not page.failures, (name, path)
            await page.close()


@on_the_wire
async def test_a_visit_tells_of_nothing_that_was_seen_and_is_dated_by_its_end(http, tmp_path):
    with ClockedServer(tmp_path, datetime(2027, 1, 2, tzinfo=UTC)) as server, server.rows() as rows:
        path, keys = stored(rows, replace(room_with(OPENING), relaxed=True))
        ada, grace = (await WireTable(http, server.url).enter(path, keys)).players
        server.wait(hours=2)
        await ada.act("pass")
        await grace.until(lambda: grace.state.get("legal"))
        await grace.settled()
        await grace.close()
        await asyncio.to_thread(
            wait_for,
            lambda: rows.load(path[-32:]).seats[1].visited_at == server.now.timestamp(),
            "the visit's end",
        )
        again = await Wire(http, server.url, keys[1]).open(path)
        await again.until(lambda: again.state.get("legal"))
        assert not again.shows("Since your last visit")
