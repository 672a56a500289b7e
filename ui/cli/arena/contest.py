"""Every player against every other, in worker processes."""

import multiprocessing
import os
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import combinations, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from gin.arena.figures import Totals, added_up
from gin.arena.playing import ArenaError, Pair, PlayedMatch, play_pair
from gin.core.rules import STANDARD, Rules
from ui.cli.arena import afterwards, players
from ui.cli.arena.process import end_with_its_children

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize
_AHEAD = 32  # pairs for each worker, so that one long pair leaves the others with work
MOVE_TIME = 10.0  # seconds
_NAMED = 5  # pairs with a fault, for each two players
_Done: TypeAlias = tuple[tuple[int, int], Pair]  # with the places of its two players


class Contest(NamedTuple):
    names: tuple[str, ...]
    matches: int  # for each two
    seed: int = 1
    rules: Rules = STANDARD
    move_time: float = MOVE_TIME
    save: Path | None = None
    graded: bool = False

    @property
    def is_round_robin(self) -> bool:
        return len(self.names) > 2

    @property
    def pairings(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.names)), 2))

    @property
    def all_matches(self) -> int:
        return self.matches * len(self.pairings)


def hold(contest: Contest, jobs: int | None = None) -> list[Totals]:
    """Each player's, with progress on the way. Raises ArenaError."""
    for name in contest.names:
        players.check(name)
    if contest.is_round_robin and any(contest.rules.head_start):
        raise ArenaError("a head start needs exactly two players")
    if contest.save:
        afterwards.make_room(contest.save)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pairs = contest.all_matches // 2
    workers, others = min(jobs or cores, pairs, _MOST_WORKERS), set(multiprocessing.active_children())
    with _one_thread_each():
        # Fresh processes, because a NumPy that is already loaded has already chosen its threads.
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), players.start_worker)
        try:
            started = (pool.submit(_play, contest, number) for number in range(pairs))
            return added_up(len(contest.names), _with_progress(_results(started, _AHEAD * workers), contest))
        except BrokenProcessPool:
            raise ArenaError("a worker process died; a bot may have crashed it") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                if sys.platform == "win32" and worker.pid:  # there it gets no chance to end its bots
                    end_with_its_children(worker.pid)
                worker.terminate()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def _results(started: Iterator[Future[_Done]], ahead: int) -> Iterator[_Done]:
    """In order. The pool's own `map` would queue every pair before it gave the first."""
    waiting = deque(islice(started, ahead))
    while waiting:
        yield waiting.popleft().result()
        waiting.extend(islice(started, 1))


@contextmanager
def _one_thread_each() -> Iterator[None]:
    before = {name: os.environ[name] for name in _THREAD_LIMITS if name in os.environ}
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    try:
        yield
    finally:
        for name in _THREAD_LIMITS:
            del os.environ[name]
        os.environ.update(before)


def _with_progress(pairs: Iterator[_Done], contest: Contest) -> Iterator[_Done]:
    """A terminal gets one line that changes; a log gets a line now and then."""
    terminal, faults = sys.stderr.isatty(), Counter[tuple[int, int]]()
    shown, wins = time.monotonic(), 0
    try:
        for number, (places, pair) in enumerate(pairs, 1):
            wins += pair.sides[0].wins
            faults[places] += bool(pair.troubles)
            for trouble in pair.troubles if faults[places] <= _NAMED else ():
                print(trouble, file=sys.stderr, flush=True)
            if time.monotonic() - shown > (0.1 if terminal else 10):
                shown = time.monotonic()
                score = "" if contest.is_round_robin else f", {wins} to {2 * number - wins}"
                line = f"{2 * number} of {contest.all_matches} matches{score}"
                print(line, end="\r" if terminal else "\n", file=sys.stderr, flush=True)
            yield places, pair
    finally:
        if terminal:
            print(" " * 60, end="\r", file=sys.stderr, flush=True)


def _play(contest: Contest, number: int) -> _Done:
    def after(played: PlayedMatch) -> None:
        if contest.save:
            afterwards.save(played, contest.save, len(str(contest.all_matches)))
        if contest.graded:
            afterwards.grade(played)

    places = contest.pairings[number // (contest.matches // 2)]
    first, second = (players.player(place, contest.names[place], contest.move_time) for place in places)
    return places, play_pair(
        (first, second), contest.seed, number, contest.rules, contest.is_round_robin, after
    )
