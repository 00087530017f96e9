"""Learning from a project, and measuring how well that works on works held out from it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import ontology

from .. import recipes, words
from ..analysis.categories import Correction
from ..errors import InputError
from ..progress import Progress
from ..records import Term, Work, sentence_key
from ..review import state
from ..vocabularies import Vocabularies, shelf
from . import habits
from .experience import MIN_WORKS, Experience

MAX_WORKS = 5000
"""Learning's time and memory grow with the square of this. Reviewed works go first, and then the newest."""

MAX_ANALYSED = 1200
"""Every work teaches which terms go with which words. This many are enough to learn how far to trust that."""

FIRST = 5
_REMEDY = "Review more and mark them done, or import a sheet with subjects."


class Learned(NamedTuple):
    works: int
    concepts: int
    sentences: int
    ratings: int


class Accuracy(NamedTuple):
    """Means over works, for the first five proposals against the work's own terms."""

    precision: float
    recall: float
    f1: float


class Evaluation(NamedTuple):
    learned_from: int
    held_out: int
    untrained: Accuracy
    trained: Accuracy


def learn(
    works: Iterable[Work],
    corrected: Iterable[Work],
    ratings: int,
    vocabularies: list[str],
    path: Path,
    progress: Progress,
) -> Learned:
    """Learn from works as they stand, the rejected terms included, and save what was learned."""
    teachers, corrections = _teachers(works), [each for work in corrected for each in _corrections(work)]
    if len(teachers) < MIN_WORKS and not corrections and not ratings:
        raise InputError(
            f"There is too little to learn from: {len(teachers)} of the {MIN_WORKS} works needed have terms. " + _REMEDY
        )
    proposals = _untrained(teachers[:MAX_ANALYSED], vocabularies, progress)
    progress("Learning", 0, None)
    experience = Experience.fit(teachers, proposals, corrections)
    experience.save(path)
    used = experience.habits
    return Learned(len(used.titles) if used else 0, len(used.concepts) if used else 0, len(corrections), ratings)


def evaluate(works: Iterable[Work], vocabularies: list[str], progress: Progress) -> Evaluation:
    """Hold out a fifth of the texts that have terms, learn from the rest, and compare. Nothing is saved."""
    teachers = [work for work in _teachers(works) if habits.wanted(work)]
    texts = [words.digest(*(passage.text for passage in work.passages)) for work in teachers]
    held = set(sorted(set(texts))[::5])
    if len(teachers) < 2 * MIN_WORKS or len(set(texts)) < 2:
        raise InputError(
            f"To measure, Limner needs {2 * MIN_WORKS} works with different texts and with terms. {_REMEDY}"
        )
    pairs = list(zip(teachers, _untrained(teachers, vocabularies, progress), strict=True))
    tested, taught = (
        [pair for pair, text in zip(pairs, texts, strict=True) if (text in held) == side] for side in (True, False)
    )
    progress("Learning", 0, None)
    experience = Experience.fit([work for work, _ in taught], [terms for _, terms in taught[:MAX_ANALYSED]], [])
    untrained = [replace(work, terms=terms) for work, terms in tested]
    before, after = (
        accuracy([work for work, _ in tested], proposed) for proposed in (untrained, experience.apply(untrained))
    )
    return Evaluation(len(taught), len(tested), before, after)


def accuracy(works: Sequence[Work], proposed: Sequence[Work]) -> Accuracy:
    """A proposal is right if the work has its concept, or a local term with its label."""
    rows = []
    for work, proposals in zip(works, proposed, strict=True):
        offered = (t for t in proposals.terms if t.role != ontology.CONTEXT and habits.is_learned_from(t))
        first, right = sorted(offered, key=lambda term: -term.score)[:FIRST], habits.wanted(work)
        hits = len(
            right
            & {
                key
                for term in first
                for key in (term.concept_key, term._replace(uri=None, label=words.bare(term.label)).concept_key)
            }
        )
        hits = min(hits, len(first))
        rows.append((hits / max(len(first), 1), hits / len(right), 2 * hits / (len(first) + len(right))))
    return Accuracy(*map(mean, zip(*rows, strict=True)))


def _teachers(works: Iterable[Work]) -> list[Work]:
    """Take the first works that can be learned from, and give the reviewed ones first, each sort evenly mixed."""
    chosen = islice(filter(habits.teaches, works), MAX_WORKS)
    return sorted(chosen, key=lambda work: (not work.decisions, words.digest(work.key)))


def _corrections(work: Work) -> list[Correction]:
    chosen = state.corrected_sentences(work)
    return [
        Correction(passage.text, sentence.start, chosen[key])
        for passage in (work.passages if chosen else ())
        for sentence in passage.sentences
        if passage.kind != "title" and (key := sentence_key(passage.quote(sentence))) in chosen
    ]


def _untrained(works: Sequence[Work], chosen: list[str], progress: Progress) -> list[list[Term]]:
    """Propose without any learning, from the chosen vocabularies and any other that the works' terms come from."""
    uris = {term.uri for work in works for term in work.terms if term.uri and term.is_settled}
    names = [name for name in chosen if name != shelf.STARTER]
    with Vocabularies([*names, *shelf.readable()]) as every:
        for index in every.indexes:
            held = {uri for uri in uris if index.concept(uri)}
            names += [index.name] if held else []
            uris -= held
    with Vocabularies(names) as used:
        batches = recipes.analysed(
            recipes.recipe(used), works, lambda work: replace(work, terms=[], tags=""), recipes.here(), progress
        )
        return [work.terms for batch in batches for work in batch]
