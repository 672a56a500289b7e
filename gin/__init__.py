"""The Gin Rummy engine. The names in `__all__` are its stable API; every submodule is private.

>>> import random
>>> match = new_match(random.Random(1)).play("pass")
>>> match.turn, loads(dumps(match)) == match
(2, True)
"""

from gin._cards import Card, Cards, cards
from gin._computer import choose
from gin._computer.expert import move_values
from gin._match import Match, new_match
from gin._melds import deadwood, deadwood_after_discards
from gin._message import IllegalMove, RecordError
from gin._move import Move
from gin._record import dumps, loads
from gin._view import View

__all__ = [
    "Card",
    "Cards",
    "IllegalMove",
    "Match",
    "Move",
    "RecordError",
    "View",
    "cards",
    "choose",
    "deadwood",
    "deadwood_after_discards",
    "dumps",
    "loads",
    "move_values",
    "new_match",
]
