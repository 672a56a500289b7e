"""A plain multi-layer perceptron, and the file that holds Expert's weights."""

from functools import cache
from importlib.resources import files
from typing import IO, NamedTuple, TypeAlias

import numpy as np

from gin.computer.expert.batch import Floats

Network: TypeAlias = list[Floats]  # a matrix for each layer; its last row is the bias


class Brain(NamedTuple):
    reader: Network  # from the opponent's moves to beliefs about their hand
    judge: Network  # from ten cards and those beliefs to points and chances


def activations(network: Network, inputs: Floats) -> list[Floats]:
    """The inputs, then each layer's outputs, with a row for each case."""
    found = [inputs]
    for layer in network:
        outputs = found[-1] @ layer[:-1]
        outputs += layer[-1]
        found.append(outputs if layer is network[-1] else np.maximum(outputs, 0, out=outputs))
    return found


def load(file: IO[bytes]) -> Brain:
    with np.load(file) as arrays:
        reader, judge = (
            [arrays[name].astype(np.float32) for name in sorted(arrays) if name.startswith(network)]
            for network in ("reader", "judge")
        )
        return Brain(reader, judge)


@cache
def shipped() -> Brain:
    with files(__package__).joinpath("weights.npz").open("rb") as file:
        return load(file)
