"""Gradient descent for one network: a memory of recent lessons and averaged weights."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gin.computer.expert import batch
from gin.computer.expert.batch import Floats
from gin.computer.expert.network import Network, activations
from training.optimiser import Optimiser

BATCH = 2048  # rows
MEMORY = 12  # rounds
AVERAGING = 0.0005
WARM_UP = 150  # steps
DECAY = 0.01


class Lessons(NamedTuple):
    """In groups of equal size."""

    inputs: Floats
    targets: Floats  # NaN where an output has none
    gap_weights: Floats  # how much the errors within a group count, beside their mean


def new_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    network = [rng.normal(0, inputs**-0.5, (inputs + 1, outputs)) for inputs, outputs in pairwise(sizes)]
    network[-1] *= 0.1
    return [layer.astype(np.float32) for layer in network]


def widened(network: Network, sizes: Sequence[int], rng: np.random.Generator) -> Network:
    """With further inputs, units and outputs. Until it learns, its old outputs are as before."""
    wider = new_network(sizes, rng)
    for old, new in zip(network, wider, strict=True):
        new[:, : old.shape[1]] = 0
        new[: len(old) - 1, : old.shape[1]] = old[:-1]
        new[-1, : old.shape[1]] = old[-1]
    return wider


class Learner:
    def __init__(
        self, network: Network, link: Callable[[Floats], Floats], weights: Floats | float = 1
    ) -> None:
        """`link` turns outputs into predictions: the identity for squared error, a sigmoid for log loss.

        `weights` says how much each output matters.
        """
        self.network, self._link, self._weights = network, link, weights
        self.average = [layer.copy() for layer in network]
        self._optimisers = [Optimiser(layer.shape) for layer in network]
        self._memory: deque[Lessons] = deque(maxlen=MEMORY)
        self._steps = 0

    def study(self, lessons: Lessons, passes: float, rate: float, rng: np.random.Generator) -> None:
        """Learn from these lessons mixed with earlier ones, each of them `passes` times in the end."""
        self._memory.append(batch.rows(lessons, rng.permutation(len(lessons.inputs))))
        groups, size = lessons.inputs.shape[:2]
        steps, parts = max(1, round(passes * groups * size / BATCH)), []
        for age, old in enumerate(reversed(self._memory)):
            share = passes * len(old.inputs) / MEMORY
            parts.append(np.arange(int(age * share), int((age + 1) * share)) % len(old.inputs))
        for step in range(steps):
            picks = [
                batch.rows(old, rows[step::steps])
                for old, rows in zip(reversed(self._memory), parts, strict=True)
            ]
            self._step(Lessons(*map(np.concatenate, zip(*picks, strict=True))), rate)

    def _step(self, lessons: Lessons, rate: float) -> None:
        inputs, targets, gap_weights = lessons
        *below, outputs = activations(self.network, inputs.reshape(-1, inputs.shape[2]))
        error, asked = self._link(outputs).reshape(targets.shape) - targets, ~np.isnan(targets)
        if (gap_weights > 1).any():
            gap = (error - error.mean(axis=1, keepdims=True)) * (gap_weights - 1)[:, None, None]
            error += np.where(asked.all(axis=1, keepdims=True), gap, 0)
        error = (np.where(asked, error, 0) * self._weights).reshape(outputs.shape)
        self._steps += 1
        rate *= min(1, self._steps / WARM_UP)
        for index in reversed(range(len(self.network))):
            layer, gradient = self.network[index], np.vstack([below[index].T @ error, error.sum(axis=0)])
            if index:
                error = (error @ layer[:-1].T) * (below[index] > 0)
            layer -= rate * (self._optimisers[index].direction(gradient) + DECAY * layer)
            self.average[index] += max(AVERAGING, 8 / (8 + self._steps)) * (layer - self.average[index])
