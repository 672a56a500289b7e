"""This process's use of the database: its thread, its health, and news to and from other instances."""

import asyncio
import itertools
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from gin.rooms.tokens import new_secret
from storage.db.health import Health
from storage.db.recovery import Recovery
from storage.db.rows import RoomRows
from storage.db.secrets import secret
from storage.db.thread import DatabaseThread, unavailable
from storage.store import StoreError, Watched

if TYPE_CHECKING:
    from storage.live.relay import Relay

News = dict[str, Any]
_TICK = 0.5  # seconds
_TICKS_PER_TRIAL_WRITE = 10
log = logging.getLogger("gin")


class Keeper(Protocol):
    """Of open rooms, or of open clubs."""

    def hear(self, news: News) -> None: ...

    def fall_behind(self) -> None:
        """News may have been lost."""


class Instance(Watched):
    """Its listeners hear when `available` changes."""

    def __init__(self, rooms: RoomRows) -> None:
        super().__init__()
        self.rooms = rooms
        self.keepers: list[Keeper] = []
        self.cut_off = False  # from the other instances, so moves and presence do not arrive
        self._recovery = None if rooms.shared else Recovery(rooms.engine)
        self.database = DatabaseThread(4 if rooms.shared else 1, self._recovery)
        self._health = Health(rooms.engine, self.database, self.notify)
        self._name = new_secret()
        self._relay: Relay | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, is_in_use: Callable[[], object]) -> None:
        if self.rooms.shared:
            from storage.live.relay import Relay

            self._relay = Relay(self.rooms.engine, self._on_news, self._on_connection)
        self.spawn(self._watch_the_database(is_in_use))

    async def stop(self) -> None:
        if self._relay:
            await asyncio.to_thread(self._relay.close)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.database.close()
        self.rooms.engine.dispose()

    @property
    def available(self) -> bool:
        """Whether moves are being saved, and reach the other instances."""
        return not (self.cut_off or self._health.failing)

    async def check(self) -> None:
        """Raises StoreError unless a move can be saved now."""
        await self._health.update()
        if not self.available:
            raise unavailable()

    async def secret(self, name: str) -> str:
        """Raises StoreError."""
        return await self.database.run(lambda: secret(self.rooms.engine, name, new_secret))

    def announce(self, news: News) -> None:
        """Tell the other instances something that is not saved, and will be said again."""
        if self.rooms.shared and not self.cut_off:
            self.spawn(self.database.run(partial(self.rooms.announce, news | {"from": self._name})))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Background work, which ends with the server."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        # The database's thread has logged a failed call, and all background work is repeated on a later tick.
        with suppress(StoreError, asyncio.CancelledError):
            task.result()

    async def _watch_the_database(self, is_in_use: Callable[[], object]) -> None:
        for tick in itertools.count():
            # An idle server leaves its disk alone.
            due = tick == 0 or (is_in_use() and tick % _TICKS_PER_TRIAL_WRITE == 0)
            if due or self.database.failure or self._health.failing:
                await self._health.update()
            elif self._recovery:
                with suppress(StoreError):
                    await self.database.run(lambda: None)  # the files are looked at before any work
            await asyncio.sleep(_TICK)

    def _on_news(self, news: News) -> None:
        if news.get("from") != self._name:
            for keeper in self.keepers:
                keeper.hear(news)

    def _on_connection(self, failure: str | None) -> None:
        if failure is None:
            for keeper in self.keepers:
                keeper.fall_behind()
        if self.cut_off != (failure is not None):
            self.cut_off = failure is not None
            log.warning("database: %s", f"cannot listen: {failure}" if failure else "listening again")
            self.notify()
