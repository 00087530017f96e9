"""Tables as people save them: in Excel, or as text with any usual separator, perhaps with a title above the header."""

import csv
import re
from collections.abc import Callable, Iterator, Sized
from dataclasses import dataclass
from datetime import datetime, time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TextIO

import chardet

from . import archives, words
from .errors import InputError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOKS)
MAX_CELL_CHARACTERS = 1_000_000
_HEADER_WITHIN_ROWS = 30
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

Rows = Callable[[], Iterator[list[str]]]


@dataclass
class Table:
    path: Path
    header: list[str]
    _header_row: int
    _rows: Rows

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        """Give each row of data with its number, and with one cell for each header."""
        number, width = 0, len(self.header)
        try:
            for number, row in enumerate(self._rows(), 1):
                if number > self._header_row and any(map(str.strip, row)) and row != self.header:
                    if any(map(str.strip, row[width:])):
                        raise InputError(
                            f"{self.path}, row {number}: there are more cells than headers. Give each column a header, "
                            "and put quotation marks around a cell that has the separator in it."
                        )
                    yield number, row[:width] + [""] * (width - len(row))
        except csv.Error as error:
            raise InputError(
                f"{self.path}, row {number + 1}: a quotation mark is unmatched, or a cell has more than "
                f"{MAX_CELL_CHARACTERS:,} characters ({error}). Mend that row and try again."
            ) from error
        except UnicodeError as error:
            raise InputError(
                f"{self.path}, after row {number}: the text is in a mix of encodings. Save it again as UTF-8."
            ) from error


def read(path: Path, known: Callable[[list[str]], Sized]) -> Table:
    """Open a table. Its header is the early row with the most `known` columns, or failing any, the most cells."""
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    ways: list[tuple[Rows, Rows]]
    if path.suffix.lower() in WORKBOOKS:
        ways = [(rows, rows) for rows in _worksheets(path)]
    else:
        ways = [(partial(_opening, path, separator), partial(_separated, path, separator)) for separator in ",;\t|"]
    trials = [
        (rows, number, row)
        for opening, rows in ways
        for number, row in enumerate(islice(opening(), _HEADER_WITHIN_ROWS), 1)
        if any(map(str.strip, row))
    ]
    if not trials:
        raise InputError(f"{path} is empty.")
    best = max(trials, key=lambda trial: len(known(trial[2])))
    is_known = bool(known(best[2]))
    best = best if is_known else max(trials, key=lambda trial: sum(map(bool, trial[2])) - trial[1])
    # A row of data may hold more known words than the header above it, but a title above the header has fewer cells.
    width = sum(map(bool, best[2]))
    rows, number, header = next(
        t for t in trials if t[0] is best[0] and sum(map(bool, t[2])) >= width and bool(known(t[2])) >= is_known
    )
    return Table(path, header, number, rows)


def header_name(cell: str) -> str:
    """Reduce a header to its words: "Title[637073]" and "dcterms:title" give "title"."""
    return words.fold(re.sub(r"^\s*\w+:(?=\w)|\[\d+\]", "", cell))


def open_text(path: Path, errors: str = "strict") -> TextIO:
    """Open a text file in the encoding that its lines with accents and other signs show."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(1 << 16), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
        sample += file.readline(1 << 16)
    found = chardet.detect(sample.lstrip(bytes(range(0x80, 0xC0))) or sample, include_encodings=_ENCODINGS)
    return path.open(encoding=found["encoding"] or "utf-8", errors=errors)


def _opening(path: Path, separator: str) -> Iterator[list[str]]:
    with open_text(path, "replace") as file:
        lines = file.read(200_000).splitlines(keepends=True)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _separated(path: Path, separator: str) -> Iterator[list[str]]:
    with open_text(path) as file:
        yield from csv.reader(file, delimiter=separator, strict=True, skipinitialspace=True)


def _worksheets(path: Path) -> list[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook

    def rows(name: str) -> Iterator[list[str]]:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        for row in sheet.iter_rows() if sheet.height else ():
            yield [_text(cell) for cell in row]

    if path.suffix.lower() != ".xls":
        archives.open_zip(path).close()
    try:
        book = CalamineWorkbook.from_path(path)
    except CalamineError as error:
        raise InputError(
            f"{path} cannot be read as a workbook ({error}). Save it again, without a password."
        ) from error
    return [partial(rows, name) for name in book.sheet_names]


def _text(cell: object) -> str:
    """Write a cell as it was typed: 1850, not 1850.0."""
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
