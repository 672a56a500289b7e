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
_LEAST_DOUBT, _DOUBT_PER_POINT, _MOST_DOUBT = 1.5, 0.33, 6.0
_USUAL_SPREAD, _TRUSTED_AS = 7.0, 4  # of a hand's loss, and the hands that this guess counts for
_Z95 = 1.96
FEWEST, LATEST = 30, 300  # hands that a figure rests on
_LOOKS_BACK_BY, _Z_OF_MANY_LOOKS = 5, 3.3  # hands; and a bar that is high enough for trying that often
_CHANGE_OF_OPPONENT = 0.15  # the share by which that alone can move a loss


class Strength(NamedTuple):
    """In points of the standard rules."""

    points: float  # that the player would net in a hand against Expert
    margin: float  # half of a 95% interval
    hands: int


class Change(NamedTuple):
    direction: int  # 1 for the better, -1 for the worse, 0 for none
    hands: int  # the latest, which show how the player plays now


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
    return latest_change(costs).direction


def latest_change(costs: Sequence[float]) -> Change:
    """The latest hands that differ most clearly from twice as many before, if any do beyond chance."""
    found, clearest = Change(0, min(LATEST, len(costs))), 1.0
    for count in range(FEWEST, min(LATEST, len(costs) - FEWEST) + 1, _LOOKS_BACK_BY):
        earlier, latest = costs[-3 * count : -count], costs[-count:]
        fall, usual = fmean(earlier) - fmean(latest), min(fmean(earlier), fmean(latest))
        both = costs[-3 * count :]
        spread = _error(len(both), sum(both), sum(x * x for x in both), 2) * math.sqrt(len(both))
        by_chance = _Z_OF_MANY_LOOKS * spread * math.sqrt(1 / len(earlier) + 1 / count)
        if (clearness := abs(fall) / math.hypot(by_chance, _CHANGE_OF_OPPONENT * usual)) > clearest:
            found, clearest = Change(1 if fall > 0 else -1, count), clearness
    return found


def _error(count: int, total: float, squares: float, usual: float) -> float:
    """The standard error of a mean. With few values it leans on the usual spread."""
    deviations = max(0.0, squares - total * total / count)
    return math.sqrt((deviations + _TRUSTED_AS * usual**2) / (count - 1 + _TRUSTED_AS) / count)
