"""Adding and updating a vocabulary: from files, by a harvest over SPARQL, or as a service to look names up in."""

import re
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .. import folders, words
from ..addresses import is_url
from ..errors import InputError, UnavailableError
from ..progress import Progress, silent
from . import files, indexing, shelf
from .entries import Entries
from .facts import Scratch
from .index import FILES, LOOKUP, SPARQL, About
from .published import PUBLISHED

Source = str | Path


@dataclass
class Added:
    """What became of a vocabulary. It is true if anything changed. `notes` are for the user."""

    about: About
    changed: bool
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.changed


def add(
    name: str, source: Source | Sequence[Source] | None = None, progress: Progress = silent, *, via: str | None = None
) -> Added:
    """Index files, URLs or a SPARQL endpoint under a name; by default, what the publisher offers.

    `via` is "download", "sparql" (a harvest of everything) or "lookup" (only the names that projects mention).
    """
    name = name.lower()
    if name == shelf.STARTER:
        raise InputError(f"The name {name} is taken by the vocabulary that comes with Limner. Choose another.")
    sources = list(map(str, [source] if isinstance(source, str | Path) else source or []))
    shelf.path(name)
    return _fill(name, *_route(name, sources, via), progress)


def update(name: str, progress: Progress = silent) -> Added:
    """Add a vocabulary again from where it came."""
    with closing(shelf.open_index(name := name.lower())) as index:
        about = index.about
    return _fill(name, about.sources, about.way, progress, least=about.size // 2 * (name in PUBLISHED))


def add_starter() -> None:
    """Index the vocabulary that comes with Limner, unless that is done."""
    _fill(shelf.STARTER, [str(folders.SAMPLE / "starter.ttl")], FILES, silent)


def _route(name: str, sources: list[str], via: str | None) -> tuple[list[str], str]:
    offered = PUBLISHED[name].sources if name in PUBLISHED else {}
    if via not in (None, FILES, SPARQL, LOOKUP) or (via == LOOKUP and LOOKUP not in offered):
        raise InputError(f'{name} cannot be added via "{via}". Only the names in ulan, tgn and lcnaf are looked up.')
    if not sources:
        if not (way := via or next(iter(offered), "")) or way not in offered:
            raise InputError(
                f"Limner knows of no such source for {name}. Name one: limner vocab add {name} --from FILE"
            )
        return [offered[way]], way
    if bad := [
        source for source in sources if is_url(source) and not re.match(r"\w+://[\w.-]+(?::\d+)?(?:[/?]|$)", source)
    ]:
        raise InputError(f"{bad[0]} is not a web address. Check its spelling.")
    file_name = urlsplit(sources[0]).path.lower().rpartition("/")[2] if is_url(sources[0]) else ""
    is_service = is_url(sources[0]) and (file_name.startswith("sparql") or not file_name.endswith(files.SUFFIXES))
    way = via or ((LOOKUP if file_name == "suggest2" and LOOKUP in offered else SPARQL) if is_service else FILES)
    if way != FILES and (len(sources) > 1 or not is_url(sources[0])):
        raise InputError(f"A service has one address, which starts with http. {sources[-1]} is not that.")
    return [source if is_url(source) else str(Path(source).expanduser().resolve()) for source in sources], way


def _about(name: str) -> About | None:
    with suppress(UnavailableError), closing(shelf.open_index(name)) as index:
        return index.about
    return None


def _fill(name: str, sources: list[str], way: str, progress: Progress, least: int = 0) -> Added:
    """`least` is the number of concepts below which a source must be broken."""
    for source in sources:
        if not is_url(source) and not Path(source).exists():
            raise InputError(f"There is no file {source}. Check the name, and run: limner vocab add {name} --from FILE")
    old = _about(name)
    is_local = not any(map(is_url, sources))
    mark = files.fingerprint([Path(source) for source in sources]) if is_local else ""
    if old and mark and old.fingerprint == mark and (old.sources == sources or name == shelf.STARTER):
        shelf.clear_drafts(name)
        return Added(old, changed=False)
    with shelf.drafting(name) as drafts:
        filling = _Filling(name, sources, drafts, progress, least)
        known = old.fingerprint if old and (old.sources, old.way) == (sources, way) else None
        try:
            if way == LOOKUP:
                filling.start_lookups(keep=known is not None)
            elif way == SPARQL:
                filling.harvest()
            elif old and mark and old.fingerprint == mark:  # the same files, moved
                with indexing.writing(shelf.path(name)) as writer:
                    writer.describe(sources=sources)
            else:
                filling.read(mark, known or "")
        except UnavailableError as error:
            raise UnavailableError(f"{error} {_remedy(name, way, has_old=bool(old))}") from error
    with closing(shelf.open_index(name)) as index:
        return Added(index.about, not old or old.checksum != index.about.checksum, filling.notes)


def _remedy(name: str, way: str, *, has_old: bool) -> str:
    others = [f"--via {other}" for other in PUBLISHED[name].sources if other != way] if name in PUBLISHED else []
    return (
        f"{f'The {name} that you had is unchanged. ' * has_old}Check the connection and try again: it goes on where it "
        f"stopped. Or run limner vocab add {name} with {' or '.join([*others, '--from FILE'])}."
    )


@dataclass
class _Filling:
    name: str
    sources: list[str]
    drafts: Path
    progress: Progress
    least: int
    notes: list[str] = field(default_factory=list)

    def read(self, mark: str, known: str) -> None:
        """Index files. A single download whose version is the `known` one is left alone."""
        from ..web import download

        paths, is_alone = list(map(Path, self.sources)), len(self.sources) == 1
        for i, url in ((i, source) for i, source in enumerate(self.sources) if is_url(source)):
            paths[i] = self.drafts / words.digest(url) / (Path(unquote(urlsplit(url).path)).name or self.name)
            paths[i].parent.mkdir(exist_ok=True)
            mark = download(url, paths[i], self.progress, known * is_alone) * is_alone
            if mark and mark == known:
                return
        (self.drafts / "facts.sqlite").unlink(missing_ok=True)
        with closing(Scratch(self.drafts / "facts.sqlite")) as scratch:
            for path in paths:
                scratch.add(files.read(path, self.name, self.notes, self.progress))
            self._index(scratch, FILES, mark)

    def harvest(self) -> None:
        from .services import harvest

        with closing(Scratch(self.drafts / f"harvest-{words.digest(self.sources[0])}.sqlite")) as scratch:
            harvest.gather(self.name, self.sources[0], scratch, self.progress)
            self._index(scratch, SPARQL, "")

    def _index(self, scratch: Scratch, way: str, mark: str) -> None:
        entries = Entries(scratch, self.name, self.progress)
        with shelf.replacing(self.name, self.drafts) as writer:
            writer.add(entries)
            about = About(self.sources, way, date.today().isoformat(), writer.checksum, mark, entries.licence)
            if not (size := writer.describe(**about._asdict())):
                raise InputError(f"{self.sources[0]} holds no SKOS concepts. Each needs a URI and a skos:prefLabel.")
            if size < self.least:
                raise InputError(
                    f"{self.sources[0]} now has only {size:,} concepts, under half of what it had, so {self.name} was "
                    "left as it was. If that is right, use: limner vocab add"
                )

    def start_lookups(self, *, keep: bool) -> None:
        """Make sure that the service answers. What it said before stays in use until it is asked again."""
        from .services import names

        names.directory(self.name, self.sources[0]).check()
        with indexing.writing(shelf.path(self.name)) if keep else shelf.replacing(self.name, self.drafts) as writer:
            writer.add([])
            writer.forget_asked()
            about = About(self.sources, LOOKUP, date.today().isoformat(), checksum=str(time.time_ns()))
            writer.describe(**about._asdict())
