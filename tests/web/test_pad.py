import json

import pytest

from storage.browser import pad
from storage.browser.bringing import meanings
from tests.clubs import ADA, BEN, CYRUS, all_results, as_member, stored_club
from tests.players import career_at, ledger_of
from tests.positions import DATA
from tests.wire import on_the_wire, opened

KEY, FROZEN = pad.DOCUMENT.key, (DATA / "formats" / "pad-1.json").read_text()


async def enter(page, knocker, own, defenders, button="Add hand"):
    """The last fields of each name are a dialog's."""
    await page.until(lambda: page.find(button))
    for name, value in (
        ("Knocker", knocker - 1),
        ("Knocker's deadwood", own),
        ("Defender's deadwood", defenders),
    ):
        await page.emit(name, value, last=True)
    await page.emit(button)


def tally(rows, page):
    return next((one[2:5] for one in career_at(rows, page).tallies), None)


@on_the_wire
async def test_a_finished_pad_counts_once_in_the_tally_however_it_is_corrected(http, server, rows):
    page = await opened(http, server.url, "/pad")
    await enter(page, 1, "12", "20")
    await page.until(lambda: page.notices == ["A knock needs 10 or less, not 12"])
    await enter(page, 1, " 0 ", "80")
    await page.emit("Add hand")  # a second tap
    await page.sees("Player 1 wins the match")
    assert tally(rows, page) == ((1, 0), (105, 0), (1, 0))
    for knocker, defenders, then, expected in (
        (2, "90", "Player 2 wins", ((0, 1), (0, 115))),
        (2, "9", "scores 34", None),
    ):
        await page.press("1. Gin")
        await enter(page, knocker, "0", defenders, "Save the hand")
        await page.until(lambda then=then: page.shows(then) and not page.find("Save the hand"))
        assert (tally(rows, page) and tally(rows, page)[:2]) == expected


@on_the_wire
async def test_a_second_tab_cannot_overwrite_a_hand_that_it_has_not_seen(http, server):
    first, second = [await opened(http, server.url, "/pad") for _ in range(2)]
    await enter(first, 1, "2", "20")
    await first.sees("scores 18")
    await second.sees("Who knocked?")
    second.saves = first.saves
    await enter(second, 2, "2", "30")
    await second.until(lambda: second.notices and second.shows("scores 18"))


@on_the_wire
async def test_the_frozen_pad_opens_and_a_damaged_one_is_set_aside(http, server):
    page = await opened(http, server.url, "/pad", {KEY: FROZEN})
    await page.sees("Ben wins the match")
    page = await opened(http, server.url, "/pad", {KEY: FROZEN[:-9]})
    await page.press("Start a new pad")
    await page.sees("Who knocked?")
    assert list(page.saves.values()) == [FROZEN[:-9]]


@pytest.mark.parametrize("change", [{"format": 3}, {"entries": [[1, 11, 0]]}, {"rules": {"x": 1}}])
def test_a_backup_checks_the_pad(change):
    assert meanings({KEY: FROZEN}) and not meanings({KEY: json.dumps(json.loads(FROZEN) | change)})


async def finished(http, server):
    page = await opened(http, server.url, "/pad", preferences={"firstName": "Ada", "secondName": "Ben"})
    await enter(page, 1, "0", "80")
    await page.sees("All your matches")
    return page


@on_the_wire
async def test_opening_the_pad_does_not_undo_a_reset_and_new_match_keeps_the_sheet(http, server, rows):
    page = await finished(http, server)
    await (await page.go("/history")).tap("Reset this tally", "Yes, reset it")
    await page.until(lambda: not page.shows("Ada against Ben"))
    await (await page.go("/pad")).tap("New match")
    await page.sees("Who knocked?")
    assert tally(rows, page) is None
    await (await page.go("/history")).tap("Score sheet")
    await page.sees("1. Gin")
    assert page.shows("Ada") and page.shows("105")


@pytest.mark.parametrize(
    ("answer", "winner"), [("No, someone else is playing", "Ada"), ("Yes, keep the tally", "Eve")]
)
@on_the_wire
async def test_a_new_name_on_a_finished_pad_gets_the_match_only_as_the_same_person(
    http, server, rows, answer, winner
):
    page = await finished(http, server)
    await page.tap("Ada")
    await page.type("Name of Player 1", "Eve")
    await page.tap("Save", answer)
    await page.until(lambda: "Eve" in page.saves["gin-rummy:pad"])
    await (await page.go()).sees("Eve wins the match" if winner == "Eve" else "Who knocked?")
    assert [one.names for one in career_at(rows, page).tallies] == [(winner, "Ben")]
    assert len(ledger_of(rows, page)) == 1


@on_the_wire
async def test_a_members_pad_goes_to_the_ladder_once_the_other_agrees(http, server, rows):
    club = stored_club(rows)
    page = await as_member(http, server.url, club, ADA, "/pad")
    await enter(page, 2, "0", "80")
    await page.sees("Player 2 wins")
    await page.press("Count this match for Tuesday Club")
    await page.sees("Who is playing?")
    await page.emit("Player 2", BEN, last=True)
    await page.press("Done")
    await page.sees("Waiting for Ben to agree")
    await (await page.go("/pad")).sees("Waiting for Ben to agree")
    await (await as_member(http, server.url, club, BEN)).press("That is right")
    await (await as_member(http, server.url, club, CYRUS)).sees("Ben beat Ada, 105")
    await page.sees("The result counts for Tuesday Club")
    assert len(all_results(rows, club)) == 1


def test_the_frozen_pad_with_a_hand_by_its_points_reads_and_is_written_as_it_was():
    read = pad.DOCUMENT.read(text := (DATA / "formats" / "pad-2.json").read_text())
    assert read.standing.scores == (17, 34) and pad.DOCUMENT.write(read) == text
