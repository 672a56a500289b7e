"""One hand, from the deal to its result: whose turn it is and what each move does."""

from typing import NamedTuple

from gin.core.cards import Card
from gin.core.deal import Deal
from gin.core.legality import Phase, obstacle, refusal
from gin.core.moves import Action, Move
from gin.core.rules import Rules, Seat, other
from gin.core.scoring import Result, score_knock, score_void

_PASS, _TAKE, _DISCARD, _KNOCK = Action.PASS, Action.TAKE, Action.DISCARD, Action.KNOCK  # quicker to look up


class Event(NamedTuple):
    """A move as both players see it. `card` is what was passed, taken or discarded; never a stock card."""

    seat: Seat
    action: Action
    card: Card | None


class Hand(NamedTuple):
    rules: Rules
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
    taken: Card | None = None  # the same card if it came from the discard pile
    result: Result | None = None

    @staticmethod
    def start(rules: Rules, deal: Deal, dealer: Seat) -> "Hand":
        deck, dealt = deal.deck, 2 * rules.hand_size
        first, second = sum(deck[: rules.hand_size]), sum(deck[rules.hand_size : dealt])
        held = (first, second) if dealer == 2 else (second, first)
        return Hand(
            rules, deal, dealer, held, (deck[dealt],), len(deck) - dealt - 1, other(dealer), Phase.OFFER
        )

    @property
    def knock_limit(self) -> int:
        return self.rules.knock_limit

    def positions(self) -> list["Hand"]:
        """The hand as dealt, and after each of its moves."""
        found = [Hand.start(self.rules, self.deal, self.dealer)]
        for move in self.moves:
            found.append(found[-1].play(move))
        return found

    def play(self, move: Move) -> "Hand":
        """Raises IllegalMove."""
        hand, limit = self.held[self.turn - 1], self.knock_limit
        if found := obstacle(move, self.phase, hand, self.taken, limit):
            raise refusal(found, move, self.phase, hand, limit)
        if move.card:
            return self._discard(move, move.card)
        return self._pass(move) if move.action is _PASS else self._pick_up(move)

    def _pass(self, move: Move) -> "Hand":
        return self._replace(
            turn=other(self.turn),
            phase=Phase.FORCED_DRAW if self.turn == self.dealer else Phase.OFFER,
            moves=(*self.moves, move),
            log=(*self.log, Event(self.turn, move.action, self.pile[-1])),
        )

    def _pick_up(self, move: Move) -> "Hand":
        rules, deal, dealer, (first, second), pile, stock, turn, _, moves, log, _, taken, _ = self
        if move.action is _TAKE:
            drawn = taken = pile[-1]
            pile = pile[:-1]
        else:
            drawn, stock = deal.deck[-stock], stock - 1
        held = (first | drawn, second) if turn == 1 else (first, second | drawn)
        moves, log = (*moves, move), (*log, Event(turn, move.action, taken))
        return Hand(rules, deal, dealer, held, pile, stock, turn, Phase.DISCARD, moves, log, drawn, taken)

    def _discard(self, move: Move, card: Card) -> "Hand":
        rules, deal, dealer, (first, second), pile, stock, turn, _, moves, log, _, _, result = self
        held = (first ^ card, second) if turn == 1 else (first, second ^ card)
        pile, moves, log = (*pile, card), (*moves, move), (*log, Event(turn, move.action, card))
        if move.action is _KNOCK:
            result = score_knock(rules, turn, held, sum(pile))
        elif stock <= rules.dead_stock or _discard_limit_reached(rules, moves):
            result = score_void(held)
        phase = Phase.OVER if result else Phase.DRAW
        return Hand(
            rules, deal, dealer, held, pile, stock, other(turn), phase, moves, log, None, None, result
        )


def _discard_limit_reached(rules: Rules, moves: tuple[Move, ...]) -> bool:
    # Every turn is two moves, so most hands need no count.
    limit = rules.discard_limit
    return len(moves) >= 2 * limit and sum(move.action is _DISCARD for move in moves) >= limit
