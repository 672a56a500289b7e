"""How the results of hands add up to the scores, and to a winner."""

from gin.core.rules import Rules, Seat
from gin.core.scoring import Result

Scores = tuple[int, int]  # by seat


def credited(scores: Scores, result: Result) -> Scores:
    first, second = scores
    return (first + result.points, second) if result.winner == 1 else (first, second + result.points)


def winner_at(rules: Rules, scores: Scores) -> Seat | None:
    return 1 if scores[0] >= rules.target else 2 if scores[1] >= rules.target else None
