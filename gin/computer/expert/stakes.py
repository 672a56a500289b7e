"""What the points of a hand are worth, under any rules and at any score."""

from typing import NamedTuple

import numpy as np

from gin.computer.expert.batch import Floats, Ints
from gin.core.rules import Rules
from gin.core.score_sheet import winner_at
from gin.core.view import View

# A logistic curve with these two numbers fits the exact race between equals to about one percentage point.
_STEEPNESS, _HEAD_START = 1.65, 3
_MOST_UNITS = 4  # that one hand can be worth
USUAL_UNIT = 25  # under the standard rules
_RESULTS = np.array([-50, -30, -12, -3, 3, 12, 30, 50]) / USUAL_UNIT


class Situation(NamedTuple):
    """The rules and the score as one seat sees them, with an entry for each table."""

    own_need: Ints  # the points that would win the match
    their_need: Ints
    unit: Ints  # roughly what a won hand brings under these rules
    factor: Ints  # 2 for a doubled hand
    limit: Ints  # of a knock
    gin: Ints
    undercut: Ints
    big_gin: Ints  # what it adds to gin
    fiftieth: Ints
    winning: Ints  # the knock bonus. It counts here as part of every win, and `gin` and `undercut` lack it
    wins_ties: Ints


def terms_of(*views: View) -> Situation:
    return Situation(*np.array([_terms(view) for view in views], dtype=np.int64).T)


def _beyond_a_knock(rules: Rules) -> tuple[int, int]:
    """The networks know no knock bonus. It equals one for every win, with these two less by as much."""
    return max(0, rules.gin_bonus - rules.knock_bonus), max(0, rules.undercut_bonus - rules.knock_bonus)


def unit_of(rules: Rules) -> int:
    usual_limit = 6 if rules.knock_limit == "upcard" else rules.knock_limit
    gin, undercut = _beyond_a_knock(rules)
    unit = 22.5 + (3 * gin + undercut) / 8 - usual_limit
    return round(unit * (1.25 if rules.spades_double else 1))


def _terms(view: View) -> list[int]:
    rules, unit = view.rules, unit_of(view.rules)
    own, theirs = (_need(view, side, unit) for side in (view.seat - 1, 2 - view.seat))
    big_gin = max(0, (rules.big_gin_bonus or 0) - rules.gin_bonus)
    bonuses = [
        *_beyond_a_knock(rules),
        big_gin,
        rules.fiftieth_card,
        rules.knock_bonus,
        rules.tie == "knocker",
    ]
    return [own, theirs, unit, 1 + view.doubled, view.knock_limit, *bonuses]


def _need(view: View, side: int, unit: int) -> int:
    """Hollywood is taken for its middle open game, which usually decides it."""
    rules = view.rules
    games = [game for game in view.games if rules.hollywood and not winner_at(rules, game.scores)]
    if not games:
        return max(1, rules.target - view.scores[side])
    *earlier, deciding = games[: (len(games) + 1) // 2]
    return rules.target - deciding.scores[side] + unit * sum(not game.boxes[side] for game in earlier)


def _equity(terms: Situation, points: np.ndarray) -> np.ndarray:
    """The chance of winning the match after these signed points."""
    own, theirs = terms.own_need - np.maximum(points, 0), terms.their_need + np.minimum(points, 0)
    spread = np.sqrt(terms.unit * (np.maximum(own, 0) + np.maximum(theirs, 0) + _HEAD_START * terms.unit))
    racing = 1 / (1 + np.exp(_STEEPNESS * (own - theirs) / spread))
    return np.where(own <= 0, 1, np.where(theirs <= 0, 0, racing))


def for_winning(terms: Situation) -> Floats:
    """What the knock bonus adds to a won hand, in units of `scale`. Near the target it adds less."""
    usual = scale(terms) // 2
    more = usual + terms.factor * terms.winning
    won, lost = (worth(terms, sign * more) - worth(terms, sign * usual) for sign in (1, -1))
    return np.asarray((won - lost) / 2, dtype=np.float32)


def scale(terms: Situation) -> Ints:
    """The points in one unit of `worth`, and of the judge's values."""
    return terms.unit * terms.factor


def worth(terms: Situation, points: np.ndarray) -> Floats:
    """The change in the chance of winning the match that these signed points bring, in units of `scale`.

    Winning and losing one unit are always two apart. So a point is worth about a point early in a match,
    and nothing beyond what ends the match counts.
    """
    one = scale(terms)
    change = _equity(terms, points) - _equity(terms, 0 * one)
    units = 2 * change / (_equity(terms, one) - _equity(terms, -one))
    return np.asarray(np.clip(units, -_MOST_UNITS, _MOST_UNITS), dtype=np.float32)


def stakes(terms: Situation) -> Floats:
    """The terms as the judge sees them, a row for each table. All are near 0 as a standard match begins."""
    spaced = worth(terms, _RESULTS[:, None] * scale(terms)) / np.abs(_RESULTS[:, None]) - np.sign(
        _RESULTS[:, None]
    )
    endings = [(terms.gin, 8), (terms.gin, 35), (terms.undercut, 2), (0 * terms.gin, 6), (0 * terms.gin, 25)]
    paid = [
        sign * worth(terms, sign * terms.factor * (bonus + deadwood)) - usual / USUAL_UNIT
        for (bonus, deadwood), usual in zip(endings, (33, 60, 27, 6, 25), strict=True)
        for sign in (1, -1)
    ]
    limit = [1 - terms.limit / 10, *(terms.limit <= step for step in (0, 2, 5))]
    others = [terms.big_gin / terms.unit, terms.fiftieth]
    return np.concatenate([spaced, paid, limit, others], dtype=np.float32).T
