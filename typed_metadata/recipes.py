"""All that decides the proposals for a text, and applying it to many works. Nothing here changes a project."""

import hashlib
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import ontology

from . import folders, tagging, words, workers
from .analysis import models
from .errors import UnavailableError
from .progress import Progress
from .records import Work
from .vocabularies import Vocabularies

if TYPE_CHECKING:
    from .analysis.analyser import Analyser
    from .learning.experience import Experience

Item = TypeVar("Item")

WORKS_PER_BATCH = 48
_NETWORKS = ("categories", "kinds", "names", "senses", "roles", "scores", "sorts")
WEIGHTS = ("usage.json", *(f"{name}.npz" for name in _NETWORKS))
_RULES = ("analysis/*.*", "learning/*.py", "words.py", "dates.py", "outdated.py", "language.py", "tagging.py")

_analysing = Lock()  # the pages' and the services' threads share one analyser


class Recipe(NamedTuple):
    """`edition` changes whenever anything does that decides the proposals, new `answers` apart.

    The `rulings` on tags stand apart too, since each touches only the works with that tag.
    """

    vocabularies: tuple[str, ...]
    weights: Path
    experience: Path | None
    edition: str
    answers: int
    rulings: tuple[tuple[str, tagging.Ruling], ...] = ()


Crew = Callable[[Recipe, Iterable[list[Work]], int], Iterator[list[Work]]]
"""Applies a recipe to so many batches, and gives the results in order."""


def recipe(vocabularies: Vocabularies, experience: Path | None = None) -> Recipe:
    weights = [folders.weights() / name for name in WEIGHTS]
    if missing := [path for path in weights if not path.is_file()]:
        raise UnavailableError(f"The weights {missing[0]} are missing. Correct or unset LIMNER_WEIGHTS.")
    learned = map(_contents, [*weights, *filter(None, [experience])])
    edition = words.digest(rules_edition(), vocabularies.edition, *learned, *models.chosen())
    return Recipe(tuple(vocabularies.names), folders.weights(), experience, edition, answers(vocabularies))


@cache
def rules_edition() -> str:
    rules = [ontology.MODEL, *(path for pattern in _RULES for path in sorted(Path(__file__).parent.glob(pattern)))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in rules)).hexdigest()


def _contents(path: Path) -> object:
    """Tell a file from others, on any computer. An archive of arrays lists their checksums, and need not be read."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return [member.CRC for member in archive.infolist()]
    return hashlib.sha256(path.read_bytes()).hexdigest()


def answers(vocabularies: Vocabularies) -> int:
    return sum(index.answers for index in vocabularies.looked_up)


def fetch_models(progress: Progress) -> None:
    from .analysis import meaning

    models.grammar(progress)
    meaning.prepare(progress)


def here(processes: int | None = None) -> Crew:
    """Work on this computer: in so many processes, or in as many as pay."""
    return lambda plan, batches, count: workers.mapped(partial(analyse, plan), batches, count, processes)


def analysed(
    plan: Recipe, items: Sequence[Item], load: Callable[[Item], Work], crew: Crew, progress: Progress
) -> Iterator[list[Work]]:
    """Analyse the work that each item stands for, and give the results back in order, in batches."""
    if not items:
        return
    fetch_models(progress)
    progress("Loading the models", 0, None)
    starts = range(0, len(items), WORKS_PER_BATCH)
    batches = (list(map(load, items[start : start + WORKS_PER_BATCH])) for start in starts)
    for start, result in zip(starts, crew(plan, batches, len(starts)), strict=True):
        yield result
        progress("Proposing terms", start + len(result), len(items))


def analyse(plan: Recipe, works: Sequence[Work]) -> list[Work]:
    """Analyse some works in this process."""
    from .analysis import tag_terms

    with _analysing:
        analyser, experience = _loaded(plan._replace(rulings=()))
        rulings = dict(plan.rulings)
        with _libraries().limit(limits=1):  # its matrices are small, and threads would mostly wait for each other
            works = experience.apply(analyser.analyse(works))
            return [tag_terms.added(work, analyser.judge, rulings) for work in works]


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@lru_cache(maxsize=1)
def _loaded(plan: Recipe) -> "tuple[Analyser, Experience]":
    from .analysis.analyser import Analyser
    from .learning.experience import Experience

    experience = Experience.load(plan.experience) if plan.experience else Experience([])
    return Analyser(Vocabularies(plan.vocabularies), plan.weights, experience.corrections), experience
