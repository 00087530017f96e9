"""The search index: derived from the project, and kept up with it work by work.

`texts` has each work's words in a column for each category and role, so a filter is part of the match. `holdings` has
its concepts with all their ancestors. `kin` leads from a concept to the collection's words for it or anything under it.
"""

import json
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import ontology

from ..analysis.network import Array
from ..errors import ProjectError
from ..storage.packing import pack
from .grammar import Word
from .reader import SIZE, Line, Reading, units

FORMAT = 1
RECORD = "record"
_SCALE = 400  # a unit vector's parts are seldom over 0.3, and are kept in a byte each


def columns() -> list[str]:
    model = ontology.model()
    return [RECORD, *model.categories, *model.roles]


class Entry(NamedTuple):
    """A work as it is indexed. `categories` has those of each line, and `terms` the weight of each label's key."""

    number: int
    key: str
    reading: Reading
    categories: list[list[str]]
    record: list[str]
    terms: dict[str, float]
    pairs: list[str]


@contextmanager
def opened(folder: Path) -> Iterator["Index"]:
    """Open an index. One that proves damaged is dropped, so that the next search makes it again."""
    try:
        with closing(Index(folder)) as index:
            index.check()
            yield index
    except sqlite3.OperationalError as error:
        raise ProjectError(f"The search index in {folder} failed: {error}. Check that the disk has room.") from error
    except sqlite3.DatabaseError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise ProjectError(
            "The search index was damaged. No data is lost: search again, and it is made anew."
        ) from error


class Index:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._vectors = folder / "vectors"
        self.database = sqlite3.connect(folder / "index.sqlite", timeout=60, check_same_thread=False)

    def check(self) -> None:
        self.database.execute("PRAGMA cache_size = -64000")
        if not self.database.execute("SELECT 1 FROM sqlite_master").fetchone():
            self._create()
        elif self.size and (not self._vectors.exists() or self._vectors.stat().st_size < self.size * SIZE * 4):
            raise sqlite3.DatabaseError("its vectors are cut short")

    def _create(self) -> None:
        self._vectors.touch()
        self.database.executescript(f"""
            PRAGMA journal_mode = WAL;
            BEGIN IMMEDIATE;
            CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value);
            CREATE TABLE IF NOT EXISTS readings (number INTEGER PRIMARY KEY, digest, lines, vectors);
            CREATE TABLE IF NOT EXISTS entries (number INTEGER PRIMARY KEY, key, facts);
            CREATE TABLE IF NOT EXISTS concepts (id INTEGER PRIMARY KEY, uri UNIQUE, label, is_guide);
            CREATE TABLE IF NOT EXISTS links (parent, child, PRIMARY KEY (parent, child)) WITHOUT ROWID;
            CREATE INDEX IF NOT EXISTS links_by_child ON links (child);
            CREATE TABLE IF NOT EXISTS kin (uri, steps, key, PRIMARY KEY (uri, key)) WITHOUT ROWID;
            CREATE VIRTUAL TABLE IF NOT EXISTS texts USING fts5({", ".join(columns())});
            CREATE VIRTUAL TABLE IF NOT EXISTS holdings USING fts5({", ".join(ontology.model().roles)}, detail=column);
            CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5vocab(texts, row);
            COMMIT;""")

    def close(self) -> None:
        self.database.close()

    def _values(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self.database.execute(query, values)]

    # Writing

    def state(self, name: str) -> Any:
        return next(iter(self._values("SELECT value FROM state WHERE name = ?", name)), None)

    def set_state(self, name: str, value: object) -> None:
        self.database.execute("REPLACE INTO state VALUES (?, ?)", (name, value))

    def has_read(self, number: int, digest: str) -> bool:
        return bool(self._values("SELECT 1 FROM readings WHERE number = ? AND digest = ?", number, digest))

    def save_reading(self, number: int, digest: str, reading: Reading) -> None:
        small = np.clip(np.rint(reading.vectors * _SCALE), -127, 127).astype(np.int8)
        row = (number, digest, pack(reading.lines), small.tobytes())
        self.database.execute("REPLACE INTO readings VALUES (?, ?, ?, ?)", row)
        with self._vectors.open("r+b") as file:
            file.seek((number - 1) * SIZE * 4)
            file.write(units(reading.vectors.sum(axis=0)).tobytes())

    def save_entry(self, entry: Entry, texts: dict[str, list[str]], holdings: dict[str, list[str]]) -> None:
        self.database.execute("REPLACE INTO entries VALUES (?, ?, ?)", (entry.number, entry.key, pack(entry[3:])))
        for table, own in (("texts", texts), ("holdings", holdings)):
            self.database.execute(f"DELETE FROM {table} WHERE rowid = ?", (entry.number,))
            statement = f"INSERT INTO {table} ({', '.join(['rowid', *own])}) VALUES (?{', ?' * len(own)})"
            self.database.execute(statement, (entry.number, *map(" ".join, own.values())))

    def save_concept(self, uri: str, label: str, is_guide: bool) -> int:
        statement = "INSERT INTO concepts VALUES (NULL, ?1, ?2, ?3) ON CONFLICT DO UPDATE SET label = ?2 RETURNING id"
        return int(self._values(statement, uri, label, is_guide)[0])

    def save_links(self, child: int, parents: Iterable[int]) -> None:
        self.database.executemany("INSERT OR IGNORE INTO links VALUES (?, ?)", ((parent, child) for parent in parents))

    def save_kin(self, key: str, above: dict[str, int]) -> None:
        rows = ((uri, steps, key) for uri, steps in above.items())
        self.database.executemany(
            "INSERT INTO kin VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET steps = min(steps, ?2)", rows
        )

    def start_afresh(self, size: int) -> None:
        """Drop all but the readings of the first works, which take longest to make."""
        for table in ("state", "entries", "concepts", "links", "kin", "texts", "holdings"):
            self.database.execute(f"DELETE FROM {table}")
        self.database.execute("DELETE FROM readings WHERE number > ?", (size,))

    # Reading

    @property
    def size(self) -> int:
        return int(self._values("SELECT max(number) FROM entries")[0] or 0)

    def vectors(self) -> Array:
        """Give each work's mean vector, in order."""
        return np.asarray(np.memmap(self._vectors, np.float32, "r", shape=(self.size, SIZE)))

    def reading(self, number: int) -> Reading:
        lines, small = self.database.execute(
            "SELECT lines, vectors FROM readings WHERE number = ?", (number,)
        ).fetchone()
        own = [Line(text, start, end, list(map(Word._make, words))) for text, start, end, words in json.loads(lines)]
        return Reading(own, units(np.frombuffer(small, np.int8).reshape(-1, SIZE).astype(np.float32)))

    def key(self, number: int) -> str:
        return str(self._values("SELECT key FROM entries WHERE number = ?", number)[0])

    def entry(self, number: int) -> Entry:
        key, facts = self.database.execute("SELECT key, facts FROM entries WHERE number = ?", (number,)).fetchone()
        return Entry(number, key, self.reading(number), *json.loads(facts))

    def frequency(self, key: str) -> int:
        """Count the works that have a word."""
        return int(sum(self._values("SELECT doc FROM words WHERE term = ?", key)))

    def best(self, expression: str, limit: int) -> list[int]:
        return self._values("SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT ?", expression, limit)

    def having(self, table: str, expression: str) -> list[int]:
        return self._values(f"SELECT rowid FROM {table} WHERE {table} MATCH ?", expression)

    def count(self, expression: str) -> int:
        return int(self._values("SELECT count(*) FROM holdings WHERE holdings MATCH ?", expression)[0])

    def kin(self, uri: str, most_steps: int = 100) -> Iterator[tuple[str, int]]:
        return self.database.execute("SELECT key, steps FROM kin WHERE uri = ? AND steps <= ?", (uri, most_steps))

    def concept(self, uri: str) -> tuple[int, str] | None:
        return self.database.execute("SELECT id, label FROM concepts WHERE uri = ?", (uri,)).fetchone()  # type: ignore[no-any-return]

    def parent(self, child: int) -> tuple[int, str, str, bool] | None:
        query = "SELECT id, uri, label, is_guide FROM links JOIN concepts ON id = parent WHERE child = ?"
        return self.database.execute(query, (child,)).fetchone()  # type: ignore[no-any-return]

    def children(self, parent: int) -> list[tuple[int, str, str, bool]]:
        """Give the concepts just under one, or under 0 those at the top."""
        query = "SELECT id, uri, label, is_guide FROM links JOIN concepts ON id = child WHERE parent = ?"
        return self.database.execute(query, (parent,)).fetchall()
