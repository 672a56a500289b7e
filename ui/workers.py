"""Worker processes for Expert and the coach, so that long thinking stalls no table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, TypeVar

from gin._coach import Decision, Grade, grade
from gin._message import Problem
from ui.settings import Limits

T = TypeVar("T")
_DECISIONS_PER_JOB = 4  # small, so that Expert's moves get in between and progress shows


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
    def __init__(self, limits: Limits) -> None:
        self.waiting = {"expert": 0, "reviews": 0}
        self.refusals: Counter[str] = Counter()
        self._limits = {"expert": limits.expert, "reviews": limits.reviews}
        self._count = max(1, min(4, (os.cpu_count() or 2) - 1))
        self._grading = asyncio.Semaphore(self._count)
        self._pool: ProcessPoolExecutor | None = None

    async def think(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run one move's or one hint's work. Raises Busy."""
        with self._place_in("expert"):
            return await self._run(work, *arguments)

    async def grade(self, decisions: list[Decision], progress: Callable[[float], object]) -> list[Grade]:
        """Raises Busy."""
        grades: list[Grade] = []
        with self._place_in("reviews"):
            for start in range(0, len(decisions), _DECISIONS_PER_JOB):
                async with self._grading:
                    grades += await self._run(_grade_each, decisions[start : start + _DECISIONS_PER_JOB])
                progress(len(grades) / len(decisions))
        return grades

    @contextmanager
    def _place_in(self, queue: str) -> Iterator[None]:
        if self.waiting[queue] >= self._limits[queue]:
            self.refusals[queue] += 1
            raise _busy()
        self.waiting[queue] += 1
        try:
            yield
        finally:
            self.waiting[queue] -= 1

    async def _run(self, work: Callable[..., T], *arguments: Any) -> T:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _start_worker)
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise _busy() from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
