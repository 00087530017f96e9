"""Several vocabularies, asked as one."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Self

from .. import words
from ..errors import InputError, UnavailableError
from ..progress import Progress, silent
from ..records import Concept
from . import hierarchy, published, search, shelf
from .index import LOOKUP, Index
from .published import PUBLISHED
from .search import Match, Shelf


class Vocabularies:
    """The named vocabularies, in order of preference. Nothing is loaded until it is asked for."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(dict.fromkeys(name.lower() for name in names)) or shelf.defaults()
        if shelf.STARTER in self.names:
            from .adding import add_starter

            add_starter()
        self.indexes = [shelf.open_index(name) for name in self.names]
        self.concept = lru_cache(50_000)(self._concept)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for index in self.indexes:
            index.close()
        if aat := self.__dict__.pop("_aat", None):
            aat.close()

    @property
    def edition(self) -> str:
        """A value that changes whenever one of the vocabularies is replaced."""
        return words.digest(*(index.name + index.about.checksum for index in self.indexes))

    @property
    def looked_up(self) -> list[Index]:
        """Those that hold only what their service has been asked about."""
        return [index for index in self.indexes if index.about.way == LOOKUP]

    def _concept(self, uri: str) -> Concept | None:
        return next(filter(None, (index.concept(uri) for index in self.indexes)), None)

    def retired(self, uri: str) -> Concept | None:
        return next(filter(None, (index.retired(uri) for index in self.indexes)), None)

    def successors(self, uri: str) -> list[str]:
        """Give the URIs that stand in place of a retired one, through any that were retired in turn."""
        line = hierarchy.with_ancestors([uri], self.retired)
        return list(dict.fromkeys(each for concept in line.values() for each in concept.parents if each not in line))

    def begins(self, key: str) -> bool:
        """Tell whether any label's key is this one or goes on from it."""
        return any(index.begins(key) for index in self.indexes)

    def labelled(self, key: str) -> list[tuple[str, Concept]]:
        """Find the labels with this key, each with its concept."""
        return [(concept.labels[i], concept) for index in self.indexes for concept, i in index.labelled(key)]

    def preference(self, vocabulary: str) -> int:
        """Rank a vocabulary. One file may hold concepts of several publishers, which rank in their usual order."""
        order = [*self.names, *PUBLISHED, vocabulary]
        return order.index(vocabulary)

    def path(self, concept: Concept) -> list[Concept]:
        return hierarchy.path(concept, self.concept)

    def narrower(self, uri: str, limit: int = 60) -> list[Concept]:
        """Give the concepts just under one, looking through guide terms."""
        found: list[Concept] = []
        waiting, seen = [uri], {uri}
        while waiting and len(found) < limit:
            above = waiting.pop(0)
            for child in (c for index in self.indexes for c in index.children(above, limit) if c.uri not in seen):
                seen.add(child.uri)
                waiting.append(child.uri) if child.form == "guide" else found.append(child)
        return sorted(found[:limit], key=lambda concept: concept.label.casefold())

    def kind(self, concept: Concept) -> str:
        return hierarchy.kind(concept, self.concept)

    @cached_property
    def _aat(self) -> Index | None:
        return shelf.open_index("aat") if "aat" in shelf.names() else None

    def place_type(self, uri: str) -> Concept | None:
        """TGN's place types are concepts of AAT, which need not be among the chosen vocabularies."""
        return self.concept(uri) or (self._aat.concept(uri) if self._aat else None)

    def describe(self, concept: Concept) -> str:
        """Say what tells a concept from others of its name: its dates, its type of place, or its parents."""
        return hierarchy.describe(concept, self.place_type)

    def facets(self) -> list[str]:
        return sorted({_facet_name(facet) for index in self.indexes for facet in index.facets().values()})

    def search(self, text: str, limit: int = 20) -> list[Concept]:
        """Give the concepts of `matches`."""
        return [match.concept for match in self.matches(text, limit)]

    def matches(self, text: str, limit: int = 20, *, vocabulary: str = "", facet: str = "") -> list[Match]:
        """Find concepts by id or URI, or by the beginnings of their words, perhaps in one vocabulary or facet."""
        indexes = [index for index in self.indexes if vocabulary.lower() in ("", index.name)]
        identified = [match for uri in published.uris_for(text, self.names) for match in self._identified(uri)]
        if identified and not text.strip().isdigit():
            return identified
        scope: Shelf = self._facet(facet, indexes) if facet else [(index, None) for index in indexes]
        found = [match for match in search.find(scope, text, limit, self.describe) if match not in identified]
        return (identified + found)[:limit]

    def _identified(self, uri: str) -> list[Match]:
        if concept := self.concept(uri):
            return [Match(concept, concept.label)]
        return [Match(new, new.label, replaces=uri) for new in filter(None, map(self.concept, self.successors(uri)))]

    def _facet(self, name: str, indexes: list[Index]) -> Shelf:
        every = [(index, number, facet) for index in indexes for number, facet in index.facets().items()]
        found = [(i, number) for i, number, facet in every if words.key(facet.label).startswith(words.key(name))]
        if not found:
            choices = ", ".join(sorted(_facet_name(facet) for *_, facet in every)) or "none, in these vocabularies"
            raise InputError(f'There is no facet "{name}". The facets are: {choices}.')
        return found

    def look_up(self, index: Index, questions: Iterable[str], progress: Progress = silent) -> None:
        """Ask a vocabulary's service about those of some names and URIs that are new to it."""
        from .services import names

        try:
            names.ask(index, questions, progress)
        finally:
            self.concept.cache_clear()

    def why_none(self, text: str, *, was_asked: bool) -> str:
        """Explain a search that found nothing."""
        for uri in published.uris_for(text, self.names):
            if retired := self.retired(uri):
                instead = f" See {' or '.join(self.successors(uri))}, which is not on this computer."
                return f"“{retired.label or uri}” has been retired.{instead if retired.parents else ''}"
        unasked = "" if was_asked else ", ".join(index.name.upper() for index in self.looked_up)
        return f"Nothing on this computer matches. Not asked: {unasked}." if unasked else "No concept matches."

    def ask(self, text: str) -> list[str]:
        """Put a name, id or URI to the services that names are looked up in. Say which could not be asked."""
        failures = []
        for index in self.looked_up if words.fold(text) else ():
            from .services import names

            uris = published.uris_for(text, self.names)
            try:
                if own := [uri for uri in uris if published.publisher(uri) == index.name]:
                    names.ask(index, own, patient=False)
                elif "://" not in text and not any(map(published.publisher, uris)):
                    names.search(index, " ".join(text.split()[: search.MAX_WORDS]))
            except UnavailableError as error:
                failures.append(f"{error} {index.name.upper()} may have more.")
        self.concept.cache_clear()
        return failures


def _facet_name(facet: Concept) -> str:
    return facet.label.removesuffix(" Facet")
