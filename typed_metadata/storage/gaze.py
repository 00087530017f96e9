"""The log of study mode: where the review page had its words, and when decisions were made. It is personal data."""

import json
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..errors import ProjectError
from .matches import Run
from .packing import pack


class Sitting(NamedTuple):
    """One reviewer at one open page. Times are the browser's, in milliseconds since 1970."""

    id: str
    reviewer: str
    since: float
    until: float


class Stretch(NamedTuple):
    """Some seconds of a sitting. A step has the moment and the token of a decision."""

    sitting: str
    number: int
    reviewer: str
    since: float
    until: float
    layouts: list[Any]
    steps: list[Any]


class GazeLog:
    def __init__(self, run: Run) -> None:
        self._run = run

    def add(self, stretch: Stretch) -> bool:
        row = (*stretch[:5], zlib.compress(pack(stretch[5:]).encode()))
        (patience,) = self._run("PRAGMA busy_timeout", ()).fetchone()
        self._run("PRAGMA busy_timeout = 0", ())
        try:
            self._run("INSERT OR IGNORE INTO gaze VALUES (?, ?, ?, ?, ?, ?)", row)
        except ProjectError:
            return False
        finally:
            self._run(f"PRAGMA busy_timeout = {patience}", ())
        return True

    def sittings(self) -> list[Sitting]:
        query = "SELECT sitting, reviewer, min(since), max(until) FROM gaze GROUP BY 1, 2 ORDER BY 3"
        return list(map(Sitting._make, self._run(query, ())))

    def stretches(self, sitting: Sitting) -> list[Stretch]:
        rows = self._run("SELECT * FROM gaze WHERE sitting = ? AND reviewer = ? ORDER BY number", sitting[:2])
        return [Stretch._make([*row[:5], *json.loads(zlib.decompress(row[5]))]) for row in rows]

    def erase(self, sittings: Iterable[Sitting]) -> None:
        self._run("PRAGMA secure_delete = ON", ())
        for sitting in sittings:
            self._run("DELETE FROM gaze WHERE sitting = ? AND reviewer = ?", sitting[:2])
