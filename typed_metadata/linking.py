"""Linking the terms that came with a project's records, and copying the concepts that it uses."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Self

import ontology

from . import words
from .addresses import is_uri
from .progress import Progress
from .records import CATALOGED, LOCAL, Concept, Heading, Term, Work
from .review import state
from .storage.store import Store
from .vocabularies import Vocabularies, hierarchy, shelf
from .vocabularies.index import Index
from .vocabularies.published import canonical, publisher

_MAX_RIVALS = 6
_ALIKE = {
    "WorkForm": ("Object",),
    "Maker": ("Agent",),
    "Origin": ("Place",),
    "Style": ("Culture",),
    "Culture": ("Style",),
}


class Linker:
    """Finds labels in the chosen vocabularies, and URIs in any on this computer or in the project's own copy."""

    def __init__(self, store: Store, vocabularies: Vocabularies) -> None:
        self.vocabularies, self._store = vocabularies, store
        self._every = Vocabularies(shelf.readable())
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
        for heading in [*(Heading("", s) if is_uri(s) else Heading(s) for s in work.subjects), *work.headings]:
            term = _term(heading, self.vocabularies, self.concept)
            if earlier := old.get(term.key):
                was_unlinked = not earlier.uri or (earlier.label in (earlier.uri, heading.label) and not earlier.kind)
                is_better = (term.uri or not earlier.uri) and was_unlinked and term.key not in decided
                term = term._replace(evidence=earlier.evidence) if is_better else earlier
            if (place := (term.concept_key, term.role)) not in seen:
                seen.add(place)
                result[term.key] = term
        work.terms = list(result.values())


def _term(heading: Heading, vocabularies: Vocabularies, lookup: hierarchy.Lookup) -> Term:
    """Make a cataloged term. One that cannot be linked with certainty has the concepts that it may mean as rivals."""
    label, uri, model = heading.label, canonical(heading.uri) or None, ontology.model()
    key = words.digest(CATALOGED, uri or words.fold(label) or label, *filter(None, [heading.role]))
    senses = [] if uri else _senses(label, heading.role, vocabularies)
    concept = lookup(uri) if uri else _certain(label, heading.role, senses, vocabularies)
    if not concept:
        vocabulary, rivals = (uri and publisher(uri)) or LOCAL, tuple(sense.uri for sense in senses[:_MAX_RIVALS])
        return Term(key, uri, label or str(uri), vocabulary, heading.role or "about", status=CATALOGED, rivals=rivals)
    kind = hierarchy.kind(concept, lookup)
    role = model.role(kind, "ImgContent")
    role = heading.role or (role if model.roles[role].is_subject else "about")
    return Term(key, concept.uri, concept.label, concept.vocabulary, role, kind, status=CATALOGED)


@lru_cache(20_000)
def _senses(label: str, role: str, vocabularies: Vocabularies) -> list[Concept]:
    """Find the concepts with such a label that could have this role."""
    key = words.key(label) if "--" in label else words.label_key(label)
    found = dict.fromkeys(concept for _, concept in vocabularies.labelled(key))
    kinds = {kind for (_, kind), given in ontology.model().table.items() if given == role}
    kinds |= {alike for kind in kinds for alike in _ALIKE.get(kind, ())}
    return [concept for concept in found if not role or vocabularies.kind(concept) in (*kinds, "")]


def _certain(label: str, role: str, found: list[Concept], vocabularies: Vocabularies) -> Concept | None:
    """Link a label only where the first vocabulary that knows its words leaves no doubt."""
    first = min((concept.vocabulary for concept in found), key=vocabularies.preference, default="")
    senses = [concept for concept in found if concept.vocabulary == first]
    if role == "workType" and len(senses) == 1 and words.label_key(senses[0].label) == words.key(label):
        return senses[0]  # the role has told "Painting" the work from the process
    exact = [
        concept for concept in senses if words.key(concept.label) == words.key(label) and concept.form == "concept"
    ]
    return exact[0] if len(exact) == 1 and (len(senses) == 1 or words.qualifier(label)) else None
