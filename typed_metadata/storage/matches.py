"""A project's books: all their paragraphs, and their matches with cataloged works."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from ..records import DOUBTFUL, Match, Passage
from . import packing

Run = Callable[[str, Sequence[object] | Mapping[str, object]], sqlite3.Cursor]


class Matches:
    def __init__(self, run: Run) -> None:
        self._run = run

    def _where(self, condition: str, *values: object) -> list[Match]:
        query = f"SELECT number, source, work, status, reason, offer FROM matches WHERE {condition} ORDER BY number"
        return [Match._make([*row[:5], packing.offer(row[5])]) for row in self._run(query, values)]

    def numbered(self, number: int) -> Match | None:
        return next(iter(self._where("number = ?", number)), None)

    def of_work(self, key: str) -> list[Match]:
        return self._where("work = ?", key)

    def of_offer(self, source: int, name: str) -> list[Match]:
        return self._where("source = ? AND name = ?", source, name)

    def doubtful(self) -> list[Match]:
        return self._where("status = ?", DOUBTFUL)

    def count_doubtful(self) -> tuple[int, str | None]:
        """Give the number of matches that wait for a cataloger, and the first work that has one."""
        count, work, _ = self._run(
            "SELECT count(*), work, min(number) FROM matches WHERE status = ?", (DOUBTFUL,)
        ).fetchone()
        return count, work

    def save(self, match: Match) -> None:
        row = (match.number or None, match.source, match.offer.id, *match[2:5], packing.pack_offer(match.offer))
        self._run("REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def withdraw(self, source: int) -> dict[str, list[Match]]:
        """Take out a book's matches, by the name of their figure or mention."""
        found = defaultdict(list)
        for match in self._where("source = ?", source):
            found[match.offer.id].append(match)
        self._run("DELETE FROM matches WHERE source = ?", (source,))
        return found

    def book_like(self, name: str, texts: Sequence[str]) -> int | None:
        """Find the book that has most of these paragraphs, or with this name, a fifth of them."""
        query = """SELECT source FROM prose JOIN sources ON sources.number = source
                   WHERE text IN (SELECT value FROM json_each(?1)) GROUP BY source
                   HAVING count(*) * iif(name = ?2, 5, 2) >= ?3 ORDER BY count(*) DESC"""
        row = self._run(query, (packing.pack(texts), name, len(texts))).fetchone()
        return int(row[0]) if row else None

    def save_prose(self, source: int, passages: Sequence[Passage]) -> None:
        self._run("DELETE FROM prose WHERE source = ?", (source,))
        for passage in passages:
            self._run("INSERT INTO prose VALUES (NULL, ?, ?, ?)", (source, passage.text, passage.citation))

    def _prose(self, condition: str, values: Sequence[str], limit: int) -> list[Passage]:
        query = f"SELECT text, citation FROM prose WHERE {condition} ORDER BY number LIMIT {limit:d}"
        return [Passage("paragraph", text, citation) for text, citation in self._run(query, values)]

    def prose_of(self, source: int) -> list[Passage]:
        return self._prose(f"source = {source:d}", [], -1)

    def containing(self, parts: Sequence[str], limit: int) -> list[Passage]:
        return self._prose(" AND ".join(["instr(lower(text || citation), lower(?))"] * len(parts)), parts, limit)

    def beside(self, texts: Sequence[str], limit: int) -> list[Passage]:
        """Give the paragraphs just before and after those with these texts."""
        condition = """number IN (SELECT number + step.value FROM prose, json_each('[-1, 1]') step
                       WHERE text IN (SELECT value FROM json_each(?1)))
                       AND text NOT IN (SELECT value FROM json_each(?1))"""
        return self._prose(condition, [packing.pack(texts)], limit)
