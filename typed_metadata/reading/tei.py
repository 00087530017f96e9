"""Books in TEI: P5, and the Lite dialects without a namespace."""

import re
from html.entities import html5
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree

from ..addresses import is_url
from ..errors import InputError
from ..records import Image
from ..words import tidy
from .book import Book, Figure, Paragraph

Element = etree._Element

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_BLOCKS = {"p", "ab", "item"}
_NOT_PROSE = {"note", "fw", "figure", "del", "index", "titlePage", "listBibl"}
_SPACED = {"lb", "l", "p", "item", "cell", "label", "cb"}
_APPARATUS = {"contents", "toc", "index", "bibliography", "notes", "footnotes", "colophon"}
_CAPTION_MARKUP = {"title": "title", "persName": "creator", "date": "date", "material": "medium"}


class _CharacterNames(etree.Resolver):
    """Answers every request for another file with the names of characters, so nothing is opened or fetched."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        declarations = (
            f'<!ENTITY {name[:-1]} "{"".join(f"&#38;#{ord(character)};" for character in text)}">'
            for name, text in html5.items()
            if name.endswith(";")
        )
        return self.resolve_string("".join(declarations), context, base_url=None)


def read(path: Path) -> Book:
    parser = etree.XMLParser(load_dtd=True, resolve_entities=True, remove_comments=True, remove_pis=True)
    parser.resolvers.add(_CharacterNames())
    try:
        root = etree.fromstring(path.read_bytes(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{path} is not well-formed XML, or needs a file that Limner does not open: {error.msg}. "
            "Mend it there and import again."
        ) from error
    if _name(root) not in ("TEI", "TEI.2", "teiCorpus"):
        raise InputError(f"{path} is not TEI: it starts with <{_name(root)}>. The only XML that Limner reads is TEI.")
    reader = _Reader(root, path.parent.resolve())
    reader.walk(root, 0, "")
    if not any(isinstance(block, Figure) for block in reader.book):
        raise InputError(f"{path} has no <figure> with a picture or caption, so there is no work to catalog.")
    return reader.book


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _identifier(element: Element) -> str:
    return element.get(_XML_ID) or element.get("id") or ""


def _is_sitter(part: Element) -> bool:
    """A name in a caption is the creator's if it opens the caption or follows "by", and not as in "Portrait of"."""
    previous, parent = part.getprevious(), part.getparent()
    before = (previous.tail if previous is not None else parent.text if parent is not None else "") or ""
    return _name(part) == "persName" and not re.search(r"(?:^|[.,:]|\d|\bby)\s*$", before)


class _Reader:
    def __init__(self, root: Element, folder: Path) -> None:
        self.book: Book = []
        self._folder = folder
        self._page = ""
        self._divisions = 0
        self._title = self._plain(root.find(".//{*}titleStmt/{*}title"))
        self._author = self._plain(root.find(".//{*}titleStmt/{*}author"))
        declarations: Any = root.getroottree().docinfo.internalDTD
        self._files = {entity.name: entity.system_url for entity in declarations.entities()} if declarations else {}

    def walk(self, parent: Element, division: int, section: str) -> None:
        for element in parent:
            name = _name(element)
            if name == "pb":
                self._page = element.get("n", "")
            elif name == "figure":
                self._figure(element, division, section)
            elif name in _BLOCKS:
                self._paragraph(element, division, section)
            elif re.fullmatch(r"div\d?", name):
                if element.get("type", "").lower() not in _APPARATUS:
                    self._divisions += 1
                    self.walk(element, self._divisions, self._plain(element.find("{*}head")) or section)
            elif name not in _NOT_PROSE and name != "teiHeader":
                self.walk(element, division, section)

    def _citation(self, section: str) -> str:
        parts = (self._author, self._title, section, self._page and f"p. {self._page}")
        return ", ".join(dict.fromkeys(filter(None, parts)))

    def _paragraph(self, element: Element, division: int, section: str) -> None:
        links: list[tuple[int, str]] = []
        if text := self._plain(element, links):
            self.book.append(Paragraph(text, division, self._citation(section), links))
        for inner in element.iter("{*}pb", "{*}figure"):
            if _name(inner) == "pb":
                self._page = inner.get("n", "")
            elif next(inner.iterancestors("{*}figure"), None) is None:
                self._figure(inner, division, section)

    def _figure(self, element: Element, division: int, section: str) -> None:
        inner = element.findall("{*}figure")
        own = [element, *(part for child in element if child not in inner for part in child.iter())]
        heads = [child for child in element if _name(child) in ("head", "p", "ab")]
        sources = (part.get("url") or self._files.get(part.get("entity")) for part in own)
        images = [self._image(source) for source in dict.fromkeys(sources) if source]
        caption = tidy(" ".join(map(self._plain, heads)))
        description = self._plain(element.find("{*}figDesc"))
        if images or ((caption or description) and not inner):
            marked = [
                part for head in heads for part in head if _name(part) in _CAPTION_MARKUP and not _is_sitter(part)
            ]
            facts = {_CAPTION_MARKUP[_name(part)]: self._plain(part) for part in reversed(marked)}
            anchors = list(filter(None, map(_identifier, own)))
            markup = etree.tostring(element, encoding="unicode", with_tail=False)
            citation = self._citation(section)
            self.book.append(Figure(caption, description, division, citation, anchors, images, facts, markup))
        for part in inner:
            self._figure(part, division, section)

    def _image(self, source: str) -> Image:
        """A book may name pictures on the web or in its own folder, and no other files."""
        if is_url(source):
            return Image(source, source)
        file = (self._folder / unquote(source).replace("\\", "/").replace("\0", "")).resolve()
        return Image(source, str(file) if file.is_relative_to(self._folder) else "")

    def _plain(self, element: Element | None, links: list[tuple[int, str]] | None = None) -> str:
        """Give the running text of an element, and note where its links stand in it."""
        if element is None:
            return ""
        targets: list[str] = []
        text, *rest = re.sub(r"\s*\x01\s*", "", "".join(_pieces(element, targets))).split("\0")
        for target, piece in zip(targets, rest, strict=True):
            if links is not None:
                links += [(len(tidy(text + ".")) - 1, name.rpartition("#")[2]) for name in target.split()]
            text += piece
        return tidy(text)


def _pieces(element: Element, targets: list[str]) -> list[str]:
    """List the text in order, with characters that XML cannot hold as marks: 0 for a link, 1 for a broken word."""
    pieces = [element.text or ""]
    if _name(element) == "choice":  # the corrected, regular or expanded reading
        readings = sorted(element, key=lambda reading: _name(reading) not in ("corr", "reg", "expan"))
        return _pieces(readings[0], targets) if readings else pieces
    for child in element:
        name = _name(child)
        gap = "\x01" if child.get("break") == "no" else " " if name in _SPACED else ""
        if name in ("ref", "ptr") and (target := child.get("target")):
            targets.append(target)
            pieces.append("\0")
        if name not in _NOT_PROSE:
            pieces += [gap, *_pieces(child, targets), gap]
        pieces.append(child.tail or "")
    return pieces
