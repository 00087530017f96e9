"""Reading and writing a project's records. Terms are kept as proposed or imported; decisions lie beside them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from ..errors import InputError, ProjectError
from ..records import Concept, Decision, Heading, Image, Passage, Term, Work
from ..review import state
from . import packing, schema
from .changes import Changes
from .gaze import GazeLog
from .labels import Labels
from .listing import Listing
from .matches import Matches
from .originals import Originals
from .packing import pack
from .tags import StoredTags

WAIT_SECONDS = 300  # for another's import or bulk decision, each of which is one transaction
_STANDS = """action != 'undo' AND NOT EXISTS (
    SELECT 1 FROM decisions u WHERE u.work = d.work AND u.action = 'undo' AND u.subject = CAST(d.number AS TEXT))"""
_RECORD = """id, title, creator, date, medium, culture, subjects, images, original, headings, key, source, tags,
    (SELECT is_book FROM sources WHERE sources.number = source)"""


def _outline(row: tuple[Any, ...]) -> Work:
    subjects, images, original, headings = map(json.loads, row[6:10])
    work = Work(*row[:6])
    work.source, work.tags, work.is_from_book = row[11], row[12], bool(row[13])
    work.key, work.subjects, work.headings = row[10], subjects, [Heading(*heading) for heading in headings]
    work.images, work.original = [Image(*image) for image in images], [tuple(cell) for cell in original]
    return work


class Store:
    """One connection to a project's file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._explaining():
            self._database = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        self.matches, self.listing, self.labels = Matches(self._run), Listing(self._run), Labels(self._run)
        self.changes, self.originals, self.tags = Changes(self._run), Originals(self._database), StoredTags(self._run)
        self.gaze = GazeLog(self._run)
        try:
            with self._explaining():
                self._migrate()
        except ProjectError:
            self.close()
            raise
        for setting in ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "journal_size_limit = 67108864"):
            self._run(f"PRAGMA {setting}")

    def _migrate(self) -> None:
        if schema.pending(self._database):
            self._run("PRAGMA journal_mode = WAL")
            with self.writing():
                for statement in schema.pending(self._database):
                    self._run(statement)
                for key in self.listing.unlisted():
                    self.listing.refresh(self.work(key))

    def _run(self, statement: str, values: Sequence[object] | Mapping[str, object] = ()) -> sqlite3.Cursor:
        try:
            return self._database.execute(statement, values)
        except sqlite3.DatabaseError:
            with self._explaining():
                raise

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Tell a damaged file from a full disk or a busy project, which a backup would not mend."""
        try:
            yield
        except sqlite3.OperationalError as error:
            raise self._hindrance(error) from error
        except sqlite3.DatabaseError as error:
            if type(error) is not sqlite3.DatabaseError:
                raise  # a mistake of the program's
            raise ProjectError(
                f"{self._path} cannot be opened as a project: {error}. Restore it from a backup."
            ) from error

    def _hindrance(self, error: Exception) -> ProjectError:
        return ProjectError(
            f"Could not use {self._path}: {error}. What was saved before is safe. Check that the disk has room, "
            "that you may write to it, and that no import is running."
        )

    def settle(self) -> None:
        """Write all that is saved into the file itself. Closing would too, but would not tell of a full disk."""
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def copy(self, path: Path) -> None:
        """Copy the file as it is at one moment. Others can write meanwhile."""
        with self._explaining(), closing(sqlite3.connect(path)) as copy:
            self._database.backup(copy)
            if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Make all the changes in the block, or none. A block inside another is part of that one."""
        if self._database.in_transaction:
            yield
            return
        try:
            self._run("BEGIN IMMEDIATE")
            with self._database:
                yield
        except sqlite3.OperationalError as error:
            raise self._hindrance(error) from error

    def setting(self, name: str, default: Any = None) -> Any:
        row = self._run("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else default

    def set(self, name: str, value: Any) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", (name, pack(value)))

    def source_name(self, number: int) -> str:
        return str(self._run("SELECT name FROM sources WHERE number = ?", (number,)).fetchone()[0])

    def related_sources(
        self, name: str, is_book: bool, titles: list[str], ids: list[str]
    ) -> list[tuple[int, str, int]]:
        """Give the books or catalogs that have this name, or some of these titles or ids, each with a weight."""
        query = """SELECT number, name, sum(weight) FROM sources JOIN (
                       SELECT source, 1000 AS weight FROM works WHERE title IN (SELECT value FROM json_each(?2))
                       UNION ALL SELECT source, 1 FROM works WHERE id IN (SELECT value FROM json_each(?3))
                       UNION ALL SELECT number, 0 FROM sources WHERE name = ?1
                   ) ON source = number WHERE is_book = ?4 GROUP BY number"""
        return self._run(query, (name, pack(titles), pack(ids), is_book)).fetchall()

    def titles(self, source: int) -> list[str]:
        return [title for (title,) in self._run("SELECT title FROM works WHERE source = ?", (source,))]

    def add_source(self, name: str, *, is_book: bool) -> int:
        return int(self._run("INSERT INTO sources VALUES (NULL, ?, ?) RETURNING number", (name, is_book)).fetchone()[0])

    def has_id(self, source: int, id: str) -> bool:
        return bool(self._run("SELECT 1 FROM works WHERE source = ? AND id = ?", (source, id)).fetchone())

    def outlines(self, *, of_records: bool = False) -> Iterator[Work]:
        """Give each work, or each that did not come from a book, without its passages and terms."""
        query = f"""SELECT {_RECORD} FROM works WHERE NOT (? AND source IN (SELECT number FROM sources WHERE is_book))
                    ORDER BY number"""
        return map(_outline, self._run(query, (of_records,)))

    def with_original(self, standard: str) -> Iterator[Work]:
        """Give the outline of each work that came as a record in a standard such as "vra"."""
        query = f"SELECT {_RECORD} FROM works WHERE instr(original, ?) ORDER BY number"
        return map(_outline, self._run(query, (f'["{standard}","<',)))

    def save_images(self, key: str, images: list[Image]) -> None:
        self._run("UPDATE works SET images = ? WHERE key = ?", (pack(images), key))

    def move(self, key: str, source: int, id: str) -> None:
        self._run("UPDATE works SET source = ?, id = ? WHERE key = ?", (source, id, key))

    def keys_by_id(self, source: int) -> dict[str, str]:
        return dict(self._run("SELECT id, key FROM works WHERE source = ? ORDER BY number", (source,)))

    def keys(self) -> list[str]:
        return [key for (key,) in self._run("SELECT key FROM works ORDER BY number")]

    def keys_with_terms(self) -> list[str]:
        """Give the keys of the works that came with terms, and after them those that have decisions."""
        query = """SELECT key FROM (SELECT *, key IN (SELECT work FROM decisions) AS is_decided FROM works)
                   WHERE subjects != '[]' OR headings != '[]' OR is_decided ORDER BY is_decided, number"""
        return [key for (key,) in self._run(query)]

    def keys_decided(self, action: str) -> list[str]:
        return [key for (key,) in self._run("SELECT DISTINCT work FROM decisions WHERE action = ?", (action,))]

    def count_decisions(self) -> int:
        return int(self._run("SELECT count(*) FROM decisions").fetchone()[0])

    def keys_named(self, name: str) -> list[str]:
        """Give the works with this key or id."""
        return [key for (key,) in self._run("SELECT key FROM works WHERE key = ?1 OR id = ?1", (name,))]

    def has(self, key: str) -> bool:
        return bool(self._run("SELECT 1 FROM works WHERE key = ?", (key,)).fetchone())

    def stale(self, analysis: str) -> list[str]:
        """Give the keys of the works that this analysis has not seen as they now are."""
        return [
            key for (key,) in self._run("SELECT key FROM works WHERE analysed IS NOT ? ORDER BY number", (analysis,))
        ]

    def mark(self, key: str, analysis: str | None) -> None:
        self._run("UPDATE works SET analysed = ? WHERE key = ?", (analysis, key))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """See the project in the block as it is at one moment, whatever others write."""
        self._run("SAVEPOINT reading")
        try:
            yield
        finally:
            self._run("RELEASE reading")

    def work(self, key: str, *, with_proposals: bool = True) -> Work:
        """Read a work as it is stored. Untouched proposals can be left out, for speed."""
        with self.reading():
            return self._work(key, with_proposals)

    def current(self, key: str) -> Work:
        """Read a work with its decisions applied, and without its untouched proposals."""
        return state.current(self.work(key, with_proposals=False))

    def _work(self, key: str, with_proposals: bool) -> Work:
        row = self._run(f"SELECT {_RECORD} FROM works WHERE key = ?", (key,)).fetchone()
        if not row:
            raise InputError(f'This project has no work "{key}".')
        work = _outline(row)
        query = (
            "SELECT kind, text, citation, refs, key, sentences, origin FROM passages WHERE work = ? ORDER BY position"
        )
        for kind, text, citation, refs, own_key, sentences, origin in self._run(query, (key,)):
            references = tuple(map(tuple, json.loads(refs)))
            work.passages.append(
                Passage(kind, text, citation, references, own_key, packing.sentences(sentences), origin)
            )
        query = """SELECT * FROM terms WHERE work = ?1
                   AND (?2 OR status != 'proposed' OR key IN (SELECT subject FROM decisions WHERE work = ?1))"""
        for _, *fields, evidence, rivals in self._run(query, (key, with_proposals)):
            work.terms.append(Term._make([*fields, packing.evidence(evidence), tuple(json.loads(rivals)), ""]))
        work.decisions = self.decisions_of_work(key)
        return work

    def save_record(self, work: Work, source: int) -> None:
        """Save what the source says of a work, which then needs a new analysis. A known work keeps its source."""
        fields = (work.title, work.creator, work.date, work.medium, work.culture)
        lists = map(pack, (work.subjects, work.images, work.original, work.headings))
        self._run(
            """INSERT INTO works VALUES (NULL, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
               SET (analysed, id, title, creator, date, medium, culture, subjects, images, original, headings, tags)
               = (NULL, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)""",
            (work.key, source, work.id, *fields, *lists, work.tags),
        )
        self.save_analysis(work)

    def save_analysis(self, work: Work) -> None:
        """Save a work's passages and terms."""
        self._run("DELETE FROM passages WHERE work = ?", (work.key,))
        self._database.executemany(
            "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (work.key, position, p.key, p.kind, p.text, p.citation, pack(p.references), pack(p.sentences), p.origin)
                for position, p in enumerate(work.passages)
            ),
        )
        self._run("DELETE FROM terms WHERE work = ?", (work.key,))
        self._database.executemany(
            "INSERT INTO terms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ((work.key, *term[:9], pack(term.evidence), pack(term.rivals)) for term in work.terms),
        )
        self.listing.refresh(work)

    def concept(self, uri: str) -> Concept | None:
        row = self._run("SELECT concept FROM concepts WHERE uri = ?", (uri,)).fetchone()
        return packing.concept(row[0]) if row else None

    def save_concepts(self, concepts: Iterable[Concept]) -> None:
        statement = "INSERT INTO concepts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET concept = ?2 WHERE concept != ?2"
        self._database.executemany(statement, ((c.uri, pack(c)) for c in concepts))

    def append(self, decision: Decision, token: str | None) -> None:
        row = (*decision[1:5], pack(decision.change), *decision[6:10], token, decision.batch, pack(decision.trail))
        self._run("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def _decisions(self, condition: str, *values: object) -> list[Decision]:
        return [
            Decision._make([*row[:5], json.loads(row[5]), *row[6:10], row[11], tuple(json.loads(row[12]))])
            for row in self._run(f"SELECT * FROM decisions d WHERE {condition}", values)
        ]

    def decisions_of_work(self, key: str) -> list[Decision]:
        return self._decisions("work = ? ORDER BY number", key)

    def decided_on(self, subject: str) -> list[Work]:
        """Give the works with decisions on a subject, such as the caption: only their keys and those that stand."""
        order = "(SELECT number FROM works WHERE key = d.work), number"
        found = groupby(self._decisions(f"subject = ? AND {_STANDS} ORDER BY {order}", subject), lambda d: d.work)
        return [Work(key, key=key, decisions=list(own)) for key, own in found]

    def decisions_of_batch(self, batch: str) -> list[Decision]:
        return self._decisions(f"batch = ? AND batch != '' AND {_STANDS} ORDER BY number", batch)

    def decisions_of_step(self, token: str) -> list[Decision]:
        return self._decisions("token = ? OR (batch = ? AND batch != '') ORDER BY number", token, token)

    def last_standing(self, reviewer: str) -> Decision | None:
        return next(iter(self._decisions(f"reviewer = ? AND {_STANDS} ORDER BY number DESC LIMIT 1", reviewer)), None)

    def latest_decisions(self, reviewer: str, limit: int) -> list[Decision]:
        return self._decisions("reviewer = ? ORDER BY number DESC LIMIT ?", reviewer, limit)

    def reviewers(self) -> list[str]:
        return [name for (name,) in self._run("SELECT DISTINCT reviewer FROM decisions WHERE action != 'translate'")]

    def sources(self) -> dict[int, str]:
        return dict(self._run("SELECT number, name FROM sources"))

    def keys_with(self, concept: str, word: str) -> list[str]:
        """Give the works that have a term with this key, or this text in a passage or their medium."""
        query = """SELECT work FROM terms WHERE key = ?1 UNION SELECT work FROM passages WHERE ?2 != '' AND text LIKE ?2
                   UNION SELECT key FROM works WHERE ?2 != '' AND medium LIKE ?2"""
        return [key for (key,) in self._run(query, (concept, word and f"%{word}%"))]

    def has_token(self, token: str | None) -> bool:
        return bool(self._run("SELECT 1 FROM decisions WHERE token = ?", (token,)).fetchone())

    def position(self, key: str) -> tuple[int, int]:
        """Give a work's place among the works, from 1, and how many there are. Works are never deleted."""
        query = "SELECT number, (SELECT max(number) FROM works) FROM works WHERE key = ?"
        number, count = self._run(query, (key,)).fetchone()
        return number, count

    def key_at(self, position: int) -> str | None:
        row = self._run("SELECT key FROM works WHERE number = ?", (position,)).fetchone()
        return str(row[0]) if row else None

    def has_borrowed_text(self) -> bool:
        query = "SELECT 1 FROM sources WHERE is_book UNION ALL SELECT 1 FROM decisions WHERE action = 'attach'"
        return bool(self._run(query).fetchone())

    def has_untouched_proposals(self) -> bool:
        query = """SELECT 1 FROM terms WHERE status = 'proposed'
                   AND key NOT IN (SELECT subject FROM decisions WHERE work = terms.work)"""
        return bool(self._run(query).fetchone())
