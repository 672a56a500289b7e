"""A busy evening: python -m tests.bench.load [sqlite | empty | postgresql | two]… [TABLES]

Each table moves every three seconds. Meanwhile hands are dealt, pages load, some play Expert and review
their hands, and some watch. The limits are the default ones, and each table has its own address.
"""

import argparse
import asyncio
import gc
import itertools
import json
import os
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

import gin
from tests.bench.stage import add_room, copy_rooms, game, memory, with_its_children
from tests.postgres import Postgres
from tests.servers import ROOT, Server, get
from tests.wire import Wire, WireTable, http_session

PERIOD, SECONDS = 3, 60
SITTING = 300  # seconds after which a table's pages close and new ones open, on average
PROBED = (sys.executable, Path(__file__).parents[1] / "probed.py")
RESTING, AGAINST_EXPERT, WATCHED, WATCHERS, LOADS_A_SECOND = 10_000, 20, 10, 5, 2
BEHIND_A_PROXY = ("--trusted-proxy", "127.0.0.1")
ADDRESSES = (f"10.0.{number // 250}.{number % 250 + 1}" for number in itertools.count())  # only in a header


def under_way(rng):
    """A match at any stage, so that hands and matches end during the timing as often as in life."""
    match = gin.new_match(rng)
    for _ in range(rng.randrange(150)):
        if match.winner:
            break
        match = (
            match.play(gin.choose(match.view(match.turn), "medium", rng))
            if match.turn
            else match.next_hand(rng)
        )
    return match


async def every(seconds, until, work):
    await asyncio.sleep(random.uniform(0, seconds))
    while (started := time.monotonic()) < until:
        await work()
        await asyncio.sleep(started + seconds - time.monotonic())


class Evening:
    def __init__(self, http, urls, seats):
        self._http, self._urls, self._seats = http, itertools.cycle(urls), seats
        self.moves, self.deals, self.loads, self.watchers, self.tables, self.computers = (
            [],
            [],
            [],
            [],
            [],
            [],
        )
        self.reviews, self.refused, self.paused = [], 0, 0

    @property
    def pages(self):
        return [*self.computers, *self.watchers, *(page for table in self.tables for page in table.players)]

    async def visit(self, path, key=None):
        return await Wire(self._http, next(self._urls), key, next(ADDRESSES)).open(path)

    async def gather(self, watched):
        for seat in self._seats:
            table = WireTable(self._http, next(self._urls), next(self._urls), next(ADDRESSES))
            self.tables.append(await table.enter(*seat))
        self.computers = [await self.visit("/computer/expert") for _ in range(AGAINST_EXPERT)]
        self.watchers = [await self.visit(f"/watch/{token}") for token in watched for _ in range(WATCHERS)]
        for page in self.pages:
            await page.until(lambda page=page: page.state)
        for _ in range(8):  # in life, the workers have started long before
            await self.against_expert(self.computers[0])

    async def move(self, table):
        if random.random() < PERIOD / SITTING:
            assert not any(player.notices for player in table.players), "something was refused"
            await table.close()
            await table.enter(table.path, [player.key for player in table.players])
        if any(player.state.get("why") == "paused" for player in table.players):  # heartbeats came late
            self.paused += 1
            await table.ready()
        started = time.perf_counter()
        delay = await table.step()
        (self.deals if delay is None else self.moves).append(delay or time.perf_counter() - started)

    async def against_expert(self, page):
        await page.until(lambda: page.state.get("legal") or page.state.get("mode") == "over")
        position, action = page.state["position"], page.state.get("legal") and page.sensible_move()
        if not action:
            action = "new round" if page.state["ending"]["kind"] == "match" else "next hand"
            await self.review(page)
        await page.act(action)
        await page.until(lambda: page.state["position"] > position)

    async def review(self, page):
        started = time.perf_counter()
        await page.act("review")
        await page.until(lambda: page.is_reviewed or page.shows("The server is busy"), 2 * SECONDS)
        if page.is_reviewed:
            self.reviews.append(time.perf_counter() - started)
        else:
            self.refused += 1
        await page.act("close")
        await page.until(lambda: page.state["mode"] == "over")

    async def load(self):
        """The start page, or a further tab at a table."""
        (path, keys), started = random.choice(self._seats), time.perf_counter()
        page = await (self.visit("/") if len(self.loads) % 2 else self.visit(path, keys[0]))
        await page.until(lambda: page.state or page.path == "/")
        self.loads.append(time.perf_counter() - started)
        await page.close()

    async def run(self, seconds):
        until = time.monotonic() + seconds
        await asyncio.gather(
            *(every(PERIOD, until, lambda table=table: self.move(table)) for table in self.tables),
            *(every(PERIOD, until, lambda page=page: self.against_expert(page)) for page in self.computers),
            every(1 / LOADS_A_SECOND, until, self.load),
        )


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def longest_collection(servers):
    """Since the last call: its milliseconds on the clock and of CPU time, and how many were long."""
    found = [json.load(await asyncio.to_thread(get, f"{one.url}/probe/collections")) for one in servers]
    walls, cpus, pauses = zip(*((one["wall"], one["cpu"], one["over 100 ms"]) for one in found), strict=True)
    return max(walls), max(cpus), sum(pauses)


async def minute_by_minute(servers, evening, minutes):
    collections = []
    for minute in range(1, minutes + 1):
        await asyncio.sleep(SECONDS)
        collections.append(await longest_collection(servers))
        if minutes > 1:
            wall, cpu, _ = collections[-1]
            print(
                f"  minute {minute}: {sum(map(memory, servers)) / 1e6:.0f} MB,",
                f"longest collection {wall:.0f} ms ({cpu:.0f} ms of CPU), {len(evening.moves)} moves so far",
                flush=True,
            )
    walls, cpus, pauses = zip(*collections, strict=True)
    return max(walls), max(cpus), sum(pauses)


async def measure(name, count, minutes, resting=RESTING, postgres=None, instances=1):
    rng, database = random.Random(2718), postgres and postgres.new_database()
    random.seed(2718)
    with game(database=database) as (plain, rooms), ExitStack() as stack:
        matches = [under_way(rng) for _ in range(100)]
        watched = [secrets.token_hex(16) for _ in range(WATCHED)]
        if resting:
            for match in matches:
                add_room(rooms, match, relaxed=True)
            copy_rooms(rooms, resting // len(matches) - 1)
        seats = [add_room(rooms, under_way(rng), watch=token) for token in watched + [""] * (count - WATCHED)]
        flags = ("--database-url", database or rooms.engine.url, *BEHIND_A_PROXY)
        servers = [
            stack.enter_context(Server(plain.folder / str(n), *flags, command=PROBED))
            for n in range(instances)
        ]
        async with http_session() as http:
            evening = Evening(http, [one.url for one in servers], seats)
            await evening.gather(watched)
            arriving, _, _ = await longest_collection(servers)
            processes = [process for one in servers for process in with_its_children(one.process.pid)]
            loops = [psutil.Process(one.process.pid) for one in servers]
            gc.disable()  # the clients' own collections would count as the server's delay
            before = cpu_seconds(processes), cpu_seconds(loops), time.process_time(), time.monotonic()
            psutil.cpu_times_percent()
            _, (collection, collection_cpu, pauses) = await asyncio.gather(
                evening.run(minutes * SECONDS), minute_by_minute(servers, evening, minutes)
            )
            stolen = getattr(psutil.cpu_times_percent(), "steal", 0)  # by a virtual machine's neighbours
            after = cpu_seconds(processes), cpu_seconds(loops), time.process_time(), time.monotonic()
            busy, serving, clients, seconds = (end - start for start, end in zip(before, after, strict=True))
            gc.enable()
            everything = processes + (with_its_children(postgres.pid) if postgres else [])
            size = sum(process.memory_full_info().pss for process in everything)
            assert not any(page.notices for page in evening.pages), "something was refused"
            for page in evening.pages:
                await page.close()
    moves, deals, loads = (
        statistics.quantiles(one, n=100) for one in (evening.moves, evening.deals, evening.loads)
    )
    per_move = serving / len(evening.moves) * 1e3  # all that the server does, but for its workers
    print(
        f"{name}: {count} tables, {len(evening.moves)} moves, median {moves[49] * 1e3:.1f} ms,",
        f"99th percentile {moves[98] * 1e3:.0f} ms, slowest {max(evening.moves) * 1e3:.0f} ms,",
        f"{per_move:.2f} ms of CPU each, {evening.paused} found paused;",
        f"longest collection {collection:.0f} ms ({collection_cpu:.0f} ms of CPU), {pauses} over 100 ms,",
        f"and {arriving:.0f} ms while the pages arrived;",
        f"{len(evening.deals)} deals, median {deals[49] * 1e3:.0f} ms;",
        f"{len(evening.loads)} loads, median {loads[49] * 1e3:.0f} ms;",
        f"{len(evening.reviews)} reviews, median {statistics.median(evening.reviews or [0]):.1f} s,",
        f"{evening.refused} refused;",
        f"{busy / seconds:.0%} of a core and the clients {clients / seconds:.0%},",
        f"with {stolen:.1f}% of the machine stolen; {size / 1e6:.0f} MB in {len(everything)} processes",
        flush=True,
    )
    return {
        "median": moves[49],
        "99th percentile": moves[98],
        "CPU for a move": per_move,
        "longest collection": collection,
        "memory": size,
    }


async def run(chosen, count, minutes):
    figures = {}
    if "sqlite" in chosen:
        figures["sqlite"] = await measure("SQLite", count, minutes)
    if "empty" in chosen:
        figures["empty"] = await measure("SQLite, with no resting rooms", count, minutes, resting=0)
    for word, name, instances in (("postgresql", "PostgreSQL", 1), ("two", "PostgreSQL, two instances", 2)):
        if word in chosen:
            with Postgres() as postgres:
                figures[word] = await measure(name, count, minutes, postgres=postgres, instances=instances)
    return figures


def run_in(checkout, words, minutes):
    """This file with that checkout's game, rooms and clients, on the same Python and libraries."""
    print(checkout, flush=True)
    with tempfile.NamedTemporaryFile("r") as figures:
        options = ["--minutes", str(minutes), "--figures", figures.name]
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        subprocess.run(
            [sys.executable, "-P", __file__, *words, *options], cwd=checkout, env=environment, check=True
        )
        return json.load(figures)


def compare(earlier, words, minutes, rounds):
    pairs = [[run_in(checkout, words, minutes) for checkout in (earlier, ROOT)] for _ in range(rounds)]
    for kind, names in pairs[0][0].items():
        for name in names:
            ratios = [now[kind][name] / then[kind][name] for then, now in pairs if then[kind][name]]
            print(f"{kind}, {name}, now ÷ earlier:", ", ".join(f"{ratio:.2f}" for ratio in ratios))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--minutes", type=int, default=1, help="with more than one, a line for each")
    parser.add_argument("--beside", type=Path, help="an earlier commit's checkout, to run in turn")
    parser.add_argument("--rounds", type=int, default=3, help="how often the two take turns")
    parser.add_argument("--figures", type=Path, help="a file for the main figures, as JSON")
    given = parser.parse_args()
    if given.beside:
        return compare(given.beside.resolve(), given.words, given.minutes, given.rounds)
    count = next((int(word) for word in given.words if word.isdecimal()), 500)
    chosen = [word for word in given.words if not word.isdecimal()]
    figures = asyncio.run(run(chosen or ["sqlite", "empty", "postgresql", "two"], count, given.minutes))
    return given.figures and given.figures.write_text(json.dumps(figures))


if __name__ == "__main__":
    main()
