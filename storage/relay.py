"""Hears the other instances through PostgreSQL's LISTEN, and comes back after a lost connection."""

import asyncio
import json
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
import sqlalchemy as sa

from storage.rooms import CHANNEL

_RETRY = 0.5  # seconds


class Relay:
    """Calls back on the event loop. News sent while the connection was down is lost: catch up on `True`."""

    def __init__(
        self, url: sa.URL, on_news: Callable[[dict[str, Any]], None], on_connected: Callable[[bool], None]
    ) -> None:
        self._url = url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._on_news = on_news
        self._on_connected = on_connected
        self._loop = asyncio.get_running_loop()
        self._stopping = threading.Event()
        # A thread, because psycopg's asynchronous connections do not run on Windows' default loop.
        self._thread = threading.Thread(target=self._run, name="relay", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._listen()
            except psycopg.Error:
                self._loop.call_soon_threadsafe(self._on_connected, False)
                self._stopping.wait(_RETRY)

    def _listen(self) -> None:
        with psycopg.connect(self._url, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            self._loop.call_soon_threadsafe(self._on_connected, True)
            while not self._stopping.is_set():
                for notice in connection.notifies(timeout=_RETRY):
                    with suppress(ValueError):
                        self._loop.call_soon_threadsafe(self._on_news, json.loads(notice.payload))

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()
