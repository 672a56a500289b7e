"""The History page's import, from the chosen file to what the browser then holds."""

import json

import gin
from storage.browser import history, tallies, totals
from storage.browser.items import SETTINGS
from storage.browser.saves import COMPUTER, SAME_DEVICE
from tests.backups import backup, finished_matches
from tests.matches import KNOCKED, OPENING, before_the_last_move, filed, noting, whole_match
from tests.positions import DATA, house_match
from tests.servers import ROOT
from tests.wire import on_the_wire, opened


def kept_matches(page):
    return {key for key in page.saves if key.startswith(history.PREFIX)}


async def imported(page, *buttons):
    page.calls.clear()
    await page.tap(*buttons)
    await page.until(lambda: "applyStaged" in page.calls)


@on_the_wire
async def test_a_bad_file_gets_its_cause_and_a_save_is_replaced_only_after_a_question(http, server):
    page, record = (
        await opened(http, server.url, "/history", {SAME_DEVICE: gin.dumps(OPENING)}),
        gin.dumps(KNOCKED),
    )
    for content, cause in (
        (record.replace("take", "fold").encode(), "hand 1, move 1: 'fold' is not a move"),
        (b" " * 12_000_001, "larger than the limit of 12 MB"),
        ((ROOT / "docs" / "screenshot.png").read_bytes() + bytes(13_000_000), "This file is a picture."),
    ):
        await page.upload(content)
        await page.sees(cause)
    await page.upload(record.lower().replace("tc", "10♣").encode("utf-16"))
    await page.tap("Play on with two players here")
    await page.sees("In this browser: 0–0, hand 1, move 1")
    assert page.shows("The one in the file is further on.") and page.saves[SAME_DEVICE] == gin.dumps(OPENING)
    await page.tap("Replace")
    await (await page.follow()).sees("Player 1 knocks and scores 64")
    await (await page.go("/history")).upload(record.encode())
    await page.tap("Add its finished hands to the history")
    await page.sees("Player 1 64–0 Player 2")


@on_the_wire
async def test_the_largest_backup_deletes_nothing_unasked_and_is_not_too_fast_for_the_socket(http, server):
    own, matches = finished_matches(3), finished_matches(210, first=100)
    page = await opened(http, server.url, "/history", own)
    await page.upload(backup(matches).decode().ljust(5_990_000).encode("utf-16"))  # just under the 12 MB
    await page.until(lambda: page.shows("3 finished matches in this browser, the oldest, are deleted"), 300)
    await imported(page, "Only add what is missing")
    assert kept_matches(page) == {*own, *list(matches)[-197:]} and "too_fast" not in page.events


@on_the_wire
async def test_one_match_does_not_push_another_out_of_a_full_history_unasked(http, server):
    page = await opened(http, server.url, "/history", own := finished_matches(history.MAX_MATCHES))
    await page.upload(gin.dumps(KNOCKED).encode())
    await page.tap("Add its finished hands to the history")
    await page.sees("1 finished match in this browser, the oldest, is deleted")
    assert kept_matches(page) == set(own)
    await imported(page, "Delete and import")
    assert set(own) - kept_matches(page) == {next(iter(own))}


@on_the_wire
async def test_a_good_backup_repairs_a_damaged_history_and_brings_the_progress(http, server):
    matches = finished_matches(2)
    progress = {
        f"gin-rummy:{one}": (DATA / "formats" / f"{one}-1.json").read_text() for one in ("study", "daily")
    }
    page = await opened(http, server.url, "/history", {key: text[:-50] for key, text in matches.items()})
    await page.sees("2 matches are damaged")
    await page.upload(backup({**matches, **progress, SETTINGS: '{"pace": 7}'}))
    await page.sees("2 damaged items in this browser are repaired.")
    assert all(
        map(page.shows, ("1 item of the backup is damaged", "puzzle progress is added", "daily results are"))
    )
    await imported(page, "Import the backup")
    assert {key: page.saves[key] for key in matches} == matches and SETTINGS not in page.saves
    await (await page.go("/puzzles")).menu()
    await page.sees("2 of the last 3")


@on_the_wire
async def test_older_matches_are_tallied_and_rule_sets_kept_apart(http, server):
    entries = [
        filed(house_match(name), "computer", "hard", n) for n, name in enumerate(("hollywood", "quick"))
    ]
    graded = {key: json.dumps(json.loads(entry) | {"graded": True}) for key, entry in entries}
    page = await opened(http, server.url, "/history")
    await page.upload(backup(graded | finished_matches(3, kind="same-device", names=["Ada", "Grace"])))
    await page.tap("Import the backup")
    await page.sees("Ada against Grace")
    assert [sum(one.sums().wins) for one in tallies.read(page.saves[tallies.KEY])] == [3]
    await (await page.go("/my-game")).sees("Rules: Quick")
    await page.emit("q-option-group", 1)
    await page.sees("Hollywood: three games at once")


@on_the_wire
async def test_a_backups_totals_are_added_and_no_match_counts_twice(http, server):
    own = finished_matches(1, kind="computer", level="hard", graded=True)
    page = await opened(http, server.url, "/history", own)
    await page.upload(backup({**own, totals.KEY: (DATA / "formats" / "totals-1.json").read_text()}))
    await page.sees("2 earlier matches are added to your statistics.")
    await imported(page, "Import the backup")
    assert len(totals.read(page.saves[totals.KEY])) == 2 and kept_matches(page) == set(own)


@on_the_wire
async def test_a_match_that_is_imported_and_played_on_keeps_its_sides_and_is_in_no_statistics(http, server):
    match = noting(before_the_last_move(whole_match()), level="hard", seat=2, names=["", "Grace"])
    page = await opened(http, server.url, "/history")
    await page.upload(gin.dumps(match).encode())
    await imported(page, "Play on against the computer")
    ended = json.loads(page.saves[COMPUTER]) | {"hands": json.loads(gin.dumps(whole_match()))["hands"]}
    page.saves[COMPUTER] = json.dumps(ended)
    await page.follow()
    await page.until(lambda: kept_matches(page))
    await (await page.go("/history")).sees("Grace 94–116 Hard")
    await (await page.go("/my-game")).sees("Finish a match against the computer")


@on_the_wire
async def test_two_matches_with_one_first_deck_are_both_kept_and_an_old_entry_does_not_double(http, server):
    frozen = json.loads((DATA / "formats" / "backup-1.json").read_text())["items"]
    old = {key: text for key, text in frozen.items() if key.startswith(history.PREFIX)}
    record = json.loads(json.loads(*old.values())["record"])
    page = await opened(http, server.url, "/computer", {**old, COMPUTER: json.dumps(record)})
    await page.sees("Matches against Hard: 1–0")
    deck = record["hands"][-1]["deck"].split()
    record["hands"][-1]["deck"] = " ".join([*deck[:-2], deck[-1], deck[-2]])
    for _ in range(2):
        page.saves[COMPUTER] = json.dumps(record)
        await (await page.go()).sees("Matches against Hard: 2–0")
    assert len(kept_matches(page)) == 2
