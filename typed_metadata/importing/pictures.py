"""Matching the pictures in a folder to works, by file name or by id."""

import os.path
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from .. import words
from ..addresses import is_url
from ..reading.source import PICTURES
from ..records import FOLDER, Image, Work

_VIEW = re.compile(
    r"(.+?)(?:[_ -]+(?:\(?0*\d{1,2}\)?|[a-z]|(?:detail|view|recto|verso|front|back|side)\w*)|(?<=\d)[a-z])"
)
_SMALL_COPIES = re.compile(r"(?:\b|_)(?:thumb(?:nail)?|preview|small|low[ _-]?res)s?(?:\b|_)", re.I)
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
    """Some picture files. No work has the name of those `unused`, and `rivals` have one name between them."""

    def __init__(self, files: Iterable[Path], project: Path) -> None:
        self._project = project
        self._named: defaultdict[str, list[Path]] = defaultdict(list)
        self._views: defaultdict[str, list[str]] = defaultdict(list)
        for file in dict.fromkeys(files):
            self._named[_stem(file.name)].append(file)
        for view in filter(None, map(_VIEW.fullmatch, self._named)):
            self._views[view[1]].append(view[0])
        self.unused = {file for own in self._named.values() for file in own}
        self.rivals: dict[str, list[Path]] = {}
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
            for name in (stem, *(view for view in self._views.get(stem, ()) if view not in self.ids)):
                if any(_stem(file.name) == name for file in here if os.path.isfile(file)):
                    self.unused.difference_update(self._named.get(name, ()))
                elif file := self._one(self._named.get(name, []), ""):
                    here.append(file)
                    found.append(Image(file.name, self.portable(str(file)), FOLDER))
        return sorted(found, key=lambda image: image.origin != FOLDER)  # one on this computer is surer to show

    def _located(self, image: Image) -> Image:
        if is_url(image.location) or (image.location and os.path.isfile(self._project / image.location)):
            return image
        file = self._one(self._named.get(_stem(_file_name(image)), []), image.source)
        return image._replace(location=self.portable(str(file))) if file else image

    def _one(self, files: list[Path], source: str) -> Path | None:
        """Of files with one stem, take that of the path given. Other formats and thumbnails are no doubt."""
        parts = source.replace("\\", "/").casefold().split("/")
        for length in range(min(len(parts), 3), 0, -1):
            if exact := [
                file for file in files if [part.casefold() for part in file.parts[-length:]] == parts[-length:]
            ]:
                files = exact
                break
        self.unused.difference_update(files)
        files = [file for file in files if not _SMALL_COPIES.search(file.parent.name)] or files
        if len({file.suffix.lower() for file in files}) < len(files):
            self.rivals[_stem(files[0].name)] = files
            return None
        return min(files, key=lambda file: PICTURES.index(file.suffix.lower()), default=None)

    def portable(self, location: str) -> str:
        """A picture inside the project's folder moves with it."""
        is_inside = location.startswith(str(self._project)) and Path(location).is_relative_to(self._project)
        return Path(location).relative_to(self._project).as_posix() if is_inside else location


def _file_name(image: Image) -> str:
    return PurePosixPath(
        unquote(re.split("[?#]", image.source)[0]) if is_url(image.source) else image.source.replace("\\", "/")
    ).name
