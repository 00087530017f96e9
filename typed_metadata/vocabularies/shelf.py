"""The vocabularies on this computer, which all projects share."""

import hashlib
import re
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

from .. import folders
from ..addresses import is_url
from ..downloads import download
from ..errors import InputError, UnavailableError
from ..progress import Progress, silent
from . import index, skos
from .index import Index
from .published import PUBLISHED

STARTER = "starter"
STARTER_NOTICE = (
    "Only the starter vocabulary is in use. It has a few hundred concepts, so most terms will be missed or unlinked. "
    "For the full ones, run: limner vocab add aat tgn ulan lcsh"
)


def names() -> list[str]:
    """Name the vocabularies that were added: the published ones in order of preference, then the others."""
    added = {path.stem for path in (folders.home() / "vocabularies").glob("*.sqlite")} - {STARTER}
    return [name for name in PUBLISHED if name in added] + sorted(added - set(PUBLISHED))


def defaults() -> list[str]:
    """Name the vocabularies that a project uses until it chooses."""
    return [name for name in names() if name in PUBLISHED] or [STARTER]


def open_index(name: str) -> Index:
    if name == STARTER:
        _index(STARTER, folders.SAMPLE / "starter.ttl", "the sample", silent)
    elif not _path(name).exists():
        remedy = f"limner vocab add {name}" + ("" if name in PUBLISHED else " --from FILE")
        raise UnavailableError(f"The vocabulary {name} is not on this computer. Add it with: {remedy}")
    return Index(_path(name))


def add(name: str, source: str | Path | None = None, progress: Progress = silent) -> bool:
    """Index a SKOS file or URL under a name, by default the publisher's download. Return False if nothing changed."""
    name = name.lower()
    if name == STARTER:
        raise InputError(f"The name {STARTER} is taken by the vocabulary that comes with Limner. Choose another.")
    source = str(source or (PUBLISHED[name].download if name in PUBLISHED else ""))
    if not source:
        raise InputError(
            f"Limner does not know where to get {name}. Name a SKOS file: limner vocab add {name} --from FILE"
        )
    if not is_url(source):
        if not Path(source).is_file():
            raise InputError(f"There is no file {source}. Check the name and the folder.")
        return _index(name, Path(source), source, progress)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / (Path(urlsplit(source).path).name or name)
        download(source, path, progress, f"fetch the file yourself and run: limner vocab add {name} --from FILE")
        return _index(name, path, source, progress)


def _index(name: str, file: Path, source: str, progress: Progress) -> bool:
    with file.open("rb") as stream:
        checksum = hashlib.file_digest(stream, "sha256").hexdigest()
    if _path(name).exists():
        with suppress(UnavailableError), closing(Index(_path(name))) as old:
            if old.checksum == checksum:
                return False
    with folders.replacing(_path(name)) as draft:
        index.build(draft, skos.read(file, name, progress), source, checksum, progress)
    return True


def _path(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise InputError(f'"{name}" cannot name a vocabulary. Use letters, digits and hyphens, as in: our-subjects')
    return folders.home() / "vocabularies" / f"{name}.sqlite"
