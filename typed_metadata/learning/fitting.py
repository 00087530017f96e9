"""Fitting networks with scikit-learn, and keeping only their arrays."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from ..analysis.network import Network


def linear(rows: Any, labels: Any, outputs: Sequence[str], *, looseness: float, weights: Any = None) -> Network:
    """Fit a logistic regression for each column of labels."""
    fits = [
        LogisticRegression(C=looseness, max_iter=500).fit(rows, column, None if weights is None else weights[:, i])
        for i, column in enumerate(labels.T)
    ]
    return Network(
        [(np.concatenate([f.coef_ for f in fits]).T, np.concatenate([f.intercept_ for f in fits]))], list(outputs)
    )


def layered(
    rows: Any, labels: Any, outputs: Sequence[str], *, epochs: int, decay: float, weights: Any = None, members: int = 3
) -> Network:
    """Fit several networks of one hidden layer, and join them into one that gives their mean."""
    centre, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.1)
    fits = [
        MLPClassifier((48,), alpha=decay, max_iter=epochs, batch_size=min(256, len(rows)), random_state=seed)
        for seed in range(members)
    ]
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        for fit in fits:
            fit.fit((rows - centre) / spread, labels, weights)
    first = np.hstack([fit.coefs_[0] for fit in fits]) / spread[:, None]
    hidden = (first, np.concatenate([fit.intercepts_[0] for fit in fits]) - centre @ first)
    last = (np.vstack([fit.coefs_[1] for fit in fits]) / members, np.mean([fit.intercepts_[1] for fit in fits], axis=0))
    return Network([hidden, last], list(outputs))


def one_hot(chosen: Sequence[Sequence[str]], outputs: Sequence[str]) -> Any:
    return np.array([[output in own for output in outputs] for own in chosen])
