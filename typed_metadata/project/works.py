"""Reading a project's works as they stand, and its graph."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING

from ..addresses import is_url
from ..folders import GRAPH
from ..progress import Progress, silent
from ..records import PROPOSED, REJECTED, Concept, Image, Work
from ..review import state
from ..storage.originals import Originals
from .settings import Settings

if TYPE_CHECKING:
    import pyoxigraph
    import rdflib

    from ..graph.query import Answer


class Works(Settings):
    def __contains__(self, key: str) -> bool:
        return self._store.has(key)

    def keys(self) -> list[str]:
        return self._store.keys()

    def work(self, key: str) -> Work:
        """Give a work as it stands, with all its terms, the rejected ones too."""
        return state.current(self._store.work(key))

    def works(
        self,
        keys: Sequence[str] | None = None,
        *,
        include_proposed: bool = False,
        quote: bool = True,
        progress: Progress = silent,
    ) -> Iterator[Work]:
        """Give every work, or some, with the terms that may leave the project: those accepted or cataloged.

        Unless they may `quote`, the passages of books have their citations and no text.
        """
        left_out = (REJECTED,) if include_proposed else (REJECTED, PROPOSED)
        chosen = self.keys() if keys is None else keys

        def leaving(done: int, key: str) -> Work:
            progress("Gathering works", done, len(chosen))
            work = state.current(self._store.work(key, with_proposals=include_proposed))
            work.terms = [term for term in work.terms if term.status not in left_out]
            work.passages = [p if quote or not work.is_borrowed(p) else p._replace(text="") for p in work.passages]
            return work

        return starmap(leaving, enumerate(chosen))

    def records_in(self, standard: str) -> Iterator[Work]:
        """Give the works that came as "vra" or "mods" records, without their passages and terms."""
        return self._store.with_original(standard)

    @property
    def originals(self) -> Originals:
        """The sheets and TEI books as they were imported."""
        return self._store.originals

    def has_borrowed_text(self) -> bool:
        return self._store.has_borrowed_text()

    def has_unreviewed_terms(self) -> bool:
        return self._store.has_untouched_proposals()

    def position(self, key: str) -> tuple[int, int]:
        """Give a work's place among the works, from 1, and how many there are."""
        return self._store.position(key)

    def key_at(self, position: int) -> str | None:
        return self._store.key_at(position)

    def concept(self, uri: str) -> Concept | None:
        """Give the project's own copy of a concept that it uses."""
        return self._store.concept(uri)

    def locate(self, image: Image) -> str | Path | None:
        """Give an image's URL or file, or None if it has neither."""
        return image.location if is_url(image.location) else self.folder / image.location if image.location else None

    def graph(self, *, include_proposed: bool = False) -> "rdflib.Graph":
        """Give a copy of the typed graph, in memory."""
        from ..graph import query, turtle

        return query.as_rdflib(turtle.document(self.works(include_proposed=include_proposed), self.base, self.concept))

    def sparql(self, text: str, *, include_proposed: bool = False, progress: Progress = silent) -> "Answer":
        """Answer a SPARQL query over the typed graph, however long that takes. The usual prefixes are declared."""
        from ..graph import query

        query.check(text)  # a mistake shows before the graph is built
        return query.ask(text, self._opened(self.snapshot(include_proposed=include_proposed, progress=progress)))

    @cached_property
    def _opened(self) -> "Callable[[Path], pyoxigraph.Store]":
        from ..graph import query

        opened = lru_cache(1)(query.opened)
        self._open.callback(opened.cache_clear)
        return opened

    def snapshot(self, *, include_proposed: bool = False, quote: bool = True, progress: Progress = silent) -> Path:
        """Bring the graph on disk up to date, and give its folder: an Oxigraph store, to be opened for reading only."""
        from ..graph.snapshots import Snapshots

        name = ("proposed" if include_proposed else "settled") + "-unquoted" * (not quote and self.has_borrowed_text())
        works = partial(self.works, include_proposed=include_proposed, quote=quote, progress=progress)
        return Snapshots(self.folder / GRAPH / name, self.base, self._store.changes, works, self.concept).current(
            progress
        )
