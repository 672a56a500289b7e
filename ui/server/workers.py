"""Worker processes for Expert, the coach and imports, so that long thinking stalls no table.

A worker imports the module of its work. Keep that work out of `ui/`, or each worker loads the web server.
"""

import asyncio
import heapq
import itertools
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, TypeVar

from gin.coach import Decision, Grade, grade
from gin.coach.luck import luck_of
from gin.coach.review import errors_among
from gin.core.hand import Hand
from gin.core.message import Problem
from gin.core.rules import Seat
from ui.server.settings import Limits

T = TypeVar("T")
_DECISIONS_PER_JOB = 4  # small, so that Expert's moves get in between and progress shows
_ERRORS_PER_JOB = 32  # decisions that are searched for them
log = logging.getLogger("gin")


class Priority(IntEnum):
    """The lowest goes first."""

    MOVE = 0  # Expert's, or a hint
    WAITED_FOR = 1  # a review, a puzzle or an import, with a player watching its progress
    BACKGROUND = 2


class Busy(Problem):
    """More work is waiting than the limits allow."""


def _busy() -> Busy:
    return Busy("The server is busy thinking for other tables. Try again in a moment.")


def _start_worker() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _grade_each(decisions: list[Decision]) -> list[Grade]:
    return [grade(decision) for decision in decisions]


class Workers:
    def __init__(self, limits: Limits, count: int | None = None) -> None:
        self.waiting = {"expert": 0, "reviews": 0}
        self.refusals: Counter[str] = Counter()
        self._limits = {"expert": limits.expert, "reviews": limits.reviews}
        # The last one that is idle is kept for moves, which so never wait for a piece of other work.
        self._count = self._idle = 1 + (count or max(1, min(3, (os.cpu_count() or 2) - 1)))
        self._queue: list[tuple[Priority, int, asyncio.Future[None]]] = []  # a heap
        self._arrivals = itertools.count()
        self._pool: ProcessPoolExecutor | None = None

    async def think(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run one move's or one hint's work. Raises Busy."""
        with self.place_in("expert"):
            return await self.run(Priority.MOVE, work, *arguments)

    async def grade(
        self, decisions: list[Decision], progress: Callable[[float], object] = lambda done: None
    ) -> list[Grade]:
        """Raises Busy."""
        grades: list[Grade] = []
        with self.place_in("reviews"):
            for start in range(0, len(decisions), _DECISIONS_PER_JOB):
                job = decisions[start : start + _DECISIONS_PER_JOB]
                grades += await self.run(Priority.WAITED_FOR, _grade_each, job)
                progress(len(grades) / len(decisions))
        return grades

    async def errors(self, decisions: list[Decision]) -> list[Grade]:
        """For which nobody is waiting."""
        starts = range(0, len(decisions), _ERRORS_PER_JOB)
        jobs = [decisions[start : start + _ERRORS_PER_JOB] for start in starts]
        return [one for job in jobs for one in await self.run(Priority.BACKGROUND, errors_among, job)]

    async def luck(self, hand: Hand, seat: Seat) -> float:
        return await self.run(Priority.WAITED_FOR, luck_of, hand, seat)

    @contextmanager
    def place_in(self, queue: str) -> Iterator[None]:
        if self.waiting[queue] >= self._limits[queue]:
            self.refusals[queue] += 1
            raise _busy()
        self.waiting[queue] += 1
        try:
            yield
        finally:
            self.waiting[queue] -= 1

    async def run(self, priority: Priority, work: Callable[..., T], *arguments: Any) -> T:
        """Run work once a worker is free and nothing more urgent waits. Raises Busy if the worker dies."""
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._queue, (priority, next(self._arrivals), turn))
        self._hand_out()
        try:
            await turn
            return await self._in_a_worker(work, *arguments)
        finally:
            if not turn.cancelled():
                self._idle += 1
                # Later, so that a caller with several jobs has its next one in the queue by then.
                asyncio.get_running_loop().call_soon(self._hand_out)

    def _hand_out(self) -> None:
        while self._queue and self._idle > (self._queue[0][0] is not Priority.MOVE):
            turn = heapq.heappop(self._queue)[2]
            if not turn.cancelled():
                self._idle -= 1
                turn.set_result(None)

    async def _in_a_worker(self, work: Callable[..., T], *arguments: Any) -> T:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _start_worker)
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
                log.error("a worker process has died, perhaps killed for lack of memory; starting a new one")
            raise _busy() from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
