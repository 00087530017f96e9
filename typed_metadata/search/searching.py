"""A project's search: by description, by likeness to a work, and by the hierarchy of its concepts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from .. import words
from ..analysis import models
from ..errors import InputError
from ..progress import Progress, silent
from ..records import Work
from ..review import state
from ..storage.store import Store
from ..vocabularies import Vocabularies, published
from . import browsing, candidates, indexing, query, ranking, reasons, weights
from .browsing import Branch
from .candidates import Scope
from .index import FORMAT, Index, opened
from .known import MAX_CHARACTERS
from .reasons import Result
from .thesaurus import Link

MAX_LIMIT = 1000
_SPARE, _FEW, _FAILURES_KEPT = 12, 100, 200


class Results(NamedTuple):
    """`text` is what was searched for, which differs from what was typed if that was mended."""

    text: str
    results: list[Result]


class Trial(NamedTuple):
    """A query with a known answer, where that came (0 if not in the first hundred), and what came first."""

    query: str
    id: str
    rank: int
    first: str


class Search:
    def __init__(self, store: Store, folder: Path, vocabularies: Vocabularies) -> None:
        self._store, self._vocabularies = store, vocabularies
        self._folder = folder / words.digest(FORMAT, *models.chosen())

    def is_nearly_current(self) -> bool:
        """Tell whether a search would have only a few works to index first."""
        with opened(self._folder) as index:
            return indexing.changed(index, self._store, self._vocabularies.edition, _FEW) is not None

    def prepare(self, progress: Progress = silent) -> None:
        """Bring the index up to date now. Otherwise the next search does."""
        with self._index(progress):
            pass

    @contextmanager
    def _index(self, progress: Progress = silent) -> Iterator[Index]:
        with opened(self._folder) as index:
            if indexing.changed(index, self._store, self._vocabularies.edition, 0) is None:
                with FileLock(self._folder / "lock"):
                    indexing.update(index, self._store, self._vocabularies, self._vocabularies.edition, progress)
            yield index

    # Searching

    def find(
        self,
        text: str,
        limit: int = 20,
        *,
        category: str = "",
        role: str = "",
        concept: str = "",
        as_typed: bool = False,
    ) -> Results:
        """Find works by a description, the best first. With no text, list those that have the concept, a URI."""
        concept = next(filter(self._store.concept, published.uris_for(concept, self._vocabularies.names)), concept)
        if concept and not re.match(r"\w+:\S+$", concept):
            raise InputError(f'"{concept}" is not the URI or id of a concept. Find it with: limner vocab search')
        scope, text = Scope(category, role, concept).checked(), words.tidy(text)
        if len(text) > MAX_CHARACTERS or not 0 <= limit <= MAX_LIMIT:
            raise InputError(f"A search may have {MAX_CHARACTERS:,} characters, and ask for {MAX_LIMIT:,} works.")
        with self._index() as index:
            if not words.fold(text):
                numbers = (candidates.allowed(index, scope, None) or [])[:limit]
                return Results(
                    text, [reasons.for_concept(self._work(index.key(n)), scope, self._store) for n in numbers]
                )
            named = [] if any(scope) else list(map(self._work, self._store.keys_named(text)))
            text = text if as_typed or named else query.mended(text, index, self._vocabularies, self.links)
            asked = query.understood(text, index, self._vocabularies, self.links)
            found = ranking.findings(asked, index, scope, limit, self._work)
        ranked = [
            reasons.for_match(each, asked, score)
            for each, score in ranking.scored(found, weights.vector(self._weights))
        ]
        top = round(max((each.score for each in ranked), default=0) + 1, 3)
        first = {work.key: Result(work.key, work.id, work.title, top, "Has that id.") for work in named}
        return Results(text, [*first.values(), *(each for each in ranked if each.key not in first)][:limit])

    def _work(self, key: str) -> Work:
        return state.current(self._store.work(key))

    def like(self, key: str, limit: int = 20) -> list[Result]:
        """Find the works that are most like one: near it in meaning, and with the same terms."""
        work = self._work(key)
        with self._index() as index:
            vector = index.vectors()[(number := self._store.position(key)[0]) - 1]
            near = candidates.nearest(index, vector, None, min(limit, MAX_LIMIT) + _SPARE)
            nearness = {n: float(index.vectors()[n - 1] @ vector) for n in near if n != number}
            found = [
                reasons.for_likeness(self._work(index.key(n)), work, own) for n, own in nearness.items() if own > 0
            ]
        return sorted(found, key=lambda result: -result.score)[:limit]

    def branches(self, concept: str = "", *, category: str = "", role: str = "") -> list[Branch]:
        """Give the concepts just under one, or the topmost, each with how many works have it or something under it."""
        with self._index() as index:
            return browsing.branches(index, Scope(category, role, concept).checked())

    def path(self, concept: str) -> list[tuple[str, str]]:
        """Give the URI and label of a concept and of those above it, from the top."""
        with self._index() as index:
            return browsing.path(index, concept)

    # Improving it

    @property
    def links(self) -> list[Link]:
        return [Link(*link) for link in self._store.setting("search links", [])]

    def add_link(self, word: str, other: str, *, is_broader: bool = False) -> None:
        """Have two words find each other, or have the broader `other` find the word. It holds at once."""
        link = Link(words.tidy(word), words.tidy(other), is_broader)
        if not words.key(word) or not words.key(other) or words.key(word) == words.key(other):
            raise InputError("A link needs two different words.")
        with self._store.writing():
            self._store.set("search links", list(dict.fromkeys([*self.links, link])))

    def remove_link(self, word: str, other: str) -> None:
        pair = {words.key(word), words.key(other)}
        with self._store.writing():
            kept = [link for link in self.links if {words.key(link.word), words.key(link.other)} != pair]
            if kept == self.links:
                raise InputError(f'There is no link between "{word}" and "{other}".')
            self._store.set("search links", kept)

    @property
    def _weights(self) -> dict[str, float]:
        return self._store.setting("search weights") or weights.shipped()

    def cases(self, known: Sequence[tuple[str, str]], progress: Progress = silent) -> list[weights.Case]:
        """Give the features of each query's candidates, if its known answer is among those read closely."""
        found = []
        with self._index(progress) as index:
            for done, (text, keys) in enumerate(self._with_keys(known)):
                progress("Trying the queries", done, len(known))
                mended = query.mended(text, index, self._vocabularies, self.links)
                close = ranking.findings(
                    query.understood(mended, index, self._vocabularies, self.links), index, Scope(), 0, self._work
                )
                places = [place for place, each in enumerate(close) if each.work.key in keys]
                found += [(np.array([each.features for each in close]), place) for place in places[:1]]
        return found

    def learn(self, known: Sequence[tuple[str, str]], progress: Progress = silent) -> int:
        """Fit the weights to queries, each with the id of its answer, and count those that could be learned from."""
        if not (cases := self.cases(known, progress)):
            raise InputError("No answer was among its query's first results, so there is nothing to learn from.")
        with self._store.writing():
            self._store.set("search weights", weights.fit(cases, weights.shipped()))
        return len(cases)

    def score(self, known: Sequence[tuple[str, str]], progress: Progress = silent) -> list[Trial]:
        trials = []
        self.prepare(progress)
        for done, ((text, keys), (_, id)) in enumerate(zip(self._with_keys(known), known, strict=True)):
            progress("Trying the queries", done, len(known))
            found = self.find(text, 100).results
            rank = next((rank for rank, each in enumerate(found, 1) if each.key in keys), 0)
            trials.append(Trial(text, id, rank, found[0].id if found else ""))
        with self._store.writing():
            self._store.set("search failures", [trial for trial in trials if trial.rank != 1][:_FAILURES_KEPT])
        return trials

    @property
    def last_trials(self) -> list[Trial]:
        """The first failures of the last scoring."""
        return [Trial(*trial) for trial in self._store.setting("search failures", [])]

    def _with_keys(self, known: Iterable[tuple[str, str]]) -> list[tuple[str, list[str]]]:
        pairs = [(words.tidy(text)[:MAX_CHARACTERS], self._store.keys_named(id), id) for text, id in known]
        if missing := [(text, id) for text, keys, id in pairs if not keys]:
            raise InputError(f'This project has no work "{missing[0][1]}", which is the answer to "{missing[0][0]}".')
        return [(text, keys) for text, keys, _ in pairs]
