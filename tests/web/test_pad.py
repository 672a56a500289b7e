import json

import pytest

from storage.browser import pad, tallies
from storage.browser.items import Flaw, check
from tests.clubs import ADA, BEN, CYRUS, all_results, as_member, stored_club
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


def tally(page):
    return tallies.sums_of(tallies.read(page.saves.get(tallies.KEY)), tallies.Pair(("", "")))


@on_the_wire
async def test_a_finished_pad_counts_once_in_the_tally_however_it_is_corrected(http, server):
    page = await opened(http, server.url, "/pad")
    await enter(page, 1, "12", "20")
    await page.until(lambda: page.notices == ["A knock needs 10 or less, not 12"])
    await enter(page, 1, " 0 ", "80")
    await page.emit("Add hand")  # a second tap
    await page.sees("Player 1 wins the match")
    assert tally(page)[:3] == ((1, 0), (105, 0), (1, 0))
    for knocker, defenders, then, expected in (
        (2, "90", "Player 2 wins", ((0, 1), (0, 115))),
        (2, "9", "scores 34", None),
    ):
        await page.press("1. Gin")
        await enter(page, knocker, "0", defenders, "Save the hand")
        await page.until(lambda then=then: page.shows(then) and not page.find("Save the hand"))
        assert (tally(page) and tally(page)[:2]) == expected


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


@pytest.mark.parametrize(
    ("change", "flaw"),
    [
        ({"format": 2}, Flaw.NEWER),
        ({"entries": [[1, 11, 0]]}, Flaw.DAMAGED),
        ({"rules": {"x": 1}}, Flaw.DAMAGED),
    ],
)
def test_a_backup_checks_the_pad(change, flaw):
    assert (
        check(KEY, FROZEN).meaning.totals == (15, 55)
        and check(KEY, json.dumps(json.loads(FROZEN) | change)) is flaw
    )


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
