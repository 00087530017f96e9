"""The graph on disk, for queries. It is derived from the project, and follows it work by work.

Oxigraph lets one process write a store, or many read it, but not both. So a snapshot is never changed: the next one
starts as a copy that shares its files, and takes in the works that have changed.
"""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import pyoxigraph
from filelock import FileLock
from pyoxigraph import NamedNode, Quad, RdfFormat, Store

import ontology

from .. import words
from ..progress import Progress
from ..records import Term, Work
from ..storage.changes import Changes
from ..vocabularies import hierarchy
from . import iris, turtle

_MOST_CHANGES = 3000  # with more, starting afresh is usually faster
_BATCH_CHARACTERS = 20 << 20
_CONCEPT = NamedNode(f"{ontology.NAMESPACE}concept")
_KEPT_SECONDS = 120  # a query may still be reading an outdated snapshot


@dataclass
class Snapshots:
    """`works` gives those with some keys, or all, as the graph should have them."""

    folder: Path
    base: str
    changes: Changes
    works: Callable[[list[str] | None], Iterable[Work]]
    lookup: hierarchy.Lookup

    def current(self, progress: Progress) -> Path:
        """Give the folder of a snapshot that has every change so far."""
        if (path := self._path(self.changes.last())).exists():
            return path
        self.folder.mkdir(parents=True, exist_ok=True)
        progress("Preparing the graph", 0, None)
        with FileLock(self.folder / "lock"):
            if not (path := self._path(self.changes.last())).exists():
                shutil.rmtree(draft := self.folder / "draft", ignore_errors=True)
                if not self._follow(draft):
                    shutil.rmtree(draft, ignore_errors=True)
                    self._build(draft, progress)
                self._drop_outdated()
                draft.rename(path)
        return path

    def _path(self, change: int) -> Path:
        rules = (file.stat().st_mtime_ns for file in (ontology.MODEL, Path(turtle.__file__), Path(iris.__file__)))
        edition = words.digest(self.changes.stamp(change), self.base, pyoxigraph.__version__, *rules)
        return self.folder / f"{change:012}-{edition}"

    def _build(self, draft: Path, progress: Progress) -> None:
        store = Store(draft)
        with ThreadPoolExecutor(1) as loader:  # Oxigraph loads one batch while the next is written
            loading = loader.submit(bool)
            for batch in turtle.batches(turtle.document(self.works(None), self.base, self.lookup), _BATCH_CHARACTERS):
                loading.result()
                loading = loader.submit(store.bulk_load, batch, RdfFormat.TURTLE)  # type: ignore[arg-type]
            loading.result()
        progress("Sorting the graph", 0, None)
        store.optimize()

    def _follow(self, draft: Path) -> bool:
        """Make the draft of the latest snapshot and the changes since. Tell whether that could be done."""
        own = (path for path in self._snapshots() if path == self._path(int(path.name[:12])))
        latest = max(own, default=None)
        if not latest or (keys := self.changes.since(int(latest.name[:12]), _MOST_CHANGES)) is None:
            return False
        with suppress(OSError, RuntimeError):  # a snapshot that is damaged is built again
            Store.read_only(str(latest)).backup(draft)
            _replace(store := Store(draft), self.works(keys), self.base, self.lookup)
            store.flush()
            return True
        return False

    def _snapshots(self) -> list[Path]:
        return list(self.folder.glob(f"{'[0-9]' * 12}-*"))

    def _drop_outdated(self) -> None:
        made = sorted((path.stat().st_mtime, path) for path in self._snapshots())
        for (_, path), (replaced, _) in pairwise(made):
            if time.time() - replaced > _KEPT_SECONDS:
                shutil.rmtree(path, ignore_errors=True)


def _replace(store: Store, works: Iterable[Work], base: str, lookup: hierarchy.Lookup) -> None:
    used: dict[str, Term] = {}
    loose: list[NamedNode] = []
    for work in works:
        iri = iris.work(work, base)
        old = set(_own(store, NamedNode(iri), (f"{iri}/", f"{base}decision/")))
        new = set(pyoxigraph.parse(turtle.HEAD + turtle.of_work(work, base, used), RdfFormat.TURTLE))
        loose += [quad.object for quad in old - new if quad.predicate == _CONCEPT]  # type: ignore[misc]
        for quad in old - new:
            store.remove(quad)
        store.extend(new - old)
    described = list(pyoxigraph.parse(turtle.HEAD + "".join(turtle.of_concepts(used, lookup)), RdfFormat.TURTLE))
    if new_facts := [quad for quad in described if quad not in store]:
        subjects = {quad.subject for quad in new_facts}
        for quad in [quad for subject in subjects for quad in store.quads_for_pattern(subject, None, None)]:
            store.remove(quad)
        store.extend(quad for quad in described if quad.subject in subjects)
    _drop_unused(store, loose)


def _own(store: Store, node: NamedNode, beginnings: tuple[str, ...]) -> Iterator[Quad]:
    """Give the statements of a work, and of the nodes that are parts of it."""
    waiting, seen = [node], {node}
    while waiting:
        for quad in store.quads_for_pattern(waiting.pop(), None, None):
            yield quad
            if isinstance(part := quad.object, NamedNode) and part.value.startswith(beginnings) and part not in seen:
                seen.add(part)
                waiting.append(part)


def _drop_unused(store: Store, concepts: list[NamedNode]) -> None:
    """Take out the concepts that nothing refers to any more, and in turn their parents and schemes."""
    while concepts:
        if not any(store.quads_for_pattern(None, None, concept := concepts.pop())):
            for quad in list(store.quads_for_pattern(concept, None, None)):
                store.remove(quad)
                concepts += [quad.object] if isinstance(quad.object, NamedNode) else []
