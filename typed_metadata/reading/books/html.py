"""Books in HTML. EPUB, Word and Markdown are read as HTML too."""

import base64
import binascii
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
from ..source import PICTURES, Surroundings, decoded, refuse_if_large
from . import captions
from .book import LINK, Book, Figure

Locate = Callable[[str], Image]

_BLOCKS = set(
    """address article aside blockquote body center dd div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li main ol p
    pre section table tbody td th tr ul""".split()
)
_NEVER_PROSE = {"script", "style", "nav", "footer", "noscript", "template", "button", "form", "head", "rt"}
# Matched against an element's classes, role and epub:type.
_NOTES = re.compile(
    r"\b(?:(?:foot|end|side|rear|margin|trans|t)-?notes?|fn|fn-?anchor|note-?ref|backmatter|toc|index|bibliography"
    r"|poem|poetry|verse|stanza|pg-boilerplate|running-?head\w*|copyright-page)\b"
)
_PAGE = re.compile(r"\bpage-?(?:num|no|number|break)\b")
_FIGURE = re.compile(r"\b(?:fig|illus|plate|picture|image|img|photo|wp-caption)")
_ORNAMENT = re.compile(r"ornament|decor|logo|drop-?cap|initial|headpiece|tailpiece|vignette|spacer|icon\b|cover\b")
_LONGEST_CAPTION = 1200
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
    root = etree.fromstring(f"{closed}<p>".encode(errors="replace"), parser)
    if fault := next((each for each in parser.error_log if each.level_name == "FATAL"), None):
        raise InputError(f"{place}, line {fault.line}: {fault.message.strip()}. Elements may nest 256 deep.")
    return root


class Page:
    """Adds one document to a book. Its anchors are filed under its name, since other documents may repeat them."""

    def __init__(self, book: Book, document: str, locate: Locate, surroundings: Surroundings) -> None:
        self._book, self._document, self._locate, self._surroundings = book, document, locate, surroundings
        self._figures: dict[Element, list[Element]] = {}
        self._captions: set[Element] = set()

    def read(self, root: Element, *, alt_is_caption: bool = False) -> None:
        self._alt_is_caption = alt_is_caption
        for picture in root.iter("img", "image"):
            self._figures.setdefault(_frame(picture), []).append(picture)
        self._beside = {
            frame: caption for frame in self._figures if (caption := self._caption_beside(frame)) is not None
        }
        self._walk(root)

    def _caption_beside(self, frame: Element) -> Element | None:
        """Find the caption of a picture that has none inside its frame: after it, or else before it."""
        if _caption_text(frame) or name(frame) in ("img", "image"):
            return None
        for side, block in (("after", frame.getnext()), ("before", frame.getprevious())):
            if block is None or block in self._captions or block in self._figures or name(block)[0] == "h":
                continue
            words = text(block)
            is_stressed = any(text(part) == words for part in block.iter("em", "i", "small")) and len(words) < 300
            is_marked = "caption" in _traits(block) or captions.is_caption(words)
            if words and (is_marked or (is_stressed and side == "after")):
                self._captions.add(block)
                return block
        return None

    def _walk(self, parent: Element) -> None:
        """Read a block. Text that lies loose between its inner blocks makes paragraphs too."""
        run = _Run(parent.text)
        for child in parent:
            tag, traits = name(child), _traits(child)
            if tag in _BLOCKS or tag in _NEVER_PROSE or (tag != "a" and any(name(e) in _BLOCKS for e in child)):
                self._flush(run, parent)
                run = _Run("")
                if child in self._figures:
                    self._figure(child)
                elif _PAGE.search(traits) and len(text(child)) < 20:
                    self._book.page = _page_number(child) or self._book.page
                elif re.fullmatch(r"h[1-6]", tag) or re.search(r"\b(?:chapter|chap)-?(?:title|head\w*)\b", traits):
                    self._heading(child)
                elif tag not in _NEVER_PROSE and not _NOTES.search(traits) and child not in self._captions:
                    self._walk(child)
            else:
                self._inline(child, run)
            run.pieces.append(child.tail or "")
        self._flush(run, parent)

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
        tag, traits = name(element), _traits(element)
        if element in self._figures:
            run.frames.append(element)
            letter = element.get("alt", "")  # a drop capital
            run.pieces.append(letter if len(letter) == 1 else "")
        elif _PAGE.search(traits):
            run.page = _page_number(element) or run.page
            if not "".join(run.pieces).strip():
                self._book.page = run.page or self._book.page
        elif tag == "br":
            run.pieces.append("\n")
        elif tag not in _NEVER_PROSE and not _NOTES.search(traits) and not _is_note_mark(element):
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
        is_cell = tag in ("td", "th") and len(words) < 200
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
        pictures, beside = self._figures[frame], self._beside.get(frame)
        holder = frame if beside is None else beside
        for mark in (part for part in frame.iter() if _PAGE.search(_traits(part))):
            self._book.page = _page_number(mark) or self._book.page
        alt = tidy(pictures[0].get("alt") or pictures[0].get("title") or "")
        alt = (
            "" if re.search(r"see caption|^(?:image|illustration|picture|photo)\W*\d*$|\.\w{3,4}$", alt, re.I) else alt
        )
        figure = Figure(_caption_text(holder) or alt * self._alt_is_caption, alt)
        figure.images = list(dict.fromkeys(filter(None, map(self._image, pictures))))
        before = frame.getprevious()
        marked = [*frame.iter(), *holder.iter(), *(before.iter() if before is not None and not text(before) else ())]
        names = (part.get("id") or part.get("name") for part in marked if not _PAGE.search(_traits(part)))
        figure.anchors = [f"{self._document}#{each}" for each in dict.fromkeys(names) if each]
        figure.anchors += [self._target(link) for a in frame.iter("a") if _is_picture(link := a.get("href", ""))]
        figure.anchors += [self._target(image.source) for image in figure.images]
        figure.italics = text(next(holder.iter("i", "em", "cite"), None))
        sizes = [picture.get(side, "") for picture in pictures for side in ("width", "height")]
        signs = " ".join(
            [_traits(frame), _traits(pictures[0]), alt.lower(), *(i.source.lower() for i in figure.images)]
        )
        is_small = any(size.isdecimal() and len(size) < 6 and int(size) < _SMALL_PIXELS for size in sizes)
        figure.looks_ornamental = is_small or len(alt) == 1 or bool(_ORNAMENT.search(signs))
        self._book.add_figure(figure)

    def _image(self, picture: Element) -> Image | None:
        source = (picture.get("src") or picture.get("data-src") or picture.get("xlink:href") or "").strip()
        if inline := re.match(r"data:image/(\w+)[^,]*;base64,", source):
            try:
                image = self._surroundings.unpack(f"a.{inline[1]}", base64.b64decode(source[inline.end() :]))
            except binascii.Error:
                return None
            return image._replace(source=posixpath.basename(image.location))
        return self._locate(source) if source else None


class _Run:
    """The text of a paragraph so far, with the pictures and the last page number that stood in it."""

    def __init__(self, opening: str | None) -> None:
        self.pieces, self.page, self.linked = [opening or ""], "", 0
        self.targets: list[str] = []
        self.frames: list[Element] = []


def _traits(element: Element) -> str:
    return " ".join(filter(None, map(element.get, ("class", "role", "epub:type")))).lower()


def _page_number(mark: Element) -> str:
    label = text(mark) or mark.get("title") or mark.get("aria-label") or mark.get("id") or ""
    found = re.search(r"(\d+|\b[ivxlc]+)\W*$", label.replace("_", " "), re.I)
    return found[1] if found else ""


def _is_picture(address: str) -> bool:
    return address.lower().endswith(PICTURES)


def _is_note_mark(element: Element) -> bool:
    """Tell a footnote's number from a linked figure's, and from the numerator of a fraction."""
    if name(element) not in ("a", "sup") or not re.fullmatch(r"\[?(?:\d{1,3}|[*†‡])\]?", text(element)):
        return False
    if name(element) == "a":
        return bool(re.search(r"note|fn|ftn", element.get("href", "").lower())) or element.find("sup") is not None
    return not re.match(r"\s*[/⁄]", element.tail or "")


def _frame(picture: Element) -> Element:
    """Find the element that holds a picture with its caption. A picture in running text is its own frame."""
    frame = picture
    for above in picture.iterancestors():
        tag = name(above)
        if tag == "figure":
            return above
        if (
            tag in ("body", "html", "table", "tr")
            or re.fullmatch(r"h\d", tag)
            or next(above.iter("h1", "h2"), None) is not None
        ):
            break
        words = _caption_text(above)
        is_marked = _FIGURE.search(_traits(above)) or any("caption" in _traits(part) for part in above)
        blocks = sum(name(part) in _BLOCKS and bool(text(part)) for part in above)
        is_label = captions.is_caption(tidy(words)) or (len(words) < 120 and not blocks and _stands_apart(frame))
        others = [each for each in above.iter("img", "image") if each is not picture]
        if words and (others or len(words) > _LONGEST_CAPTION or blocks > 3 or not (is_marked or is_label)):
            is_shared = is_marked and len(words) <= _LONGEST_CAPTION and not _caption_text(frame) and blocks < 2
            return above if others and is_shared else frame
        if not words and others and name(frame) in _BLOCKS:
            break
        frame = above
        if words and (is_marked or tag in _BLOCKS) and not any(name(e) == "figure" for e in above.iterancestors()):
            break
    return frame


def _stands_apart(frame: Element) -> bool:
    """Tell whether a picture has a line to itself."""
    following = frame.getnext()
    return not (frame.tail or "").strip() and following is not None and name(following) == "br"


def _caption_text(frame: Element) -> str:
    """Give the text in a frame, line by line, less page numbers, note marks and links to a larger picture."""
    pieces = [(frame.text or "").replace("\n", " ")]
    for child in frame:
        is_enlarger = _is_picture(child.get("href", "")) and not re.search(r"\d", text(child))
        traits = _traits(child)
        if not (is_enlarger or _PAGE.search(traits) or _NOTES.search(traits) or _is_note_mark(child)):
            gap = "\n" * (name(child) == "br" or name(child) in _BLOCKS)
            pieces += [gap, _caption_text(child) if name(child) not in _NEVER_PROSE else "", gap]
        pieces.append((child.tail or "").replace("\n", " "))
    whole = "".join(pieces)
    return whole if whole.strip() or name(frame) not in _BLOCKS | {"a", "img"} else ""
