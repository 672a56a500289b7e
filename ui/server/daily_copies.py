"""Has the database copied every day, once it holds what cannot be played again."""

import asyncio
import logging
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Literal

from storage.db import copies
from storage.db.database import FAILURES, cause_of
from storage.db.secrets import mark_of
from storage.store import StoreError
from ui.server.site import Site
from ui.server.workers import Busy, Priority

log = logging.getLogger("gin")


class DailyCopies:
    def __init__(self, site: Site) -> None:
        self.state: Literal["ok", "damaged", "failing"] = "ok"
        self._site, self._engine = site, site.open_rooms.rooms.engine
        self._done_for: date | None = None

    async def look(self) -> None:
        site, today = self._site, self._site.now.date()
        if not (folder := site.settings.backup_dir) or today == self._done_for:
            return
        try:
            with suppress(StoreError):  # a failing database has its own alarm
                if await site.open_rooms.instance.database.run(
                    partial(copies.is_worth_copying, self._engine)
                ):
                    self.state, self._done_for = await self._copy(folder, today), today
        except (*FAILURES, Busy) as error:
            if self.state != "failing":
                log.error("the daily copy to %s has failed: %s", folder, cause_of(error))
            self.state = "failing"

    async def _copy(self, folder: Path, today: date) -> Literal["ok", "damaged"]:
        mark = await self._site.open_rooms.instance.database.run(partial(mark_of, self._engine))
        if copies.has_a_sound_one(await asyncio.to_thread(copies.copies_in, folder), mark, today):
            return "ok"
        job = copies.copy_for_the_day, self._engine.url, folder, today
        if damage := await self._site.workers.run(Priority.BACKGROUND, *job):
            log.error("today's copy has damage in %s, so the sound copies in %s all stay", damage, folder)
        return "damaged" if damage else "ok"
