import io
import re

import openpyxl
from playwright.sync_api import expect

from gin.club import seating
from storage.db.club_rows import ClubRows
from tests.clubs import ADA, BEN, key, membership_of, stored_club
from tests.e2e.endings import ONE_HAND
from tests.e2e.members import (
    enter_a_result,
    fill,
    follow,
    join,
    link_in,
    say_how_it_ended,
    sees_the_ladder,
    start_a_club,
)
from tests.e2e.player import play_online_match
from tests.matches import OPENING

ROOM = re.compile(r"/room/[0-9a-f]{32}$")


def test_a_club_from_its_start_to_a_corrected_result(visit, server):
    """A first match to 1 is worth 4 × 5 × √(1/20) × ½ = 2.2 points of rating."""
    olga = visit(settings=ONE_HAND)
    invitation = start_a_club(olga, "Olga")
    ada, ben, cy = (visit(by=by) for by in ("touch", "mouse", "keyboard"))
    [club] = {join(one, invitation, name) for one, name in ((ada, "Ada"), (ben, "Ben"), (cy, "Cy"))}
    sees_the_ladder(olga, *((name, 1500, 0, 0) for name in ("Ada", "Ben", "Cy", "Olga")))

    ada.press("Look for a game")
    ben.sees("Ada is looking for a game.")
    ben.press("Look for a game")
    for player in (ada, ben):
        player.page.wait_for_url(ROOM)
        player.page.wait_for_selector('[data-mode="play"]:not([data-why="paused"])')
    olga.sees("Ada against Ben")
    play_online_match(ada, ben)
    won, lost = ("Ada", "Ben") if ada.scores()[0] else ("Ben", "Ada")
    sees_the_ladder(olga, (won, 1502, 1, 0), ("Cy", 1500, 0, 0), ("Olga", 1500, 0, 0), (lost, 1498, 0, 1))

    ada.open(club).press("My membership")
    for name in ("New personal link", "Make the link"):
        ada.press(name)
    tablet = visit().open(link := link_in(ada, "Personal link"))
    tablet.sees("Welcome, Ada.")
    assert tablet.page.url == club
    follow(tablet, f"{won} beat {lost}")
    tablet.press("Review")
    tablet.press("The whole hand")
    tablet.sees("accuracy")

    ben.open(club)
    enter_a_result(ben, "Cy", "Cy", {"Cy": 104, "Ben": 61})
    olga.sees("Waiting for Cy to agree.")
    sees_the_ladder(olga, (won, 1502, 1, 0), ("Cy", 1500, 0, 0), ("Olga", 1500, 0, 0), (lost, 1498, 0, 1))
    enter_a_result(cy, "Ben", "Cy", {"Cy": 104, "Ben": 16})
    ben.sees("A result is disputed")
    olga.sees("Cy says: Cy beat Ben, 104")
    olga.page.locator(".entry", has_text="Ben says").get_by_role("button", name="Count this version").click()
    first = int(won == "Ben")
    adas = ("Ada", 1502 - 4 * first, 1 - first, first)
    rows = [adas, ("Ben", 1496 + 4 * first, first, 2 - first), ("Cy", 1502, 1, 0), ("Olga", 1500, 0, 0)]
    assert_ladder(olga, rows)

    follow(olga, "Cy beat Ben")
    olga.press("Correct the result")
    say_how_it_ended(olga, "Ben", {"Ben": 104, "Cy": 61})
    cy.sees("Corrected by an organiser")
    rows[1:3] = ("Ben", 1500 + 4 * first, first + 1, 1 - first), ("Cy", 1498, 0, 1)
    assert_ladder(cy, rows)
    assert link.partition("#")[2] not in server.log

    olga.open(club).press("Organise")
    olga.press("Add members by name")
    olga.page.get_by_label(re.compile("^Names")).fill("Di Fox, Ed Ray, 01632 960123, ada")
    olga.press("Check the list")
    olga.sees("01632 960123 – not a name")
    olga.press("Add them")
    olga.sees("2 members were added")
    fill(di := visit(by="touch").open(invitation), "Your name", "di fox")
    for player, name in ((di, "Join"), (di, "Yes, that is me"), (olga, "Yes, that is Di Fox")):
        player.press(name)
    di.page.wait_for_url(club)
    for name in ("Organise", "Download spreadsheets"):
        olga.press(name)
    with olga.page.expect_download() as download:
        olga.press("Download the workbook")
    members = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))["Members"]
    assert [cell.value for cell in members["B"]] == ["Name", "Olga", "Ada", "Ben", "Cy", "Di Fox", "Ed Ray"]


def assert_ladder(player, rows):
    """Ratings that are shown alike may stand in either order."""
    for name, rating, won, lost in rows:
        expect(player.page.get_by_role("row", name=name)).to_contain_text(f"{name}{rating}{won}–{lost}")
    shown = (
        player.page.get_by_role("table", name="Ladder").locator("tbody td:nth-of-type(2)").all_inner_texts()
    )
    assert shown == sorted(shown, reverse=True)


def test_a_call_leaves_the_cards_their_room_at_the_largest_print_and_no_trace_once_answered(visit, rows):
    club = stored_club(rows)
    player = visit(locale="de", size=(320, 568), settings={"print": "largest"}).idle()
    player.store(*next(iter(membership_of(club, ADA).items())))
    ClubRows(rows).change(
        club, lambda club: seating.challenged(club, key(BEN), ADA, True, True, (), rows.clock())
    )
    player.sit("/computer/easy", OPENING).page.wait_for_selector(".calls > p")
    player.page.wait_for_function("document.querySelector('.near [data-card]').offsetHeight > 50")
    player.open("/help").touch(player.page.locator(".calls .quiet"))
    player.page.wait_for_selector(".calls", state="hidden")
