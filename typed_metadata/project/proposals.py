"""Proposing terms, and learning to propose better ones."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from .. import proposing, recipes, vocabularies
from ..errors import UnavailableError
from ..folders import LEARNED
from ..progress import Progress, silent
from ..records import Work
from ..review import state, usefulness
from .works import Works

if TYPE_CHECKING:
    from ..learning.lessons import Evaluation, Learned


class Proposals(Works):
    def fetch_models(self, progress: Progress = silent) -> None:
        """Download and prepare the language models now. Otherwise the first proposals do it."""
        recipes.fetch_models(progress)

    def propose(
        self,
        vocabulary_names: Iterable[str] = (),
        *,
        works: Iterable[str] | None = None,
        processes: int | None = None,
        scheduler: str = "",
        look_up: bool = True,
        progress: Progress = silent,
    ) -> proposing.Proposed:
        """Propose terms for the works that are new or changed, or for those with these keys.

        Their names go to the services of vocabularies that were added for looking up, unless `look_up` is false.
        `scheduler` is the address of a Dask scheduler, whose workers then take the place of this computer's processes.
        """
        crew = _cluster(scheduler, progress) if scheduler else recipes.here(processes)
        with self._linker(list(vocabulary_names) or self._to_propose_with()) as linker:
            plan = recipes.recipe(linker.vocabularies, self.experience)
            return proposing.run(self._store, linker, plan, works, crew, progress, look_up=look_up)

    def _to_propose_with(self) -> list[str]:
        """On a computer that has no vocabularies yet, the starter's proposals must not replace better ones."""
        is_bare = not self._store.setting("vocabularies") and vocabularies.defaults() == [vocabularies.STARTER]
        if is_bare and (missing := [name for name in self.last_proposed_with if name in vocabularies.PUBLISHED]):
            raise UnavailableError(
                f"This project's proposals come from {', '.join(missing)}, and this computer has only the starter "
                f"vocabulary. Add them with: limner vocab add {' '.join(missing)}"
            )
        return self.vocabulary_names

    @property
    def experience(self) -> Path | None:
        """The file of what has been learned, if anything has."""
        return path if (path := self.folder / LEARNED).exists() else None

    def learn(self, progress: Progress = silent) -> "Learned":
        """Learn from the cataloged terms and the decisions, afresh. The next proposals use what was learned."""
        from ..learning import lessons

        rated = (self.work(key) for key in self._store.keys_decided(state.RATE))
        weights, ratings = usefulness.fit([work for work in rated if state.ratings(work)])
        corrected = map(self._store.current, self._store.keys_decided(state.SENTENCE))
        learned = lessons.learn(
            self._with_terms(), corrected, ratings, self._at_hand(), self.folder / LEARNED, progress
        )
        with self._store.writing():
            self._store.set("usefulness", weights)
        return learned

    def forget(self) -> None:
        """Drop what was learned. Terms and decisions stay."""
        (self.folder / LEARNED).unlink(missing_ok=True)
        with self._store.writing():
            self._store.set("usefulness", None)
            self._store.set("search weights", None)

    def evaluate(self, progress: Progress = silent) -> "Evaluation":
        """Measure the proposals against this catalog's own terms, on works held out from learning."""
        from ..learning import lessons

        return lessons.evaluate(self._with_terms(), self._at_hand(), progress)

    def _with_terms(self) -> Iterator[Work]:
        """Give the reviewed works, and then those that came with terms, each the newest first."""
        return map(self._store.current, reversed(self._store.keys_with_terms()))


def _cluster(address: str, progress: Progress) -> recipes.Crew:
    if not find_spec("distributed"):
        raise UnavailableError('A scheduler needs Dask. In Limner\'s folder, run: pip install ".[dask]"')
    from .. import cluster

    return cluster.crew(address, progress)
