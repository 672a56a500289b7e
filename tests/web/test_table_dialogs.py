"""What the dialogs around a table say and ask, before anything is lost or given away."""

import re

import gin
from gin.core.hand_link import read_link
from gin.core.table import Table
from storage.browser.saves import COMPUTER
from tests.backups import filed
from tests.matches import KNOCKED, OPENING, noting, thrown_gin
from tests.wire import on_the_wire, opened


@on_the_wire
async def test_a_head_start_asks_before_it_ends_a_match_of_one_move(http, server):
    page = await opened(http, server.url, "/computer", {COMPUTER: gin.dumps(OPENING.play("take"))})
    await page.until(lambda: page.state)
    await page.menu("Change the rules", "Head start…", "Start a new round")
    await page.sees("This match is not finished")
    assert page.state["step"] == 1


@on_the_wire
async def test_a_link_shares_the_own_side_unless_the_opponents_is_chosen(http, server):
    def shared():
        link = read_link(re.search(r"/hand/(\w+)", str(page.elements))[1])
        return link.match.header.seat, link.step

    page = await opened(http, server.url, "/computer?review=1-2", {COMPUTER: gin.dumps(thrown_gin())})
    await page.until(lambda: page.state.get("badges"))
    assert (page.state["place"], page.state["covers"], page.state["turn"]) == ("1-2", True, "far")
    await page.press("Share")
    await page.sees("Whose cards does your friend get?")
    assert shared() == (1, 1)
    await page.emit("q-option-group", 1)
    await page.until(lambda: shared() == (2, 2))


@on_the_wire
async def test_the_history_says_who_resigned_or_ran_out_of_time(http, server):
    named = [noting(KNOCKED, names=["Ada", "Ben"], id=f"{n:020}") for n in range(2)]
    ended = Table(named[0]).resigned(1).match, Table(named[1]).resigned(2, timeout=True).match
    page = await opened(http, server.url, "/history", [filed(one, "online") for one in ended])
    await page.sees("You resigned")
    await page.sees("Ben ran out of time")


@on_the_wire
async def test_a_file_of_format_1_that_names_rules_is_refused_with_its_cause(http, server):
    page = await opened(http, server.url, "/history")
    await page.upload(gin.dumps(KNOCKED).replace("{", '{"rules":{"target":50},', 1).encode())
    await page.sees('format 1 cannot have "rules"')
