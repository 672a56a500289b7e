"""Matches that end soon. Whole ones are played without a browser, in tests/table and tests/web."""

import json

import gin
from tests.matches import KNOCKED, MINE, THEIRS
from tests.positions import dealt

ONE_HAND = {"rules": {"target": 1}}  # settings under which the first points win


def two_quick_knocks():
    """A whole match that seat 1 wins, 128 to 0, and that takes the coach no time to grade."""
    record = json.loads(gin.dumps(KNOCKED))
    second = dealt(THEIRS, MINE, "KS 3D 6C", "pass", "take", "knock 9C")
    record["hands"] += json.loads(gin.dumps(second))["hands"]
    return gin.loads(json.dumps(record))
