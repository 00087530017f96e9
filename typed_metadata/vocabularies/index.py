"""Reading one vocabulary's index."""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import UnavailableError
from ..records import Concept
from ..storage import packing
from .indexing import FORMAT_VERSION
from .published import LICENCES, PUBLISHED

FILES, SPARQL, LOOKUP = "download", "sparql", "lookup"
_IN_FACET = "(?2 IS NULL OR EXISTS (SELECT 1 FROM facets WHERE facet = ?2 AND facets.concept = c.id))"


class About(NamedTuple):
    """Where an index came from, and how. `checksum` changes with its content, and `fingerprint` with its files."""

    sources: list[str]
    way: str
    added: str
    checksum: str
    fingerprint: str = ""
    licence: str = ""
    size: int = 0


class Index:
    """An indexed vocabulary. Labels come back as their concept and their place among its labels."""

    def __init__(self, path: Path) -> None:
        self.name, self.path = path.stem, path
        self._database = sqlite3.connect(path, timeout=60, check_same_thread=False)
        try:
            if self._database.execute("PRAGMA user_version").fetchone()[0] != FORMAT_VERSION:
                raise sqlite3.DatabaseError("a newer Limner made it, or it is damaged")
            self.about = About(**json.loads(self._database.execute("SELECT about FROM about").fetchone()[0]))
        except sqlite3.DatabaseError as error:
            self.close()
            remedy = f"limner vocab add {self.name}{' --from FILE' * (self.name not in PUBLISHED)}"
            raise UnavailableError(
                f"The index of {self.name} cannot be read ({error}). Make it again with: {remedy}"
            ) from error

    @property
    def licence(self) -> str:
        address = PUBLISHED[self.name].licence if self.name in PUBLISHED else self.about.licence
        return LICENCES.get(address, address or "licence not stated")

    @property
    def answers(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM asked").fetchone()[0])

    def close(self) -> None:
        self._database.close()

    def concept(self, uri: str) -> Concept | None:
        row = self._database.execute("SELECT concept FROM concepts WHERE uri = ?", (uri,)).fetchone()
        return packing.concept(row[0]) if row else None

    def children(self, uri: str, limit: int) -> list[Concept]:
        query = "SELECT concept FROM concepts WHERE parent = ? LIMIT ?"
        return [packing.concept(concept) for (concept,) in self._database.execute(query, (uri, limit))]

    def retired(self, uri: str) -> Concept | None:
        """Give a retired concept, with its successors as its parents."""
        row = self._database.execute("SELECT concept FROM retired WHERE uri = ?", (uri,)).fetchone()
        return packing.concept(row[0]) if row else None

    def _labels(self, query: str, *values: object) -> list[tuple[Concept, int]]:
        return [(packing.concept(concept), label) for concept, label in self._database.execute(query, values)]

    def labelled(self, key: str) -> list[tuple[Concept, int]]:
        """Find the labels with this key."""
        return self._labels(
            "SELECT c.concept, label FROM keys k JOIN concepts c ON c.id = k.concept WHERE key = ?", key
        )

    def best_known(self, key: str, facet: int | None, limit: int) -> list[tuple[Concept, int]]:
        """Find the labels with this key whose concepts have the fullest entries."""
        query = f"""SELECT c.concept, min(label) FROM keys k JOIN concepts c ON c.id = k.concept
                    WHERE key = ?1 AND {_IN_FACET} GROUP BY k.concept ORDER BY fullness DESC LIMIT ?3"""
        return self._labels(query, key, facet, limit)

    def begins(self, key: str) -> bool:
        """Tell whether any label's key is this one or goes on from it."""
        query = "SELECT 1 FROM keys WHERE key >= ?1 AND key < ?1 || '!' LIMIT 1"
        return bool(self._database.execute(query, (key,)).fetchone())

    def matching(self, expression: str, facet: int | None, limit: int) -> list[tuple[Concept, int]]:
        """Find the briefest labels that satisfy an FTS5 expression."""
        query = f"""SELECT c.concept, l.label FROM search
                    CROSS JOIN labels l ON l.id = search.rowid CROSS JOIN concepts c ON c.id = l.concept
                    WHERE search MATCH ?1 AND {_IN_FACET} LIMIT ?3"""
        return self._labels(query, expression, facet, limit)

    def beginnings(self, spellings: str) -> dict[str, int]:
        """Weigh each of a JSON list of spellings by the labels with a word that begins with it, or better, is it."""
        query = """SELECT value, sum(labels * iif(word = value, 20, 1)) FROM json_each(?) CROSS JOIN words
                   WHERE word >= value AND word < value || x'f5' GROUP BY value"""
        return dict(self._database.execute(query, (spellings,)))

    def facets(self) -> dict[int, Concept]:
        query = "SELECT c.id, c.concept FROM facets f JOIN concepts c ON c.id = f.concept WHERE facet = 0"
        return {number: packing.concept(concept) for number, concept in self._database.execute(query)}

    def unasked(self, questions: Iterable[str]) -> list[str]:
        """Give those names and URIs that the service has not answered for."""
        query = "SELECT value FROM json_each(?) WHERE value NOT IN asked"
        return [question for (question,) in self._database.execute(query, (json.dumps(list(questions)),))]
