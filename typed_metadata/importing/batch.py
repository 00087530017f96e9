"""One import as a whole: reading all its files, and then saving them together."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .. import folders, reading
from ..errors import InputError
from ..linking import Linker
from ..progress import Progress
from ..reading.records.sheet import Choices, signature
from ..reading.source import Source
from ..records import Clash
from ..storage.store import Store
from .pictures import Pictures
from .taking import Imported, Taker

_NO_WORKS = (
    "There are no works. Import the catalog's records or a book with figures first; pictures are matched to those."
)


@contextmanager
def reading_in(
    paths: Iterable[str | Path],
    choices: Choices,
    images: Iterable[str | Path],
    folder: Path,
    progress: Progress,
) -> Iterator["Batch"]:
    """Read everything before the project is touched. A folder with pictures in it counts as a folder of `images`."""
    given = [Path(path) for path in paths]
    if missing := [path for path in images if not Path(path).is_dir()]:
        raise InputError(f"There is no folder {missing[0]}. Check the name.")
    listed = {
        path.resolve(): reading.pictures_in(path.resolve()) for path in map(Path, [*images, *given]) if path.is_dir()
    }
    new = [path for path, files in listed.items() if files]
    files = [file for path in new for file in listed[path]]
    notes: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        sources = reading.read(
            given,
            choices,
            picture_folders=new,
            scratch=Path(scratch),
            passed_over=notes.append,
            progress=progress,
        )
        pictures = Pictures(files, folder.resolve())
        yield Batch(sources, given, new, pictures, choices, notes, Path(scratch), folder, progress)


@dataclass
class Batch:
    """All that one import has read. Pictures that came packed in books wait in `scratch`."""

    sources: list[Source]
    given: list[Path]
    picture_folders: list[Path]
    pictures: Pictures
    choices: Choices
    notes: list[str]
    scratch: Path
    folder: Path
    progress: Progress

    def save(self, store: Store, linker: Linker, clash: Clash) -> list[Imported]:
        taker = Taker(store, linker, self.pictures, self.folder, self.scratch, clash, self.progress)
        reports = taker.take(self.sources, needs_works=self.given)
        if not store.key_at(1):
            raise InputError(" ".join([*self.notes, *(n for r in reports for n in r.notes), _NO_WORKS]))
        has_records = any(not source.is_book for source in self.sources)
        # The pictures in a book's folder are its own, and with records, pictures are for those records alone.
        apart = [
            path
            for path in self.picture_folders
            if not any(s.is_book and s.path.resolve().is_relative_to(path) for s in self.sources)
        ]
        if apart and not has_records:
            reports.append(taker.match_pictures(apart[0]))
        if unused := sorted(file.name for file in self.pictures.unused if any(map(file.is_relative_to, apart))):
            self.notes.append(f"No work has the name or id of {len(unused):,} of the pictures, such as {unused[0]}.")
        if rivals := list(self.pictures.rivals.values()):
            self.notes.append(
                f"Several pictures have one name, such as {rivals[0][0]} and {rivals[0][1]}, so their works got none "
                "of them. Import just the folder that has the right ones."
            )
        for setting, values in (
            ("imported", (str(source.path.resolve()) for source in self.sources)),
            ("headers", (signature(source.columns) for source in self.sources if source.columns)),
        ):
            store.set(setting, sorted({*values, *store.setting(setting, [])}))
        store.set("columns", dict(self.choices.columns))
        for location in taker.used:
            with folders.replacing(self.folder / location) as draft:
                shutil.copyfile(self.scratch / location, draft)
        for report in reports[-1:]:
            report.notes += self.notes
        return reports
