"""Where Limner keeps things, and how it replaces a file safely."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

SAMPLE = Path(__file__).with_name("sample")
# In a project's folder:
DATABASE, LEARNED, GRAPH, SEARCH = "limner.sqlite", "learned.npz", "limner-graph", "limner-search"
SAMPLE_COPY, UPLOADS, EXPORTS = "limner-sample", "files", "exports"
DRAFT, _IN_USE = ".limner-draft-", ".in-use"


def home() -> Path:
    """The folder of indexed vocabularies."""
    return _folder("LIMNER_HOME", platformdirs.user_data_path("limner", appauthor=False))


def models() -> Path:
    """The folder of downloaded language models."""
    return _folder("LIMNER_MODELS", platformdirs.user_cache_path("limner", appauthor=False) / "models")


def weights() -> Path:
    """The folder of Limner's own learned weights."""
    return _folder("LIMNER_WEIGHTS", Path(__file__).with_name("weights"))


def _folder(setting: str, default: Path) -> Path:
    return Path(os.environ.get(setting) or default).expanduser().resolve()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft's path, and move the draft to `path` only if the block succeeds."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    _clear_drafts(path.parent)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFT) as folder, FileLock(Path(folder, _IN_USE)):
        draft = Path(folder) / path.name
        yield draft
        commit(draft, path)


@cache  # so that writing many files does not list their folder many times
def _clear_drafts(folder: Path) -> None:
    """Delete what killed processes left half written. The system has released their locks."""
    from filelock import FileLock

    for lock in folder.glob(f"{DRAFT}*/{_IN_USE}"):
        with suppress(OSError), FileLock(lock, blocking=False):
            shutil.rmtree(lock.parent)


def is_free_for_folder(path: Path) -> bool:
    """Tell whether a new folder can go here: nothing is in the way, or only an empty folder, not the current one."""
    return not path.exists() or (path.is_dir() and not any(path.iterdir()) and path.resolve() != Path.cwd())


def commit(draft: Path, path: Path) -> None:
    """Put a finished draft in place, once it is surely on the disk."""
    if draft.is_file():
        flush(draft)
    elif path.is_dir():
        path.rmdir()  # an empty one, which Windows would not replace
    draft.replace(path)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
