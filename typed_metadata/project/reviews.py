"""Deciding on terms: one work at a time, many together, by rule, and after a vocabulary has changed."""

from .. import house_rules
from ..errors import InputError
from ..progress import Progress, silent
from ..records import Concept, Decision, Passage, Term, Work
from ..review import changes, state, usefulness
from ..review.changes import Change
from ..review.desk import Desk
from ..review.rules import Rule
from ..review.second_look import Doubt
from ..review.together import Together
from ..storage.listing import Filter
from .proposals import Proposals


class Reviews(Proposals):
    def review(
        self, work: str, reviewer: str = "", *, seconds: float | None = None, reason: str = "", token: str | None = None
    ) -> Desk:
        """Open a work for decisions. The reviewer is by default the user who is logged in."""

        def lookup(uri: str) -> Concept | None:
            return self._every.concept(uri) or self.concept(uri) or self.vocabularies.concept(uri)

        def propose_again() -> None:
            self.propose(self.last_proposed_with, works=[work], look_up=False)

        return Desk(self._store, lookup, propose_again, work, reviewer, seconds, reason, token)

    @property
    def together(self) -> Together:
        """The way to filter many works and to decide on their terms at once."""
        return Together(self._store, self.review)

    def find_works(self, text: str, limit: int = 20) -> list[tuple[str, str, str]]:
        """Give the key, title and creator of works that have each word of the text in one of these."""
        found = (
            self._store.work(key, with_proposals=False) for key in self.together.works(Filter(text=text), 0, limit)
        )
        return [(work.key, work.title, work.creator) for work in found]

    def usefulness(self, work: Work) -> dict[str, float]:
        """Give each paragraph of a work, by key, the chance that a cataloger finds it useful for indexing."""
        return usefulness.of_paragraphs(work, self._store.setting("usefulness"))

    def paragraphs_for(self, work: str, text: str = "", limit: int = 20) -> list[Passage]:
        """Find paragraphs to attach: those of the books with each word of a text, or else detached and nearby ones."""
        stored, books = self._store.work(work, with_proposals=False), self._store.matches
        own = [passage.text for passage in state.attached(stored)]
        found = (
            books.containing(text.split()[:10], limit) if text.strip() else stored.passages + books.beside(own, limit)
        )
        return list({passage.text: passage for passage in found if passage.text not in own}.values())

    def second_look(self) -> list[Doubt]:
        """Rank the decisions that are most likely to be disputed."""
        with self._store.reading():
            return self._store.listing.doubts()

    def reviewers(self) -> list[str]:
        return self._store.reviewers()

    def activity(self, reviewer: str, limit: int = 100) -> list[Decision]:
        """Give all that is recorded of a reviewer's latest decisions."""
        return self._store.latest_decisions(reviewer, limit)

    @property
    def rules(self) -> list[Rule]:
        return house_rules.of(self._store)

    def add_rule(self, *, uri: str = "", label: str = "", meant_by: str = "") -> None:
        """Never propose a concept or local term, or with `meant_by`, take those words for it. It holds at once."""
        with self._linker() as linker:
            house_rules.add(self._store, linker, uri, label, meant_by)

    def remove_rule(self, rule: Rule) -> None:
        """Drop a rule. What it took away returns with the next proposals."""
        house_rules.remove(self._store, rule)

    def vocabulary_changes(self, progress: Progress = silent, failures: list[str] | None = None) -> list[Change]:
        """List the settled terms whose concepts were renamed, replaced or retired, or are missing.

        A service that cannot be asked is an error, unless there is a list to note such `failures` in.
        """
        self.__dict__.pop("_every", None)  # a vocabulary may have been replaced since they were opened
        return changes.of_project(self._store, self._every, progress, failures)

    def change_of(self, work: Work, term: Term) -> Change | None:
        return changes.of_term(work, term, self._every)

    def follow(self, change: Change, reviewer: str = "") -> None:
        """Give the terms of a change their concept's new name, or its one successor."""
        if not change.has_one_successor:
            raise InputError(f"“{change.label}” has no single successor on this computer. Decide on it in review.")
        for work, term in change.terms:
            self.review(work, reviewer, reason=str(change)).choose_sense(term, change.successors[0].uri)

    def keep(self, change: Change, reviewer: str = "") -> None:
        """Keep the terms of a change as they are. It is then listed no more."""
        for work, term in change.terms:
            self.review(work, reviewer, reason=str(change)).keep(term)
