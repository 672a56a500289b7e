import json
from dataclasses import replace

from playwright.sync_api import expect

import gin
from gin.core.table import Table
from storage.db.club_rows import ClubRows
from tests.clubs import ADA, BEN, DORA, EMIL, FAY, OLGA, club_of, run_down_the_clock, stored_club
from tests.e2e.members import add_a_hand, as_member, fill, link_in, say_how_it_ended
from tests.matches import OPENING

TO_ONE = gin.Rules(target=1)


def sees_the_pairings(wall, *pairs):
    expect(wall.page.locator(".pairings b")).to_have_text([" – ".join(pair.split()) for pair in pairs])


def decide(organiser, pair, how):
    organiser.page.get_by_role("button", name=f"Decide: {pair}").click()
    organiser.page.locator(".dialog").get_by_role("button", name=how).click()


def enter(organiser, pair, winner, points):
    decide(organiser, pair, "Enter the result")
    say_how_it_ended(organiser, winner, dict.fromkeys(pair.split(" against "), 0) | {winner: points})


def test_an_evening_of_seven_members_and_three_swiss_rounds(visit, own_server):
    with (server := own_server()).rows() as rooms:
        club = stored_club(rooms, club_of(7, TO_ONE))
    olga, ada, dora, emil = (
        as_member(visit(server.url, outages=True), club, number).open(f"/club/{club.id}")
        for number in (OLGA, ADA, DORA, EMIL)
    )
    for number in (BEN, FAY):
        (fay := as_member(visit(server.url, outages=True), club, number)).open(f"/club/{club.id}").sees(
            "Ladder"
        )
    for name in ("Organise", "New event"):
        olga.press(name)
    fill(olga, "Name of the event", "Friday")
    olga.page.get_by_label("Clock", exact=True).select_option("3")
    olga.press("Create the event")
    for name in ("Open", "Sign up"):
        ada.press(name)
    olga.sees("1 player has signed up")
    ada.press("Withdraw from the event")
    ada.press("Yes, go ahead")
    olga.sees("0 players have signed up")
    for name in ("Add every member", "Organise", "Projector and printing"):
        olga.press(name)
    wall = visit(server.url, size=(1440, 900), outages=True).open(link_in(olga, "Link for the projector"))
    event = olga.page.url

    olga.press("Start round 1")
    sees_the_pairings(wall, "Olga Cyrus", "Ada Dora", "Ben Emil", "Fay")
    for player in (ada, dora, emil):
        player.press("Go to the table")
        player.page.wait_for_selector("gin-clock")
    olga.sees("Not at the table: Ben")

    server.kill()  # which lets the test choose a deal, and wear a clock down
    with server.rows() as rooms:
        _, adas, bens, _ = (one.table for one in ClubRows(rooms).load(club.id).events[1].current)
        room = rooms.load(adas)
        match = gin.Match.start(OPENING.hand.deal, room.table.match.header)
        assert rooms.save(room, replace(room, table=Table(match), revision=room.revision + 1))
        run_down_the_clock(rooms, bens, 1)
    server.start()
    emil.press("Claim the win")
    emil.sees("Ben ran out of time")
    for player in (ada, olga):
        player.page.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload'")
    ada.play("take", "knock 9C")
    wall.sees("64–0")
    ada.press("To the event")
    olga.press("Keep score on the pad")
    add_a_hand(olga, "Olga", 5, 45)
    olga.sees("The result counts for Friday")
    olga.press("To the event")

    olga.press("Start round 2")
    sees_the_pairings(wall, "Ada Fay", "Olga Emil", "Ben Cyrus", "Dora")
    ada.open("/help").press("Real cards")
    ada.sees("This match counts for Friday")
    wall.sees("Real cards")
    add_a_hand(ada, "Ada", 8, 3)
    wall.sees("Fay won · Not confirmed yet")
    fay.open(event).press("That is right")
    enter(olga, "Olga against Emil", "Emil", 40)
    decide(olga, "Ben against Cyrus", "Ben wins by forfeit")
    olga.sees("Round 2 is finished")
    olga.page.get_by_label("Round", exact=True).select_option("1")
    for name in ("Change: Olga against Cyrus", "Correct the result"):
        olga.press(name)
    say_how_it_ended(olga, "Cyrus", {"Cyrus": 20, "Olga": 0})
    sees_the_pairings(wall, "Ada Fay", "Olga Emil", "Ben Cyrus", "Dora")

    olga.press("Start round 3")
    sees_the_pairings(wall, "Fay Emil", "Ada Ben", "Cyrus Dora", "Olga")
    enter(olga, "Fay against Emil", "Emil", 15)
    enter(olga, "Ada against Ben", "Ben", 10)
    dora.open(event).press("Keep score on the pad")
    add_a_hand(dora, "Dora", 0, 25)
    for name in ("To the event", "Withdraw from the event", "Yes, go ahead"):
        dora.press(name)
    wall.sees("Dora withdrawn")
    wall.sees("Waiting for 1 match")
    olga.press("That is right")
    wall.sees("Finished. First place: Emil")
    byes = (64 + 0 + 20) // 3, (30 + 40 + 0) // 3, (15 + 10 + 50) // 3
    by_hand = [
        ("Emil", 3, 0 + 40 + 15),
        ("Fay", 2, byes[0] + 30 - 15),
        ("Ben", 2, 0 + 0 + 10),
        ("Dora withdrawn", 2, -64 + byes[1] + 50),
        ("Ada", 1, 64 - 30 - 10),
        ("Cyrus", 1, 20 + 0 - 50),
        ("Olga", 1, -20 - 40 + byes[2]),
    ]
    rows = [
        f"{place}{name}{wins}{margin:+}".replace("-", "−")
        for place, (name, wins, margin) in enumerate(by_hand, 1)
    ]
    expect(wall.page.get_by_role("table", name="Standings").locator("tbody tr")).to_have_text(rows)


def test_the_pad_is_ready_at_once_takes_a_double_tap_once_and_outlasts_a_reload(visit):
    player = visit(by="touch", shield=True, settings={"rules": {"gin_bonus": 20}})
    player.page.add_init_script(
        "navigator.wakeLock.request = async () => (window.isAwake = { release() {} })"
    )
    player.open("/pad")
    add_a_hand(player, "Player 2", 0, 14)
    player.sees("Player 2 scores 34. Player 1 deals.")
    player.page.wait_for_selector(".shield", state="hidden")
    player.button("Void hand").dblclick(delay=60)
    player.sees("2. Void")
    player.page.reload()
    sheet = player.page.get_by_role("table", name="Score sheet")
    expect(sheet.locator("tbody tr, tfoot tr")).to_have_text(["1. Gin+34", "2. Void", "Total034"])
    assert (
        player.page.evaluate("'isAwake' in window")
        and len(json.loads(player.stored("gin-rummy:pad"))["entries"]) == 2
    )
