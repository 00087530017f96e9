"""The items of an agreement study, and the labels that reviewers gave them blind to each other."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from .matches import Run
from .packing import pack


class Item(NamedTuple):
    """A sentence to categorize, or with a `term`, the sentence for which to accept or reject that term."""

    number: int
    work: str
    sentence: str
    term: str = ""


class Label(NamedTuple):
    """`purpose` is "study", "practice" or "settled"."""

    item: int
    reviewer: str
    purpose: str
    labels: frozenset[str]
    seconds: float | None


class Labels:
    def __init__(self, run: Run) -> None:
        self._run = run

    def add_items(self, items: Iterable[Item]) -> None:
        for item in items:
            self._run("INSERT OR IGNORE INTO items VALUES (NULL, ?, ?, ?)", item[1:])

    def items(self) -> list[Item]:
        return list(map(Item._make, self._run("SELECT * FROM items ORDER BY number", ())))

    def append(self, label: Label) -> None:
        self._run("INSERT INTO labels VALUES (?, ?, ?, ?, ?)", (*label[:3], pack(sorted(label.labels)), label.seconds))

    def every(self) -> list[Label]:
        """Give each reviewer's latest label for each item and purpose."""
        rows = self._run("SELECT * FROM labels ORDER BY rowid", ())
        return list({row[:3]: Label._make([*row[:3], frozenset(json.loads(row[3])), row[4]]) for row in rows}.values())
