"""Books in Markdown, and Quire publications, which keep their figures and objects in YAML files."""

import posixpath
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from ...errors import InputError
from ...records import Image
from ..markup import text
from ..source import Surroundings, read_text
from . import captions, html
from .book import Book, Figure

_MARKDOWN = MarkdownIt("commonmark").enable("table").use(footnote_plugin)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)\s*\n", re.S)
# Quire has had two kinds of shortcode: Hugo's {{< q-figure id="a" >}} and Eleventy's {% figure 'a' %}.
_SHORTCODE = re.compile(r"\{(?:\{[<%]|%-?)\s*(/|end)?(?:q-)?([\w-]++)([^{}]*?)(?:[>%]\}|-?%)\}")
_DATA_FOLDERS = ("data", "content/_data", "_data")
_NOT_PROSE = ("contents", "table-of-contents", "cover", "data", "bibliography", "splash")
_NOT_PICTURES = ("youtube", "vimeo", "soundcloud", "video", "audio")

Record = dict[str, Any]


def quire_data(folder: Path) -> Path | None:
    """Give the folder of a Quire publication's data, if this is one."""
    return next((folder / name for name in _DATA_FOLDERS if any((folder / name).glob("figures.y*ml"))), None)


def read(paths: Sequence[Path], surroundings: Surroundings, quire: Path | None = None) -> Book:
    publication = _Publication(quire, surroundings)
    book, pages = Book(publication.title, publication.author), []
    for path in paths:
        content = read_text(path).replace("\r\n", "\n")
        head = _FRONT_MATTER.match(content)
        pages.append((path, _yaml(head[1], path) if head else {}, content[head.end() :] if head else content))
    for path, front, body in sorted(pages, key=lambda page: _order(page[1])):
        title = ": ".join(filter(None, (_plain(front.get(part)) for part in ("title", "subtitle"))))
        if not quire:
            book.title, book.author = title or path.stem, _plain(front.get("author"))
        book.section = [*book.section.lineage()][-1]
        book.open_section(1, title, is_apparatus=(front.get("type") or front.get("layout")) in _NOT_PROSE)
        publication.add_objects(book, front, title, path)
        root = html.parse(_MARKDOWN.render(_SHORTCODE.sub(publication.expand, body)), path)

        def locate(source: str, folder: Path = path.parent) -> Image:
            return publication.images.get(source) or surroundings.image(source, folder, is_address=True)

        for link in root.iterfind(".//a[@href]") if quire else ():
            page, _, id = link.get("href", "").partition("#")
            link.set("href", f"#{page and posixpath.normpath(posixpath.join(_address(path), page))}#{id}")
        html.Page(book, "" if quire else path.name, locate, surroundings).read(root, alt_is_caption=True)
    if quire:  # its ids hold throughout, and links name a page by its address, not its file
        anchors = {anchor for figure in book.figures for anchor in figure.anchors}
        for paragraph in book.paragraphs:
            paragraph.links = [(at, _anchor(target, anchors)) for at, target in paragraph.links]
    return book.finish()


def _address(path: Path) -> str:
    """Give a page's address on its site: content/catalogue/1.md is at /catalogue/1."""
    return re.sub(r"^(?:.*/)?content(?=/)|/_?index$", "", path.with_suffix("").as_posix())


def _anchor(target: str, anchors: set[str]) -> str:
    """A link is to the figure whose id it gives, or else to its page."""
    _, page, id = target.split("#", 2)
    return f"#{id}" if f"#{id}" in anchors else f"{page}#"


def _order(front: Record) -> float:
    place = _string(front.get("weight") or front.get("order"))
    return float(place) if re.fullmatch(r"-?\d+(?:\.\d+)?", place) else 0


def _yaml(content: str, path: Path) -> Record:
    """Read YAML with every value as text, so that the id 1.10 is not 1.1."""
    try:
        found = yaml.load(content, yaml.CBaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} has YAML that cannot be read: {' '.join(str(error).split())}. Mend it.") from error
    return found if isinstance(found, dict) else {}


def _string(value: object) -> str:
    return value if isinstance(value, str) else ""


def _plain(value: object) -> str:
    return text(html.parse(_MARKDOWN.renderInline(_string(value)), "a caption")) if value else ""


def _listed(value: object) -> str:
    """Write a list, in YAML or Markdown, on one line."""
    items = value if isinstance(value, list) else re.split(r"(?m)^[ \t]*[-*] +", _string(value))
    return "; ".join(filter(None, map(_plain, items)))


def _number(label: object) -> str:
    """Give an entry's bare number: "Cat. no. 2", "cat-2" and "02" are all 2."""
    return captions.number(re.sub(r"(?i)^(?:(?:cat|no)(?![a-z])[.\s-]*)*(?:0+(?=\d))?", "", _plain(label)).rstrip("."))


def _records(value: object) -> list[Record]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


class _Publication:
    def __init__(self, data: Path | None, surroundings: Surroundings) -> None:
        def load(name: str) -> Record:
            files = filter(None, map(surroundings.within, data.glob(f"{name}.y*ml") if data else ()))
            return next((_yaml(read_text(file), file) for file in files), {})

        about = load("publication")
        self._figures = {_string(each.get("id")): each for each in _records(load("figures").get("figure_list"))}
        self._objects = {_string(each.get("id")): each for each in _records(load("objects").get("object_list"))}
        self.title = _plain(about.get("title"))
        names = (each for each in _records(about.get("contributor")) if each.get("type") == "primary")
        self.author = " and ".join(
            f"{_plain(each.get('first_name'))} {_plain(each.get('last_name'))}" for each in names
        )
        root = data.parent if data else Path()
        pictures = next((root / name for name in ("_assets/images", "static/img") if (root / name).is_dir()), root)
        sources = filter(None, (_string(figure.get("src")) for figure in self._figures.values()))
        self.images = {
            source: surroundings.image(source.lstrip("/"), pictures)._replace(source=source) for source in sources
        }

    def expand(self, code: re.Match[str]) -> str:
        """Write a shortcode as HTML."""
        is_closing, name = code[1], code[2].replace("-", "").lower()
        named = dict(re.findall(r"""\b(\w+)=["']([^"']*)""", code[3]))
        given = [each[1] for each in re.findall(r"""(?<![=\w])(["'])(.*?)\1""", code[3])]
        if name in ("figure", "figurezoom", "figuregroup"):
            ids = (named.get("id") or "".join(given[-1:] if name == "figuregroup" else given[:1])).split(",")
            return "".join(self._figure(self._figures.get(id.strip(), {}) | named | {"id": id.strip()}) for id in ids)
        if name in ("backmatter", "class"):
            return "\n\n</div>\n\n" if is_closing else f'\n\n<div class="{escape("".join(given) or name)}">\n\n'
        if name in ("ref", "figureref", "open", "object", "objectlink") and given:
            id, shown = given[-1] if name == "open" else given[0].split(",")[0], given[0]
            label = _plain(self._figures.get(id, {}).get("label")) if name in ("ref", "figureref") else shown
            return f'<a href="#{escape(id)}">{escape(label or shown)}</a>{"".join(given[1:2]) * (name == "object")}'
        return escape(" ".join(given[:1])) if name in ("cite", "abbr") else ""

    def _figure(self, figure: Record) -> str:
        if figure.get("media_type") in _NOT_PICTURES:
            return ""
        label, caption = _plain(figure.get("label")), _MARKDOWN.renderInline(_string(figure.get("caption")))
        id, source, alt = (escape(_string(figure.get(part))) for part in ("id", "src", "alt"))
        caption = " ".join(f"{escape(label.rstrip('.'))}. {caption}".removeprefix(". ").split())
        return f'\n\n<figure id="{id}"><img src="{source}" alt="{alt}"><figcaption>{caption}</figcaption></figure>\n\n'

    def add_objects(self, book: Book, front: Record, title: str, path: Path) -> None:
        """Make a figure of each object that a page is the entry for, with all its views."""
        for own in (objects := _records(front.get("object"))):
            record = self._objects.get(_string(own.get("id")), {}) | own
            views = [
                self._figures.get(_string(each.get("id")), {}) | each
                for each in _records(record.get("figure") or record.get("figures"))
            ]
            number = _number((len(objects) == 1 and front.get("label")) or record.get("id"))
            facts = {
                "title": _plain(record.get("title")) or title,
                "creator": _listed(record.get("artist") or record.get("maker") or record.get("creator")),
                "date": _plain(record.get("date") or record.get("year"))
                or captions.date(_plain(record.get("place_date"))),
                "medium": _plain(record.get("medium") or record.get("materials") or record.get("material")),
                "culture": _plain(record.get("culture")),
                "number": _plain(record.get("accession_number") or record.get("inventory_number")),
            }
            figure = Figure(facts={name: value for name, value in facts.items() if value}, entry=book.section)
            figure.labels = [("no", number)]
            sources = filter(None, (_string(view.get("src")) for view in views))
            figure.images = [self.images.get(source, Image(source, "")) for source in sources]
            names = [
                "cat-" + (_string(record.get("id")) or path.stem).removeprefix("cat-"),
                *facts["number"].split(),
                *(v.get("id") for v in views),
            ]
            figure.anchors = [f"#{name}" for name in map(_string, names) if name] + [f"{_address(path)}#"] * (
                len(objects) == 1
            )
            figure.subjects = [each.strip() for each in _plain(record.get("subjects")).split(";") if each.strip()]
            book.add_figure(figure)
