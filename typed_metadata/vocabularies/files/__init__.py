"""Reading a vocabulary's files: singly, compressed, in a zip archive or in a folder."""

import gzip
import hashlib
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from ... import archives, tables
from ...errors import InputError
from ...progress import Progress
from ..facts import Statement
from ..published import PUBLISHED
from . import iconclass, lists, rdf, tgm

SUFFIXES = (*rdf.SYNTAXES, *tables.SUFFIXES, ".txt", ".zip", ".gz")
MAX_UNPACKED_BYTES = 200 << 30
# The larger half of Getty's archives tells who edited what, and from which book.
_NOT_NEEDED = re.compile(r"Out_(?:Revision|Source|Contrib|Event|Associative|Ordered|Semantic|TermsTest)|__MACOSX|/\.")

Member = tuple[str, Any]
"""A file's name, and its content as a stream."""


def fingerprint(paths: Sequence[Path]) -> str:
    digest = hashlib.sha256()
    for file in (file for path in paths for file in _files(path)):
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def read(path: Path, name: str, notes: list[str], progress: Progress) -> Iterator[Statement]:
    """Give a file's or a folder's statements, and note what the user should know of them."""
    damaged: list[str] = []
    try:
        if name == "iconclass" and any(member.endswith("notations.txt") for member, _ in _members(path, progress)):
            yield from iconclass.read(_members(path, progress))
        elif tgm.is_text_edition(path):
            yield from tgm.read(path)
        elif path.suffix.lower() in (*tables.SUFFIXES, ".txt"):
            yield from lists.read(path, name, notes)
        elif path.is_file() and not path.name.lower().removesuffix(".gz").endswith((*rdf.SYNTAXES, ".zip")):
            kinds = ", ".join((*rdf.SYNTAXES, *tables.SUFFIXES))
            raise InputError(f"{path.name} is not named like a vocabulary. Save it with the right one of {kinds}.")
        else:
            # A relative IRI must not depend on where the file lies, nor tell that to whoever reads an export.
            base = f"http://limner.invalid/{quote(name)}/"
            for member, stream in _members(path, progress):
                if path.is_dir() and member.lower().endswith(tables.SUFFIXES) and Path(member).is_file():
                    yield from lists.read(Path(member), name, notes)
                yield from rdf.read(member, stream, base, damaged if name in PUBLISHED else None)
            notes += [f"Damaged lines passed over: {len(damaged):,}, the first in {each}." for each in damaged[:1]]
    except archives.DAMAGE as error:
        raise InputError(f"{path} cannot be read: {error}. Mend the file or fetch it again.") from error


def _files(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]


def _members(path: Path, progress: Progress) -> Iterator[Member]:
    for file in _files(path):
        if file == path or not _NOT_NEEDED.search(f"/{file.relative_to(path).as_posix()}"):
            if file.suffix.lower() == ".zip":
                with archives.open_zip(file, MAX_UNPACKED_BYTES) as archive:
                    for member in archive.infolist():
                        if member.file_size and not _NOT_NEEDED.search(member.filename):
                            name = f"{file.as_posix()}/{member.filename}"
                            yield _unpacked(name, _Watched(archive.open(member), name, member.file_size, progress))
            else:
                with file.open("rb") as stream:
                    yield _unpacked(file.as_posix(), _Watched(stream, file.name, file.stat().st_size, progress))


class _Watched(io.RawIOBase):
    """A stream that reports how far it has been read."""

    def __init__(self, stream: IO[bytes], name: str, size: int, progress: Progress) -> None:
        self._stream, self._name, self._size, self._progress = stream, Path(name).name, size, progress

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._stream.read(len(buffer))
        buffer[: len(block)] = block
        self._progress(f"Reading {self._name}", self._stream.tell(), self._size)
        return len(block)


def _unpacked(name: str, raw: _Watched) -> Member:
    stream: Any = io.BufferedReader(raw, 1 << 18)
    if name.lower().endswith(".gz"):
        stream = io.BufferedReader(gzip.GzipFile(fileobj=stream), 1 << 18)
    if stream.peek(3).startswith(b"\xef\xbb\xbf"):  # the mark that Windows editors write, and RDF parsers refuse
        stream.read(3)
    return name, stream
