"""History and My game, for a short ledger and a long one among 100,000 players: python -m tests.bench.ledger

The server's time is its CPU time for a page, from the request until the figures are shown. Another table
plays in a further round, and its slowest move is given.
"""

import asyncio
import random
import statistics
import sys
import time

import sqlalchemy as sa

from gin.computer import LEVELS
from gin.players.finished import filing_of
from gin.rooms.tokens import digest
from storage.db import documents, ledger
from storage.db.players import DEVICE, DOCUMENT, PLAYER, Access
from storage.documents import grades
from tests.backups import graded
from tests.bench.stage import NO_LIMITS, add_room, cpu_seconds, game
from tests.matches import noting, whole_match
from tests.players import looking
from tests.postgres import Postgres
from tests.wire import WireTable, http_session, opened

PLAYERS, SIZES, ROUNDS, VISITS = 100_000, (100, 10_000), 5, 8
PAGES = {"/history": "Between two people", "/my-game": "Your undercuts"}
FILING = filing_of(noting(whole_match(), level="hard"), 0)


def rows_for(player, count, rng):
    """Half are against the computer, and the others with forty friends."""
    for number in range(count):
        match = FILING.match._replace(id=f"{rng.getrandbits(80):020x}", finished=1.7e9 + number, accuracy=70)
        match = match.with_persons(("me", rng.choice(LEVELS) if number % 2 else f"{rng.randrange(40):016x}"))
        match = match._replace(kind="computer" if number % 2 else "online", winner=rng.choice((1, 2)))
        yield ledger._columns(match) | {
            "player_id": player,
            "mark": match.mark,
            "record": digest(FILING.record),
        }


def fill(rooms, rng):
    """Each of the others has a device and a match."""
    ids, now = [f"{rng.getrandbits(128):032x}" for _ in range(PLAYERS)], int(time.time())
    player = {"revision": 0, "name": "", "face": 0, "known_as": "", "size": 0, "active_at": now}
    device = {"label": "", "added_at": now, "seen_at": now, "removed": False}
    with rooms.engine.begin() as connection:
        connection.execute(ledger.RECORD.insert(), {"digest": digest(FILING.record), "text": FILING.record})
        connection.execute(PLAYER.insert(), [player | {"id": one} for one in ids])
        connection.execute(
            DEVICE.insert(), [device | {"player_id": one, "key_hash": digest(one)} for one in ids]
        )
        connection.execute(ledger.LEDGER.insert(), [row for one in ids for row in rows_for(one, 1, rng)])


async def keen_player(http, server, rooms, count, rng):
    """Their latest matches are graded, as many as are kept."""
    page = await opened(http, server.url, "/me")
    await page.tap("Use on another device")
    await page.link()
    await page.close()
    rows = list(rows_for(player := looking(rooms, page, lambda access: access.player), count, rng))
    kept = {f"{row['id']}:1": graded(int(row["finished"]), [7] * 8) for row in rows[-grades.MOST_MATCHES :]}
    with rooms.engine.begin() as connection:
        connection.execute(ledger.LEDGER.insert(), rows)
        documents.put(Access(connection, player), grades.DOCUMENT, grades.merged(kept, {}))
    return page.saves


async def visits(http, server, rooms, saves, path, is_cold):
    before = cpu_seconds(server)
    for _ in range(VISITS):
        if is_cold:
            with rooms.engine.begin() as connection:
                connection.execute(DOCUMENT.delete().where(DOCUMENT.c.name.startswith(documents.SUMS)))
        page = await opened(http, server.url, path, saves)
        await page.until(
            lambda page=page: PAGES[path] in [one.get("text") for one in page.in_reach().values()]
        )
        await page.answered()
        await page.close()
    return 1e3 * (cpu_seconds(server) - before) / VISITS


async def slowest_move(table, work):
    task, delays = asyncio.create_task(work), []
    while not task.done():
        delays.append(await table.step() or 0)
        await asyncio.sleep(0.005)
    await task
    return 1e3 * max(delays)


async def measure(name, database=None):
    rng = random.Random(32)
    with game(*NO_LIMITS, "--no-backup", database=database) as (server, rooms):
        fill(rooms, rng)
        with rooms.engine.begin() as connection:
            connection.execute(sa.text("ANALYZE" if database else "SELECT 1"))
        server.start()
        async with http_session() as http:
            players = [await keen_player(http, server, rooms, count, rng) for count in SIZES]
            for path in PAGES:
                for is_cold in (True, False):
                    runs = [
                        [await visits(http, server, rooms, saves, path, is_cold) for saves in players]
                        for _ in range(1 if is_cold else ROUNDS)
                    ]
                    short, long = map(statistics.median, zip(*runs, strict=True))
                    table = await WireTable(http, server.url).enter(*add_room(rooms, relaxed=True))
                    slowest = await slowest_move(
                        table, visits(http, server, rooms, players[1], path, is_cold)
                    )
                    await table.close()
                    print(
                        f"{name}, {path}, {'changed' if is_cold else 'again'}:",
                        f"{short:.0f} and {long:.0f} ms,",
                        f"{long / short:.2f} times; the other table's slowest move {slowest:.0f} ms",
                        flush=True,
                    )


async def main():
    await measure("SQLite")
    if "sqlite" not in sys.argv:
        with Postgres() as postgres:
            await measure("PostgreSQL", postgres.new_database())


if __name__ == "__main__":
    asyncio.run(main())
