"""CSV for spreadsheet programs: a row a term."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from typed_metadata import Project
from typed_metadata.records import Work
from typed_metadata.vocabularies.published import credited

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
)
_FORMULA = re.compile(r"(?!-[\d.]+\Z)\s*[=+@-]")


def write(project: Project, works: Iterable[Work], stream: BinaryIO) -> None:
    write_rows(_rows(works), stream, "utf-8-sig")  # without the byte-order mark, Excel misreads accents


def _rows(works: Iterable[Work]) -> Iterator[Iterable[str]]:
    yield _HEADER
    for work in works:
        for term in work.terms:
            sentence = work.sentence(term.evidence[0]) if term.evidence else ""
            credit = "".join(publication.credit for publication in credited([term.vocabulary]))
            facts = (
                term.uri or "",
                term.vocabulary,
                term.role,
                "|".join(term.categories),
                term.status,
                str(term.score),
            )
            yield (work.id, work.title, term.label, *facts, sentence, credit, term.image)


def write_rows(rows: Iterable[Iterable[str]], stream: BinaryIO, encoding: str) -> None:
    """Write CSV in which a spreadsheet program will take no cell for a formula."""
    safe = ((f"'{cell}" if _FORMULA.match(cell) else cell for cell in row) for row in rows)
    csv.writer(codecs.getwriter(encoding)(stream)).writerows(safe)
