"""The usual research opponent, after the description of the EAAI-2021 Gin Rummy challenge."""

from random import Random

from gin.computer.turn import refusal
from gin.core.legality import Phase, discards
from gin.core.melds import outs
from gin.core.moves import DISCARDS, KNOCKS, TAKE, Move
from gin.core.view import View


def move(view: View, rng: Random) -> Move:
    """Take only a card that is then in some meld, discard for the least deadwood, and knock at once."""
    if view.phase is not Phase.DISCARD:
        wanted = view.last_turn or view.pile[-1] & outs(view.hand)
        return TAKE if wanted and view.allows(TAKE) else refusal(view)
    after = discards(view.hand, view.taken)
    least = min(after.values())
    card = rng.choice([card for card, left in after.items() if left == least])
    return KNOCKS[card] if view.may_knock(least) else DISCARDS[card]
