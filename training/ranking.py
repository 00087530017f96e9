"""Learning roles and scores, from model-labelled judgments and from the terms that two museums gave their works."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

import ontology
from typed_metadata import words
from typed_metadata.analysis.analyser import Analyser
from typed_metadata.analysis.candidates import Candidate
from typed_metadata.analysis.network import Network
from typed_metadata.learning import fitting
from typed_metadata.records import Work

from . import texts
from .judgments import Judged, Judgment

_HABITS = 10


class Examples(NamedTuple):
    """Candidates, how far each was wanted from 0 to 1, how much each counts, and its role where that is known."""

    rows: Any
    wanted: Any
    weights: Any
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
            for i, candidate in enumerate(candidates):
                if judgment := judgment_of(candidate, each):
                    is_right = not candidate.concept or judgment.allows(candidate.concept) or not candidate.mentions
                    found.append((rows[i], is_right * (0, 0.5, 1)[judgment.grade], 1, judgment.role))
                elif candidate.mentions:  # words of no worth were not all put to judgment
                    found.append((rows[i], 0, 1, ontology.CONTEXT))
    return Examples(*map(np.array, zip(*found, strict=True)))


def museum_terms(collection: str) -> list[tuple[Work, set[str]]]:
    """Give the works that a museum gave subjects, each with the keys of its terms."""
    records = {record["id"]: record["terms"] for record in texts.records(collection)}
    return [
        (
            replace(work, creator="", medium=""),
            {words.label_key(term["label"]) for term in terms if term["field"] not in ("creator", "place")},
        )
        for work in texts.works(collection)
        for terms in [records[work.id]]
        if any(term["field"] == "subject" for term in terms)
    ]


def from_museum(analyser: Analyser, collection: str) -> Examples:
    """A museum's commonest terms are its habits, and are left out. The more often a concept recurs, the less it counts."""
    works = museum_terms(collection)
    habits = {
        key
        for key, _ in Counter(
            key for _, keys in works for key in sorted(keys) if analyser.glossary.knows(key)
        ).most_common(_HABITS)
    }
    found, uris = [], []
    for (_, wanted), (candidates, rows) in zip(works, described(analyser, [work for work, _ in works]), strict=True):
        for i, candidate in enumerate(candidates):
            if concept := candidate.concept:
                keys = {words.label_key(label) for label in (concept.label, *concept.variants)}
                if not keys & habits:
                    found.append((rows[i], bool(keys & wanted)))
                    uris.append(concept.uri)
    rows, labels = map(np.array, zip(*found, strict=True))
    counts = Counter(uris)
    return Examples(rows, labels.astype(float), np.array([min(1, (20 / counts[uri]) ** 0.5) for uri in uris]), None)


def fit_roles(examples: Examples) -> Network:
    known = examples.roles != ontology.CONTEXT
    outputs = sorted(set(examples.roles[known]))
    return fitting.layered(examples.rows[known], examples.roles[known], outputs, epochs=15, decay=0.05)


def fit_chance(examples: Examples, epochs: int = 6, decay: float = 0.03) -> Network:
    """Fit how far candidates are wanted. One that is partly wanted counts both ways."""
    shares = np.r_[examples.wanted, 1 - examples.wanted] * np.tile(examples.weights, 2)
    rows, labels = np.tile(examples.rows, (2, 1))[shares > 0], (np.arange(len(shares)) < len(examples.rows))[shares > 0]
    return fitting.layered(rows, labels, ["accepted"], epochs=epochs, decay=decay, weights=shares[shares > 0])
