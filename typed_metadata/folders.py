"""Where Limner keeps what all projects share, and how it replaces a file safely."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

SAMPLE = Path(__file__).with_name("sample")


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
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder) / path.name
        yield draft
        commit(draft, path)


def commit(draft: Path, path: Path) -> None:
    """Put a finished draft in place, once it is surely on the disk."""
    if draft.is_file():
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
    draft.replace(path)
