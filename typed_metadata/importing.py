"""Bringing a file's works into a project: updating those that are there, and keeping strangers apart."""

import os.path
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from . import words
from .errors import InputError
from .linking import Linker
from .progress import Progress
from .reading.source import FIELDS, Source
from .records import Work
from .review import merging
from .storage.store import Store

Clash = Literal["update", "separate"] | None
_COMPARED = 200


@dataclass
class Imported:
    """What became of one file. `apart` counts new works whose id another source has; `absent` those no longer in it."""

    path: Path
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    apart: int = 0
    absent: int = 0
    missing_images: int = 0


def merge(store: Store, linker: Linker, source: Source, clash: Clash, folder: Path, progress: Progress) -> Imported:
    """Save a source's works in the project that has this folder."""
    report = Imported(source.path)
    matches = {number: _matches(store, source, number) for number in store.sources()}
    same = [number for number, pairs in matches.items() if pairs and _is_revision(store, source, number, pairs, clash)]
    name = source.path.name
    own = next(
        (
            n
            for n in reversed(store.sources())
            if store.sources()[n] == name and (n in same or not matches[n]) and clash != "separate"
        ),
        None,
    )
    own = own or max(same, key=lambda number: len(matches[number]), default=None) or store.add_source(name)
    known = {
        id: key for number in sorted(same, key=lambda number: number == own) for id, key in matches[number].items()
    }
    if store.sources()[own] == name:
        report.absent = len(set(store.keys_by_id(own).values()) - set(known.values()))
    for done, work in enumerate(source.works):
        progress(f"Importing {name}", done, len(source.works))
        report.missing_images += sum("://" not in i.location and not os.path.isfile(i.location) for i in work.images)
        work.images = [image._replace(location=_portable(image.location, folder)) for image in work.images]
        if work.id in known:
            old = store.work(known[work.id])
            work = _revised(old, work, source)
            if replace(work, terms=old.terms) == old:
                report.unchanged += 1
                continue
            work.terms = list(merging.carried_over(old, work))
            report.updated += 1
        else:
            work.key = next(key for key in _keys(work.id, source.path.stem) if not store.has(key))
            work.passages = merging.keyed(work.passages, [])
            report.new += 1
            report.apart += work.key != work.id
        linker.link_subjects(work)
        linker.copy_concepts(work)
        store.save_record(work, own)
    return report


def _keys(id: str, stem: str) -> Iterator[str]:
    yield id
    yield f"{id}~{stem}"
    for number in range(2, 1_000_000):
        yield f"{id}~{stem}-{number}"


def _portable(location: str, folder: Path) -> str:
    """A picture inside the project's folder moves with it."""
    return Path(location).relative_to(folder).as_posix() if Path(location).is_relative_to(folder) else location


def _matches(store: Store, source: Source, number: int) -> dict[str, str]:
    """Pair the file's ids with the keys of an earlier source's works. A row without an id is known by its contents."""
    keys = store.keys_by_id(number)
    pairs = {work.id: keys.pop(work.id) for work in source.works if work.id in keys}
    unpaired = [work for work in source.works if work.id in source.unnumbered and work.id not in pairs]
    if unpaired and (pairs or store.sources()[number] == source.path.name):
        left = [store.work(key) for key in keys.values()]
        for trait in (_pictures, _prose, _title):
            old, new = Counter(map(trait, left)), Counter(map(trait, unpaired))
            single = {
                trait(work): work.key for work in left if trait(work) and old[trait(work)] == new[trait(work)] == 1
            }
            pairs |= {work.id: single[trait(work)] for work in unpaired if trait(work) in single}
            left, unpaired = [w for w in left if trait(w) not in single], [w for w in unpaired if w.id not in pairs]
    return pairs


def _pictures(work: Work) -> str:
    return "|".join(image.source for image in work.images)


def _prose(work: Work) -> str:
    return words.fold(" ".join(passage.text for passage in work.passages if passage.kind != "title"))


def _title(work: Work) -> str:
    return "" if words.fold(work.title) == "untitled" else words.fold(work.title)


def _is_revision(store: Store, source: Source, number: int, pairs: dict[str, str], clash: Clash) -> bool:
    """Tell whether the file revises an earlier source, or only happens to use its ids."""
    if clash:
        return clash == "update"
    shared = [work for work in source.works if work.id in pairs]
    shared = shared[:: len(shared) // _COMPARED + 1]
    titles = Counter(map(_title, source.works))
    olds = [store.work(pairs[work.id]) for work in shared]
    alike = sum(_look_alike(old, new, titles[_title(new)] == 1) for old, new in zip(olds, shared, strict=True))
    earlier = store.sources()[number]
    can_tell = any(_title(new) or _prose(new) for new in shared)
    if 2 * alike > len(shared):
        return True
    if can_tell and 5 * alike < len(shared) and earlier != source.path.name:
        return False
    old, new = next(
        (old, new) for old, new in zip(olds, shared, strict=True) if not _look_alike(old, new, titles[_title(new)] == 1)
    )
    raise InputError(
        f'{source.path} has ids that came earlier from {earlier}, but may mean other works: "{old.id}" was '
        f'"{old.title}" and is now "{new.title}". Import it with --update to revise those works, '
        "or with --separate to keep both."
    )


def _look_alike(old: Work, new: Work, title_tells: bool) -> bool:
    if (
        _title(old) == _title(new) != ""
        and title_tells
        and not (old.creator and new.creator and _unlike(old.creator, new.creator))
    ):
        return True
    before, after = (f"{_title(work)} {_prose(work)}" for work in (old, new))
    same_title_or_picture = _title(old) == _title(new) or _pictures(old) == _pictures(new) != ""
    return (
        _prose(old) == _prose(new) and bool(_prose(new) or same_title_or_picture and (_title(new) or _pictures(new)))
    ) or not _unlike(before, after)


def _unlike(one: str, other: str) -> bool:
    first, second = set(words.fold(one).split()), set(words.fold(other).split())
    return 2 * len(first & second) <= len(first | second)


def _revised(old: Work, new: Work, source: Source) -> Work:
    """Take from the new record what its file has columns for, and keep the rest."""
    silent = set(FIELDS) - set(source.fields)
    kept = {name: getattr(old, name) for name in silent - {"image", "description"}}
    headers = {header for header, _ in new.original}
    title = [p for p in (old if "title" in silent else new).passages if p.kind == "title"]
    prose = [p for p in (old if "description" in silent else new).passages if p.kind != "title"]
    return replace(
        new,
        **kept,
        id=old.id,
        key=old.key,
        images=(old if "image" in silent else new).images,
        passages=merging.keyed(title + prose, old.passages),
        original=new.original + [cell for cell in old.original if cell[0] not in headers],
        decisions=old.decisions,
    )
