"""How a work stands: its stored terms and sentences, with its decisions applied in order."""

from dataclasses import replace
from typing import Any

import ontology

from ..records import ACCEPTED, PROPOSED, Decision, Passage, Term, Work, sentence_key

UNDO, ADD, SENTENCE = "undo", "add", "sentence"


def standing(work: Work) -> list[Decision]:
    """Give the decisions that have not been undone."""
    undone = {decision.subject for decision in work.decisions if decision.action == UNDO}
    return [d for d in work.decisions if d.action != UNDO and str(d.number) not in undone]


def corrected_sentences(work: Work) -> dict[str, tuple[str, ...]]:
    return {d.subject: tuple(d.change["categories"]) for d in standing(work) if d.action == SENTENCE}


def decided_terms(work: Work) -> dict[str, Term]:
    """Give each term that has a standing decision, as those decisions leave it."""
    stored = {term.key: term for term in work.terms}
    terms: dict[str, Term] = {}
    for decision in standing(work):
        if decision.action == ADD:
            terms[decision.subject] = stored.get(decision.subject) or Term(decision.subject, None, "", "", "")
        if term := terms.get(decision.subject) or stored.get(decision.subject):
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
    terms = [term for term in work.terms if term.key not in decided] + list(decided.values())
    taken = {term.concept_key for term in terms if term.status != PROPOSED}
    unique: dict[tuple[str, str], Term] = {}
    for term in terms:
        if term.status != PROPOSED or term.concept_key not in taken:
            place = (term.concept_key, term.role) if term.status == ACCEPTED else (term.key, "")
            twin = unique.setdefault(place, term)  # two wordings that the cataloger gave the same sense
            if twin is not term:
                unique[place] = twin._replace(evidence=twin.evidence + term.evidence)
    ranked = sorted(unique.values(), key=lambda term: (term.role == ontology.CONTEXT, -term.score, term.key))
    corrections = corrected_sentences(work)
    passages = [_corrected(passage, corrections) for passage in work.passages] if corrections else work.passages
    return replace(work, terms=ranked, passages=passages)


def _corrected(passage: Passage, corrections: dict[str, tuple[str, ...]]) -> Passage:
    sentences = (
        s._replace(categories=corrections.get(sentence_key(passage.quote(s)), s.categories)) for s in passage.sentences
    )
    return passage._replace(sentences=tuple(sentences))
