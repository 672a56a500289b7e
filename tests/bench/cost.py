"""Server CPU per move and memory per player, beside bare NiceGUI: python -m tests.bench.cost

With `--beside CHECKOUT…` it gives only the cost of a move, beside that in earlier commits.
"""

import asyncio
import os
import statistics
import subprocess
import sys
from contextlib import ExitStack

import gin
from storage.browser.saves import SAME_DEVICE
from tests.bench.stage import NO_LIMITS, add_room, after_void_hands, bare, cpu_seconds, game, memory
from tests.postgres import Postgres
from tests.servers import ROOT
from tests.wire import Wire, WireTable, http_session

ROUNDS, STEPS, PLAYERS = 7, 1000, 400
USUAL_HANDS, USUAL_ROOMS = 8, 1000


def clicker(http, server):
    async def prepare():
        return [await Wire(http, server.url).open("/click")]

    async def steps(pages):
        [page] = pages
        for _ in range(4 * STEPS):
            before = page.received
            await page.emit("Add")
            await page.until(lambda before=before: page.received > before + 10)
        return 4 * STEPS

    return server, steps, prepare


def mover(http, server, rooms, hands=USUAL_HANDS, stored=USUAL_ROOMS):
    match = after_void_hands(hands)
    for _ in range(stored):
        add_room(rooms)
    server.start()

    async def prepare():
        return [await WireTable(http, server.url).enter(*add_room(rooms, match)) for _ in range(STEPS // 100)]

    async def steps(tables):
        # A hundred moves stay within one match. Agreeing on the next hand counts as one move.
        for table in tables:
            for _ in range(100):
                await table.step()
        return STEPS

    return server, steps, prepare


def local_mover(http, server, hands):
    """Two people on one device, from hand `hands` + 1. Lifting the curtain counts with the move after it."""
    record = gin.dumps(after_void_hands(hands))

    async def prepare():
        pages = [Wire(http, server.url) for _ in range(STEPS // 100)]
        for page in pages:
            page.saves[SAME_DEVICE] = record
            await page.open("/same-device")
            await page.until(lambda page=page: page.state)
            await local_step(page)  # the first save after a load writes the whole record
        return pages

    async def steps(pages):
        for page in pages:
            for _ in range(100):
                await local_step(page)
        return STEPS

    return server, steps, prepare


async def local_step(page):
    position = page.state["position"]
    if page.state["mode"] == "curtain":
        await page.act("reveal")
        await page.until(lambda: page.state["mode"] == "play")
    between = "new round" if page.match_is_over else "next hand"
    await page.act(between if page.state["mode"] == "over" else page.sensible_move())
    await page.until(lambda: page.state["position"] > position)


async def cpu(http):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres())

        def stage(**options):
            return stack.enter_context(game(*NO_LIMITS, **options))

        runs = {
            "bare click": clicker(http, stack.enter_context(bare())),
            "move, SQLite": mover(http, *stage()),
            "move, ten times the rooms": mover(http, *stage(), stored=10 * USUAL_ROOMS),
            "move, ten times the match": mover(http, *stage(), hands=10 * USUAL_HANDS),
            "move, PostgreSQL": mover(http, *stage(database=postgres.new_database())),
            "local move, from hand 1": local_mover(http, local := stage()[0].start(), 0),
            "local move, from hand 231": local_mover(http, local, 230),
        }
        costs = {name: [] for name in runs}
        for _ in range(ROUNDS):  # in turn, so that a drift of the machine's speed hits all alike
            for name, (server, steps, prepare) in runs.items():
                tables = await prepare()
                before = cpu_seconds(server)
                count = await steps(tables)
                costs[name].append((cpu_seconds(server) - before) / count)
                for table in tables:
                    await table.close()
    for name, seconds in costs.items():
        click, move = (
            statistics.median(a / b for a, b in zip(seconds, costs[base], strict=True))
            for base in ("bare click", "move, SQLite")
        )
        print(f"{name:28} {statistics.median(seconds) * 1e6:5.0f} µs  {click:4.2f} clicks  {move:4.2f} moves")


async def per_player(server, connect):
    """The growth for more players, after a first few have loaded the code."""
    pages = [await connect() for _ in range(20)]
    before = memory(server)
    pages += [await connect() for _ in range(PLAYERS // 2)]
    grown = (memory(server) - before) / PLAYERS
    for pair in pages:
        for page in pair:
            await page.close()
    return grown


async def memories(http):
    found = {}
    for name, flags in (("empty page", ()), ("empty page, game's settings", ("--like-the-game",))):
        with bare(*flags) as server:

            async def two_pages(server=server):
                return [await Wire(http, server.url).open("/") for _ in range(2)]

            found[name] = await per_player(server, two_pages)
    with game(*NO_LIMITS) as (server, rooms):
        server.start()

        async def table():
            playing = await WireTable(http, server.url).enter(*add_room(rooms, after_void_hands(2)))
            for _ in range(10):
                await playing.step()
            return playing.players

        player = await per_player(server, table)
    for name, size in found.items():
        print(f"player {player / 1e3:.0f} kB; {name} {size / 1e3:.0f} kB: {player / size:.2f} times")


async def move_alone(http):
    """Seconds, on SQLite."""
    with game(*NO_LIMITS) as (server, rooms):
        _, steps, prepare = mover(http, server, rooms, stored=0)
        for _ in range(2):  # the first loads the code
            tables, before = await prepare(), cpu_seconds(server)
            await steps(tables)
        return (cpu_seconds(server) - before) / STEPS


def beside(*checkouts):
    """This file with each checkout's game and clients, in turn."""

    def seconds(checkout):
        command, environment = (
            [sys.executable, "-P", __file__, "alone"],
            os.environ | {"PYTHONPATH": checkout},
        )
        return float(subprocess.check_output(command, cwd=checkout, env=environment))

    rounds = [list(map(seconds, checkouts)) for _ in range(5)]
    for place, checkout in enumerate(checkouts):
        ratio = statistics.median(one[place] / one[0] for one in rounds)
        print(
            f"{checkout}: {statistics.median(one[place] for one in rounds) * 1e6:.0f} µs, {ratio:.2f} times"
        )


async def main():
    async with http_session() as http:
        if sys.argv[1:] == ["alone"]:
            print(await move_alone(http))
            return
        await cpu(http)
        await memories(http)


if __name__ == "__main__":
    beside(*sys.argv[2:], str(ROOT)) if sys.argv[1:2] == ["--beside"] else asyncio.run(main())
