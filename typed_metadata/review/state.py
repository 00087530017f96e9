"""How a work stands: its stored terms and sentences, with its decisions applied in order."""

from dataclasses import replace
from typing import Any

import ontology

from ..records import CATALOGED, PROPOSED, REJECTED, Decision, Passage, Term, Work, sentence_key

UNDO, ADD, SENTENCE, KEEP = "undo", "add", "sentence", "keep"


def standing(work: Work) -> list[Decision]:
    """Give the decisions that have not been undone."""
    undone = {decision.subject for decision in work.decisions if decision.action == UNDO}
    return [d for d in work.decisions if d.action != UNDO and str(d.number) not in undone]


def corrected_sentences(work: Work) -> dict[str, tuple[str, ...]]:
    return {d.subject: tuple(d.change["categories"]) for d in standing(work) if d.action == SENTENCE}


def decided_terms(work: Work) -> dict[str, Term]:
    """Give each term that has a standing decision, as those decisions leave it, the last decided last."""
    stored = {term.key: term for term in work.terms}
    terms: dict[str, Term] = {}
    for decision in standing(work):
        if decision.action == ADD:
            terms[decision.subject] = stored.get(decision.subject) or Term(decision.subject, None, "", "", "")
        if term := terms.pop(decision.subject, None) or stored.get(decision.subject):
            terms[decision.subject] = _changed(term, decision.change)
    return terms


def _changed(term: Term, change: dict[str, Any]) -> Term:
    fields = dict(change)
    if categories := tuple(fields.pop("categories", ())):
        fields["evidence"] = tuple(span._replace(categories=categories) for span in term.evidence)
    if fields.get("uri", term.uri) != term.uri:
        fields["rivals"] = tuple(uri for uri in (term.uri, *term.rivals) if uri and uri != fields["uri"])
    return term._replace(**fields)


def current(work: Work) -> Work:
    """Give the work as the cataloger sees it, with its terms ranked and mere context last."""
    decided = decided_terms(work)
    # Where two wordings were given the same sense and role, the later decision speaks for both.
    latest: dict[tuple[str, str], Term] = {}
    for term in (term for term in decided.values() if term.status != PROPOSED):
        earlier = latest.get(place := (term.concept_key, term.role))
        latest[place] = term._replace(evidence=term.evidence + earlier.evidence) if earlier else term
    terms = list(latest.values())
    cataloged = [term for term in work.terms if term.status == CATALOGED and term.key not in decided]
    terms += [term for term in cataloged if not any(_overrules(other, term) for other in latest.values())]
    taken = {term.concept_key for term in terms}
    proposed = (decided.get(term.key, term) for term in work.terms)
    terms += [term for term in proposed if term.status == PROPOSED and term.concept_key not in taken]
    ranked = sorted(terms, key=lambda term: (term.role == ontology.CONTEXT, -term.score, term.key))
    corrections = corrected_sentences(work)
    passages = [_corrected(passage, corrections) for passage in work.passages] if corrections else work.passages
    return replace(work, terms=ranked, passages=passages)


def _overrules(decided: Term, cataloged: Term) -> bool:
    """A subject that comes back from the catalog is no twin of an accepted one, and does not undo a rejection."""
    is_subject = ontology.model().roles[decided.role].is_subject
    return decided.concept_key == cataloged.concept_key and (is_subject or decided.status == REJECTED)


def _corrected(passage: Passage, corrections: dict[str, tuple[str, ...]]) -> Passage:
    sentences = (
        s._replace(categories=corrections.get(sentence_key(passage.quote(s)), s.categories)) for s in passage.sentences
    )
    return passage._replace(sentences=tuple(sentences))
