"""Expert: two small networks learned by self-play. NumPy is imported only when it first thinks."""

from random import Random

from gin.computer.certain import certain_move
from gin.computer.turn import require_turn, would_circle
from gin.core.legality import discards
from gin.core.melds import deadwood
from gin.core.moves import BIG_GIN, KNOCKS, TAKE, Action, Move
from gin.core.view import View

_BONUSES = ("gin_bonus", "undercut_bonus")
_HASTE = 0.008  # 20 points with no bonuses at all, and 3 with those of the classic rules


def move_values(view: View) -> dict[Move, float]:
    """Expert's value for every legal move: the points that it expects from the hand, given the match score.

    Raises IllegalMove unless it is the turn of the view's seat.
    """
    from gin.computer.expert import network, stakes, values

    require_turn(view)
    brain = network.shipped()
    found, ceiling = values.estimates(brain, view), values.match_point(brain, view)
    # It learned to wait for the standard bonuses. The less there is to wait for, the better a knock is.
    missing = sum(max(0, getattr(stakes.TRAINED_FOR, key) - getattr(view.rules, key)) for key in _BONUSES)
    found |= {
        move: value + _HASTE * missing**2 for move, value in found.items() if move.action is Action.KNOCK
    }
    if view.allows(BIG_GIN):
        gin = max(found[KNOCKS[card]] for card, left in discards(view.hand, view.taken).items() if not left)
        found[BIG_GIN] = gin + (view.rules.big_gin_bonus or 0) - view.rules.gin_bonus
    if (certain := certain_move(view)) and len(found) > 1:
        # A rule outranks an estimate: nothing is better than a gin, or than a knock that must win the match.
        if certain.card and deadwood(view.hand ^ certain.card):
            found[certain] = ceiling
        ceiling = min(ceiling, found[certain])
    return {move: min(value, ceiling) * (2 if view.doubled else 1) for move, value in found.items()}


def preferred(view: View, values: dict[Move, float]) -> Move:
    """The move that Expert makes, given its values."""
    allowed = [move for move in values if move != TAKE or not would_circle(view)]
    return certain_move(view) or max(allowed, key=values.__getitem__)


def move(view: View, rng: Random) -> Move:
    return preferred(view, move_values(view))
