"""Making sure that each record of a file has an id of its own."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from ... import words
from ...errors import InputError
from ...records import Work


def numbered(path: Path, records: Iterable[tuple[int, Work]], unit: str = "record", remedy: str = "") -> Iterator[Work]:
    """Give the works, with a made-up id where there is none. Refuse a file that repeats an id, or has no work."""
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE ids (id, place, is_given, copy, PRIMARY KEY (id, place)) WITHOUT ROWID")
        for place, work in records:
            id, copy = work.id or _made_up(work), 1
            if not (is_given := bool(work.id)):
                last = seen.execute("SELECT copy FROM ids WHERE id = ? ORDER BY place DESC LIMIT 1", (id,)).fetchone()
                copy += last[0] if last else 0
                work.id = f"{id}-{copy}" if last else id
            seen.execute("INSERT OR IGNORE INTO ids VALUES (?, ?, ?, ?)", (id, place, is_given, copy))
            yield work
        if not seen.execute("SELECT 1 FROM ids").fetchone():
            raise InputError(f"{path} has no {unit}s. Add a {unit} for each work.")
        query = """SELECT id, group_concat(place, ', '), count(*) OVER () FROM ids WHERE is_given
                   GROUP BY id HAVING count(*) > 1 ORDER BY min(place) LIMIT 5"""
        repeats = seen.execute(query).fetchall()
    if repeats:
        listed = "; ".join(f'"{id}" in {unit}s {", ".join(places.split(", ")[:5])}' for id, places, _ in repeats)
        more = f" and {repeats[0][2] - 5:,} more" if repeats[0][2] > 5 else ""
        raise InputError(f"{path} repeats ids: {listed}{more}. Give each work its own id.{remedy}")


def _made_up(work: Work) -> str:
    texts = (passage.text for passage in work.passages)
    return words.digest(work.creator, work.date, work.medium, *texts, *(image.source for image in work.images))
