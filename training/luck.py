"""How lucky each draw was, beside the other cards of the stock.

Every measure is zero on average, so any multiple of it can be taken out of a target without bias. The
multiples that explain the most are fitted as training goes, and leave the judge much less noise.
"""

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, VALUES, Flags, Floats, Ints, count
from gin.computer.expert.stakes import worth
from gin.computer.expert.tables import Tables
from gin.core.cards import ALL_CARDS

MEASURES = 20  # for one's own draws, and as many for the opponent's
_FORGETTING = 0.05  # a round


def luck(tables: Tables, side: int, at: Ints, viewer: int, expected: Floats, eager: Flags) -> Floats:
    """Of the cards that `side` has just drawn. `expected` is the viewer's last forecast of the value."""
    drawn, terms = tables.drawn[at], batch.rows(tables.terms[viewer], at)
    hands, stocks = tables.held[side, at] ^ drawn, ALL_CARDS & ~(tables.held[1 - side, at] | tables.pile[at])
    stocks &= ~hands
    before, theirs = batch.meld(hands), batch.meld(tables.held[1 - side, at]).deadwood
    rows, cards = batch.pairs(stocks)
    left = before.deadwood[rows] - np.maximum(batch.highest(before.loose)[rows] - VALUES[cards], 0)
    loose = count(before.loose)[rows]
    melding = batch.outs(hands)[rows] & BITS[cards] != 0
    after = batch.meld(hands[rows[melding]] | BITS[cards[melding]], discarding=True)
    left[melding], loose[melding] = after.deadwood, np.maximum(count(after.loose) - 1, 0)

    sign, gin = 1 if side == viewer else -1, left == 0
    for_gin = worth(terms, sign * terms.factor * (terms.gin + theirs))
    lead = (theirs[rows] - left) / terms.unit[rows]
    for_a_knock = sign * np.where(lead > 0, lead, lead - (terms.undercut / terms.unit)[rows]) - expected[rows]
    knocks, hurried = (left <= terms.limit[rows]) & ~gin, eager[rows]
    share = (BITS[cards] == drawn[rows]) - 1 / count(stocks)[rows]
    endings = [gin * for_gin[rows], gin * expected[rows], knocks * hurried * for_a_knock, knocks * hurried]
    shapes = [gin, loose <= 1, loose <= 2, loose <= 3, loose, left / 25, np.minimum(left, 12) / 12, knocks]
    measures = np.add.reduceat(
        np.stack([*endings, *shapes]) * share, np.flatnonzero(np.diff(rows, prepend=-1)), axis=1
    )
    both = np.concatenate([measures, measures[len(endings) :] * (tables.stock[at] / 15 - 1)]).T
    return np.hstack([both * (side == viewer), both * (side != viewer)], dtype=np.float32)


class Discounter:
    """A least-squares fit of surprises to luck."""

    def __init__(self) -> None:
        self._squares, self._products = np.zeros((2 * MEASURES, 2 * MEASURES)), np.zeros((2 * MEASURES, 4))
        self._multiples = np.zeros_like(self._products, dtype=np.float32)

    def explained(self, lucks: Floats, surprises: Floats) -> Floats:
        """By the fit of the rounds before, which these then join."""
        self._squares += lucks.T @ lucks
        self._products += lucks.T @ surprises
        return lucks @ self._multiples

    def refit(self) -> None:
        steadied = self._squares + np.eye(len(self._squares))
        self._multiples = np.linalg.solve(steadied, self._products).astype(np.float32)
        self._squares *= 1 - _FORGETTING
        self._products *= 1 - _FORGETTING
