"""Which of a description's words a work has: as they are, as kin, or in words of like meaning."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ..analysis.network import Array
from .grammar import COLOURS, NUMBER, Word
from .index import Entry
from .query import Query
from .reader import SIZE, reader, units

_LINES = 6  # of a long text, only the nearest sentences are compared word by word


class Match(NamedTuple):
    """`keys` has the work's key for each word that it answers, and `found` how well each is answered.

    `lines` are the places of its nearest sentences, and `likeness` compares the words of each with the query's.
    """

    entry: Entry
    features: dict[str, float]
    keys: dict[int, str]
    found: Array
    lines: list[int]
    likeness: list[Array]

    @property
    def promise(self) -> float:
        """A first score, which chooses the works that are read closely."""
        own = self.features
        return own["whole"] + own["best line"] + own["like words"] + own["all words"] / 3 + own["terms"] / 5


def match(query: Query, entry: Entry, category: str = "") -> Match:
    lines, vectors = entry.reading
    allowed = np.array([i for i, own in enumerate(entry.categories) if not category or category in own], int)
    nearness = vectors[allowed] @ query.vector
    order = np.argsort(-nearness, kind="stable")[:_LINES]
    near, written = (
        allowed[order].tolist(),
        Counter(key for i in allowed for word in lines[i].words for key in word[:2]),
    )
    present = {*written, *entry.record, *entry.pairs, *entry.terms}
    keys, (exact, kin, terms) = {}, np.zeros((3, len(query.words)), np.float32)
    for place, word in enumerate(query.words):
        own = {key: query.kin[place][key] for key in query.kin[place].keys() & present}
        # A team's own synonym counts as much as the word itself.
        if word.is_denied:
            exact[place] = 1
        elif own := own | dict.fromkeys(present & query.own_kin[place], 2) | dict.fromkeys(present & {*word[:2]}, 3):
            keys[place] = best = max(own, key=lambda key: (own[key], key))
            exact[place], kin[place] = own[best] > 1, min(own[best], 1)
            terms[place] = max(entry.terms.get(key, 0) * min(own[key], 1) for key in own)
    likeness = [_likeness(query, lines[i].words) for i in near]
    in_lines = np.array([each.max(axis=1) for each in likeness]).reshape(len(near), len(query.words))
    found, shares = np.maximum(in_lines.max(axis=0, initial=0), kin), query.rarities / max(query.rarities.sum(), 1e-9)
    features = {
        "words": shares @ exact,
        "all words": len(exact) > 0 and exact.all(),
        "length": np.log1p(written.total() / 2) / 5,
        "kin": shares @ kin,
        "terms": shares @ terms,
        "whole": units(vectors[allowed].sum(axis=0)) @ query.vector,
        "best line": nearness.max(initial=0),
        "like words": shares @ found,
    }
    return Match(entry, {name: float(value) for name, value in features.items()}, keys, found, near, likeness)


def _likeness(query: Query, own: list[Word]) -> Array:
    """Tell for each word of the query and each of a sentence how far the one can stand for the other."""
    vectors = np.array([reader().meaning.of_label(word.lemma) for word in own], np.float32).reshape(-1, SIZE)
    likeness: Array = np.clip(query.vectors @ vectors.T, 0, 0.9)
    for i, (asked, kin, own_kin) in enumerate(zip(query.words, query.kin, query.own_kin, strict=True)):
        for j, word in enumerate(own):
            if asked.lemma == word.lemma or asked.key == word.key or word.key in own_kin:
                likeness[i, j] = 1
            elif word.key in kin:
                likeness[i, j] = max(likeness[i, j], 0.9 * kin[word.key])
            elif asked.sort == NUMBER or (asked.key in COLOURS and COLOURS[asked.key] != COLOURS.get(word.key)):
                likeness[i, j] = 0  # such words are near their opposites
    return likeness
