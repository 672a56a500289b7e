"""Has a SQLite database copied every day, once it holds what cannot be played again."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from storage.db.daily_copy import copy_once_a_day, is_worth_copying
from storage.db.database import FAILURES, cause_of, sqlite_path
from storage.store import StoreError
from ui.server.site import Site

LOOK = 600  # seconds
log = logging.getLogger("gin")


async def copy_if_due(site: Site) -> None:
    engine = site.open_rooms.rooms.engine
    folder = site.settings.backup_dir or sqlite_path(engine).parent / "backups"
    try:
        with suppress(StoreError):  # a failing database must not push the good copies out
            if await site.open_rooms.instance.database.run(partial(is_worth_copying, engine)):
                await asyncio.to_thread(copy_once_a_day, engine, folder, site.now.date())
    except FAILURES as error:
        log.error("the daily copy could not be written to %s: %s", folder, cause_of(error))
