"""How useful each of a work's paragraphs is for indexing it: by the good terms that it yields, and by the ratings."""

import math
from collections import Counter
from collections.abc import Sequence

import ontology

from ..records import REJECTED, Passage, Work
from . import state

# Before any rating only the yield and a constant count, and not the length, the place or the categories' shares.
_PRIOR = (1.5, -1.5)
_PULL_TO_PRIOR = 2.0

Weights = Sequence[float]


def _features(work: Work) -> dict[str, list[float]]:
    paragraphs = [passage for passage in work.passages if passage.kind == "paragraph"]
    yields: Counter[str | None] = Counter()
    for term in work.terms:
        if term.role != ontology.CONTEXT and term.status != REJECTED:
            places = {span.passage for span in term.evidence}
            worth = (1 if term.is_settled else term.score) ** 2 * (0.5 if term.reason else 1)
            yields.update(dict.fromkeys(places, worth / math.sqrt(len(places) or 1)))
    return {
        p.key: [math.log1p(yields[p.key]), 1, math.log1p(len(p.text)) / 3 - 2, 1 / (1 + place), *_shares(p)]
        for place, p in enumerate(paragraphs)
    }


def _shares(passage: Passage) -> list[float]:
    counts = Counter(category for sentence in passage.sentences for category in sentence.categories[:1])
    return [counts[category] / max(counts.total(), 1) for category in ontology.model().categories]


def of_paragraphs(work: Work, weights: Weights | None) -> dict[str, float]:
    """Give each paragraph, by key, the chance that a cataloger finds it useful. One that was rated is 1 or 0."""
    ratings, found = state.ratings(work), {}
    for key, row in _features(work).items():
        logit = sum(weight * value for weight, value in zip(weights or _PRIOR, row, strict=False))
        found[key] = float(ratings[key]) if key in ratings else round(0.5 + 0.49 * math.tanh(logit / 2), 3)
    return found


def fit(works: Sequence[Work]) -> tuple[list[float] | None, int]:
    """Fit the weights to the ratings, and count these. The prior holds where they say little."""
    import numpy as np
    from scipy.optimize import minimize

    rated = [
        (row, ratings[key])
        for work in works
        if (ratings := state.ratings(work))
        for key, row in _features(work).items()
        if key in ratings
    ]
    if not rated:
        return None, 0
    rows, signs = np.array([row for row, _ in rated]), np.array([1 if is_useful else -1 for _, is_useful in rated])
    prior = np.r_[_PRIOR, np.zeros(rows.shape[1] - len(_PRIOR))]

    def loss(weights: "np.ndarray") -> float:
        return float(np.logaddexp(0, -signs * (rows @ weights)).sum() + ((weights - prior) ** 2).sum() / _PULL_TO_PRIOR)

    return minimize(loss, prior).x.round(4).tolist(), len(rated)
