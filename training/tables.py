"""Many hands of the real game played in step, and what the networks read of them as arrays.

Seat 0 is the non-dealer. The engine makes every move and scores every knock; the arrays only take notes.
"""

import numpy as np

from gin.computer.expert.batch import Flags, Ints
from gin.computer.expert.beliefs import Clues
from gin.computer.expert.stakes import TRAINED_FOR
from gin.core import legality
from gin.core.cards import ALL_CARDS, DECK
from gin.core.deal import Deal
from gin.core.hand import Hand
from gin.core.moves import DISCARDS, DRAW, KNOCKS, PASS, TAKE, Move
from gin.core.rules import SEATS, Seat
from gin.core.scoring import Result


def _signed(result: Result | None, seat: Seat) -> int:
    return 0 if result is None else result.points if result.winner == seat else -result.points


def _allows(hand: Hand, move: Move) -> bool:
    return not legality.obstacle(move, hand, hand.held[hand.turn - 1])


class Tables:
    """Each method takes the seat in turn and the indices of the tables that it applies to."""

    def __init__(self, decks: Ints) -> None:
        size, rules = len(decks), TRAINED_FOR
        deals = [Deal(tuple([DECK[index] for index in deck])) for deck in decks.tolist()]
        self.hands = [Hand.start(rules, deal, rules.first_dealer) for deal in deals]
        self.held = np.array([hand.held for hand in self.hands]).T.copy()
        self.upcard = np.array([hand.pile[-1] for hand in self.hands], dtype=np.int64)
        self.pile = self.upcard.copy()
        self.stock = np.array([hand.stock for hand in self.hands])
        self.knock_limit = np.array([hand.knock_limit for hand in self.hands])
        self.offers = np.full(size, 2)  # how many players have not yet passed the first upcard
        self.open = np.ones(size, dtype=np.bool_)
        self.points = np.zeros(size, dtype=np.int64)  # for seat 0
        self.shown, self.thrown, self.refused = np.zeros((3, 2, size), dtype=np.int64)
        self.lately = np.zeros((2, size, 3), dtype=np.int64)

    def unseen(self, seat: int, at: Ints) -> Ints:
        seen: Ints = self.held[seat, at] | self.pile[at] | self.shown[1 - seat, at]
        return ALL_CARDS & ~seen

    def clues(self, seat: int, at: Ints) -> Clues:
        other = 1 - seat
        lately = self.lately[other, at]
        return Clues(
            self.unseen(seat, at),
            self.shown[other, at],
            self.thrown[other, at],
            np.bitwise_or.reduce(lately, axis=1),
            lately[:, 0],
            self.refused[other, at],
            self.stock[at],
        )

    def may_take(self, seat: int, at: Ints) -> Flags:
        """As in the game's levels, nobody takes back their own discard."""
        return np.asarray(self._allow(TAKE, at) & (self.upcard[at] & self.thrown[seat, at] == 0))

    def take(self, seat: int, at: Ints) -> None:
        self._play(seat, at, [TAKE] * len(at))
        self.shown[seat, at] |= self.upcard[at]
        self.pile[at] ^= self.upcard[at]
        self.offers[at] = 0

    def refuse(self, seat: int, at: Ints) -> Ints:
        """Draw from the stock, or else pass. Returns the tables that drew."""
        draws = self._allow(DRAW, at)
        self._play(seat, at, [DRAW if may else PASS for may in draws.tolist()])
        self.refused[seat, at] |= self.upcard[at]
        self.offers[at[~draws]] -= 1
        return at[draws]

    def discard(self, seat: int, at: Ints, cards: Ints, knocks: Flags) -> None:
        chosen = zip(cards.tolist(), knocks.tolist(), strict=True)
        played = self._play(seat, at, [(KNOCKS if knock else DISCARDS)[card] for card, knock in chosen])
        self.open[at] = [hand.result is None for hand in played]
        self.points[at] = [_signed(hand.result, SEATS[0]) for hand in played]
        self.shown[seat, at] &= ~cards
        self.thrown[seat, at] |= cards
        self.lately[seat, at] = np.column_stack([cards, self.lately[seat, at, :2]])
        self.pile[at] |= cards
        self.upcard[at] = cards

    def knock_points(self, seat: int, at: Ints, cards: Ints) -> Ints:
        """What knocking with these cards would bring the knocker. The tables stay as they are."""
        knocks = zip(at.tolist(), cards.tolist(), strict=True)
        results = [self.hands[table].play(KNOCKS[card]).result for table, card in knocks]
        return np.array([_signed(result, SEATS[seat]) for result in results], dtype=np.int64)

    def _allow(self, move: Move, at: Ints) -> Flags:
        return np.array([_allows(self.hands[table], move) for table in at.tolist()], dtype=np.bool_)

    def _play(self, seat: int, at: Ints, moves: list[Move]) -> list[Hand]:
        played = []
        for table, move in zip(at.tolist(), moves, strict=True):
            self.hands[table] = self.hands[table].play(move)
            played.append(self.hands[table])
        self.held[seat, at] = [hand.held[seat] for hand in played]
        self.stock[at] = [hand.stock for hand in played]
        return played
