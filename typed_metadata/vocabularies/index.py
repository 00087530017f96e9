"""One vocabulary's index: a SQLite file that is written once and then only read."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from itertools import islice
from pathlib import Path

from .. import words
from ..errors import InputError, UnavailableError
from ..progress import Progress
from ..records import Concept
from ..storage import packing

FORMAT_VERSION = 1
_TABLES = f"""
PRAGMA journal_mode = OFF;
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE about (source TEXT, checksum TEXT, added TEXT, size INTEGER);
CREATE TABLE concepts (id INTEGER PRIMARY KEY, uri TEXT, concept TEXT);
CREATE TABLE labels (key TEXT, label TEXT, concept INTEGER);
CREATE VIRTUAL TABLE search USING fts5 (labels, content = '', detail = none, columnsize = 0);
"""


def build(
    path: Path, entries: Iterable[tuple[Concept, set[str]]], source: str, checksum: str, progress: Progress
) -> None:
    """Index concepts, each given with the labels that are for search only."""
    numbered, size = enumerate(entries, 1), 0
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(_TABLES)
        while batch := list(islice(numbered, 5000)):
            concepts, labels, texts = [], [], []
            for size, (concept, foreign) in batch:
                concepts.append((size, concept.uri, packing.pack(concept)))
                if concept.form != "guide":
                    every = (concept.label, *concept.variants)
                    texts.append((size, words.fold(" ".join(every))))
                    labels += [
                        (key, label, size) for label in every if label not in foreign for key in _keys(label, concept)
                    ]
            database.executemany("INSERT INTO concepts VALUES (?, ?, ?)", concepts)
            database.executemany("INSERT INTO labels VALUES (?, ?, ?)", labels)
            database.executemany("INSERT INTO search (rowid, labels) VALUES (?, ?)", texts)
            progress("Indexing concepts", size, None)
        if not size:
            raise InputError(f"{source} holds no SKOS concepts. Each needs a URI and a skos:prefLabel.")
        database.execute("CREATE UNIQUE INDEX by_uri ON concepts (uri)")
        database.execute("CREATE INDEX by_key ON labels (key)")
        database.execute("INSERT INTO about VALUES (?, ?, date('now'), ?)", (source, checksum, size))


def _keys(label: str, concept: Concept) -> set[str]:
    """File a label as prose would write it, unless it is subdivided. File a person by surname too."""
    keys = {words.key(label if "--" in label else words.natural(label))}
    if concept.form == "person":
        parts, _ = words.name_parts(label)
        keys |= {words.name_key(parts), words.name_key(parts[-1:])}
    return keys


class Index:
    """An indexed vocabulary."""

    def __init__(self, path: Path) -> None:
        self.name = path.stem
        self._database = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, check_same_thread=False)
        try:
            if self._database.execute("PRAGMA user_version").fetchone()[0] != FORMAT_VERSION:
                raise sqlite3.DatabaseError("another version of Limner made it")
            about: tuple[str, str, str, int] = self._database.execute("SELECT * FROM about").fetchone()
        except sqlite3.DatabaseError as error:
            self.close()
            raise UnavailableError(
                f"The index of {self.name} cannot be read ({error}). Make it again with: limner vocab add {self.name}"
            ) from error
        self.source, self.checksum, self.added, self.size = about

    def close(self) -> None:
        self._database.close()

    def concept(self, uri: str) -> Concept | None:
        row = self._database.execute("SELECT concept FROM concepts WHERE uri = ?", (uri,)).fetchone()
        return packing.concept(row[0]) if row else None

    def labelled(self, key: str) -> list[tuple[str, Concept]]:
        """Find the labels with this key, each with its concept."""
        query = (
            "SELECT label, c.concept FROM labels l JOIN concepts c ON c.id = l.concept WHERE key = ? ORDER BY l.rowid"
        )
        return [(label, packing.concept(concept)) for label, concept in self._database.execute(query, (key,))]

    def begins(self, key: str) -> bool:
        """Tell whether any label's key is this one or goes on from it."""
        query = "SELECT 1 FROM labels WHERE key >= ?1 AND key < ?1 || '!' LIMIT 1"
        return bool(self._database.execute(query, (key,)).fetchone())

    def search(self, text: str, limit: int) -> list[Concept]:
        """Find concepts whose labels have a word that starts with each word of the text, the briefest first."""
        prefixes = " ".join(f"{json.dumps(word, ensure_ascii=False)}*" for word in words.fold(text).split())
        query = """SELECT concept FROM concepts WHERE id IN (SELECT rowid FROM search WHERE search MATCH ? LIMIT 5000)
                   ORDER BY length(json_extract(concept, '$[1]')), id LIMIT ?"""
        return [packing.concept(row[0]) for row in self._database.execute(query, (prefixes, limit))] if prefixes else []
