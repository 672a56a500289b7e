"""The lessons that the reader draws from a round of hands: the opponent's cards as they really were."""

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Flags, Floats, Ints, count, planes
from gin.computer.expert.beliefs import DEADWOOD_STEPS, FINER_STEPS, LOOSE_STEPS, SOON, reader_inputs
from gin.computer.expert.sight import Deed, Sight
from gin.computer.expert.tables import Tables
from training.learner import Lessons
from training.opponents import Style

SHARE = 0.9  # of the turns
_OPPONENT = 1  # their side


class Readings:
    def __init__(self, tables: Tables, styles: Ints, rng: np.random.Generator) -> None:
        self._tables, self._styles, self._rng = tables, styles, rng
        self._noted: list[tuple[Ints, Sight, Ints]] = []

    def note(self, at: Ints) -> None:
        if len(at := at[self._rng.random(len(at)) < SHARE]):
            self._noted.append((at, self._tables.sight(1 - _OPPONENT, at), self._tables.held[_OPPONENT, at]))

    def lessons(self) -> Lessons:
        """Once the hands are over."""
        knocked = np.array([bool(hand.result and hand.result.knocker == 2) for hand in self._tables.hands])
        inputs = np.concatenate([reader_inputs(sight) for _, sight, _ in self._noted])
        targets = np.concatenate([self._truth(*one, knocked) for one in self._noted])
        return Lessons(inputs.reshape(len(targets), 4, -1), targets, np.ones(len(targets), dtype=np.float32))

    def _truth(self, at: Ints, sight: Sight, theirs: Ints, knocked: Flags) -> Floats:
        """The right answers, laid out as `read` expects them."""
        left, loose = batch.meld(theirs)
        rows, cards = batch.pairs(batch.outs(theirs))
        after = batch.meld(theirs[rows] | BITS[cards], discarding=True)
        wanted, completing, fatal = np.zeros((3, len(at), 52), dtype=np.bool_)
        wanted[rows, cards] = count(after.loose) <= count(loose)[rows]
        completing[rows, cards] = count(after.loose) < count(loose)[rows]
        fatal[rows, cards] = after.deadwood == 0
        steps = [
            left[:, None] <= DEADWOOD_STEPS,
            count(loose)[:, None] <= LOOSE_STEPS,
            left[:, None] <= FINER_STEPS,
        ]

        later = (
            self._tables.deeds[_OPPONENT, at, Deed.THROWN] - sight.deeds[:, Deed.THROWN].max(axis=1)[:, None]
        )
        goes_on, styles = later.max(axis=1) > 0, self._styles[at]
        eager = (styles == Style.EAGER) | (styles == Style.BASELINE)
        habits = np.column_stack([eager, styles >= Style.BASELINE, knocked[at] & ~goes_on])
        hidden = sight.unseen | sight.known
        parts = [
            _by_suit(planes(theirs), sight.unseen),
            _by_suit(planes(loose), hidden),
            _by_suit(wanted, ~theirs),
            _by_suit(fatal, ~theirs),
            np.repeat(np.hstack(steps)[:, None], 4, axis=1),
            _by_suit((later > 0) & (later <= SOON), hidden * goes_on),
            _by_suit(completing, ~theirs),
            np.repeat(habits[:, None], 4, axis=1),
        ]
        return np.concatenate(parts, axis=2, dtype=np.float32)


def _by_suit(answers: Flags, asked: Ints) -> Floats:
    return np.where(planes(asked), answers, np.float32(np.nan)).reshape(-1, 4, 13)
