"""Kills and a full disk under load, on both databases: python -m tests.bench.faults

The full disk is a small tmpfs, so that part needs root on Linux.
"""

import asyncio
import itertools
import json
import os
import random
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import aiohttp

from gin import Cards, Rules, loads, new_match
from storage.browser.saves import COMPUTER
from storage.db.club_rows import ClubRows
from storage.db.database import sqlite_url
from tests.backups import finished_matches
from tests.bench.stage import NO_LIMITS, add_room, game
from tests.clubs import ADA, OLGA, MemberWire, as_member, club_of, stored_club, stored_table
from tests.players import ledger_of
from tests.postgres import Postgres
from tests.scripted import LocalStorage
from tests.servers import Server
from tests.wire import Closed, Wire, WireTable, http_session, opened

KILLS, TABLES = 50, 20


async def flat_out(table):
    with suppress(Closed, ConnectionError, aiohttp.ClientError):
        for _ in range(2000):
            await table.step()


def check(rooms, table):
    """What each player saw last is in the database, with at most the one move under way after it."""
    stored = rooms.load(table.path.rpartition("/")[2]).table
    assert table.position <= stored.position <= table.position + 1, "a move was lost or doubled"
    for seat, player in enumerate(table.players, 1):
        seen = player.state
        for hand in stored.match.hands:  # none matches if the move under way began a new round
            if hand.deal.seal == seen["seal"]:
                then = hand.positions()[seen["step"]]
                pile = "" if then.result else " ".join(map(str, then.pile))  # the result takes its place
                assert (then.stock, pile) == (seen["stock"], seen["pile"])
                shown = {card for group in seen["near"]["groups"] for card in group.split()[1:]}
                assert then.result or shown == {str(card) for card in Cards(then.held[seat - 1])}
    return stored.position


async def kills(name, database=None, two=False):
    """With `two` instances the players of each table are on different ones, and only one is killed."""
    rng = random.Random(1)
    with game(*NO_LIMITS, database=database) as (server, rooms), ExitStack() as stack:
        other = two and stack.enter_context(
            Server(server.folder / "other", "--database-url", database, *NO_LIMITS)
        )
        seats = [add_room(rooms, relaxed=number % 2 == 1) for number in range(TABLES)]
        positions, unseen = [0] * TABLES, 0
        async with http_session() as http:
            for _ in range(KILLS):
                server.start()
                tables = [
                    await WireTable(http, server.url, other and other.url).enter(*room) for room in seats
                ]
                assert [table.position for table in tables] == positions, "a room did not open where it was"
                playing = asyncio.gather(*map(flat_out, tables))
                await asyncio.sleep(rng.uniform(0.2, 0.6))
                server.kill()
                for table in tables:
                    await table.close()
                await playing
                await asyncio.sleep(0.1)  # a commit that PostgreSQL had received may still be finishing
                positions = [check(rooms, table) for table in tables]
                unseen += sum(positions) - sum(table.position for table in tables)
    print(f"{name}: {KILLS} kills, {sum(positions)} moves, none lost or doubled; {unseen} saved but unseen")


async def joining(http, url, club, name, acknowledged):
    for number in itertools.count():
        page = await MemberWire(http, url).open(f"/join/{club.invitation}")
        await page.type("Your name", f"{name}.{number}")
        await page.press("Join")
        await page.until(lambda page=page: page.opened)
        acknowledged.add(f"{name}.{number}")
        await page.close()


async def entering(http, url, club, numbers, acknowledged):
    """Each result has points of its own."""
    page = await as_member(http, url, club, OLGA)
    for number in numbers:
        page.notices.clear()
        await page.press("Enter a result")
        await page.choose("Opponent", ADA)
        await page.type("Points for Ada", "0")
        await page.type("Points for Olga", str(number))
        await page.press("Save the result")
        await page.until(lambda: page.notices and not page.find("Save the result"))
        assert page.notices == ["The result is saved."], page.notices
        acknowledged.add(number)


async def ending(urls, http, club, room, acknowledged):
    """Matches to 1, flat out. A match is known by the seal of its last hand."""
    table = WireTable(http, *urls)
    table.players = [
        await as_member(http, url, club, seat.member, f"/room/{room.id}")
        for url, seat in zip(urls, room.seats, strict=True)
    ]
    await table.ready()
    while True:
        await table.step()
        acknowledged.update(one.state["seal"] for one in table.players if one.match_is_over)


async def club_kills(name, kills=KILLS, database=None, kind=Server):
    """With a `database` there are two instances, and the one that is killed has one player of each table."""
    rng, numbers = random.Random(1), itertools.count(1)
    joined, entered, ended = set(), set(), set()
    flags = "--limit", "pages=100000,events=100000,joins=100000,results=100000"
    with game(*flags, database=database, kind=kind) as (server, rooms), ExitStack() as stack:
        other = database and stack.enter_context(
            kind(server.folder / "other", "--database-url", database, *flags)
        )
        club = stored_club(rooms, club_of(9, Rules(target=1)))
        tables = [
            stored_table(rooms, club, n, n + 1, new_match(rules=club.rules), True) for n in (2, 4, 6, 8)
        ]
        for round_ in range(kills):
            server.start()
            before, urls = [len(one) for one in (joined, entered, ended)], (server.url, (other or server).url)
            async with http_session() as http:
                work = [
                    joining(http, server.url, club, round_, joined),
                    entering(http, server.url, club, numbers, entered),
                ]
                tasks = [
                    *map(
                        asyncio.create_task, work + [ending(urls, http, club, room, ended) for room in tables]
                    )
                ]
                while not all(
                    len(one) > size for one, size in zip((joined, entered, ended), before, strict=True)
                ):
                    done, _ = await asyncio.wait(tasks, timeout=0.05)
                    assert not done, [task.result() for task in done]
                await asyncio.sleep(rng.uniform(0, 0.3))
                server.kill()
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            await asyncio.sleep(0.1)
            check_club(rooms, club, tables, joined, entered, ended)
    print(f"{name}: {kills} kills, {len(joined)} joins, {len(entered)} entered results, {len(ended)} matches")


def check_club(rooms, club, tables, joined, entered, ended):
    rows, results, after = ClubRows(rooms), [], (-1, 0)
    while more := rows.results(club.id, after):
        results, after = results + more, (more[-1].revision, more[-1].id)
    names = [one.name for one in rows.load(club.id).present]
    points = [one.winners_points for one in results if one.entered_by]
    seals = [loads(rows.record(club.id, one.id).text).hand.deal.seal for one in results if not one.entered_by]
    over = {match.hand.deal.seal for room in tables if (match := rooms.load(room.id).table.match).winner}
    for stored, acknowledged in ((names, joined), (points, entered), (seals, ended | over)):
        assert acknowledged <= set(stored), "something was lost"
        assert len(set(stored)) == len(stored), "something was counted twice"
    with rooms.engine.connect() as connection:
        filed = connection.exec_driver_sql("SELECT DISTINCT via, id FROM ledger").all()
    assert len(filed) == 2 * len(seals), "a match and its players' ledgers disagree"


async def filing_and_merging(urls, http, browsers):
    """Two browsers with a history to move and a finished match to file become one player, again and again."""
    for number in itertools.count(1 + 100 * len(browsers), 100):
        pair = [LocalStorage(history_of(number + 40 * n)) for n in range(2)]
        browsers.append(entry := {"saves": pair, "first": number, "merged": False})
        await bring_in(urls, http, pair)
        first = await opened(http, urls[0], "/me", pair[0])
        await first.tap("Use on another device")
        second = await opened(http, urls[1], await first.link(), pair[1])
        await second.tap("This is me")
        await first.tap("Yes, it is mine")
        await second.sees("This device is yours now")
        entry["merged"] = True


def history_of(first):
    """Sixty matches, of which the other browser has twenty too."""
    *moving, (_, last) = finished_matches(60, first, "computer", "hard").items()
    return dict(moving) | {COMPUTER: json.loads(last)["record"]}


async def bring_in(urls, http, pair):
    for url, saves in zip(urls, pair, strict=True):
        page = Wire(http, url)
        page.saves = saves
        await (await page.open("/computer")).sees("Matches against Hard")
        await page.close()


async def player_kills(name, kills=KILLS, database=None, kind=Server):
    """With a `database` there are two instances, and the one that is killed has the first browser."""
    rng, browsers = random.Random(1), []
    flags = "--limit", "pages=100000,events=100000,players=100000"
    with game(*flags, database=database, kind=kind) as (server, rooms), ExitStack() as stack:
        other = database and stack.enter_context(
            kind(server.folder / "other", "--database-url", database, *flags)
        )
        async with http_session() as http:
            for _ in range(kills):
                server.start()
                urls, before = (server.url, (other or server).url), len(browsers)
                task = asyncio.create_task(filing_and_merging(urls, http, browsers))
                for _ in range(2):  # one whole pair says how long the next takes
                    count, started = len(browsers), time.monotonic()
                    while len(browsers) == count and not task.done():
                        await asyncio.sleep(0.005)
                assert not task.done() and len(browsers) > before, task.result()
                await asyncio.sleep(rng.uniform(0, 0.5) * (time.monotonic() - started))
                server.kill()
                task.cancel()
                await asyncio.gather(task, return_exceptions=True)
            server.start()
            for entry in browsers:
                await bring_in((server.url,) * 2, http, entry["saves"])
                check_ledgers(rooms, **entry)
    merges = sum(one["merged"] for one in browsers)
    print(f"{name}: {kills} kills, {2 * len(browsers)} browsers moved, {merges} merges")


def check_ledgers(rooms, saves, first, merged):
    """A merge that nobody was told of has happened whole, or not at all."""
    found = [sorted(int(one.id.partition("-")[0], 16) for one in ledger_of(rooms, one)) for one in saves]
    apart, together = (
        [[*range(first + 40 * n, first + 40 * n + 60)] for n in range(2)],
        [[*range(first, first + 100)]] * 2,
    )
    assert found == together or (found == apart and not merged), "a match was lost or counted twice"
    assert [list(one) for one in saves] == [[COMPUTER]] * 2


@contextmanager
def small_disk():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=150m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


async def full_disk(name, disk, database, postgres=None):
    with game(*NO_LIMITS, database=database) as (server, rooms):
        room = add_room(rooms)
        server.start()
        async with http_session() as http:
            table = await WireTable(http, server.url).enter(*room)
            with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
                for _ in range(200):
                    filler.write(bytes(1 << 20))
            with suppress(TimeoutError):
                for _ in range(50_000):  # until the space that the database had set aside runs out
                    await table.step(seconds=4)
            [notice, *_] = [notice for player in table.players for notice in player.notices]
            refused_at = table.position
            (disk / "filler").unlink()
            if postgres and not postgres.running:
                await asyncio.to_thread(postgres.start)
            await table.ready()
            assert check(rooms, table) == refused_at
            for _ in range(20):
                await table.step()
            await table.close()
    print(f"{name}, full disk: refused at move {refused_at} with {notice!r}; play resumed there")


async def main():
    if os.geteuid() == 0:
        with small_disk() as disk:
            await full_disk("SQLite", disk, sqlite_url(disk / "rooms.db"))
        with small_disk() as disk, Postgres(within=disk) as postgres:
            await full_disk("PostgreSQL", disk, postgres.new_database(), postgres)
    else:
        print("full disk: not run, since it needs root")
    await kills("SQLite")
    await club_kills("A club on SQLite")
    await player_kills("Players on SQLite")
    with Postgres() as postgres:
        await club_kills("A club on two instances", database=postgres.new_database())
        await player_kills("Players on two instances", database=postgres.new_database())
        await kills("PostgreSQL", postgres.new_database())
        await kills("PostgreSQL, two instances", postgres.new_database(), two=True)


if __name__ == "__main__":
    asyncio.run(main())
