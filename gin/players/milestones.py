"""A dozen things worth having done. They are worked out from the matches, and never stored."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from gin.computer import LEVELS
from gin.players.finished import FinishedMatch, rules_in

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


def _rule_sets(matches: Sequence[FinishedMatch]) -> Iterable[int]:
    won: set[str | None] = set()
    for match in matches:
        if match.is_win:
            won.add(match.rules)
        yield len(won)


def _each(measure: Callable[[FinishedMatch], int]) -> Callable[[Sequence[FinishedMatch]], Iterable[int]]:
    return lambda matches: map(measure, matches)


def _beating(level: str) -> Callable[[Sequence[FinishedMatch]], Iterable[int]]:
    """A win over a stronger level counts too."""
    return _each(lambda match: match.is_win and match.level in LEVELS[LEVELS.index(level) :])


# The goal, and the count after each match.
_GOALS: dict[Milestone, tuple[int, Callable[[Sequence[FinishedMatch]], Iterable[int]]]] = {
    Milestone.FIRST_WIN: (1, _each(lambda match: match.is_win)),
    Milestone.FIRST_GIN: (1, _each(lambda match: match.own.gins)),
    Milestone.FIRST_UNDERCUT: (1, _each(lambda match: match.own.undercuts)),
    Milestone.MEDIUM: (1, _beating("medium")),
    Milestone.HARD: (1, _beating("hard")),
    Milestone.EXPERT: (1, _beating("expert")),
    Milestone.THREE_GINS: (3, _each(lambda match: match.own.gins)),
    Milestone.RUNAWAY: (1, _each(lambda match: match.is_win and match.lead >= BIG_LEAD)),
    Milestone.STREAK: (
        5,
        lambda matches: accumulate((one.is_win for one in matches), lambda run, won: (run + 1) * won),
    ),
    Milestone.PRECISION: (1, _each(lambda match: round(match.accuracy or 0) >= HIGH_ACCURACY)),
    Milestone.RULE_SETS: (3, _rule_sets),
    Milestone.REGULAR: (50, lambda matches: range(1, len(matches) + 1)),
}


def reached(matches: Iterable[FinishedMatch]) -> dict[Milestone, Reached]:
    """`matches` has the oldest first, each seen from the side of one person."""
    counted = [
        match
        for match in matches
        if not match.imported and (rules := rules_in(match.rules)) and rules.target >= LEAST_TARGET
        if not (match.level and (match.helped or any(rules.head_start)))
    ]
    found = {}
    for milestone, (goal, measure) in _GOALS.items():
        counts = list(measure(counted))
        when = next(
            (int(match.finished) for match, count in zip(counted, counts, strict=True) if count >= goal), None
        )
        found[milestone] = Reached(min(goal, int(max(counts, default=0))), goal, when)
    return found
