"""What a reader is given, and what it gives back."""

import hashlib
import json
import pickle
import re
import tempfile
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import chardet

from ..addresses import is_url
from ..errors import InputError
from ..records import Image, Passage, Work
from ..storage.originals import Original
from ..tables import ENCODINGS

Item = TypeVar("Item")

FIELDS = ("title", "creator", "date", "medium", "culture", "image", "description", "subjects", "headings")
PICTURES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".gif", ".webp", ".bmp", ".jp2", ".avif", ".svg")
UNPACKED = "pictures"
MAX_TEXT_BYTES = 100 << 20


class NotOursError(InputError):
    """A file that is sound, but neither records nor a book. In a folder it is passed over."""


@dataclass
class Surroundings:
    """The folders that a file may name pictures in, and the one where those packed inside it are put."""

    folders: list[Path]
    scratch: Path

    def image(self, source: str, base: Path, *, is_address: bool = False) -> Image:
        """Locate a picture that a file in the folder `base` names. One outside the folders has no location."""
        if is_url(source):
            return Image(source, source)
        if source.startswith("file:///"):
            name = url2pathname(urlsplit(source).path)
        else:
            name = unquote(re.split("[?#]", source)[0]) if is_address else source
        file = self.within(base / name.replace("\\", "/").replace("\0", ""))
        return Image(source, str(file or ""))

    def within(self, path: Path) -> Path | None:
        try:
            file = path.resolve()
        except (OSError, RuntimeError):
            return None
        return file if any(map(file.is_relative_to, self.folders)) else None

    def unpack(self, source: str, content: bytes) -> Image:
        """Keep a picture that came inside a file. Its location is where it will lie in the project's folder."""
        suffix = Path(source).suffix.lower()
        location = f"{UNPACKED}/{hashlib.sha256(content).hexdigest()[:20]}{suffix * (suffix in PICTURES)}"
        (self.scratch / UNPACKED).mkdir(exist_ok=True)
        (self.scratch / location).write_bytes(content)
        return Image(source, location)


class Spool(Generic[Item]):
    """Works or rows in a temporary file, so that a large catalog need not fit in memory."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._file, self._starts = tempfile.TemporaryFile(), array("q")  # noqa: SIM115
        for item in items:
            self.append(item)

    def append(self, item: Item) -> None:
        """Add an item, before any is read."""
        self._starts.append(self._file.tell())
        pickle.dump(item, self._file)

    def __del__(self) -> None:
        self._file.close()

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, place: int) -> Item:
        self._file.seek(self._starts[place])
        item: Item = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))


@dataclass
class Prose:
    """A paragraph of a book, whether or not any figure has it, with the heading above it."""

    passage: Passage
    heading: str


@dataclass
class Source:
    """The works of one file or book. `fields` are those it speaks of, and `columns` says which header gave which.

    `prose` has all of a book's paragraphs, and is None for records. `notes` are for the user.
    A sheet has its `rows` as they were, and `places` has for each row's number the place of its work among the `works`.
    """

    path: Path
    works: Spool[Work]
    fields: tuple[str, ...] = FIELDS
    columns: dict[str, str] = field(default_factory=dict)
    prose: list[Prose] | None = None
    title: str = ""
    notes: list[str] = field(default_factory=list)
    original: Original | None = None
    rows: Iterable[list[str]] = ()
    places: dict[int, int] = field(default_factory=dict)

    @property
    def is_book(self) -> bool:
        return self.prose is not None

    def is_unnumbered(self, id: str) -> bool:
        """Tell whether an id is Limner's and not the cataloger's."""
        return self.is_book or is_made_up(id)


def is_made_up(id: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{12}(?:-\d+)?", id)) and not id.isdigit()


def is_unpacked(location: str) -> bool:
    return bool(re.match(rf"{UNPACKED}/[0-9a-f]{{20}}\b", location))


def read_text(path: Path) -> str:
    refuse_if_large(path.stat().st_size, path)
    return decoded(path.read_bytes())


def decoded(content: bytes, *, is_html: bool = False) -> str:
    """A web page may name any encoding. Other text is in one of those that can be told apart."""
    usual = None if is_html else ENCODINGS
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=usual, prefer_superset=True)
    return content.decode(found["encoding"] or "utf-8", "replace")


def parse_json(text: str) -> Any:
    """JSON can hold half of a character, as where an emoji was cut in two. Nothing else can, so it becomes "?"."""
    value = json.loads(text, parse_int=lambda digits: int(digits) if len(digits) < 100 else digits)
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def refuse_if_large(size: int, place: object) -> None:
    if size > MAX_TEXT_BYTES:
        raise InputError(f"{place} has more than {MAX_TEXT_BYTES >> 20} MB of text, which is Limner's limit. Split it.")


def distinct(names: Iterable[str]) -> list[str]:
    """Number the repeats: a, a-2, a-3."""
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        unique = name
        while seen[unique]:
            seen[name] += 1
            unique = f"{name}-{seen[name]}"
        seen[unique] += 1
        result.append(unique)
    return result
