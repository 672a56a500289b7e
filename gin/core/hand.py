"""One hand, from the deal to its result: whose turn it is and what each move does."""

from enum import StrEnum
from typing import NamedTuple

from gin.core.cards import Card
from gin.core.deal import Deal
from gin.core.melds import deadwood
from gin.core.message import IllegalMove
from gin.core.moves import Action, Move
from gin.core.rules import DEAD_STOCK, DISCARD_LIMIT, HAND_SIZE, KNOCK_LIMIT, Seat, other
from gin.core.scoring import Result, score_knock, score_void


class Phase(StrEnum):
    OFFER = "offer"  # take the first upcard, or pass
    FORCED_DRAW = "forced draw"  # both passed: the stock only
    DRAW = "draw"  # the stock or the discard pile
    DISCARD = "discard"  # discard or knock
    OVER = "over"


class Event(NamedTuple):
    """A move as both players see it. `card` is what was passed, taken or discarded; never a stock card."""

    seat: Seat
    action: Action
    card: Card | None


class Hand(NamedTuple):
    deal: Deal
    dealer: Seat
    held: tuple[int, int]  # by seat
    pile: tuple[Card, ...]  # its top card is last
    stock: int  # how many cards it has left
    turn: Seat
    phase: Phase
    moves: tuple[Move, ...] = ()
    log: tuple[Event, ...] = ()
    drawn: Card | None = None  # the card that the player in turn has just picked up, from either pile
    result: Result | None = None

    @staticmethod
    def start(deal: Deal, dealer: Seat) -> "Hand":
        deck, dealt = deal.deck, 2 * HAND_SIZE
        first, second = sum(deck[:HAND_SIZE]), sum(deck[HAND_SIZE:dealt])
        held = (first, second) if dealer == 2 else (second, first)
        return Hand(deal, dealer, held, (deck[dealt],), len(deck) - dealt - 1, other(dealer), Phase.OFFER)

    @property
    def taken(self) -> Card | None:
        """The card just taken from the discard pile, which must be kept this turn."""
        return self.drawn if self.drawn and self.log[-1].action is Action.TAKE else None

    def positions(self) -> list["Hand"]:
        """The hand as dealt, and after each of its moves."""
        found = [Hand.start(self.deal, self.dealer)]
        for move in self.moves:
            found.append(found[-1].play(move))
        return found

    def play(self, move: Move) -> "Hand":
        if self.result:
            raise IllegalMove("the hand is over")
        action = move.action
        if action is Action.DISCARD or action is Action.KNOCK:
            return self._discard(move)
        if move.card is not None or not isinstance(action, Action):
            raise IllegalMove("only a discard or a knock names a card")
        if self.phase is Phase.DISCARD:
            raise IllegalMove("a card has been drawn; discard or knock now")
        return self._pass(move) if action is Action.PASS else self._pick_up(move)

    def _pass(self, move: Move) -> "Hand":
        if self.phase is not Phase.OFFER:
            raise IllegalMove("only the first upcard can be passed, once by each player")
        return self._replace(
            turn=other(self.turn),
            phase=Phase.FORCED_DRAW if self.turn == self.dealer else Phase.OFFER,
            moves=(*self.moves, move),
            log=(*self.log, Event(self.turn, move.action, self.pile[-1])),
        )

    def _pick_up(self, move: Move) -> "Hand":
        deal, dealer, (first, second), pile, stock, turn, phase, moves, log, _, _ = self
        if move.action is Action.TAKE:
            if phase is Phase.FORCED_DRAW:
                raise IllegalMove("both players passed the upcard; draw from the stock")
            drawn, pile = pile[-1], pile[:-1]
            event = Event(turn, move.action, drawn)
        else:
            if phase is Phase.OFFER:
                raise IllegalMove("the first upcard is on offer; take it or pass")
            drawn, stock = deal.deck[-stock], stock - 1
            event = Event(turn, move.action, None)
        held = (first | drawn, second) if turn == 1 else (first, second | drawn)
        return Hand(
            deal, dealer, held, pile, stock, turn, Phase.DISCARD, (*moves, move), (*log, event), drawn
        )

    def _discard(self, move: Move) -> "Hand":
        deal, dealer, (first, second), pile, stock, turn, phase, moves, log, _, _ = self
        card = move.card
        if phase is not Phase.DISCARD:
            raise IllegalMove("pick up a card before discarding")
        if not isinstance(card, Card):
            raise IllegalMove("a discard or a knock needs a card")
        if not card & self.held[turn - 1]:
            raise IllegalMove("{card} is not in the player's hand", card=card)
        if card == self.taken:
            raise IllegalMove("{card} was just taken from the discard pile and must be kept", card=card)
        held = (first ^ card, second) if turn == 1 else (first, second ^ card)
        pile, moves, log = (*pile, card), (*moves, move), (*log, Event(turn, move.action, card))
        result = None
        if move.action is Action.KNOCK:
            if (left := deadwood(held[turn - 1])) > KNOCK_LIMIT:
                raise IllegalMove("a knock needs {limit} or less, not {left}", limit=KNOCK_LIMIT, left=left)
            result = score_knock(turn, held, sum(pile))
        elif stock <= DEAD_STOCK or _discard_limit_reached(moves):
            result = score_void(held)
        phase = Phase.OVER if result else Phase.DRAW
        return Hand(deal, dealer, held, pile, stock, other(turn), phase, moves, log, None, result)


def _discard_limit_reached(moves: tuple[Move, ...]) -> bool:
    # Every turn is two moves, and at most two passes come before the first.
    return len(moves) >= 2 * DISCARD_LIMIT and sum(m.action is Action.DISCARD for m in moves) >= DISCARD_LIMIT
