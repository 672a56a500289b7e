"""The chance of winning a match between equals from each score."""

import numpy as np

from gin.computer.expert.batch import Floats
from gin.computer.expert.stakes import TRAINED_FOR

# A rough model of what a hand pays is enough: only the shape of the table matters.
KNOCK_SHARE, KNOCK_MEAN, BEYOND_BONUS_MEAN = 0.45, 15, 11


def equity_table() -> Floats:
    target, bonus = TRAINED_FOR.target, TRAINED_FOR.gin_bonus
    points = np.arange(1, target + 1)
    knocks = np.exp(-points / KNOCK_MEAN)
    bonuses = np.exp(-(points - bonus) / BEYOND_BONUS_MEAN) * (points >= bonus)
    chances = KNOCK_SHARE * knocks / knocks.sum() + (1 - KNOCK_SHARE) * bonuses / bonuses.sum()
    table = np.zeros((target + 1, target + 1))
    table[target] = 1
    for own in reversed(range(target)):
        for theirs in reversed(range(target)):
            winning = table[np.minimum(own + points, target), theirs]
            losing = table[own, np.minimum(theirs + points, target)]
            table[own, theirs] = chances @ (winning + losing) / 2
    return table.astype(np.float32)
