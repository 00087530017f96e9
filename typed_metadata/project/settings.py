"""A project's folder, what it has chosen, and the vocabularies that it uses."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from .. import vocabularies
from ..addresses import is_uri
from ..errors import InputError, ProjectError
from ..folders import DATABASE
from ..linking import Linker
from ..progress import Progress, silent
from ..storage.store import Store
from ..vocabularies import Vocabularies

if TYPE_CHECKING:
    from ..backups import Backup


class Settings:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self._open = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._open.close()

    @property
    def exists(self) -> bool:
        return (self.folder / DATABASE).exists()

    def owns(self, path: str | Path) -> bool:
        """Tell whether a file is the project's own, or one that it imported."""
        own = [self.folder / f"{DATABASE}{ending}" for ending in ("", "-wal", "-shm")]
        return Path(path).resolve() in {Path(file).resolve() for file in own + self._store.setting("imported", [])}

    @cached_property
    def _store(self) -> Store:
        if not self.exists:
            raise ProjectError(
                f"There is no project in {self.folder}. Start one with: limner import FILE (or: limner demo)"
            )
        store = Store(self.folder / DATABASE)
        self._open.callback(store.close)
        return store

    @property
    def base(self) -> str:
        """The start of every IRI that the project mints."""
        return str(self._store.setting("base"))

    @base.setter
    def base(self, iri: str) -> None:
        if not re.fullmatch(r"(?:https?://[\w.-]+(?::\d+)?(?=/|$)|urn:|tag:)[\w.~:/,@-]*#?", iri):
            raise InputError(f'"{iri}" cannot be a base. Give an address such as https://example.org/collection/')
        with self._store.writing():
            self._store.set("base", iri if iri.endswith(("/", "#", ":")) else f"{iri}/")

    @property
    def licence(self) -> str:
        """The address of the licence under which the records are published, if one was named."""
        return str(self._store.setting("licence", ""))

    @licence.setter
    def licence(self, uri: str) -> None:
        if uri and not is_uri(uri):
            raise InputError(f'"{uri}" cannot name a licence. Give its address, which starts with https://')
        with self._store.writing():
            self._store.set("licence", uri)

    @property
    def published_to(self) -> list[str]:
        """The addresses of the graphs that this project has published, and may replace."""
        return list(self._store.setting("published to", []))

    def note_published(self, address: str) -> None:
        with self._store.writing():
            self._store.set("published to", sorted({*self.published_to, address}))

    @property
    def vocabulary_names(self) -> list[str]:
        """The vocabularies that the project has chosen, or else the published ones on this computer."""
        return list(self._store.setting("vocabularies") or vocabularies.defaults())

    def use_vocabularies(self, names: Iterable[str]) -> None:
        """Choose vocabularies, the preferred one first. With no names, go back to the published ones."""
        names = list(names)
        with Vocabularies(names) as chosen, self._store.writing():
            self._store.set("vocabularies", chosen.names if names else None)

    @cached_property
    def vocabularies(self) -> Vocabularies:
        """The vocabularies to search in review: the chosen ones, and those of the last proposals."""
        return self._open.enter_context(Vocabularies(self._at_hand()))

    @cached_property
    def _every(self) -> Vocabularies:
        return self._open.enter_context(Vocabularies(vocabularies.readable()))

    @property
    def last_proposed_with(self) -> list[str]:
        return list(self._store.setting("proposed with", []))

    def _at_hand(self) -> list[str]:
        wanted = [*self.last_proposed_with, *self.vocabulary_names]
        return [name for name in wanted if name in vocabularies.names()]

    @contextmanager
    def _linker(self, names: Iterable[str] = ()) -> Iterator[Linker]:
        with Vocabularies(list(names) or self._at_hand()) as chosen, Linker(self._store, chosen) as linker:
            yield linker

    def back_up(self, to: str | Path = "", *, with_pictures: bool = False, progress: Progress = silent) -> "Backup":
        """Copy the project to a new folder or ZIP, by default one named for the time. Others can work meanwhile.

        The pictures in its folder always go along, and `with_pictures` those from elsewhere on this computer too.
        """
        from .. import backups

        path = Path(to or self.backup_name()).expanduser().resolve()
        return backups.make(self._store, self.folder, path, with_pictures=with_pictures, progress=progress)

    def backup_name(self) -> str:
        return f"{self.folder.name}-backup-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
