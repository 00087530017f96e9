"""An imported TEI book, as it was, with its sentences' categories in `seg` and its terms in `rs`.

A passage has lost the book's notes, line-end hyphens and spacing, so the two are compared without these.
"""

import re
import tempfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lxml import etree

import ontology
from typed_metadata import InputError
from typed_metadata.reading import markup
from typed_metadata.reading.books import tei
from typed_metadata.reading.books.book import NOTE_MARK
from typed_metadata.reading.markup import Element, name
from typed_metadata.records import PROPOSED, UNREVIEWED, Passage, Work
from typed_metadata.storage.originals import TEI

from .fields import FIELDS
from .shipment import Shipment

_COMPARED = re.compile(r"[^\s¬\u00ad\x7f-\x9f\ufeff-]")
_TEXT_ONLY = {"g", "c", "w", "m", "pc", "formula", "idno", "code", "ident"}
_STATUSES = {"accepted": "A term that a cataloger accepted.", "unreviewed": UNREVIEWED}


class Run(NamedTuple):
    """The text that opens an element, or follows it."""

    element: Element
    is_tail: bool

    @property
    def text(self) -> str:
        return (self.element.tail if self.is_tail else self.element.text) or ""


class Mark(NamedTuple):
    """A sentence or a term, by its place among the compared characters."""

    start: int
    end: int
    tag: str
    role: str = ""
    uri: str = ""
    label: str = ""


def write(shipment: Shipment, stream: BinaryIO) -> None:
    if not shipment.quote:
        raise InputError("This format is the book itself, so it cannot leave the book's text out.")
    originals = shipment.project.originals
    with tempfile.TemporaryDirectory() as scratch:
        with (path := Path(scratch) / "book.xml").open("wb") as file:
            originals.copy(shipment.original(originals.of_kind(TEI), "TEI book"), file)
        book = _Book(tei.unmarked(markup.parse(path, bare=False)))
    for work in shipment:
        book.note(work)
    book.mark()
    book.root.getroottree().write(stream, encoding="UTF-8", xml_declaration=True)


def _compared(text: str) -> list[int]:
    masked = NOTE_MARK.sub(lambda found: " " * len(found[0]), text)
    return [found.start() for found in _COMPARED.finditer(masked)]


def _reduced(text: str) -> str:
    return "".join(_COMPARED.findall(NOTE_MARK.sub("", text)))


def _runs(element: Element) -> Iterator[Run]:
    """Give the text that the reader takes for prose."""
    if name(element) == "choice":
        yield from (run for reading in tei.reading(element) for run in _runs(reading))
        return
    yield Run(element, False)
    for child in element:
        if isinstance(child.tag, str) and name(child) not in tei.NOT_PROSE and name(child) != "teiHeader":
            yield from _runs(child)
        yield Run(child, True)


class _Book:
    def __init__(self, root: Element) -> None:
        self.root, self._namespace = root, str(root.tag).rpartition("}")[0] + "}" * ("}" in str(root.tag))
        prose = list(_runs(root))
        self._runs = prose + [run for figure in root.iter("{*}figure") for run in _runs(figure)]
        texts = [_reduced(run.text) for run in self._runs]
        self._text, self._starts = "".join(texts), [0, *accumulate(map(len, texts))]
        self._captions, self._last = self._starts[len(prose)], 0
        self._marks: defaultdict[Mark, tuple[dict[str, None], dict[str, None]]] = defaultdict(lambda: ({}, {}))

    def note(self, work: Work) -> None:
        """Find the sentences and terms of a work that are in this book."""
        for passage in work.passages:
            if not (work.is_borrowed(passage) or work.is_from_book) or (start := self._find(passage, work)) < 0:
                continue
            offsets = _compared(passage.text)

            def place(span: tuple[int, int], start: int = start, offsets: list[int] = offsets) -> tuple[int, int]:
                return start + bisect_right(offsets, span[0] - 1), start + bisect_right(offsets, span[1] - 1)

            for sentence in passage.sentences if passage.kind != "title" else ():
                self._marks[Mark(*place(sentence[:2]), "seg")][0].update(dict.fromkeys(sentence.categories))
            for term in (term for term in work.terms if term.role in FIELDS and not term.reason):
                for span in (span for span in term.evidence if span.passage == passage.key):
                    analyses, works = self._marks[Mark(*place(span[2:4]), "rs", term.role, term.uri or "", term.label)]
                    analyses |= dict.fromkeys(
                        ["unreviewed" if term.status == PROPOSED else "accepted", *span.categories]
                    )
                    works[work.id] = None

    def _find(self, passage: Passage, work: Work) -> int:
        text = _reduced(passage.text)
        if passage.kind == "paragraph":  # works come mostly in the book's order
            found = self._text.find(text, self._last, self._captions)
            self._last = max(found := found if found >= 0 else self._text.find(text, 0, self._captions), 0)
            return found
        # A title or a caption may stand under several figures, so the work's own is found first.
        own = next((value for name, value in work.original if name == "figure" and value.startswith("<")), "")
        figure = etree.fromstring(own, etree.XMLParser(recover=True, resolve_entities=False)) if own else None
        whole = text if figure is None else "".join(_reduced(run.text) for run in _runs(figure))
        found = self._text.find(whole, self._captions)
        return found + whole.index(text) if found >= 0 and text in whole else -1

    def mark(self) -> None:
        """Wrap the text. What crosses the book's own markup is marked in parts, so that this stays as it is."""
        pieces: defaultdict[int, list[tuple[int, int, Element]]] = defaultdict(list)
        for mark, (analyses, works) in self._marks.items():
            first, last = (bisect_right(self._starts, at) - 1 for at in (mark.start, mark.end - 1))
            own = [i for i in range(first, last + 1) if self._starts[i] < self._starts[i + 1] and self._takes(i, mark)]
            for i in own if mark.start < mark.end and analyses else ():
                part = "" if len(own) == 1 else "I" if i == own[0] else "F" if i == own[-1] else "M"
                start, end = max(mark.start, self._starts[i]), min(mark.end, self._starts[i + 1])
                wrapper = self._wrapper(mark, analyses, works, part)
                pieces[i].append((start - self._starts[i], end - self._starts[i], wrapper))
        for i, own_pieces in pieces.items():
            _wrap(self._runs[i], own_pieces)
        self._declare()

    def _takes(self, i: int, mark: Mark) -> bool:
        element, is_tail = self._runs[i]
        parent = name(element.getparent() if is_tail else element)  # type: ignore[arg-type]
        return parent not in _TEXT_ONLY and (mark.tag == "rs" or parent not in ("figDesc", "desc"))

    def _wrapper(self, mark: Mark, analyses: Iterable[str], works: Iterable[str], part: str) -> Element:
        """P5 points with URIs. Earlier TEI has ids, and other names for a term's link and its label."""
        link, label = ("ref", "key") if self._namespace else ("key", "reg")
        attributes = {"type": mark.role or "sentence", link: mark.uri, label: mark.label, "n": " | ".join(works)}
        attributes["ana"] = " ".join(f"{'#' * bool(self._namespace)}{tei.MARK}{each}" for each in analyses)
        attributes["part"] = part * (mark.tag == "seg")
        return etree.Element(self._namespace + mark.tag, {key: value for key, value in attributes.items() if value})

    def _declare(self) -> None:
        """List the categories in the header, for the marks to point to."""
        id = tei.XML_ID if self._namespace else "id"
        if (header := self.root.find("{*}teiHeader")) is None:
            self.root.insert(0, header := etree.Element(f"{self._namespace}teiHeader"))
        if any(each.get(id) == f"{tei.MARK}categories" for each in header.iter("{*}taxonomy")):
            return
        if (encoding := header.find("{*}encodingDesc")) is None:
            place = next((header.index(each) + 1 for each in header.iterfind("{*}fileDesc")), 0)
            header.insert(place, encoding := etree.Element(f"{self._namespace}encodingDesc"))
        if (declared := encoding.find("{*}classDecl")) is None:
            declared = etree.SubElement(encoding, f"{self._namespace}classDecl")
        taxonomy = etree.SubElement(declared, f"{self._namespace}taxonomy", {id: f"{tei.MARK}categories"})
        definitions = {each.name: each.definition for each in ontology.model().categories.values()}
        for own, definition in (definitions | _STATUSES).items():
            category = etree.SubElement(taxonomy, f"{self._namespace}category", {id: tei.MARK + own})
            etree.SubElement(category, f"{self._namespace}catDesc").text = definition
        etree.indent(taxonomy, level=4)


def _wrap(run: Run, pieces: list[tuple[int, int, Element]]) -> None:
    """Put wrappers around stretches of a run, the shorter inside the longer."""
    text, offsets, holder = run.text, _compared(run.text), etree.Element("holder")
    opened, done = [(holder, len(text))], 0

    def advance(to: int) -> None:
        nonlocal done
        while True:
            inner, end = opened[-1]
            words, done = text[done : min(to, end)], min(to, end)
            if len(inner):
                inner[-1].tail = (inner[-1].tail or "") + words
            else:
                inner.text = (inner.text or "") + words
            if end > to or len(opened) == 1:
                return
            opened.pop()

    for start, end, wrapper in sorted(pieces, key=lambda piece: (piece[0], name(piece[2]) != "seg", -piece[1])):
        advance(offsets[start])
        opened[-1][0].append(wrapper)
        opened.append((wrapper, min(offsets[end - 1] + 1, opened[-1][1])))
    advance(len(text))
    element, parent = run.element, run.element.getparent()
    if run.is_tail and parent is not None:
        element.tail, place = holder.text, parent.index(element) + 1
        parent[place:place] = list(holder)
    else:
        element.text = holder.text
        element[:0] = list(holder)
