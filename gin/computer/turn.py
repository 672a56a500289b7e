"""The options of one turn, as every level sees them."""

from gin.core.cards import Card
from gin.core.legality import Phase
from gin.core.message import IllegalMove
from gin.core.moves import DISCARDS, DRAW, KNOCKS, PASS, Action, Move
from gin.core.view import View


def require_turn(view: View) -> None:
    if view.turn is None:
        raise IllegalMove("the hand is over")
    if view.turn != view.seat:
        raise IllegalMove("it is the other player's turn")


def refusal(view: View) -> Move:
    """The move that leaves the upcard where it is."""
    return PASS if view.phase in (Phase.OFFER, Phase.LAST_OFFER) else DRAW


def would_circle(view: View) -> bool:
    """Whether the upcard is one that this seat has thrown before.

    A player who never takes such a card takes each card once at most, so the stock must run down.
    """
    return not view.last_turn and (view.seat, Action.DISCARD, view.pile[-1]) in view.log


def knock_or_discard(view: View, after: dict[Card, int], card: Card) -> Move:
    """Knock for the least deadwood if that is allowed, or else discard `card`."""
    best = min(after, key=after.__getitem__)
    return KNOCKS[best] if view.may_knock(after[best]) else DISCARDS[card]
