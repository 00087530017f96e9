"""House rules: concepts never to propose, and words that mean one concept here. They touch no decided term."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import ontology

from .. import words
from ..records import PROPOSED, Evidence, Term, Work, concept_key
from ..vocabularies import hierarchy
from . import state

_LEAST_SCORE = 0.9


class Rule(NamedTuple):
    """With `words`, these mean the concept. Without, the concept is never proposed. A local one has no `uri`."""

    words: str
    uri: str
    label: str


def applied(rules: Sequence[Rule], work: Work, lookup: hierarchy.Lookup) -> list[Term]:
    """Give a work's stored terms as the rules would have them."""
    decided, terms = state.decided_terms(work), work.terms
    taken = {term.concept_key for term in decided.values()} | {t.concept_key for t in terms if t.status != PROPOSED}

    def is_open(term: Term) -> bool:
        return term.status == PROPOSED and term.key not in decided

    for rule in (rule for rule in rules if rule.words):
        key, concept = concept_key(rule.uri or None, rule.label), lookup(rule.uri) if rule.uri else None
        # Words that are part of a longer term, or that a cataloger has decided on, are spoken for.
        spoken_for = [
            span
            for term in terms
            if not term.reason
            for span in term.evidence
            if not is_open(term) or words.key(span.words) != words.key(rule.words)
        ]
        spans = [span for span in _spans(rule.words, work) if not any(_holds(other, span) for other in spoken_for)]
        if not spans:
            continue
        places = {span[:4] for span in spans}
        old = [
            term
            for term in terms
            if is_open(term) and (term.key == key or {span[:4] for span in term.evidence} <= places)
        ]
        terms = [term for term in terms if term not in old]
        if key not in taken and key not in decided:
            kind = (concept and hierarchy.kind(concept, lookup)) or "Object"
            role = ontology.model().role(kind, *(category for span in spans for category in span.categories))
            evidence = tuple(
                dict.fromkeys([*spans, *(s for t in old if t.key == key and not t.reason for s in t.evidence)])
            )
            score = max([_LEAST_SCORE * (role != ontology.CONTEXT), *(term.score for term in old)])
            vocabulary = concept.vocabulary if concept else "local"
            terms.append(Term(key, rule.uri or None, rule.label, vocabulary, role, kind, score, evidence=evidence))
    banned = {concept_key(rule.uri or None, rule.label) for rule in rules if not rule.words}
    return [term for term in terms if not (is_open(term) and term.concept_key in banned)]


def _holds(outer: Evidence, span: Evidence) -> bool:
    return outer[:2] == span[:2] and outer.start <= span.start and span.end <= outer.end


def _spans(phrase: str, work: Work) -> Iterator[Evidence]:
    """Find a phrase, singular or plural, in the categorized passages and in the medium."""
    stems = words.key(phrase).split()
    for passage, text in [*((each, each.text) for each in state.attached(work)), (None, work.medium)]:
        found = list(words.WORD.finditer(text))
        own = [words.stem(word[0]) for word in found]
        for i in (i for i, stem in enumerate(own) if stem == stems[0] and own[i : i + len(stems)] == stems):
            start, end = found[i].start(), found[i + len(stems) - 1].end()
            if not passage:
                yield Evidence(None, "medium", start, end, text[start:end], ("Implementation",))
            elif sentence := passage.sentence_at(start):
                yield Evidence(passage.key, None, start, end, text[start:end], sentence.categories)
