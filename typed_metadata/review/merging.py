"""Fitting new proposals, and edited texts, around what catalogers have already settled."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

import ontology

from .. import words
from ..records import CATALOGED, Evidence, Passage, Term, Work
from . import state


def with_proposals(work: Work, proposals: list[Term]) -> list[Term]:
    """Give the terms to store. One that is decided or cataloged stays, and takes the place of any proposal for it."""
    decided = state.decided_terms(work)
    kept = {term.key: term for term in work.terms if term.key in decided or term.status == CATALOGED}
    standing = [*kept.values(), *decided.values()]
    fresh: dict[str, Term] = {}
    absorbed: dict[str, list[Term]] = {}
    for proposal in proposals:
        same = next((term for term in standing if proposal.key in (term.key, term.concept_key)), None)
        if same := same or next((term for term in standing if _names_the_same(term, proposal)), None):
            absorbed.setdefault(same.key, []).append(proposal)
        else:
            fresh[proposal.key] = proposal
    for key, own in absorbed.items():
        if key in kept or key == own[0].key:
            kept[key] = _refreshed(kept.get(key, own[0]), own)
    return [*kept.values(), *fresh.values()]


def _places(term: Term) -> set[object]:
    """Give where a term is named. Once the text has lost those places, its words must do."""
    spans = () if term.reason else term.evidence
    return {words.key(span.words) if span.is_gone else span[:4] for span in spans}


def _names_the_same(term: Term, proposal: Term) -> bool:
    """Tell whether a proposal is the term over again, in another sense or from another vocabulary."""
    is_subject = proposal.role == ontology.CONTEXT or ontology.model().roles[proposal.role].is_subject
    if term.status == CATALOGED and not is_subject and term.role != proposal.role:
        return False  # a subject "oil paint" does not give the work its material
    wordings = set() if proposal.reason else {words.key(span.words) for span in proposal.evidence}
    if _places(term) & (_places(proposal) | wordings) or (proposal.reason and term.uri in proposal.rivals):
        return True
    labels = {words.label_key(proposal.label), *wordings}
    return (not term.uri or term.vocabulary != proposal.vocabulary) and words.label_key(term.label) in labels


def _refreshed(term: Term, proposals: list[Term]) -> Term:
    stated = [proposal for proposal in proposals if not proposal.reason]
    senses = (uri for proposal in proposals for uri in (proposal.uri, *proposal.rivals))
    term = term._replace(rivals=tuple(dict.fromkeys(uri for uri in senses if uri and uri != term.uri)))
    if stated:
        return term._replace(reason="", evidence=tuple(span for proposal in stated for span in proposal.evidence))
    return term._replace(reason=proposals[0].reason, evidence=proposals[0].evidence) if term.reason else term


def keyed(passages: list[Passage], old: list[Passage], others: Iterable[str] = ()) -> list[Passage]:
    """Give each passage the key of the old one that it repeats or revises, or else one that is not among `others`."""
    unused = {passage.key: passage for passage in old}
    found: dict[int, Passage] = {}
    for i, passage in enumerate(passages):
        if same := next((p for p in unused.values() if (p.kind, p.text) == (passage.kind, passage.text)), None):
            found[i] = passage._replace(key=unused.pop(same.key).key, sentences=same.sentences)
    taken = {*others, *(passage.key for passage in old)}
    for i, passage in enumerate(passages):
        if i not in found:
            earlier = {tuple(p.text.split()[:500]): p.key for p in unused.values() if p.kind == passage.kind}
            close = get_close_matches(tuple(passage.text.split()[:500]), earlier, 1, 0.5)
            key = unused.pop(earlier[tuple(close[0])]).key if close else words.unused_digest(passage.text, taken)
            taken.add(key)
            found[i] = passage._replace(key=key)
    return [found[i] for i in range(len(passages))]


def carried_over(old: Work, new: Work) -> Iterator[Term]:
    """Give the old terms with their evidence found again. An undecided one that has lost it all is dropped."""
    decided = state.decided_terms(old)
    for term in old.terms:
        evidence = tuple(dict.fromkeys(_found_again(span, old, new) for span in term.evidence))
        present = tuple(span for span in evidence if not span.is_gone)
        if present or term.key in decided or term.status == CATALOGED:
            yield term._replace(evidence=present or evidence)


def _found_again(span: Evidence, old: Work, new: Work) -> Evidence:
    sentence = old.sentence(span)
    places = [(None, str(getattr(new, span.field)))] if span.field else [(p.key, p.text) for p in new.passages]
    places.sort(key=lambda place: (place[0] != span.passage or span.words not in place[1], sentence not in place[1]))
    for key, text in places:
        if key == span.passage and text[span.start : span.end] == span.words:
            return span
        if starts := words.occurrences(span.words, text):
            start = min(starts, key=lambda start: (start < text.find(sentence), abs(start - span.start)))
            return span._replace(passage=key, start=start, end=start + len(span.words))
    return span._replace(passage=None, field=None)
