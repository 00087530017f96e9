"""Books in HTML. EPUB, Word and Markdown are read as HTML too."""

import base64
import posixpath
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from ...errors import InputError
from ...records import Image
from ...words import tidy
from ..markup import Element, name, text
from ..source import Surroundings, decoded, refuse_if_large
from . import captions, figures
from .book import LINK, Book, Figure, Section, is_apparatus_heading
from .elements import (
    BLOCKS,
    NEVER_PROSE,
    NOTES,
    PAGE,
    bold_opening,
    caption_text,
    is_footnote,
    is_note_mark,
    is_picture,
    traits,
)
from .frames import Frames

Locate = Callable[[str], Image]

_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original")
_SMALL_PIXELS = 80


def read(paths: Sequence[Path], surroundings: Surroundings) -> Book:
    """Read one or more pages as a book, in the order in which they link to each other."""
    book, pages = Book(), {}
    for path in paths:
        refuse_if_large(path.stat().st_size, path)
        pages[path] = parse(decoded(path.read_bytes(), is_html=True), path)
    for path in _in_reading_order(pages):
        title = text(pages[path].find("head/title"))
        book.title = (
            book.title
            or re.sub(r"^(?:The )?Project Gutenberg.{0,12}? of | \| Project Gutenberg$", "", title)
            or path.stem
        )

        def locate(source: str, folder: Path = path.parent) -> Image:
            return surroundings.image(source, folder, is_address=True)

        book.leave_apparatus()
        Page(book, path.name, locate, surroundings).read(pages[path])
    return book.finish()


def _in_reading_order(pages: dict[Path, Element]) -> list[Path]:
    named = {path.name: path for path in pages}
    links = {
        path: [named[target] for a in root.iter("a") if (target := a.get("href", "").partition("#")[0]) in named]
        for path, root in pages.items()
    }
    first = max(pages, key=lambda path: (path.stem.lower() in ("index", "main", "contents"), len(set(links[path]))))
    return list(dict.fromkeys([first, *links[first], *pages] if links[first] else pages))


def parse(content: str, place: object) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # XHTML may close any element at once, which HTML would take for an opening.
    closed = re.sub(r"<(a|span|div|p|title|script)\b([^<>]*)/>", r"<\1\2></\1>", content)
    closed = re.sub(r"(?<=\d)(?=<sup>\d+</sup>[/⁄])", " ", closed)  # 2 3⁄10 is not 23⁄10
    closed = re.sub(r"(\d(?:\s|&nbsp;)?(?:[cmk]?m|ft))<sup>([23])</sup>", lambda m: m[1] + "²³"[m[2] == "3"], closed)
    closed = re.sub(r"(?i)</(?:body|html)\s*>", "", closed)  # a browser shows what follows them
    root = etree.fromstring(f"<html>{closed}".encode(errors="replace"), parser)
    if fault := next((each for each in parser.error_log if each.level_name == "FATAL"), None):
        raise InputError(f"{place}, line {fault.line}: {fault.message.strip()}. Elements may nest 256 deep.")
    # Where <body> is not written, the parser leaves newer elements such as <main> in the head.
    for head in root.findall("head"):
        for part in (part for part in reversed(list(head)) if name(part) in BLOCKS | {"header"}):
            head.addnext(part)
    return root


class Page:
    """Adds one document to a book. Its anchors are filed under its name, since other documents may repeat them."""

    def __init__(self, book: Book, document: str, locate: Locate, surroundings: Surroundings) -> None:
        self._book, self._document, self._locate, self._surroundings = book, document, locate, surroundings

    def read(self, root: Element, *, alt_is_caption: bool = False) -> None:
        self._alt_is_caption, self._length = alt_is_caption, len(text(root))
        self._frames = Frames(root)
        self._figures = self._frames.pictures
        self._entry: Section | None = None
        self._walk(root)

    def _walk(self, parent: Element) -> None:
        """Read a block. Text that lies loose between its inner blocks makes paragraphs too."""
        run = _Run(parent.text)
        for child in parent:
            tag, own = name(child), traits(child)
            if tag in BLOCKS or tag in NEVER_PROSE or (tag != "a" and any(name(e) in BLOCKS for e in child)):
                self._flush(run, parent)
                run = _Run("")
                if child in self._figures:
                    self._figure(child)
                elif PAGE.search(own) and len(text(child)) < 20:
                    self._book.page = _page_number(child) or self._book.page
                elif re.fullmatch(r"h[1-6]", tag) or re.search(r"\b(?:chapter|chap)-?(?:title|head\w*)\b", own):
                    self._heading(child)
                elif tag == "hr":
                    self._book.leave_minor_sections()
                elif child in self._frames.entries:
                    self._row(child)
                elif not self._is_left_out(child):
                    self._block(child)
            else:
                self._inline(child, run)
            run.pieces.append(child.tail or "")
        self._flush(run, parent)

    def _is_left_out(self, block: Element) -> bool:
        """What holds pictures and nearly all the page's text is a wrapper, though its class be "index"."""
        if found := NOTES.search(traits(block)):
            may_wrap = found[0] in ("toc", "index") and self._frames.count[block]
            return not (may_wrap and len(text(block)) > 0.8 * self._length)
        return name(block) in NEVER_PROSE or block in self._frames.captions or is_footnote(block)

    def _block(self, block: Element) -> None:
        """A line in bold is a heading. A paragraph that opens with "Provenance:" in bold is no prose."""
        bold = bold_opening(block) if name(block) == "p" and not self._frames.count[block] else ""
        is_line = bold and bold == text(block) and block.find(".//a[@href]") is None
        if is_line and not self._entry and captions.is_heading(bold):
            self._book.open_minor_section(bold)
        elif not (bold and is_apparatus_heading(bold) and re.match(r"\s*[:.]", text(block)[len(bold.rstrip(":.")) :])):
            self._walk(block)

    def _row(self, row: Element) -> None:
        """Read a row of a checklist as the entry for its picture."""
        outer = self._book.section
        self._entry = self._book.section = Section("", outer.level + 1, outer, outer.is_apparatus)
        self._walk(row)
        self._entry, self._book.section = None, outer

    def _heading(self, element: Element) -> None:
        run = _Run(element.text)
        for child in element:
            self._inline(child, run)
            run.pieces.append(child.tail or "")
        self._book.page = run.page or self._book.page
        if title := tidy("".join(run.pieces)):
            self._book.open_section(int(name(element)[1]) if re.fullmatch(r"h\d", name(element)) else 2, title)
        for frame in run.frames:
            self._figure(frame)

    def _inline(self, element: Element, run: "_Run") -> None:
        tag, own = name(element), traits(element)
        if element in self._figures:
            run.frames.append(element)
            letter = element.get("alt", "")  # a drop capital
            run.pieces.append(letter if len(letter) == 1 else "")
        elif PAGE.search(own):
            run.page = _page_number(element) or run.page
            if not any(map(str.strip, run.pieces)):
                self._book.page = run.page or self._book.page
        elif tag == "br":
            run.pieces.append("\n")
        elif tag not in NEVER_PROSE and not NOTES.search(own) and not is_note_mark(element):
            if tag == "a" and (target := element.get("href")):
                run.targets.append(self._target(target))
                run.pieces.append(LINK)
                run.linked += len(text(element))
            run.pieces.append(element.text or "")
            for child in element:
                self._inline(child, run)
                run.pieces.append(child.tail or "")

    def _flush(self, run: "_Run", parent: Element) -> None:
        whole, tag = "".join(run.pieces), name(parent)
        words = tidy(whole)
        is_cell = tag in ("td", "th") and len(words) < (80 if self._entry else 200)
        if captions.is_caption(words) and not run.targets and tag == "p" and not self._figures:
            self._book.add_figure(Figure(words))
        elif words and not is_cell and 10 * run.linked < 8 * len(words):  # a line of mere links is a list of contents
            targets = iter(run.targets)
            for part in re.split(r"\n\s*\n", whole) if tag in ("body", "pre", "td", "div") else [whole]:
                own = [next(targets) for _ in range(part.count(LINK))]
                self._book.add_paragraph(part, own)
        self._book.page = run.page or self._book.page
        for frame in run.frames:
            self._figure(frame)

    def _target(self, address: str) -> str:
        document, _, anchor = unquote(address).partition("#")
        return f"{posixpath.basename(document) or self._document}#{anchor}"

    def _figure(self, frame: Element) -> None:
        pictures, beside = self._figures[frame], self._frames.beside.get(frame)
        holder = frame if beside is None else beside
        for mark in (part for part in frame.iter() if PAGE.search(traits(part))):
            self._book.page = _page_number(mark) or self._book.page
        alt = tidy(pictures[0].get("alt") or pictures[0].get("title") or "")
        alt = (
            "" if re.search(r"see caption|^(?:image|illustration|picture|photo)\W*\d*$|\.\w{3,4}$", alt, re.I) else alt
        )
        figure = Figure(caption_text(holder) or alt * self._alt_is_caption, alt, entry=self._entry)
        figure.images = list(dict.fromkeys(filter(None, map(self._image, pictures))))
        before = frame.getprevious()
        marked = [*frame.iter(), *holder.iter(), *(before.iter() if before is not None and not text(before) else ())]
        names = (part.get("id") or part.get("name") for part in marked if not PAGE.search(traits(part)))
        figure.anchors = [f"{self._document}#{each}" for each in dict.fromkeys(names) if each]
        figure.anchors += [self._target(link) for a in frame.iter("a") if is_picture(link := a.get("href", ""))]
        figure.anchors += [self._target(image.source) for image in figure.images]
        figure.italics = text(next(holder.iter("i", "em", "cite"), None))
        sizes = [picture.get(side, "") for picture in pictures for side in ("width", "height")]
        is_small = any(size.isdecimal() and len(size) < 6 and int(size) < _SMALL_PIXELS for size in sizes)
        figure.looks_ornamental = is_small or figures.is_named_as_ornament(
            figure, f"{traits(frame)} {traits(pictures[0])}"
        )
        self._book.add_figure(figure)

    def _image(self, picture: Element) -> Image | None:
        source = next(filter(None, map(picture.get, (*_LAZY_SOURCES, "src", "xlink:href"))), "").strip()
        if inline := re.match(r"data:image/(\w++)[^,]*;base64,", source):
            try:
                image = self._surroundings.unpack(f"a.{inline[1]}", base64.b64decode(source[inline.end() :]))
            except ValueError:
                return None
            return image._replace(source=posixpath.basename(image.location))
        return self._locate(source) if source else None


class _Run:
    """The text of a paragraph so far, with the pictures and the last page number that stood in it."""

    def __init__(self, opening: str | None) -> None:
        self.pieces, self.page, self.linked = [opening or ""], "", 0
        self.targets: list[str] = []
        self.frames: list[Element] = []


def _page_number(mark: Element) -> str:
    label = text(mark) or mark.get("title") or mark.get("aria-label") or mark.get("id") or ""
    found = re.search(r"(\d+|\b[ivxlc]+)\W*$", label[-100:].replace("_", " "), re.I)
    return found[1] if found else ""
