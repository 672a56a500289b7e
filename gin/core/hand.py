"""One hand, from the deal to its result: whose turn it is and what each move does."""

from typing import NamedTuple

from gin.core.cards import RANKS, SUITS, Card
from gin.core.deal import Deal
from gin.core.legality import Phase, obstacle, refusal
from gin.core.moves import Action, Move
from gin.core.rules import Rules, Seat, has_a_knock_card, other
from gin.core.scoring import HandResult, next_dealer, score_knock, score_void

_PASS, _TAKE, _DISCARD, _KNOCK = Action.PASS, Action.TAKE, Action.DISCARD, Action.KNOCK  # quicker to look up
_UPCARD = 2 * Rules.hand_size  # its place in the deck
_ACE, _SPADES = RANKS.index("A"), SUITS.index("S")


def limit_and_doubling(rules: Rules, first_upcard: Card) -> tuple[int, bool]:
    limit = rules.knock_limit
    if limit == "upcard":
        limit = 0 if rules.ace_gin_only and first_upcard.rank == _ACE else first_upcard.value
    return limit, rules.spades_double and first_upcard.suit == _SPADES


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
    result: HandResult | None = None
    hinted: tuple[int, ...] = ()  # the steps at which the player in turn was given a hint

    @staticmethod
    def start(rules: Rules, deal: Deal, dealer: Seat) -> "Hand":
        deck, eleven = deal.deck, rules.deal == "eleven"
        first = sum(deck[: rules.hand_size]) + (deck[_UPCARD] if eleven else 0)
        second, pile = sum(deck[rules.hand_size : _UPCARD]), () if eleven else (deck[_UPCARD],)
        held = (first, second) if dealer == 2 else (second, first)
        phase = Phase.DISCARD if eleven else Phase.OFFER
        return Hand(rules, deal, dealer, held, pile, len(deck) - _UPCARD - 1, other(dealer), phase)

    @property
    def knock_limit(self) -> int:
        limit = self.rules.knock_limit  # quicker where it is a number
        return limit if limit != "upcard" else limit_and_doubling(self.rules, self._deciding_card)[0]

    @property
    def doubled(self) -> bool:
        return self.rules.spades_double and limit_and_doubling(self.rules, self._deciding_card)[1]

    @property
    def knock_card(self) -> Card | None:
        """The deck's last card, where it lies open in place of a first upcard."""
        return self.deal.deck[-1] if has_a_knock_card(self.rules) else None

    @property
    def _deciding_card(self) -> Card:
        return self.knock_card or self.deal.deck[_UPCARD]

    @property
    def next_dealer(self) -> Seat:
        """After a hand that has ended."""
        return next_dealer(self.rules, self.dealer, self.result.winner if self.result else None)

    def positions(self) -> list["Hand"]:
        """The hand as dealt, and after each of its moves."""
        found = [Hand.start(self.rules, self.deal, self.dealer)._replace(hinted=self.hinted)]
        for move in self.moves:
            found.append(found[-1].play(move))
        return found

    def had_a_hint(self, seat: Seat) -> bool:
        return any(event.seat == seat and step in self.hinted for step, event in enumerate(self.log))

    def play(self, move: Move) -> "Hand":
        """Raises IllegalMove."""
        hand = self.held[self.turn - 1]
        if found := obstacle(move, self, hand):
            raise refusal(found, move, self, hand)
        if move.card or move.action is _KNOCK:
            return self._end_turn(move)
        return self._pass(move) if move.action is _PASS else self._pick_up(move)

    def _pass(self, move: Move) -> "Hand":
        result = score_void(self.held) if self.phase is Phase.LAST_OFFER else None
        return self._replace(
            turn=other(self.turn),
            phase=Phase.OVER if result else Phase.FORCED_DRAW if self.turn == self.dealer else Phase.OFFER,
            moves=(*self.moves, move),
            log=(*self.log, Event(self.turn, move.action, self.pile[-1])),
            result=result,
        )

    def _pick_up(self, move: Move) -> "Hand":
        rules, deal, dealer, (first, second), pile, stock, turn, _, moves, log, _, taken, _, hinted = self
        if move.action is _TAKE:
            drawn = taken = pile[-1]
            pile = pile[:-1]
        else:
            drawn, stock = deal.deck[-stock], stock - 1
        held = (first | drawn, second) if turn == 1 else (first, second | drawn)
        moves, log = (*moves, move), (*log, Event(turn, move.action, taken))
        return Hand(
            rules,
            deal,
            dealer,
            held,
            pile,
            stock,
            turn,
            Phase.DISCARD,
            moves,
            log,
            drawn,
            taken,
            None,
            hinted,
        )

    def _end_turn(self, move: Move) -> "Hand":
        rules, deal, dealer, held, pile, stock, turn, _, moves, log, _, _, result, hinted = self
        if card := move.card:
            held = (held[0] ^ card, held[1]) if turn == 1 else (held[0], held[1] ^ card)
            pile = (*pile, card)
        moves, log, last = (*moves, move), (*log, Event(turn, move.action, card)), stock <= rules.dead_stock
        if move.action is _KNOCK:
            result = score_knock(rules, turn, held, sum(pile), self.doubled)
        elif (last and not rules.fiftieth_card) or _discard_limit_reached(rules, moves):
            result = score_void(held)
        phase = Phase.OVER if result else Phase.LAST_OFFER if last else Phase.DRAW
        return Hand(
            rules, deal, dealer, held, pile, stock, other(turn), phase, moves, log, None, None, result, hinted
        )


def _discard_limit_reached(rules: Rules, moves: tuple[Move, ...]) -> bool:
    # Every turn but the first is two moves, so most hands need no count.
    limit = rules.discard_limit
    return len(moves) >= 2 * limit - 1 and sum(move.action is _DISCARD for move in moves) >= limit
