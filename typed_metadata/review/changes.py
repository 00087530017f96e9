"""What has become of settled terms in newer editions of their vocabularies. Nothing changes until a cataloger says."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ..errors import UnavailableError
from ..progress import Progress
from ..records import PROPOSED, Concept, Term, Work
from ..storage.listing import Filter
from ..storage.store import Store
from ..vocabularies import Vocabularies
from ..vocabularies.published import publisher
from . import state

RENAMED, REPLACED, RETIRED, MISSING = "renamed", "replaced", "retired", "missing"


class Change(NamedTuple):
    """What happened to a concept, what stands in its place, and the terms that have it, as keys of work and term."""

    kind: str
    uri: str
    label: str
    successors: tuple[Concept, ...] = ()
    terms: tuple[tuple[str, str], ...] = ()

    @property
    def has_one_successor(self) -> bool:
        """A successor whose vocabulary is not on this computer is known by its URI alone, and cannot be taken."""
        return len(self.successors) == 1 and bool(self.successors[0].vocabulary)

    def __str__(self) -> str:
        new = " or ".join(f"“{concept.label}”" for concept in self.successors)
        return {
            RENAMED: f"Its vocabulary has renamed it {new}.",
            REPLACED: f"Its vocabulary has replaced it with {new}.",
            RETIRED: "Its vocabulary has retired it.",
            MISSING: "It is not in the copy of its vocabulary on this computer.",
        }[self.kind]


def of_term(work: Work, term: Term, vocabularies: Vocabularies) -> Change | None:
    """Tell what has happened to a term's concept, unless a cataloger chose to keep the term in spite of that."""
    change = _of_concept(term.uri, term, vocabularies) if term.uri and term.is_settled else None
    kept = (d.reason for d in state.standing(work) if d.action == state.KEEP and d.subject == term.key)
    return change if change and str(change) not in kept else None


def _of_concept(uri: str, term: Term, vocabularies: Vocabularies) -> Change | None:
    if concept := vocabularies.concept(uri):
        return Change(RENAMED, uri, term.label, (concept,)) if term.label not in (concept.label, uri) else None
    if retired := vocabularies.retired(uri):
        new = tuple(vocabularies.concept(each) or Concept(each, each, "") for each in vocabularies.successors(uri))
        return Change(REPLACED if new else RETIRED, uri, retired.label if term.label == uri else term.label, new)
    own = [index for index in vocabularies.indexes if index.name == term.vocabulary]
    is_unknown = not own or (own[0] in vocabularies.looked_up and own[0].unasked([uri]))
    return None if is_unknown else Change(MISSING, uri, term.label)


def of_project(
    store: Store, vocabularies: Vocabularies, progress: Progress, failures: list[str] | None
) -> list[Change]:
    """One term stands for all with its concept and label, and only where that has changed are the others read."""

    def terms(keys: Iterable[tuple[str, str]]) -> Iterator[tuple[Work, Term]]:
        for key, own in groupby(sorted(keys), lambda pair: pair[0]):
            work, wanted = store.current(key), {term for _, term in own}
            yield from ((work, term) for term in work.terms if term.key in wanted and term.uri)

    samples = [term for _, term in terms(store.listing.one_of_each_settled())]
    _ask_services({str(term.uri) for term in samples}, vocabularies, progress, failures)
    changed = {term.concept_key for term in samples if _of_concept(str(term.uri), term, vocabularies)}
    found: dict[Change, list[tuple[str, str]]] = {}
    for work, term in terms(
        (work, term)
        for concept in changed
        for work, term, status in store.listing.terms(Filter(concept=concept))
        if status != PROPOSED
    ):
        if change := of_term(work, term, vocabularies):
            found.setdefault(change, []).append((work.key, term.key))
    changes = (change._replace(terms=tuple(terms)) for change, terms in found.items())
    return sorted(changes, key=lambda change: (change.kind, change.label))


def _ask_services(uris: set[str], vocabularies: Vocabularies, progress: Progress, failures: list[str] | None) -> None:
    for index in vocabularies.looked_up:
        wanted = uris.union(*map(vocabularies.successors, uris))
        try:
            vocabularies.look_up(index, [uri for uri in wanted if publisher(uri) == index.name], progress)
        except UnavailableError as error:
            if failures is None:
                raise
            failures.append(f"{error} The terms from {index.name.upper()} were not all checked.")
