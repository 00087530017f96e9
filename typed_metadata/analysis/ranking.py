"""Turning candidates into terms, each with a role and the chance that a cataloger accepts it."""

import ontology

from .. import outdated, words
from ..records import LOCAL, Term, concept_key
from . import doubts, roles
from .candidates import Candidate
from .glossary import NAMED
from .lines import Line
from .network import Array, Network
from .visibility import Judge

# Below these scores a candidate is dropped. A name or a linked mention is always kept, if only as context.
_INFERRED_FROM = 0.35
_PHRASE_FROM = 0.6
_SUBJECT_FROM = 0.3
_MAX_HINTS = 3
_IN_DOUBT = 0.45  # what is left of a score that the wording gives cause to doubt


def terms(
    candidates: list[Candidate], lines: list[Line], rows: Array, judge: Judge, of_roles: Network, of_scores: Network
) -> list[Term]:
    found, readings, parts = [], roles.readings(lines), doubts.mere_parts(candidates)
    scores = of_scores.chances(rows)[:, 0].tolist()
    likely = [i for i, score in enumerate(scores) if score >= _SUBJECT_FROM or candidates[i].is_in_record]
    role_rows = roles.features([candidates[i] for i in likely], rows[likely], judge.glossary.meaning)
    shares = of_roles.shares(role_rows).tolist() if likely else []
    role_chances = {i: dict(zip(of_roles.outputs, own, strict=True)) for i, own in zip(likely, shares, strict=True)}
    for i, (candidate, score) in enumerate(zip(candidates, scores, strict=True)):
        role, kind = ontology.CONTEXT, candidate.kind
        if i in role_chances:
            role, kind = roles.choose(candidate, readings, role_chances[i])
            if role == "depicts" and judge.is_abstract(candidate.label, candidate.sense):
                role, kind = roles.of_idea(candidate), "Idea"
            score = score if role != ontology.CONTEXT else score * _SUBJECT_FROM
            if candidate in parts or doubts.is_mere_capital(candidate, role, judge.glossary):
                score *= _IN_DOUBT
        if _is_kept(candidate, score):
            found.append(_term(candidate, role, kind, score))
    return sorted(_after_their_sources(found), key=lambda term: -term.score)


def _after_their_sources(terms: list[Term]) -> list[Term]:
    """An inferred term is no surer than the stated one that it comes from, which is also the more specific."""
    stated = {span: term.score for term in reversed(terms) if term.uri and not term.reason for span in term.evidence}
    limits = [max(stated.get(span, 2) for span in term.evidence) - 0.001 if term.reason else 1 for term in terms]
    return [
        term._replace(score=round(min(term.score, max(limit, 0)), 3)) for term, limit in zip(terms, limits, strict=True)
    ]


def _is_kept(candidate: Candidate, score: float) -> bool:
    if not candidate.mentions:
        return score >= _INFERRED_FROM
    if candidate.concept:
        return True
    return (candidate.kind in NAMED or score >= _PHRASE_FROM) and not outdated.occurs_in(words.key(candidate.label))


def _term(candidate: Candidate, role: str, kind: str, score: float) -> Term:
    concept = candidate.concept
    uri, vocabulary = (concept.uri, concept.vocabulary) if concept else (None, LOCAL)
    mentions = [mention for mention in candidate.sources if not mention.is_aside] or candidate.sources
    evidence, reason = tuple(dict.fromkeys(mention.evidence() for mention in mentions)), ""
    if not candidate.mentions:
        # The sentences that gave the role must stay among the evidence.
        telling = sorted(
            evidence, key=lambda span: all(ontology.model().role(kind, c) != role for c in span.categories)
        )
        evidence = tuple(telling[:_MAX_HINTS])
        quoted = ", ".join({span.words.lower(): f"“{span.words}”" for span in evidence}.values())
        is_broader = all(hint.is_broader for hint in candidate.hints)
        reason = f"Broader than {quoted}" if is_broader else f"Suggested by {quoted}"
    rivals = tuple(rival.uri for rival in candidate.rivals)
    key = concept_key(uri, candidate.label)
    return Term(
        key,
        uri,
        candidate.label,
        vocabulary,
        role,
        kind,
        round(score, 3),
        reason=reason,
        evidence=evidence,
        rivals=rivals,
    )
