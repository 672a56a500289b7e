"""Whom the learner plays."""

from enum import IntEnum

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import Flags, Ints
from gin.computer.expert.beliefs import Beliefs
from gin.computer.expert.judging import VALUE, best_endings, best_rows, discards
from gin.computer.expert.network import Brain
from gin.computer.expert.playouts import Simulator
from gin.computer.expert.tables import Tables
from gin.core.cards import ONE_RANK
from gin.core.legality import may_knock
from gin.core.rules import Rules


class Style(IntEnum):
    ITSELF = 0
    RIVAL = 1  # an earlier version
    EAGER = 2  # its own cards, but it knocks as soon as it may
    BASELINE = 3
    PATIENT = 4  # the baseline's cards, but it waits for gin once the stock is below PATIENCE


PATIENCE = 24
LOW_CARDS = 0b1111 * ONE_RANK


class Hasty(Simulator):
    """To save time, it weighs no upcard that is high and far from its own cards."""

    def __init__(self, brain: Brain, tables: Tables, styles: Ints) -> None:
        super().__init__(brain, tables)
        self.styles = styles

    def tempted(self, side: int, at: Ints) -> Flags:
        tables = self.tables
        hands, upcards = tables.held[side, at], tables.upcard[at]
        loose = batch.meld(hands).loose
        paired, neighbours = batch.of_their_ranks(loose), batch.beside(loose)
        near = batch.outs(hands) | paired & neighbours | LOW_CARDS & (paired | neighbours)
        near |= LOW_CARDS * (batch.count(loose) <= 4)
        return np.asarray((upcards & near != 0) | (tables.stock[at] <= Rules.dead_stock + 4))

    def worth_weighing(self, side: int, at: Ints) -> Flags:
        some = self.tempted(side, at)
        some[some] = self.tables.may_take(side, at[some])
        return some

    def discard(self, side: int, at: Ints, beliefs: Beliefs) -> None:
        judged = self.weigh_discards(side, at, beliefs)
        on, out, knocks = best_endings(judged)
        knocks |= (self.styles[at] == Style.EAGER) & np.isfinite(judged.knock[out, VALUE])
        self.tables.discard(side, at, judged.options.discard[np.where(knocks, out, on)], knocks)


class Opponents:
    def __init__(
        self, brain: Brain, rival: Brain, tables: Tables, styles: Ints, rng: np.random.Generator
    ) -> None:
        self._itself, self._rival = Hasty(brain, tables, styles), Hasty(rival, tables, styles)
        self._tables, self._styles = tables, styles
        # A table and its twin break ties alike, or they would part for no reason.
        self._ties = np.tile(rng.random((len(styles) // 2, 52)), (2, 1))

    def turn(self, side: int, at: Ints) -> None:
        styles = self._styles[at]
        self._simple_turn(side, at[styles >= Style.BASELINE])
        self._rival.turn(side, at[styles == Style.RIVAL])
        self._itself.turn(side, at[(styles == Style.ITSELF) | (styles == Style.EAGER)])

    def _simple_turn(self, side: int, at: Ints) -> None:
        tables = self._tables
        drawing = at[tables.discarding[at] == 0]
        melds = tables.upcard[drawing] & batch.outs(tables.held[side, drawing]) != 0
        last = tables.stock[drawing] <= Rules.dead_stock
        tables.pick_up(side, drawing, (melds | last) & tables.may_take(side, drawing))
        if not len(at := at[tables.discarding[at] > 0]):
            return
        options = discards(tables.held[side, at], tables.taken[at])
        left = batch.meld(options.hand).deadwood
        rows = best_rows(self._ties[at[options.table], options.discard] - left, options.table)
        patient = (self._styles[at] == Style.PATIENT) & (tables.stock[at] > Rules.dead_stock)
        waits = patient & (tables.stock[at] < PATIENCE) & (left[rows] > 0)
        knocks = may_knock(left[rows], tables.terms[side].limit[at]) & ~waits
        tables.discard(side, at, options.discard[rows], knocks)
