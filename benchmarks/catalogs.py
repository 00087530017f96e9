"""Large catalogs and projects for timing."""

import csv
import random
import re
import sqlite3
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from timing import timed

from typed_metadata import Project

ACCEPTED = 5
_WORD, _SENTENCE = re.compile(r"\b[a-z]{4,}\b"), re.compile(r"[^.\n]+")
_SYLLABLES = [consonant + vowel for consonant in "bdfglmnprstv" for vowel in "aeiou"]


def write_sheet(path: Path, shared: Path, count: int) -> None:
    """Make distinct texts of a real catalog's, so that no cache gains by a repeat.

    Each sentence has a word swapped for one drawn from the whole catalog, and each work a name that no other has.
    """
    with (shared / "bench/terms/walters/all.csv").open(encoding="utf-8", newline="") as source:
        rows = list(csv.DictReader(source))
    draw, pool = random.Random(0), [word for row in rows for word in _WORD.findall(row["description"])]
    draw.shuffle(rows)

    def varied(sentence: re.Match[str]) -> str:
        word = draw.choice(list(_WORD.finditer(sentence[0])) or [None])
        return sentence[0][: word.start()] + draw.choice(pool) + sentence[0][word.end() :] if word else sentence[0]

    with path.open("w", encoding="utf-8", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["id", "title", "description"])
        for n, row in enumerate(islice(cycle(rows), count)):
            name = "".join(_SYLLABLES[n // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(4)).title()
            sheet.writerow([n, f"{row['title']} {n}", f"{_SENTENCE.sub(varied, row['description'])} {name} owned it."])


def likeliest(project: Project) -> list[tuple[str, str]]:
    """Give the keys of each work and its first terms."""
    return [(work.key, term.key) for work in project.works(include_proposed=True) for term in work.terms[:ACCEPTED]]


def reviewed(shared: Path, scratch: Path, count: int) -> Path:
    """Make a project with proposals from AAT, the likeliest of them accepted."""
    timed("vocab add aat", "vocab", "add", "aat", "--from", shared / "vocab/aat.nt.gz")
    write_sheet(scratch / "sheet.csv", shared, count)
    with Project(scratch / "distinct") as project:
        project.import_files(scratch / "sheet.csv")
        project.base = "https://example.org/collection/"
        project.propose()
        project.together.decide(likeliest(project), accept=True)
    return project.folder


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
