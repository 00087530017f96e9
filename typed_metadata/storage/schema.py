"""The project file's format, as the steps that build it.

A project's format version is the number of steps applied to it. To change the format, add a step: never edit one.
"""

import sqlite3

from ..errors import ProjectError

APPLICATION_ID = int.from_bytes(b"LMNR")

MIGRATIONS: list[list[str]] = [
    [
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE sources (number INTEGER PRIMARY KEY, name TEXT NOT NULL)",
        """CREATE TABLE works (
            number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, source INTEGER NOT NULL REFERENCES sources,
            analysed TEXT, id TEXT NOT NULL, title TEXT NOT NULL, creator TEXT NOT NULL, date TEXT NOT NULL,
            medium TEXT NOT NULL, culture TEXT NOT NULL, subjects TEXT NOT NULL, images TEXT NOT NULL,
            original TEXT NOT NULL, UNIQUE (source, id))""",
        "CREATE INDEX works_by_id ON works (id)",
        "CREATE INDEX works_by_title ON works (title)",
        """CREATE TABLE passages (
            work TEXT NOT NULL REFERENCES works (key), position INTEGER NOT NULL, key TEXT NOT NULL,
            kind TEXT NOT NULL, text TEXT NOT NULL, citation TEXT NOT NULL, refs TEXT NOT NULL,
            sentences TEXT NOT NULL, PRIMARY KEY (work, position))""",
        """CREATE TABLE terms (
            work TEXT NOT NULL REFERENCES works (key), key TEXT NOT NULL, uri TEXT, label TEXT NOT NULL,
            vocabulary TEXT NOT NULL, role TEXT NOT NULL, kind TEXT NOT NULL, score REAL NOT NULL,
            status TEXT NOT NULL, reason TEXT NOT NULL, evidence TEXT NOT NULL, rivals TEXT NOT NULL,
            PRIMARY KEY (work, key)) WITHOUT ROWID""",
        "CREATE TABLE concepts (uri TEXT PRIMARY KEY, concept TEXT NOT NULL)",
        """CREATE TABLE decisions (
            number INTEGER PRIMARY KEY, work TEXT NOT NULL REFERENCES works (key), action TEXT NOT NULL,
            subject TEXT NOT NULL, label TEXT NOT NULL, change TEXT NOT NULL, reviewer TEXT NOT NULL,
            at TEXT NOT NULL, seconds REAL, reason TEXT NOT NULL, token TEXT UNIQUE)""",
        "CREATE INDEX decisions_by_work ON decisions (work)",
        *(
            f"""CREATE TRIGGER no_{change.lower()}_of_decisions BEFORE {change} ON decisions
                BEGIN SELECT raise(ABORT, 'a decision is never changed'); END"""
            for change in ("UPDATE", "DELETE")
        ),
    ],
    [
        "ALTER TABLE sources ADD is_book INTEGER NOT NULL DEFAULT 0",
        "UPDATE sources SET is_book = name LIKE '%.xml' OR name LIKE '%.tei'",
        "ALTER TABLE works ADD headings TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE passages ADD origin TEXT NOT NULL DEFAULT ''",
        """CREATE TABLE prose (
            number INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL REFERENCES sources, text TEXT NOT NULL,
            citation TEXT NOT NULL)""",
        """CREATE TABLE matches (
            number INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL REFERENCES sources, name TEXT NOT NULL,
            work TEXT NOT NULL REFERENCES works (key), status TEXT NOT NULL, reason TEXT NOT NULL, offer TEXT NOT NULL,
            UNIQUE (source, name, work))""",
        "CREATE INDEX matches_by_work ON matches (work)",
        "CREATE INDEX matches_by_status ON matches (status)",
        "ALTER TABLE decisions ADD batch TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE decisions ADD trail TEXT NOT NULL DEFAULT '[]'",
        "CREATE INDEX decisions_by_batch ON decisions (batch) WHERE batch != ''",
        "CREATE INDEX decisions_by_reviewer ON decisions (reviewer)",
        """CREATE TABLE progress (
            number INTEGER PRIMARY KEY, key TEXT NOT NULL, source INTEGER NOT NULL, status TEXT NOT NULL,
            flags TEXT NOT NULL, words TEXT NOT NULL)""",
        """CREATE TABLE listed (
            work INTEGER NOT NULL, key TEXT NOT NULL, concept TEXT NOT NULL, label TEXT NOT NULL,
            vocabulary TEXT NOT NULL, role TEXT NOT NULL, categories TEXT NOT NULL, score REAL NOT NULL,
            verdict TEXT NOT NULL, PRIMARY KEY (work, key)) WITHOUT ROWID""",
        "CREATE INDEX listed_by_concept ON listed (concept, verdict, label, vocabulary)",
        """CREATE TABLE items (
            number INTEGER PRIMARY KEY, work TEXT NOT NULL REFERENCES works (key), sentence TEXT NOT NULL,
            term TEXT NOT NULL, UNIQUE (work, sentence, term))""",
        """CREATE TABLE labels (
            item INTEGER NOT NULL REFERENCES items, reviewer TEXT NOT NULL, purpose TEXT NOT NULL, labels TEXT NOT NULL,
            seconds REAL)""",
    ],
    [
        # A change to no one work is a change to all. The stamp tells this history from that of a restored copy.
        "CREATE TABLE changes (number INTEGER PRIMARY KEY, work INTEGER, stamp INTEGER NOT NULL DEFAULT (random()))",
        "INSERT INTO changes DEFAULT VALUES",
        *(
            f"CREATE TRIGGER {name} AFTER {event} BEGIN INSERT INTO changes (work) VALUES ({work}); END"
            for name, event, work in (
                ("on_new_progress", "INSERT ON progress", "new.number"),
                ("on_new_images", "UPDATE OF images ON works WHEN new.images != old.images", "new.number"),
                ("on_new_concept", "UPDATE ON concepts", "NULL"),
            )
        ),
        """CREATE TABLE originals (
            number INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER NOT NULL REFERENCES sources, name TEXT NOT NULL,
            kind TEXT NOT NULL, way TEXT NOT NULL, header_row INTEGER NOT NULL, header TEXT NOT NULL,
            content BLOB NOT NULL)""",
        """CREATE TABLE original_rows (
            original INTEGER NOT NULL REFERENCES originals ON DELETE CASCADE, number INTEGER NOT NULL, work TEXT,
            cells TEXT NOT NULL, UNIQUE (original, number))""",
        "ALTER TABLE works ADD tags TEXT NOT NULL DEFAULT ''",
        "CREATE INDEX tagged ON works (key, tags) WHERE tags != ''",
        """CREATE TABLE doubts (
            work TEXT NOT NULL, term TEXT NOT NULL, label TEXT NOT NULL, status TEXT NOT NULL, reviewer TEXT NOT NULL,
            weight REAL NOT NULL, reasons TEXT NOT NULL, seconds REAL)""",
        "CREATE INDEX doubts_by_work ON doubts (work)",
        "DELETE FROM progress WHERE status != 'new'",  # so that these works are listed again, with their doubts
        "CREATE INDEX attaching ON decisions (action) WHERE action = 'attach'",
        "CREATE INDEX original_rows_by_work ON original_rows (work, original)",
        """CREATE TABLE gaze (
            sitting TEXT NOT NULL, number INTEGER NOT NULL, reviewer TEXT NOT NULL, since REAL NOT NULL,
            until REAL NOT NULL, content BLOB NOT NULL, UNIQUE (sitting, number))""",
    ],
]


def pending(database: sqlite3.Connection) -> list[str]:
    """Give the statements that would bring a database to the current format."""
    version = database.execute("PRAGMA user_version").fetchone()[0]
    has_tables = database.execute("SELECT 1 FROM sqlite_master").fetchone()
    if has_tables and database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise sqlite3.DatabaseError("it is another program's database")
    if version > len(MIGRATIONS):
        raise ProjectError(f"This project has format {version}, from a newer Limner. Upgrade Limner to open it.")
    steps = [statement for step in MIGRATIONS[version:] for statement in step]
    return [*steps, f"PRAGMA user_version = {len(MIGRATIONS)}"] if steps else []
