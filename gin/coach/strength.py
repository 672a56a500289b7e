"""How strong a player is, from what their decisions lose. docs/strength.md has the method and its checks."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from gin.coach.report import report, unaided_hands
from gin.core.match import Match
from gin.core.rules import SEATS, Seat

# What each level nets in a hand against Expert.
LEVEL_POINTS = {"expert": 0.0, "hard": -6.3, "medium": -7.2, "easy": -16.5}
# What no number of hands removes: the opponent, and Expert's misjudgements.
_LEAST_DOUBT, _DOUBT_PER_POINT, _MOST_DOUBT = 1.0, 0.15, 2.0
_USUAL_SPREAD, _TRUSTED_AS = 7.0, 4  # of a hand's loss, and the hands that this guess counts for
_Z95, _Z99 = 1.96, 2.58
_FEWEST_FOR_A_TREND, _LATEST = 30, 300  # hands on each side
_CHANGE_OF_OPPONENT = 0.15  # the share by which that alone can move a loss


class Strength(NamedTuple):
    """In points of the standard rules."""

    points: float  # that the player would net in a hand against Expert
    margin: float  # half of a 95% interval
    hands: int


def strength(played: Iterable[tuple[Match, Seat]]) -> Strength:
    """From that seat's decisions in the finished hands with no hint. Raises ValueError if there are none."""
    losses = []
    for match, seat in played:
        if seat not in SEATS:
            raise ValueError(f"the seats are 1 and 2, not {seat!r}")
        losses += [report(hand, before, seat).shortfall for _, hand, before in unaided_hands(match, seat)]
    if not losses:
        raise ValueError("these matches have no finished hand without a hint")
    return strength_from(losses)


def strength_from(losses: Sequence[float]) -> Strength:
    """Each is one hand's shortfall."""
    return strength_of_sums(len(losses), sum(losses), sum(loss * loss for loss in losses))


def strength_of_sums(hands: int, losses: float, squares: float) -> Strength:
    points = losses / hands
    by_chance = _Z95 * _error(hands, losses, squares, _USUAL_SPREAD)
    doubt = min(_MOST_DOUBT, _LEAST_DOUBT + _DOUBT_PER_POINT * points)
    return Strength(0.0 - points, math.hypot(by_chance, doubt), hands)


def trend(costs: Sequence[float]) -> int:
    """1 if the latest hands cost less than those before, beyond chance; -1 if more; or else 0."""
    count = min(_LATEST, len(costs) // 2)
    if count < _FEWEST_FOR_A_TREND:
        return 0
    earlier, latest = costs[-3 * count : -count], costs[-count:]
    errors = (_error(len(one), sum(one), sum(x * x for x in one), 2) for one in (earlier, latest))
    fall, usual = fmean(earlier) - fmean(latest), min(fmean(earlier), fmean(latest))
    beyond = math.hypot(_Z99 * math.hypot(*errors), _CHANGE_OF_OPPONENT * usual)
    return (fall > beyond) - (fall < -beyond)


def _error(count: int, total: float, squares: float, usual: float) -> float:
    """The standard error of a mean. With few values it leans on the usual spread."""
    deviations = max(0.0, squares - total * total / count)
    return math.sqrt((deviations + _TRUSTED_AS * usual**2) / (count - 1 + _TRUSTED_AS) / count)
