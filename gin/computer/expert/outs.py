"""The judge's inputs about the live cards that would meld: what each leads to, and where it may come from."""

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, VALUES, Floats, Ints, count
from gin.computer.expert.setting import NO_CARD, Options, Setting
from gin.core.legality import may_knock

_DEADWOOD_BAND = np.searchsorted([0, 2, 5, 10, 17, 27], np.arange(101))
_PROBABLY_HELD = 0.5


class Outs:
    """Its arrays have an entry for each option and card. Its methods give a row for each feature."""

    def __init__(self, setting: Setting, drawn: Floats, options: Options, melded: batch.Melded) -> None:
        """`drawn` is how likely each card is to come from the stock."""
        (table, hand, _), beliefs = options, setting.beliefs
        rows, cards = batch.pairs(batch.outs(hand) & (setting.unseen | setting.known)[table])
        self._setting, self._options, self._rows, self._cards = setting, options, rows, cards
        self._in_melds = hand ^ melded.loose
        self._after = after = batch.meld(hand[rows] | BITS[cards], discarding=True)
        self._loose = np.maximum(count(after.loose) - 1, 0)
        self._freed = np.clip(count(melded.loose)[rows] - self._loose, 0, 3)
        self._gain = (melded.deadwood[rows] - after.deadwood) / 30
        self._knocks = may_knock(after.deadwood, setting.terms.limit[table[rows]])
        places = table[rows] * 52 + cards
        self._from_stock, self._spare = drawn.take(places), beliefs.spare.take(places)
        self._offered = 4 * beliefs.offered.take(places)
        self._layoff = self._among(batch.outs(self._in_melds)) * beliefs.held.take(places)

    def _among(self, masks: Ints) -> Ints:
        return masks[self._rows] >> self._cards & 1

    def _tally(self, weights: np.ndarray, kinds: Ints | int = 0, size: int = 1) -> np.ndarray:
        options = len(self._in_melds)
        return np.bincount(kinds * options + self._rows, weights, size * options).reshape(size, options)

    def by_result(self) -> list[np.ndarray]:
        tally, from_stock, spare = self._tally, self._from_stock, self._spare
        return [
            tally(from_stock / 2, _DEADWOOD_BAND[self._after.deadwood], 7),
            tally(from_stock / 2, self._freed, 4),
            tally(from_stock / 2, np.minimum(self._loose, 4), 5),
            tally(spare, self._freed, 4),
            tally(spare, np.minimum(self._loose, 2), 3),
            tally(from_stock * self._gain),
            tally(spare * self._gain),
            tally(self._layoff),
            tally(self._layoff * VALUES[self._cards] / 5),
        ]

    def for_a_knock(self) -> list[np.ndarray]:
        laid_off = self._spare * (self._layoff > 0) * VALUES[self._cards] / 5
        return [
            self._tally(one)
            for one in (self._from_stock / 2 * self._knocks, self._spare * self._knocks, laid_off)
        ]

    def by_the_pile(self) -> list[np.ndarray]:
        """What the opponent may throw. One's own discard invites its like, and a pickup warns of its like."""
        table, hand, discard = self._options
        thrown, shown = BITS[discard] * (discard != NO_CARD), self._setting.shown[table] & hand
        just_taken = self._setting.taken[table]
        hints = [batch.of_their_ranks(thrown), batch.beside(thrown)]
        hints += [
            batch.of_their_ranks(one) | batch.beside(batch.beside(one) | one) for one in (shown, just_taken)
        ]
        return [
            self._tally(self._offered, self._freed, 4),
            self._tally(self._offered, np.minimum(self._loose, 4), 5),
            self._tally(self._offered * self._gain),
            self._tally(self._offered * self._knocks),
            *(self._tally(self._from_stock / 2 * self._among(one)) for one in hints),
        ]

    def second_steps(self) -> list[np.ndarray]:
        """How many live cards lengthen the melds, now and after each of the cards."""
        (table, hand, _), rows = self._options, self._rows
        live = (self._setting.unseen & batch.mask_of(self._setting.beliefs.held < _PROBABLY_HELD))[table]
        then = batch.extensions((hand[rows] | BITS[self._cards]) ^ self._after.loose)
        now, runs = batch.extensions(self._in_melds) & live, batch.in_runs(self._in_melds)
        further = batch.beside(batch.beside(runs) & now) & live & ~now
        weights = (self._from_stock + self._offered) * count(then & live[rows]) / 8
        return [
            self._tally(weights, np.minimum(self._loose, 4), 5),
            np.stack([count(now) / 2, count(further) / 2, count(runs) / 4]),
        ]
