"""Runs blocking database work off the event loop, and turns its failures into one message."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy.exc import DBAPIError

from storage.db.database import FAILURES, LOCK_WAIT, cause_of
from storage.db.recovery import Recovery
from storage.store import DatabaseError, StoreError

T = TypeVar("T")
_LOG_EVERY = 10  # seconds; an outage fails every table at once
log = logging.getLogger("gin")


def unavailable() -> StoreError:
    return StoreError(
        "The server's database is not available, so nothing was changed. Try again in a moment."
    )


class DatabaseThread:
    def __init__(self, threads: int, recovery: Recovery | None = None) -> None:
        """SQLite gets one thread, since it has one writer anyway."""
        self.failure: str | None = None  # the latest one's cause, until saving is known to work again
        self._recovery = recovery
        self._logged = -float(_LOG_EVERY)
        self._executor = ThreadPoolExecutor(threads, "database")

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._executor, self._run, work, time.monotonic()
        )

    def _run(self, work: Callable[[], T], asked: float) -> T:
        try:
            # Behind a locked database the queue would only grow: refuse what has already waited too long.
            if time.monotonic() - asked > LOCK_WAIT:
                raise DatabaseError(self.failure or f"no answer within {LOCK_WAIT} seconds")
            try:
                return self._recovery.run(work) if self._recovery else work()
            except DBAPIError as error:
                if self._recovery or not error.connection_invalidated:
                    raise
                # The pooled connection died with a restart. A save checks its revision, so it cannot double.
                return work()
        except FAILURES as error:
            first, self.failure = self.failure is None, cause_of(error)
            if first or time.monotonic() - self._logged > _LOG_EVERY:
                self._logged = time.monotonic()
                log.error("database: %s", self.failure)
            raise unavailable() from None

    def close(self) -> None:
        """Finish what is queued."""
        self._executor.shutdown()
        if self._recovery:
            self._recovery.close()
