"""Runs blocking database work off the event loop, and turns its failures into one message."""

import asyncio
import logging
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from sqlalchemy.exc import DBAPIError

from storage.db.database import FAILURES, LOCK_WAIT, DatabaseError, cause_of
from storage.db.recovery import Recovery
from storage.store import StoreError

T = TypeVar("T")
_Job = tuple[Callable[[], Any], float, asyncio.Future[Any]]  # the work, when it was asked for, its answer
_LOG_EVERY = 10  # seconds; an outage fails every table at once
log = logging.getLogger("gin")


def unavailable() -> StoreError:
    return StoreError(
        "The server's database is not available, so nothing was changed. Try again in a moment."
    )


class DatabaseThread:
    """Plain threads and a queue, which cost a small commit less than an executor's locks and futures."""

    def __init__(self, threads: int, recovery: Recovery | None = None) -> None:
        self.failure: str | None = None  # the latest one's cause, until saving is known to work again
        self._recovery = recovery
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._logged = -float(_LOG_EVERY)
        self._threads = [Thread(target=self._serve, name="database", daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    async def run(self, work: Callable[[], T]) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((work, time.monotonic(), answer))
        return await answer

    def _serve(self) -> None:
        while job := self._jobs.get():
            work, asked, answer = job
            try:
                result, error = self._run(work, asked), None
            except Exception as failure:
                result, error = None, failure
            answer.get_loop().call_soon_threadsafe(_settle, answer, result, error)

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
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            thread.join()
        if self._recovery:
            self._recovery.close()


def _settle(answer: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    if answer.cancelled():
        return
    if error:
        answer.set_exception(error)
    else:
        answer.set_result(result)
