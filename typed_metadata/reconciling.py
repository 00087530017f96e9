"""Scoring concepts against a name from a spreadsheet, and telling when one of them is certain."""

from collections.abc import Collection
from difflib import SequenceMatcher
from typing import NamedTuple

from . import words
from .analysis import lexicon
from .records import Concept
from .vocabularies import STARTER, Vocabularies, published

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
    if not words.key(name := words.tidy(name)[:300]):
        return []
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
    if ranked and _is_certain(name, ranked, is_typed=bool(among)):
        ranked[0] = ranked[0]._replace(is_certain=True)
    return ranked[:limit]


def _score(name: str, label: str, concept: Concept) -> float:
    """The same words score from 90: more as a heading or in the usual sense, most with the same qualifier."""
    is_heading = label == concept.label
    if words.key(name) == words.key(label) and _is_qualified(name):
        return 99 + is_heading
    if not _is_qualified(name) and words.label_key(name) == words.label_key(label):
        usual = lexicon.entries().get(words.key(name))
        is_usual, is_stem = usual and concept.uri in usual.senses[:1], words.fold_label(name) != words.fold_label(label)
        return 97 if is_usual else 92 + 3 * is_heading - 2 * is_stem
    return round(85 * SequenceMatcher(None, words.fold_label(name), words.fold_label(label)).ratio(), 1)


def _is_qualified(name: str) -> bool:
    return len(words.key(name)) > len(words.label_key(name))


def _is_certain(name: str, ranked: list[Candidate], *, is_typed: bool) -> bool:
    """A namesake leaves doubt, in the same vocabulary or of another sort. So does a fuller name ("the Elder")."""
    (concept, label, score, _), others = ranked[0], ranked[1:]
    rivals = [each.concept for each in others if each.score >= (99 if score >= 99 else 90)]
    if score < 90 or any(rival.vocabulary == concept.vocabulary or rival.form != concept.form for rival in rivals):
        return False
    parts, is_same = set(words.fold_label(name).split()), words.fold_label(name) == words.fold_label(label)
    if score >= 99:
        return True
    if concept.form == "concept":  # "David" is not "davids", nor "Apollo" an "Apollo (Computer system)"
        is_alike = name.islower() or (is_same and (label[0].islower() or not words.qualifier(concept.label)))
        return is_alike and concept.is_in_prose(concept.labels.index(label))
    if concept.form == "place":
        return is_same and is_typed and label == concept.label
    is_fuller = (parts <= set(words.fold(own).split()) for each in others for own in each.concept.labels)
    return is_same and (len(parts) > 1 or (is_typed and label == concept.label)) and not any(is_fuller)
