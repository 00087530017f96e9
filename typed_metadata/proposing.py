"""Running the analysis over many works, on every core when that pays."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import ontology

from . import folders, words
from .analysis import models
from .errors import UnavailableError
from .linking import Linker
from .progress import Progress
from .records import Work
from .review import merging, state
from .storage.store import Store
from .vocabularies import Vocabularies

if TYPE_CHECKING:
    from .analysis.analyser import Analyser

WORKS_PER_BATCH = 48
_BATCHES_PER_PROCESS = 4  # with fewer, loading the models again costs more than a process saves
_MAX_PROCESSES = 8
_WEIGHTS = ("usage.json", "categories.npz", "kinds.npz", "names.npz", "senses.npz", "roles.npz", "scores.npz")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


class Recipe(NamedTuple):
    """All that decides the proposals for a text. `edition` changes whenever any of it does."""

    vocabularies: tuple[str, ...]
    weights: Path
    edition: str


def recipe(vocabularies: Vocabularies) -> Recipe:
    weights = [folders.weights() / name for name in _WEIGHTS]
    if missing := [path for path in weights if not path.is_file()]:
        raise UnavailableError(f"The weights {missing[0]} are missing. Correct or unset LIMNER_WEIGHTS.")
    rules = [ontology.MODEL, *sorted(Path(models.__file__).parent.glob("*.*"))]
    checksum = hashlib.sha256(b"".join(path.read_bytes() for path in weights + rules)).hexdigest()
    edition = words.digest(checksum, vocabularies.edition, *models.chosen())
    return Recipe(tuple(vocabularies.names), folders.weights(), edition)


def fetch_models(progress: Progress) -> None:
    from .analysis import meaning

    models.grammar(progress)
    meaning.prepare(progress)


def run(store: Store, linker: Linker, works: Iterable[str] | None, processes: int | None, progress: Progress) -> int:
    """Propose for these works, or for all that are due. Each batch is saved as it is done, so a stopped run resumes."""
    plan = recipe(linker.vocabularies)
    keys, done = store.stale(plan.edition) if works is None else list(works), 0
    starts = range(0, len(keys), WORKS_PER_BATCH)
    batches = ([store.work(key, with_proposals=False) for key in keys[at : at + WORKS_PER_BATCH]] for at in starts)
    for batch in _analysed(plan, batches, len(starts), processes, progress) if keys else ():
        with store.writing():
            store.set("proposed with", plan.vocabularies)
            for result in batch:
                work = store.work(result.key, with_proposals=False)
                if _input(work) == _input(result):  # or else it was edited meanwhile, and stays due
                    linker.link_subjects(work)
                    work.passages, work.terms = result.passages, merging.with_proposals(work, result.terms)
                    linker.copy_concepts(work)
                    store.save_analysis(work)
                    store.mark(work.key, plan.edition)
        progress("Proposing terms", done := done + len(batch), len(keys))
    return len(keys)


def _input(work: Work) -> object:
    passages = [passage._replace(sentences=()) for passage in work.passages]
    return passages, work.creator, work.date, work.medium, work.culture, state.corrected_sentences(work)


def _analysed(
    recipe: Recipe, batches: Iterable[list[Work]], count: int, processes: int | None, progress: Progress
) -> Iterator[list[Work]]:
    """Analyse `count` batches of works, and give them back in order."""
    import loky

    fetch_models(progress)
    progress("Loading the models", 0, None)
    processes = processes or min(
        loky.cpu_count(only_physical_cores=False), count // _BATCHES_PER_PROCESS, _MAX_PROCESSES
    )
    if processes < 2:
        yield from (analyse(recipe, batch) for batch in batches)
        return
    pool = loky.ProcessPoolExecutor(processes, env=_ONE_THREAD)
    try:
        running: deque[Future[list[Work]]] = deque()
        for batch in batches:
            running.append(pool.submit(analyse, recipe, batch))
            if len(running) > 2 * processes:
                yield running.popleft().result()
        yield from (future.result() for future in running)
    finally:
        pool.shutdown(kill_workers=True)


def analyse(recipe: Recipe, works: Sequence[Work]) -> list[Work]:
    return _analyser(recipe).analyse(works)


@lru_cache(maxsize=1)
def _analyser(recipe: Recipe) -> "Analyser":
    from .analysis.analyser import Analyser

    return Analyser(Vocabularies(recipe.vocabularies), recipe.weights)
