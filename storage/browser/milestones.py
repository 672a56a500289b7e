"""A dozen things worth having done. They are worked out from the matches, and never stored."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from gin.computer import LEVELS
from storage.browser.totals import Line, rules_in

LEAST_TARGET = 50  # a match to fewer points is mostly luck, and does not count
BIG_LEAD, HIGH_ACCURACY = 100, 90


class Milestone(StrEnum):
    FIRST_WIN = "win"
    FIRST_GIN = "gin"
    FIRST_UNDERCUT = "undercut"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    THREE_GINS = "gins"
    RUNAWAY = "runaway"
    STREAK = "streak"
    PRECISION = "precision"
    RULE_SETS = "rules"
    REGULAR = "regular"


AGAINST_THE_COMPUTER = (Milestone.MEDIUM, Milestone.HARD, Milestone.EXPERT, Milestone.PRECISION)


class Reached(NamedTuple):
    most: int  # so far, up to the goal
    goal: int
    when: int | None  # Unix time


def _rule_sets(lines: Sequence[Line]) -> Iterable[int]:
    won: set[str] = set()
    for line in lines:
        if line.is_win:
            won.add(line.rules)
        yield len(won)


def _each(measure: Callable[[Line], int]) -> Callable[[Sequence[Line]], Iterable[int]]:
    return lambda lines: map(measure, lines)


def _beating(level: str) -> Callable[[Sequence[Line]], Iterable[int]]:
    """A win over a stronger level counts too."""
    return _each(lambda line: line.is_win and line.level in LEVELS[LEVELS.index(level) :])


# The goal, and the count after each match.
_GOALS: dict[Milestone, tuple[int, Callable[[Sequence[Line]], Iterable[int]]]] = {
    Milestone.FIRST_WIN: (1, _each(lambda line: line.is_win)),
    Milestone.FIRST_GIN: (1, _each(lambda line: line.gins)),
    Milestone.FIRST_UNDERCUT: (1, _each(lambda line: line.undercuts)),
    Milestone.MEDIUM: (1, _beating("medium")),
    Milestone.HARD: (1, _beating("hard")),
    Milestone.EXPERT: (1, _beating("expert")),
    Milestone.THREE_GINS: (3, _each(lambda line: line.gins)),
    Milestone.RUNAWAY: (1, _each(lambda line: line.is_win and line.lead >= BIG_LEAD)),
    Milestone.STREAK: (
        5,
        lambda lines: accumulate((one.is_win for one in lines), lambda run, won: (run + 1) * won),
    ),
    Milestone.PRECISION: (1, _each(lambda line: round(line.accuracy or 0) >= HIGH_ACCURACY)),
    Milestone.RULE_SETS: (3, _rule_sets),
    Milestone.REGULAR: (50, lambda lines: range(1, len(lines) + 1)),
}


def reached(lines: Iterable[Line]) -> dict[Milestone, Reached]:
    """`lines` has the oldest first."""
    read = cache(rules_in)
    counted = [
        line
        for line in lines
        if (rules := read(line.rules)) and rules.target >= LEAST_TARGET
        if not (line.level and (line.helped or any(rules.head_start)))
    ]
    found = {}
    for milestone, (goal, measure) in _GOALS.items():
        counts = list(measure(counted))
        when = next(
            (line.finished for line, count in zip(counted, counts, strict=True) if count >= goal), None
        )
        found[milestone] = Reached(min(goal, int(max(counts, default=0))), goal, when)
    return found
