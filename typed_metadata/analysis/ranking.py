"""Turning candidates into terms, each with a role and the chance that a cataloger accepts it."""

import ontology

from ..records import LOCAL, Term, concept_key
from . import roles
from .candidates import Candidate
from .glossary import NAMED
from .network import Array, Network

# Below these scores a candidate is dropped. A linked mention is always kept, if only as context.
_INFERRED_FROM = 0.15
_PHRASE_FROM = 0.4
_SUBJECT_FROM = 0.1
_MAX_HINTS = 3


def terms(candidates: list[Candidate], rows: Array, of_roles: Network, of_scores: Network) -> list[Term]:
    found = []
    for candidate, role_chances, score in zip(
        candidates, of_roles.logits(rows).tolist(), of_scores.chances(rows)[:, 0].tolist(), strict=True
    ):
        if candidate.mentions or score >= _INFERRED_FROM:
            role, kind = roles.choose(candidate, dict(zip(of_roles.outputs, role_chances, strict=True)))
            if score < _SUBJECT_FROM:
                role, kind = ontology.CONTEXT, candidate.kind
            if _is_kept(candidate, role, score):
                found.append(_term(candidate, role, kind, score))
    return sorted(found, key=lambda term: -term.score)


def _is_kept(candidate: Candidate, role: str, score: float) -> bool:
    if not candidate.mentions:
        return role != ontology.CONTEXT
    return bool(candidate.concept) or candidate.kind in NAMED or score >= _PHRASE_FROM


def _term(candidate: Candidate, role: str, kind: str, score: float) -> Term:
    concept = candidate.concept
    uri, vocabulary = (concept.uri, concept.vocabulary) if concept else (None, LOCAL)
    evidence = tuple(dict.fromkeys(mention.evidence() for mention in candidate.sources))
    reason = ""
    if not candidate.mentions:
        evidence = evidence[:_MAX_HINTS]
        quoted = ", ".join({span.words.lower(): f"“{span.words}”" for span in evidence}.values())
        reason = f"Broader than {quoted}" if candidate.hints[0].is_broader else f"Suggested by {quoted}"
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
