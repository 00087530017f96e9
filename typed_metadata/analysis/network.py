"""Small neural networks, stored as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..errors import UnavailableError

Array = NDArray[np.float32]


@dataclass
class Network:
    """Layers of weights and biases, with a rectifier between them."""

    layers: list[tuple[Array, Array]]
    outputs: list[str]

    @classmethod
    def of(cls, arrays: Mapping[str, Any]) -> Self:
        depth = sum(name.startswith("weights") for name in arrays)
        return cls([(arrays[f"weights{i}"], arrays[f"biases{i}"]) for i in range(depth)], arrays["outputs"].tolist())

    def arrays(self) -> dict[str, Any]:
        arrays = {"outputs": np.array(self.outputs)}
        for i, (weights, biases) in enumerate(self.layers):
            arrays |= {f"weights{i}": weights.astype(np.float32), f"biases{i}": biases.astype(np.float32)}
        return arrays

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path) as arrays:
                return cls.of(arrays)
        except (OSError, ValueError, KeyError) as error:
            raise UnavailableError(f"The weights {path} cannot be read. Correct or unset LIMNER_WEIGHTS.") from error

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **self.arrays())

    def logits(self, rows: Array) -> Array:
        for weights, biases in self.layers[:-1]:
            rows = np.maximum(rows @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return rows @ weights + biases

    def chances(self, rows: Array) -> Array:
        """Give each output's own probability, for each row."""
        return sigmoid(self.logits(rows))

    def shares(self, rows: Array) -> Array:
        """Give probabilities that add up to one, for each row."""
        logits = self.logits(rows)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(weights / weights.sum(axis=1, keepdims=True), dtype=np.float32)


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), dtype=np.float32)
