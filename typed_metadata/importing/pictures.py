"""Matching the pictures in a folder to works, by file name or by id."""

import os.path
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from .. import words
from ..addresses import is_url
from ..reading.source import PICTURES
from ..records import FOLDER, Image, Work

_VIEW = re.compile(r"(.+?)[_ -]+(?:\(?\d{1,2}\)?|[a-z]|(?:detail|view|recto|verso|front|back|side)\w*)")
_NUMBER_HEADER = re.compile(r"accession|inventory|object ?(?:number|no)|file ?name")


def numbers(work: Work) -> list[str]:
    """Give the ids by which a work may be known outside its record."""
    return [
        work.id,
        *(words.tidy(cell) for header, cell in work.original if cell and _NUMBER_HEADER.search(header.lower())),
    ]


def _stem(name: str) -> str:
    """Names lose their case, and the signs that file names cannot have."""
    name = name.strip().casefold()
    return re.sub(r"[/\\:*?]", "_", name.rpartition(".")[0] if name.endswith(PICTURES) else name)


class Pictures:
    """Some picture files. `unused` are those that no work has taken."""

    def __init__(self, files: Iterable[Path], project: Path) -> None:
        self._project = project
        self._named: defaultdict[str, list[Path]] = defaultdict(list)
        self._views: defaultdict[str, list[Path]] = defaultdict(list)
        for file in dict.fromkeys(files):
            self._named[stem := _stem(file.name)].append(file)
            if view := _VIEW.fullmatch(stem):
                self._views[view[1]].append(file)
        self.unused = {file for own in self._named.values() for file in own}
        self.ids: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._named)

    def note(self, work: Work) -> None:
        """Learn of a work, so that its picture "12-2.jpg" is not taken for the second view of work 12."""
        self.ids.update(
            stem for name in (*numbers(work), *map(_file_name, work.images)) if (stem := _stem(name)) in self._named
        )

    def images(self, work: Work, *, by_id: bool) -> list[Image]:
        """Give a work's images, with those that are missing found by name, and with any that bear its id."""
        found = [self._located(image) for image in work.images]
        here = [self._project / image.location for image in found if image.location and not is_url(image.location)]
        self.unused.difference_update(here)
        for stem in dict.fromkeys(map(_stem, numbers(work) * by_id)):
            is_taken = any(_stem(file.name) == stem for file in here if os.path.isfile(file))
            views = [file for file in self._views.get(stem, ()) if _stem(file.name) not in self.ids]
            for file in filter(None, [None if is_taken else self._one(self._named.get(stem, []), ""), *views]):
                if file not in here:
                    here.append(file)
                    self.unused.discard(file)
                    found.append(Image(file.name, self.portable(str(file)), FOLDER))
        return sorted(found, key=lambda image: image.origin != FOLDER)  # one on this computer is surer to show

    def _located(self, image: Image) -> Image:
        if is_url(image.location) or (image.location and os.path.isfile(self._project / image.location)):
            return image
        file = self._one(self._named.get(_stem(_file_name(image)), []), image.source)
        return image._replace(location=self.portable(str(file))) if file else image

    def _one(self, files: list[Path], source: str) -> Path | None:
        """Of files with one stem, take that of the path given. Several formats of one picture are no doubt."""
        parts = source.replace("\\", "/").casefold().split("/")
        for length in range(min(len(parts), 3), 0, -1):
            if exact := [
                file for file in files if [part.casefold() for part in file.parts[-length:]] == parts[-length:]
            ]:
                files = exact
                break
        is_one = len({file.suffix.lower() for file in files}) == len(files)
        self.unused.difference_update(files * is_one)
        return min(files, key=lambda file: PICTURES.index(file.suffix.lower())) if files and is_one else None

    def portable(self, location: str) -> str:
        """A picture inside the project's folder moves with it."""
        is_inside = location.startswith(str(self._project)) and Path(location).is_relative_to(self._project)
        return Path(location).relative_to(self._project).as_posix() if is_inside else location


def _file_name(image: Image) -> str:
    return PurePosixPath(
        unquote(urlsplit(image.source).path) if is_url(image.source) else image.source.replace("\\", "/")
    ).name
