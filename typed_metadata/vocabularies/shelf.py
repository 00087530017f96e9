"""The vocabularies on this computer, which all projects share."""

import re
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from .. import folders
from ..errors import InputError, UnavailableError
from . import indexing
from .index import FILES, Index
from .published import PUBLISHED

STARTER = "starter"
STARTER_NOTICE = (
    "Only the starter vocabulary is in use. It has a few hundred concepts, so most terms will be missed or unlinked."
)
USUAL = ("aat", "tgn", "ulan", "lcsh")
_NAME = re.compile(r"\w[\w.-]{0,63}")


def names() -> list[str]:
    """Name the vocabularies that were added: the published ones in order of preference, then the others."""
    added = {path.stem for path in (folders.home() / "vocabularies").glob("*.sqlite") if _NAME.fullmatch(path.stem)}
    added -= {STARTER}
    return [name for name in PUBLISHED if name in added] + sorted(added - set(PUBLISHED))


def readable(damaged: Callable[[str], object] = lambda message: None) -> list[str]:
    """Name those that can be opened, so that one damaged index does not stop the use of the others."""
    found = []
    for name in names():
        try:
            open_index(name).close()
            found.append(name)
        except UnavailableError as error:
            damaged(str(error))
    return found


def defaults() -> list[str]:
    """Name the vocabularies that a project uses until it chooses."""
    return [name for name in names() if name in PUBLISHED] or [STARTER]


def path(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise InputError(f'"{name}" cannot name a vocabulary. Use letters, digits and hyphens, as in: our-subjects')
    return folders.home() / "vocabularies" / f"{name}.sqlite"


def open_index(name: str) -> Index:
    if not path(name).exists():
        remedy = f"limner vocab add {name}" + ("" if name in PUBLISHED else " --from FILE")
        raise UnavailableError(f"The vocabulary {name} is not on this computer. Add it with: {remedy}")
    try:
        return Index(path(name))
    except UnavailableError:
        _upgrade(name)
        return Index(path(name))


def remove(name: str) -> None:
    """Delete a vocabulary from this computer. Projects keep their terms, and their copies of its concepts."""
    name = name.lower()
    if not path(name).exists() and not _drafts(name).exists():
        raise InputError(f"There is no vocabulary {name} on this computer. See: limner vocab list")
    with drafting(name):
        path(name).unlink(missing_ok=True)
        # SQLite would play a journal that a killed process left into the next index of this name.
        Path(f"{path(name)}-journal").unlink(missing_ok=True)


def clear_drafts(name: str) -> None:
    """Delete what a stopped try has left, where there is nothing to go on with."""
    if _drafts(name).exists():
        with drafting(name):
            pass


def _drafts(name: str) -> Path:
    return folders.home() / "unfinished" / path(name).stem


@contextmanager
def drafting(name: str) -> Iterator[Path]:
    """Work on a vocabulary, alone, in a folder of its own. What is there stays for the next try, if this one stops."""
    from filelock import FileLock

    _drafts(name).parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{_drafts(name)}.lock"):
        _drafts(name).mkdir(exist_ok=True)
        try:
            yield _drafts(name)
        except InputError:
            shutil.rmtree(_drafts(name), ignore_errors=True)
            raise
        except sqlite3.OperationalError as error:
            raise UnavailableError(
                f"Could not write the index of {name} ({error}). Check that {folders.home()} and the folder for "
                "temporary files have room."
            ) from error
        shutil.rmtree(_drafts(name), ignore_errors=True)


@contextmanager
def replacing(name: str, drafts: Path) -> Iterator[indexing.Writer]:
    """Write a new index, which takes the old one's place only when it is whole."""
    draft = drafts / "index.sqlite"
    draft.unlink(missing_ok=True)
    try:
        with indexing.writing(draft) as writer:
            yield writer
        path(name).parent.mkdir(exist_ok=True)
        folders.commit(draft, path(name))
    finally:
        draft.unlink(missing_ok=True)


def _upgrade(name: str) -> None:
    """Bring an index of the first format to the current one. Its files are not needed."""
    with drafting(name) as drafts, suppress(sqlite3.DatabaseError):
        with closing(sqlite3.connect(path(name))) as old:
            if old.execute("PRAGMA user_version").fetchone()[0] != 1:
                return
            source, checksum, added, _ = old.execute("SELECT * FROM about").fetchone()
        with replacing(name, drafts) as writer:
            writer.add(indexing.entries_of_format_1(path(name)))
            writer.describe(sources=[source], way=FILES, added=added, checksum=checksum)
