"""Linking the terms that came with a project's records, and copying the concepts that it uses."""

from collections.abc import Iterable
from typing import Self

import ontology

from . import words
from .addresses import is_uri
from .progress import Progress
from .records import CATALOGED, LOCAL, Concept, Term, Work
from .review import state
from .storage.store import Store
from .vocabularies import Vocabularies, hierarchy, shelf
from .vocabularies.index import Index
from .vocabularies.published import canonical, publisher


class Linker:
    """Finds labels in the chosen vocabularies, and URIs in any on this computer or in the project's own copy."""

    def __init__(self, store: Store, vocabularies: Vocabularies) -> None:
        self.vocabularies, self._store = vocabularies, store
        self._every = Vocabularies(shelf.names())
        self._copied: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._every.__exit__(*error)

    def concept(self, uri: str) -> Concept | None:
        return self.vocabularies.concept(uri) or self._every.concept(uri) or self._store.concept(uri)

    def look_up(self, index: Index, questions: Iterable[str], progress: Progress) -> None:
        try:
            self.vocabularies.look_up(index, questions, progress)
        finally:
            self._every.concept.cache_clear()

    def copy_concepts(self, work: Work) -> None:
        """Copy into the project the concepts of a work's terms, with their rivals and ancestors."""
        uris = {uri for term in work.terms for uri in (term.uri, *term.rivals) if uri} - self._copied
        found = hierarchy.with_ancestors(uris, lambda uri: None if uri in self._copied else self.concept(uri))
        self._store.save_concepts(found.values())
        self._copied.update(found)

    def link_subjects(self, work: Work) -> None:
        """Bring a work's cataloged terms into line with its subjects."""
        decided, old = state.decided_terms(work), {term.key: term for term in work.terms}
        result = {key: term for key, term in old.items() if term.status != CATALOGED or key in decided}
        seen = set()
        for subject in work.subjects:
            term = _term(subject, self.vocabularies, self.concept)
            if earlier := old.get(term.key):
                is_better = term.uri and (not earlier.uri or earlier.label == earlier.uri) and term.key not in decided
                term = term._replace(evidence=earlier.evidence) if is_better else earlier
            if term.concept_key not in seen:
                seen.add(term.concept_key)
                result[term.key] = term
        work.terms = list(result.values())


def _term(subject: str, vocabularies: Vocabularies, lookup: hierarchy.Lookup) -> Term:
    uri = canonical(subject) if is_uri(subject) else None
    key = words.digest(CATALOGED, uri or words.fold(subject) or subject)
    concept = lookup(uri) if uri else _certain(subject, vocabularies)
    if not concept:
        return Term(key, uri, uri or subject, (uri and publisher(uri)) or LOCAL, "about", status=CATALOGED)
    model, kind = ontology.model(), hierarchy.kind(concept, lookup)
    role = model.role(kind, "ImgContent")
    role = role if model.roles[role].is_subject else "about"
    return Term(key, concept.uri, concept.label, concept.vocabulary, role, kind, status=CATALOGED)


def _certain(label: str, vocabularies: Vocabularies) -> Concept | None:
    """Link a label only where the first vocabulary that knows its words leaves no doubt."""
    key = words.key(label) if "--" in label else words.label_key(label)
    found = list(dict.fromkeys(concept for _, concept in vocabularies.labelled(key)))
    first = min((concept.vocabulary for concept in found), key=vocabularies.preference, default="")
    senses = [concept for concept in found if concept.vocabulary == first]
    exact = [
        concept for concept in senses if words.key(concept.label) == words.key(label) and concept.form == "concept"
    ]
    return exact[0] if len(exact) == 1 and (len(senses) == 1 or words.qualifier(label)) else None
