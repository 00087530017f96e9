"""Scoring concepts against a name from a spreadsheet, and telling when one of them is certain."""

from collections.abc import Collection
from difflib import SequenceMatcher
from typing import NamedTuple

from .. import words
from ..records import Concept
from . import published
from .lookup import Vocabularies
from .shelf import STARTER

_CONSIDERED = 25


class Candidate(NamedTuple):
    """`score` is from 0 to 100. `label` is the one that was found, which need not be the heading."""

    concept: Concept
    label: str
    score: float
    is_certain: bool = False


def candidates(vocabularies: Vocabularies, name: str, limit: int, among: Collection[str] = ()) -> list[Candidate]:
    """Rank concepts. One is certain if the name is its id, or fits it alone in the first vocabulary that has it.

    `among` names the vocabularies or publishers to keep to.
    """
    name = words.tidy(name)[:300]
    indexes = [index.name for index in vocabularies.indexes if index.name in among]

    def is_wanted(concept: Concept) -> bool:
        return not among or concept.vocabulary in among or STARTER in indexes

    if not name.isdigit() or len(name) > 6:  # a short number is a year sooner than a notation
        for concept in filter(None, map(vocabularies.concept, published.uris_for(name, vocabularies.names))):
            return [Candidate(concept, concept.label, 100, True)][: limit * is_wanted(concept)]
    labelled = [*vocabularies.labelled(words.key(name)), *vocabularies.labelled(words.label_key(name))]
    for index in indexes or [""]:
        found = vocabularies.matches(name, max(limit, _CONSIDERED), vocabulary=index)
        labelled += [(match.label, match.concept) for match in found]
    best: dict[str, Candidate] = {}
    for label, concept in labelled:
        if (score := _score(name, label, concept)) > (best[concept.uri].score if concept.uri in best else -1):
            best[concept.uri] = Candidate(concept, label, score)
    ranked = sorted(
        (each for each in best.values() if each.concept.form != "guide" and is_wanted(each.concept)),
        key=lambda each: (-each.score, vocabularies.preference(each.concept.vocabulary), -each.concept.fullness),
    )
    if ranked and _is_certain(ranked):
        ranked[0] = ranked[0]._replace(is_certain=True)
    return ranked[:limit]


def _score(name: str, label: str, concept: Concept) -> float:
    """The same words score 90 or more: more as a heading, and most with the same qualifier or dates."""
    is_heading = label == concept.label
    if words.key(name) == words.key(label) and _is_qualified(name):
        return 99 + is_heading
    if not _is_qualified(name) and words.label_key(name) == words.label_key(label):
        return 90 + 5 * is_heading
    return round(85 * SequenceMatcher(None, words.fold_label(name), words.fold_label(label)).ratio(), 1)


def _is_qualified(name: str) -> bool:
    return len(words.key(name)) > len(words.label_key(name))


def _is_certain(ranked: list[Candidate]) -> bool:
    """A namesake of another sort, such as a person for a place, leaves doubt in whichever vocabulary it is."""
    first, *others = ranked
    rivals = [each.concept for each in others if each.score >= (99 if first.score >= 99 else 90)]
    if any(rival.vocabulary == first.concept.vocabulary or rival.form != first.concept.form for rival in rivals):
        return False
    return first.score >= 95 or (
        first.score >= 90 and first.concept.is_in_prose(first.concept.labels.index(first.label))
    )
