"""Each work's progress, terms and doubts as they now stand, derived from the decisions into tables to filter."""

from dataclasses import astuple, dataclass
from typing import NamedTuple

import ontology

from .. import words
from ..records import PROPOSED, Work
from ..review import second_look, state
from .matches import Run
from .packing import pack, unpack


@dataclass(frozen=True)
class Filter:
    """Which works and terms to show. `status` and `flag` are a work's, and `verdict` is a term's status.

    `concept` is a term's `concept_key`. `text` is words of the title, creator or id.
    """

    status: str = ""
    flag: str = ""
    source: int = 0
    text: str = ""
    category: str = ""
    role: str = ""
    vocabulary: str = ""
    concept: str = ""
    verdict: str = ""
    least_score: float = 0


class Listed(NamedTuple):
    """A concept among the filtered terms."""

    concept: str
    label: str
    vocabulary: str
    works: int
    undecided: int


def _conditions(wanted: Filter) -> tuple[str, str, dict[str, object]]:
    """Give the SQL for the works `p` and for the terms `t` that a filter lets through, and its values."""
    values: dict[str, object] = vars(wanted) | {"flag": wanted.flag.casefold()}
    of_works = {"status": "p.status = :status", "flag": "instr(p.flags, :flag)", "source": "p.source = :source"}
    for i, word in enumerate(words.fold(wanted.text).split()[:10]):
        of_works[f"word{i}"], values[f"word{i}"] = f"instr(p.words, :word{i})", word
    of_terms = {
        **{name: f"t.{name} = :{name}" for name in ("role", "vocabulary", "concept", "verdict")},
        "category": "instr(t.categories, :category)",
        "least_score": "t.score >= :least_score",
    }
    works, terms = (" AND ".join(sql for name, sql in own.items() if values[name]) for own in (of_works, of_terms))
    return works or "1", terms, values


class Listing:
    def __init__(self, run: Run) -> None:
        self._run = run

    def refresh(self, work: Work) -> None:
        """List a work, given as it is stored. Terms that are only mentioned are left out."""
        number, source = self._run("SELECT number, source FROM works WHERE key = ?", (work.key,)).fetchone()
        heading = words.fold(f"{work.key} {work.title} {work.creator}")
        row = (number, work.key, source, state.progress(work), " ".join(state.flags(work)), heading)
        self._run("REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?)", row)
        self._run("DELETE FROM listed WHERE work = ?", (number,))
        for t in state.current(work).terms if work.terms or work.decisions else ():
            if t.role != ontology.CONTEXT or t.status != PROPOSED:
                term = (t.key, t.concept_key, t.label, t.vocabulary, t.role, " ".join(t.categories), t.score, t.status)
                self._run("INSERT OR IGNORE INTO listed VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (number, *term))
        if work.decisions:
            self._run("DELETE FROM doubts WHERE work = ?", (work.key,))
            for (*doubt, reasons), seconds in second_look.signs(work):
                self._run("INSERT INTO doubts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*doubt, pack(reasons), seconds))

    def doubts(self) -> list[second_look.Doubt]:
        def whole(number: int) -> second_look.Doubt:
            *facts, reasons, _ = self._run("SELECT * FROM doubts WHERE rowid = ?", (number,)).fetchone()
            return second_look.Doubt._make([*facts, tuple(unpack(reasons))])

        found = self._run("SELECT rowid, weight, reviewer, seconds FROM doubts ORDER BY rowid", ()).fetchall()
        return second_look.queue(found, whole)

    def unlisted(self) -> list[str]:
        """Give the works that an earlier format left unlisted."""
        query = "SELECT key FROM works WHERE number NOT IN (SELECT number FROM progress)"
        return [key for (key,) in self._run(query, ())]

    def _works(self, wanted: Filter) -> tuple[str, dict[str, object]]:
        works, terms, values = _conditions(wanted)
        if wanted.concept:
            return f"{works} AND p.number IN (SELECT work FROM listed t WHERE {terms})", values
        return works + f" AND EXISTS (SELECT 1 FROM listed t WHERE t.work = p.number AND {terms})" * bool(terms), values

    def works(self, wanted: Filter, start: int, limit: int) -> list[str]:
        where, values = self._works(wanted)
        query = f"SELECT key FROM progress p WHERE {where} ORDER BY number LIMIT {limit:d} OFFSET {start:d}"
        return [key for (key,) in self._run(query, values)]

    def beside(self, wanted: Filter, number: int, step: int) -> str | None:
        """Give the next work that a filter shows, or with a negative step the previous one."""
        where, values = self._works(wanted)
        side, order = (">", "ASC") if step > 0 else ("<", "DESC")
        query = f"SELECT key FROM progress p WHERE {where} AND number {side} {number:d} ORDER BY number {order} LIMIT 1"
        return next((key for (key,) in self._run(query, values)), None)

    def counts(self, wanted: Filter) -> dict[str, int]:
        """Count the works by status."""
        where, values = self._works(wanted)
        return dict(self._run(f"SELECT status, count(*) FROM progress p WHERE {where} GROUP BY status", values))

    def _terms(self, wanted: Filter) -> tuple[str, dict[str, object]]:
        works, terms, values = _conditions(wanted)
        return f"listed t JOIN progress p ON p.number = t.work WHERE {works} AND {terms or 1}", values

    def terms(self, wanted: Filter) -> list[tuple[str, str, str]]:
        """Give the keys of work and term, and the term's status, the likeliest first."""
        tables, values = self._terms(wanted)
        return self._run(f"SELECT p.key, t.key, verdict FROM {tables} ORDER BY score DESC, t.work", values).fetchall()

    def one_of_each_settled(self) -> list[tuple[str, str]]:
        """Give the keys of work and term for one settled term of each concept and label."""
        query = """SELECT p.key, t.key FROM progress p JOIN (
                       SELECT min(work) AS work, key FROM listed WHERE verdict IN ('accepted', 'cataloged')
                       GROUP BY concept, verdict, label, vocabulary) t ON t.work = p.number"""
        return self._run(query, ()).fetchall()

    def concepts(self, wanted: Filter, text: str, limit: int) -> list[Listed]:
        """Give the concepts with the most undecided terms."""
        # The index has all that is needed only while there is no filter. Otherwise a scan is far quicker.
        tables, values, group = (
            (*self._terms(wanted), "+concept") if any(astuple(wanted)) else ("listed", {}, "concept")
        )
        query = f"""SELECT concept, label, vocabulary, count(*), sum(verdict = 'proposed') AS undecided FROM {tables}
                    GROUP BY {group} HAVING instr(lower(label), lower(:label)) ORDER BY undecided DESC, 4 DESC, label
                    LIMIT {limit:d}"""
        return list(map(Listed._make, self._run(query, values | {"label": text})))
