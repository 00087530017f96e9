"""What a reader gives back."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from bs4.dammit import UnicodeDammit

from ..records import Work

FIELDS = ("title", "creator", "date", "medium", "culture", "image", "description", "subjects")


@dataclass
class Source:
    """The works of one file. `fields` are those it speaks of; `unnumbered` has the ids that are Limner's.

    `unread` names the columns that are only kept.
    """

    path: Path
    works: list[Work]
    fields: tuple[str, ...] = FIELDS
    unnumbered: set[str] = field(default_factory=set)
    unread: list[str] = field(default_factory=list)


def is_made_up(id: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{12}(?:-\d+)?", id))


def read_text(path: Path) -> str:
    return UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def distinct(names: Iterable[str]) -> list[str]:
    """Number the repeats: a, a-2, a-3."""
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        unique = name
        while seen[unique]:
            seen[name] += 1
            unique = f"{name}-{seen[name]}"
        seen[unique] += 1
        result.append(unique)
    return result
