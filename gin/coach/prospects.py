"""What the unseen cards could do for ten cards, by counting."""

from typing import NamedTuple

from gin.core.cards import ONE_RANK, Card, each
from gin.core.legality import discards
from gin.core.melds import above, below, deadwood, outs
from gin.core.view import View


class Prospects(NamedTuple):
    deadwood: int
    next_deadwood: int  # the mean after one more turn, in tenths
    melding: int  # unseen cards that would be part of the best melds
    gin: int  # that would give gin
    knock: int  # that would allow a knock


def prospects(view: View, kept: int) -> Prospects:
    left, after = deadwood(kept), after_each_draw(view, kept)
    melding = sum(deadwood(kept | card) < left + card.value for card in each(outs(kept) & view.unseen))
    return Prospects(
        left, round(10 * sum(after) / len(after)), melding, after.count(0), sum(map(view.may_knock, after))
    )


def after_each_draw(view: View, kept: int) -> list[int]:
    """The least deadwood after the discard, for each unseen card."""
    return [min(discards(kept | card, None).values()) for card in each(view.unseen)]


def partners(card: Card, pool: int) -> list[int]:
    """The pairs of cards in the pool that make a meld with this one."""
    up, down, same = above(card), below(card), ONE_RANK << card.rank ^ card
    pairs = [up | down, up | above(up), down | below(down), *(same ^ one for one in each(same))]
    return [pair for pair in pairs if pair.bit_count() == 2 and pair & pool == pair]
