"""The second round: reading the most promising works closely, and weighing all that is known of each."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from ..analysis.network import Array
from ..records import Work
from . import candidates, indexing, matching
from .candidates import Scope
from .index import Index
from .matching import Match
from .overlay import overlay
from .query import Query
from .reader import reader
from .weights import FEATURES

_CANDIDATES, _READ_CLOSELY, _LINES_READ, _CHARACTERS_READ = 24, 12, 3, 320
# A work with none of the words must promise this share of what the best does, or if no work has any, be this near.
_SHARE, _NEAR = 0.4, 0.3


class Finding(NamedTuple):
    """`features` is None for a work that was not read closely."""

    match: Match
    work: Work
    features: Array | None = None
    clashes: tuple[str, ...] = ()


def findings(query: Query, index: Index, scope: Scope, count: int, load: Callable[[str], Work]) -> list[Finding]:
    """Give so many works, or those that are read closely if they are more, the most promising first."""
    numbers = candidates.of(query, index, candidates.allowed(index, scope, query), max(count, _CANDIDATES))
    category = scope.category * (not scope.concept)  # with a concept, it is that term's category
    matches = [matching.match(query, index.entry(number), category) for number in numbers]
    best = max((each.promise for each in matches if each.keys), default=0)
    near = (m for m in matches if m.keys or m.features["best line"] > _NEAR or 0 < best * _SHARE < m.promise)
    ranked = sorted(near, key=lambda each: (-each.promise, each.entry.number))[: max(count, _READ_CLOSELY)]
    found = [Finding(each, load(each.entry.key)) for each in ranked]
    close = found[:_READ_CLOSELY]
    usual = candidates.commonplace(index, [each.match.entry.number for each in close])
    with ThreadPoolExecutor(4) as threads:  # the model runs outside Python's lock
        return [*threads.map(partial(_read, query), close, usual), *found[len(close) :]]


def _read(query: Query, finding: Finding, commonplace: float) -> Finding:
    """Run the model over the nearest sentences together, so that each word is seen in its context."""
    passages, lines = indexing.texts_of(finding.work), finding.match.entry.reading.lines
    chosen: dict[int, str] = {}
    for i in (i for i in finding.match.lines[:_LINES_READ] if lines[i].text < len(passages)):
        sentence = passages[lines[i].text].text[lines[i].start : lines[i].end]
        if not chosen or len(sentence) + sum(map(len, chosen.values())) <= _CHARACTERS_READ:
            chosen[i] = sentence
    whole, pieces = reader().in_context(" ".join(chosen[i] for i in sorted(chosen))[:_CHARACTERS_READ])
    values, clashes = overlay(query, finding.match)
    values |= finding.match.features | {"commonplace": commonplace, "together": float(whole @ query.vector)}
    values["in context"] = float((query.pieces @ pieces.T).max(axis=1, initial=0) @ query.piece_shares)
    features = np.array([values.get(name, 0) for name in FEATURES], np.float32)
    return finding._replace(features=features, clashes=tuple(clashes))


def scored(found: list[Finding], weights: Array) -> list[tuple[Finding, float]]:
    """Rank the works that were read closely. The others follow in their order."""
    close = [(each, round(float(each.features @ weights), 3)) for each in found if each.features is not None]
    close.sort(key=lambda pair: -pair[1])
    return close + [(each, round(close[-1][1] - step / 100, 3)) for step, each in enumerate(found[len(close) :], 1)]
