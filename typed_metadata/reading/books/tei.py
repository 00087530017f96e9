"""Books in TEI: P5, and the Lite dialects without a namespace."""

import re
from pathlib import Path
from typing import Any

from lxml import etree

from ...words import tidy
from .. import markup
from ..markup import Element, name
from ..source import Surroundings, refuse_if_large
from .book import BREAK, LINK, Book, Figure

MARK = "limner-"  # how the ids begin that an export gives to its categories
ROOTS = ("TEI", "TEI.2", "teiCorpus")
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_BLOCKS = {"p", "ab", "item"}
NOT_PROSE = {"note", "fw", "figure", "del", "index", "titlePage", "listBibl"}
_SPACED = {"lb", "l", "p", "item", "cell", "label", "cb"}
_APPARATUS = {"contents", "toc", "index", "bibliography", "notes", "footnotes", "colophon"}
_CAPTION_MARKUP = {"title": "title", "persName": "creator", "date": "date", "material": "medium"}


def read(path: Path, surroundings: Surroundings) -> Book:
    refuse_if_large(path.stat().st_size, path)
    reader = _Reader(root := unmarked(markup.parse(path)), path.parent, surroundings)
    reader.walk(root, 1)
    return reader.book.finish()


def unmarked(root: Element) -> Element:
    """Take out what an export has marked."""
    for mark in root.iter("{*}seg", "{*}rs"):
        mark.tag = "limner-mark" if mark.get("ana", "").lstrip("#").startswith(MARK) else mark.tag
    etree.strip_tags(root, "limner-mark")
    return root


def reading(choice: Element) -> list[Element]:
    """Of the readings in a choice, give the corrected, regular or expanded one, if there is any."""
    return sorted(choice.iterchildren("*"), key=lambda each: name(each) not in ("corr", "reg", "expan"))[:1]


def _identifier(element: Element) -> str:
    return element.get(XML_ID) or element.get("id") or ""


def _is_sitter(part: Element) -> bool:
    """A name in a caption is the creator's if it opens the caption or follows "by", and not as in "Portrait of"."""
    previous, parent = part.getprevious(), part.getparent()
    before = (previous.tail if previous is not None else parent.text if parent is not None else "") or ""
    return name(part) == "persName" and not re.search(r"(?:^|[.,:]|\d|\bby)\s*$", before)


class _Reader:
    def __init__(self, root: Element, folder: Path, surroundings: Surroundings) -> None:
        self.book = Book(*(_plain(root.find(f".//{{*}}titleStmt/{{*}}{part}")) for part in ("title", "author")))
        self._folder, self._surroundings = folder, surroundings
        declarations: Any = root.getroottree().docinfo.internalDTD
        self._files = {entity.name: entity.system_url for entity in declarations.entities()} if declarations else {}

    def walk(self, parent: Element, level: int) -> None:
        for element in parent:
            if (tag := name(element)) == "pb":
                self.book.page = element.get("n", "")
            elif tag == "figure":
                self._figure(element)
            elif tag in _BLOCKS:
                self._paragraph(element)
            elif re.fullmatch(r"div\d?", tag):
                outer, is_apparatus = self.book.section, element.get("type", "").lower() in _APPARATUS
                self.book.open_section(level, _plain(element.find("{*}head")), is_apparatus=is_apparatus)
                self.walk(element, level + 1)
                self.book.section = outer
            elif tag not in NOT_PROSE and tag != "teiHeader":
                self.walk(element, level)

    def _paragraph(self, element: Element) -> None:
        targets: list[str] = []
        self.book.add_paragraph(_marked(element, targets), targets)
        for inner in element.iter("{*}pb", "{*}figure"):
            if name(inner) == "pb":
                self.book.page = inner.get("n", "")
            elif next(inner.iterancestors("{*}figure"), None) is None:
                self._figure(inner)

    def _figure(self, element: Element) -> None:
        inner = element.findall("{*}figure")
        own = [element, *(part for child in element if name(child) != "figure" for part in child.iter())]
        heads = [child for child in element if name(child) in ("head", "p", "ab")]
        sources = filter(None, dict.fromkeys(part.get("url") or self._files.get(part.get("entity")) for part in own))
        images = [self._surroundings.image(source, self._folder, is_address=True) for source in sources]
        caption, description = " ".join(map(_plain, heads)), _plain(element.find("{*}figDesc"))
        if images or ((caption or description) and not inner):
            marked = [part for head in heads for part in head if name(part) in _CAPTION_MARKUP and not _is_sitter(part)]
            figure = Figure(caption, description, images, list(filter(None, map(_identifier, own))))
            figure.facts = {_CAPTION_MARKUP[name(part)]: _plain(part) for part in reversed(marked)}
            figure.markup = etree.tostring(element, encoding="unicode", with_tail=False)
            figure.looks_ornamental = bool(re.search("ornament|decor|initial|logo", element.get("type", "")))
            self.book.add_figure(figure)
        for part in inner:
            self._figure(part)


def _plain(element: Element | None) -> str:
    return "" if element is None else tidy(re.sub(rf"{BREAK}\s*", "", _marked(element, [])))


def _marked(element: Element, targets: list[str]) -> str:
    """Give the running text of an element, with a mark for each link."""
    text = re.sub(r"(?:(?<!\s)\s+)?\x01\s*", "", "".join(_pieces(element, targets)))
    return re.sub(r"(?<=\w)[-¬]\s*\x03\s*", BREAK, text).replace("\x03", " ")


def _pieces(element: Element, targets: list[str]) -> list[str]:
    """List the text in order, with characters that XML cannot hold as marks: 1 inside a word, 3 for a line's end."""
    pieces = [element.text or ""]
    if name(element) == "choice":
        return next((_pieces(each, targets) for each in reading(element)), pieces)
    for child in element:
        tag = name(child)
        gap = "\x01" if child.get("break") == "no" else "\x03" if tag == "lb" else " " * (tag in _SPACED)
        for target in child.get("target", "").split() if tag in ("ref", "ptr") else ():
            targets.append(target.rpartition("#")[2])
            pieces.append(LINK)
        if tag not in NOT_PROSE:
            pieces += [gap, *_pieces(child, targets), gap * (tag != "lb")]
        pieces.append(child.tail or "")
    return pieces
