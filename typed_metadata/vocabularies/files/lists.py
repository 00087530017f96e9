"""An institution's own list of terms, kept as a spreadsheet with a row a term."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ... import tables, words
from ...addresses import is_uri
from ...errors import InputError
from ..facts import Statement, iri
from ..published import canonical

_HEADERS = {
    "term": "term, label, preferred term, preferred label, preflabel, heading, subject, name, keyword, descriptor",
    "id": "uri, id, identifier, term id, url, code",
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
    names = (words.key(re.sub(r" ?\d+$", "", tables.header_name(cell))) for cell in header)
    return {i: _FIELDS[name] for i, name in enumerate(names) if name in _FIELDS}


def read(path: Path, name: str) -> Iterator[Statement]:
    rows = list(_rows(path, name))
    called: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        for text in (row.cells["term"], row.cells.get("id", "")):
            called[words.fold(text)].add(row.uri)

    def find(text: str, row: _Row) -> str:
        """Give the URI of a term that is named by its label or id. One that has no row gets one made up."""
        found = called.get(words.fold(text)) or {canonical(text) if is_uri(text) else _minted(name, text)}
        if len(found) > 1:
            raise InputError(f'{path}, row {row.number}: several terms are called "{text}". Name the one by its id.')
        return min(found)

    for row in rows:
        if uses := [find(text, row) for text in row.values("use")]:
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
        for text in row.values("broader") + row.values("use"):
            if words.fold(text) not in called and not is_uri(text):
                yield _minted(name, text), "preferred", text, ""


def _rows(path: Path, name: str) -> Iterator[_Row]:
    table = tables.read(path, _columns)
    columns = _columns(table.header)
    if "term" not in columns.values():
        raise InputError(f'{path} has no column of terms. Put the header "term" above them.')
    first: dict[str, _Row] = {}
    for number, values in table:
        cells: dict[str, str] = {}
        for i, field in columns.items():
            is_list = field in cells and field not in ("term", "id", "note", "type")
            cells[field] = f"{cells[field]}|{values[i]}" if is_list else cells.get(field) or values[i].strip()
        if not cells["term"]:
            raise InputError(f"{path}, row {number}: the term is missing. Fill it in, or delete the row.")
        id = cells.get("id") or cells["term"]
        row = _Row(number, canonical(id) if is_uri(id) else _minted(name, id), cells)
        if words.fold((other := first.setdefault(row.uri, row)).cells["term"]) != words.fold(cells["term"]):
            raise InputError(f'{path}: rows {other.number} and {number} have one id, "{id}". Give each term its own.')
        yield row


def _minted(name: str, id: str) -> str:
    return f"urn:limner:{quote(name)}:{quote(words.tidy(id).casefold(), safe='')}"
