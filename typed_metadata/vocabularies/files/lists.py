"""An institution's own list of terms, kept as a spreadsheet with a row a term."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ... import tables, words
from ...addresses import is_uri
from ...errors import InputError
from ..facts import Statement, iri
from ..published import canonical, minted

_HEADERS = {
    "term": "preferred term, preferred label, preflabel, term, label, descriptor, heading, subject, keyword, name",
    "uri": "uri, url",
    "id": "id, identifier, term id, code",
    "variant": "variant, alt label, altlabel, alternative label, alternate term, synonym, use for, used for, uf",
    "broader": "broader, broader term, bt, parent, parent term, parent id",
    "note": "note, scope note, scopenote, sn, definition, description",
    "match": "match, exact match, exactmatch, close match, closematch, same as",
    "type": "type, kind",
    "use": "use, use instead, see, replaced by",
}
_FIELDS = {words.key(name): field for field, names in _HEADERS.items() for name in names.split(", ")}
_TYPES = {
    **dict.fromkeys(("person", "personal name", "artist"), iri("gvp:PersonConcept")),
    **dict.fromkeys(("organization", "organisation", "corporate body", "corporate name"), iri("gvp:GroupConcept")),
    **dict.fromkeys(("place", "geographic name"), iri("gvp:AdminPlaceConcept")),
}


class _Row(NamedTuple):
    number: int
    uri: str
    cells: dict[str, str]

    def values(self, field: str) -> list[str]:
        return list(filter(None, map(words.tidy, re.split(r"[|;\n]", self.cells.get(field, "")))))


def _columns(header: list[str]) -> dict[int, str]:
    """Find the known headers, also where they are written as "skos:prefLabel", "Term[637073]" or "Variant 2"."""
    names = (words.key(re.sub(r"^\s*\w+:(?=\w)", "", cell)).rstrip(" 0123456789") for cell in header)
    known = [(list(_FIELDS).index(name), i, _FIELDS[name]) for i, name in enumerate(names) if name in _FIELDS]
    return {i: field for _, i, field in sorted(known)}


def read(path: Path, name: str, notes: list[str]) -> Iterator[Statement]:
    rows = list(_rows(path, name))
    ids = {row.cells["id"]: {row.uri} for row in rows if row.cells.get("id")}
    called: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        called[words.fold(row.cells["term"])].add(row.uri)
    made_up: dict[str, int] = {}
    strays = {text: row.number for row in rows for text in row.values("match") if not is_uri(text)}

    def find(text: str, row: _Row) -> str:
        """Give the URI of a term that is named by its id or label. One that has no row becomes a term too."""
        found = ids.get(text) or called.get(words.fold(text)) or ({canonical(text)} if is_uri(text) else None)
        if not found:
            made_up.setdefault(text, row.number)
            return minted(name, text)
        if len(found) > 1:
            raise InputError(f'{path}, row {row.number}: several terms are called "{text}". Name the one by its id.')
        return min(found)

    for row in rows:
        if uses := [uri for text in row.values("use") if (uri := find(text, row)) != row.uri]:
            yield row.uri, "name", row.cells["term"], ""
            yield from ((row.uri, "successor", uri, None) for uri in uses)
            yield from ((uri, "variant", row.cells["term"], "") for uri in uses)
        else:
            yield row.uri, "preferred", row.cells["term"], ""
            yield row.uri, "note", row.cells.get("note", ""), ""
            yield from ((row.uri, "variant", text, "") for text in row.values("variant"))
            yield from ((row.uri, "match", canonical(uri), None) for uri in row.values("match") if is_uri(uri))
            yield from ((row.uri, "broader", find(text, row), None) for text in row.values("broader"))
            yield row.uri, "type", _TYPES.get(words.fold(row.cells.get("type", "")), iri("skos:Concept")), None
    yield from ((minted(name, text), "preferred", text, "") for text in made_up)
    for what, texts in (
        ("Terms that others name, but that have no row, were added", made_up),
        ("Matches that are no URIs were left out", strays),
    ):
        if listed := ", ".join(f'"{text}" (row {number})' for text, number in list(texts.items())[:5]):
            notes.append(f"{what}: {len(texts):,}, such as {listed}.")


def _rows(path: Path, name: str) -> Iterator[_Row]:
    table = tables.read(path, _columns)
    columns = _columns(table.header)
    if "term" not in columns.values():
        raise InputError(f'{path} has no column of terms. Put the header "term" above them.')
    first: dict[str, _Row] = {}
    for number, values in table:
        cells: dict[str, str] = {}
        for i, field in columns.items():
            is_list = field in cells and field not in ("term", "id", "uri", "note", "type")
            cells[field] = f"{cells[field]}|{values[i]}" if is_list else cells.get(field) or values[i].strip()
        if not cells["term"]:
            raise InputError(f"{path}, row {number}: the term is missing. Fill it in, or delete the row.")
        id = cells.get("uri") or cells.get("id") or cells["term"]
        row = _Row(number, canonical(id) if is_uri(id) else minted(name, id), cells)
        other = first.setdefault(row.uri, row)
        # A term may take several rows, as for several parents, but not with two notes or types.
        if any(
            len({each.cells.get(field, "") for each in (row, other)} - {""}) > 1 for field in ("term", "note", "type")
        ):
            raise InputError(
                f'{path}: rows {other.number} and {number} differ, but are both "{id}". Give each its own id.'
            )
        yield row
