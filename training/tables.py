"""The rules for many hands played in step, as arrays. Seat 0 is the non-dealer."""

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Flags, Ints
from gin.computer.expert.beliefs import Clues
from gin.core.cards import ALL_CARDS
from gin.core.rules import GIN_BONUS, HAND_SIZE, UNDERCUT_BONUS


def knock_points(shown: Ints, defending: Ints) -> Ints:
    """The knocker's signed points. Equal meldings are not told apart as carefully as in the game."""
    left, loose = batch.meld(shown)
    runs, fourths = batch.open_ends((shown ^ loose) * (left > 0))
    lead = batch.meld(defending, runs=runs, fourths=fourths).deadwood - left
    return np.where(left == 0, GIN_BONUS + lead, np.where(lead > 0, lead, lead - UNDERCUT_BONUS))


class Tables:
    """Each method takes the seat in turn and the indices of the tables that it applies to."""

    def __init__(self, decks: Ints) -> None:
        size = len(decks)
        self.decks = BITS[decks]
        self.held = self.decks[:, : 2 * HAND_SIZE].reshape(size, 2, HAND_SIZE).sum(axis=2).T.copy()
        self.upcard = self.decks[:, 2 * HAND_SIZE].copy()
        self.pile = self.upcard.copy()
        self.stock = np.full(size, 52 - 2 * HAND_SIZE - 1)
        self.offers = np.full(size, 2)
        self.must_draw = np.zeros(size, dtype=np.bool_)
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
        return np.asarray(~self.must_draw[at] & (self.upcard[at] & self.thrown[seat, at] == 0))

    def take(self, seat: int, at: Ints) -> None:
        self.held[seat, at] |= self.upcard[at]
        self.shown[seat, at] |= self.upcard[at]
        self.pile[at] ^= self.upcard[at]
        self.offers[at] = 0

    def refuse(self, seat: int, at: Ints) -> Ints:
        """Pass the first upcard, or else draw from the stock. Returns the tables that drew."""
        self.refused[seat, at] |= self.upcard[at]
        offered: Flags = self.offers[at] > 0
        passing, drawing = at[offered], at[~offered]
        self.offers[passing] -= 1
        self.must_draw[passing] = self.offers[passing] == 0
        self.must_draw[drawing] = False
        self.held[seat, drawing] |= self.decks[drawing, -self.stock[drawing]]
        self.stock[drawing] -= 1
        return drawing

    def discard(self, seat: int, at: Ints, cards: Ints) -> None:
        self.held[seat, at] ^= cards
        self.shown[seat, at] &= ~cards
        self.thrown[seat, at] |= cards
        self.lately[seat, at] = np.column_stack([cards, self.lately[seat, at, :2]])
        self.pile[at] |= cards
        self.upcard[at] = cards
