"""Files of queries: alone, or each with the id of the work that it should find."""

import json
from pathlib import Path

from .. import tables, words
from ..errors import InputError
from ..reading.source import read_text

_HEADERS = ("query", "id")


def queries(path: Path) -> list[str]:
    """Give a query for each line, so that answers and lines stay in step."""
    lines = read_text(path).rstrip().replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [
        _of_line(path, number, line)["query"] if line.startswith("{") else line for number, line in enumerate(lines, 1)
    ]


def with_answers(path: Path) -> list[tuple[str, str]]:
    """Read lines of {"query", "id"}, or a sheet with these two columns."""
    if path.suffix.lower() in tables.SUFFIXES:
        table = tables.read(path, lambda row: set(map(words.fold, row)) & set(_HEADERS))
        rows = [(number, dict(zip(map(words.fold, table.header), row, strict=True))) for number, row in table]
    else:
        lines = enumerate(read_text(path).split("\n"), 1)
        rows = [(number, _of_line(path, number, line)) for number, line in lines if line.strip()]
    found = [(number, words.tidy(row.get("query", "")), words.tidy(str(row.get("id", "")))) for number, row in rows]
    if wrong := [number for number, query, id in found if not (query and id)] or [1] * (not found):
        raise InputError(f'{path}, line {wrong[0]}: give a "query", and the "id" of the work that it should find.')
    return [(query, id) for _, query, id in found]


def _of_line(path: Path, number: int, line: str) -> dict[str, str]:
    try:
        row = json.loads(line)
        return dict(row) | {"query": str(row["query"])}
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError(f'{path}, line {number}: write a line as {{"query": "a dog", "id": "S05"}}.') from error
