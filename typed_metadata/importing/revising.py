"""Saving a record, new or revised, with all that the project has added to it meanwhile."""

from collections.abc import Iterator
from dataclasses import replace

from ..linking import Linker
from ..reading.source import FIELDS, Source
from ..records import BOOK, FOLDER, Work
from ..review import merging
from ..storage.store import Store


def add(store: Store, linker: Linker, work: Work, source: int) -> None:
    """Save a new work. Its key is its id, unless another source took that first."""
    work.key = next(key for key in _keys(work.id, store, source) if not store.has(key))
    work.passages = merging.keyed(work.passages, [])
    work.id = work.key if work.key != work.id and store.has_id(source, work.id) else work.id
    linker.link_subjects(work)
    linker.copy_concepts(work)
    store.save_record(work, source)


def _keys(id: str, store: Store, source: int) -> Iterator[str]:
    yield id
    stem = store.source_name(source).rsplit(".", 1)[0]
    yield f"{id}~{stem}"
    for number in range(2, 1_000_000):
        yield f"{id}~{stem}-{number}"


def update(store: Store, linker: Linker, old: Work, new: Work) -> bool:
    """Save a work that may have changed, with its terms' words found again. Tell whether it had."""
    if replace(new, terms=old.terms) == old:
        return False
    new.terms = list(merging.carried_over(old, new))
    linker.link_subjects(new)
    linker.copy_concepts(new)
    store.save_record(new, 0)
    return True


def revised(old: Work, new: Work, source: Source) -> Work:
    """Take from the new record what its file has columns for. Keep the rest, and what came from elsewhere."""
    silent = {*FIELDS, "tags"} - set(source.fields)
    kept = {name: getattr(old, name) for name in silent - {"image", "description"}}
    headers = {header for header, _ in new.original}
    own = [passage for passage in old.passages if not passage.origin]
    title = [p for p in (own if "title" in silent else new.passages) if p.kind == "title"]
    others = [passage for passage in old.passages if passage.origin]
    quoted = {passage.text for passage in others if passage.origin == BOOK}  # by an export, and still the book's
    prose = [
        p for p in (own if "description" in silent else new.passages) if p.kind != "title" and p.text not in quoted
    ]
    images = new.images + [image for image in old.images if image.origin or "image" in silent]
    return replace(
        new,
        **kept,
        id=old.id if source.is_unnumbered(new.id) else new.id,
        key=old.key,
        images=sorted({image.source: image for image in images}.values(), key=lambda image: image.origin != FOLDER),
        passages=merging.keyed(title + prose, own, {passage.key for passage in others}) + others,
        original=new.original + [cell for cell in old.original if cell[0] not in headers],
        decisions=old.decisions,
    )
