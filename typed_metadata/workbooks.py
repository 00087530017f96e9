"""The worksheets of Excel and OpenDocument files, with each cell as the text that the program shows."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any

from lxml import etree

from . import archives
from .errors import InputError

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_ROWS, MAX_WIDTH = 1 << 20, 1 << 14  # those of a worksheet in Excel and LibreOffice
_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table", "text")
)

Rows = Callable[[], Iterator[list[str]]]


def worksheets(path: Path, wanted: str | None) -> dict[str, Rows]:
    """Give the way to each worksheet's rows, or to those of the one that is wanted."""
    if path.suffix.lower() != ".xls":
        archives.open_zip(path).close()
    with _reading(path):
        found = {".xls": _of_old_excel, ".ods": _of_open_document}.get(path.suffix.lower(), _of_excel)(path)
    if not found:
        raise InputError(f"{path} has no worksheet to read. Save it again, with its worksheet shown.")
    chosen = {name: rows for name, rows in found.items() if (wanted or name).casefold() == name.casefold()}
    if not chosen:
        raise InputError(f'{path} has no worksheet "{wanted}". It has: {", ".join(found)}.')
    return chosen


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of styles, which do not matter here
            yield
    except (*archives.DAMAGE, CalamineError, SyntaxError, LookupError, ValueError, TypeError) as error:
        raise InputError(
            f"{path} cannot be read as a workbook ({error}). Save it again, without a password."
        ) from error


def _of_excel(path: Path) -> dict[str, Rows]:
    """Of the two libraries, only this one tells a cell's format, which is what makes 7 the id 007."""
    import openpyxl

    def rows(name: str) -> Iterator[list[str]]:
        with _reading(path), path.open("rb") as file:
            sheet = openpyxl.load_workbook(file, read_only=True, data_only=True)[name]
            sheet.reset_dimensions()  # some programs write them wrongly
            for number, row in enumerate(sheet.iter_rows(), 1):
                _at_most(number, MAX_ROWS)
                yield [
                    _text(cell.value, cell.number_format if type(cell.value) in (int, float) else "") for cell in row
                ]

    with path.open("rb") as file:
        sheets = openpyxl.load_workbook(file, read_only=True).worksheets
    return {sheet.title: partial(rows, sheet.title) for sheet in sheets if sheet.sheet_state == "visible"}


def _of_old_excel(path: Path) -> dict[str, Rows]:
    from python_calamine import CalamineWorkbook

    def rows(name: str) -> Iterator[list[str]]:
        with _reading(path), CalamineWorkbook.from_path(path) as book:
            cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        return ([_text(cell) for cell in row] for row in cells)

    with CalamineWorkbook.from_path(path) as book:
        return {name: partial(rows, name) for name in book.sheet_names}


def _of_open_document(path: Path) -> dict[str, Rows]:
    """Calamine gives 7 for the id 007, and takes gigabytes for a stray cell far down a worksheet."""

    def parts() -> Iterator[tuple[str, Any]]:
        with archives.open_zip(path) as archive, archive.open("content.xml") as content:
            for _, row in etree.iterparse(content, tag=f"{_TABLE}table-row", resolve_entities=False):
                for table in row.iterancestors(f"{_TABLE}table"):
                    yield table.get(f"{_TABLE}name", ""), row
                row.clear()

    def rows(name: str) -> Iterator[list[str]]:
        given = passed = 0
        with _reading(path):
            for row in (row for table, row in parts() if table == name):
                start, passed = passed, passed + _times(row, f"{_TABLE}number-rows-repeated")
                if cells := _cells(row):
                    yield from repeat([], _at_most(start, MAX_ROWS) - given)
                    yield from repeat(cells, (given := _at_most(passed, MAX_ROWS)) - start)

    return {name: partial(rows, name) for name, _ in parts()}


def _cells(row: Any) -> list[str]:
    """Give a row of OpenDocument up to its last filled cell."""
    cells: list[str] = []
    passed = 0
    for cell in row:
        start, passed = passed, passed + _times(cell, f"{_TABLE}number-columns-repeated")
        if text := _shown(cell):
            cells += [""] * (_at_most(start, MAX_WIDTH) - len(cells)) + [text] * (_at_most(passed, MAX_WIDTH) - start)
    return cells


def _shown(cell: Any) -> str:
    """A number is taken as it is shown where that only adds zeros, and a date in the ISO form."""
    for space in cell.iter(f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        space.text = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t"}.get(space.tag, "\n") * min(_times(space, f"{_TEXT}c"), 100)
    text = "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterfind(f"{_TEXT}p"))
    if number := cell.get(f"{_OFFICE}value"):
        return (
            text
            if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", text) and float(text) == float(number)
            else _text(float(number))
        )
    day: str = cell.get(f"{_OFFICE}date-value", "")
    return day.removesuffix("T00:00:00").replace("T", " ") or text or cell.get(f"{_OFFICE}string-value", "")


def _times(element: Any, attribute: str) -> int:
    return max(int(element.get(attribute, 1)), 1)


def _at_most(place: int, limit: int) -> int:
    if place > limit:
        raise ValueError("it has a cell beyond the last row or column")
    return place


def _text(value: Any, number_format: str = "") -> str:
    if digits := re.fullmatch(r"(0+)(?:\.(0+))?", number_format):
        return f"{value:0{len(number_format)}.{len(digits[2] or '')}f}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    # Excel writes a carriage return in a cell as _x000D_.
    return f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value).replace("_x000D_", "")
