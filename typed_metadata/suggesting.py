"""Typed terms for some text, with nothing imported and nothing saved."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Thread

import ontology

from . import recipes
from .analysis import models
from .errors import InputError, LimnerError
from .project import Project
from .records import Term, Work
from .review import merging, rules, state
from .vocabularies import Vocabularies

FIELDS = ("title", "creator", "date", "medium", "culture")
MAX_CHARACTERS = 100_000


def suggest(
    text: str, *, vocabularies: Iterable[str] = (), project: Project | None = None, **record: str
) -> list[Term]:
    """Give the terms for the work that a text describes, the likeliest first, without those that are only mentioned.

    The `record` may have a title, creator, date, medium and culture. A project lends its vocabularies, its house rules
    and what it has learned.
    """
    work = analysed(text, vocabularies=vocabularies, project=project, **record)
    return [term for term in work.terms if term.role != ontology.CONTEXT]


def analysed(text: str, *, vocabularies: Iterable[str] = (), project: Project | None = None, **record: str) -> Work:
    """Give the whole work: its passages, their sentences' categories, and all its terms."""
    from .reading.records import fields

    if unknown := record.keys() - FIELDS:
        raise InputError(f'"{min(unknown)}" is not a field. Choose from: text, {", ".join(FIELDS)}.')
    if len(text) + sum(map(len, record.values())) > MAX_CHARACTERS:
        raise InputError(
            f"The text has more than {MAX_CHARACTERS:,} characters, which is the limit. Import it instead."
        )
    work = fields.work("", {"description": [text]} | {name: [value] for name, value in record.items()}, "", ())
    work.passages = merging.keyed(work.passages, [])
    own = project if project and project.exists else None
    with Vocabularies(list(vocabularies) or (own.vocabulary_names if own else ())) as chosen:
        plan = recipes.recipe(chosen, own.experience if own else None)
        (work,) = recipes.analyse(plan, [work])
        work.terms = rules.applied(own.rules, work, chosen.concept) if own and own.rules else work.terms
    return state.current(work)


def warm_up(folder: Path, *, as_last_proposed: bool = False) -> None:
    """Load the models in the background, so that a server's first text need not wait for them. Nothing is fetched."""

    def load() -> None:
        with suppress(LimnerError), Project(folder) as project:  # the first request will tell of it
            names = project.last_proposed_with if as_last_proposed and project.exists else ()
            analysed("A dog lies by a window.", vocabularies=names, project=project)

    if models.is_fetched():
        Thread(target=load, daemon=True).start()
