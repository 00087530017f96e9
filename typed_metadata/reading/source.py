"""What a reader gives back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import charset_normalizer

from ..errors import InputError
from ..records import Work

FIELDS = ("title", "creator", "date", "medium", "culture", "image", "description", "subjects")


@dataclass
class Source:
    """The works of one file. `fields` are those it speaks of; `unnumbered` has the ids that Limner had to make up."""

    path: Path
    works: list[Work]
    fields: tuple[str, ...] = FIELDS
    unnumbered: set[str] = field(default_factory=set)


def read_text(path: Path) -> str:
    decoded = charset_normalizer.from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise InputError(f"{path} is not text. Save it as UTF-8: in a spreadsheet program, as CSV UTF-8.")
    return str(decoded)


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
