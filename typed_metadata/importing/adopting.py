"""A catalog that comes after its books. A row takes over the work that a figure gave, with its terms and decisions."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from ..records import BOOK, CONFIRMED, SURE, Match, Passage, Work
from ..storage.store import Store
from .matching import Catalog


def find(store: Store, rows: Iterable[Work]) -> tuple[dict[str, Match], list[str]]:
    """Give the match of each row that is surely a figure's work, by its id, and the titles of the figures in doubt."""
    books: defaultdict[int, list[Work]] = defaultdict(list)
    for outline in store.outlines() if store.has_borrowed_text() else ():
        if outline.is_from_book:
            books[outline.source].append(_as_figure(store.work(outline.key, with_proposals=False)))
    if not books:
        return {}, []
    by_id = {row.id: replace(row, key=row.id, passages=[]) for row in rows}
    catalog = Catalog(by_id.values())
    found: dict[str, Match] = {}
    in_doubt = []
    for book, figures in books.items():
        verdicts = catalog.figures(figures, title_of(p for figure in figures for p in figure.passages))
        for figure in figures:
            verdict = verdicts.get(figure.id)
            if id := next((id for id in (figure.key, figure.id) if _is_exported(figure, by_id.get(id))), None):
                match = Match(0, book, figure.key, CONFIRMED, "the same id and title", figure)
            elif verdict and verdict.is_sure:
                id, match = verdict.keys[0], Match(0, book, figure.key, SURE, verdict.reason, figure)
            if id and id not in found:
                found[id] = match
            elif id or verdict:
                in_doubt.append(figure.title)
    return found, in_doubt


def _is_exported(figure: Work, row: Work | None) -> bool:
    """Tell whether the row with a figure's id is that figure, back from an export."""
    if not row or row.title != figure.title:
        return False
    is_same_picture = bool({image.source for image in row.images} & {image.source for image in figure.images})
    return is_same_picture or row.title.casefold() not in ("", "untitled")


def title_of(passages: Iterable[Passage]) -> str:
    """A book's title is what all its citations begin with."""
    parts = zip(*(passage.citation.split(", ") for passage in passages), strict=False)
    return ", ".join(same[0] for same in takewhile(lambda each: len(set(each)) == 1, parts))


def _as_figure(work: Work) -> Work:
    return replace(work, passages=[passage for passage in work.passages if not passage.origin])


def adopt(store: Store, match: Match, source: int, id: str) -> Work:
    """Move a figure's work to a catalog, and give it with its text and pictures marked as the book's."""
    work = store.work(match.work)
    store.move(work.key, source, id)
    store.matches.save(match)
    return replace(
        work,
        id=id,
        original=[],
        passages=[p if p.origin or p.kind == "title" else p._replace(origin=BOOK) for p in work.passages],
        images=[image._replace(origin=image.origin or BOOK) for image in work.images],
    )
