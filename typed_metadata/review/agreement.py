"""How far reviewers agree: Krippendorff's alpha and Davies and Fleiss's multi-kappa, with MASI, and pairwise F."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from statistics import mean
from typing import NamedTuple

import ontology

from ..storage.labels import Item, Label

Labels = frozenset[str]


class Figures(NamedTuple):
    """Each is None where it is not defined. `items` counts those with two or more labels."""

    items: int
    alpha: float | None
    kappa: float | None
    f: float | None


class Row(NamedTuple):
    """`of` is "sentences" or "terms". `by` is overall, category, work, pair, or without (that reviewer)."""

    of: str
    by: str
    name: str
    figures: Figures


def distance(one: Labels, other: Labels) -> float:
    from nltk.metrics import masi_distance

    return 0 if one == other else float(masi_distance(one, other))


def figures(labels: Iterable[Label]) -> Figures:
    """Alpha uses all the labels. Multi-kappa needs each reviewer's on each item, and uses the items that have them."""
    given: defaultdict[int, dict[str, Labels]] = defaultdict(dict)
    for label in labels:
        given[label.item][label.reviewer] = label.labels
    shared = {item: own for item, own in given.items() if len(own) > 1}
    if not shared:
        return Figures(0, None, None, None)
    from nltk.metrics.agreement import AnnotationTask  # which takes seconds

    reviewers = {reviewer for own in shared.values() for reviewer in own}

    def task(least: int) -> "AnnotationTask | None":
        rows = [(name, item, each) for item, own in shared.items() if len(own) >= least for name, each in own.items()]
        return AnnotationTask(rows, distance) if len({each for *_, each in rows}) > 1 else None

    every, complete = task(2), task(len(reviewers))
    return Figures(
        len(shared), every and every.alpha(), complete and complete.multi_kappa(), _pairwise_f(shared.values())
    )


def _pairwise_f(items: Iterable[dict[str, Labels]]) -> float | None:
    common: Counter[tuple[str, str]] = Counter()
    total: Counter[tuple[str, str]] = Counter()
    for own in items:
        for one, other in combinations(sorted(own), 2):
            common[one, other] += 2 * len(own[one] & own[other])
            total[one, other] += len(own[one]) + len(own[other])
    scores = [common[pair] / count for pair, count in total.items() if count]
    return mean(scores) if scores else None


def report(items: Sequence[Item], labels: Sequence[Label], reviewers: Sequence[str] = ()) -> list[Row]:
    """Give every figure, among all the reviewers or those named."""
    known = {item.number: item for item in items}
    chosen = [label for label in labels if not reviewers or label.reviewer in reviewers]
    parts = {
        of: [each for each in chosen if bool(known[each.item].term) == (of == "terms")] for of in ("sentences", "terms")
    }
    rows = (
        Row(of, by, name, figures(own)) for of, part in parts.items() for by, name, own in _subsets(of, part, known)
    )
    return [row for row in rows if row.figures.items]


def _subsets(of: str, labels: list[Label], items: dict[int, Item]) -> Iterator[tuple[str, str, list[Label]]]:
    yield "overall", "", labels
    reviewers = sorted({label.reviewer for label in labels})
    for name in reviewers if len(reviewers) > 2 else ():
        yield "without", name, [label for label in labels if label.reviewer != name]
    for pair in combinations(reviewers, 2):
        yield "pair", " and ".join(pair), [label for label in labels if label.reviewer in pair]
    for name in ontology.model().categories if of == "sentences" else ():
        if any(name in label.labels for label in labels):
            yield "category", name, [label._replace(labels=label.labels & {name}) for label in labels]
    for work in dict.fromkeys(items[label.item].work for label in labels):
        yield "work", work, [label for label in labels if items[label.item].work == work]


def with_others(labels: Sequence[Label]) -> list[tuple[Label, float]]:
    """Give each label that has company with its mean agreement with the others, from 0 to 1."""
    given: defaultdict[int, list[Label]] = defaultdict(list)
    for label in labels:
        given[label.item].append(label)
    return [
        (label, 1 - mean(distance(label.labels, other.labels) for other in given[label.item] if other is not label))
        for label in labels
        if len(given[label.item]) > 1
    ]
