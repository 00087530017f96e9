"""Reading catalog records and books into works."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from .. import tables, words
from ..errors import InputError
from ..progress import Progress, silent
from ..records import Passage
from ..storage.originals import TEI, Original
from . import markup
from .books import association, html, markdown, packed, tei, text
from .books.book import Book
from .records import columns, iiif, lido, mods, numbering, sheet, vra
from .records.sheet import Choices, Layout
from .source import PICTURES, NotOursError, Prose, Source, Spool, Surroundings

__all__ = ["Choices", "Layout", "document", "layouts", "pictures_in", "read"]

MAX_BYTES = 1 << 30
_HTML, _MARKDOWN = (".html", ".htm", ".xhtml"), (".md", ".markdown")
# Where a folder has one book in several formats, the first of these is read.
_BOOKS = (".tei", ".xml", ".epub", *_HTML, *_MARKDOWN, ".docx", ".pdf", ".txt")
_SUFFIXES = (*tables.SUFFIXES, ".json", *_BOOKS)
_STANDARDS = {"vra": vra.works, "mods": mods.works, "lido": lido.works, "iiif": iiif.works}
_KNOWN = (
    "Limner reads records in CSV, TSV, Excel, VRA Core, MODS, LIDO and IIIF, "
    "and books in TEI, HTML, EPUB, PDF, Word (.docx), Markdown, Quire and plain text."
)


def read(
    paths: Iterable[str | Path],
    choices: Choices | None = None,
    *,
    picture_folders: Sequence[Path] = (),
    scratch: Path | None = None,
    passed_over: Callable[[str], object] = lambda note: None,
    progress: Progress = silent,
) -> list[Source]:
    """Read files, and the records and books in folders. Records come first, so that books can be matched to them.

    Pictures that are packed inside a book are put in `scratch`.
    """
    sources: list[Source] = []
    with tempfile.TemporaryDirectory() as own_scratch:
        for path in map(Path, paths):
            home = (path if path.is_dir() else path.parent).resolve()
            surroundings = Surroundings([home, *picture_folders], scratch or Path(own_scratch))
            found = []
            for name, files in _units(path, surroundings):
                progress(f"Reading {name.name}", 0, None)
                try:
                    found.append(_read(name, files, surroundings, choices or Choices()))
                except NotOursError as error:
                    if not path.is_dir():
                        raise
                    passed_over(f"Passed over: {error}")
            sources += _without_repeats(found, passed_over)
    return sorted(sources, key=lambda source: source.is_book)


def layouts(paths: Iterable[str | Path], choices: Choices) -> list[Layout]:
    """Tell how the sheets among some files would be read."""
    units = (unit for path in map(Path, paths) for unit in _units(path, Surroundings([path.resolve()], path)))
    return [sheet.layout(name, choices) for name, _ in units if _kind(name, choices) == "sheet"]


def document(path: Path) -> list[Passage]:
    """Give all the prose of a file, to add to one work."""
    with tempfile.TemporaryDirectory() as scratch:
        surroundings = Surroundings([], Path(scratch))
        ((name, files),) = _units(path, surroundings) if not path.is_dir() else [(path, [])]
        if not files or path.suffix.lower() not in _BOOKS or _kind(path, Choices()) in _STANDARDS:
            raise InputError(
                f"{path} is not a document. Give one in Word, PDF, HTML, EPUB, Markdown, TEI or plain text."
            )
        paragraphs = _book(name, files, surroundings).paragraphs
    return [
        Passage("paragraph", each.text, each.citation) for each in paragraphs if each.is_prose or len(paragraphs) < 3
    ]


def pictures_in(folder: Path) -> list[Path]:
    return [file for file in _visible(folder) if file.suffix.lower() in PICTURES]


def _visible(folder: Path) -> list[Path]:
    """List a folder's files, less the hidden ones and the links that lead out of it."""
    root = folder.resolve()
    files = (file for file in folder.rglob("*") if not any(part[0] in ".~" for part in file.relative_to(folder).parts))
    return sorted(
        (file for file in files if file.is_file() and (not file.is_symlink() or file.resolve().is_relative_to(root))),
        key=_natural,
    )


def _natural(file: Path) -> list[str]:
    """Put chapter 2 before chapter 10."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(12), part.lower()) for part in file.parts]


def _units(path: Path, surroundings: Surroundings) -> Iterator[tuple[Path, list[Path]]]:
    """Give each thing to read, with its files. A folder's web or Markdown pages are one book, as is a Quire project."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}. Check the name.")
    if not path.is_dir():
        if path.suffix.lower() not in _SUFFIXES:
            raise InputError(f"{path} is not a kind of file that can be imported. {_KNOWN}")
        yield path, [path]
        return
    every, grouped = _visible(path), defaultdict[tuple[Path, str], list[Path]](list)
    quires = [
        folder
        for folder in {path, *(file.parent.parent for file in every if file.stem == "figures")}
        if markdown.quire_data(folder)
    ]
    quires = [folder.parent if folder.name == "content" and folder != path else folder for folder in quires]
    for file in (file for file in every if file.suffix.lower() in _SUFFIXES):
        suffix = file.suffix.lower()
        if quire := next((folder for folder in quires if file.is_relative_to(folder)), None):
            is_content = "content" in file.relative_to(quire.parent).parts[:2] and "node_modules" not in file.parts
            grouped[quire, "quire"] += [file] * (suffix in _MARKDOWN and is_content)
        elif suffix in _HTML + _MARKDOWN:
            grouped[file.parent, "html" if suffix in _HTML else "markdown"].append(file)
        else:
            grouped[file, ""].append(file)
    if not grouped and not any(file.suffix.lower() in PICTURES for file in every):
        raise InputError(f"The folder {path} holds no records, books or pictures. {_KNOWN}")
    for (name, kind), files in grouped.items():
        yield files[0] if len(files) == 1 and kind != "quire" else name.resolve(), files


def _kind(path: Path, choices: Choices) -> str:
    suffix = path.suffix.lower()
    if path.is_dir():
        return "book"
    if suffix == ".txt":  # spreadsheet programs save tab-separated text under this name
        is_blank = not path.read_bytes()[:1000].strip() if path.stat().st_size < 1000 else False
        header = [] if is_blank else tables.read(path, lambda row: columns.recognised(row, choices.columns)).header
        known = columns.recognised(header, choices.columns)
        is_sheet = len(known) > 1 or (known and 2 * len(known) >= len(header) and _opens_with(path, header[0]))
        return "sheet" if is_sheet and all(len(cell) < 80 for cell in header) else "book"
    if suffix in (".xml", ".tei"):
        names = [markup.name(element) for element in islice(markup.events(path, "start"), 60)]
        standard = next(
            (name for name in _STANDARDS if name in names),
            "vra" if names[:2] in (["work", "agentSet"], ["image", "agentSet"]) else "sheet",
        )
        return TEI if names[0] in tei.ROOTS else "book" if names[0] == "html" else standard
    return "sheet" if suffix in tables.SUFFIXES else "iiif" if suffix == ".json" else "book"


def _opens_with(path: Path, cell: str) -> bool:
    with tables.open_text(path, "replace") as file:
        return file.read(1000).lstrip('"\n ').startswith(cell)


def _read(name: Path, files: list[Path], surroundings: Surroundings, choices: Choices) -> Source:
    for file in files:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"{file} is larger than 1 GB, which is Limner's limit. Split it, and import the parts.")
    if (kind := _kind(name, choices)) == "sheet":
        return sheet.read(name, surroundings, choices)
    if kind in _STANDARDS:
        return Source(name, Spool(numbering.numbered(name, enumerate(_STANDARDS[kind](name, surroundings), 1))))
    book = _book(name, files, surroundings)
    prose = [Prose(Passage("paragraph", p.text, p.citation), p.section.title) for p in book.paragraphs if p.is_prose]
    original = Original(name.name, TEI) if kind == TEI else None
    return Source(name, Spool(association.works_of(book)), prose=prose, title=book.title, original=original)


def _book(name: Path, files: list[Path], surroundings: Surroundings) -> Book:
    suffix = files[0].suffix.lower() if files else ".md"
    if suffix in _MARKDOWN:
        return markdown.read(files, surroundings, markdown.quire_data(name) if name.is_dir() else None)
    if suffix == ".pdf":
        from .books import pdf

        return pdf.read(name, surroundings)
    if suffix in _HTML or (suffix == ".xml" and markup.name(next(markup.events(name, "start"))) == "html"):
        return html.read(files, surroundings)
    if suffix == ".txt":
        return text.read(name)
    return {".epub": packed.read_epub, ".docx": packed.read_word}.get(suffix, tei.read)(name, surroundings)


def _without_repeats(sources: list[Source], passed_over: Callable[[str], object]) -> list[Source]:
    """Keep one copy of a book that is there in several formats."""

    def rank(source: Source) -> int:
        return _BOOKS.index(source.path.suffix.lower() if source.path.is_file() else ".html")

    kept: list[tuple[Source, set[str]]] = []
    for book in sorted((source for source in sources if source.is_book), key=rank):
        openings = {
            words.fold(each.passage.text[:80])[:40] for each in book.prose or () if len(each.passage.text) > 120
        }
        same = (
            other
            for other, own in kept
            if rank(other) < rank(book) and 2 * len(openings & own) > min(len(openings), len(own)) > 0
        )
        if first := next(same, None):
            passed_over(f"Passed over {book.path.name}, which is the same book as {first.path.name}.")
        else:
            kept.append((book, openings))
    return [source for source in sources if not source.is_book or any(source is book for book, _ in kept)]
