"""Bringing files into a project, and settling what a book has to do with the catalog."""

import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from .. import folders
from ..errors import InputError, ProjectError
from ..folders import DATABASE, SAMPLE_COPY
from ..linking import Linker
from ..progress import Progress, silent
from ..records import Clash, Match
from ..storage.store import Store
from ..vocabularies import Vocabularies
from .proposals import Proposals

if TYPE_CHECKING:
    from ..importing.taking import Imported
    from ..reading import Layout


class Imports(Proposals):
    def columns(
        self, *paths: str | Path, columns: Mapping[str, str] = {}, worksheet: str | None = None
    ) -> "list[Layout]":
        """Tell, without importing, what each column of the sheets among these files would be read as."""
        from .. import reading

        return reading.layouts(paths, reading.Choices(self._chosen_columns(columns), worksheet))

    def _chosen_columns(self, columns: Mapping[str, str]) -> dict[str, str]:
        from ..reading.records.columns import checked

        return (self._store.setting("columns", {}) if self.exists else {}) | checked(columns)

    def has_seen(self, layout: "Layout") -> bool:
        """Tell whether a sheet with these headers was imported before."""
        return self.exists and layout.signature in self._store.setting("headers", [])

    def import_files(
        self,
        *paths: str | Path,
        clash: Clash = None,
        columns: Mapping[str, str] = {},
        worksheet: str | None = None,
        combine_rows: bool = False,
        images: Iterable[str | Path] = (),
        progress: Progress = silent,
    ) -> "list[Imported]":
        """Import records, books and folders of them or of pictures: all, or on any error none.

        `columns` says which field some headers stand for, and is remembered. `images` names folders of pictures.
        """
        from ..importing.batch import reading_in
        from ..reading import Choices

        choices = Choices(self._chosen_columns(columns), worksheet, combine_rows)
        names = self._at_hand() if self.exists else []
        with (
            reading_in(paths, choices, images, self.folder, progress) as batch,
            self._starting() if not self.exists else nullcontext(self._store) as store,
            store.writing(),
            Vocabularies(names) as chosen,
            Linker(store, chosen) as linker,
        ):
            return batch.save(store, linker, clash)

    @contextmanager
    def _starting(self) -> Iterator[Store]:
        """Start the project in a draft, so that it comes to be only with its first works."""
        with folders.replacing(self.folder / DATABASE) as draft:
            with closing(Store(draft)) as store:
                store.set("base", f"{uuid.uuid4().urn}#")
                yield store
                store.settle()
            if self.exists:
                raise ProjectError(f"Another import has started {self.folder} meanwhile. Import again, to add to it.")
            (self.folder / f"{DATABASE}-wal").unlink(missing_ok=True)  # of a project that was deleted

    def matches(self, work: str | None = None) -> list[Match]:
        """Give a work's matches with figures and mentions in books, or else all that wait for a cataloger."""
        return self._store.matches.of_work(work) if work else self._store.matches.doubtful()

    def count_doubtful_matches(self) -> tuple[int, str | None]:
        return self._store.matches.count_doubtful()

    def settle(self, match: int, *, is_same: bool) -> None:
        """Confirm or refuse the match with this number. A figure that is no cataloged work becomes one of its own."""
        from ..importing import offers

        with self._store.writing(), self._linker() as linker:
            changed = offers.settle(self._store, linker, match, is_same=is_same)
        if self.last_proposed_with:
            self.propose(self.last_proposed_with, works=changed, look_up=False)

    @property
    def is_sample(self) -> bool:
        """Tell whether the project holds Limner's sample and nothing else."""
        return self.exists and {Path(file).parent.name for file in self._store.setting("imported", [])} == {SAMPLE_COPY}

    def import_sample(self) -> "list[Imported]":
        """Copy Limner's sample into the project's folder and import it."""
        copy = self.folder / SAMPLE_COPY
        if self.exists and any(Path(file).parent.name != copy.name for file in self._store.setting("imported", [])):
            raise InputError(f"{self.folder} holds works of your own. Give the sample another folder with --project.")
        shutil.copytree(
            folders.SAMPLE,
            copy,
            ignore=shutil.ignore_patterns("*.ttl"),
            dirs_exist_ok=True,
            copy_function=shutil.copyfile,
        )
        return self.import_files(copy)
