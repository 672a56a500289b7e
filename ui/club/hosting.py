"""What all clubs of one server share: those that are open, the allowances, and the daily copy."""

import asyncio
import logging
from contextlib import suppress

from nicegui import app

from gin.core.table import Refusal
from storage.db.daily_copy import copy_once_a_day
from storage.db.database import FAILURES, cause_of, sqlite_path
from storage.live.open_clubs import OpenClubs
from storage.store import StoreError
from ui.server.limits import RateLimit, household
from ui.server.site import Site

_COPYING = 600  # seconds between two looks
log = logging.getLogger("gin")


class ClubHosting:
    def __init__(self, site: Site) -> None:
        self._site, settings = site, site.settings
        self.clubs = OpenClubs(site.open_rooms, settings.waits.grace)
        self._allowances = {
            name: RateLimit(getattr(settings.limits, name))
            for name in ("clubs", "joins", "challenges", "results")
        }
        if settings.daily_backup and not site.open_rooms.rooms.shared:
            app.timer(_COPYING, self._copy)
        if settings.public_club and settings.public_club not in self.clubs.rows.ids():
            log.warning("--public-club names no club; `gin-rummy club list` shows them")

    def count(self, limit: str, whose: str) -> None:
        """Raises Refusal past it."""
        if not self._allowances[limit].take(household(whose)):
            self._site.refusals[limit] += 1
            raise Refusal("That was done too often in the last hour. Try again in a few minutes.")

    async def _copy(self) -> None:
        engine = self._site.open_rooms.rooms.engine
        folder = self._site.settings.backup_dir or sqlite_path(engine).parent / "backups"
        try:
            with suppress(StoreError):  # a failing database must not push the good copies out
                if await self.clubs.run(self.clubs.rows.ids):
                    await asyncio.to_thread(copy_once_a_day, engine, folder, self._site.now.date())
        except FAILURES as error:
            log.error("the daily copy could not be written to %s: %s", folder, cause_of(error))
