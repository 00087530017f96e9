"""Making terms of a work's tags, and joining them to those from its text."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import ontology

from .. import outdated, words
from ..records import LOCAL, Evidence, Term, Work, concept_key
from ..tagging import DEPICTS, FIELD, SEPARATOR, Ruling, Verdict
from .visibility import Judge

# A tag tells what its author saw or thought of, so it is surest of what is shown.
_SHOWN, _OTHER, _MERE_CONTEXT = 0.85, 0.55, 0.1
_CONFIRMED = 0.5  # how much of a tag's score goes toward a term that the text gives too


def added(work: Work, judge: Judge, rulings: Mapping[str, Ruling]) -> Work:
    """Give a work with its proposals, and those from its tags among them."""
    if not work.tags:
        return work
    terms = list(work.terms)
    for new in _terms(work.tags, judge, rulings):
        at = next((i for i, term in enumerate(terms) if term.key == new.key), None)
        at = at if at is not None else next((i for i, term in enumerate(terms) if _says_the_same(term, new)), None)
        if at is None:
            terms.append(new)
        else:
            terms[at] = _joined(terms[at], new)
    return replace(work, terms=sorted(terms, key=lambda term: -term.score))


def _terms(field: str, judge: Judge, rulings: Mapping[str, Ruling]) -> Iterator[Term]:
    start = 0
    for verdict in judge.judge(field.split(SEPARATOR), rulings):
        span = Evidence(None, FIELD, start, start + len(verdict.tag), verdict.tag, _categories(verdict))
        start = span.end + len(SEPARATOR)
        concept = verdict.concept
        if verdict.gives_term and (concept or not outdated.occurs_in(words.key(verdict.label))):
            uri, label, vocabulary = concept[:3] if concept else (None, verdict.label, LOCAL)
            rivals = tuple(rival.uri for rival in verdict.rivals)
            named = (concept_key(uri, label), uri, label, vocabulary, verdict.role, verdict.kind or "Idea")
            yield Term(*named, _score(verdict), evidence=(span,), rivals=rivals)


def _categories(verdict: Verdict) -> tuple[str, ...]:
    """A tag stands in no sentence, so it takes the category that its role calls for."""
    by_role = {"about": "Interpret", "culture": "HistContxt", "creationPlace": "HistContxt"}
    by_role |= dict.fromkeys(("material", "technique", "stylePeriod", "workType"), "Implementation")
    by_role |= dict.fromkeys(("creator", "relatedAgent"), "Biographic")
    return (by_role.get(verdict.role, ontology.OTHER if verdict.role == ontology.CONTEXT else "ImgContent"),)


def _score(verdict: Verdict) -> float:
    if verdict.role == ontology.CONTEXT:
        return _MERE_CONTEXT
    score = _SHOWN * verdict.chance if verdict.is_visible else _OTHER * (1 - verdict.chance)
    return round(score * (1 if verdict.concept else 0.85), 3)


def _says_the_same(term: Term, new: Term) -> bool:
    """Words that the text uses too keep the sense that they have there."""
    said = () if term.reason else (words.key(span.words) for span in term.evidence if span.field != FIELD)
    return words.key(new.evidence[0].words) in said


def _joined(term: Term, new: Term) -> Term:
    """A tag that names something visible outweighs a mere mention or a theme, but no other role."""
    if term.role == DEPICTS != new.role:
        return term  # it is no evidence that this is shown
    yields = term.role == ontology.CONTEXT or term.reason or (term.role, new.role) == ("about", DEPICTS)
    role, kind = (new.role, new.kind) if yields and new.role != ontology.CONTEXT else (term.role, term.kind)
    score = max(term.score, new.score * (role == new.role))
    if term.role == new.role != ontology.CONTEXT and term.evidence[0].field != FIELD:
        score += (1 - score) * _CONFIRMED * min(term.score, new.score)
    if term.reason and new.role == ontology.CONTEXT:
        return term
    evidence = new.evidence if term.reason else term.evidence + new.evidence
    return term._replace(role=role, kind=kind, score=round(score, 3), reason="", evidence=evidence)
