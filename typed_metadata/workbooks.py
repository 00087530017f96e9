"""The worksheets of Excel and OpenDocument files, with each cell as the text that the program shows."""

import re
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from . import archives
from .errors import InputError

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

Rows = Callable[[], Iterator[list[str]]]


def worksheets(path: Path, wanted: str | None) -> dict[str, Rows]:
    """Give the way to each worksheet's rows, or to those of the one that is wanted."""
    if path.suffix.lower() != ".xls":
        archives.open_zip(path).close()
    with _reading(path):
        found = _of_excel(path) if path.suffix.lower() in (".xlsx", ".xlsm") else _of_others(path)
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
    except (CalamineError, BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, TypeError) as error:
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
            for row in sheet.iter_rows():
                yield [
                    _text(cell.value, cell.number_format if type(cell.value) in (int, float) else "") for cell in row
                ]

    with path.open("rb") as file:
        sheets = openpyxl.load_workbook(file, read_only=True).worksheets
    return {sheet.title: partial(rows, sheet.title) for sheet in sheets if sheet.sheet_state == "visible"}


def _of_others(path: Path) -> dict[str, Rows]:
    from python_calamine import CalamineWorkbook

    def rows(name: str) -> Iterator[list[str]]:
        with _reading(path), CalamineWorkbook.from_path(path) as book:
            cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        return ([_text(cell) for cell in row] for row in cells)

    with CalamineWorkbook.from_path(path) as book:
        return {name: partial(rows, name) for name in book.sheet_names}


def _text(value: Any, number_format: str = "") -> str:
    if digits := re.fullmatch(r"(0+)(?:\.(0+))?", number_format):
        return f"{value:0{len(number_format)}.{len(digits[2] or '')}f}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    # Excel writes a carriage return in a cell as _x000D_.
    return f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value).replace("_x000D_", "")
