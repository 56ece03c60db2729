"""The nets, compiled. Each has two hidden layers.

In single precision they are quick, for training. In double precision they round as `nets.Net`
does, and give exactly its values.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.nets import INPUT_LIMIT, VALUE_UNIT, WEIGHT_UNIT
from rummy_plugins.gin.fast.compiling import jit

_LIMIT, _ZERO = np.float32(INPUT_LIMIT), np.float32(0)
_DOUBLE = np.dtype(float).itemsize


class Layers(NamedTuple):
    """One net's weights and biases. Its inputs are standardised by `shift` and `scale`."""

    shift: Array
    scale: Array
    first: Array
    first_biases: Array
    second: Array
    second_biases: Array
    last: Array
    last_biases: Array


class Brain(NamedTuple):
    """The two nets that play: one guesses at the hidden cards, and one values the options."""

    reader: Layers
    judge: Layers


def layers_of(stored: Mapping[str, Array], name: str) -> Layers:
    """The net of this name in a file of weights, in single precision."""
    shift, scale, *rest = (stored[f"{name}{n}"].astype(np.float32) for n in range(8))
    return Layers(shift, scale, *(layer / WEIGHT_UNIT for layer in rest))


def brain_of(stored: Mapping[str, Array]) -> Brain:
    """The two nets that play, from a file of weights, in single precision."""
    return Brain(layers_of(stored, "reader"), layers_of(stored, "judge"))


def exact_brain_of(stored: Mapping[str, Array]) -> Brain:
    """The nets in double precision."""
    return Brain(*(Layers(*(each.astype(float) for each in net)) for net in brain_of(stored)))


@jit
def forward(net: Layers, inputs: Array) -> tuple[Array, Array, Array, Array]:
    """Every layer's values, from the standardised inputs to the outputs."""
    shift, scale = net.shift, net.scale
    standard = np.empty((len(inputs), len(shift)), shift.dtype)
    for row in range(len(inputs)):
        for column in range(len(shift)):
            scaled = (inputs[row, column] - shift[column]) * scale[column]
            standard[row, column] = min(max(scaled, -_LIMIT), _LIMIT)
    first = _layer(standard, net.first, net.first_biases, _ZERO)
    second = _layer(first, net.second, net.second_biases, _ZERO)
    return standard, first, second, _layer(second, net.last, net.last_biases, np.float32(-np.inf))


@jit
def _layer(inputs: Array, weights: Array, biases: Array, floor: np.float32) -> Array:
    if inputs.itemsize == _DOUBLE:
        for row in range(len(inputs)):
            for column in range(len(weights)):
                inputs[row, column] = np.rint(inputs[row, column] * VALUE_UNIT) / VALUE_UNIT
    values: Array = np.dot(inputs, weights)
    for row in range(len(values)):
        for column in range(len(biases)):
            total = values[row, column] + biases[column]
            values[row, column] = total if total > floor else floor
    return values
