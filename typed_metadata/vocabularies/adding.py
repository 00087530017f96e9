"""Adding and updating a vocabulary: from files, by a harvest over SPARQL, or as a service to look names up in."""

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
    """What became of a vocabulary. It is true if anything changed. `damaged` tells where lines were passed over."""

    about: About
    changed: bool
    damaged: list[str] = field(default_factory=list)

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
    return _fill(name, about.sources, about.way, progress)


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
    file_name = urlsplit(sources[0]).path.lower().rpartition("/")[2]
    is_service = is_url(sources[0]) and (file_name.startswith("sparql") or not file_name.endswith(files.SUFFIXES))
    way = via or ((LOOKUP if file_name == "suggest2" and LOOKUP in offered else SPARQL) if is_service else FILES)
    if way != FILES and (len(sources) > 1 or not is_url(sources[0])):
        raise InputError(f"A service has one address, which starts with http. {sources[-1]} is not that.")
    return [source if is_url(source) else str(Path(source).expanduser().resolve()) for source in sources], way


def _about(name: str) -> About | None:
    with suppress(UnavailableError), closing(shelf.open_index(name)) as index:
        return index.about
    return None


def _fill(name: str, sources: list[str], way: str, progress: Progress) -> Added:
    for source in sources:
        if not is_url(source) and not Path(source).exists():
            raise InputError(f"There is no file {source}. Check the name, and run: limner vocab add {name} --from FILE")
    old = _about(name)
    is_local = not any(map(is_url, sources))
    mark = files.fingerprint([Path(source) for source in sources]) if is_local else ""
    if old and mark and old.fingerprint == mark and (old.sources == sources or name == shelf.STARTER):
        return Added(old, changed=False)
    damaged: list[str] = []
    with shelf.drafting(name) as drafts:
        known = old.fingerprint if old and (old.sources, old.way) == (sources, way) else None
        try:
            if way == LOOKUP:
                _start_lookups(name, sources[0], drafts, keep=known is not None)
            elif way == SPARQL:
                _harvest(name, sources[0], drafts, progress)
            elif old and mark and old.fingerprint == mark:  # the same files, moved
                with indexing.writing(shelf.path(name)) as writer:
                    writer.describe(sources=sources)
            else:
                _read(name, sources, mark, known, drafts, damaged, progress)
        except UnavailableError as error:
            raise UnavailableError(f"{error} {_remedy(name, way, has_old=bool(old))}") from error
    with closing(shelf.open_index(name)) as index:
        return Added(index.about, not old or old.checksum != index.about.checksum, damaged)


def _remedy(name: str, way: str, *, has_old: bool) -> str:
    others = [f"--via {other}" for other in PUBLISHED[name].sources if other != way] if name in PUBLISHED else []
    return (
        f"{f'The {name} that you had is unchanged. ' * has_old}Check the connection and try again: it goes on where it "
        f"stopped. Or run limner vocab add {name} with {' or '.join([*others, '--from FILE'])}."
    )


def _read(
    name: str, sources: list[str], mark: str, known: str | None, drafts: Path, damaged: list[str], progress: Progress
) -> None:
    paths = []
    for source in sources:
        paths.append(Path(source))
        if is_url(source):
            from ..web import download

            paths[-1] = drafts / words.digest(source) / (Path(unquote(urlsplit(source).path)).name or name)
            paths[-1].parent.mkdir(exist_ok=True)
            is_alone = len(sources) == 1
            version = download(source, paths[-1], progress, known or "" if is_alone else "")
            if is_alone and (mark := version) and mark == known:
                return
    (drafts / "facts.sqlite").unlink(missing_ok=True)
    with closing(Scratch(drafts / "facts.sqlite")) as scratch:
        for path in paths:
            scratch.add(files.read(path, name, damaged, progress))
        _index(name, scratch, About(sources, FILES, "", "", mark), drafts, progress)


def _harvest(name: str, url: str, drafts: Path, progress: Progress) -> None:
    from .services import harvest

    with closing(Scratch(drafts / f"harvest-{words.digest(url)}.sqlite")) as scratch:
        harvest.gather(name, url, scratch, progress)
        _index(name, scratch, About([url], SPARQL, "", ""), drafts, progress)


def _index(name: str, scratch: Scratch, about: About, drafts: Path, progress: Progress) -> None:
    entries = Entries(scratch, name, progress)
    with shelf.replacing(name, drafts) as writer:
        writer.add(entries)
        about = about._replace(added=date.today().isoformat(), checksum=writer.checksum, licence=entries.licence)
        if not writer.describe(**about._asdict()):
            raise InputError(f"{about.sources[0]} holds no SKOS concepts. Each needs a URI and a skos:prefLabel.")


def _start_lookups(name: str, url: str, drafts: Path, *, keep: bool) -> None:
    """Make sure that the service answers. What it said before stays in use until it is asked again."""
    from .services import names

    names.directory(name, url).check()
    with indexing.writing(shelf.path(name)) if keep else shelf.replacing(name, drafts) as writer:
        writer.add([])
        writer.forget_asked()
        writer.describe(sources=[url], way=LOOKUP, added=date.today().isoformat(), checksum=str(time.time_ns()))
