"""Telling whether a file's rows are works that the project already has, or strangers that use the same ids."""

from collections import Counter
from collections.abc import Container, Iterable
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice, product
from operator import attrgetter
from typing import NamedTuple

from .. import words
from ..errors import InputError
from ..reading.source import Source, is_made_up, is_unpacked
from ..records import Clash, Work
from ..storage.store import Store

_SOURCES_COMPARED = 20
_TELLING = (attrgetter("id", "content"), *map(attrgetter, ("content", "title", "pictures", "prose", "id")))


class _Sketch(NamedTuple):
    """As much of a work as a large file leaves room for: hashes of its parts, 0 for an empty one, and where it is."""

    id: str
    at: str | int | Work
    title: int
    prose: int
    pictures: int
    content: int


class _Pair(NamedTuple):
    """An old work, the row that may be it, and the signs for that less those against."""

    old: _Sketch
    new: _Sketch
    margin: int


class _Trial(NamedTuple):
    """How a file's rows pair with the works of an earlier source."""

    source: int
    is_renamed: bool
    by_id: list[_Pair]
    by_content: list[_Pair]


def _pictures(work: Work) -> str:
    """A picture that came packed in a book is known by its content. Its name may only be its place there."""
    own = (image for image in work.images if not image.origin)
    return "|".join(image.location if is_unpacked(image.location) else image.source for image in own)


def _prose(work: Work) -> str:
    return " ".join(passage.text for passage in work.passages if passage.kind != "title" and not passage.origin)


def _title(work: Work) -> str:
    return "" if work.title.casefold() == "untitled" else work.title.casefold()


def _sketch(work: Work, at: str | int | Work) -> _Sketch:
    parts = _title(work), _prose(work), _pictures(work)
    return _Sketch(
        work.id, at, hash(parts[0]), hash(parts[1]), hash(parts[2]), hash((parts, work.creator, work.medium))
    )


class _Comparison:
    def __init__(self, store: Store, source: Source) -> None:
        self._store, self._source = store, source
        self._rows = [_sketch(work, place) for place, work in enumerate(source.works)]

    @cached_property
    def _repeats(self) -> Counter[int]:
        return Counter(part for row in self._rows for part in (row.title, row.prose, row.pictures))

    def work(self, sketch: _Sketch) -> Work:
        if isinstance(at := sketch.at, Work):
            return at
        return self._store.work(at, with_proposals=False) if isinstance(at, str) else self._source.works[at]

    def _old(self, key: str) -> _Sketch:
        return _sketch(self._store.work(key, with_proposals=False), key)

    def trial(self, number: int, *, is_renamed: bool) -> _Trial:
        keys, is_unnumbered = self._store.keys_by_id(number), self._source.is_unnumbered
        by_id = [
            self._pair(self._old(keys.pop(row.id)), row)
            for row in self._rows
            if row.id in keys and not is_unnumbered(row.id)
        ]
        paired = {pair.new.id for pair in by_id}
        rows = [row for row in self._rows if row.id not in paired]
        # The rest pair by what is unique to them, unless both have ids of their own.
        lacks_ids = any(is_unnumbered(row.id) for row in rows)
        olds = [self._old(key) for id, key in keys.items() if rows and (lacks_ids or is_made_up(id))]
        return _Trial(number, is_renamed, by_id, self._by_content(olds, rows, (1,) if is_renamed else (1, 0)))

    def figures(self, earlier: Iterable[Work], known: Container[str]) -> dict[str, str]:
        """Pair the figures that are not `known` with earlier ones, by id. A picture's name alone is not enough."""
        rows = [row for row in self._rows if row.id not in known]
        return {
            new.id: old.id
            for old, new, margin in self._by_content([_sketch(work, work) for work in earlier], rows, (1, 0))
            if (margin or old.title == new.title) and len({self.work(old).date, self.work(new).date} - {""}) < 2
        }

    def _by_content(self, olds: list[_Sketch], rows: list[_Sketch], margins: Iterable[int]) -> list[_Pair]:
        """Pair by what is unique to both, the surest first. Two that prove unlike are free to pair with others."""
        pairs: list[_Pair] = []
        for margin, telling in product(margins, _TELLING):
            old_counts, new_counts = Counter(map(telling, olds)), Counter(map(telling, rows))
            single = {
                value: old for old in olds if (value := telling(old)) and old_counts[value] == new_counts[value] == 1
            }
            tried = (self._pair(single[telling(row)], row) for row in rows if telling(row) in single)
            alike = {telling(pair.new): pair for pair in tried if pair.margin >= margin}
            pairs += alike.values()
            olds, rows = ([each for each in own if telling(each) not in alike] for own in (olds, rows))
        return pairs

    def _pair(self, old: _Sketch, new: _Sketch) -> _Pair:
        """Count the signs that two records are one work, less those against. What many rows share is no sign for it."""
        if old.content == new.content:
            return _Pair(old, new, 1)
        one, other = self.work(old), self.work(new)
        margin = -bool(one.creator and other.creator and not _overlap(one.creator, other.creator))
        for trait, is_alike in ((_title, _is_respelled), (_prose, _overlap), (_pictures, str.__eq__)):
            before, after = trait(one), trait(other)
            if before and after:
                margin += (self._repeats[hash(after)] == 1) if before == after or is_alike(before, after) else -1
        return _Pair(old, new, margin)

    def is_revision(self, trial: _Trial, clash: Clash) -> bool:
        """Tell whether rows revise the works that have their ids. Where that is in doubt, ask."""
        pairs = trial.by_id
        if clash:
            return clash == "update" or all(old.content == new.content for old, new, _ in pairs)
        if trial.is_renamed and 5 * sum(pair.margin < 0 for pair in pairs) >= 4 * len(pairs):
            return False
        is_mostly_alike = 2 * sum(pair.margin >= trial.is_renamed for pair in pairs) >= len(pairs)
        old_titles = Counter(hash(title.casefold()) for title in self._store.titles(trial.source))
        for old, new, margin in sorted(pairs, key=attrgetter("margin")):
            is_renumbered = margin < 0 and new.title and new.title != old.title and old_titles[new.title] == 1
            if not is_mostly_alike or margin < -1 or is_renumbered:
                raise InputError(
                    f'{self._source.path} has ids that the project knows, but may mean other works: "{old.id}" was '
                    f'"{self.work(old).title}" and is now "{self.work(new).title}". Import it with --update to revise '
                    "those works, or with --separate to keep both."
                )
        return True


def revised_sources(store: Store, source: Source, clash: Clash) -> dict[int, dict[str, str]]:
    """Find the earlier sources that a file revises. For each, pair the file's ids with the keys of its works."""
    if not (related := _related(store, source)):
        return {}
    comparison = _Comparison(store, source)
    trials = [comparison.trial(number, is_renamed=name != source.path.name) for number, name in related]
    # The surest first, then that of the same name, then the newest.
    trials.sort(key=lambda trial: (any(pair.margin < 1 for pair in trial.by_id), trial.is_renamed, -trial.source))
    revised: dict[int, dict[str, str]] = {}
    claimed: set[str] = set()
    for trial in trials:
        is_revised = any(pair.new.id not in claimed for pair in trial.by_id) and comparison.is_revision(trial, clash)
        pairs = trial.by_id * is_revised + trial.by_content
        if own := {new.id: str(old.at) for old, new, _ in pairs if new.id not in claimed}:
            revised[trial.source] = own
            claimed.update(own)
    return revised


def same_book(store: Store, source: Source) -> int | None:
    """Find a book that has no works of its own: by its paragraphs, or failing any, by its name and its figures."""
    if texts := [each.passage.text for each in source.prose or ()]:
        return store.matches.book_like(source.path.name, texts)
    for number, *_ in store.related_sources(source.path.name, True, [], []):
        offers = [match.offer for work in source.works for match in store.matches.of_offer(number, work.id)[:1]]
        if 2 * len(same_figures(store, source, offers, ())) >= len(offers) > 0:
            return number
    return None


def same_figures(store: Store, source: Source, earlier: list[Work], known: Container[str]) -> dict[str, str]:
    """Give the ids that a book's figures had when they were last offered to cataloged works."""
    return _Comparison(store, source).figures(earlier, known) if earlier else {}


def _related(store: Store, source: Source) -> list[tuple[int, str]]:
    """Give the sources that have this one's name, or titles or ids of its works, the closest first."""
    name, works = source.path.name, iter(source.works)
    weights: Counter[tuple[int, str]] = Counter()
    while store.key_at(1) and (batch := list(islice(works, 1000))):
        titles, ids = [work.title for work in batch if work.title], [work.id for work in batch]
        weights.update(
            {(n, own): weight for n, own, weight in store.related_sources(name, source.is_book, titles, ids)}
        )
    return sorted(weights, key=lambda each: (each[1] != name, -weights[each], -each[0]))[:_SOURCES_COMPARED]


def _is_respelled(one: str, other: str) -> bool:
    return SequenceMatcher(None, one[:200], other[:200]).ratio() > 0.9


def _overlap(one: str, other: str) -> bool:
    first, second = ({word for word in words.fold(text).split() if len(word) > 3} for text in (one, other))
    return one == other or 2 * len(first & second) > len(first | second)
