"""What the server benchmarks share: servers to compare, and rooms made in advance."""

import random
import secrets
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import sqlalchemy as sa

import gin
from gin.core.table import Table
from gin.rooms.room import Room
from gin.rooms.seat import TakenSeat
from gin.rooms.tokens import digest, new_secret
from storage.db.database import connect, migrate, sqlite_url
from storage.db.models import PastHandRow, RoomRow, SeatRow
from storage.db.rows import RoomRows
from tests.servers import Server, accepts, wait_for

NO_LIMITS = (
    "--limit",
    "pages=100000,rooms=100000,events=100000,players=100000",
)  # all clients share one address


@contextmanager
def game(*flags, database=None, kind=Server, **options):
    """A server that has not started yet, and its rooms."""
    with tempfile.TemporaryDirectory() as folder:
        url = database or sqlite_url(Path(folder, "rooms.db"))
        rooms = RoomRows(connect(url))
        migrate(rooms.engine)
        server = kind(folder, "--database-url", url, *flags, **options)
        try:
            yield server, rooms
        finally:
            if server.process:
                server.stop()
            rooms.engine.dispose()


@contextmanager
def bare(*flags):
    command = (sys.executable, "-m", "tests.bench.bare")
    with tempfile.TemporaryDirectory() as folder, Server(folder, *flags, command=command) as server:
        wait_for(lambda: accepts(server.port), "the baseline")
        yield server


def add_room(rooms, match=None, **terms):
    """A room with both seats taken, as its path and its two keys."""
    keys = [secrets.token_hex(16) for _ in range(2)]
    seats = tuple(TakenSeat(digest(key)) for key in keys)
    room = Room(new_secret(), Table(match or gin.new_match()), seats, **terms)
    rooms.create(room)
    return f"/room/{room.id}", keys


def copy_rooms(rooms, times):
    """Every room so many times more, under new ids. That is far quicker than adding each."""
    with rooms.engine.begin() as connection:
        keys = {RoomRow: "id", PastHandRow: "room_id", SeatRow: "room_id"}
        for model, key in keys.items():
            rows = connection.execute(sa.select(model.__table__)).mappings().all()
            copies = [{**row, key: digest(f"{row[key]}{n}")[:32]} for n in range(times) for row in rows]
            connection.execute(model.__table__.insert(), copies)


def after_void_hands(count):
    """A match at 0-0 with this many full-length hands behind it."""
    rng = random.Random(count)
    match = gin.new_match(rng)
    for _ in range(count):
        match = match.play("pass").play("pass")
        while match.turn:
            match = match.play("draw")
            match = match.play(f"discard {match.hand.drawn}")
        match = match.next_hand(rng)
    return match


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def with_its_children(pid):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss
