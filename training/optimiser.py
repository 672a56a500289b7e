"""SOAP (Vyas and others, 2024): Adam, turned into the directions in which a layer's gradients vary."""

import numpy as np

from gin.computer.expert.batch import Floats

_MOMENTUM, _VARIANCE, _SPREAD = 0.1, 0.005, 0.02  # how fast each forgets
_MEASURE_EVERY, _TURN_EVERY = 4, 100  # steps


class Optimiser:
    """For one layer."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._momentum, self._variance = np.zeros((2, *shape), dtype=np.float32)
        self._spreads = [np.zeros((size, size), dtype=np.float32) for size in shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in shape]
        self._steps = 0

    def direction(self, gradient: Floats) -> Floats:
        """Its entries are about 1 in size where the gradients agree."""
        if self._steps % _MEASURE_EVERY == 0:
            for spread, one in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread += _SPREAD * (one @ one.T + 1e-12 - spread)
        self._steps += 1
        if self._steps % _TURN_EVERY == 20:
            self._turn()
        left, right = self._axes
        # The tiny constant keeps idle weights' averages from decaying into slow subnormal numbers.
        turned = left.T @ gradient @ right + 1e-12
        self._momentum += _MOMENTUM * (turned - self._momentum)
        self._variance += _VARIANCE * (turned**2 - self._variance)
        size = np.sqrt(self._variance / (1 - (1 - _VARIANCE) ** self._steps))
        return np.asarray(left @ (self._momentum / (size + 0.03 * size.mean())) @ right.T)

    def _turn(self) -> None:
        axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        left, right = (new.T @ old for new, old in zip(axes, self._axes, strict=True))
        self._momentum = left @ self._momentum @ right.T
        self._variance = left**2 @ self._variance @ right.T**2
        self._axes = axes
