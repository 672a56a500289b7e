"""The lessons that the judge draws from a round of hands."""

from typing import NamedTuple

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import Flags, Floats, Ints
from gin.computer.expert.judging import UNDERCUT, VALUE, Output
from gin.computer.expert.stakes import Situation, worth
from training.learner import Lessons
from training.luck import MEASURES, Discounter

TRACE = 0.7  # the lambda of TD(lambda), for each half of a turn
GAP_WEIGHT = 3  # the gap between twins has about this many times less variance than their level


class Choices(NamedTuple):
    """The learner's choices of one kind in one turn."""

    at: Ints
    inputs: Floats
    chosen: Floats  # the judge's forecast for the move made
    best: Floats  # and for the best move
    plays_on: Flags
    knock: np.ndarray  # how a knock with these cards would really end, or NaN
    stock: Ints  # twins with equal stocks draw the same card


class _End(NamedTuple):
    at: Ints
    forecasts: Floats
    final: bool  # or else the judge's, for twins that are played no further


class _Draw(NamedTuple):
    at: Ints
    luck: Floats


class Notes:
    """Of one side."""

    def __init__(self, terms: Situation, against_itself: Flags) -> None:
        """The chances are learned only `against_itself`."""
        self.expected = np.zeros(len(against_itself), dtype=np.float32)  # the last forecast of the value
        self._terms, self._against_itself, self._size = terms, against_itself, len(against_itself) // 2
        self._events: list[Choices | _End | _Draw] = []

    def chose(self, choices: Choices) -> None:
        if len(choices.at):
            self._events.append(choices)
            self.expected[choices.at] = choices.chosen[:, VALUE]

    def drew(self, at: Ints, luck: Floats) -> None:
        self._events.append(_Draw(at, luck))

    def closed(self, at: Ints, best: Floats) -> None:
        self._events.append(_End(at, best, False))

    def ended(self, at: Ints, endings: Ints) -> None:
        self._events.append(_End(at, self._worth(at, endings), True))

    def _worth(self, at: Ints, endings: np.ndarray) -> Floats:
        found = endings.astype(np.float32)
        found[:, VALUE] = worth(batch.rows(self._terms, at), found[:, VALUE])
        return found

    def lessons(self, discounter: Discounter) -> list[Lessons]:
        """Each choice's target is a blend of the later forecasts and the result, worked backwards."""
        # The four forecasts, and then the luck that has gone into them.
        returns, surprises = np.zeros((2, 2 * self._size, 4 + 2 * MEASURES), dtype=np.float32)
        found = []
        for event in reversed(self._events):
            at = event.at
            if isinstance(event, _Draw):
                returns[at, 4:] += event.luck
            elif isinstance(event, _End):
                # A closed twin takes on its table's later surprises, so they drop out of the gap.
                returns[at] = 0 if event.final else surprises[at - self._size]
                returns[at, :4] += event.forecasts
            else:
                later = returns[at]
                later[:, :4] -= event.chosen
                fair = later[:, :4] - discounter.explained(later[:, 4:], later[:, :4])
                found.append(self._in_twos(event, self._targets(event, event.chosen + fair)))
                # Starting from the best forecast keeps the cost of trying odd moves out of earlier targets.
                returns[at] = surprises[at] = TRACE * later
                returns[at, :4] += event.best
        return found

    def _targets(self, choices: Choices, later: Floats) -> Floats:
        targets = np.full((len(later), len(Output)), np.nan, np.float32)
        targets[:, [Output.PLAY_ON, Output.WIN, Output.GIN, Output.UNDERCUT]] = later
        targets[~choices.plays_on] = np.nan
        targets[:, Output.KNOCK] = self._worth(choices.at, choices.knock)[:, VALUE]
        targets[:, Output.KNOCK_UNDERCUT] = choices.knock[:, UNDERCUT]
        targets[~self._against_itself[choices.at], Output.WIN :] = np.nan
        return targets

    def _in_twos(self, choices: Choices, targets: Floats) -> Lessons:
        """Twins that meet the same luck go together. The rest are put in twos as they come."""
        useful, rows = ~np.isnan(targets).all(axis=1), np.full(2 * self._size, -1)
        rows[choices.at[useful]] = np.flatnonzero(useful)
        twos = rows.reshape(2, -1).T
        twins = (twos >= 0).all(axis=1) & (choices.stock[twos[:, 0]] == choices.stock[twos[:, 1]])
        rest = twos[~twins][twos[~twins] >= 0]
        order = np.concatenate([twos[twins], rest[: len(rest) // 2 * 2].reshape(-1, 2)])
        weights = np.where(np.arange(len(order)) < twins.sum(), GAP_WEIGHT, 1).astype(np.float32)
        return Lessons(choices.inputs[order], targets[order], weights)
