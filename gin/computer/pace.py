"""How long a decision looks as if it should take. From public facts alone, so a pause tells nothing."""

from random import Random

from gin.core.cards import Card
from gin.core.hand import Event
from gin.core.legality import Phase
from gin.core.moves import Action

_LOW = 3  # an upcard of this value or less is always worth a thought
_FULL_STOCK = 31


def _is_near(card: Card, another: Card) -> bool:
    return card.rank == another.rank or (card.suit == another.suit and abs(card.rank - another.rank) <= 2)


def effort(seat: int, phase: Phase, stock: int, upcard: Card | None, log: tuple[Event, ...]) -> float:
    """About 1 for an ordinary move of this seat, and between 0.3 and 2.4."""
    taken = [(mover, card) for mover, action, card in log if card and action is Action.TAKE]
    late = 1 - stock / _FULL_STOCK
    if phase is Phase.FORCED_DRAW:
        weight = 0.4
    elif phase is Phase.DISCARD and log and log[-1].action is Action.TAKE:
        weight = 0.7  # whoever takes a card has a plan
    elif phase is Phase.DISCARD:
        weight = 0.8 + 0.7 * late + 0.25 * min(2, sum(mover != seat for mover, _ in taken))
    elif upcard and (
        upcard.value <= _LOW or any(_is_near(upcard, card) for mover, card in taken if mover == seat)
    ):
        weight = 1.3 + 0.5 * late
    else:
        weight = 0.55 + 0.4 * late
    return weight * Random(f"{len(log)} {upcard}").uniform(0.8, 1.2)
