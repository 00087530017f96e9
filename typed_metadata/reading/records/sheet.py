"""Catalog sheets, a row a work: CSV, TSV, Excel, and a collection system's own XML, read as columns."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, groupby, islice, repeat
from operator import itemgetter
from pathlib import Path

from ... import tables, words
from ...errors import InputError
from ...records import Heading, Work
from ...storage.originals import SHEET, Original
from ...storage.packing import pack, unpack
from .. import markup
from ..source import FIELDS, NotOursError, Source, Spool, Surroundings
from . import columns, fields
from .columns import Columns
from .numbering import numbered

Numbered = tuple[int, list[str]]

_SAMPLE_ROWS = 2000
_LIST = re.compile(r"[|\n]|;(?![^()]{0,300}\))(?!\S{0,300}=)")
_URIS = re.compile(r"[|\n]|;(?=[\s;]|https?:|urn:|$)")
_IF_REPEATED = (
    " If the rows with one id describe one work, import with --combine-rows."
    ' If another column has the ids, name it: --column "HEADER=id".'
)


@dataclass
class Choices:
    """What the user has said about a sheet: what some columns hold, which worksheet, and whether rows share a work."""

    columns: Mapping[str, str] = field(default_factory=dict)
    worksheet: str | None = None
    combine_rows: bool = False


@dataclass
class Layout:
    """A sheet's headers, each with the field that it is read as, or "", and with an example of its values."""

    path: Path
    columns: list[tuple[str, str, str]]

    @property
    def signature(self) -> str:
        return signature(header for header, *_ in self.columns)


def signature(headers: Iterable[str]) -> str:
    """Tell one set of headers from another."""
    return words.digest(*sorted(set(map(words.fold, headers))))


def _open_table(path: Path, choices: Choices) -> tuple[tables.Table, Columns, list[list[str]]]:
    if path.suffix.lower() == ".xml":
        table = _xml_table(path)
    else:
        table = tables.read(path, lambda header: columns.recognised(header, choices.columns), choices.worksheet)
    is_known = bool(columns.recognised(table.header, choices.columns))
    sample = [row for _, row in islice(table, _SAMPLE_ROWS * is_known)]
    return table, columns.recognised(table.header, choices.columns, sample), sample


def layout(path: Path, choices: Choices) -> Layout:
    table, found, sample = _open_table(path, choices)
    fields_at = {i: name for name, own in found.items() for i in own}
    examples = (next((words.tidy(row[i]) for row in sample if row[i].strip()), "") for i in range(len(table.header)))
    rows = zip(
        map(words.tidy, table.header), (fields_at.get(i, "") for i in range(len(table.header))), examples, strict=True
    )
    return Layout(path, [row for row in rows if row[0]])


def read(path: Path, surroundings: Surroundings, choices: Choices) -> Source:
    table, found, _ = _open_table(path, choices)
    is_xml = path.suffix.lower() == ".xml"
    if not found:
        opening = ", ".join(f'"{words.tidy(cell)[:30]}"' for cell in table.header[:6])
        raise (NotOursError if is_xml else InputError)(
            f"{path} has no header that Limner knows; it starts with {opening}. Say what its columns hold, as in "
            f'--column "HEADER=title". The fields are: {", ".join(columns.FIELDS)}.'
        )
    every_row, places = Spool[list[str]](), dict[int, int]()
    data = table.data(every_row.append)
    groups = _combined(data, found["id"][0]) if choices.combine_rows and "id" in found else ([row] for row in data)

    def works() -> Iterator[tuple[int, Work]]:
        for place, rows in enumerate(groups):
            places.update((number, place) for number, _ in rows)
            yield rows[0][0] - is_xml, _work(path, table.header, [cells for _, cells in rows], found, surroundings)

    spool = Spool(numbered(path, works(), "record" if is_xml else "row", _IF_REPEATED))
    fields_at = {i: name for name, own in found.items() for i in own}
    headers = {words.tidy(cell): fields_at.get(i, "") for i, cell in enumerate(table.header) if cell.strip()}
    others = f"Read the worksheet {table.way}. For {', '.join(table.others)}, import again with --worksheet."
    original = Original(path.name, SHEET, table.way, table.header_row, tuple(table.header))
    notes = [others] * bool(table.others)
    return Source(path, spool, _spoken(found), headers, notes=notes, original=original, rows=every_row, places=places)


def _spoken(found: Columns) -> tuple[str, ...]:
    has_headings = "subjects" in found or not found.keys().isdisjoint(columns.ROLES)
    return tuple(name for name in (*FIELDS, "tags") if name in found or (name == "headings" and has_headings))


def _combined(data: Iterable[Numbered], id_column: int) -> Iterator[list[Numbered]]:
    """Bring together the rows of each id, in the order of their first."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE rows (id, number, cells)")
        rows = ((words.tidy(row[id_column]) or number, number, pack(row)) for number, row in data)
        scratch.executemany("INSERT INTO rows VALUES (?, ?, ?)", rows)
        query = "SELECT min(number) OVER (PARTITION BY id) AS first, number, cells FROM rows ORDER BY first, number"
        for _, own in groupby(scratch.execute(query), itemgetter(0)):
            yield [(number, unpack(cells)) for _, number, cells in own]


def _work(path: Path, header: Sequence[str], rows: list[list[str]], found: Columns, surroundings: Surroundings) -> Work:
    values = {name: [row[i] for row in rows for i in own if row[i]] for name, own in found.items()}
    sources = (words.tidy(part) for value in values.get("image", ()) for part in re.split(r"[|\n]", value))
    images = [surroundings.image(source, path.parent) for source in sources if source]
    work = fields.work("".join(values.get("id", [])[:1]), values, path.name, images)
    work.subjects, work.headings = terms(header, rows, found)
    tags = (
        tag
        for cell in values.get("tags", ())
        for tag in re.split(r"[|;\n]" if re.search("[|;]", cell) else "[,\n]", cell)
    )
    work.tags = "; ".join(dict.fromkeys(filter(None, (words.tidy(tag).lstrip("#") for tag in tags))))
    work.original = [cell for row in rows for cell in zip(header, row, strict=True)]
    return work


def terms(header: Sequence[str], rows: list[list[str]], found: Columns) -> tuple[list[str], list[Heading]]:
    """Give the subjects that are just a label or a URI, and the terms of which the sheet says more."""
    subjects: dict[str, None] = {}
    headings: dict[Heading, None] = {}
    for name in (name for name in found if name == "subjects" or name in columns.ROLES):
        for row, i in ((row, i) for row in rows for i in found[name] if row[i]):
            role = columns.added_role(header[i]) or ("" if name == "subjects" else name)
            cell, is_notation = fields.plain(row[i], "\n\n"), "iconclass" in header[i].lower().replace(" ", "")
            values = split(cell, header[i])
            beside = columns.uri_column(tuple(header), header[i])
            uris = [] if beside is None else _URIS.split(row[beside])
            for value, uri in zip(values, uris if len(uris) == len(values) else repeat(""), strict=False):
                term = fields.heading(fields.uri_of("iconclass", value) or value if is_notation else value)
                term = term._replace(uri=term.uri or fields.uri_of("", uri), role=role)
                if role or (term.label and term.uri):
                    headings[term] = None
                else:
                    subjects[term.label or (term.uri if is_notation else value)] = None
    return list(subjects), list(headings)


def split(cell: str, header: str) -> list[str]:
    """Give the terms in a cell."""
    parts = re.split(r"\||\n\n", cell) if "|" in cell or columns.added_role(header) else _LIST.split(cell)
    return list(filter(None, map(words.tidy, parts)))


def _xml_table(path: Path) -> tables.Table:
    """Take the children of the root for rows, and their innermost elements and attributes for columns."""

    def cells() -> Iterator[dict[str, str]]:
        for record, _ in markup.records(path, (), depth=1):
            row = {str(name): [str(value)] for name, value in record.items()}
            for part in (part for part in record.iterdescendants() if not len(part)):
                # A field within a group of fields counts as the record's own. One further down is a detail of it.
                above = [each.tag for each in part.iterancestors()][:-2]
                name = part.get("name") or "/".join(map(str, [*above[:1], part.tag] if len(above) > 1 else [part.tag]))
                row.setdefault(name, []).append(part.text or "")
            yield {name: "|".join(values) for name, values in row.items()}

    header = list({name: None for row in cells() for name in row})
    if len(header) > tables.MAX_COLUMNS:
        raise InputError(f"{path} has more than {tables.MAX_COLUMNS:,} different fields, which is Limner's limit.")
    return tables.Table(
        path, header, 1, lambda: chain([header], ([row.get(name, "") for name in header] for row in cells()))
    )
