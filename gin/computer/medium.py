"""Medium: weighs deadwood and partial melds, remembers no cards, and knocks as soon as it may."""

from random import Random

from gin.computer.turn import knock_or_discard, refusal, would_circle
from gin.core.cards import each
from gin.core.legality import Phase, discards
from gin.core.melds import deadwood, loose, outs
from gin.core.moves import TAKE, Move
from gin.core.view import View

HOPE = 0.08  # the share of a meld's gain that each card which would complete it is worth


def move(view: View, rng: Random) -> Move:
    if view.phase is not Phase.DISCARD:
        upcard = view.pile[-1]
        wanted = view.last_turn or deadwood(view.hand | upcard) < deadwood(view.hand)
        return TAKE if wanted and not would_circle(view) else refusal(view)
    after = discards(view.hand, view.taken)
    card = min(after, key=lambda card: (after[card] - _promise(+view.hand, card), rng.random()))
    return knock_or_discard(view, after, card)


def _promise(hand: int, discard: int) -> float:
    """What the pairs and neighbours among the loose cards may yet save."""
    rest = loose(hand ^ discard)
    left = deadwood(rest)
    return HOPE * sum(left - deadwood(rest | card) for card in each(outs(rest) & ~hand))
