"""Many hands of the real game played in step, and what the networks read of them as arrays.

Seat 0 is the non-dealer. The engine makes every move and scores every knock; the arrays only take notes.
"""

from collections.abc import Sequence

import numpy as np

from gin.computer.expert.batch import Flags, Ints
from gin.computer.expert.beliefs import Clues
from gin.core import legality
from gin.core.cards import ALL_CARDS
from gin.core.hand import Hand
from gin.core.legality import Phase
from gin.core.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE, Move
from gin.core.rules import SEATS
from gin.core.scoring import GINS, Outcome, Result


def endings(results: Sequence[Result | None], seat: int) -> Ints:
    """A row for each: the seat's signed points, and whether it won, went gin, and was undercut."""
    found = np.zeros((len(results), 4), dtype=np.int64)
    for row, result in enumerate(results):
        if result and result.winner == SEATS[seat]:
            found[row] = result.points, 1, result.outcome in GINS, 0
        elif result:
            found[row] = -result.points, 0, 0, result.outcome is Outcome.UNDERCUT
    return found


def _allows(hand: Hand, move: Move) -> bool:
    return not legality.obstacle(move, hand, hand.held[hand.turn - 1])


def _knock(hand: Hand, card: int) -> Move:
    """Big Gin, if it is there and pays."""
    pays = (hand.rules.big_gin_bonus or 0) > hand.rules.gin_bonus
    return BIG_GIN if pays and _allows(hand, BIG_GIN) else KNOCKS[card]


class Tables:
    """Each method takes the seat in turn and the indices of the tables that it applies to."""

    def __init__(self, hands: Sequence[Hand]) -> None:
        """The hands are as dealt, by the first dealer."""
        size = len(hands)
        self.hands = list(hands)
        self.held = np.array([hand.held for hand in hands]).T.copy()
        self.upcard = np.array([sum(hand.pile) for hand in hands], dtype=np.int64)
        self.pile = self.upcard.copy()
        self.stock = np.array([hand.stock for hand in hands])
        self.offers = np.array([2 * (hand.phase is Phase.OFFER) for hand in hands])  # who may still pass it
        self.discarding = np.array([hand.phase is Phase.DISCARD for hand in hands])
        self.open = np.ones(size, dtype=np.bool_)
        self.taken = np.zeros(size, dtype=np.int64)
        self.shown, self.thrown, self.refused, self.early, self.quiet, self.turns = np.zeros(
            (6, 2, size), dtype=np.int64
        )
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
            self.early[other, at],
            self.stock[at],
            self.quiet[other, at],
        )

    def may_take(self, seat: int, at: Ints) -> Flags:
        """As in the game's levels, nobody takes back their own discard."""
        return np.asarray(self._allow(TAKE, at) & (self.upcard[at] & self.thrown[seat, at] == 0))

    def take(self, seat: int, at: Ints) -> None:
        self._play(seat, at, [TAKE] * len(at))
        self.taken[at] = self.upcard[at]
        self.shown[seat, at] |= self.upcard[at]
        self.pile[at] ^= self.upcard[at]
        self.offers[at] = self.quiet[seat, at] = 0

    def refuse(self, seat: int, at: Ints) -> None:
        """Draw from the stock, or else pass."""
        self._play(seat, at, [DRAW if may else PASS for may in self._allow(DRAW, at).tolist()])
        self.refused[seat, at] |= self.upcard[at]
        self.offers[at] = np.maximum(self.offers[at] - 1, 0)

    def discard(self, seat: int, at: Ints, cards: Ints, knocks: Flags) -> None:
        chosen = zip(at.tolist(), cards.tolist(), knocks.tolist(), strict=True)
        self._play(
            seat,
            at,
            [_knock(self.hands[table], card) if knock else DISCARDS[card] for table, card, knock in chosen],
        )
        self.taken[at] = 0
        self.shown[seat, at] &= ~cards
        self.thrown[seat, at] |= cards
        self.early[seat, at] |= cards * (self.turns[seat, at] < 3)
        self.turns[seat, at] += 1
        self.quiet[seat, at] += 1
        self.lately[seat, at] = np.column_stack([cards, self.lately[seat, at, :2]])
        self.pile[at] |= cards
        self.upcard[at] = cards

    def knock_endings(self, seat: int, at: Ints, cards: Ints) -> Ints:
        """What knocking with these cards would bring. The tables stay as they are."""
        knocks = zip(at.tolist(), cards.tolist(), strict=True)
        return endings([self.hands[table].play(KNOCKS[card]).result for table, card in knocks], seat)

    def _allow(self, move: Move, at: Ints) -> Flags:
        return np.array([_allows(self.hands[table], move) for table in at.tolist()], dtype=np.bool_)

    def _play(self, seat: int, at: Ints, moves: list[Move]) -> None:
        played = []
        for table, move in zip(at.tolist(), moves, strict=True):
            self.hands[table] = hand = self.hands[table].play(move)
            played.append((hand.held[seat], hand.stock, hand.result is None, hand.phase is Phase.DISCARD))
        if played:
            self.held[seat, at], self.stock[at], self.open[at], self.discarding[at] = zip(
                *played, strict=True
            )
