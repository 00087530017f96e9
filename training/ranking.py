"""Learning roles and scores from the judged terms."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import ontology
from typed_metadata.analysis import roles
from typed_metadata.analysis.analyser import Analyser
from typed_metadata.analysis.candidates import Candidate
from typed_metadata.analysis.network import Network
from typed_metadata.learning import fitting
from typed_metadata.records import Work

from .judgments import Judged, Judgment

_ROLE_FROM = 0.15


class Examples(NamedTuple):
    """Candidates, with the grade and the role that each was given."""

    rows: Any
    role_rows: Any
    grades: Any
    roles: Any


def described(analyser: Analyser, works: Sequence[Work]) -> Iterator[tuple[list[Candidate], Any]]:
    for start in range(0, len(works), 100):
        for reading in analyser.read(works[start : start + 100]):
            yield analyser.describe(analyser.link(reading))


def judgment_of(candidate: Candidate, judged: Judged) -> Judgment | None:
    keys = dict.fromkeys([candidate.key, *(mention.key for mention in candidate.mentions)])
    return max(filter(None, map(judged.of, keys)), key=lambda judgment: judgment.grade, default=None)


def from_judgments(analysers: Sequence[Analyser], judged: list[Judged]) -> Examples:
    found = []
    for analyser in analysers:
        for each, (candidates, rows) in zip(judged, described(analyser, [each.work for each in judged]), strict=True):
            role_rows = roles.features(candidates, rows, analyser.glossary.meaning) if candidates else rows
            for i, candidate in enumerate(candidates):
                if judgment := judgment_of(candidate, each):
                    is_right = not candidate.concept or judgment.allows(candidate.concept) or not candidate.mentions
                    found.append((rows[i], role_rows[i], is_right * judgment.grade, judgment.role))
                elif candidate.mentions:  # words of no worth were not all put to judgment
                    found.append((rows[i], role_rows[i], 0, ontology.CONTEXT))
    return Examples(*map(np.array, zip(*found, strict=True)))


def fit(examples: Examples, folder: Path) -> None:
    scores = _fit_scores(examples)
    scores.save(folder / "scores.npz")
    _fit_roles(examples, scores).save(folder / "roles.npz")


def _fit_roles(examples: Examples, scores: Network) -> Network:
    """Learn the roles, mere context among them, of the candidates that score well enough to need one."""
    likely = scores.chances(examples.rows)[:, 0] >= _ROLE_FROM
    rows, labels = examples.role_rows[likely], examples.roles[likely]
    return fitting.layered(rows, labels, sorted(set(labels)), epochs=5, decay=0.3)


def _fit_scores(examples: Examples) -> Network:
    """Rank by grade, so that the essential terms lead. Then scale the result into the chance of acceptance."""
    shares = np.r_[examples.grades, 2 - examples.grades] / 2  # a candidate of grade 1 counts half each way
    rows, labels = np.tile(examples.rows, (2, 1)), np.arange(len(shares)) < len(examples.rows)
    counted = shares > 0
    network = fitting.layered(
        rows[counted], labels[counted], ["accepted"], epochs=6, decay=0.03, weights=shares[counted]
    )
    scale = fitting.linear(network.logits(examples.rows), examples.grades[:, None] > 0, network.outputs, looseness=10)
    (weights, biases), (slope, offset) = network.layers[-1], scale.layers[0]
    network.layers[-1] = (weights @ slope, biases @ slope + offset)
    return network
