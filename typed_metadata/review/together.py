"""Many works at once: finding them, and deciding on their terms together."""

import uuid
from collections.abc import Callable, Iterable
from dataclasses import replace

from .. import words
from ..errors import InputError
from ..records import PROPOSED, Decision
from ..storage.listing import Filter, Listed
from ..storage.store import Store
from .desk import Desk


class Together:
    def __init__(self, store: Store, desk: Callable[[str, str], Desk]) -> None:
        self._store, self._desk = store, desk

    def sources(self) -> dict[int, str]:
        return self._store.sources()

    def works(self, wanted: Filter, start: int = 0, limit: int = 48) -> list[str]:
        return self._store.listing.works(wanted, start, limit)

    def beside(self, wanted: Filter, work: str, step: int) -> str | None:
        """Give the next work that a filter shows, or with a negative step the previous one."""
        return self._store.listing.beside(wanted, self._store.position(work)[0], step)

    def progress(self, wanted: Filter) -> dict[str, int]:
        """Count the works that are new, started and done."""
        return dict.fromkeys(("new", "started", "done"), 0) | self._store.listing.counts(wanted)

    def concepts(self, wanted: Filter, text: str = "", limit: int = 100) -> list[Listed]:
        """List the concepts of the filtered terms, those with most left to decide first."""
        return self._store.listing.concepts(wanted, text, limit)

    def terms(self, wanted: Filter) -> list[tuple[str, str, str]]:
        """Give the key of work and term, and the status, of each filtered term."""
        return self._store.listing.terms(wanted)

    def undecided(self, wanted: Filter) -> list[tuple[str, str]]:
        """Give the terms that a bulk action under this filter would touch."""
        return [(work, term) for work, term, status in self.terms(wanted) if status == PROPOSED]

    def decide(self, terms: Iterable[tuple[str, str]], *, accept: bool, reviewer: str = "", batch: str = "") -> int:
        """Accept or reject terms as one step, all or none, and count them. Those that were decided already stay."""
        by_work: dict[str, list[str]] = {}
        for work, term in terms:
            by_work.setdefault(work, []).append(term)
        batch = batch or uuid.uuid4().hex
        with self._store.writing():
            if self._store.decisions_of_batch(batch):  # a request that came twice
                return 0
            desks = ((replace(self._desk(work, reviewer), batch=batch), own) for work, own in by_work.items())
            return sum(desk.decide_undecided(own, accept=accept) for desk, own in desks)

    def decide_as_counted(self, wanted: Filter, seen: str, *, accept: bool, reviewer: str = "", batch: str = "") -> int:
        """Decide on the filtered terms, provided that they are still those whose `mark` the cataloger has `seen`."""
        with self._store.writing():
            terms = self.undecided(wanted)
            if mark(terms) != seen and not self._store.decisions_of_batch(batch):
                raise InputError("The list has changed since it was counted, so nothing was done. Look at it again.")
            return self.decide(terms, accept=accept, reviewer=reviewer, batch=batch)

    def undo(self, reviewer: str = "", token: str | None = None) -> int:
        """Take back a reviewer's latest step, on however many works it was, and count its decisions."""
        with self._store.writing():
            if self._store.has_token(token):  # a request that came twice
                return 0
            last = self._store.last_standing(self._desk("", reviewer).reviewer)
            taken = self._store.decisions_of_batch(last.batch) if last and last.batch else [last] if last else []
            by_work: dict[str, list[Decision]] = {}
            for decision in taken:
                by_work.setdefault(decision.work, []).append(decision)
            for i, (work, own) in enumerate(by_work.items()):
                replace(self._desk(work, reviewer), token=None if i else token).take_back(own)
        return len(taken)


def mark(terms: list[tuple[str, str]]) -> str:
    return words.digest(*sorted(terms))
