"""Many tables on one process, a move each every three seconds: python -m tests.bench.load [TABLES]"""

import asyncio
import gc
import random
import statistics
import sys
import time

from tests.bench.stage import NO_LIMITS, add_room, cpu_seconds, game, memory
from tests.postgres import Postgres
from tests.wire import Wire, WireTable, http_session

PERIOD, SECONDS = 3, 60


async def paced(table, until, delays):
    await asyncio.sleep(random.uniform(0, PERIOD))
    while (started := time.monotonic()) < until:
        if (delay := await table.step()) is not None:
            delays.append(delay)
        await asyncio.sleep(started + PERIOD - time.monotonic())


async def against_expert(http, url, until):
    """Play Expert with no pause, and review every hand: it keeps a worker process busy."""
    page = await Wire(http, url).open("/computer/expert")
    while time.monotonic() < until:
        await page.until(lambda: page.state.get("legal") or page.state.get("mode") == "over")
        position, action = page.state["position"], page.state.get("legal") and page.sensible_move()
        if not action:
            action = "new round" if page.shows("The match is over") else "next hand"
            await page.act("review")
            await page.until(lambda: page.shows("accuracy"))
            await page.act("close")
            await page.until(lambda: page.state["mode"] == "over")
        await page.act(action)
        await page.until(lambda position=position: page.state["position"] > position)
        await asyncio.sleep(0.05)
    await page.close()


async def measure(name, count, database=None, expert=False):
    with game(*NO_LIMITS, database=database) as (server, rooms):
        seats = [add_room(rooms) for _ in range(count)]
        server.start()
        async with http_session() as http:
            tables = [await WireTable(http, server.url).enter(*room) for room in seats]
            gc.disable()  # the clients' own collections would count as the server's delay
            delays, until, before = [], time.monotonic() + SECONDS, cpu_seconds(server)
            beside = [against_expert(http, server.url, until) for _ in range(2 * expert)]
            await asyncio.gather(*(paced(table, until, delays) for table in tables), *beside)
            busy, size = (cpu_seconds(server) - before) / (SECONDS + PERIOD), memory(server)
            gc.enable()
            for table in tables:
                await table.close()
    cuts = statistics.quantiles(delays, n=100)
    print(
        f"{name}: {count} tables, {len(delays)} moves, median {cuts[49] * 1e3:.1f} ms, "
        f"99th percentile {cuts[98] * 1e3:.1f} ms, {busy:.0%} of a core, {size / 1e6:.0f} MB"
    )


async def visitors_come_and_go():
    """Waves of visitors, half of whom never open a socket. The level after each should not rise."""
    with game(*NO_LIMITS) as (server, rooms):
        server.start()
        levels = [memory(server)]
        async with http_session() as http:
            for _ in range(4):
                tables = [await WireTable(http, server.url).enter(*add_room(rooms)) for _ in range(100)]
                for table in tables:
                    await table.step()
                    for path in (table.path, "/same-device"):
                        async with http.get(server.url + path) as response:
                            await response.read()
                peak = memory(server)
                for table in tables:
                    await table.close()
                await asyncio.sleep(50)
                levels.append(memory(server))
    print(f"MB at first and after each 400 pages: {[round(n / 1e6) for n in levels]}; peak {peak / 1e6:.0f}")


async def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 300
    await measure("SQLite", count)
    if not sys.argv[1:]:
        await measure("SQLite, beside Expert and reviews", count, expert=True)
        with Postgres() as postgres:
            await measure("PostgreSQL", count, postgres.new_database())
        await visitors_come_and_go()


if __name__ == "__main__":
    asyncio.run(main())
