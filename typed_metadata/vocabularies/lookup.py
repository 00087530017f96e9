"""Several vocabularies, asked as one."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from .. import words
from ..records import Concept
from . import hierarchy, shelf
from .published import PUBLISHED, canonical


class Vocabularies:
    """The named vocabularies, in order of preference. Nothing is loaded until it is asked for."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(dict.fromkeys(name.lower() for name in names)) or shelf.defaults()
        self.indexes = [shelf.open_index(name) for name in self.names]
        self.concept = lru_cache(50_000)(self._concept)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for index in self.indexes:
            index.close()

    @property
    def edition(self) -> str:
        """A value that changes whenever one of the vocabularies does."""
        return words.digest(*(index.name + index.checksum for index in self.indexes))

    def _concept(self, uri: str) -> Concept | None:
        return next(filter(None, (index.concept(uri) for index in self.indexes)), None)

    def begins(self, key: str) -> bool:
        """Tell whether any label's key is this one or goes on from it."""
        return any(index.begins(key) for index in self.indexes)

    def labelled(self, key: str) -> list[tuple[str, Concept]]:
        """Find the labels with this key, each with its concept."""
        return [found for index in self.indexes for found in index.labelled(key)]

    def preference(self, vocabulary: str) -> int:
        """Rank a vocabulary. One file may hold concepts of several publishers, which rank in their usual order."""
        order = [*self.names, *PUBLISHED, vocabulary]
        return order.index(vocabulary)

    def path(self, concept: Concept) -> list[Concept]:
        return hierarchy.path(concept, self.concept)

    def kind(self, concept: Concept) -> str:
        return hierarchy.kind(concept, self.concept)

    def search(self, text: str, limit: int = 20) -> list[Concept]:
        """Find concepts by URI, by a whole label, and then by the beginnings of words in any order."""
        if concept := self.concept(canonical(text.strip())):
            return [concept]
        key = words.label_key(text)
        whole = sorted((concept for _, concept in self.labelled(key)), key=lambda c: words.label_key(c.label) != key)
        partial = [concept for index in self.indexes for concept in index.search(text, limit)]
        partial.sort(key=lambda concept: len(words.bare(concept.label)))
        return list({concept.uri: concept for concept in whole + partial}.values())[:limit]
