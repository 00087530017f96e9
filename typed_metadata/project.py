"""The front door: whatever a page or a command does, a script can do through `Project`."""

import re
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from datetime import datetime
from functools import cached_property, lru_cache, partial
from importlib.util import find_spec
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Self

from . import folders, house_rules, proposing, recipes, vocabularies
from .addresses import is_uri, is_url
from .errors import InputError, ProjectError, UnavailableError
from .folders import DATABASE, GRAPH, LEARNED, SAMPLE_COPY, SEARCH
from .linking import Linker
from .progress import Progress, silent
from .records import PROPOSED, REJECTED, Clash, Concept, Decision, Image, Match, Passage, Term, Work
from .review import changes, state, usefulness
from .review.changes import Change
from .review.desk import Desk
from .review.rules import Rule
from .review.second_look import Doubt
from .review.study import Study
from .review.together import Together
from .storage.listing import Filter
from .storage.originals import Originals
from .storage.store import Store
from .tagging import Tags
from .vocabularies import Vocabularies

if TYPE_CHECKING:
    import pyoxigraph
    import rdflib

    from .backups import Backup
    from .captions import Captions
    from .gaze import Gaze
    from .graph.query import Answer
    from .importing.taking import Imported
    from .learning.lessons import Evaluation, Learned
    from .reading import Layout
    from .search.searching import Search
    from .translation import Translations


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

    # Importing and proposing

    def columns(
        self, *paths: str | Path, columns: Mapping[str, str] = {}, worksheet: str | None = None
    ) -> "list[Layout]":
        """Tell, without importing, what each column of the sheets among these files would be read as."""
        from . import reading

        return reading.layouts(paths, reading.Choices(self._chosen_columns(columns), worksheet))

    def _chosen_columns(self, columns: Mapping[str, str]) -> dict[str, str]:
        from .reading.records.columns import checked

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
        from .importing.batch import reading_in
        from .reading import Choices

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
    def _linker(self, names: Iterable[str] = ()) -> Iterator[Linker]:
        with Vocabularies(list(names) or self._at_hand()) as chosen, Linker(self._store, chosen) as linker:
            yield linker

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
        from .importing import offers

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

    def fetch_models(self, progress: Progress = silent) -> None:
        """Download and prepare the language models now. Otherwise the first proposals do it."""
        recipes.fetch_models(progress)

    def propose(
        self,
        vocabulary_names: Iterable[str] = (),
        *,
        works: Iterable[str] | None = None,
        processes: int | None = None,
        scheduler: str = "",
        look_up: bool = True,
        progress: Progress = silent,
    ) -> proposing.Proposed:
        """Propose terms for the works that are new or changed, or for those with these keys.

        Their names go to the services of vocabularies that were added for looking up, unless `look_up` is false.
        `scheduler` is the address of a Dask scheduler, whose workers then take the place of this computer's processes.
        """
        crew = _cluster(scheduler, progress) if scheduler else recipes.here(processes)
        with self._linker(list(vocabulary_names) or self._to_propose_with()) as linker:
            plan = recipes.recipe(linker.vocabularies, self.experience)
            return proposing.run(self._store, linker, plan, works, crew, progress, look_up=look_up)

    def _to_propose_with(self) -> list[str]:
        """On a computer that has no vocabularies yet, the starter's proposals must not replace better ones."""
        is_bare = not self._store.setting("vocabularies") and vocabularies.defaults() == [vocabularies.STARTER]
        if is_bare and (missing := [name for name in self.last_proposed_with if name in vocabularies.PUBLISHED]):
            raise UnavailableError(
                f"This project's proposals come from {', '.join(missing)}, and this computer has only the starter "
                f"vocabulary. Add them with: limner vocab add {' '.join(missing)}"
            )
        return self.vocabulary_names

    def back_up(self, to: str | Path = "", *, with_pictures: bool = False, progress: Progress = silent) -> "Backup":
        """Copy the project to a new folder or ZIP, by default one named for the time. Others can work meanwhile.

        The pictures in its folder always go along, and `with_pictures` those from elsewhere on this computer too.
        """
        from . import backups

        path = Path(to or self.backup_name()).expanduser().resolve()
        return backups.make(self._store, self.folder, path, with_pictures=with_pictures, progress=progress)

    def backup_name(self) -> str:
        return f"{self.folder.name}-backup-{datetime.now():%Y-%m-%d-%H%M%S}.zip"

    # Learning

    @property
    def experience(self) -> Path | None:
        """The file of what has been learned, if anything has."""
        return path if (path := self.folder / LEARNED).exists() else None

    def learn(self, progress: Progress = silent) -> "Learned":
        """Learn from the cataloged terms and the decisions, afresh. The next proposals use what was learned."""
        from .learning import lessons

        rated = (self.work(key) for key in self._store.keys_decided(state.RATE))
        weights, ratings = usefulness.fit([work for work in rated if state.ratings(work)])
        corrected = self._standing(self._store.keys_decided(state.SENTENCE))
        learned = lessons.learn(
            self._with_terms(), corrected, ratings, self._at_hand(), self.folder / LEARNED, progress
        )
        with self._store.writing():
            self._store.set("usefulness", weights)
        return learned

    def forget(self) -> None:
        """Drop what was learned. Terms and decisions stay."""
        (self.folder / LEARNED).unlink(missing_ok=True)
        with self._store.writing():
            self._store.set("usefulness", None)
            self._store.set("search weights", None)

    def evaluate(self, progress: Progress = silent) -> "Evaluation":
        """Measure the proposals against this catalog's own terms, on works held out from learning."""
        from .learning import lessons

        return lessons.evaluate(self._with_terms(), self._at_hand(), progress)

    def _with_terms(self) -> Iterator[Work]:
        """Give the reviewed works, and then those that came with terms, each the newest first."""
        return self._standing(reversed(self._store.keys_with_terms()))

    def _standing(self, keys: Iterable[str]) -> Iterator[Work]:
        return (state.current(self._store.work(key, with_proposals=False)) for key in keys)

    # Keeping up with the vocabularies

    def vocabulary_changes(self, progress: Progress = silent, failures: list[str] | None = None) -> list[Change]:
        """List the settled terms whose concepts were renamed, replaced or retired, or are missing.

        A service that cannot be asked is an error, unless there is a list to note such `failures` in.
        """
        self.__dict__.pop("_every", None)  # a vocabulary may have been replaced since they were opened
        return changes.of_project(self._store, self._every, progress, failures)

    def change_of(self, work: Work, term: Term) -> Change | None:
        return changes.of_term(work, term, self._every)

    def follow(self, change: Change, reviewer: str = "") -> None:
        """Give the terms of a change their concept's new name, or its one successor."""
        if not change.has_one_successor:
            raise InputError(f"“{change.label}” has no single successor on this computer. Decide on it in review.")
        for work, term in change.terms:
            self.review(work, reviewer, reason=str(change)).choose_sense(term, change.successors[0].uri)

    def keep(self, change: Change, reviewer: str = "") -> None:
        """Keep the terms of a change as they are. It is then listed no more."""
        for work, term in change.terms:
            self.review(work, reviewer, reason=str(change)).keep(term)

    # Reading

    def __contains__(self, key: str) -> bool:
        return self._store.has(key)

    def keys(self) -> list[str]:
        return self._store.keys()

    def work(self, key: str) -> Work:
        """Give a work as it stands, with all its terms, the rejected ones too."""
        return state.current(self._store.work(key))

    def works(
        self,
        keys: Sequence[str] | None = None,
        *,
        include_proposed: bool = False,
        quote: bool = True,
        progress: Progress = silent,
    ) -> Iterator[Work]:
        """Give every work, or some, with the terms that may leave the project: those accepted or cataloged.

        Unless they may `quote`, the passages of books have their citations and no text.
        """
        left_out = (REJECTED,) if include_proposed else (REJECTED, PROPOSED)
        chosen = self.keys() if keys is None else keys

        def leaving(done: int, key: str) -> Work:
            progress("Gathering works", done, len(chosen))
            work = state.current(self._store.work(key, with_proposals=include_proposed))
            work.terms = [term for term in work.terms if term.status not in left_out]
            work.passages = [p if quote or not work.is_borrowed(p) else p._replace(text="") for p in work.passages]
            return work

        return starmap(leaving, enumerate(chosen))

    def records_in(self, standard: str) -> Iterator[Work]:
        """Give the works that came as "vra" or "mods" records, without their passages and terms."""
        return self._store.with_original(standard)

    @property
    def originals(self) -> Originals:
        """The sheets and TEI books as they were imported."""
        return self._store.originals

    def has_borrowed_text(self) -> bool:
        return self._store.has_borrowed_text()

    def usefulness(self, work: Work) -> dict[str, float]:
        """Give each paragraph of a work, by key, the chance that a cataloger finds it useful for indexing."""
        return usefulness.of_paragraphs(work, self._store.setting("usefulness"))

    def paragraphs_for(self, work: str, text: str = "", limit: int = 20) -> list[Passage]:
        """Find paragraphs to attach: those of the books with each word of a text, or else detached and nearby ones."""
        stored, books = self._store.work(work, with_proposals=False), self._store.matches
        own = [passage.text for passage in state.attached(stored)]
        found = (
            books.containing(text.split()[:10], limit) if text.strip() else stored.passages + books.beside(own, limit)
        )
        return list({passage.text: passage for passage in found if passage.text not in own}.values())

    def has_unreviewed_terms(self) -> bool:
        return self._store.has_untouched_proposals()

    def find_works(self, text: str, limit: int = 20) -> list[tuple[str, str, str]]:
        """Give the key, title and creator of works that have each word of the text in one of these."""
        found = (
            self._store.work(key, with_proposals=False) for key in self.together.works(Filter(text=text), 0, limit)
        )
        return [(work.key, work.title, work.creator) for work in found]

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

    # Reviewing

    def review(
        self, work: str, reviewer: str = "", *, seconds: float | None = None, reason: str = "", token: str | None = None
    ) -> Desk:
        """Open a work for decisions. The reviewer is by default the user who is logged in."""

        def lookup(uri: str) -> Concept | None:
            return self._every.concept(uri) or self.concept(uri) or self.vocabularies.concept(uri)

        def propose_again() -> None:
            self.propose(self.last_proposed_with, works=[work], look_up=False)

        return Desk(self._store, lookup, propose_again, work, reviewer, seconds, reason, token)

    @property
    def together(self) -> Together:
        """The way to filter many works and to decide on their terms at once."""
        return Together(self._store, self.review)

    @property
    def study(self) -> Study:
        """The project's agreement study."""
        return Study(self._store)

    @property
    def gaze(self) -> "Gaze":
        """The log of study mode, and the way to lay an eye tracker's samples over it."""
        from .gaze import Gaze

        return Gaze(self._store)

    def second_look(self) -> list[Doubt]:
        """Rank the decisions that are most likely to be disputed."""
        with self._store.reading():
            return self._store.listing.doubts()

    def reviewers(self) -> list[str]:
        return self._store.reviewers()

    def activity(self, reviewer: str, limit: int = 100) -> list[Decision]:
        """Give all that is recorded of a reviewer's latest decisions."""
        return self._store.latest_decisions(reviewer, limit)

    @property
    def rules(self) -> list[Rule]:
        return house_rules.of(self._store)

    def add_rule(self, *, uri: str = "", label: str = "", meant_by: str = "") -> None:
        """Never propose a concept or local term, or with `meant_by`, take those words for it. It holds at once."""
        with self._linker() as linker:
            house_rules.add(self._store, linker, uri, label, meant_by)

    def remove_rule(self, rule: Rule) -> None:
        """Drop a rule. What it took away returns with the next proposals."""
        house_rules.remove(self._store, rule)

    @property
    def tags(self) -> Tags:
        """The way to judge free tags, and to keep the project's stop and go lists."""
        return Tags(lambda: self._store, self.exists)

    @property
    def captions(self) -> "Captions":
        """The way to draft captions and to measure the drafts."""
        from .captions import Captions

        return Captions(self._store)

    @property
    def translations(self) -> "Translations":
        """The way to translate approved captions, which is off until it is switched on."""
        from .translation import Translations

        return Translations(self._store, self.review)

    @cached_property
    def search(self) -> "Search":
        """The way to find works by a description of them."""
        from .search.searching import Search

        return Search(self._store, self.folder / SEARCH, self.vocabularies)

    # The graph

    def graph(self, *, include_proposed: bool = False) -> "rdflib.Graph":
        """Give a copy of the typed graph, in memory."""
        from .graph import query, turtle

        return query.as_rdflib(turtle.document(self.works(include_proposed=include_proposed), self.base, self.concept))

    def sparql(self, text: str, *, include_proposed: bool = False, progress: Progress = silent) -> "Answer":
        """Answer a SPARQL query over the typed graph, however long that takes. The usual prefixes are declared."""
        from .graph import query

        query.check(text)  # a mistake shows before the graph is built
        return query.ask(text, self._opened(self.snapshot(include_proposed=include_proposed, progress=progress)))

    @cached_property
    def _opened(self) -> "Callable[[Path], pyoxigraph.Store]":
        from .graph import query

        opened = lru_cache(1)(query.opened)
        self._open.callback(opened.cache_clear)
        return opened

    def snapshot(self, *, include_proposed: bool = False, quote: bool = True, progress: Progress = silent) -> Path:
        """Bring the graph on disk up to date, and give its folder: an Oxigraph store, to be opened for reading only."""
        from .graph.snapshots import Snapshots

        name = ("proposed" if include_proposed else "settled") + "-unquoted" * (not quote and self.has_borrowed_text())
        works = partial(self.works, include_proposed=include_proposed, quote=quote, progress=progress)
        return Snapshots(self.folder / GRAPH / name, self.base, self._store.changes, works, self.concept).current(
            progress
        )


def _cluster(address: str, progress: Progress) -> recipes.Crew:
    if not find_spec("distributed"):
        raise UnavailableError('A scheduler needs Dask. In Limner\'s folder, run: pip install ".[dask]"')
    from . import cluster

    return cluster.crew(address, progress)
