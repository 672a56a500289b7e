"""What the unseen cards could do for ten cards, by counting."""

from functools import cache
from typing import NamedTuple

from gin.coach.figures import Clue, Corner
from gin.core.cards import ONE_RANK, Card, Cards, each
from gin.core.legality import discards
from gin.core.melds import above, below, deadwood, outs
from gin.core.message import Message
from gin.core.view import View


class Prospects(NamedTuple):
    deadwood: int
    next_deadwood: int  # the mean after one more turn, in tenths
    melding: Cards  # unseen cards that would be part of the best melds
    gin: Cards  # that would give gin
    knock: Cards  # that would allow a knock


def prospects(view: View, kept: int) -> Prospects:
    left, after = deadwood(kept), after_each_draw(view, kept)
    melding = (card for card in each(outs(kept) & view.unseen) if deadwood(kept | card) < left + card.value)
    return Prospects(
        left,
        round(10 * sum(after.values()) / len(after)),
        Cards(sum(melding)),
        Cards(sum(card for card in after if not after[card])),
        Cards(sum(card for card in after if view.may_knock(after[card]))),
    )


def giving_gin(view: View, kept: int) -> Cards:
    """Quicker than `prospects`, for ten cards that are not yet gin."""
    useful = each(outs(kept) & view.unseen)
    return Cards(sum(card for card in useful if not min(discards(kept | card, None).values())))


def after_each_draw(view: View, kept: int) -> dict[Card, int]:
    """The least deadwood after the discard, for each unseen card."""
    return {card: min(discards(kept | card, None).values()) for card in each(view.unseen)}


def partners(card: Card, pool: int) -> list[int]:
    """The pairs of cards in the pool that make a meld with this one."""
    return [pair for pair in _all_partners(card) if pair & pool == pair]


@cache
def _all_partners(card: Card) -> list[int]:
    up, down, same = above(card), below(card), ONE_RANK << card.rank ^ card
    pairs = [up | down, up | above(up), down | below(down), *(same ^ one for one in each(same))]
    return [pair for pair in pairs if pair.bit_count() == 2]


def for_gin(cards: Cards) -> Clue:
    return Clue(Message("Would give gin"), cards)


def for_a_meld(cards: Cards) -> Clue:
    return Clue(Message("Would fit a meld"), cards)


def taken_by_them(cards: int) -> Clue:
    return Clue(Message("The opponent took"), Cards(cards))


def out_of_reach(view: View, card: Card) -> Clue:
    """The cards that would meld with this one, and that the opponent cannot have."""
    near = {one for pair in _all_partners(card) for one in each(pair)}
    gone = Cards(sum(near) & ~(+view.known | +view.unseen))
    return Clue(Message("Near {card}, and out of the opponent's reach", card=Corner(card)), gone)
