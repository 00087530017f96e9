"""The text edition of the Thesaurus for Graphic Materials: a term at the margin, and its fields indented below it."""

import re
from collections.abc import Iterator
from pathlib import Path

from ... import tables
from ..facts import Statement
from ..published import PUBLISHED

_RECORD = re.compile(r"^(\S.*)\n((?:[ \t]+\S.*\n?)+)", re.M)
_FIELD = re.compile(r"^  (\w+): +(.*(?:\n {3,}\S.*)*)", re.M)


def is_text_edition(path: Path) -> bool:
    if path.suffix.lower() != ".txt":
        return False
    with tables.open_text(path, "replace") as file:
        return bool(re.search(r"^  TNR: +tgm\d", file.read(5000), re.M))


def read(path: Path) -> Iterator[Statement]:
    with tables.open_text(path) as file:
        records = {term.strip(): _FIELD.findall(fields) for term, fields in _RECORD.findall(file.read())}
    namespace = PUBLISHED["tgm"].namespace
    uris = {
        term: namespace + dict(fields)["TNR"].strip().lower()
        for term, fields in records.items()
        if "TNR" in dict(fields)
    }
    for term, uri in uris.items():
        if "USE" not in dict(records[term]):
            yield uri, "preferred", term, "en"
            for field, value in records[term]:
                if field in ("UF", "SN"):
                    yield uri, "variant" if field == "UF" else "note", value, "en"
                elif field == "BT" and value.strip() in uris:
                    yield uri, "broader", uris[value.strip()], None
