"""Catalog sheets: a row a work, saved as CSV or TSV in whatever way the spreadsheet program chose."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from .. import words
from ..addresses import is_url
from ..errors import InputError
from ..records import Image, Passage, Work
from .source import FIELDS, Source, distinct, read_text

MAX_CELL_CHARACTERS = 1_000_000
_HEADER_WITHIN_ROWS = 30
_HEADERS = {
    "id": ("id", "identifier", "object id", "objectid", "ssid", "record number", "recordnumber", "accession number"),
    "title": ("title",),
    "creator": ("creator", "creators", "artist", "maker"),
    "date": ("date", "dated"),
    "medium": ("medium", "materials", "material"),
    "culture": ("culture", "country culture"),
    "image": ("image", "images", "image url", "media url", "image file", "filename", "file name"),
    "description": ("description", "text"),
    "subjects": ("subjects", "subject", "keywords"),
}

Columns = dict[str, list[int]]


def read(path: Path) -> Source:
    text = read_text(path)
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    separator, header_row, header = _find_header(path, text)
    columns = _columns(header)
    works: dict[int, Work] = {}
    for number, row in _rows(path, text, separator):
        if number > header_row and any(map(str.strip, row)) and row != header:
            if any(map(str.strip, row[len(header) :])):
                raise InputError(
                    f"{path}, row {number}: there are more cells than headers. "
                    "Give each column a header, and put quotation marks around a cell that has the separator in it."
                )
            works[number] = _work(path, list(zip_longest(header, row[: len(header)], fillvalue="")), columns)
    if not works:
        raise InputError(f"{path} has a header but no rows. Add a row for each work.")
    _refuse_repeated_ids(path, works)
    unnumbered = [work for work in works.values() if not work.id]
    for work, made_up in zip(unnumbered, distinct(map(_made_up_id, unnumbered)), strict=True):
        work.id = made_up
    fields = tuple(field for field in FIELDS if field in columns)
    used = {i for own in columns.values() for i in own}
    unread = [words.tidy(name) for i, name in enumerate(header) if i not in used and name.strip()]
    return Source(path, list(works.values()), fields, {work.id for work in unnumbered}, unread)


def _find_header(path: Path, text: str) -> tuple[str, int, list[str]]:
    """Choose the separator and the row that give the most known headers."""
    opening = text[:200_000]
    trials = [
        (separator, number, row)
        for separator in ",;\t|"
        for number, row in enumerate(islice(_reader(opening, separator, strict=False), _HEADER_WITHIN_ROWS), 1)
    ]
    best = max(trials, key=lambda trial: len(_columns(trial[2])), default=None)
    if not best or not _columns(best[2]):
        raise InputError(
            f"{path} has no header that Limner knows. Name its columns with any of: {', '.join(_HEADERS)}."
        )
    # A row of data may hold more known words than the header above it, but a title above the header has fewer cells.
    width = sum(map(bool, best[2]))
    return next(t for t in trials if t[0] == best[0] and _columns(t[2]) and sum(map(bool, t[2])) >= width)


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=strict, skipinitialspace=True)


def _rows(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, row in enumerate(_reader(text, separator, strict=True), 1):
            yield number, row
    except csv.Error as error:
        raise InputError(
            f"{path}, row {number + 1}: a quotation mark is unmatched, or a cell has more than "
            f"{MAX_CELL_CHARACTERS:,} characters ({error}). Mend that row and import again."
        ) from error


def _columns(header: list[str]) -> Columns:
    """Find each field's columns, under its likeliest header. "Title[637073]" and "dcterms:title" count as "title"."""
    names = [words.fold(re.sub(r"^\s*\w+:(?=\w)|\[\d+\]", "", cell)) for cell in header]
    chosen = {field: next((name for name in known if name in names), None) for field, known in _HEADERS.items()}
    return {field: [i for i, name in enumerate(names) if name == best] for field, best in chosen.items() if best}


def _work(path: Path, cells: list[tuple[str, str]], columns: Columns) -> Work:
    def values(field: str, separator: str = r"\Z") -> list[str]:
        parts = (part for i in columns.get(field, ()) for part in re.split(separator, cells[i][1]))
        return list(filter(None, map(words.tidy, parts)))

    def first(field: str) -> str:
        return "".join(values(field)[:1])

    title = first("title")
    passages = [Passage("title", title, path.name)] if title else []
    passages += [Passage("paragraph", text, path.name) for text in values("description", r"\n\s*\n")]
    return Work(
        id=first("id"),
        title=title,
        creator="; ".join(values("creator")),
        date=first("date"),
        medium="; ".join(values("medium")),
        culture="; ".join(values("culture")),
        subjects=list(dict.fromkeys(values("subjects", r"\|"))),
        images=[_image(source, path.parent) for source in dict.fromkeys(values("image", r"\|"))],
        passages=passages,
        original=cells,
    )


def _image(source: str, folder: Path) -> Image:
    if is_url(source):
        return Image(source, source)
    name = url2pathname(urlsplit(source).path) if source.startswith("file:///") else source.replace("\\", "/")
    return Image(source, str(folder.absolute() / name))


def _made_up_id(work: Work) -> str:
    texts = (passage.text for passage in work.passages)
    return words.digest(work.creator, work.date, work.medium, *texts, *(image.source for image in work.images))


def _refuse_repeated_ids(path: Path, works: dict[int, Work]) -> None:
    rows: dict[str, list[str]] = {}
    for number, work in works.items():
        rows.setdefault(work.id, []).append(str(number))
    if repeats := [f'"{id}" in rows {", ".join(found[:5])}' for id, found in rows.items() if id and len(found) > 1]:
        more = f" and {len(repeats) - 5} more" if len(repeats) > 5 else ""
        raise InputError(f"{path} repeats ids: {'; '.join(repeats[:5])}{more}. Give each work one row and its own id.")
