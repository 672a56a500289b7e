"""A big club beside a small one on one server: python -m tests.bench.big_club [postgresql]"""

import asyncio
import json
import multiprocessing
import random
import statistics
import sys
import time
from contextlib import ExitStack
from datetime import date, timedelta

import sqlalchemy as sa

from gin.club import calendar, round_sheet, running
from gin.club.event import EventTerms, Form, Venue
from gin.club.pairings import draw
from gin.club.round_sheet import SheetLine
from gin.club.season import Season
from gin.rooms.tokens import new_secret
from storage.db.club_rows import ClubRows
from storage.db.models import ClubRow, ResultRow
from storage.db.stored_club import result_columns
from tests.bench.stage import NO_LIMITS, add_room, cpu_seconds, game, memory
from tests.clubs import ADA, NOW, OLGA, Evening, StoredClub, as_member, club_of, key, stored_club, won
from tests.postgres import Postgres
from tests.servers import get, run
from tests.wire import WireTable, http_session

BIG, SMALL, PRESENT, VISITS, ROUNDS = (1000, 100_000), (14, 300), 200, 50, 5


def with_a_past(rooms, size, results):
    rng, club = random.Random(size), stored_club(rooms, club_of(size))
    past = [
        won(n, *rng.sample(range(1, size + 1), 2), NOW - 600 * n, revision=results - n)
        for n in range(1, results + 1)
    ]
    with rooms.engine.begin() as connection:
        rows = [result_columns(one) | {"club_id": club.id} for one in past]
        connection.execute(sa.insert(ResultRow), rows)
        connection.execute(sa.update(ClubRow).where(ClubRow.id == club.id).values(revision=results))
    return club


async def cost_of_a_visit(http, server, club, rng, query=""):
    """With what it costs to tell the other pages who has come."""
    returning = [
        await as_member(http, server.url, club, one, "/help") for one in rng.sample([*club.members], 5)
    ]
    for page in returning:
        await page.settled(0.1)
        await page.close()
    before = cpu_seconds(server)
    for _ in range(VISITS):
        page = await rng.choice(returning).go(f"/club/{club.id}{query}")
        await page.sees("Places go by" if query else " beat ")
        await page.close()
        await asyncio.sleep(0.02)
    return (cpu_seconds(server) - before) / VISITS


def playing(url, room, slowest):
    """In a process of its own, so that reading 200 pages does not count as its delay."""

    async def play():
        async with http_session() as http:
            table = await WireTable(http, url).enter(*room)
            while True:
                delay = await table.step() or 0
                slowest.value = max(slowest.value, delay)
                await asyncio.sleep(0.02)

    run(play())


async def beside_a_table(server, slowest, work):
    """Its time, the table's slowest move, and the event loop's longest stretch, all in milliseconds."""
    await asyncio.to_thread(get, f"{server.url}/probe/loop?anew=1")
    slowest.value = 0
    seconds = await work
    await asyncio.sleep(0.1)
    longest = json.load(await asyncio.to_thread(get, f"{server.url}/probe/loop"))
    return 1e3 * seconds, 1e3 * slowest.value, longest["cpu"]


async def reaching(organiser, pages, points):
    await organiser.type("Points for Olga", str(points))
    started = time.perf_counter()
    await organiser.press("Save the result")
    for page in pages:
        await page.until(lambda page=page: f", {points}–" in page.latest)
    seconds = time.perf_counter() - started
    await pages[-1].settled()
    return seconds


async def starting_a_round(rooms, club, olga, pages):
    rows, players = ClubRows(rooms), range(2, len(pages) + 2)
    rows.change(
        club, lambda club: running.created(club, key(OLGA), "7" * 32, EventTerms("Open", Form.SWISS, 9), NOW)
    )
    rows.change(club, lambda club: running.entered(club, key(OLGA), 1, players, NOW))
    page = await olga.go(f"/club/{club.id}?event=1")
    await page.until(lambda: page.find("Start round 1"))
    started = time.perf_counter()
    await page.press("Start round 1")
    for one in pages:
        await one.sees("Your table with")
    print(f"A round of {len(pages) // 2} tables calls everyone in {time.perf_counter() - started:.2f} s")


def pairing():
    rng, evening, times = random.Random(1), Evening(Form.SWISS, 200, length=9), []
    for round_ in range(1, 10):
        started = time.perf_counter()
        draw(evening.event, evening.event.active)
        times.append(time.perf_counter() - started)
        for one in evening.start():
            evening.result(round_, *rng.sample(one.players, 2), 100, rng.randrange(100))
    print(f"The slowest of nine Swiss rounds of 200 is paired in {max(times):.2f} s")


def with_a_season(rooms, size, evenings):
    """Each has three rounds, and every member."""
    club, rng, today = StoredClub(rooms, size), random.Random(size), date.today()
    club.do(OLGA, calendar.with_season, Season(1, "Winter", today - timedelta(360), today), club.now)
    for number in range(1, evenings + 1):
        terms = EventTerms(
            "Tuesday", Form.SWISS, 3, day=today - timedelta(7 * (evenings - number)), venue=Venue.CARDS
        )
        club.do(OLGA, running.created, new_secret(), terms, club.now)
        club.do(OLGA, running.entered, number, range(1, size + 1), club.now)
        for _ in range(3):
            club.start(number)
            pairs = (one.players for _, one in club.club.events[number].open)
            lines = [SheetLine(next(club.ids), pair, (100, rng.randrange(100))) for pair in pairs]
            club.do(OLGA, round_sheet.saved, club.club.events[number].fixture, lines, club.now)
    return club.club


async def seasons(database):
    rng = random.Random(1)
    with game(*NO_LIMITS, database=database) as (server, rooms):
        clubs = with_a_season(rooms, 13, 5), with_a_season(rooms, 200, 50)
        server.start()
        async with http_session() as http:
            for club in clubs:
                before = cpu_seconds(server)
                await (await as_member(http, server.url, club, OLGA)).close()
                print(f"First visit, {len(club.events)} evenings: {cpu_seconds(server) - before:.2f} s")
            for path in ("", "?season=1"):
                costs = [
                    [await cost_of_a_visit(http, server, club, rng, path) for club in clubs]
                    for _ in range(ROUNDS)
                ]
                ratios = [round(large / little, 2) for little, large in costs]
                little = 1e3 * statistics.median(one for one, _ in costs)
                print(f"/club/ID{path}: {little:.0f} ms with 5 of 13; with 50 of 200, {ratios} times")


async def measure(database):
    rng = random.Random(1)
    command = sys.executable, "-m", "tests.probed"
    with game(*NO_LIMITS, database=database, command=command) as (server, rooms):
        small, big = with_a_past(rooms, *SMALL), with_a_past(rooms, *BIG)
        server.start()
        async with http_session() as http:
            table = multiprocessing.Value("d")
            other = multiprocessing.get_context("fork").Process(
                target=playing, args=(server.url, add_room(rooms), table), daemon=True
            )
            other.start()
            await as_member(http, server.url, small, ADA)
            before, started = memory(server), time.perf_counter()
            olga = await as_member(http, server.url, big, OLGA)
            print(f"The first visit loads the club in {time.perf_counter() - started:.2f} s")
            print(f"Memory grew by {(memory(server) - before) / 1e6:.0f} MB for the club", flush=True)
            pages = [await as_member(http, server.url, big, n) for n in range(2, PRESENT + 2)]
            for page in pages:
                page.hear = lambda text, page=page: setattr(
                    page, "latest", text if " beat " in text else page.latest
                )
                page.latest = ""
            print(f"Memory grew by {(memory(server) - before) / 1e6:.0f} MB with the pages", flush=True)
            entered, corrected = [], []
            for number in range(ROUNDS):
                await olga.press("Enter a result")
                await olga.choose("Opponent", ADA)
                await olga.type("Points for Ada", "0")
                entered.append(await beside_a_table(server, table, reaching(olga, pages, 700 + number)))
                fixing = await olga.go(f"/club/{big.id}?result={99_000 + number}")
                await fixing.press("Correct the result")
                await fixing.choose("Player", OLGA)
                corrected.append(await beside_a_table(server, table, reaching(fixing, pages, 800 + number)))
                await fixing.close()
            for name, runs in (("A result", entered), ("A correction", corrected)):
                medians, worst = (
                    [f"{pick(column):.0f}" for column in zip(*runs, strict=True)]
                    for pick in (statistics.median, max)
                )
                print(
                    f"{name}, in ms to all pages, slowest move and longest stretch: {medians}; worst {worst}"
                )
            print(f"Memory grew by {(memory(server) - before) / 1e6:.0f} MB in all", flush=True)
            other.terminate()
            costs = [
                [await cost_of_a_visit(http, server, club, rng) for club in (small, big)]
                for _ in range(ROUNDS)
            ]
            ratios = [round(large / little, 2) for little, large in costs]
            little = 1e3 * statistics.median(one for one, _ in costs)
            await starting_a_round(rooms, big, olga, pages)
            print(f"A visit costs {little:.0f} ms in the small club; ratios {ratios}")


if __name__ == "__main__":
    pairing()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if sys.argv[1:] else None
        for bench in (seasons, measure):
            asyncio.run(bench(postgres and postgres.new_database()))
