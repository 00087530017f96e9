"""The cataloger's own sheet back: each row and value as it was, and the accepted terms with their URIs added."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from typed_metadata import InputError, words, workbooks
from typed_metadata.reading.records import columns, sheet
from typed_metadata.reading.source import Spool
from typed_metadata.records import ACCEPTED, Work
from typed_metadata.storage.originals import SHEET, Original, Row

from . import excel, fields, table
from .shipment import Shipment

Additions = dict[str, list[tuple[str, str]]]
"""The labels and URIs that one row gains, by header."""

_UNREVIEWED = "Limner unreviewed"
_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t", ".txt": "\t"}
_EXCEL = (".xlsx", ".xlsm")


def _original(shipment: Shipment) -> Original:
    originals = shipment.project.originals
    if shipment.keys is None:
        return shipment.original(originals.of_kind(SHEET), "sheet")
    kept = sorted({each for key in shipment.keys for each in originals.sheets_with(key)}, key=lambda each: each.number)
    return shipment.original(kept[-1:] if shipment.is_one_of_many and not shipment.file else kept, "sheet")


def suffix(shipment: Shipment) -> str:
    """Give the suffix of the file that was named, or else the one that suits the sheet."""
    own = _original(shipment).suffix
    if shipment.suffix in (".xls", ".ods") or (shipment.suffix == ".xlsm" != own):
        raise InputError(f"Limner cannot write {shipment.suffix} here. Name the file .xlsx or .csv.")
    usual = own if own in (*_SEPARATORS, *_EXCEL) else ".xlsx" if own in workbooks.SUFFIXES else ".csv"
    return shipment.suffix if shipment.suffix in (*_SEPARATORS, *_EXCEL) else usual


def write(shipment: Shipment, stream: BinaryIO) -> None:
    original, wanted, originals = _original(shipment), suffix(shipment), shipment.project.originals
    layout = _Layout(original, shipment, originals.rows(original, shipment.keys))
    changed = layout.changes(originals.rows(original, shipment.keys))
    if wanted == original.suffix and original.is_kept_whole and shipment.keys is None:
        excel.amend(lambda file: originals.copy(original, file), original.way, changed, stream)
    elif wanted in _EXCEL:
        name = original.way if original.suffix in workbooks.SUFFIXES else "Catalog"
        excel.write((layout.filled(row, new) for row, new in changed), name, stream)
    elif original.suffix in _SEPARATORS:  # a cell that was there does not become anything that it was not
        rows = (layout.filled(row, _as_text(row, new)) for row, new in changed)
        table.write_as_they_are(
            rows, stream, "utf-8-sig", original.way if wanted == original.suffix else _SEPARATORS[wanted]
        )
    else:
        guarded = (map(table.as_text, layout.filled(row, new)) for row, new in changed)
        table.write_as_they_are(guarded, stream, "utf-8-sig", _SEPARATORS[wanted])


def _as_text(row: Row, new: dict[int, str]) -> dict[int, str]:
    return {i: cell if _cell(row, i).strip() else table.as_text(cell) for i, cell in new.items()}


def _cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


class _Layout:
    """Which columns take the terms. Only the whole sheet tells which are needed, and where there is room."""

    def __init__(self, original: Original, shipment: Shipment, rows: Iterable[Row]) -> None:
        self._original, self._separator = original, shipment.separator
        headers = {role: columns.added_header(role) for role in fields.FIELDS} | dict(shipment.headers)
        present = {_plain(header): i for i, header in reversed(list(enumerate(original.header)))}
        present |= {header: i for i, header in enumerate(original.header)}
        self._columns = {
            name: present.get(name, present.get(_plain(name)))
            for header in (*headers.values(), _UNREVIEWED)
            for name in (header, _of_uris(header))
        }
        self._additions, self._marks = Spool[Additions](), {header: set[str]() for header in self._columns}
        self.width, used = len(original.header), set()
        for done, row in enumerate(rows):
            shipment.progress("Gathering works", done, None)
            if len(row.cells) > self.width:
                self.width = max([self.width, *(i + 1 for i, cell in enumerate(row.cells) if cell)])
            for header, column in self._columns.items() if row.work else ():
                self._marks[header].update(re.findall(r"\s?[|;]\s?", _cell(row, column)) if column is not None else ())
            additions = _additions(next(iter(shipment.only(row.work))), row, headers) if row.work else {}
            used |= additions.keys() | {_of_uris(name) for name, own in additions.items() if any(u for _, u in own)}
            self._additions.append(additions)
        self._new = {}
        for header in (header for header, column in self._columns.items() if column is None and header in used):
            self._new[self.width], self._columns[header] = header, self.width
            self.width += 1

    def changes(self, rows: Iterable[Row]) -> Iterator[tuple[Row, dict[int, str]]]:
        """Give each row with the cells that change."""
        for row, additions in zip(rows, self._additions, strict=True):
            new = dict(self._new) if row.number == self._original.header_row else {}
            for header, terms in additions.items():
                new |= self._cells(row, header, terms)
            yield row, new

    def _cells(self, row: Row, header: str, terms: list[tuple[str, str]]) -> dict[int, str]:
        """Add to a cell the terms that it lacks. The nth URI beside it belongs to its nth term."""
        column, beside = self._columns[header], self._columns[_of_uris(header)]
        marks = sorted(
            self._marks[header] if not columns.added_role(header) else (), key=lambda m: ("|" not in m, -len(m), m)
        )
        separator = self._separator or next(iter(marks), "|")
        old, old_uris, mark = _cell(row, column), _cell(row, beside), separator.strip() or separator
        labels = list(filter(str.strip, old.split(mark))) if self._separator else sheet.split(old, header)
        known = {words.fold(label) for label in labels}
        terms = [(table.listed([label], separator), uri) for label, uri in terms]
        terms = [term for term in terms if words.fold(term[0]) not in known]
        if not terms or column is None:
            return {}
        start = old + separator * (not old.rstrip().endswith(mark)) if old.strip() else ""
        cells = {column: start + separator.join(label for label, _ in terms)}
        if beside is not None and (old_uris or any(uri for _, uri in terms)):
            gaps = max(len(labels) - old_uris.count(mark), bool(old_uris))
            cells[beside] = old_uris + separator * gaps + separator.join(uri for _, uri in terms)
        return cells

    def filled(self, row: Row, new: dict[int, str]) -> list[str]:
        padded = row.cells + [""] * (self.width - len(row.cells)) * bool(row.work or new)
        return [new.get(i, cell) for i, cell in enumerate(padded)] if new else padded


def _plain(header: str) -> str:
    """Know "Subject[637081]" as "subject"."""
    return words.fold(re.sub(r"\[\d+\]", "", header))


def _of_uris(header: str) -> str:
    return f"{header} URI"


def _additions(work: Work, row: Row, headers: dict[str, str]) -> Additions:
    """Where each image has a row of its own, a term on one image goes in that row alone."""

    def belongs(image: str) -> bool:
        return any(image in cell for cell in row.cells) or not any(image in value for _, value in work.original)

    terms = [term for term in fields.settled(work) if term.status == ACCEPTED and belongs(term.image)]
    groups = fields.grouped(terms, headers) | {_UNREVIEWED: fields.unreviewed(work)}
    return {header: [(term.label, term.uri or "") for term in own] for header, own in groups.items() if own}
