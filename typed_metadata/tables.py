"""Tables as people save them: in Excel, or as text with any usual separator, perhaps with a title above the header."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass
from functools import partial
from itertools import islice, tee
from pathlib import Path
from typing import NamedTuple, TextIO

import chardet

from . import words, workbooks
from .errors import InputError
from .workbooks import Rows

SUFFIXES = (".csv", ".tsv", ".tab", *workbooks.SUFFIXES)
MAX_CELL_CHARACTERS = 1_000_000
MAX_COLUMNS = 5000
_HEADER_WITHIN_ROWS = 30
_QUOTED = re.compile(r' *"((?:[^"]|"")*)"')
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


class _Trial(NamedTuple):
    """A row that may be the header, in one way of reading: a separator or a worksheet."""

    way: str
    number: int
    row: list[str]
    known: int
    width: int


@dataclass
class Table:
    path: Path
    header: list[str]
    header_row: int
    _rows: Rows
    way: str = ","  # the separator, or the worksheet
    others: Sequence[str] = ()  # the workbook's other worksheets that have headers

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        return self.data()

    def data(self, seen: Callable[[list[str]], object] = len) -> Iterator[tuple[int, list[str]]]:
        """Give each row of data with its number, and with one cell for each header. Every row is `seen` as it is."""
        number, width = 0, len(self.header)
        try:
            for number, whole in enumerate(self._rows(), 1):
                seen(whole)
                row = _plain(whole)
                if number > self.header_row and any(map(words.WORD.search, row)) and row != self.header:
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


def _plain(row: list[str]) -> list[str]:
    return [(re.sub(r"\r\n?", "\n", cell) if "\r" in cell else cell).lstrip(" ") for cell in row]


def read(path: Path, known: Callable[[list[str]], Sized], worksheet: str | None = None) -> Table:
    """Open a table. Its header is the early row with the most `known` columns, or failing any, the most cells."""
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    if is_workbook := path.suffix.lower() in workbooks.SUFFIXES:
        ways = openings = workbooks.worksheets(path, worksheet)
    else:
        ways = {separator: partial(_separated, path, separator) for separator in ",;\t|"}
        with open_text(path, "replace") as file:
            lines = re.findall(r".*\n?", file.read(200_000))
        openings = {each: partial(csv.reader, lines, delimiter=each, skipinitialspace=True) for each in ways}
    trials = [
        _Trial(way, number, row, len(known(row)), sum(map(bool, row)))
        for way, opening in openings.items()
        for number, row in enumerate(islice(opening(), _HEADER_WITHIN_ROWS), 1)
        if any(map(str.strip, row))
    ]
    if not trials:
        raise InputError(f"{path} is empty: it has no header and no rows.")
    best = max(trials, key=lambda trial: (trial.known, 0 if trial.known else trial.width - trial.number))
    best = _header([trial for trial in trials if trial.way == best.way], best)
    if len(best.row) > MAX_COLUMNS:
        raise InputError(f"{path} has more than {MAX_COLUMNS:,} columns, which is Limner's limit.")
    others = list({trial.way: None for trial in trials if is_workbook and trial.known and trial.way != best.way})
    return Table(path, _plain(best.row), best.number, ways[best.way], best.way, others)


def _header(trials: list[_Trial], best: _Trial) -> _Trial:
    """Tell the header from the lines above it, and from a row of data that happens to hold a known word or two."""
    if best.known:
        equals = [trial for trial in trials if trial.known == best.known]
        best = next((trial for trial in equals if not _has_figures(trial)), best)
        if best.known > 2 or 1 < best.known == best.width:
            return best
    # A title has fewer cells than the header, and a line such as "Date, 2024-01-01" has figures.
    return next(
        trial
        for trial in trials
        if trial.width >= best.width
        and bool(trial.known) == bool(best.known)
        and not (best.known > 1 and _has_figures(trial) and not _has_figures(best))
    )


def _has_figures(trial: _Trial) -> bool:
    return any(re.fullmatch(r"\W*\d[\d\W]*", cell) for cell in trial.row)


def open_text(path: Path, errors: str = "strict", newline: str | None = None) -> TextIO:
    """Open a text file in the encoding that its lines with accents and other signs show."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(1 << 16), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
        sample += file.readline(1 << 16)
    found = chardet.detect(sample.lstrip(bytes(range(0x80, 0xC0))) or sample, include_encodings=ENCODINGS)
    return path.open(encoding=found["encoding"] or "utf-8", errors=errors, newline=newline)


def _separated(path: Path, separator: str) -> Iterator[list[str]]:
    is_unquoted = separator == "\t" and _is_unquoted(path)
    with open_text(path, newline="") as file:
        if is_unquoted:
            for row in csv.reader(file, delimiter=separator, quoting=csv.QUOTE_NONE):
                yield [found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell)) else cell for cell in row]
        else:
            yield from _quoted(file, separator)


def _quoted(file: TextIO, separator: str) -> Iterator[list[str]]:
    """Read rows whose cells may be in quotation marks. Two stray marks must not make one cell of several rows."""
    source, copy = tee(file)
    reader, done = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=True), 0
    for row in reader:
        lines, done = list(islice(copy, reader.line_num - done)), reader.line_num
        if len(lines) > 1 and _are_rows([line.split(separator) for line in lines if line.strip()], separator):
            raise csv.Error("the cell takes in the next row")
        # The spaces that a cell begins with are its own, unless they only stand before its quotation mark.
        spaced = next(csv.reader(lines, delimiter=separator), row)
        yield spaced if spaced == row or _plain(spaced) == _plain(row) else row


def _are_rows(lines: list[list[str]], separator: str) -> bool:
    """Lines are rows if they have ditto marks in one column, or the same number of tabs."""
    has_dittos = any(one.strip() == other.strip() == '"' for one, other in zip(lines[0], lines[-1], strict=False))
    is_even = all(len(line) == len(lines[0]) > 1 for line in lines)
    return (has_dittos and len(lines[-1]) > 1) or (separator == "\t" and is_even and bool(lines[-1][0]))


def _is_unquoted(path: Path) -> bool:
    """Many programs write tabs with no quoting. Then stray quotation marks stand in lines that are whole rows."""
    with open_text(path, "replace") as file:
        try:
            deque(_quoted(file, "\t"), maxlen=0)
        except csv.Error:
            file.seek(0)
            widths = {(line.count("\t"), '"' in line) for line in file}
            return {width for width, has_mark in widths if has_mark} == {max(widths)[0]}
    return False
