"""The sheets and TEI books as they were imported, so that they can be given back with the new terms."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .packing import pack, unpack

SHEET, TEI = "sheet", "tei"
_WHOLE = (".xlsx", ".xlsm")  # these have more to them than their rows


class Original(NamedTuple):
    """An imported file. A sheet's `way` is its separator or its worksheet, and its rows are numbered from 1."""

    name: str
    kind: str
    way: str = ""
    header_row: int = 0
    header: tuple[str, ...] = ()
    number: int = 0
    namesakes: int = 0  # earlier files of the same name

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def is_kept_whole(self) -> bool:
        return self.kind == TEI or self.suffix in _WHOLE

    @property
    def title(self) -> str:
        """Tell apart the worksheets of one workbook, and files of one name."""
        return self.name + f" ({self.way})" * (len(self.way) > 1) + f" #{self.namesakes + 1}" * bool(self.namesakes)


class Row(NamedTuple):
    """A row of a sheet, and the key of the work that it describes, if any."""

    number: int
    work: str | None
    cells: list[str]


class Originals:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def save(self, original: Original, source: int, path: Path, rows: Iterable[Row]) -> None:
        """Keep a file, in place of any earlier one that has nothing more to it."""
        name, kind, way, header_row, header, *_ = original
        size = path.stat().st_size * original.is_kept_whole
        statement = "INSERT INTO originals VALUES (NULL, ?, ?, ?, ?, ?, ?, zeroblob(?))"
        new = self._database.execute(statement, (source, name, kind, way, header_row, pack(header), size)).lastrowid
        if size and new:
            with path.open("rb") as file, self._database.blobopen("originals", "content", new) as blob:
                shutil.copyfileobj(file, blob)
        self._database.executemany(
            "INSERT INTO original_rows VALUES (?, ?, ?, ?)", ((new, n, work, pack(cells)) for n, work, cells in rows)
        )
        query = """SELECT 1 FROM original_rows old WHERE original = ? AND work NOT NULL
                   AND NOT EXISTS (SELECT 1 FROM original_rows WHERE work = old.work AND original = ?)"""
        for old in self._select("source = ? AND number != ?", source, new):
            is_narrower = set(old.header) <= set(header)
            if old._replace(namesakes=0).title == original.title or (
                is_narrower and not self._database.execute(query, (old.number, new)).fetchone()
            ):
                self._database.execute("DELETE FROM originals WHERE number = ?", (old.number,))

    def _select(self, condition: str, *values: object) -> list[Original]:
        query = f"""SELECT name, kind, way, header_row, header, number, (
                        SELECT count(*) FROM originals WHERE name = own.name AND number < own.number
                        AND (way = own.way OR length(way) < 2)
                    ) FROM originals own WHERE {condition} ORDER BY number"""
        rows = self._database.execute(query, values)
        return [Original._make([*row[:4], tuple(unpack(row[4])), *row[5:]]) for row in rows]

    def of_kind(self, kind: str) -> list[Original]:
        return self._select("kind = ?", kind)

    def sheets_with(self, work: str) -> list[Original]:
        return self._select("number IN (SELECT original FROM original_rows WHERE work = ?)", work)

    def count_left_out(self) -> int:
        """Count the works with decisions that came in a sheet, and are no longer in any."""
        query = """SELECT count(*) FROM works WHERE source IN (SELECT source FROM originals WHERE kind = ?)
                   AND key IN (SELECT work FROM decisions)
                   AND NOT EXISTS (SELECT 1 FROM original_rows WHERE work = key)"""
        return int(self._database.execute(query, (SHEET,)).fetchone()[0])

    def copy(self, original: Original, stream: BinaryIO) -> None:
        """Write out a file that is kept whole."""
        with self._database.blobopen("originals", "content", original.number, readonly=True) as blob:
            shutil.copyfileobj(blob, stream)

    def rows(self, original: Original, works: list[str] | None = None) -> Iterator[Row]:
        """Give all the rows of a sheet, or those down to its header and then those of some works."""
        chosen = """SELECT number FROM original_rows WHERE original = ?1 AND number <= ?2 UNION ALL
                    SELECT number FROM json_each(?3) CROSS JOIN original_rows ON work = value AND original = ?1"""
        condition = "" if works is None else f"AND number IN ({chosen})"
        values = [original.number, *([] if works is None else [original.header_row, pack(works)])]
        query = f"SELECT number, work, cells FROM original_rows WHERE original = ?1 {condition} ORDER BY number"
        return (Row(number, work, unpack(cells)) for number, work, cells in self._database.execute(query, values))
