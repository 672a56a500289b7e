"""What one seat may know. The computer and the screen get nothing else."""

from dataclasses import dataclass

from gin.core.cards import ALL_CARDS, Card, Cards
from gin.core.hand import Event, Hand, Phase
from gin.core.melds import deadwood_after_discards
from gin.core.moves import DISCARDS, DRAW, KNOCKS, PASS, TAKE, Action, Move
from gin.core.rules import KNOCK_LIMIT, Seat
from gin.core.scoring import Result


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat
    hand: Cards
    phase: Phase
    turn: Seat | None  # None once the hand is over
    dealer: Seat
    pile: tuple[Card, ...]  # the discard pile; its top card is last
    stock: int  # how many cards it has left
    drawn: Card | None  # the card that this seat has just picked up
    taken: Card | None  # the same card if it came from the discard pile, and so must be kept
    log: tuple[Event, ...]
    scores: tuple[int, int]  # by seat
    result: Result | None

    @property
    def upcard(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    @property
    def known(self) -> Cards:
        """The cards that the opponent took from the discard pile and still holds."""
        held = 0
        for seat, action, card in self.log:
            if seat != self.seat and card and action is not Action.PASS:
                held = held | card if action is Action.TAKE else held & ~card
        return Cards(held)

    @property
    def unseen(self) -> Cards:
        """The cards that are in the stock or hidden in the opponent's hand."""
        return Cards(ALL_CARDS - (self.hand + sum(self.pile) + self.known))

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Empty unless it is this seat's turn."""
        if self.turn != self.seat:
            return ()
        if self.phase is not Phase.DISCARD:
            return _PICK_UPS[self.phase]
        after = {
            card: left for card, left in deadwood_after_discards(self.hand).items() if card != self.taken
        }
        knocks = [KNOCKS[card] for card, left in after.items() if left <= KNOCK_LIMIT]
        return (*(DISCARDS[card] for card in after), *knocks)


_PICK_UPS = {Phase.OFFER: (TAKE, PASS), Phase.FORCED_DRAW: (DRAW,), Phase.DRAW: (DRAW, TAKE)}


def view_of(hand: Hand, seat: Seat, scores: tuple[int, int]) -> View:
    mine = hand.turn == seat
    return View(
        seat,
        Cards(hand.held[seat - 1]),
        hand.phase,
        None if hand.result else hand.turn,
        hand.dealer,
        hand.pile,
        hand.stock,
        hand.drawn if mine else None,
        hand.taken if mine else None,
        hand.log,
        scores,
        hand.result,
    )
