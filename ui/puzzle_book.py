"""A server's generated puzzles, numbered for each theme and set of rules, and the check of any puzzle."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from random import Random
from typing import TypeVar

from gin.coach.puzzles import Margins, Puzzle, Theme, find, play_further
from gin.core.rules import Rules, rules_text
from gin.core.table import Refusal
from ui.workers import Priority, Workers

K = TypeVar("K")
V = TypeVar("V")
_KEPT = 500
_MOST_HANDS = 600  # that are searched for one puzzle
_CHOOSY_HANDS = 60  # after these, either answer will do: under some rules one of them is rare


class PuzzleBook:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        # A number is how many hands a search had been through when it was broken off.
        self._found: OrderedDict[tuple[Rules, Theme, int], Puzzle | int] = OrderedDict()
        self._holding: OrderedDict[Puzzle, bool] = OrderedDict()

    async def puzzle(
        self, rules: Rules, theme: Theme, number: int, progress: Callable[[float], object] | None
    ) -> Puzzle:
        """Always the same for the same number. With no `progress`, nobody is waiting. Raises a Problem."""
        key, name = (rules, theme, number), f"{rules_text(rules)} {theme} {number}"
        acting = Random(name).random() < 0.5
        with self._working(progress) as (priority, worked):
            while isinstance(hands := self._found.get(key, 0), int):
                if hands == _MOST_HANDS:
                    raise Refusal(
                        "No clear puzzle of this kind was found under these rules. Choose another theme."
                    )
                wanted = acting if hands < _CHOOSY_HANDS else None
                found = await self._workers.run(priority, find, rules, theme, f"{name} {hands}", wanted)
                worked(0.2)
                holds = found and await self._check(found, priority, worked)
                if self._found.get(key, 0) == hands:  # unless another page has been quicker
                    _keep(self._found, key, found if found and holds else hands + 1)
        _keep(self._found, key, hands)
        return hands

    async def holds(self, puzzle: Puzzle, progress: Callable[[float], object] | None) -> bool:
        """Whether its answer stays clearly ahead when it is played out. Raises Busy."""
        if (found := self._holding.get(puzzle)) is None:
            with self._working(progress) as (priority, worked):
                found = await self._check(puzzle, priority, worked)
        _keep(self._holding, puzzle, found)
        return found

    @contextmanager
    def _working(
        self, progress: Callable[[float], object] | None
    ) -> Iterator[tuple[Priority, Callable[[float], None]]]:
        """Nobody knows how much work there will be, so each piece of it brings the bar a little less far."""
        work = 0.0

        def worked(amount: float) -> None:
            nonlocal work
            work += amount
            if progress:
                progress(work / (work + 4))

        with self._workers.place_in("reviews") if progress else nullcontext():
            yield Priority.WAITED_FOR if progress else Priority.BACKGROUND, worked

    async def _check(self, puzzle: Puzzle, priority: Priority, worked: Callable[[float], None]) -> bool:
        margins = Margins()
        while margins.holds is None:
            margins = await self._workers.run(priority, play_further, puzzle, margins)
            worked(1)
        return margins.holds


def _keep(latest: OrderedDict[K, V], key: K, value: V) -> None:
    latest[key] = value
    latest.move_to_end(key)
    if len(latest) > _KEPT:
        latest.popitem(last=False)
