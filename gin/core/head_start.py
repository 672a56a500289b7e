"""A head start: how it follows a person from match to match, and which one would make two players even."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gin.core.rules import Rules

FEWEST_MEETINGS = 3
_LATEST, _STEP, _MOST_SHARE = 40, 5, 0.85
_WORTH = 3.9  # fitted with tests.bench.head_start


class Meeting(NamedTuple):
    """One match of two people."""

    first_won: bool
    share: float = 0  # the first's head start less the second's, as a share of the target


def share_of(rules: Rules) -> float:
    return (rules.head_start[0] - rules.head_start[1]) / rules.target


def with_none(rules: Rules) -> Rules:
    return replace(rules, head_start=(0, 0)) if any(rules.head_start) else rules


def with_share(rules: Rules, share: float) -> Rules:
    points = min(rules.target - 1, round(abs(share) * rules.target))
    return replace(rules, head_start=(points, 0) if share > 0 else (0, points))


def turned(rules: Rules) -> Rules:
    """For two who have changed seats."""
    return replace(rules, head_start=(rules.head_start[1], rules.head_start[0]))


def carried_over(old: Rules, new: Rules) -> Rules:
    """The new rules with the old head start, as the same share of the target."""
    first, second = (points * new.target // old.target for points in old.head_start)
    return replace(new, head_start=(first, second))


def _log_odds(share: float) -> float:
    """What it adds to those of winning: the points that one need not make, beside all that both must."""
    return _WORTH * share / (2 - abs(share))


def suggested(meetings: Sequence[Meeting], target: int) -> tuple[int, int] | None:
    """By seat. None with too few matches. A made-up win for each keeps a short run from counting too much."""
    if len(meetings) < FEWEST_MEETINGS:
        return None
    return even_for([*meetings[-_LATEST:], Meeting(True), Meeting(False)], target)


def even_for(meetings: Sequence[Meeting], target: int) -> tuple[int, int]:
    def surprise(points: int) -> float:
        leads = (
            (_log_odds(share) - _log_odds(points / target)) * (1 if won else -1) for won, share in meetings
        )
        return sum(math.log1p(math.exp(-lead)) for lead in leads)

    steps = int(_MOST_SHARE * target / _STEP)
    best = min(range(-_STEP * steps, _STEP * steps + 1, _STEP), key=surprise)
    return max(0, best), max(0, -best)
