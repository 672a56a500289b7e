"""Runs blocking database work off the event loop, and turns its failures into one message."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from storage.database import LOCK_WAIT, cause_of
from storage.store import StoreError

T = TypeVar("T")
_LOG_EVERY = 10  # seconds; an outage fails every table at once
log = logging.getLogger("gin")


def unavailable() -> StoreError:
    return StoreError(
        "The server's database is not available, so nothing was changed. Try again in a moment."
    )


class Clerk:
    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="database")
        self._logged = -float(_LOG_EVERY)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, self._run, work, time.monotonic()
        )

    def _run(self, work: Callable[[], T], asked: float) -> T:
        # Behind a locked database the queue would only grow: refuse what has already waited too long.
        if time.monotonic() - asked > LOCK_WAIT:
            raise unavailable()
        try:
            try:
                return work()
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                # The pooled connection died with a restart. A save checks its revision, so it cannot double.
                return work()
        except SQLAlchemyError as error:
            if time.monotonic() - self._logged > _LOG_EVERY:
                self._logged = time.monotonic()
                log.error("database: %s", cause_of(error))
            raise unavailable() from None

    def close(self) -> None:
        self._threads.shutdown()
