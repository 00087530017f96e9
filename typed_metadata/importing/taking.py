"""Saving each source that was read, and reporting what became of it."""

import os.path
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path

from ..addresses import is_url
from ..errors import InputError
from ..linking import Linker
from ..progress import Progress
from ..reading.source import UNPACKED, Prose, Source
from ..records import DOUBTFUL, REFUSED, Clash, Image, Match, Work
from ..storage.originals import Row
from ..storage.store import Store
from . import adopting, identity, offers, revising
from .matching import SHARED, Catalog
from .pictures import Pictures


@dataclass
class Imported:
    """What became of one file or folder.

    `apart` counts new works whose id another source has, and `absent` those no longer in the file. A book has
    `matched` works that were cataloged already, and `doubtful` matches that wait for a cataloger. A catalog has
    `adopted` works that a book gave first.
    """

    path: Path
    columns: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    apart: int = 0
    absent: int = 0
    matched: int = 0
    adopted: int = 0
    doubtful: int = 0
    missing_images: int = 0
    outside_images: int = 0


@dataclass
class Taker:
    """`used` gathers the pictures that came packed in books, and have yet to be put in the project's `folder`."""

    store: Store
    linker: Linker
    pictures: Pictures
    folder: Path
    scratch: Path
    clash: Clash
    progress: Progress
    used: set[str] = field(default_factory=set)

    def take(self, sources: Sequence[Source], *, needs_works: Sequence[Path]) -> list[Imported]:
        """Save the sources. A book that gives nothing is refused if it was asked for by name."""
        for work in (work for source in sources if self.pictures and not source.is_book for work in source.works):
            self.pictures.note(work)
        reports = []
        for source in sources:
            reports.append(report := self._take(source))
            if not (len(source.works) or report.matched or report.doubtful):
                problem = (
                    f"{source.path} has no figure, and names no work of this project, so there is nothing to catalog."
                )
                if source.path in needs_works:
                    raise InputError(f"{problem} To give its text to one work, run: limner attach WORK_ID FILE")
                report.notes.append(problem)
        return reports

    def match_pictures(self, path: Path) -> Imported:
        """Give the works that the project has their pictures from a new folder."""
        report = Imported(path)
        ids: Counter[str] = Counter()
        for work in self.store.outlines():
            self.pictures.note(work)
            ids[work.id] += 1
        for done, key in enumerate(keys := self.store.keys()):
            self.progress("Matching pictures", done, len(keys))
            work = self.store.work(key, with_proposals=False)
            # Where two catalogs use one id, nothing tells whose the picture is.
            if (images := self.pictures.images(work, by_id=ids[work.id] == 1)) != work.images:
                self.store.save_images(key, images)
                report.updated += 1
        return report

    @cached_property
    def _catalog(self) -> Catalog:
        return Catalog(self.store.outlines(of_records=True))

    def _take(self, source: Source) -> Imported:
        store, name = self.store, source.path.name
        report = Imported(source.path, source.columns, list(source.notes))
        revised = identity.revised_sources(store, source, self.clash)
        known = {id: key for pairs in revised.values() for id, key in pairs.items()}
        own = next(iter(revised), None) or (identity.same_book(store, source) if source.is_book else None)
        own = own or store.add_source(name, is_book=source.is_book)
        if store.source_name(own) == name:
            report.absent = len(set(store.keys_by_id(own).values()) - set(known.values()))
        earlier = store.matches.withdraw(own)
        matches: list[Match] = []
        keys: list[str] = []
        verdicts = self._catalog.figures(source.works, source.title) if source.is_book else {}
        ids = self._lasting_ids(source, own, known, earlier) if source.is_book else {}
        figures = {} if source.is_book else self._figures_among(source, known, report)
        for done, work in enumerate(source.works):
            self.progress(f"Importing {name}", done, len(source.works))
            old = store.work(known[work.id]) if work.id in known else None
            if work.id in figures and not store.has_id(own, work.id):
                old, report.adopted = adopting.adopt(store, figures[work.id], own, work.id), report.adopted + 1
            verdict, work.id = verdicts.get(work.id), ids.get(work.id, work.id)
            self._locate(work, old, report, by_id=not source.is_book)
            if old:
                keys.append(old.key)
                has_changed = revising.update(store, self.linker, old, revising.revised(old, work, source))
                report.updated, report.unchanged = report.updated + has_changed, report.unchanged + (not has_changed)
                matches += offers.save(store, own, work, None, earlier.get(work.id, []))
                continue
            if source.is_book:
                matches += (found := offers.save(store, own, work, verdict, earlier.get(work.id, [])))
                if any(match.status != REFUSED for match in found):
                    continue
            id = work.id
            revising.add(store, self.linker, work, own)
            report.new, report.apart = report.new + 1, report.apart + (work.key != id)
            keys.append(work.key)
        if source.original:
            owners = (keys[source.places[number]] if number in source.places else None for number in count(1))
            store.originals.save(source.original, own, source.path, map(Row, count(1), owners, source.rows))
        if source.prose is not None:
            shared = {each.keys[0] for each in verdicts.values() if each.reason == SHARED}
            mentions = self._catalog.mentions(source.prose, source.title, shared)
            matches += offers.save_mentions(store, own, mentions, matches, earlier)
            store.matches.save_prose(own, [each.passage for each in source.prose])
            before = (match.work for own_matches in earlier.values() for match in own_matches)
            offers.deliver(store, self.linker, dict.fromkeys([*before, *(match.work for match in matches)]))
            report.matched = len({match.work for match in matches if match.status not in (REFUSED, DOUBTFUL)})
            report.doubtful = len({match.offer.id for match in matches if match.status == DOUBTFUL})
        elif store.has_borrowed_text() and (fresh := set(keys) - set(known.values())):
            self._find_in_books(fresh, list(figures.values()), report)
        return report

    def _figures_among(self, source: Source, known: Container[str], report: Imported) -> dict[str, Match]:
        found, in_doubt = adopting.find(self.store, (row for row in source.works if row.id not in known))
        if in_doubt:
            report.notes.append(
                f"It may also have {len(in_doubt):,} of the books' figures, such as “{in_doubt[0]}”. Both are kept."
            )
        return found

    def _find_in_books(self, keys: set[str], figures: list[Match], report: Imported) -> None:
        """Give newly cataloged works the paragraphs that name them in the books that the project has."""
        store, matches = self.store, []
        catalog = Catalog(work for work in store.outlines(of_records=True) if work.key in keys)
        for book in store.sources():
            prose = store.matches.prose_of(book)
            mentions = catalog.mentions([Prose(passage, "") for passage in prose], adopting.title_of(prose))
            matches += offers.save_mentions(store, book, mentions, figures, {})
        offers.deliver(store, self.linker, dict.fromkeys(match.work for match in matches))
        report.doubtful = len({match.offer.id for match in matches if match.status == DOUBTFUL})

    def _lasting_ids(
        self, source: Source, own: int, known: dict[str, str], earlier: dict[str, list[Match]]
    ) -> dict[str, str]:
        """A figure keeps its first id wherever it moves, and one that takes its place gets another."""
        works = self.store.keys_by_id(own)
        offered = [
            each[0].offer for id, each in earlier.items() if id not in works and not id.startswith(offers.MENTION)
        ]
        ids = {id: self.store.work(key, with_proposals=False).id for id, key in known.items()}
        ids |= identity.same_figures(self.store, source, offered, known)
        given, used = [work.id for work in source.works], {*works, *earlier, *ids.values()}
        taken = {*used, *given}
        for id in (id for id in given if id in used and id not in ids):
            ids[id] = next(other for number in count(2) if (other := f"{id}-{number}") not in taken)
            taken.add(ids[id])
        return ids

    def _locate(self, work: Work, old: Work | None, report: Imported, *, by_id: bool) -> None:
        work.images = [image._replace(location=self.pictures.portable(image.location)) for image in work.images]
        if self.pictures:
            work.images = self.pictures.images(work, by_id=by_id)
        # A picture that was once allowed, or found in another folder, stays where it was.
        earlier = {image.source: image.location for image in (old.images if old else ()) if self._is_there(image)}
        work.images = [
            image._replace(location=earlier[image.source])
            if image.source in earlier and not self._is_there(image) and not self._is_packed(image)
            else image
            for image in work.images
        ]
        for image in work.images:
            if self._is_packed(image):
                self.used.add(image.location)
            elif not image.location:
                report.outside_images += 1
            elif not self._is_there(image):
                report.missing_images += 1

    def _is_there(self, image: Image) -> bool:
        return is_url(image.location) or os.path.isfile(os.path.join(self.folder, image.location))

    def _is_packed(self, image: Image) -> bool:
        return image.location.startswith(f"{UNPACKED}/") and (self.scratch / image.location).is_file()
