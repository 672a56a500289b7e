"""Players without a page, and a look into the ledger of one with a page."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from gin.players.career import career_of
from gin.rooms.tokens import digest, new_secret
from storage.db import documents, ledger, players
from storage.db.database import connect, migrate, sqlite_url
from storage.db.players import Access
from storage.db.rows import RoomRows
from storage.documents import people
from storage.live.device import Device
from storage.live.instance import Instance
from storage.live.ledger import Ledger
from storage.live.open_players import OpenPlayers
from storage.upgrade import browser


@cache
def common_rows():
    """One database for all the players of this process that need none of their own."""
    atexit.register(shutil.rmtree, folder := tempfile.mkdtemp())
    migrate(engine := connect(sqlite_url(Path(folder, "rooms.db"))))
    return RoomRows(engine)


@cache
def _site(rows):
    return OpenPlayers(Instance(rows))


def new_device(rows=None, secret=None):
    device = Device(_site(rows or common_rows()), "A test")
    device.open([secret or new_secret()])
    device.ledger = Ledger(device)
    return device


def moved(items):
    """What the first visit of a browser with these items brings."""
    entries = {key: one for job in browser.to_replay(items) for key, one in browser.replayed(job).items()}
    return browser.moved(items, entries)


async def player_with(items, rows=None):
    device = new_device(rows)
    await device.ledger.take(moved(items).belongings)
    return device


def looking(rows, page, work):
    """At the rows of a page's player. `page` may be the secrets of its cookies."""
    secrets = page.cookies.values() if hasattr(page, "cookies") else page
    with rows.engine.connect() as connection:
        _, player = players.look_up(connection, [digest(secret) for secret in secrets], 0)
        return work(Access(connection, player.id))


def _matches(access):
    return [filing.match for filing in ledger.after(access, None, 100_000)]


def ledger_of(rows, page):
    return looking(rows, page, _matches)


def document_of(rows, page, document):
    return looking(rows, page, lambda access: documents.value_of(access, document))


def career_at(rows, page):
    return career_of(ledger_of(rows, page), document_of(rows, page, people.DOCUMENT))


def write_document(rows, page, name, text):
    def write(access):
        assert documents.write(access, name, text, documents.read(access, name).version)
        access.connection.commit()

    looking(rows, page, write)
