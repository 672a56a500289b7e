"""What one person's grades add up to."""

from collections.abc import Collection, Iterable
from statistics import fmean
from typing import NamedTuple

from gin.coach.habits import Habit
from gin.coach.luck import fair_range
from gin.coach.strength import FEWEST, Strength, latest_change, strength_from, trend
from storage.documents.grades import Example, Graded, Grades

_MOST_DOTS, _EXAMPLES = 12, 3


class Shown(NamedTuple):
    example: Example
    finished: int
    path: str
    match: str  # its id, if the ledger has it


class HabitFindings(NamedTuple):
    habit: Habit
    cost: float  # in a hand
    trend: int
    examples: tuple[Shown, ...]


class Findings(NamedTuple):
    hands: int
    luck: float = 0  # over all of them
    fair: float = 0
    strength: Strength | None = None  # None with too few hands
    trend: int = 0
    line: tuple[tuple[int, Strength], ...] = ()  # by Unix time
    habits: tuple[HabitFindings, ...] = ()  # the costliest first


def findings_of(grades: Grades, reviewable: Collection[str]) -> Findings:
    """`reviewable` has the ids of the matches whose records the ledger has."""
    hands = [[tenths / 10 for tenths in hand] for one in grades.values() for hand in one.hands]
    if not hands:
        return Findings(0)
    lucks, losses, *costs = zip(*hands, strict=True)
    found = Findings(len(hands), sum(lucks), fair_range(lucks))
    if len(hands) < FEWEST:
        return found
    shown = list(_examples(grades, reviewable))
    change = latest_change(losses)
    habits = [
        HabitFindings(habit, fmean(cost[-change.hands :]), trend(cost), _worst(shown, habit))
        for habit, cost in zip(Habit, costs, strict=True)
    ]
    return found._replace(
        strength=strength_from(losses[-change.hands :]),
        trend=change.direction,
        line=_line(grades.values(), max(FEWEST, len(hands) // _MOST_DOTS)),
        habits=tuple(sorted(habits, key=lambda one: -one.cost)),
    )


def _examples(grades: Grades, reviewable: Collection[str]) -> Iterable[Shown]:
    for key, one in grades.items():
        match = key[:-2] if key[:-2] in reviewable else ""
        if path := f"/history/{match}" if match else one.path:
            yield from (Shown(example, one.finished, path, match) for example in one.examples)


def _worst(shown: list[Shown], habit: Habit) -> tuple[Shown, ...]:
    """Of the latest few, so that old ones give way."""
    latest = [one for one in shown if one.example.habit is habit][-3 * _EXAMPLES :]
    return tuple(sorted(latest, key=lambda one: -one.example.tenths)[:_EXAMPLES])


def _line(matches: Collection[Graded], size: int) -> tuple[tuple[int, Strength], ...]:
    """A dot for each run of whole matches with that many hands, counted from the latest."""
    dots, losses, when = [], list[float](), 0
    for one in reversed(list(matches)):
        when = when if losses else one.finished
        losses += [hand[1] / 10 for hand in one.hands]
        if len(losses) >= size:
            dots.append((when, strength_from(losses)))
            losses = []
    if 2 * len(losses) >= size:
        dots.append((when, strength_from(losses)))
    return tuple(reversed(dots))
