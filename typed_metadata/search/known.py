"""Files of queries: alone, or each with the id of the work that it should find."""

import re
from pathlib import Path

from .. import tables, words
from ..errors import InputError
from ..reading.source import parse_json, read_text

MAX_CHARACTERS = 1000
_HEADERS = ("query", "id")


def queries(path: Path) -> list[str]:
    """Give a sheet's column of queries, or else a query for each line, so that answers and lines stay in step."""
    if not path.stat().st_size:
        return []
    rows = _rows(path) if path.suffix.lower() in tables.SUFFIXES else []
    if not rows:
        lines = enumerate(re.split(r"\r\n?|\n", read_text(path).rstrip()), 1)
        rows = [(n, _of_line(path, n, line) if line.startswith('{"') else {"query": line}) for n, line in lines]
    for number in (number for number, row in rows if len(row["query"]) > MAX_CHARACTERS):
        raise InputError(f"{path}, line {number}: a query may have {MAX_CHARACTERS:,} characters. Shorten it.")
    return [row["query"] for _, row in rows]


def _rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    table = tables.read(path, lambda row: set(map(words.fold, row)) & set(_HEADERS))
    header = list(map(words.fold, table.header))
    return [(number, dict(zip(header, row, strict=True))) for number, row in table] if "query" in header else []


def with_answers(path: Path) -> list[tuple[str, str]]:
    """Read lines of {"query", "id"}, or a sheet with these two columns."""
    if path.suffix.lower() in tables.SUFFIXES:
        rows = _rows(path)
    else:
        lines = enumerate(read_text(path).split("\n"), 1)
        rows = [(number, _of_line(path, number, line)) for number, line in lines if line.strip()]
    found = [(number, words.tidy(row.get("query", "")), words.tidy(str(row.get("id", "")))) for number, row in rows]
    if wrong := [number for number, query, id in found if not (query and id)] or [1] * (not found):
        raise InputError(f'{path}, line {wrong[0]}: give a "query", and the "id" of the work that it should find.')
    return [(query, id) for _, query, id in found]


def _of_line(path: Path, number: int, line: str) -> dict[str, str]:
    try:
        row = parse_json(line)
        return dict(row) | {"query": str(row["query"])}
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError(f'{path}, line {number}: write a line as {{"query": "a dog", "id": "S05"}}.') from error
