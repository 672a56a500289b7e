"""What the pages say of a result, of a pad and of a table, and the ways on that they offer."""

import pytest

from gin.club import membership, running, scorekeeping, seating
from gin.club.event import Form
from gin.rooms.room import AWAY_MINUTES, Fixture
from tests.clubs import ADA, BEN, CYRUS, OLGA, StoredClub, as_member, key, stored_table
from tests.matches import KNOCKED
from tests.players import ledger_of
from tests.web.test_pad import enter
from tests.wire import on_the_wire


async def typing(page, **points):
    for name, figure in points.items():
        await page.type(f"Points for {name}", str(figure))


async def refused(page, cause):
    await page.tap("Save the result")
    await page.until(lambda: cause in str(page.notices))


@on_the_wire
async def test_points_choose_the_winner_and_another_needs_a_reason(http, server, rows):
    club = StoredClub(rows)
    olga = await as_member(http, server.url, club.club, OLGA)
    for chooses in (False, True):
        await olga.tap("Enter a result")
        await olga.choose("Opponent", ADA)
        await typing(olga, Olga=61)
        await refused(olga, "points of both players")
        await typing(olga, Ada=104)
        if chooses:
            await olga.type("Who won?", 0)
            await refused(olga, "Olga has not got more points")
            await olga.choose("The winner has not got more points. Why?", 1)
        await olga.tap("Save the result")
        await olga.sees("By resignation" if chooses else "Ada beat Olga")
        await olga.until(lambda: not olga.dialog)
        olga.notices.clear()
    assert [(one.winner, one.points) for one in club.counted] == [(ADA, (104, 61)), (OLGA, (61, 104))]


@on_the_wire
async def test_a_dispute_shows_both_versions_and_everyone_concerned_is_told(http, server, rows):
    (club := StoredClub(rows)).enter(ADA, ADA, BEN, 104, 61)
    ada = await as_member(http, server.url, club.club, ADA, "/help")
    ben, olga = [await as_member(http, server.url, club.club, one) for one in (BEN, OLGA)]
    await ben.tap("That is wrong")
    await typing(ben, Ada=61, Ben=104)
    await ben.tap("Save the result")
    for page in (ada, olga):
        await page.sees("A result is disputed")
    await olga.until(lambda: olga.shows("Ada says: Ada beat Ben") and olga.shows("Ben says: Ben beat Ada"))
    assert not olga.find("That is right")
    await olga.tap("Count this version", nth=1)
    await ada.until(lambda: not ada.shows("A result is disputed"))
    assert [one.winner for one in club.counted] == [BEN]


@on_the_wire
async def test_a_withdrawn_entry_is_told_until_it_has_been_seen(http, server, rows):
    club = StoredClub(rows)
    club.do(ADA, scorekeeping.withdrawn, club.enter(ADA, ADA, BEN))
    ben = await as_member(http, server.url, club.club, BEN, "/")
    await ben.sees("An entry was withdrawn: Ada beat Ben")
    await ben.tap("Got it")
    await ben.until(lambda: not ben.shows("An entry was withdrawn"))


@pytest.mark.parametrize("cause", ["a swap", "a forfeit"])
@on_the_wire
async def test_a_pad_says_that_it_no_longer_counts(http, server, rows, cause):
    club = StoredClub(rows, 4, Form.SWISS)
    ada = await as_member(
        http, server.url, club.club, ADA, f"/pad?club={club.club.id}&match=1-1-{ADA}-{CYRUS}"
    )
    await ada.sees("This match counts for Friday")
    if cause == "a swap":
        club.do(OLGA, running.swapped, Fixture(1, 1), ADA, BEN, club.now)
    else:
        club.enter(OLGA, CYRUS, ADA, round_=1, forfeit=True)
    await (ada := await ada.go("/pad")).sees("This pad no longer counts for Friday")
    await enter(ada, 1, "0", "80")
    await ada.sees("Ada wins the match")
    await ada.settled(0.1)
    assert ada.shows("no longer counts") and not [one for one in club.results if one.entered_by == ADA]


@on_the_wire
async def test_a_second_pad_leaves_the_score_and_a_refused_correction_is_said(http, server, rows):
    club = StoredClub(rows, 4, Form.SWISS)
    path = f"/pad?club={club.club.id}&match=1-1-{ADA}-{CYRUS}"
    ada = await as_member(http, server.url, club.club, ADA, path)
    wall = await ada.go(f"/club/{club.club.id}/event/{club.event.token}")
    await ada.sees("This match counts for Friday")
    await enter(ada, 1, "0", "9")
    await wall.sees("34–0")
    cyrus = await as_member(http, server.url, club.club, CYRUS, path)
    await cyrus.sees("Another device keeps the score")
    assert wall.shows("34–0")
    await enter(ada, 1, "0", "80")
    await (await cyrus.go(f"/club/{club.club.id}")).tap("That is right")
    await ada.sees("The result counts for Friday")
    await ada.press("1. Gin")
    await enter(ada, 1, "0", "10", "Save the hand")
    await ada.sees("The club has another result, which only an organiser can change: Ada beat Cyrus, 139")


@on_the_wire
async def test_a_leagues_table_closes_with_its_last_day_and_says_so(http, own_server):
    with (server := own_server(grace=0.1)).rows() as rows:
        club = StoredClub(rows, 4, Form.LEAGUE)
        table = club.seat(ADA, BEN, event=1)
        club.do(OLGA, running.under, 1, club.event.terms._replace(until=int(club.now) + 3), club.now)
    ada = await as_member(http, server.url, club.club, ADA, f"/room/{table}")
    await ada.sees("This table has been closed, and counts for nothing more")


@on_the_wire
async def test_a_knockouts_correction_asks_about_what_followed(http, server, rows):
    club = StoredClub(rows, 4, Form.KNOCKOUT)
    first, _ = (club.enter(OLGA, *players, round_=1) for players in ((OLGA, CYRUS), (ADA, BEN)))
    club.start()
    club.enter(OLGA, OLGA, ADA, round_=2)
    olga = await as_member(http, server.url, club.club, OLGA, f"/club/{club.club.id}?result={first.id}")
    await olga.tap("Correct the result")
    await typing(olga, Olga=3, Cyrus=100)
    await olga.tap("Save the result")
    await olga.sees("Round 2: Olga against Ada")
    await olga.tap("Yes, go ahead")
    await olga.sees("Cyrus beat Olga")
    cyrus = await as_member(http, server.url, club.club, CYRUS, f"/club/{club.club.id}?event=1")
    await cyrus.sees("you play Ada")
    await cyrus.tap("Open a table")
    await cyrus.until(lambda: cyrus.find("Go to the table"))


@on_the_wire
async def test_a_player_whose_opponent_presses_later_is_told_and_has_a_way_on(http, server, rows):
    club = StoredClub(rows)
    [table] = club.do(OLGA, seating.seated_by_organiser, ADA, BEN, False, club.now).opened
    ada = await as_member(http, server.url, club.club, ADA, f"/room/{table.id}")
    await ada.sees("Ben has not come yet")
    await (await as_member(http, server.url, club.club, BEN, "/help")).tap("Later")
    await ada.sees("Ben has said: later")
    await ada.tap("Leave this table")
    await ada.until(lambda: ada.opened == f"/club/{club.club.id}")
    assert not club.results


@on_the_wire
async def test_so_has_one_whose_opponent_was_removed(http, server, rows):
    club = StoredClub(rows)
    table = stored_table(rows, club.club, ADA, BEN, KNOCKED)
    club.do(OLGA, membership.left, BEN)
    ada = await as_member(http, server.url, club.club, ADA, f"/room/{table.id}")
    await ada.sees("This match does not count")
    await ada.tap("To the club")
    await ada.until(lambda: ada.opened == f"/club/{club.club.id}")


@on_the_wire
async def test_whoever_leaves_a_rated_table_loses_in_the_club_and_in_both_histories(http, server, rows):
    club = StoredClub(rows)
    path = f"/room/{stored_table(rows, club.club, ADA, BEN, KNOCKED, relaxed=True).id}"
    ada, ben = [await as_member(http, server.url, club.club, one, path) for one in (ADA, BEN)]
    await ben.menu("Leave this table")
    await ben.sees("after its first hand is resigning")
    await ben.tap("Yes, leave")
    await ada.sees("The club has the result")
    assert [one.is_win for page in (ada, ben) for one in ledger_of(rows, page)] == [True, False]
    assert club.counted[0].players == (ADA, BEN)


@on_the_wire
async def test_the_win_is_offered_once_the_other_has_stayed_away(http, server, rows):
    club = StoredClub(rows)
    table = stored_table(rows, club.club, ADA, BEN, KNOCKED)
    club.at(table.id, lambda room: room.visited(key(BEN), club.now - 60 * AWAY_MINUTES + 3))
    ada = await as_member(http, server.url, club.club, ADA, f"/room/{table.id}")
    await ada.tap("Claim the win")
    await ada.sees("The club has the result")
    assert club.counted[0].players == (ADA, BEN)
