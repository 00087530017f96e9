"""Writing Excel workbooks, in which every cell that Limner fills is text and so no formula."""

import posixpath
import re
import shutil
import tempfile
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import IO, BinaryIO
from zipfile import ZipFile

from lxml import etree

from typed_metadata import InputError
from typed_metadata.storage.originals import Row

from .elements import Element
from .packing import zipped

MAX_CELL_CHARACTERS, MAX_ROWS = 32_767, 1_048_576
_ROWS = "limner:rows"


def _fitting(cell: str, row: int) -> str:
    if len(cell) > MAX_CELL_CHARACTERS or row > MAX_ROWS:
        raise InputError(
            f"Row {row} does not fit: Excel holds {MAX_ROWS:,} rows, and {MAX_CELL_CHARACTERS:,} characters in a cell. "
            "Name the file .csv instead."
        )
    return cell


def write(rows: Iterable[list[str]], worksheet: str, stream: BinaryIO) -> None:
    import xlsxwriter

    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as file:
        with xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as book:
            book.set_properties({"created": datetime(1980, 1, 1)})  # or else it has the time of writing
            sheet = book.add_worksheet(re.sub(r"[][:*?/\\']", " ", worksheet)[:31])
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if cell:
                        sheet.write_string(number, column, _fitting(cell, number + 1))
        file.seek(0)
        shutil.copyfileobj(file, stream)


def amend(
    copy: Callable[[BinaryIO], None],
    worksheet: str,
    changes: Iterable[tuple[Row, dict[int, str]]],
    added: range,
    stream: BinaryIO,
) -> None:
    """Change some cells of a workbook, and show the `added` columns.

    The libraries that could do so would drop its pictures and its formulas' values.
    """
    with tempfile.TemporaryFile() as file:
        copy(file)
        with ZipFile(file) as old, zipped(stream) as member:
            wanted = _member(old, worksheet)
            for name in old.namelist():
                with old.open(name) as source, member(name) as target:
                    if name == wanted:
                        _amend(source, target, ((row.number, new) for row, new in changes if new), added)
                    else:
                        shutil.copyfileobj(source, target)


def _member(archive: ZipFile, worksheet: str) -> str:
    def related(part: str) -> Iterator[tuple[Element, str]]:
        folder, name = posixpath.split(part)
        for link in parsed(posixpath.join(folder, "_rels", f"{name}.rels")):
            yield link, posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")

    def parsed(part: str) -> Element:
        return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))

    book = next(part for link, part in related("") if link.get("Type", "").endswith("/officeDocument"))
    sheet = next(each for each in parsed(book).iter("{*}sheet") if each.get("name") == worksheet)
    id = next(value for name, value in sheet.items() if str(name).endswith("}id"))
    return next(part for link, part in related(book) if link.get("Id") == id)


def _amend(source: IO[bytes], target: BinaryIO, changes: Iterator[tuple[int, dict[int, str]]], added: range) -> None:
    """The rows wait in a file while the rest of the worksheet is read."""
    number, change, filled = 0, next(changes, None), defaultdict[int, list[int]](list)
    with tempfile.TemporaryFile() as rows:
        for _, row in etree.iterparse(source, tag="{*}row", resolve_entities=False):
            data, number = row.getparent(), int(row.get("r", number + 1))
            if change and change[0] == number:
                _set_cells(row, number, change[1])
                for column in change[1]:
                    filled[column + 1].append(number)
                change = next(changes, None)
            rows.write(etree.tostring(row, encoding="utf-8", with_tail=False))
            row.clear()
            del data[: data.index(row)]
        data[:], data.text, root = [], _ROWS, data.getparent()
        etree.strip_elements(root, "{*}dimension")  # it is optional, and now too small
        _keep_in_sight(root, filled, added)
        head, tail = etree.tostring(root, encoding="UTF-8", xml_declaration=True).split(_ROWS.encode(), 1)
        target.write(head)
        rows.seek(0)
        shutil.copyfileobj(rows, target)
        target.write(tail)


def _keep_in_sight(worksheet: Element, filled: dict[int, list[int]], added: range) -> None:
    """`filled` has the rows that were written to in each column, counted from 1."""
    from openpyxl.utils.cell import range_boundaries

    for column in worksheet.iterfind("{*}cols/{*}col[@hidden]"):
        if added and int(column.get("min", 0)) <= added.stop and int(column.get("max", 0)) > added.start:
            del column.attrib["hidden"]
            column.set("width", "20")
    for merged in worksheet.iter("{*}mergeCell"):
        left, top, right, bottom = range_boundaries(merged.get("ref"))
        for place, rows in filled.items():
            first, last = bisect_left(rows, top + (place == left)), bisect_right(rows, bottom)
            if left <= place <= right and first < last:
                raise InputError(
                    f"The merged cells {merged.get('ref')} would hide the terms of row {rows[first]}. Unmerge them and "
                    "import the sheet again, or name the file .csv."
                )


def _set_cells(row: Element, number: int, new: dict[int, str]) -> None:
    from openpyxl.utils.cell import column_index_from_string, get_column_letter

    namespace, cells, column = str(row.tag).removesuffix("row"), {}, -1
    for cell in row.iterchildren("{*}c"):
        column = column_index_from_string(at.rstrip("0123456789")) - 1 if (at := cell.get("r")) else column + 1
        cells[column] = cell
    for column, text in new.items():
        at, old = f"{get_column_letter(column + 1)}{number}", cells.get(column)
        if old is not None and old.find("{*}f") is not None:
            raise InputError(f"The cell {at} has a formula, so terms cannot be added to it. Choose another column.")
        cells[column] = cell = etree.Element(f"{namespace}c", r=at, t="inlineStr")
        cell.attrib.update({"s": old.get("s", "0")} if old is not None else {})
        inner = etree.SubElement(etree.SubElement(cell, f"{namespace}is"), f"{namespace}t")
        inner.text = re.sub(
            r"[\x00-\x08\x0b\x0c\x0e-\x1f]", lambda found: f"_x{ord(found[0]):04X}_", _fitting(text, number)
        )
        inner.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    row.attrib.pop("spans", "")
    row[:] = [cells[column] for column in sorted(cells)] + row.findall("{*}extLst")
