"""Bringing a file's works into a project: adding the new ones and revising the others."""

import os.path
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from . import identity
from .linking import Linker
from .progress import Progress
from .reading.source import FIELDS, Source
from .records import Work
from .review import merging
from .storage.store import Store


@dataclass
class Imported:
    """What became of one file. `apart` counts new works whose id another source has; `absent` those no longer in it."""

    path: Path
    unread_columns: list[str]
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    apart: int = 0
    absent: int = 0
    missing_images: int = 0


def merge(
    store: Store, linker: Linker, source: Source, clash: identity.Clash, folder: Path, progress: Progress
) -> Imported:
    """Save a source's works in the project that has this folder."""
    report = Imported(source.path, source.unread)
    name, revised = source.path.name, identity.revised_sources(store, source, clash)
    known = {id: key for pairs in revised.values() for id, key in pairs.items()}
    own = next(iter(revised), None) or store.add_source(name)
    taken = store.keys_by_id(own)
    if store.source_name(own) == name:
        report.absent = len(set(taken.values()) - set(known.values()))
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
            work.id = work.key if work.id in taken else work.id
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
        id=old.id if new.id in source.unnumbered else new.id,
        key=old.key,
        images=(old if "image" in silent else new).images,
        passages=merging.keyed(title + prose, old.passages),
        original=new.original + [cell for cell in old.original if cell[0] not in headers],
        decisions=old.decisions,
    )
