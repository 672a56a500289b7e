"""Gradient descent for one network: Adam, a memory of recent lessons, and averaged weights."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gin.computer.expert.batch import Floats
from gin.computer.expert.network import Network, activations

BATCH = 512
MEMORY = 8  # rounds
AVERAGING = 0.001


class Lessons(NamedTuple):
    inputs: Floats
    targets: Floats  # NaN where an output has none


def new_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    network = [rng.normal(0, inputs**-0.5, (inputs + 1, outputs)) for inputs, outputs in pairwise(sizes)]
    network[-1] *= 0.1
    return [layer.astype(np.float32) for layer in network]


class Learner:
    def __init__(self, network: Network, link: Callable[[Floats], Floats]) -> None:
        """`link` turns outputs into predictions: the identity for squared error, a sigmoid for log loss."""
        self.network, self.link = network, link
        self.average = [layer.copy() for layer in network]
        self.momentum = [np.zeros_like(layer) for layer in network]
        self.variance = [np.zeros_like(layer) for layer in network]
        self.memory: deque[Lessons] = deque(maxlen=MEMORY)
        self.steps = 0

    def study(self, lessons: Lessons, passes: float, rate: float, rng: np.random.Generator) -> float:
        """Learn from these lessons mixed with earlier ones. Returns the mean squared error."""
        self.memory.append(lessons)
        errors = []
        for _ in range(round(passes * len(lessons.inputs) / BATCH)):
            picks = [
                (old, rng.integers(len(old.inputs), size=BATCH // len(self.memory))) for old in self.memory
            ]
            inputs = np.concatenate([old.inputs[rows] for old, rows in picks])
            errors.append(
                self._step(inputs, np.concatenate([old.targets[rows] for old, rows in picks]), rate)
            )
        return float(np.mean(errors))

    def _step(self, inputs: Floats, targets: Floats, rate: float) -> float:
        *below, outputs = activations(self.network, inputs)
        error = np.where(np.isnan(targets), 0, self.link(outputs) - targets)
        squared = float((error**2).mean())
        self.steps += 1
        rate *= min(1, self.steps / 300) * (1 - 0.999**self.steps) ** 0.5
        for index in reversed(range(len(self.network))):
            layer, momentum, variance = self.network[index], self.momentum[index], self.variance[index]
            # The tiny constant keeps idle weights' averages from decaying into slow subnormal numbers.
            gradient = np.vstack([below[index].T @ error, error.sum(axis=0)]) + 1e-12
            if index:
                error = (error @ layer[:-1].T) * (below[index] > 0)
            momentum += 0.1 * (gradient - momentum)
            variance += 0.001 * (gradient**2 - variance)
            layer -= rate * momentum / (np.sqrt(variance) + 1e-4)
            self.average[index] += max(AVERAGING, 1 / self.steps) * (layer - self.average[index])
        return squared
