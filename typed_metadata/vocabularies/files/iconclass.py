"""Iconclass as its makers keep it: a file of notations with their children, and lines of "notation|text"."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..facts import Statement
from ..published import iconclass_uri

_TEXTS = re.compile(r"(?:^|/)txt/(\w\w)/[^/]*(?<!keys)\.txt$")


def read(members: Iterable[tuple[str, Any]]) -> Iterator[Statement]:
    notations: set[str] = set()
    labels: list[tuple[str, str, str]] = []
    for name, stream in members:
        if name.rpartition("/")[2] == "notations.txt":
            yield from _tree(io.TextIOWrapper(stream, "utf-8"), notations)
        elif language := _TEXTS.search(name):
            lines = (line.partition("|") for line in io.TextIOWrapper(stream, "utf-8", "replace"))
            labels += [(notation, text.strip(), language[1]) for notation, _, text in lines]
    for notation, text, code in sorted(label for label in labels if label[0] in notations):
        yield iconclass_uri(notation), "preferred", text, code


def _tree(lines: Iterable[str], notations: set[str]) -> Iterator[Statement]:
    notation = field = ""
    for line in lines:
        mark, _, value = line.strip().partition(" ")
        field = field if mark == ";" else mark
        if field == "N":
            notations.add(notation := value)
            yield iconclass_uri(notation), "notation", notation, ""
        elif field == "C":
            yield iconclass_uri(value), "broader", iconclass_uri(notation), None
