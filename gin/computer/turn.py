"""The options of one turn, as every level sees them."""

from gin.core.cards import Card
from gin.core.hand import Phase
from gin.core.melds import deadwood_after_discards
from gin.core.message import IllegalMove
from gin.core.moves import DISCARDS, DRAW, KNOCKS, PASS, Action, Move
from gin.core.rules import KNOCK_LIMIT
from gin.core.view import View


def require_turn(view: View) -> None:
    if view.turn is None:
        raise IllegalMove("the hand is over")
    if view.turn != view.seat:
        raise IllegalMove("it is the other player's turn")


def discards(hand: int, kept: Card | None) -> dict[Card, int]:
    """The deadwood after each legal discard; `kept` is a card just taken from the pile."""
    after = deadwood_after_discards(hand)
    if kept:
        del after[kept]
    return after


def refusal(view: View) -> Move:
    """The move that leaves the upcard where it is."""
    return PASS if view.phase is Phase.OFFER else DRAW


def would_circle(view: View) -> bool:
    """Whether the upcard is one that this seat has thrown before.

    A player who never takes such a card takes each card once at most, so the stock must run down.
    """
    return (view.seat, Action.DISCARD, view.pile[-1]) in view.log


def knock_or_discard(after: dict[Card, int], card: Card) -> Move:
    """Knock for the least deadwood if that is allowed, or else discard `card`."""
    best = min(after, key=after.__getitem__)
    return KNOCKS[best] if after[best] <= KNOCK_LIMIT else DISCARDS[card]
