"""Which melds a player sees in their own hand."""

from gin.core.cards import Card, Cards
from gin.core.legality import discards
from gin.core.rules import Rules
from gin.core.scoring import Spread, spread


def as_shown(hand: int, taken: Card | None = None, big_gin: bool = False) -> Spread:
    """Eleven cards show the melds and the deadwood of the best ten, with the spare card among the loose."""
    if big_gin or hand.bit_count() == Rules.hand_size:
        return spread(hand)
    allowed = discards(hand, taken)
    spare = min(allowed, key=allowed.__getitem__)
    shown = spread(hand ^ spare)
    return Spread(shown.melds, Cards(+shown.loose | spare), shown.deadwood)
