"""The History page's import, from the chosen file to what the player and the browser then have."""

import json

import gin
from storage.browser.preferences import KEY as SETTINGS
from storage.browser.saves import COMPUTER, SAME_DEVICE
from tests.backups import backup, filed, finished_matches
from tests.matches import KNOCKED, OPENING, before_the_last_move, noting, whole_match
from tests.players import career_at, ledger_of
from tests.positions import DATA, house_match
from tests.servers import ROOT
from tests.wire import on_the_wire, opened


async def imported(page, button, added):
    await page.tap(button)
    await page.until(lambda: any(f"imported. {added} finished match" in one for one in page.notices), 120)


@on_the_wire
async def test_a_bad_file_gets_its_cause_and_a_save_is_replaced_only_after_a_question(http, server):
    page, record = (
        await opened(http, server.url, "/history", {SAME_DEVICE: gin.dumps(OPENING)}),
        gin.dumps(KNOCKED),
    )
    for content, cause in (
        (record.replace("take", "fold").encode(), "hand 1, move 1: 'fold' is not a move"),
        (b" " * 120_000_001, "larger than the limit of 120 MB"),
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
async def test_a_backup_adds_to_a_history_of_any_length_and_is_not_too_fast_for_the_socket(
    http, server, rows
):
    page = await opened(http, server.url, "/history", finished_matches(3))
    await page.upload(backup(finished_matches(210)).decode().ljust(5_990_000).encode("utf-16"))
    await page.until(lambda: page.shows("It has 210 finished matches."), 300)
    await imported(page, "Import the backup", 207)
    await page.sees("1 to 20 of 210")
    await page.tap("Next page")
    await page.sees("21 to 40 of 210")
    assert len(ledger_of(rows, page)) == 210 and "too_fast" not in page.events and not page.saves


@on_the_wire
async def test_the_frozen_backup_opens_whole_and_replaces_a_save_only_when_asked(http, server, rows):
    content = (DATA / "formats" / "backup-1.json").read_bytes()
    items, own = json.loads(content)["items"], {COMPUTER: gin.dumps(OPENING)}
    page = await opened(http, server.url, "/history", own)
    await page.upload(content)
    await page.sees("1 match in progress in this browser is replaced.")
    await imported(page, "Only add what is missing", 1)
    assert (
        page.saves
        == {key: items[key] for key in (SAME_DEVICE, SETTINGS, "gin-rummy:again") if key in items} | own
    )
    await page.upload(content)
    await imported(page, "Replace with the backup's", 0)
    assert page.saves[COMPUTER] == items[COMPUTER] and len(ledger_of(rows, page)) == 1


@on_the_wire
async def test_a_good_backup_brings_what_is_damaged_in_the_browser_and_the_progress(http, server, rows):
    matches = finished_matches(2)
    progress = {
        f"gin-rummy:{one}": (DATA / "formats" / f"{one}-1.json").read_text() for one in ("study", "daily")
    }
    page = await opened(
        http, server.url, "/history", damaged := {key: text[:-50] for key, text in matches.items()}
    )
    await page.sees("2 items in this browser are damaged")
    await page.upload(backup({**matches, **progress, SETTINGS: '{"pace": 7}'}))
    await page.sees("1 item of the backup is damaged")
    assert page.shows("puzzle progress is added") and page.shows("daily results are")
    await imported(page, "Import the backup", 2)
    await (await page.go("/puzzles")).menu()
    await page.sees("2 of the last 3")
    assert page.saves == damaged and sum("are damaged" in one for one in page.notices) == 1


@on_the_wire
async def test_older_matches_are_tallied_and_rule_sets_kept_apart(http, server, rows):
    entries = [
        filed(house_match(name), "computer", "hard", n) for n, name in enumerate(("hollywood", "quick"))
    ]
    graded = {key: json.dumps(json.loads(entry) | {"graded": True}) for key, entry in entries}
    page = await opened(http, server.url, "/history")
    await page.upload(backup(graded | finished_matches(3, kind="same-device", names=["Ada", "Grace"])))
    await page.tap("Import the backup")
    await page.sees("Ada against Grace")
    assert [sum(one.wins) for one in career_at(rows, page).tallies] == [3]
    await (await page.go("/my-game")).sees("Rules: Quick")
    await page.emit("q-option-group", 1)
    await page.sees("Hollywood: three games at once")


@on_the_wire
async def test_a_match_that_is_imported_and_played_on_keeps_its_sides_and_is_in_no_statistics(http, server):
    match = noting(before_the_last_move(whole_match()), level="hard", seat=2, names=["", "Grace"])
    page = await opened(http, server.url, "/history")
    await page.upload(gin.dumps(match).encode())
    await page.tap("Play on against the computer")
    await page.until(lambda: page.opened)
    ended = json.loads(page.saves[COMPUTER]) | {"hands": json.loads(gin.dumps(whole_match()))["hands"]}
    page.saves[COMPUTER] = json.dumps(ended)
    await page.follow()
    await page.until(lambda: page.match_is_over)
    await page.settled()
    await (await page.go("/history")).sees("Grace 94–116 Hard")
    await (await page.go("/my-game")).sees("Finish a match against the computer")


@on_the_wire
async def test_two_matches_with_one_first_deck_are_both_kept_and_an_old_entry_does_not_double(
    http, server, rows
):
    frozen = json.loads((DATA / "formats" / "backup-1.json").read_text())["items"]
    old = {key: text for key, text in frozen.items() if key.startswith("gin-rummy:history:")}
    record = json.loads(json.loads(*old.values())["record"])
    page = await opened(http, server.url, "/computer", {**old, COMPUTER: json.dumps(record)})
    await page.sees("Matches against Hard: 1–0")
    deck = record["hands"][-1]["deck"].split()
    record["hands"][-1]["deck"] = " ".join([*deck[:-2], deck[-1], deck[-2]])
    for _ in range(2):
        page.saves[COMPUTER] = json.dumps(record)
        await (await page.go()).sees("Matches against Hard: 2–0")
    assert len(ledger_of(rows, page)) == 2
