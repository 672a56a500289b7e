"""Whether a move can be saved, as the latest trial write found."""

import asyncio
import logging
from collections.abc import Callable

from storage.db.rows import RoomRows
from storage.db.thread import DatabaseThread
from storage.store import StoreError

log = logging.getLogger("gin")


class Health:
    def __init__(self, rooms: RoomRows, database: DatabaseThread, on_change: Callable[[], None]) -> None:
        self.failing = False
        self._rooms = rooms
        self._database = database
        self._on_change = on_change
        self._turn = asyncio.Lock()

    async def update(self) -> None:
        """Callers that overlap share one write, so that a flood of health checks cannot hold up moves."""
        shared = self._turn.locked()
        async with self._turn:
            if shared:
                return
            try:
                await self._database.run(self._rooms.try_saving)
                failing = False
            except StoreError:
                failing = True
            if self._database.failure and not failing:
                self._database.failure = None
                log.warning("database: moves can be saved again")
            if failing != self.failing:
                self.failing = failing
                self._on_change()
