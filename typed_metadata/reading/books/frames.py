"""Finding the pictures of an HTML page, and the caption that goes with each."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from ...words import tidy
from ..markup import Element, name, text
from . import captions
from .elements import BLOCKS, caption_text, traits

_FIGURE = re.compile(r"\b(?:fig|illus|plate|picture|image|img|photo|wp-caption)")
_LONGEST_CAPTION = 1200
_LONGEST_UNMARKED = 200


class _Contents(NamedTuple):
    words: str
    blocks: int
    is_marked: bool
    is_numbered: bool


class Frames:
    """A frame is the element that holds a picture, with its caption if that is not `beside` it.

    `entries` are the rows of a checklist: a table in which row after row has a picture next to its text.
    """

    def __init__(self, root: Element) -> None:
        pictures = list(root.iter("img", "image"))
        self.count = Counter(above for picture in pictures for above in (picture, *picture.iterancestors()))
        self._headed = {above for heading in root.iter("h1", "h2") for above in heading.iterancestors()}
        self._contents = cache(_contents)
        self.pictures: dict[Element, list[Element]] = {}
        for picture in pictures:
            self.pictures.setdefault(self._frame(picture), []).append(picture)
        self.beside: dict[Element, Element] = {}
        self.captions: set[Element] = set()
        self._pair()
        rows = [row for row in root.iter("tr") if self.count[row] == 1 and self._is_entry(row)]
        lengths = Counter(row.getparent() for row in rows)
        self.entries = {row for row in rows if lengths[row.getparent()] > 1}

    def _is_entry(self, row: Element) -> bool:
        return any(text(cell) and not self.count[cell] for cell in row)

    def _frame(self, picture: Element) -> Element:
        """A picture in running text is its own frame."""
        frame = picture
        for above in picture.iterancestors():
            tag = name(above)
            if tag == "figure":
                return above
            if tag in ("body", "html", "table", "tr") or re.fullmatch(r"h\d", tag) or above in self._headed:
                break
            words, blocks, is_marked, is_numbered = self._contents(above)
            is_label = is_numbered or (len(words) < 120 and not blocks and _stands_apart(frame))
            has_others = self.count[above] > 1
            if words and (has_others or len(words) > _LONGEST_CAPTION or blocks > 3 or not (is_marked or is_label)):
                is_shared = is_marked and len(words) <= _LONGEST_CAPTION and not caption_text(frame) and blocks < 2
                return above if has_others and is_shared else frame
            if not words and has_others and name(frame) in BLOCKS:
                break
            frame = above
            if words and (is_marked or tag in BLOCKS) and next(above.iterancestors("figure"), None) is None:
                break
        return frame

    def _pair(self) -> None:
        """Give each bare frame the caption after it, or the one before it on a page that puts its captions there."""
        sides = {frame: self._neighbours(frame) for frame in self.pictures if not caption_text(frame)}
        after, before = (sum(_is_marked(pair[side]) for pair in sides.values()) for side in (0, 1))
        for side in (1, 0) if before > after else (0, 1):
            for frame, pair in sides.items():
                if frame in self.beside or (block := pair[side]) is None or block in self.captions:
                    continue
                is_in_cell = name(frame) in ("td", "th") and _is_in_table(block, frame)
                is_label = is_in_cell and len(text(block)) < _LONGEST_UNMARKED and not _is_marked(pair[1 - side])
                if _is_marked(block) or is_label or (not side and name(frame) != "img" and _is_stressed(block)):
                    self.beside[frame] = block
                    self.captions.add(block)

    def _neighbours(self, frame: Element) -> list[Element | None]:
        """Give the blocks of text after and before a frame."""
        pair = self._cells_around(frame) if name(frame) in ("td", "th") else [frame.getnext(), frame.getprevious()]
        if name(frame) in ("img", "image"):
            gaps = [frame.tail, None if pair[1] is None else pair[1].tail]
            pair = [
                block if block is not None and name(block) in BLOCKS and not (gap or "").strip() else None
                for block, gap in zip(pair, gaps, strict=True)
            ]
        return [
            block if block is not None and not self.count[block] and name(block)[:1] != "h" and text(block) else None
            for block in pair
        ]

    def _cells_around(self, cell: Element) -> list[Element | None]:
        """Look along a row that has text, or else down the column, or else outside a table that only holds pictures."""
        row, table = cell.getparent(), next(cell.iterancestors("table"), None)
        if row is None or table is None:
            return [None, None]
        if not self._contents(table).words:
            return [table.getnext(), table.getprevious()] if self.count[table] == 1 else [None, None]
        pair = [cell.getnext(), cell.getprevious()]
        if not self._contents(row).words:
            rows = (row.getnext(), row.getprevious())
            pair = [each[row.index(cell)] if each is not None and len(each) == len(row) else None for each in rows]
        return [each if each is None or self.count[each] else _opening(each) for each in pair]


def _contents(element: Element) -> _Contents:
    words = caption_text(element)
    blocks = sum(name(part) in BLOCKS and bool(text(part)) for part in element)
    is_marked = bool(_FIGURE.search(traits(element))) or any("caption" in traits(part) for part in element)
    return _Contents(words, blocks, is_marked, captions.is_caption(tidy(words)))


def _opening(cell: Element) -> Element:
    """Give a cell's first paragraph where prose follows it, or else the whole cell."""
    has_prose = any(name(part) in BLOCKS and len(text(part)) > 80 for part in list(cell)[1:])
    return cell[0] if has_prose and name(cell[0]) in BLOCKS and "caption" not in traits(cell) else cell


def _is_in_table(block: Element, cell: Element) -> bool:
    return next(block.iterancestors("table"), None) is next(cell.iterancestors("table"), None)


def _is_marked(block: Element | None) -> bool:
    if block is None:
        return False
    words = text(block)
    return captions.is_caption(words) or any("caption" in traits(part) and text(part) == words for part in block.iter())


def _is_stressed(block: Element) -> bool:
    words = text(block)
    return len(words) < 300 and any(text(part) == words for part in block.iter("em", "i", "small"))


def _stands_apart(frame: Element) -> bool:
    """Tell whether a picture has a line to itself."""
    following = frame.getnext()
    return not (frame.tail or "").strip() and following is not None and name(following) == "br"
