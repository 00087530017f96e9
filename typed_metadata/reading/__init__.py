"""Reading catalog sheets and books into works."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from . import sheet, tei
from .association import works_of
from .source import Source

MAX_BYTES = 1 << 30
_SHEETS = (".csv", ".tsv", ".tab")
_BOOKS = (".xml", ".tei")
_KNOWN = "Limner reads sheets saved as CSV or TSV, and books in TEI (.xml, .tei)."


def read(paths: Iterable[str | Path]) -> list[Source]:
    """Read files, and the sheets and books in folders."""
    return [_read(file) for path in paths for file in _files(Path(path))]


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}. Check the name.")
    if not path.is_dir():
        return [path]
    visible = (file for file in path.rglob("*") if not any(part[0] in ".~" for part in file.relative_to(path).parts))
    if files := sorted(file for file in visible if file.suffix.lower() in _SHEETS + _BOOKS and file.is_file()):
        return files
    raise InputError(f"The folder {path} holds no sheet or book. {_KNOWN}")


def _read(path: Path) -> Source:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than 1 GB. Split it, and import the parts.")
    if path.suffix.lower() in (*_SHEETS, ".txt"):
        return sheet.read(path)
    if path.suffix.lower() in _BOOKS:
        works = works_of(tei.read(path))
        return Source(path, works, unnumbered={work.id for work in works})
    raise InputError(f"{path} is not a kind of file that can be imported. {_KNOWN}")
