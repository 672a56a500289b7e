"""Hears the other instances through PostgreSQL's LISTEN, and comes back after a lost connection."""

import asyncio
import json
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
import sqlalchemy as sa

from storage.db.database import cause_of
from storage.db.notices import CHANNEL

_RETRY = 0.5  # seconds


class Relay:
    """Calls back on the event loop, with why the connection is down or None once it is up.

    News sent while it was down is lost, so catch up then.
    """

    def __init__(
        self,
        engine: sa.Engine,
        on_news: Callable[[dict[str, Any]], None],
        on_connection: Callable[[str | None], None],
    ) -> None:
        # As the pool connects. libpq reads a URL by other rules than SQLAlchemy does.
        self._arguments, self._options = engine.dialect.create_connect_args(engine.url)
        self._on_news = on_news
        self._on_connection = on_connection
        self._loop = asyncio.get_running_loop()
        self._stopping = threading.Event()
        # A thread, because psycopg's asynchronous connections do not run on Windows' default loop.
        self._thread = threading.Thread(target=self._run, name="relay", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._listen()
            except psycopg.Error as error:
                self._loop.call_soon_threadsafe(self._on_connection, cause_of(error))
                self._stopping.wait(_RETRY)

    def _listen(self) -> None:
        with psycopg.connect(*self._arguments, **self._options, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            self._loop.call_soon_threadsafe(self._on_connection, None)
            while not self._stopping.is_set():
                for notice in connection.notifies(timeout=_RETRY):
                    with suppress(ValueError):
                        self._loop.call_soon_threadsafe(self._on_news, json.loads(notice.payload))

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()
