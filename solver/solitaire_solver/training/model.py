"""The network in floating point: how it learns from a batch of examples, and how it is rounded for play."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..games.klondike.engine.compiled import network_shape, pool_all, unpool_all

Array = NDArray[Any]

SHAPE = network_shape()
ROWS, WIDE, NARROW, ROW_ONE, WEIGHT_ONE = (SHAPE[name] for name in ("rows", "wide", "narrow", "row_one", "weight_one"))
LAYERS = (ROWS, WIDE), (NARROW, 2 * WIDE), (NARROW,), (NARROW,), (1,)  # in the order of `Weights` in network.h
LARGEST_ROW, LARGEST_WEIGHT = 2.5, 2  # so that no sum overflows there
LEAK = np.float32(1 / 8)
CONTRAST = 2  # how much more an error counts if a rival does not share it: only that changes a choice
DECAY = 0.02
_CURVE = SHAPE["certain"] / (1 + np.exp(-np.linspace(-8, 8, SHAPE["curve_steps"] + 1)))


def layers_of(numbers: Array) -> list[Array]:
    parts = np.split(numbers, np.cumsum([prod(shape) for shape in LAYERS[:-1]]))
    return [part.reshape(shape) for part, shape in zip(parts, LAYERS, strict=True)]


class Model:
    """The network being trained. `state` is all that must be saved: the weights, and Adam's two moments."""

    def __init__(self, random: np.random.Generator) -> None:
        self.state = np.zeros((3, sum(map(prod, LAYERS))), np.float32)
        self.layers = layers_of(self.state[0])
        for layer, spread in zip(self.layers, (0.03, 0.1, 0, 0.1, 0), strict=True):
            layer[:] = random.normal(0, spread, layer.shape)

    def network(self) -> bytes:
        ones = ROW_ONE, WEIGHT_ONE, ROW_ONE * WEIGHT_ONE, WEIGHT_ONE, ROW_ONE * WEIGHT_ONE, 1
        parts = zip([*self.layers, _CURVE], ones, ["<i2"] * 2 + ["<i4"] * 4, strict=True)
        return b"".join(np.rint(part * one).astype(kind).tobytes() for part, one, kind in parts)

    def forward(self, network: bytes, features: bytes) -> tuple[Array, Array, Array]:
        """The first layer's sums, the second's units, and the chances. The first uses rounded weights, for speed."""
        _, second, bias, last, offset = self.layers
        sums = np.frombuffer(pool_all(network, features), np.int16).reshape(-1, 2 * WIDE).astype(np.float32) / ROW_ONE
        units = sums @ second.T + bias
        units = np.maximum(units, LEAK * units)
        return sums, units, 1 / (1 + np.exp(-np.clip(units @ last + offset, -20, 20)))

    def gradient(self, features: bytes, chances: Array) -> Array:
        """The gradient of the cross entropy, for pairs of plans."""
        sums, units, guesses = self.forward(network := self.network(), features)
        errors = guesses.reshape(-1, 2) - chances
        errors = (errors + CONTRAST * (errors - errors[:, ::-1])).ravel()
        in_units = errors[:, None] * self.layers[3] * np.where(units > 0, np.float32(1), LEAK)
        rows = np.frombuffer(unpool_all(network, features, (in_units @ self.layers[1] / 8).tobytes()), np.float32)
        return np.concatenate([rows, (in_units.T @ sums).ravel(), in_units.sum(0), errors @ units, [errors.sum()]])

    def step(self, gradient: Array, rate: float) -> None:
        """Takes one step of AdamW. The tiny terms keep the means of rare rows from becoming subnormal, and so slow."""
        weights, mean, square = self.state
        mean += 0.1 * (gradient - mean) + 1e-20
        square += 0.002 * (gradient * gradient - square) + 1e-20
        weights -= rate * (mean / (np.sqrt(square) + 1e-3) + DECAY * weights)
        for layer, largest in zip(self.layers, (LARGEST_ROW, LARGEST_WEIGHT), strict=False):
            np.clip(layer, -largest, largest, out=layer)
