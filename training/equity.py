"""The chance of winning a match between equals from each score."""

import numpy as np

from gin.computer.expert.batch import Floats
from gin.core.rules import GIN_BONUS, TARGET_SCORE

# A rough model of what a hand pays is enough: only the shape of the table matters.
KNOCK_SHARE, KNOCK_MEAN, BEYOND_BONUS_MEAN = 0.45, 15, 11


def equity_table() -> Floats:
    points = np.arange(1, TARGET_SCORE + 1)
    knocks = np.exp(-points / KNOCK_MEAN)
    bonuses = np.exp(-(points - GIN_BONUS) / BEYOND_BONUS_MEAN) * (points >= GIN_BONUS)
    chances = KNOCK_SHARE * knocks / knocks.sum() + (1 - KNOCK_SHARE) * bonuses / bonuses.sum()
    table = np.zeros((TARGET_SCORE + 1, TARGET_SCORE + 1))
    table[TARGET_SCORE] = 1
    for own in reversed(range(TARGET_SCORE)):
        for theirs in reversed(range(TARGET_SCORE)):
            winning = table[np.minimum(own + points, TARGET_SCORE), theirs]
            losing = table[own, np.minimum(theirs + points, TARGET_SCORE)]
            table[own, theirs] = chances @ (winning + losing) / 2
    return table.astype(np.float32)
