"""Memory after waves of pages of every kind: python -m tests.bench.waves [EARLIER CHECKOUT]

Each page opens a dialog, if it has one, and is closed with it open. With a checkout, its server gets the
same waves at the same time.
"""

import asyncio
import itertools
import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.bench.stage import NO_LIMITS, game, memory
from tests.servers import ROOT, get
from tests.visits import every_kind_of_visit, open_all, openers
from tests.wire import http_session

WAVES, PAGES = 14, 300
AT_ONCE = 50  # arrive together
REST = 32  # seconds after a wave: a page is kept for 15, and the collector looks every 10


async def wave(http, server, visits):
    pages = []
    for _ in range(PAGES // AT_ONCE):
        pages += await open_all(http, server.url, list(itertools.islice(visits, AT_ONCE)))
    for page in pages:
        if names := [name for name in openers(page) if name in ("Menu", "Organise", "Enter a result")]:
            await page.tap(names[0])
            await page.answered()
    peak = memory(server)
    for page in pages:
        await page.close()
    return peak


async def main(checkouts):
    with ExitStack() as stack:
        servers = {}
        for checkout in checkouts:
            os.environ["PYTHONPATH"] = str(checkout)
            command = (sys.executable, "-P", ROOT / "tests" / "probed.py")
            server, rooms = stack.enter_context(game(*NO_LIMITS, command=command))
            servers[checkout] = server.start(), itertools.cycle(every_kind_of_visit(rooms)), []
        async with http_session() as http:
            for number in range(1, WAVES + 1):
                peaks = await asyncio.gather(
                    *(wave(http, one, visits) for one, visits, _ in servers.values())
                )
                await asyncio.sleep(REST)
                for (server, _, levels), peak in zip(servers.values(), peaks, strict=True):
                    levels.append(memory(server))
                    print(f"wave {number}: {peak / 1e6:.0f} MB, then {levels[-1] / 1e6:.0f}", end=";  ")
                print(flush=True)
        loops = [psutil.Process(server.process.pid) for server, _, _ in servers.values()]
        for loop in loops:
            loop.cpu_percent()
        await asyncio.sleep(10)
        for (checkout, (server, _, levels)), loop in zip(servers.items(), loops, strict=True):
            idle, pauses = loop.cpu_percent(), json.load(get(f"{server.url}/probe/collections"))
            print(
                f"{checkout}: {levels[-1] / levels[0]:.2f} times the memory after the first wave;",
                f"{idle:.0f}% of a core with no page open; longest collection {pauses['wall']:.0f} ms;",
                f"{server.log.count('Traceback')} tracebacks",
            )


if __name__ == "__main__":
    asyncio.run(main([*(Path(one).resolve() for one in sys.argv[1:]), ROOT]))
