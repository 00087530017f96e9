"""Writing a vocabulary's index, which is one SQLite file."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from .. import words
from ..records import Concept
from ..storage import packing
from .entries import FACET, RETIRED, Entry

FORMAT_VERSION = 2
QUALIFYING = "¶"  # marks the words of a qualifier, which narrow a search but find nothing by themselves
# `keys` has labels as prose would write them. `labels` has all, numbered from the briefest, which is the order in
# which `search` finds them. `asked` has the names and URIs that a service has answered for.
_TABLES = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE about (about TEXT);
CREATE TABLE concepts (id INTEGER PRIMARY KEY AUTOINCREMENT, uri TEXT, parent TEXT, fullness INTEGER, concept TEXT);
CREATE TABLE retired (uri TEXT PRIMARY KEY, concept TEXT) WITHOUT ROWID;
CREATE TABLE facets (facet INTEGER, concept INTEGER, PRIMARY KEY (facet, concept)) WITHOUT ROWID;
CREATE TABLE keys (key TEXT, concept INTEGER, label INTEGER, PRIMARY KEY (key, concept, label)) WITHOUT ROWID;
CREATE TABLE labels (id INTEGER PRIMARY KEY, concept INTEGER, label INTEGER);
CREATE VIRTUAL TABLE search USING fts5 (
    words, content = '', detail = none, columnsize = 0, tokenize = ascii, prefix = '1 2 3');
CREATE TABLE words (word TEXT PRIMARY KEY, labels INTEGER) WITHOUT ROWID;
CREATE TABLE asked (question TEXT PRIMARY KEY) WITHOUT ROWID;
"""
_FILING = """
CREATE UNIQUE INDEX IF NOT EXISTS by_uri ON concepts (uri);
CREATE INDEX IF NOT EXISTS by_parent ON concepts (parent) WHERE parent NOT NULL;
INSERT OR IGNORE INTO keys SELECT key, concept, label FROM staged_keys ORDER BY key;
CREATE TEMP TABLE ranked AS SELECT concept, label, words FROM staged ORDER BY rank;
INSERT INTO search (rowid, words) SELECT rowid + {last}, words FROM ranked;
INSERT INTO labels SELECT rowid + {last}, concept, label FROM ranked;
REPLACE INTO words SELECT term, doc FROM terms
"""
_UNDER_FACETS = """
WITH RECURSIVE under (facet, id, uri) AS (
    SELECT id, id, uri FROM concepts WHERE id IN (SELECT concept FROM facets WHERE facet = 0)
    UNION SELECT facet, child.id, child.uri FROM under JOIN concepts child ON child.parent = under.uri)
INSERT OR IGNORE INTO facets SELECT facet, id FROM under ORDER BY facet, id
"""
_STAGING = (
    "CREATE TEMP TABLE staged (concept INTEGER, label INTEGER, rank INTEGER, words TEXT)",
    "CREATE TEMP TABLE staged_keys (key TEXT, concept INTEGER, label INTEGER)",
    "CREATE VIRTUAL TABLE temp.terms USING fts5vocab (main, search, row)",
)


class Writer:
    """Adds to an index. `checksum` is that of what this writer has added."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self._digest = database, hashlib.sha256()

    @property
    def checksum(self) -> str:
        return self._digest.hexdigest()

    def add(self, entries: Iterable[Entry]) -> None:
        run, many = self._database.execute, self._database.executemany
        for statement in _STAGING:
            run(statement)
        number = run("SELECT ifnull(max(seq), 0) FROM sqlite_sequence").fetchone()[0]
        entries = iter(entries)
        while batch := list(islice(entries, 200)):
            concepts, labels, keys = [], [], []
            for concept, standing in batch:
                packed = packing.pack(concept)
                self._digest.update(f"{standing}{packed}".encode())
                if standing == RETIRED:
                    run("REPLACE INTO retired VALUES (?, ?)", (concept.uri, packed))
                    continue
                number += 1
                # A facet for people or places would hold them all, so only plain concepts are filed under one.
                parent = concept.parents[0] if concept.parents and concept.form in ("concept", "guide") else None
                concepts.append((number, concept.uri, parent, concept.fullness, packed))
                if standing == FACET and concept.vocabulary not in ("tgn", "ulan"):
                    run("INSERT INTO facets VALUES (0, ?)", (number,))
                if concept.form != "guide":
                    for i, label in enumerate(concept.labels):
                        labels.append((number, i, _rank(label, i, concept), _searchable(label)))
                        if concept.is_in_prose(i):
                            keys += [(key, number, i) for key in _keys(label, concept)]
            many("REPLACE INTO concepts VALUES (?, ?, ?, ?, ?)", concepts)
            many("INSERT INTO staged VALUES (?, ?, ?, ?)", labels)
            many("INSERT INTO staged_keys VALUES (?, ?, ?)", keys)
        last = run("SELECT ifnull(max(id), 0) FROM labels").fetchone()[0]
        for statement in _FILING.format(last=last).split(";"):
            run(statement)
        run(_UNDER_FACETS)

    def forget(self, uris: Iterable[str]) -> None:
        """Drop concepts. Their labels stay behind and lead nowhere, since no number is used twice."""
        for table in ("concepts", "retired"):
            self._database.executemany(f"DELETE FROM {table} WHERE uri = ?", [(uri,) for uri in uris])

    def note_asked(self, questions: Iterable[str]) -> None:
        self._database.executemany("REPLACE INTO asked VALUES (?)", [(question,) for question in questions])

    def forget_asked(self) -> None:
        self._database.execute("DELETE FROM asked")

    def describe(self, **about: Any) -> int:
        """Record where the vocabulary came from, and give the number of its concepts."""
        old = self._database.execute("SELECT about FROM about").fetchone()
        size: int = self._database.execute("SELECT count(*) FROM concepts").fetchone()[0]
        about = (json.loads(old[0]) if old else {}) | about | {"size": size}
        self._database.execute("REPLACE INTO about (rowid, about) VALUES (1, ?)", (json.dumps(about),))
        return size


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """Change an index wholly or not at all. A new one has no journal, so it must be a draft."""
    is_new = not path.exists()
    with closing(sqlite3.connect(path, timeout=60)) as database:
        if is_new:
            database.executescript(_TABLES)
        with database:
            database.execute("BEGIN IMMEDIATE")
            yield Writer(database)


def _rank(label: str, position: int, concept: Concept) -> int:
    """Put the brief before the long, then headings before variants, then the well known before the obscure."""
    return len(label.partition(" (")[0]) * 2000 + (position > 0) * 1000 - min(concept.fullness, 999)


def _searchable(label: str) -> str:
    """The search table folds plain letters by itself. "d'Este" is filed as one word and as two."""
    if label.isascii() and "'" not in label and "(" not in label:
        return label
    bare = words.bare(label)
    apart = bare.replace("'", " ").replace("’", " ")
    qualifier = (QUALIFYING + word for word in words.fold(words.qualifier(label)).split())
    return " ".join([words.fold(bare if apart == bare else f"{bare} {apart}"), *qualifier])


def _keys(label: str, concept: Concept) -> set[str]:
    """File a label as prose would write it, unless it is subdivided. File a person by surname too."""
    keys = {words.key(label if "--" in label else words.natural(label))}
    if concept.form == "person":
        parts, _ = words.name_parts(label)
        keys |= {words.name_key(parts), words.name_key(parts[-1:])}
    return keys


def entries_of_format_1(path: Path) -> Iterator[Entry]:
    """Read an index of the first format, which knew of a label's language only whether to look for it in prose."""
    with closing(sqlite3.connect(path)) as old:
        query = """SELECT c.concept, l.labels FROM concepts c LEFT JOIN
                   (SELECT concept, json_group_array(label) labels FROM labels GROUP BY concept) l
                   ON l.concept = c.id"""
        for packed, labels in old.execute(query):
            concept, in_prose = packing.concept(packed), json.loads(labels or "[]")
            concept = concept._replace(languages=tuple("" if each in in_prose else "und" for each in concept.labels))
            yield Entry(concept, FACET if concept.form == "guide" and not concept.parents else "")
