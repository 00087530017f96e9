"""The front door: whatever a page or a command does, a script can do through `Project`."""

import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from itertools import islice, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Self

from . import folders, identity, importing, proposing, vocabularies, words
from .addresses import is_url
from .errors import InputError, ProjectError
from .linking import Linker
from .progress import Progress, silent
from .records import PROPOSED, REJECTED, Concept, Image, Work
from .review import state
from .review.desk import Desk
from .storage.store import Store
from .vocabularies import Vocabularies

if TYPE_CHECKING:
    import rdflib
    from pyoxigraph import Triple

    from .graph.query import Answer
    from .learning.lessons import Evaluation, Learned

FILE_NAME = "limner.sqlite"


class Project:
    """A folder of works, terms and decisions. Nothing is written until something is imported."""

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
        return (self.folder / FILE_NAME).exists()

    def owns(self, path: str | Path) -> bool:
        """Tell whether a file is the project's own, or one that it imported."""
        own = [self.folder / f"{FILE_NAME}{ending}" for ending in ("", "-wal", "-shm")]
        return Path(path).resolve() in {Path(file).resolve() for file in own + self._store.setting("imported", [])}

    @cached_property
    def _store(self) -> Store:
        if not self.exists:
            raise ProjectError(
                f"There is no project in {self.folder}. Start one with: limner import FILE (or: limner demo)"
            )
        store = Store(self.folder / FILE_NAME)
        self._open.callback(store.close)
        return store

    # Settings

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

    @property
    def last_proposed_with(self) -> list[str]:
        return list(self._store.setting("proposed with", []))

    def _at_hand(self) -> list[str]:
        wanted = [*self.last_proposed_with, *self.vocabulary_names]
        return [name for name in wanted if name in vocabularies.names()]

    # Importing and proposing

    def import_files(
        self, *paths: str | Path, clash: identity.Clash = None, progress: Progress = silent
    ) -> list[importing.Imported]:
        """Import sheets, books and folders of them: all, or on any error none."""
        from . import reading

        progress("Reading", 0, None)
        sources = reading.read(paths)
        is_new = not self.exists
        if is_new:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / FILE_NAME).touch()
        try:
            with self._store.writing(), Vocabularies(self._at_hand()) as chosen, Linker(self._store, chosen) as linker:
                if not self._store.setting("base"):
                    self._store.set("base", f"{uuid.uuid4().urn}#")
                files = {str(source.path.resolve()) for source in sources}
                self._store.set("imported", sorted(files.union(self._store.setting("imported", []))))
                return [
                    importing.merge(self._store, linker, source, clash, self.folder, progress) for source in sources
                ]
        except BaseException:
            if is_new:
                self._store.close()
                del self._store
                (self.folder / FILE_NAME).unlink()
            raise

    def import_sample(self) -> list[importing.Imported]:
        """Copy Limner's sample into the project's folder and import it."""
        copy = self.folder / "limner-sample"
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

    def fetch_models(self, progress: Progress = silent) -> None:
        """Download and prepare the language models now. Otherwise the first proposals do it."""
        proposing.fetch_models(progress)

    def propose(
        self,
        vocabulary_names: Iterable[str] = (),
        *,
        works: Iterable[str] | None = None,
        processes: int | None = None,
        progress: Progress = silent,
    ) -> proposing.Proposed:
        """Propose terms for the works that are new or changed, or for those with these keys."""
        with (
            Vocabularies(list(vocabulary_names) or self.vocabulary_names) as chosen,
            Linker(self._store, chosen) as linker,
        ):
            plan = proposing.recipe(chosen, self._experience if self._experience.exists() else None)
            return proposing.run(self._store, linker, plan, works, processes, progress)

    # Learning

    @property
    def _experience(self) -> Path:
        return self.folder / "learned.npz"

    def learn(self, progress: Progress = silent) -> "Learned":
        """Learn from the cataloged terms and the decisions, afresh. The next proposals use what was learned."""
        from .learning import lessons

        return lessons.learn(self._with_terms(), self._at_hand(), self._experience, progress)

    def forget(self) -> None:
        """Drop what was learned. Terms and decisions stay."""
        self._experience.unlink(missing_ok=True)

    def evaluate(self, progress: Progress = silent) -> "Evaluation":
        """Measure the proposals against this catalog's own terms, on works held out from learning."""
        from .learning import lessons

        return lessons.evaluate(self._with_terms(), self._at_hand(), progress)

    def _with_terms(self) -> list[Work]:
        return [state.current(self._store.work(key, with_proposals=False)) for key in self._store.keys_with_terms()]

    # Reading

    def __contains__(self, key: str) -> bool:
        return self._store.has(key)

    def keys(self) -> list[str]:
        return self._store.keys()

    def work(self, key: str) -> Work:
        """Give a work as it stands, with all its terms, the rejected ones too."""
        return state.current(self._store.work(key))

    def works(self, *, include_proposed: bool = False, progress: Progress = silent) -> Iterator[Work]:
        """Give every work with the terms that may leave the project: those accepted or cataloged."""
        left_out, keys = (REJECTED,) if include_proposed else (REJECTED, PROPOSED), self.keys()

        def leaving(done: int, key: str) -> Work:
            progress("Gathering works", done, len(keys))
            work = state.current(self._store.work(key, with_proposals=include_proposed))
            return replace(work, terms=[term for term in work.terms if term.status not in left_out])

        return starmap(leaving, enumerate(keys))

    def has_unreviewed_terms(self) -> bool:
        return self._store.has_untouched_proposals()

    def find_works(self, text: str, limit: int = 20) -> list[tuple[str, str, str]]:
        """Give the key, title and creator of works that have each word of the text in one of these."""
        wanted = words.fold(text).split()
        folded = ((heading, words.fold(" ".join(heading))) for heading in self._store.headings())
        return list(islice((heading for heading, own in folded if all(word in own for word in wanted)), limit))

    def position(self, key: str) -> tuple[int, int]:
        """Give a work's place among the works, from 1, and how many there are."""
        return self._store.position(key)

    def key_at(self, position: int) -> str | None:
        return self._store.key_at(position)

    def concept(self, uri: str) -> Concept | None:
        """Give the project's own copy of a concept that it uses."""
        return self._store.concept(uri)

    def locate(self, image: Image) -> str | Path | None:
        """Give an image's URL or file, or None if it has neither."""
        return image.location if is_url(image.location) else self.folder / image.location if image.location else None

    # Reviewing and querying

    def review(
        self, work: str, reviewer: str = "", *, seconds: float | None = None, reason: str = "", token: str | None = None
    ) -> Desk:
        """Open a work for decisions. The reviewer is by default the user who is logged in."""

        def lookup(uri: str) -> Concept | None:
            return self.concept(uri) or self.vocabularies.concept(uri)

        def propose_again() -> None:
            self.propose(self.last_proposed_with, works=[work])

        return Desk(self._store, lookup, propose_again, work, reviewer, seconds, reason, token)

    def graph(self, *, include_proposed: bool = False) -> "rdflib.Graph":
        """Give the graph that the RDF exports hold."""
        from .graph import query

        return query.as_rdflib(self._triples(include_proposed))

    def sparql(self, text: str, *, include_proposed: bool = False, progress: Progress = silent) -> "Answer":
        """Answer a SPARQL query over that graph. The usual prefixes are declared."""
        from .graph import query

        return query.ask(text, self._triples(include_proposed, progress))

    def _triples(self, include_proposed: bool, progress: Progress = silent) -> "Iterator[Triple]":
        from .graph.triples import triples

        return triples(self.works(include_proposed=include_proposed, progress=progress), self.base, self.concept)
