"""Where the terms go in a cataloger's own sheet."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from typed_metadata import words
from typed_metadata.reading.records import columns, sheet
from typed_metadata.reading.source import Spool
from typed_metadata.records import ACCEPTED, Work
from typed_metadata.storage.originals import Original, Row

from . import fields, table
from .shipment import Shipment

Pairs = list[tuple[str, str]]

_UNREVIEWED = "Limner unreviewed"
_TEXTS = ("Limner caption", "Limner alt text")
_TRANSLATED = ("Limner caption ({})", "Limner alt text ({})")
_SEPARATOR = re.compile(r" ?[|;]\s?|\n")
_NEAR = 10  # empty cells this near the last header may be merged, or have a formula


class _Terms(NamedTuple):
    """What one row gains, as labels and URIs by header, and the labels that have no other place in Limner's columns."""

    added: dict[str, Pairs]
    placed: set[str]
    texts: dict[str, str]  # its caption, its alt text and their translations


def cell_of(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


class Layout:
    """Only the whole sheet tells which columns are needed, and where there is room."""

    def __init__(self, original: Original, shipment: Shipment, rows: Iterable[Row]) -> None:
        self._header_row, self._separator = original.header_row, shipment.separator
        self._ours = [*map(columns.added_header, fields.FIELDS), _UNREVIEWED]
        headers = dict(zip(fields.FIELDS, self._ours, strict=False)) | dict(shipment.headers)
        present = {_plain(header): i for i, header in reversed(list(enumerate(original.header)))}
        present |= {header: i for i, header in enumerate(original.header)}
        texts = [*_TEXTS, *(header.format(language) for language in shipment.languages for header in _TRANSLATED)]
        self._columns = {
            name: present.get(name, present.get(_plain(name)))
            for header in (*headers.values(), *self._ours, *texts)
            for name in (header, _of_uris(header))
        }
        self._terms, self._marks = Spool[_Terms](), {header: set[str]() for header in shipment.headers.values()}
        width, used = len(original.header), set()
        for done, row in enumerate(rows):
            shipment.progress("Gathering works", done, None)
            if len(row.cells) > width:
                near = len(row.cells) * (len(row.cells) <= len(original.header) + _NEAR)
                width = max([width, near, *(i + 1 for i, cell in enumerate(row.cells) if cell)])
            for header, marks in self._marks.items() if row.work else ():
                marks.update(_SEPARATOR.findall(cell_of(row, self._columns[header]).strip()))
            terms = _terms(shipment, row, headers) if row.work else _Terms({}, set(), {})
            used |= terms.added.keys() | {_of_uris(name) for name, own in terms.added.items() if any(u for _, u in own)}
            used |= {header for header, text in terms.texts.items() if text}
            self._terms.append(terms)
        needed = (header for header, column in self._columns.items() if column is None and header in used)
        self._new = dict(enumerate(needed, width))
        self._columns |= {header: column for column, header in self._new.items()}
        self.added = range(width, width + len(self._new))

    def changes(self, rows: Iterable[Row]) -> Iterator[tuple[Row, dict[int, str]]]:
        """Give each row with the cells that change."""
        for row, (added, placed, texts) in zip(rows, self._terms, strict=True):
            new = dict(self._new) if row.number == self._header_row else {}
            for header in {*added, *self._ours} if row.work else ():
                if header in self._ours:
                    new |= self._rewritten(row, header, added.get(header, []), placed)
                else:
                    new |= self._extended(row, header, added[header])
            for header, text in texts.items():
                new |= {column: text} if (column := self._columns[header]) is not None else {}
            yield row, {column: cell for column, cell in sorted(new.items()) if cell != cell_of(row, column)}

    def _rewritten(self, row: Row, header: str, terms: Pairs, placed: set[str]) -> dict[int, str]:
        """Bring one of Limner's own columns up to date. What the cataloger has typed into it stays."""
        column, beside, separator = self._columns[header], self._columns[_of_uris(header)], self._separator or "|"
        if column is None:
            return {}
        parts = (cell_of(row, each).split(separator.strip() or separator) for each in (column, beside))
        old = [(label.strip(), uri.strip()) for label, uri in zip_longest(*parts, fillvalue="") if label.strip()]
        new = {words.fold(label): (label, uri) for label, uri in terms}
        kept = {
            key: pair
            for pair in old
            if (key := words.fold(pair[0])) in new or (key not in placed and header != _UNREVIEWED)
        }
        if (pairs := [*kept.values(), *(pair for key, pair in new.items() if key not in kept)]) == old:
            return {}
        uris = table.listed((uri for _, uri in pairs), separator) * any(uri for _, uri in pairs)
        return {column: table.listed((label for label, _ in pairs), separator)} | ({beside: uris} if beside else {})

    def _extended(self, row: Row, header: str, terms: Pairs) -> dict[int, str]:
        """Add to a cell the terms that it lacks. The nth URI beside it belongs to its nth term."""
        column, beside = self._columns[header], self._columns[_of_uris(header)]
        old, old_uris = cell_of(row, column), cell_of(row, beside)
        marks = set(_SEPARATOR.findall(old.strip())) or self._marks[header]
        separator = self._separator or min(marks, key=lambda each: ("|" not in each, -len(each), each), default="|")
        mark = separator.strip() or separator
        labels = list(filter(str.strip, old.split(mark))) if self._separator else sheet.split(old, header)
        known = set(map(words.fold, labels))
        terms = [(table.listed([label.replace("|", "/")], separator), uri) for label, uri in terms]
        if column is None or not (terms := [term for term in terms if words.fold(term[0]) not in known]):
            return {}
        start = old + separator * (not old.rstrip(" ").endswith(mark)) if old.strip() else ""
        cells = {column: start + separator.join(label for label, _ in terms)}
        if beside is not None and (old_uris or any(uri for _, uri in terms)):
            gaps = max(len(labels) - old_uris.count(mark), bool(old_uris))
            cells[beside] = old_uris + separator * gaps + separator.join(uri for _, uri in terms)
        return cells

    def filled(self, row: Row, new: dict[int, str]) -> list[str]:
        padded = row.cells + [""] * (self.added.stop - len(row.cells)) * bool(row.work or new)
        return [new.get(i, cell) for i, cell in enumerate(padded)] if new else padded


def _plain(header: str) -> str:
    """Know "Subject[637081]" as "subject"."""
    return words.fold(re.sub(r"\[\d+\]", "", header))


def _of_uris(header: str) -> str:
    return f"{header} URI"


def _terms(shipment: Shipment, row: Row, headers: dict[str, str]) -> _Terms:
    work = next(iter(shipment.only(str(row.work))))
    accepted = [term for term in fields.settled(work) if term.status == ACCEPTED]
    groups = fields.grouped((term for term in accepted if _belongs(term.image, row, work)), headers)
    groups[_UNREVIEWED] = fields.unreviewed(work)
    moved = [term for term in accepted if term.role not in shipment.headers] + shipment.withdrawn(work)
    added = {header: [(term.label, term.uri or "") for term in own] for header, own in groups.items() if own}
    texts = dict(zip(_TEXTS, fields.caption(work), strict=True))
    texts |= fields.translated(work, shipment.languages, *_TRANSLATED)
    return _Terms(added, {words.fold(term.label) for term in moved}, texts)


def _belongs(image: str, row: Row, work: Work) -> bool:
    """Where each image has a row of its own, a term on one image goes in that row alone."""

    def has(cells: Iterable[str]) -> bool:
        return any(words.tidy(part) == image for cell in cells for part in re.split(r"[|\n]", cell))

    return not image or has(row.cells) or not has(value for _, value in work.original)
