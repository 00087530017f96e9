"""Large projects for timing."""

import sqlite3
from contextlib import closing
from pathlib import Path


def multiply(folder: Path, times: int) -> None:
    """Copy the stored works with their text, terms and decisions, which takes less time than proposing for each."""
    with closing(sqlite3.connect(folder / "limner.sqlite")) as database, database:
        works = database.execute("SELECT count(*) FROM works").fetchone()[0]
        name, number = "{} || '~' || n", f"{{}} + n * {works}"
        changes = {
            "works": {"number": number, "key": name, "id": name},
            "passages": {"work": name},
            "terms": {"work": name},
            "decisions": {"number": "NULL", "work": name},
            "progress": {"number": number, "key": name},
            "listed": {"work": number},
            "original_rows": {"number": number, "work": name},
        }
        database.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        database.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(1, times)])
        for table, own in changes.items():
            columns = [own.get(row[1], "{}").format(row[1]) for row in database.execute(f"PRAGMA table_info({table})")]
            of_works = "WHERE work NOT NULL" * (table == "original_rows")
            database.execute(
                f"INSERT INTO {table} SELECT {', '.join(columns)} FROM copies CROSS JOIN {table} {of_works}"
            )
