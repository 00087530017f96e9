"""Checking, in a few seconds, all that Limner depends on: folders, models, vocabularies and services."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import NamedTuple

from . import folders, recipes, web
from .addresses import is_url
from .analysis import models
from .errors import LimnerError, UnavailableError
from .records import Passage, Work
from .vocabularies import PUBLISHED, STARTER, Vocabularies, shelf
from .vocabularies.index import FILES, LOOKUP
from .vocabularies.services import names
from .vocabularies.services.endpoint import Endpoint


class Finding(NamedTuple):
    subject: str
    is_well: bool
    detail: str


def examine(*, offline: bool = False) -> Iterator[Finding]:
    """Check this computer and, unless `offline`, put one harmless question to each service."""
    checks: dict[str, Callable[[], str]] = {"vocabularies' folder": _home, "language models": _models}
    checks |= {f"{name} index": partial(_index, name) for name in shelf.names()}
    services = {} if offline else {f"{name} {way}": partial(_service, name, way, url) for name, way, url in _services()}
    with ThreadPoolExecutor(len(services) + 1) as pool:
        answers = pool.map(_finding, services, services.values())
        yield from map(_finding, checks, checks.values())
        yield from answers


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except (LimnerError, OSError) as error:
        return Finding(subject, False, str(error))


def _home() -> str:
    folders.home().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folders.home()):
        return f"{folders.home()}, {shutil.disk_usage(folders.home()).free / 1e9:,.0f} GB free"


def _models() -> str:
    if not models.is_fetched():
        raise UnavailableError("They are not downloaded yet. The first limner demo or limner propose fetches them.")
    work = Work("", passages=[Passage("paragraph", "A woman in a red hat stands beside a horse.", key="1")])
    with Vocabularies([STARTER]) as starter:
        (analysed,) = recipes.analyse(recipes.recipe(starter), [work])
    if not analysed.terms:
        raise UnavailableError("They load, but find no term in a plain sentence. Check the settings that name them.")
    return " and ".join(models.chosen())


def _index(name: str) -> str:
    with closing(shelf.open_index(name)) as index:
        return f"{index.about.size:,} concepts, added {index.about.added}"


def _services() -> list[tuple[str, str, str]]:
    """Give each vocabulary's own source on the web, and for the others their publisher's."""
    found = {(name, way): url for name, each in PUBLISHED.items() for way, url in each.sources.items()}
    found = {(name, way): url for (name, way), url in found.items() if way != "sparql" or name == "aat"}
    for name in shelf.names():
        if _finding(name, partial(_index, name)).is_well:
            with closing(shelf.open_index(name)) as index:
                if is_url(source := index.about.sources[0]):
                    found[name, index.about.way] = source
    return [(name, way, url) for (name, way), url in found.items()]


def _service(name: str, way: str, url: str) -> str:
    if way == LOOKUP:
        return f"{url} {names.directory(name, url, patient=False).check()}"
    if way == FILES:
        return f"{url} is there{f', {size / 1e6:,.0f} MB' if (size := web.size_of(url)) else ''}"
    if not Endpoint(url, patient=False).select("SELECT ?s { ?s ?p ?o } LIMIT 1"):
        raise UnavailableError(f"{url} answers, but holds nothing.")
    return f"{url} answers"
