"""A server's generated puzzles, numbered for each theme and set of rules, and the check of any puzzle."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import nullcontext
from random import Random

from gin.coach.puzzles import Margins, Puzzle, Theme, find, play_further
from gin.core.rules import Rules, rules_text
from gin.core.table import Refusal
from ui.workers import Priority, Workers

_KEPT = 500
_MOST_HANDS = 600  # that are searched for one puzzle
_CHOOSY_HANDS = 60  # after these, either answer will do: under some rules one of them is rare


class PuzzleBook:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        # A number is how many hands a search had been through when it was broken off.
        self._found: OrderedDict[tuple[Rules, Theme, int], Puzzle | int] = OrderedDict()

    async def puzzle(
        self, rules: Rules, theme: Theme, number: int, progress: Callable[[float], object] | None
    ) -> Puzzle:
        """Always the same for the same number. With no `progress`, nobody is waiting. Raises a Problem."""
        key, name = (rules, theme, number), f"{rules_text(rules)} {theme} {number}"
        priority, acting, work = (
            Priority.WAITED_FOR if progress else Priority.BACKGROUND,
            Random(name).random() < 0.5,
            0.0,
        )

        def worked(amount: float) -> None:
            nonlocal work
            work += amount
            if progress:
                progress(work / (work + 5))

        with self._workers.place_in("reviews") if progress else nullcontext():
            while isinstance(hands := self._found.get(key, 0), int):
                if hands == _MOST_HANDS:
                    raise Refusal(
                        "No clear puzzle of this kind was found under these rules. Choose another theme."
                    )
                wanted = acting if hands < _CHOOSY_HANDS else None
                found = await self._workers.run(priority, find, rules, theme, f"{name} {hands}", wanted)
                worked(0.2)
                holds = found and await self._check(found, priority, lambda: worked(1))
                if self._found.get(key, 0) == hands:  # unless another page has been quicker
                    self._keep(key, found if found and holds else hands + 1)
        self._keep(key, hands)
        return hands

    async def holds(self, puzzle: Puzzle, progress: Callable[[float], object]) -> bool:
        """Whether its answer stays clearly ahead when it is played out. Raises Busy."""
        steps = iter(range(1, 100))
        with self._workers.place_in("reviews"):
            return await self._check(puzzle, Priority.WAITED_FOR, lambda: progress(1 - 0.7 ** next(steps)))

    async def _check(self, puzzle: Puzzle, priority: Priority, worked: Callable[[], object]) -> bool:
        margins = Margins()
        while margins.holds is None:
            margins = await self._workers.run(priority, play_further, puzzle, margins)
            worked()
        return margins.holds

    def _keep(self, key: tuple[Rules, Theme, int], found: Puzzle | int) -> None:
        self._found[key] = found
        self._found.move_to_end(key)
        if len(self._found) > _KEPT:
            self._found.popitem(last=False)
