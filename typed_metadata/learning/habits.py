"""Which concepts an institution uses, and what becomes of the proposals for each."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

import ontology

from .. import words
from ..analysis.network import Array
from ..records import PROPOSED, REJECTED, Term, Work
from ..review import state
from .likeness import Likeness

_LOOKED_THROUGH = 3  # decided terms
_IN_REVIEW = (state.ADD, "sense", "role")  # what the view by term cannot do
_NEIGHBOURS = 10
_SUGGESTED = 25
_PROMOTED_FROM = 0.25
_ROLE_GROUPS = (
    ("context",),
    ("depicts",),
    ("about",),
    ("workType",),
    ("material", "technique"),
    ("stylePeriod", "culture"),
)


class Option(NamedTuple):
    """A term that a work might get, and the numbers that describe it."""

    term: Term
    row: tuple[float, ...]


def is_learned_from(term: Term) -> bool:
    """Who made a work is a fact of its record, whatever an institution likes to index."""
    return not any(span.field == "creator" for span in term.evidence)


@dataclass
class Habits:
    """`concepts` are those in use, each in its usual role. `used` says which of them each earlier work has.

    `senses` leads from some words to the concept that they stand for here. `outcomes` counts for each concept how
    often it was proposed, how often rightly, and how often that was to be expected.
    """

    concepts: list[Term]
    titles: list[str]
    used: sparse.csr_array
    likeness: Likeness
    senses: dict[str, int]
    outcomes: dict[str, list[float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._column = {term.concept_key: i for i, term in enumerate(self.concepts)}
        self._uses = self.used.sum(axis=0).tolist()

    @classmethod
    def gather(cls, works: Sequence[Work], proposals: Sequence[list[Term]]) -> Self:
        """Learn from works as they stand, and from what an untrained Limner proposes for the first of them."""
        uses: defaultdict[str, list[Term]] = defaultdict(list)
        for term in (term for work in works for term in work.terms if _is_wanted(term)):
            uses[term.concept_key].append(term)
        concepts = [_usual(key, own) for key, own in uses.items()]
        column = {key: i for i, key in enumerate(uses)}
        cells = {(row, column[t.concept_key]) for row, work in enumerate(works) for t in work.terms if _is_wanted(t)}
        used = sparse.csr_array(
            (np.ones(len(cells), np.float32), np.array(sorted(cells)).reshape(-1, 2).T), (len(works), len(uses))
        )
        senses = {key: column[concept] for key, concept in _senses(uses).items()}
        habits = cls(concepts, [work.title or work.id for work in works], used, Likeness.fit(works), senses)
        for work, own in zip(works, proposals, strict=False):
            for key, outcome in habits._outcomes(work, own).items():
                habits.outcomes[key] = [
                    a + b for a, b in zip(habits.outcomes.get(key, (0, 0, 0)), outcome, strict=True)
                ]
        return habits

    def options(self, works: Sequence[Work]) -> Iterator[list[Option]]:
        """Give the options for works that hold fresh proposals."""
        for work, cosines, weights in zip(works, *self.likeness.of(works), strict=True):
            yield self._options(work.terms, cosines, weights, {}, set())

    def options_left_out(self, works: Sequence[Work], proposals: Sequence[list[Term]]) -> Iterator[list[Option]]:
        """Give the options for the learned works with proposals, each as if it had not been."""
        for start in range(0, len(proposals), 256):
            rows = slice(start, min(start + 256, len(proposals)))
            for work, own, cosines, weights in zip(
                works[rows], proposals[rows], *self.likeness.left_out(rows), strict=True
            ):
                yield self._options(own, cosines, weights, self._outcomes(work, own), wanted(work))

    def role(self, term: Term, score: float) -> str:
        """A mere mention of a concept that is likely to be wanted takes the concept's usual role."""
        column = self._column.get(term.key)
        is_promoted = term.role == ontology.CONTEXT and column is not None and score >= _PROMOTED_FROM
        return self.concepts[column or 0].role if is_promoted else term.role

    def _in_house_senses(self, proposals: list[Term]) -> dict[str, Term]:
        found: dict[str, Term] = {}
        for term in filter(is_learned_from, proposals):
            keys = [words.label_key(term.label)] if term.reason else [words.key(span.words) for span in term.evidence]
            column = next((self.senses[key] for key in keys if key in self.senses), None)
            if column is not None and (usual := self.concepts[column]).concept_key != term.concept_key:
                rivals = tuple(uri for uri in (term.uri, *term.rivals) if uri and uri != usual.uri)
                term = term._replace(
                    key=usual.key, uri=usual.uri, label=usual.label, vocabulary=usual.vocabulary, rivals=rivals
                )
            found.setdefault(term.key, term)
        return found

    def _outcomes(self, work: Work, proposals: list[Term]) -> dict[str, tuple[float, float, float]]:
        right = wanted(work)
        return {key: (1, key in right, term.score) for key, term in self._in_house_senses(proposals).items()}

    def _options(
        self,
        proposals: list[Term],
        cosines: Array,
        weights: Array,
        own_outcomes: dict[str, tuple[float, float, float]],
        own_uses: set[str],
    ) -> list[Option]:
        nearest = np.argsort(-cosines)[:_NEIGHBOURS]
        neighbours, closeness = self.used[nearest].toarray(), cosines[nearest] ** 2
        predicted, votes = weights @ self.used, closeness @ neighbours / (closeness.sum() + 0.01)
        terms = self._in_house_senses(proposals)
        ranked = np.argsort(-predicted - 0.3 * votes)[:_SUGGESTED].tolist()
        for column in ranked:
            concept = self.concepts[column]
            if concept.key not in terms and self._uses[column] > (concept.key in own_uses):
                similar = nearest[neighbours[:, column] > 0]
                reason = (
                    f"Given to similar works, such as “{self.titles[similar[0]]}”"
                    if len(similar)
                    else "Often used in this catalog"
                )
                terms[concept.key] = concept._replace(reason=reason)
        leader, closest = float(predicted.max(initial=0)), float(cosines[nearest[0]])
        options = []
        for key, term in terms.items():
            at = self._column.get(key)
            uses = 0 if at is None else self._uses[at] - (key in own_uses)
            estimate, vote, copied = (predicted[at], votes[at], neighbours[0, at]) if uses else (0, 0, 0)
            offered, right, expected = (
                a - b for a, b in zip(self.outcomes.get(key, (0, 0, 0)), own_outcomes.get(key, (0, 0, 0)), strict=True)
            )
            is_proposed = bool(term.evidence)
            row = (
                *_of_proposal(term),
                is_proposed * (right + 0.5 * term.score) / (offered + 1),
                is_proposed * math.log((right + 1) / (expected + 1)),
                is_proposed * math.log1p(offered),
                uses > 0,
                math.log1p(uses),
                *(estimate, max(estimate, 0) ** 0.5, estimate - leader, estimate * is_proposed),
                *(vote, copied * closest, closest),
            )
            options.append(Option(term, row))
        return options


def _is_wanted(term: Term) -> bool:
    return term.is_settled and term.role != ontology.CONTEXT and is_learned_from(term)


def wanted(work: Work) -> set[str]:
    """Give the concept keys of the terms that a work has."""
    return {term.concept_key for term in work.terms if _is_wanted(term)}


def teaches(work: Work) -> bool:
    """Tell whether a work's terms can be taken as all that it should have. One decided by term alone has not."""
    judged = [term for term in work.terms if _is_wanted(term) or term.status == REJECTED]
    was_opened = state.progress(work) == "done" or any(d.action in _IN_REVIEW for d in state.standing(work))
    is_whole = was_opened or len(judged) >= _LOOKED_THROUGH or bool(work.subjects or work.headings)
    return bool(work.passages and judged) and is_whole


def _usual(key: str, uses: list[Term]) -> Term:
    role = Counter(term.role for term in uses).most_common(1)[0][0]
    return Term(key, uses[0].uri, uses[0].label, uses[0].vocabulary, role, uses[0].kind, 0, PROPOSED)


def _senses(uses: dict[str, list[Term]]) -> dict[str, str]:
    """Find the concept that a label, or words in a text, most often stood for."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for concept, terms in uses.items():
        for term in terms:
            spans = () if term.reason else term.evidence
            for key in {words.label_key(term.label), *(words.key(span.words) for span in spans)}:
                votes[key][concept] += 1
    return {key: counts.most_common(1)[0][0] for key, counts in votes.items()}


def _of_proposal(term: Term) -> tuple[float, ...]:
    score = min(max(term.score, 0.01), 0.99)
    return (
        term.score,
        math.log(score / (1 - score)) / 3,
        bool(term.evidence),
        not term.reason,
        bool(term.uri),
        math.log1p(len(term.evidence)),
        *(bool(term.evidence) and term.role in roles for roles in _ROLE_GROUPS),
    )
