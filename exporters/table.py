"""CSV for spreadsheet programs: a row a term."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from typed_metadata.records import Work
from typed_metadata.vocabularies.published import credited

from .shipment import Shipment

_HEADER = (
    "id",
    "title",
    "term",
    "uri",
    "vocabulary",
    "role",
    "categories",
    "status",
    "score",
    "sentence",
    "credit",
    "image",
    "citation",
)
# Years before the common era, such as -500/-400, can do no harm, and an apostrophe would spoil them.
_FORMULA = re.compile(r"(?!-[\d.]+(?:[~/][-\d~/]*)?\Z)\s*[=+@-]")


def write(shipment: Shipment, stream: BinaryIO) -> None:
    write_rows(_rows(shipment), stream, "utf-8-sig")  # without the byte-order mark, Excel misreads accents


def _rows(works: Iterable[Work]) -> Iterator[Iterable[str]]:
    yield _HEADER
    for work in works:
        for term in work.terms:
            sentence = work.sentence(term.evidence[0]) if term.evidence else ""
            passage = work.passage(term.evidence[0].passage) if term.evidence else None
            credit = "".join(publication.credit for publication in credited([term.vocabulary]))
            facts = (
                term.uri or "",
                term.vocabulary,
                term.role,
                "|".join(term.categories),
                term.status,
                str(term.score),
            )
            yield (
                work.id,
                work.title,
                term.label,
                *facts,
                sentence,
                credit,
                term.image,
                passage.citation if passage else "",
            )


def listed(values: Iterable[str], separator: str) -> str:
    """Join values so that they come apart again."""
    mark = separator.strip() or separator
    return separator.join(value.replace(mark, "," if mark == ";" else "/") for value in values)


def as_text(cell: str) -> str:
    """Keep a spreadsheet program from taking a cell for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def write_rows(rows: Iterable[Iterable[str]], stream: BinaryIO, encoding: str = "utf-8") -> None:
    write_as_they_are((map(as_text, row) for row in rows), stream, encoding, ",")


def write_as_they_are(rows: Iterable[Iterable[str]], stream: BinaryIO, encoding: str, separator: str) -> None:
    csv.writer(codecs.getwriter(encoding)(stream), delimiter=separator).writerows(rows)
