"""The lessons that the two networks draw from a round of hands."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import BITS, Flags, Floats, Ints, count, planes
from gin.computer.expert.beliefs import DEADWOOD_STEPS, FINER_STEPS, LOOSE_STEPS, Clues, reader_inputs
from gin.computer.expert.judging import UNDERCUT, VALUE, Output
from gin.computer.expert.stakes import Terms, worth
from gin.core.hand import Hand
from training.learner import Lessons
from training.tables import endings

TRACE = 0.63  # the lambda of TD(lambda), for each half of a turn
READER_SHARE = 0.25  # of the turns; the reader learns much sooner than the judge


class Step(NamedTuple):
    """The learner's choices of one kind in one turn."""

    seat: int
    at: Ints
    inputs: Floats
    chosen: Floats  # the judge's forecast for the move made
    best: Floats  # and for the best move
    plays_on: Flags
    knock: np.ndarray  # how a knock with these cards would really end, or NaN


class Notes:
    def __init__(self, terms: Sequence[Terms], true_self: Flags, rng: np.random.Generator) -> None:
        """`terms` and `true_self` are by seat. The chances are learned only where the latter holds."""
        self.steps: list[Step] = []
        self._terms, self._true_self, self._rng = terms, true_self, rng
        self._readings: list[Lessons] = []

    def reading(self, clues: Clues, terms: Terms, theirs: Ints, learning: Flags) -> None:
        some = learning & (self._rng.random(len(theirs)) < READER_SHARE)
        if some.any():
            clues = batch.rows(clues, some)
            self._readings.append(
                Lessons(reader_inputs(clues, batch.rows(terms, some)), _truth(clues, theirs[some]))
            )

    def for_the_reader(self) -> Lessons:
        return Lessons(*(np.concatenate(column) for column in zip(*self._readings, strict=True)))

    def for_the_judge(self, hands: Sequence[Hand]) -> Lessons:
        """Each choice's target is a blend of the later forecasts and the result, worked backwards."""
        returns = [endings([hand.result for hand in hands], seat).astype(np.float32) for seat in range(2)]
        for seat in range(2):
            returns[seat][:, VALUE] = worth(self._terms[seat], returns[seat][:, VALUE])
        inputs, targets = [], []
        for step in reversed(self.steps):
            later = returns[step.seat][step.at]
            target = np.full((len(later), len(Output)), np.nan, np.float32)
            target[:, [Output.PLAY_ON, Output.WIN, Output.GIN, Output.UNDERCUT]] = later
            target[~step.plays_on] = np.nan
            target[:, Output.KNOCK] = worth(batch.rows(self._terms[step.seat], step.at), step.knock[:, VALUE])
            target[:, Output.KNOCK_UNDERCUT] = step.knock[:, UNDERCUT]
            target[~self._true_self[step.seat, step.at], Output.WIN :] = np.nan
            useful = ~np.isnan(target).all(axis=1)
            inputs.append(step.inputs[useful])
            targets.append(target[useful])
            # Starting from the best forecast keeps the cost of trying odd moves out of earlier targets.
            returns[step.seat][step.at] = step.best + TRACE * (later - step.chosen)
        return Lessons(np.concatenate(inputs), np.concatenate(targets))


def _truth(clues: Clues, theirs: Ints) -> Floats:
    """The right answers for the reader, laid out as `read` expects them."""
    size = len(theirs)
    left, loose = batch.meld(theirs)
    rows, cards = batch.pairs(batch.outs(theirs))
    after = batch.meld(theirs[rows] | BITS[cards], discarding=True)
    wanted, fatal = np.zeros((2, size, 52), dtype=np.bool_)
    wanted[rows, cards] = count(after.loose) <= count(loose)[rows]
    fatal[rows, cards] = after.deadwood == 0
    answers = np.stack([planes(theirs), planes(loose), wanted, fatal], axis=1)
    asked = planes(np.stack([clues.unseen, clues.unseen | clues.known, ~theirs, ~theirs], axis=1))
    by_suit = np.where(asked, answers, np.nan).reshape(size, -1, 4, 13).transpose(0, 2, 1, 3)
    progress = np.hstack(
        [left[:, None] <= DEADWOOD_STEPS, count(loose)[:, None] <= LOOSE_STEPS, left[:, None] <= FINER_STEPS]
    )
    return np.hstack([by_suit.reshape(4 * size, -1), np.repeat(progress, 4, axis=0)], dtype=np.float32)
