"""An evening with real cards, and what a club prints."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from gin.club import calendar, membership, running
from gin.club.event import EventTerms, Form, Venue
from gin.club.season import Season
from gin.rooms.tokens import new_secret
from tests.clubs import ADA, BEN, CYRUS, OLGA, MemberWire, StoredClub, as_member
from tests.wire import on_the_wire

TODAY = datetime.now(UTC).date()


def evening(rows, size=4, form=Form.SWISS, length=1, **terms):
    return StoredClub(rows, size, form, length, day=TODAY, venue=Venue.CARDS, **terms)


def cells(page):
    return [one["props"]["cells"] for one in page.elements.values() if "cells" in one.get("props", {})]


@on_the_wire
async def test_with_real_cards_nobody_is_called_to_a_table_or_said_to_be_absent(http, server, rows):
    club = evening(rows, minutes=30)
    club.do(OLGA, calendar.with_season, Season(1, "Winter", TODAY, TODAY), club.now)
    club.enter(OLGA, ADA, CYRUS, 50, 20, round_=1)
    home = f"/club/{club.club.id}"
    start, page = [
        await as_member(http, server.url, club.club, BEN, path) for path in ("/", f"{home}?event=1")
    ]
    wall = await MemberWire(http, server.url).open(f"{home}/event/{club.event.token}")
    await wall.until(lambda: wall.find("gin-clock") and cells(wall))
    await page.sees("Table 1: you play Olga")
    await start.sees("Tuesday Club")
    assert '["1","Ada","1","+30","1"]' in cells(wall)[0] and not page.find("Open a table")
    assert not re.search(
        "Not at the table|no table|Go to the table|Online with", start.heard + page.heard + wall.heard
    )


@on_the_wire
async def test_the_projector_says_when_time_is_up(http, server, rows):
    club = evening(rows, minutes=1)
    club.rows.change(
        club.club, lambda now: now.with_event(replace(club.event, round_ends_at=int(club.now) + 2))
    )
    wall = await MemberWire(http, server.url).open(f"/club/{club.club.id}/event/{club.event.token}")
    await wall.sees("Time is up")


@on_the_wire
async def test_typed_points_outlast_another_result_and_half_a_line_is_refused(http, server, rows):
    club = evening(rows)
    olga, ada = [
        await as_member(http, server.url, club.club, one, f"/club/{club.club.id}?event=1")
        for one in (OLGA, ADA)
    ]
    await olga.type("Points for Olga", "61")
    await ada.tap("Enter the result")
    for name, points in (("Ada", "100"), ("Cyrus", "3")):
        await ada.type(f"Points for {name}", points)
    await ada.tap("Save the result")
    await olga.tap("That is right", "Save the results")
    await olga.until(lambda: "Table 1: Give the points of both" in str(olga.notices))
    await olga.type("Points for Ben", "104")
    await olga.tap("Save the results")
    await olga.sees("Finished. First place: Ada")
    assert [one.points for one in club.counted] == [(100, 3), (104, 61)]


@on_the_wire
async def test_typed_points_outlast_a_reload_and_are_not_replaced_without_a_word(http, server, rows):
    club = evening(rows)
    olga = await as_member(http, server.url, club.club, OLGA, f"/club/{club.club.id}?event=1")
    for name, points in (("Olga", "07"), ("Ben", "104"), ("Ada", "20"), ("Cyrus", "100")):
        await olga.type(f"Points for {name}", points)
    await olga.until(lambda: olga.query.get("typed", "").endswith("20-100"))
    olga = await olga.go(f"{olga.path}?{urlencode(olga.query)}")
    await olga.sees("Pairings")
    ada = await as_member(http, server.url, club.club, ADA, olga.path + "?event=1")
    await ada.tap("Enter the result")
    for name, points in (("Ada", "100"), ("Cyrus", "20")):
        await ada.type(f"Points for {name}", points)
    await ada.tap("Save the result")
    await olga.until(
        lambda: "Table 2 got a result from elsewhere. You had typed 20–100." in str(olga.notices)
    )
    await olga.tap("Save the results")
    await olga.until(lambda: not olga.query.get("typed"))
    assert [one.points for one in club.counted] == [(104, 7)] and len(olga.notices) == 1


@on_the_wire
async def test_an_evening_that_starts_after_its_date_asks_for_the_day(http, server, rows):
    club = StoredClub(rows, 4)
    terms = EventTerms("Friday", Form.SWISS, day=TODAY - timedelta(7), venue=Venue.CARDS, hands=15)
    club.do(OLGA, running.created, new_secret(), terms, club.now)
    club.do(OLGA, running.entered, 1, range(1, 5), club.now)
    olga = await as_member(http, server.url, club.club, OLGA, f"/club/{club.club.id}?event=1")
    await olga.tap("Start round 1", "Today")
    await olga.sees("Pairings")
    assert club.rows.load(club.club.id).events[1].day == TODAY
    slips = await olga.go(f"/club/{club.club.id}?print=round&event=1")
    await slips.sees("Table 2")
    heads = [one.get("text") for one in slips.elements.values() if one["tag"] == "th"]
    assert heads.count("15") == 2


@on_the_wire
async def test_a_pad_takes_the_winners_points_and_sends_its_score_when_the_round_is_over(http, server, rows):
    club = evening(rows, hands=2)
    ada = await as_member(
        http, server.url, club.club, ADA, f"/pad?club={club.club.id}&match=1-1-{ADA}-{CYRUS}"
    )
    await ada.sees("This match counts for Friday")
    await ada.tap("Just give the winner's points")
    for seat, name in enumerate(("Ada", "Cyrus")):
        await ada.type("Winner", seat)
        await ada.type("Winner's points", "34")
        await ada.tap("Add hand")
        await ada.sees(f"{name} scores 34")
    await (ada := await ada.go("/pad")).until(lambda: ada.find("Winner's points"))
    await ada.tap("The round is over: send the score", "Save the result")
    await ada.sees("The event has this result: Ada and Cyrus drew, 34")


@on_the_wire
async def test_the_clubs_page_leads_with_the_notice_as_text_and_not_with_a_game(http, server, rows):
    club = evening(rows)
    olga, ada = [await as_member(http, server.url, club.club, one) for one in (OLGA, ADA)]
    await olga.tap("Organise", "Notice")
    await olga.type("Text of the notice", "<b>No meeting\non Tuesday")
    await olga.tap("Done")
    await ada.sees("<b>No meeting\non Tuesday")
    main = [one["props"]["label"] for one in ada.in_reach().values() if "primary" in one.get("class", ())]
    assert main == ["Open"] and ada.find("Look for a game") and "innerHTML" not in str(ada.elements)


@on_the_wire
async def test_a_league_has_a_grid_of_who_has_played_whom(http, server, rows):
    club = evening(rows, 3, Form.LEAGUE, 2)
    for round_, players in enumerate(((ADA, BEN), (BEN, ADA)), 1):
        club.enter(OLGA, *players, round_=round_)
    ada = await as_member(http, server.url, club.club, ADA, f"/club/{club.club.id}?event=1")
    await ada.until(lambda: cells(ada))
    assert '["1","Ada","×","1, 0",""],["2","Ben","0, 1","×",""]' in cells(ada)[0]


@on_the_wire
async def test_every_card_is_made_in_one_go_and_nobody_loses_their_device(http, server, rows):
    club = StoredClub(rows, 2)
    club.do(OLGA, membership.added, ["Zoe"])
    ada = await as_member(http, server.url, club.club, ADA)
    olga = await as_member(http, server.url, club.club, OLGA, f"/club/{club.club.id}?print=cards")
    await olga.tap("Make the cards")
    await olga.sees("shown only this once")
    adas, _, zoes = re.findall(r"/club/\w+#\w+", str(olga.elements))
    await (await ada.go(f"/club/{club.club.id}")).sees("Ladder")
    zoe = await MemberWire(http, server.url).open(zoes)
    await zoe.until(lambda: zoe.notices == ["Welcome, Zoe."])
    for link in (zoes, adas):
        await (await MemberWire(http, server.url).open(link)).sees("used in another browser already")
