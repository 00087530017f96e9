"""Running the analysis over many works, on every core when that pays."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import ontology

from . import folders, language, questions, tagging, words, workers
from .analysis import models
from .errors import UnavailableError
from .linking import Linker
from .progress import Progress
from .records import Work
from .review import merging, rules, state
from .storage.store import Store
from .vocabularies import Vocabularies
from .vocabularies.index import Index

if TYPE_CHECKING:
    from .analysis.analyser import Analyser
    from .learning.experience import Experience

Item = TypeVar("Item")

WORKS_PER_BATCH = 48
_NETWORKS = ("categories", "kinds", "names", "senses", "roles", "scores", "sorts")
_WEIGHTS = ("usage.json", *(f"{name}.npz" for name in _NETWORKS))
_RULES = ("analysis/*.*", "learning/*.py", "words.py", "dates.py", "outdated.py", "language.py", "tagging.py")


class Recipe(NamedTuple):
    """All that decides the proposals for a text. `edition` changes whenever any of it does, new `answers` apart.

    The `rulings` on tags stand apart too, since each touches only the works with that tag.
    """

    vocabularies: tuple[str, ...]
    weights: Path
    experience: Path | None
    edition: str
    answers: int
    rulings: tuple[tuple[str, tagging.Ruling], ...] = ()


class Proposed(NamedTuple):
    """How many works were analysed, the keys of those with text that is not in English, and which services failed."""

    works: int
    foreign: list[str]
    unasked: list[str]


def recipe(vocabularies: Vocabularies, experience: Path | None = None) -> Recipe:
    weights = [folders.weights() / name for name in _WEIGHTS]
    if missing := [path for path in weights if not path.is_file()]:
        raise UnavailableError(f"The weights {missing[0]} are missing. Correct or unset LIMNER_WEIGHTS.")
    rules = [ontology.MODEL, *(path for pattern in _RULES for path in sorted(Path(__file__).parent.glob(pattern)))]
    checksum = hashlib.sha256(b"".join(path.read_bytes() for path in weights + rules)).hexdigest()
    learned = experience.stat().st_mtime_ns if experience else None
    edition = words.digest(checksum, vocabularies.edition, learned, *models.chosen())
    return Recipe(tuple(vocabularies.names), folders.weights(), experience, edition, _answers(vocabularies))


def _answers(vocabularies: Vocabularies) -> int:
    return sum(index.answers for index in vocabularies.looked_up)


def fetch_models(progress: Progress) -> None:
    from .analysis import meaning

    models.grammar(progress)
    meaning.prepare(progress)


def run(
    store: Store,
    linker: Linker,
    plan: Recipe,
    works: Iterable[str] | None,
    processes: int | None,
    progress: Progress,
    *,
    look_up: bool,
) -> Proposed:
    """Propose for these works, or for all that are due. Each batch is saved as it is done, so a stopped run resumes.

    A work with names that a service has yet to be asked about is analysed again after that, and until then stays due.
    """
    plan = plan._replace(rulings=tuple(tagging.take_up(store).items()))
    keys = store.stale(plan.edition) if works is None else list(works)
    count = len(keys)
    foreign: dict[str, None] = {}
    failures: dict[Index, str] = {}
    while keys:
        waiting: dict[str, dict[Index, list[str]]] = {}
        for batch in analysed(
            plan, keys, lambda key: _readable(store.work(key, with_proposals=False)), processes, progress
        ):
            waiting |= _save(batch, store, linker, plan)
            foreign |= {work.key: None for work in batch if any(language.is_foreign(p.text) for p in work.passages)}
        for index in linker.vocabularies.looked_up if look_up else ():
            if index not in failures and (asked := {q for own in waiting.values() for q in own.get(index, ())}):
                try:
                    linker.look_up(index, asked, progress)
                except UnavailableError as error:
                    failures[index] = f"{error} Some names are not linked yet. The next proposals will ask again."
        keys = [key for key, own in waiting.items() if any(not index.unasked(own[index]) for index in own)]
        plan = plan._replace(answers=_answers(linker.vocabularies))
    return Proposed(count, list(foreign), list(failures.values()))


def _save(results: list[Work], store: Store, linker: Linker, plan: Recipe) -> dict[str, dict[Index, list[str]]]:
    """Save proposals, and give the open questions of each work that has some."""
    waiting = {}
    with store.writing():
        store.set("proposed with", plan.vocabularies)
        house_rules = [rules.Rule(*rule) for rule in store.setting("rules", [])]
        for result in results:
            work = store.work(result.key, with_proposals=False)
            if _input(_readable(work)) == _input(result):  # or else it was edited meanwhile, and stays due
                linker.link_subjects(work)
                work.passages = [result.passage(passage.key) or passage for passage in work.passages]
                work.terms = merging.with_proposals(work, result.terms)
                work.terms = rules.applied(house_rules, work, linker.concept) if house_rules else work.terms
                linker.copy_concepts(work)
                store.save_analysis(work)
                unasked = {index: questions.unasked(work.terms, index) for index in linker.vocabularies.looked_up}
                if any(unasked.values()):
                    waiting[work.key] = {index: own for index, own in unasked.items() if own}
                store.mark(work.key, None if work.key in waiting else plan.edition)
    return waiting


def _readable(work: Work) -> Work:
    return replace(work, passages=state.attached(work))


def _input(work: Work) -> object:
    passages = [passage._replace(sentences=()) for passage in work.passages]
    return passages, work.creator, work.date, work.medium, work.culture, work.tags, state.corrected_sentences(work)


def analysed(
    plan: Recipe, items: Sequence[Item], load: Callable[[Item], Work], processes: int | None, progress: Progress
) -> Iterator[list[Work]]:
    """Analyse the work that each item stands for, and give the results back in order, in batches."""
    if not items:
        return
    fetch_models(progress)
    progress("Loading the models", 0, None)
    starts = range(0, len(items), WORKS_PER_BATCH)
    batches = (list(map(load, items[start : start + WORKS_PER_BATCH])) for start in starts)
    results = workers.mapped(partial(_analyse, plan), batches, len(starts), processes)
    for start, result in zip(starts, results, strict=True):
        yield result
        progress("Proposing terms", start + len(result), len(items))


def _analyse(plan: Recipe, works: Sequence[Work]) -> list[Work]:
    from .analysis import tag_terms

    analyser, experience = _loaded(plan._replace(rulings=()))
    rulings = dict(plan.rulings)
    return [tag_terms.added(work, analyser.judge, rulings) for work in experience.apply(analyser.analyse(works))]


@lru_cache(maxsize=1)
def _loaded(plan: Recipe) -> "tuple[Analyser, Experience]":
    from .analysis.analyser import Analyser
    from .learning.experience import Experience

    experience = Experience.load(plan.experience) if plan.experience else Experience([])
    return Analyser(Vocabularies(plan.vocabularies), plan.weights, experience.corrections), experience
