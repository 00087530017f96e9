"""Proposing for a project: finding the works that are due, and saving each batch around the decisions."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from . import house_rules, language, questions, recipes, tagging
from .errors import UnavailableError
from .linking import Linker
from .progress import Progress
from .recipes import Recipe
from .records import Work
from .review import merging, rules, state
from .storage.store import Store
from .vocabularies.index import Index


class Proposed(NamedTuple):
    """How many works were analysed, the keys of those with text that is not in English, and which services failed."""

    works: int
    foreign: list[str]
    unasked: list[str]


def run(
    store: Store,
    linker: Linker,
    plan: Recipe,
    works: Iterable[str] | None,
    crew: recipes.Crew,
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
        for batch in recipes.analysed(
            plan, keys, lambda key: _readable(store.work(key, with_proposals=False)), crew, progress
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
        plan = plan._replace(answers=recipes.answers(linker.vocabularies))
    return Proposed(count, list(foreign), list(failures.values()))


def _save(results: list[Work], store: Store, linker: Linker, plan: Recipe) -> dict[str, dict[Index, list[str]]]:
    """Save proposals, and give the open questions of each work that has some."""
    waiting = {}
    with store.writing():
        store.set("proposed with", plan.vocabularies)
        own_rules = house_rules.of(store)
        for result in results:
            work = store.work(result.key, with_proposals=False)
            if _input(_readable(work)) == _input(result):  # or else it was edited meanwhile, and stays due
                linker.link_subjects(work)
                work.passages = [result.passage(passage.key) or passage for passage in work.passages]
                work.terms = merging.with_proposals(work, result.terms)
                work.terms = rules.applied(own_rules, work, linker.concept) if own_rules else work.terms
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
    return passages, work.creator, work.date, work.medium, work.culture, work.tags, state.corrections(work)
