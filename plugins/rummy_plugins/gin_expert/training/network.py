"""A small net of ReLU layers, with its gradients and Adam."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from rummy_plugins.gin_expert.belief import Array
from rummy_plugins.gin_expert.nets import INPUT_LIMIT, WEIGHT_UNIT


class Network:
    """Inputs are standardised by `shift` and `scale`. `layers` alternates weights and biases."""

    def __init__(self, sizes: Sequence[int], random: np.random.Generator) -> None:
        self.shift, self.scale = np.zeros(sizes[0], np.float32), np.ones(sizes[0], np.float32)
        self.layers: list[Array] = []
        for inputs, outputs in pairwise(sizes):
            weights = random.normal(0, (2 / inputs) ** 0.5, (inputs, outputs))
            self.layers += [weights.astype(np.float32), np.zeros(outputs, np.float32)]
        self.layers[-2] *= 0.05
        self._means = [np.zeros_like(layer) for layer in self.layers]
        self._squares = [np.zeros_like(layer) for layer in self.layers]
        self._steps = 0

    def fit_inputs(self, inputs: Array) -> None:
        self.shift = inputs.mean(0, dtype=np.float64).astype(np.float32)
        self.scale = (1 / np.maximum(inputs.std(0, dtype=np.float64), 0.25)).astype(np.float32)

    def standardised(self, inputs: Array) -> Array:
        result: Array = inputs - self.shift
        result *= self.scale
        return np.clip(result, -INPUT_LIMIT, INPUT_LIMIT, out=result)

    def forward(self, inputs: Array) -> list[Array]:
        """Every layer's values, from standardised inputs to the outputs."""
        values = [inputs]
        for weights, biases in zip(self.layers[::2], self.layers[1::2], strict=True):
            values.append(values[-1] @ weights)
            values[-1] += biases
            if biases is not self.layers[-1]:
                np.maximum(values[-1], 0, out=values[-1])
        return values

    def gradients(self, values: Sequence[Array], slope: Array) -> list[Array]:
        """`slope` is the loss's gradient at the outputs."""
        found: list[Array] = []
        for depth in reversed(range(len(values) - 1)):
            found = [values[depth].T @ slope, np.ones(len(slope), np.float32) @ slope, *found]
            if depth:
                slope = slope @ self.layers[2 * depth].T
                slope *= values[depth] > 0
        return found

    def learn(self, gradients: Sequence[Array], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for layer, gradient, mean, square in zip(
            self.layers, gradients, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-8) + 0.01 * layer)

    def stored(self, name: str) -> dict[str, Array]:
        """The arrays that `nets.Net` reads."""
        whole = [np.rint(np.clip(layer, -7.9, 7.9) * WEIGHT_UNIT) for layer in self.layers]
        arrays = [self.shift, self.scale, *(layer.astype(np.int16) for layer in whole)]
        return {f"{name}{number}": array for number, array in enumerate(arrays)}
