"""A net in training: its gradients, and Adam."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from rummy_plugins.gin.expert.belief import Array
from rummy_plugins.gin.expert.fast.nets import Layers
from rummy_plugins.gin.expert.nets import WEIGHT_UNIT

# A gradient is clipped at this many times its usual size.
_CLIP = 5
_SETTLING_STEPS = 20


def new_layers(sizes: Sequence[int], random: np.random.Generator) -> Layers:
    """A net with random weights. `sizes` runs from its inputs to its outputs."""
    arrays = [np.zeros(sizes[0]), np.ones(sizes[0])]
    for inputs, outputs in pairwise(sizes):
        arrays += [random.normal(0, (2 / inputs) ** 0.5, (inputs, outputs)), np.zeros(outputs)]
    arrays[-2] *= 0.05
    return Layers(*(array.astype(np.float32) for array in arrays))


class Network:
    """A net's layers, with the running averages that Adam keeps for them."""

    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self._means = [np.zeros_like(layer) for layer in layers[2:]]
        self._squares = [np.zeros_like(layer) for layer in layers[2:]]
        self._steps = np.zeros(1, np.int64)

    def state(self) -> list[Array]:
        """Every array that learning changes."""
        return [*self.layers, *self._means, *self._squares, self._steps]

    def fit_inputs(self, inputs: Array, start: int = 0) -> None:
        """Standardise the inputs from `start` on, by this sample."""
        sample = inputs[:, start : len(self.layers.shift)].astype(np.float64)
        self.layers.shift[start:] = sample.mean(0)
        self.layers.scale[start:] = 1 / np.maximum(sample.std(0), 0.25)

    def gradients(self, values: Sequence[Array], slope: Array) -> list[Array]:
        """Back-propagate to each layer's weights and biases.

        `values` are those of `forward`, and `slope` is the loss's gradient at the outputs.
        """
        found: list[Array] = []
        slope = slope.astype(np.float32)
        for depth in (2, 1, 0):
            found = [values[depth].T @ slope, np.ones(len(slope), np.float32) @ slope, *found]
            if depth:
                slope = slope @ self.layers[2 + 2 * depth].T
                slope *= values[depth] > 0
        return found

    def learn(self, gradients: Sequence[Array], rate: float) -> None:
        """Take one step of Adam, with clipped gradients and a little weight decay."""
        self._steps += 1
        steps = int(self._steps[0])
        rate *= min(1, steps / _SETTLING_STEPS) * (1 - 0.99**steps) ** 0.5 / (1 - 0.9**steps)
        for layer, found, mean, square in zip(
            self.layers[2:], gradients, self._means, self._squares, strict=True
        ):
            usual = _CLIP * np.sqrt(square) + (np.inf if steps < _SETTLING_STEPS else 1e-3)
            mean += 0.1 * (np.clip(found, -usual, usual) - mean)
            square += 0.01 * (found * found - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-8) + 0.01 * layer)

    def stored(self, name: str) -> dict[str, Array]:
        """The arrays that `nets.Net` reads."""
        whole = [np.rint(np.clip(layer, -7.9, 7.9) * WEIGHT_UNIT) for layer in self.layers[2:]]
        arrays = [*self.layers[:2], *(layer.astype(np.int16) for layer in whole)]
        return {f"{name}{number}": array for number, array in enumerate(arrays)}
