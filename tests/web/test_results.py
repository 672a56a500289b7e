"""A match ends once: what each player is told and has, whether or not they were looking."""

from dataclasses import replace
from functools import partial

import pytest

import gin
from gin.core.header import Hints
from gin.core.rules import STANDARD
from gin.rooms.tokens import digest
from storage.browser.saves import COMPUTER, SAME_DEVICE
from storage.db import ledger
from tests.backups import filed
from tests.matches import KNOCKED, OPENING, noting, room_with, whole_match
from tests.players import career_at, ledger_of, looking
from tests.positions import play
from tests.wire import WireTable, on_the_wire, opened, stored


async def resign(page):
    await page.menu("Resign", "Yes, resign")
    await page.sees("Matches won")


@on_the_wire
async def test_an_unnamed_guest_who_resigns_the_first_hand_has_lost_and_nobody_holds_the_deck(
    http, server, rows
):
    room = room_with(OPENING).renamed(digest("1"), "").renamed(digest("2"), "")
    host, guest = (await WireTable(http, server.url).enter(*stored(rows, room))).players
    await resign(guest)
    for page, seat, winner in ((host, 1, "You"), (guest, 2, "Player 1")):
        [match] = ledger_of(rows, page)
        record = looking(rows, page, partial(ledger.one, match_id=match.id)).record
        assert (match.seat, match.winner, gin.loads(record).winner) == (seat, 1, 1)
        assert OPENING.hand.deal.text not in record
        listed = await opened(http, server.url, "/history", page.saves)
        await listed.sees(f"Winner: {winner}")
        await listed.press("Export this match")
        await listed.until(lambda listed=listed: "download" in listed.calls)


@pytest.mark.parametrize(("address", "words"), [("/", "You won"), ("/history", "Winner: Ada")])
@on_the_wire
async def test_a_win_reaches_each_browser_of_a_player_who_was_away_when_the_friend_resigned_and_left(
    http, server, rows, address, words
):
    path, keys = stored(rows, replace(room_with(KNOCKED.next_hand()), relaxed=True))
    guest = await opened(http, server.url, path, key=keys[1])
    await resign(guest)
    await guest.menu("Leave this table", "Yes, leave")
    await guest.until(lambda: guest.opened)
    for _ in range(2):
        host = await opened(http, server.url, address, seats={path[-32:]: keys[0]})
        await host.sees(words)
        [won], [lost] = (career_at(rows, page).tallies for page in (host, guest))
        assert (won.wins, won.points) == ((1, 0), (64, 0)) == (lost.wins[::-1], lost.points[::-1])


@on_the_wire
async def test_a_match_that_ends_while_the_database_is_locked_waits_in_the_browser(http, own_server):
    server, save = own_server(), {COMPUTER: gin.dumps(noting(whole_match(), level="hard"))}
    with server.rows() as rows:
        with rows.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            page = await opened(http, server.url, "/computer", save)
            await page.until(lambda: any("This browser keeps it until" in one for one in page.notices))
        await page.tap("New round")
        await page.until(lambda: not page.match_is_over)
        await (await page.go("/history")).sees("You 116–94 Hard")
        assert list(page.saves) == [COMPUTER] and len(ledger_of(rows, page)) == 1


async def finished_on_one_device(http, server, **header):
    page = await opened(
        http, server.url, "/same-device", {SAME_DEVICE: gin.dumps(noting(whole_match(), **header))}
    )
    await page.sees("Matches won: 1–0")
    return page


async def type_name(page, name):
    await page.act("name 1")
    await page.type("Name of Player 1", name)
    await page.press("Save")


@on_the_wire
async def test_someone_new_at_a_finished_match_gets_a_new_one_and_no_win(http, server, rows):
    page = await finished_on_one_device(http, server, names=["Ada", "Grace"])
    await type_name(page, "Alan")
    await page.press("No, someone else is playing")
    await page.until(lambda: page.state["mode"] == "curtain")
    saved = gin.loads(page.saves[SAME_DEVICE])
    assert (saved.header.names, saved.scores) == (("Alan", "Grace"), (0, 0))
    assert [one.names for one in (*ledger_of(rows, page), *career_at(rows, page).tallies)] == [
        ("Ada", "Grace")
    ] * 2


@pytest.mark.parametrize("moves", [(), ("take",)])
@on_the_wire
async def test_a_newly_seated_person_inherits_no_head_start_no_hints_and_no_face(http, server, moves):
    match = play(OPENING.new_round(OPENING.hand.deal, replace(STANDARD, head_start=(30, 0))), *moves)
    match = noting(match, names=["Ada", "Grace"]).with_hints(Hints.FIRST)
    page = await opened(
        http, server.url, "/same-device", {SAME_DEVICE: gin.dumps(match)}, preferences={"firstFace": 3}
    )
    await page.until(lambda: page.state)
    await type_name(page, "Alan")
    await page.tap("No, someone else is playing", *(["Yes, start again"] if moves else []))
    await page.until(lambda: "Alan" in page.saves[SAME_DEVICE])
    header = gin.loads(page.saves[SAME_DEVICE]).header
    assert (header.rules, header.hints, header.helped, page.preferences["firstFace"]) == (
        STANDARD,
        None,
        False,
        0,
    )


@on_the_wire
async def test_a_name_over_player_1_inherits_the_tally_only_when_asked_to_and_a_tally_can_be_reset(
    http, server, rows
):
    page = await finished_on_one_device(http, server)
    await type_name(page, "Ada")
    await page.sees("Player 1 has a tally here. Is Ada the same person?")
    await page.press("Yes, keep the tally")
    await page.sees("Ada wins the match")
    listed = await opened(http, server.url, "/history", page.saves)
    await listed.sees("Ada against Player 2")
    await listed.press("Reset this tally")
    await listed.press("Yes, reset it")
    await listed.until(lambda: not listed.shows("Ada against Player 2"))
    await (await page.go()).sees("Ada wins the match")
    await page.settled()
    assert not career_at(rows, page).tallies and len(ledger_of(rows, page)) == 1


@on_the_wire
async def test_the_history_marks_imported_and_unfinished_matches(http, server):
    page = await opened(http, server.url, "/history", [filed(KNOCKED, "imported")])
    await page.sees("1 hand · Imported · Not finished")
