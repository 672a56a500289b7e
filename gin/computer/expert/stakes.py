"""What the points of a hand are worth at a given match score."""

import numpy as np

from gin.computer.expert.batch import Floats, Ints
from gin.core.rules import STANDARD

TRAINED_FOR = STANDARD  # the rules that the weights and the table of equity were made under
LIMIT = 100


def worth(equity: Floats, own: Ints, theirs: Ints, points: Ints) -> Floats:
    """The change in the chance of winning the match that these signed points bring, itself put in points.

    The scale keeps winning and losing a bare gin 50 points apart at every score. So a point is worth about
    a point early in a match, and nothing beyond what ends the match counts.
    """

    def after(gain: Ints | int) -> Floats:
        mine, other = own + np.maximum(gain, 0), theirs - np.minimum(gain, 0)
        return np.asarray(equity[np.minimum(mine, TRAINED_FOR.target), np.minimum(other, TRAINED_FOR.target)])

    gin = TRAINED_FOR.gin_bonus
    scale = 2 * gin / (after(gin) - after(-gin))
    return np.asarray(np.clip((after(points) - after(0)) * scale, -LIMIT, LIMIT), dtype=np.float32)


def stakes(equity: Floats, own: Ints, theirs: Ints) -> Floats:
    """The score as the judge sees it: the worth of a few typical results, with a row for each table."""
    results = np.array([-50, -30, -12, -3, 3, 12, 30, 50])
    return np.asarray(
        worth(equity, own[:, None], theirs[:, None], results) / np.abs(results) - np.sign(results),
        dtype=np.float32,
    )
