"""Whether a move can be saved, as the latest trial write found."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

import sqlalchemy as sa

from gin.rooms.tokens import new_secret
from storage.db.database import writing
from storage.db.room_columns import ROOM, SAVE
from storage.db.thread import DatabaseThread
from storage.store import StoreError

log = logging.getLogger("gin")


def try_saving(engine: sa.Engine) -> None:
    """Commit what a move does, to a room that nobody sees and that is gone again by the commit."""
    room = new_secret()
    row = {"revision": 0, "position": 0, "hand": "", "offers": "", "active_at": 0}
    try:
        with writing(engine) as connection:
            connection.execute(ROOM.insert(), {"id": room, **row})
            connection.execute(SAVE, {"room": room, "before": 0, **row})
            connection.execute(ROOM.delete().where(ROOM.c.id == room))
    except sa.exc.DBAPIError:
        if engine.name == "postgresql":  # a session keeps the settings and the server that it began with
            engine.dispose()
        raise


class Health:
    def __init__(self, engine: sa.Engine, database: DatabaseThread, on_change: Callable[[], None]) -> None:
        self.failing = False
        self._engine = engine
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
                await self._database.run(partial(try_saving, self._engine))
                failing = False
            except StoreError:
                failing = True
            if self._database.failure and not failing:
                self._database.failure = None
                log.warning("database: moves can be saved again")
            if failing != self.failing:
                self.failing = failing
                self._on_change()
