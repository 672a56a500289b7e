"""Easy: a beginner, who counts deadwood and now and then makes a beginner's mistake."""

from random import Random

from gin.computer.turn import knock_or_discard, refusal, would_circle
from gin.core.legality import Phase, discards
from gin.core.melds import loose, outs
from gin.core.moves import TAKE, Move
from gin.core.view import View

OVERLOOKS_UPCARD = 0.2
GRABS_LOW_CARD = 0.3
CLINGS_TO_HIGH_CARD = 0.3
LOW_CARD = 4


def move(view: View, rng: Random) -> Move:
    if view.phase is not Phase.DISCARD:
        return TAKE if not would_circle(view) and _wants_upcard(view, rng) else refusal(view)
    after = discards(view.hand, view.taken)
    unmelded = loose(view.hand)
    ranked = sorted(after, key=lambda card: (after[card], rng.random()))
    # A slip keeps the costliest card and throws another loose one. It never breaks a meld.
    others = [card for card in ranked[1:] if card & unmelded]
    slips = others and rng.random() < CLINGS_TO_HIGH_CARD
    return knock_or_discard(view, after, rng.choice(others) if slips else ranked[0])


def _wants_upcard(view: View, rng: Random) -> bool:
    upcard = view.pile[-1]
    if view.last_turn or upcard & outs(view.hand):
        return rng.random() >= OVERLOOKS_UPCARD
    return upcard.value <= LOW_CARD and rng.random() < GRABS_LOW_CARD
