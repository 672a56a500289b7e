"""Tables that the browser keeps, from page to page: levels, the lesson, other rules and head starts."""

import json

import pytest

import gin
from gin.core.rules import PRESETS
from storage.browser.saves import COMPUTER, SAME_DEVICE
from tests.backups import tallied, tallies, tally
from tests.matches import KNOCKED, OPENING, before_the_last_move, noting, whole_match
from tests.players import career_at
from tests.wire import on_the_wire, opened


def saved(page, key=COMPUTER):
    return gin.loads(page.saves[key])


@on_the_wire
async def test_another_level_after_a_finished_match_starts_a_new_one_and_the_win_keeps_its_level(
    http, server
):
    page = await opened(
        http, server.url, "/computer/expert", {COMPUTER: gin.dumps(noting(whole_match(), level="medium"))}
    )
    await page.until(lambda: page.state and page.path == "/computer")
    assert (saved(page).scores, saved(page).header.level, page.path) == ((0, 0), "expert", "/computer")
    await (await page.go("/history")).sees("You 116–94 Medium")


@on_the_wire
async def test_the_lesson_survives_a_reload_leads_on_to_a_real_match_and_changes_no_saved_one(http, server):
    page = await opened(http, server.url, "/", {COMPUTER: gin.dumps(noting(KNOCKED, level="hard"))})
    await page.tap("Learn to play")
    await page.play("pass", "draw", "discard KD")
    await page.sees("10♦ is no use to you")
    await page.settled()
    await (await page.go()).play("draw", "discard JC", "take", "knock QS")
    await page.tap("Next hand")
    await (await page.follow()).sees("Continuing your saved match against Hard.")
    assert saved(page).scores == (64, 0)
    del page.saves[COMPUTER]
    await (await page.go("/computer?after=lesson")).until(lambda: page.state)
    assert saved(page).header.level == "easy"


@pytest.mark.parametrize(("mode", "key"), [("Easy", COMPUTER), ("Same device", SAME_DEVICE)])
@on_the_wire
async def test_the_chosen_preset_starts_either_kind_of_match(http, server, mode, key):
    page = await opened(http, server.url, "/", preferences={"rules": {"deal": "eleven"}})
    await page.tap(mode)
    await page.until(lambda: page.state)
    assert (saved(page, key).rules.deal, list(page.saves)) == (PRESETS["eleven"].deal, [key])


@on_the_wire
async def test_changing_the_rules_ends_a_running_match_only_after_a_question(http, server):
    page = await opened(http, server.url, "/computer", {COMPUTER: gin.dumps(OPENING.play("take"))})
    await page.menu("Change the rules", "Quick", "Start again…")
    await page.sees("This match is not finished")
    assert page.state["step"] == 1
    await page.tap("Yes, start again")
    await page.sees("To 50")


@on_the_wire
async def test_a_suggested_head_start_follows_its_person_through_a_swap(http, server):
    saves = {
        **tallies(tally(["Ada", "Ben"], [tallied(str(n), n, (100, n)) for n in range(4)])),
        SAME_DEVICE: gin.dumps(noting(OPENING, names=["Ada", "Ben"])),
    }
    page = await opened(http, server.url, "/same-device", saves)
    await page.menu("Change the rules", "Head start…")
    await page.sees("this would be fair: Ben, 60 points")
    await page.tap("Use that", "Start a new round")
    await page.until(lambda: saved(page, SAME_DEVICE).scores == (0, 60))
    await page.menu("The two players")
    await page.type("Who gets hints", 2)
    await page.sees("With help")
    await page.tap("Swap seats")
    await page.until(lambda: saved(page, SAME_DEVICE).header.names == ("Ben", "Ada"))
    record = json.loads(page.saves[SAME_DEVICE])
    assert (record["rules"], record["hints"]) == ({"head_start": [60, 0]}, "first")


@on_the_wire
async def test_names_on_one_device_keep_their_side_and_their_tally(http, server, rows):
    async def rename(seat, name, *answers):
        await page.act(f"name {seat}")
        await page.until(lambda: page.dialog)
        await page.type(f"Name of Player {seat}", name)
        await page.tap("Save", *answers)
        await page.settled(0.1)
        await page.until(lambda: page.shows(name) or page.shows("The other player has that name."))

    page = await opened(
        http, server.url, "/same-device", {SAME_DEVICE: gin.dumps(before_the_last_move(whole_match()))}
    )
    await page.until(lambda: page.state)
    await rename(1, "Ada")
    await rename(2, "Grace")
    await page.tap("Reveal my hand")
    await page.play(whole_match().hand.moves[-1])
    await page.sees("Matches won: 1–0")
    await rename(2, "Hopper", "Yes, keep the tally")
    await page.until(lambda: page.preferences.get("secondName") == "Hopper")
    await page.settled()
    del page.saves[SAME_DEVICE]
    await (await page.go()).sees("Hopper")
    await rename(2, "Alan", "No, someone else is playing")
    await page.sees("Alan")
    await rename(2, "ada")
    assert page.shows("The other player has that name.")
    await (await page.go("/history")).sees("Ada against Hopper")
    assert [one.wins for one in career_at(rows, page).tallies] == [(1, 0)]


@on_the_wire
async def test_an_export_on_one_device_says_that_it_leaves_the_open_hand_out(http, server):
    page = await opened(http, server.url, "/same-device")
    for match, words in ((OPENING, "nothing to export until"), (KNOCKED.next_hand(), "in play is left out")):
        page.saves[SAME_DEVICE] = gin.dumps(match)
        await (await page.go()).menu("Export this match")
        await page.until(lambda words=words: words in str(page.notices))
