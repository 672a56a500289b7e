"""Positions that several tests start from."""

import json
from functools import cache

import gin
from tests.positions import cases, dealt, play

MINE = "5H 6H 7H 2S 2D 2C JS QS AD 9C"
THEIRS = "9H 8H KD QC JD 9S 7S 5C 4D TC"

OPENING = dealt(MINE, THEIRS, "KS 3D 6C")  # taking the king allows a knock, with two layoffs
KNOCKED = play(OPENING, "take", "knock 9C")
GIN_READY = dealt("4S 5S 6S 3H 4H 5H 3D 4D 5D KC", THEIRS.replace("4D", "AC"), "6D", "take")


@cache
def whole_match():
    """Thirteen hands that seat 1 wins, 116 to 94."""
    return gin.loads(json.dumps(cases("matches")[0]["record"]))


def before_the_last_move(match):
    return gin.Match(
        match.earlier, match.hand.positions()[-2], match.scores_before(match.number), match.notes
    )
