"""Filling an index with the names that projects mention. A question counts as asked only once it is answered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import Protocol

from ...progress import Progress, silent
from .. import indexing
from ..entries import Entries, Entry
from ..facts import Scratch, Statement
from ..index import Index
from ..published import publisher
from .congress import Congress
from .endpoint import IDS_PER_QUERY
from .getty import Getty


class Directory(Protocol):
    """A service that knows names."""

    names_per_request: int

    def check(self) -> str: ...
    def find(self, names: Sequence[str]) -> Iterator[Statement]: ...
    def search(self, text: str) -> Iterator[Statement]: ...
    def describe(self, uris: Sequence[str]) -> Iterator[Statement]: ...


def directory(name: str, url: str, *, patient: bool = True) -> Directory:
    return Congress(url, patient=patient) if name == "lcnaf" else Getty(name, url, patient=patient)


def ask(index: Index, questions: Iterable[str], progress: Progress = silent, *, patient: bool = True) -> None:
    """Look up those names and URIs that are new. Each answer is kept as it comes."""
    service, new = directory(index.name, index.about.sources[0], patient=patient), index.unasked(sorted(questions))
    uris, names = [each for each in new if publisher(each)], [each for each in new if not publisher(each)]
    ids_per_request = IDS_PER_QUERY if service.names_per_request > 1 else 1
    ways: list[tuple[list[str], int, Callable[[Sequence[str]], Iterator[Statement]]]]
    ways = [(uris, ids_per_request, service.describe), (names, service.names_per_request, service.find)]
    done = 0
    for own, size, answer in ways:
        for start in range(0, len(own), size):
            progress(f"Looking up names in {index.name.upper()}", done, len(new))
            _keep(index, service, answer(batch := own[start : start + size]), batch)
            done += len(batch)


def search(index: Index, text: str) -> None:
    """Keep what the service finds for some words, for a user who is waiting."""
    service = directory(index.name, index.about.sources[0], patient=False)
    _keep(index, service, service.search(text), [])


def _keep(index: Index, service: Directory, answer: Iterable[Statement], questions: list[str]) -> None:
    """Index an answer, with the parents and successors that it points to."""
    found = _entries(index, answer)
    described = {*found, *filter(publisher, questions)}
    while above := {uri for entry in found.values() for uri in entry.concept.parents if publisher(uri) == index.name}:
        if not (missing := index.unasked(sorted(above - described))):
            break
        found |= _entries(index, service.describe(missing))
        described.update(missing)
    with indexing.writing(index.path) as writer:
        writer.forget(described)
        writer.add(found.values())
        writer.note_asked([*questions, *described])
        writer.describe()


def _entries(index: Index, statements: Iterable[Statement]) -> dict[str, Entry]:
    with closing(Scratch()) as scratch:
        scratch.add(statements)
        return {entry.concept.uri: entry for entry in Entries(scratch, index.name)}
