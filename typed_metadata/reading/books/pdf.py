"""Books in PDF with a text layer. Paragraphs, headings, captions and notes are told by their type and position."""

import ctypes
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium

from ...errors import InputError
from ...records import Image
from ..source import Surroundings
from . import captions, pages
from .book import BREAK, Book, Figure

MAX_PAGES = 10_000
_MAX_PIXELS = 200_000_000
_SMALL_POINTS = 50
_DEFAULT = re.compile(r"(?i)^(?:untitled|anonymous|unknown|admin\w*|user|.*\.(?:docx?|indd|pdf|qxd))$")
_ENDING = re.compile(r"""[.!?:]["'’”)]*$""")
_RAISED = re.compile(r"(?<=[a-z.,;:”’)])\d{1,3}(?!\S)")

Box = tuple[float, float, float, float]  # left, bottom, right, top


@dataclass
class _Line:
    text: str
    left: float
    right: float
    base: float
    size: float
    is_bold: bool


def read(path: Path, surroundings: Surroundings) -> Book:
    try:
        with pdfium.PdfDocument(path) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"{path} has more than {MAX_PAGES:,} pages, which is Limner's limit. Split it.")
            return _read(document, path, surroundings)
    except pdfium.PdfiumError as error:
        raise InputError(f"{path} cannot be opened as a PDF ({error}). Save it again, without a password.") from error


def _read(document: Any, path: Path, surroundings: Surroundings) -> Book:
    sheets = [_lines(page) for page in document]
    sizes: Counter[float] = Counter()
    for line in (line for lines in sheets for line in lines):
        sizes[line.size] += len(line.text)
    if sizes.total() < 20 * len(sheets) or not sizes:
        raise InputError(
            f"{path} is a scan: its pages are pictures, with no text. Run it through OCR, and import that."
        )
    body, about = sizes.most_common(1)[0][0], document.get_metadata_dict()
    levels = sorted((size for size in sizes if size > 1.12 * body), reverse=True)
    title, author = (_DEFAULT.sub("", about.get(name, "").strip()) for name in ("Title", "Author"))
    book = Book(title or path.stem, author)
    # Furniture is at the top and the foot of a page, wherever it comes in the file.
    by_height = [sorted(lines, key=lambda line: -line.base) for lines in sheets]
    furniture = pages.furniture([[line.text for line in lines] for lines in by_height])
    is_open = False
    for at, (lines, ordered, (places, printed)) in enumerate(zip(sheets, by_height, furniture, strict=True)):
        book.page = printed or document.get_page_label(at) or str(at + 1)
        dropped = {id(ordered[i]) for i in places if ordered[i].size <= 1.12 * body or ordered[i].text.isdigit()}
        blocks = _blocks([line for line in lines if id(line) not in dropped])
        figures = _figures(document[at], at + 1, blocks, body, surroundings)
        foot = min((block[-1].base for block in blocks if block[0].size >= 0.93 * body), default=0)
        for i, block in enumerate(blocks):
            text, size = _joined(block), block[0].size
            if i in figures or captions.is_caption(text):
                for figure in figures.get(i, [Figure(text)]):
                    book.add_figure(figure)
            elif size in levels and len(text) < 200 and re.search(r"\w", text):
                book.open_section(min(levels.index(size) + 1, 6), text)
                is_open = False
            elif size >= 0.93 * body and all(line.is_bold for line in block) and captions.is_heading(text):
                book.open_minor_section(text)
                is_open = False
            elif len(block) == 1 and len(text) < 60 and text.isupper() and not is_open:
                book.open_section(7, text)
            elif size >= 0.93 * body or (block[0].base > foot and not re.match(r"\d+\W|[*†]", text)):  # not a footnote
                is_indented = len(block) > 1 and block[0].left > block[1].left + size / 2
                book.add_paragraph(text, goes_on=is_open and not is_indented)
                is_open = not _ENDING.search(text) and len(block[-1].text) > 30
        for figure in figures.get(-1, []):
            book.add_figure(figure)
    return book.finish()


def _lines(page: Any) -> list[_Line]:
    layer, lines = page.get_textpage(), []

    def box(i: int) -> Box:
        found: Box = layer.get_charbox(max(pdfium.raw.FPDFText_GetCharIndexFromTextIndex(layer, i), 0), loose=True)
        return found

    def is_raised(i: int) -> bool:
        return box(i)[3] - box(i)[1] < 0.85 * (box(i - 2)[3] - box(i - 2)[1])

    def is_bold(i: int) -> bool:
        font, index = ctypes.create_string_buffer(128), pdfium.raw.FPDFText_GetCharIndexFromTextIndex(layer, i)
        pdfium.raw.FPDFText_GetFontInfo(layer, max(index, 0), font, len(font), None)
        return b"bold" in font.value.lower()

    content = layer.get_text_range() if layer.count_chars() else ""
    for found in re.finditer(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?", content):
        start, text = found.start(), found[0].rstrip()
        letters = [start + each.start() for each in re.finditer(r"\w", text)] or [start]
        samples = sorted((box(letters[len(letters) * n // 4]) for n in (1, 2, 3)), key=lambda b: b[3] - b[1])
        size, right = round(samples[1][3] - samples[1][1], 1), box(letters[-1])[2]
        text = _RAISED.sub(lambda mark, at=start: "" if is_raised(at + mark.start()) else mark[0], text)  # type: ignore[misc]
        if not re.fullmatch(r"\[\w+\]", text):
            text, bold = re.sub(r"(?<=\w)[-\ufffe]$", BREAK, text), all(map(is_bold, letters))
            lines.append(_Line(text, box(start)[0], right, samples[1][1], size, bold))
    layer.close()
    page.close()
    return lines


def _blocks(lines: list[_Line]) -> list[list[_Line]]:
    """Start a block at a change of type, a gap, an indent, a new column, or after a short line that ends a sentence."""
    steps = Counter(round(above.base - below.base) for above, below in pairwise(lines) if above.base > below.base)
    usual, blocks = min(steps, key=lambda step: (-steps[step], step), default=0), [lines[:1]]
    for above, line in pairwise(lines):
        step, size = above.base - line.base, line.size
        has_ended = bool(_ENDING.search(above.text))
        is_near = -size / 2 < step < min(1.35 * max(usual, 1.2 * size), 2.2 * size)
        is_indented = size / 2 < line.left - above.left < 6 * size
        is_short = above.right < max(each.right for each in [*blocks[-1][-3:], line]) - 3 * size
        is_head = above.is_bold != line.is_bold and (has_ended if line.is_bold else is_short)
        if not is_near or is_head or abs(above.size - size) > 0.08 * size or (has_ended and (is_indented or is_short)):
            blocks.append([])
        blocks[-1].append(line)
    return [block for block in blocks if block]


def _joined(block: list[_Line]) -> str:
    return " ".join(line.text for line in block)


def _figures(
    page: Any, number: int, blocks: list[list[_Line]], body: float, surroundings: Surroundings
) -> dict[int, list[Figure]]:
    """Make figures of a page's pictures, filed under the block that is their caption, or under -1."""
    found: dict[int, list[Figure]] = {}
    for count, picture in enumerate(page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]), 1):
        left, bottom, right, top = picture.get_bounds()
        covered = sum(len(block) for block in blocks if bottom < block[0].base < top and left <= block[0].left < right)
        if covered > 5 or min(right - left, top - bottom) < _SMALL_POINTS:  # the scan under the text, or an ornament
            continue
        gaps = {}
        for i, block in enumerate(blocks):
            text, first = _joined(block), block[0]
            gap = min(abs(bottom - first.base), abs(block[-1].base - top) + body)
            is_apart = first.base < bottom and (first.size < 0.97 * body or (len(block) < 3 and len(text) < 120))
            reach = 12 if captions.is_caption(text) else 3.5 * (is_apart and first.size <= 1.12 * body)
            if gap < reach * body and first.left < right and first.right > left:
                gaps[i] = gap
        caption = min(gaps, key=gaps.__getitem__, default=-1)
        image = _image(picture, f"page-{number}-{count}", surroundings)
        if caption >= 0 and caption in found:
            found[caption][0].images.append(image)
        else:
            found.setdefault(caption, []).append(Figure(_joined(blocks[caption]) if caption >= 0 else "", "", [image]))
    page.close()
    return found


def _image(picture: Any, name: str, surroundings: Surroundings) -> Image:
    width, height = picture.get_px_size()
    try:
        if width * height > _MAX_PIXELS:
            return Image(name, "")
        picture.extract(content := io.BytesIO())
    except (pdfium.PdfiumError, OSError, ValueError):
        return Image(name, "")
    suffix = {b"\xff\xd8": ".jpg", b"\x89P": ".png", b"\0\0": ".jp2"}.get(content.getvalue()[:2], ".tif")
    return surroundings.unpack(name + suffix, content.getvalue())
