"""How long the heaviest allowed inputs keep the event loop busy: python -m tests.bench.stalls [WORD…]

A timer in the server runs every millisecond, and a stretch is what the loop does between two. Given are the
CPU time of the loop's thread in its longest stretch, which the machine's neighbours cannot lengthen, and
that stretch's time on the clock. Each input gets a new server, so that it also pays for what is done once.
"""

import asyncio
import base64
import json
import sys
import time
from functools import cache

import psutil

import gin
from gin.coach.puzzles import Theme
from gin.core.json_text import MAX_CHARACTERS
from storage.browser.saves import COMPUTER, SAME_DEVICE
from storage.documents import grades
from tests.backups import HISTORY, TOTALS, backup, filed, finished_matches, graded
from tests.bench.stage import NO_LIMITS, add_room, after_void_hands, game
from tests.matches import KNOCKED, MINE, OPENING, whole_match
from tests.servers import get
from tests.wire import WireTable, http_session, opened

PAGES, RUNS = 8, 3


@cache
def longest_match():
    return after_void_hands(230)


def longest_hand():
    match = OPENING
    while match.turn:
        match = match.play("take")
        match = match.play(match.view(match.turn).legal_moves[0])
    return match


async def tables(http, url, record, count=PAGES):
    pages = await asyncio.gather(
        *(opened(http, url, "/same-device", {SAME_DEVICE: record}) for _ in range(count))
    )
    for page in pages:
        await page.until(lambda page=page: page.state)
    return pages


async def nothing(http, url, rooms):
    await asyncio.sleep(2)


async def eight_longest_saves(http, url, rooms):
    for page in await tables(http, url, gin.dumps(longest_match())):
        await page.act("pass")
        await page.until(lambda page=page: page.state["step"])


async def eight_saves_of_tiny_objects(http, url, rooms):
    record = gin.dumps(OPENING)
    padded = f'{record[:-1]},"pad":[{",".join(["{}"] * ((MAX_CHARACTERS - 500) // 3))}]}}'
    for page in await tables(http, url, padded):
        await page.act("pass")
        await page.until(lambda page=page: page.state["step"])


async def score_sheet_and_export_of_the_longest_match(http, url, rooms):
    [page] = await tables(http, url, gin.dumps(longest_match()), 1)
    await page.menu("Score sheet")
    await page.until(lambda: page.shows("Total"))
    await page.act("menu")
    await page.until(lambda: page.find("Export this match"))
    await page.emit("Export this match")
    await page.until(lambda: "download" in page.calls)


async def moves_and_review_of_the_longest_hand(http, url, rooms):
    [page] = await tables(http, url, gin.dumps(longest_hand()), 1)
    await page.act("log")
    await page.until(lambda: page.shows("The stock, from the top"))
    await page.act("review")
    await page.until(lambda: page.is_reviewed)


async def start_page_with_thirty_longest_rooms(http, url, rooms):
    record = gin.dumps(longest_match())
    seats = {path[-32:]: keys[0] for path, keys in rooms}
    page = await opened(http, url, "/", {COMPUTER: record, SAME_DEVICE: record}, seats=seats)
    await page.until(
        lambda: sum(e.get("text") == "Online with Player 2" for e in page.elements.values()) == 30
    )


async def largest_backup(http, url, rooms):
    file = backup(finished_matches(930), "utf-16")
    assert 11_000_000 < len(file) <= 12_000_000
    page = await opened(http, url, "/history", file=file)
    await page.emit(
        "nicegui-browser", "file", {"size": len(file), "head": base64.b64encode(file[:512]).decode()}
    )
    await page.until(lambda: page.find("Import the backup"), 60)
    await page.emit("Import the backup")
    await page.until(lambda: page.notices, 60)


async def review_beside_eight_histories(http, url, rooms):
    entries = [filed(match, "computer", "hard")[1] for match in (longest_match(), whole_match())]
    saves = {f"{HISTORY}{n}": entry for n, entry in enumerate(entries)} | finished_matches(
        198, 1, "computer", "hard"
    )
    for _ in range(PAGES):
        await (page := await opened(http, url, "/my-game", saves)).until(
            lambda page=page: not page.saves, 120
        )
    await asyncio.sleep(2)
    [page] = await tables(http, url, gin.dumps(KNOCKED), 1)
    started = time.perf_counter()
    await page.act("review")
    await page.until(lambda: page.is_reviewed or page.shows("busy"))
    return (
        "the review was refused" if page.shows("busy") else f"review in {time.perf_counter() - started:.2f} s"
    )


async def eight_pages_of_puzzles_and_an_analysis(http, url, rooms):
    saves = {COMPUTER: gin.dumps(KNOCKED)}
    pages = [
        await opened(http, url, f"/puzzles?theme={theme}", saves)
        for theme in [*Theme] * (PAGES // len(Theme))
    ]
    page, started = (
        await opened(http, url, f"/analysis?hand={MINE.replace(' ', '+')}&pile=KS"),
        time.perf_counter(),
    )
    await page.until(lambda: page.state, 60)
    waited = time.perf_counter() - started
    await page.emit("Change the position")
    for page in pages:
        await page.until(lambda page=page: page.state, 120)
    return f"analysis in {waited:.2f} s"


async def thirty_visitors(http, url, path):
    """Gives Expert's slowest answer at another table meanwhile, and how many were refused."""
    table, waits = await opened(http, url, "/computer/expert"), []

    async def play():
        position, started = table.state["position"], time.perf_counter()
        await table.act(table.sensible_move() if table.state.get("legal") else "next hand")
        await table.until(lambda: table.state["position"] > position and table.state["turn"] != "far")
        if table.state.get("ending", {}).get("kind") == "match":
            await table.act("new round")
            await table.until(lambda: table.state.get("legal"))
        return time.perf_counter() - started

    await table.until(lambda: table.state)
    for _ in range(4):  # until its worker has started
        await play()
    coming = asyncio.gather(*(opened(http, url, path) for _ in range(30)))
    async with asyncio.timeout(120):
        while not (coming.done() and all(map(_is_answered, pages := coming.result()))):
            waits.append(await play())
    return f"Expert took {max(waits):.2f} s at most; {sum(not page.state for page in pages)} refused"


def _is_answered(page):
    return page.state or page.failures or page.shows("busy")


async def thirty_visitors_at_the_daily_deals(http, url, rooms):
    return await thirty_visitors(http, url, "/daily")


async def thirty_visitors_at_the_puzzles(http, url, rooms):
    return await thirty_visitors(http, url, "/puzzles")


async def a_browser_with_19000_totals_moves(http, url, rooms):
    lines = {f"{n:020x}:116:94": [n, "hard", 22, 13, 1, 2, 71.5] for n in range(19_000)}
    page = await opened(http, url, "/my-game", {TOTALS: json.dumps({"format": 1, "matches": lines})})
    await page.until(lambda: page.shows("19,000"), 180)


async def the_most_grades(http, url, rooms):
    count = grades.MOST_HANDS // grades.MOST_MATCHES
    most = {f"{n:020x}:1": graded(86_400 * n, [7] * count) for n in range(grades.MOST_MATCHES)}
    page = await opened(http, url, "/my-game", {grades.DOCUMENT.key: grades.DOCUMENT.write(most)})
    await page.until(lambda: page.shows("About as strong") or page.shows("Somewhere from"))


async def first_german_page_expert_and_invitation(http, url, rooms):
    page = await opened(http, url, "/computer/expert", headers={"Accept-Language": "de"})
    await page.until(lambda: page.state)
    await page.act("pass")
    await page.until(lambda: page.state["step"] > 1)
    await WireTable(http, url).create()


INPUTS = (
    nothing,
    eight_longest_saves,
    eight_saves_of_tiny_objects,
    score_sheet_and_export_of_the_longest_match,
    moves_and_review_of_the_longest_hand,
    start_page_with_thirty_longest_rooms,
    largest_backup,
    review_beside_eight_histories,
    eight_pages_of_puzzles_and_an_analysis,
    thirty_visitors_at_the_daily_deals,
    thirty_visitors_at_the_puzzles,
    a_browser_with_19000_totals_moves,
    the_most_grades,
    first_german_page_expert_and_invitation,
)


async def measure(scenario):
    with game(*NO_LIMITS, command=(sys.executable, "-m", "tests.probed")) as (server, rooms):
        others = [add_room(rooms, longest_match()) for _ in range(30 * ("rooms" in scenario.__name__))]
        server.start()
        async with http_session() as http:
            table = await WireTable(http, server.url).enter(*add_room(rooms))
            await table.step()
            get(f"{server.url}/probe/loop")
            remark = await scenario(http, server.url, others)
            longest = json.load(get(f"{server.url}/probe/loop"))
        return longest["cpu"], longest["wall"], remark


async def main():
    for scenario in INPUTS:
        if sys.argv[1:] and not any(word in scenario.__name__ for word in sys.argv[1:]):
            continue
        psutil.cpu_times_percent()
        runs = sorted([await measure(scenario) for _ in range(RUNS)])
        stretches = ", ".join(f"{cpu:.0f} ({wall:.0f})" for cpu, wall, _ in runs)
        remark = runs[RUNS // 2][2]
        print(
            f"{scenario.__name__.replace('_', ' ')}: {stretches} ms of CPU (on the clock),",
            f"{getattr(psutil.cpu_times_percent(), 'steal', 0):.0f}% stolen"
            + (f"; {remark}" if remark else ""),
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main())
