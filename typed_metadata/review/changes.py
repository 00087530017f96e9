"""What has become of settled terms in newer editions of their vocabularies. Nothing changes until a cataloger says."""

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import UnavailableError
from ..progress import Progress
from ..records import Concept, Term, Work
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


def ask_services(
    works: Iterable[Work], vocabularies: Vocabularies, progress: Progress, failures: list[str] | None
) -> None:
    """Ask about the settled terms from vocabularies that are only looked up."""
    if not vocabularies.looked_up:
        return
    uris = {term.uri for work in works for term in work.terms if term.uri and term.is_settled}
    for index in vocabularies.looked_up:
        wanted = uris.union(*map(vocabularies.successors, uris))
        try:
            vocabularies.look_up(index, [uri for uri in wanted if publisher(uri) == index.name], progress)
        except UnavailableError as error:
            if failures is None:
                raise
            failures.append(f"{error} The terms from {index.name.upper()} were not all checked.")


def of_works(works: Iterable[Work], vocabularies: Vocabularies) -> list[Change]:
    found: dict[Change, list[tuple[str, str]]] = {}
    for work in works:
        for term in work.terms:
            if change := of_term(work, term, vocabularies):
                found.setdefault(change, []).append((work.key, term.key))
    changes = (change._replace(terms=tuple(terms)) for change, terms in found.items())
    return sorted(changes, key=lambda change: (change.kind, change.label))
