"""The weight of each feature in a result's score, and learning it from queries with known answers."""

import json
from collections.abc import Mapping, Sequence

import numpy as np

from .. import folders
from ..analysis.network import Array
from ..errors import UnavailableError

GROUPS = {
    "keywords": ("words", "all words", "length"),
    "concepts": ("kin", "terms"),
    "meaning": ("whole", "best line", "like words", "together", "in context", "commonplace"),
    "graph": ("qualities", "places", "other colour", "other number", "denied", "missing subject", "missing quality"),
}
FEATURES = tuple(name for names in GROUPS.values() for name in names)
# However the examples fall, these count against a work by at least so much, no other counts against it,
# and its terms count for it.
_AGAINST = {"other colour": 1, "other number": 0.5, "denied": 4, "missing subject": 2, "missing quality": 0}
_AGAINST |= {"length": 0, "commonplace": 0}
FILE = "search.json"

Case = tuple[Array, int]
"""The features of a query's candidates, and the place of the right one."""


def shipped() -> dict[str, float]:
    try:
        return dict(json.loads((folders.weights() / FILE).read_bytes()))
    except (OSError, ValueError) as error:
        raise UnavailableError(f"The weights {FILE} cannot be read. Correct or unset LIMNER_WEIGHTS.") from error


def vector(weights: Mapping[str, float]) -> Array:
    return np.array([weights.get(name, 0) for name in FEATURES], np.float32)


def fit(cases: Sequence[Case], start: Mapping[str, float], pull: float = 0.1) -> dict[str, float]:
    """Make the right candidates likeliest. With few cases, the weights stay near where they start."""
    from scipy.optimize import minimize

    prior, rows = vector(start).astype(float), np.concatenate([features for features, _ in cases]).astype(float)
    firsts = np.cumsum([0, *(len(features) for features, _ in cases)])[:-1]
    owners = np.repeat(np.arange(len(cases)), [len(features) for features, _ in cases])
    right = firsts + [place for _, place in cases]

    def loss(weights: Array) -> tuple[float, Array]:
        scores = rows @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[owners])
        chances = odds / np.add.reduceat(odds, firsts)[owners]
        slope = chances @ rows - rows[right].sum(axis=0) + pull * (weights - prior)
        return -np.log(chances[right] + 1e-12).sum() + pull / 2 * ((weights - prior) ** 2).sum(), slope

    signs = [(None, -_AGAINST[name]) if name in _AGAINST else (0.5 * (name == "terms"), None) for name in FEATURES]
    fitted = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=signs).x
    return {name: round(weight, 3) for name, weight in zip(FEATURES, fitted.tolist(), strict=True)}
