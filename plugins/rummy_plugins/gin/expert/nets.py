"""The trained nets, worked in whole numbers.

Sums of whole numbers are exact in any order, so an audit gets the same move on any machine.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from rummy_plugins.gin.expert.belief import Array

INPUT_LIMIT = 8
WEIGHT_UNIT = 4096
# The judge's outputs count this many points.
POINTS = 16
VALUE_UNIT = 4096
_LOWEST, _ZERO, _HIGHEST = (np.array(float(sign * INPUT_LIMIT * VALUE_UNIT)) for sign in (-1, 0, 1))


class Net:
    """One net of a file of weights. Calling it turns rows of inputs into rows of outputs."""

    def __init__(self, stored: Mapping[str, Array], name: str) -> None:
        count = sum(key.startswith(name) for key in stored)
        self._shift, scale, *layers = (stored[f"{name}{n}"].astype(float) for n in range(count))
        self._scale = scale * VALUE_UNIT
        self._layers = [
            (weights / WEIGHT_UNIT, biases * (VALUE_UNIT / WEIGHT_UNIT))
            for weights, biases in zip(layers[::2], layers[1::2], strict=True)
        ]

    def __call__(self, inputs: Array) -> Array:
        """Run the net, with each layer's inputs rounded to whole numbers."""
        values: Array = inputs.astype(float)
        values -= self._shift
        values *= self._scale
        np.minimum(values, _HIGHEST, out=values)
        for depth, (weights, biases) in enumerate(self._layers):
            np.maximum(values, _ZERO if depth else _LOWEST, out=values)
            values = np.rint(values, out=values) @ weights
            values += biases
        return values / VALUE_UNIT


class Trained(NamedTuple):
    """The three nets.

    They read the opponent's hand, value the options, and give the chance of winning the game.
    """

    reader: Net
    judge: Net
    forecaster: Net


@cache
def weights() -> dict[str, Array]:
    """The arrays of the shipped `weights.npz`, by name."""
    path = files("rummy_plugins.gin.expert") / "weights.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return dict(stored)


@cache
def trained() -> Trained:
    """The shipped nets, loaded on first use."""
    return Trained(*(Net(weights(), name) for name in Trained._fields))
