"""Books in plain text, such as Project Gutenberg's, or what was copied out of a PDF."""

import re
from pathlib import Path

from ..source import read_text
from . import captions, pages
from .book import BREAK, Book, Figure

_PAGE = "\x03"
_BRACKETED = re.compile(r"\[(Illustration|Footnote|Sidenote|Fußnote)\b:?((?:[^\[\]]|\[[^\[\]]*\])*)\]")
_STRESS = re.compile(r"(?<![\w+=])([_+=])(?=\S)([^_+=]{1,400}?)(?<=\S)\1(?![\w+=])")
_CHAPTER = re.compile(r"(?i:chapter|part|book|kapitel) [\dIVXLC]+\b.*|[IVXLC]+\.?|\d{1,2}\.?", re.S)
_NOTE = re.compile(r"\s*\[(?:\d{1,3}|[A-Z*])\] ")


def read(path: Path) -> Book:
    book = Book(path.stem)
    content = _without_furniture(re.sub(r"\r\n?", "\n", read_text(path)).replace("\0", ""))
    content = _BRACKETED.sub(_set_apart, content)
    for gap, block in _blocks(content):
        numbers = re.findall(f"{_PAGE}(\\w*){_PAGE}", block)
        book.page = numbers[0] if block.lstrip().startswith(_PAGE) else book.page
        _add(book, gap, re.sub(f"{_PAGE}\\w*{_PAGE}\n?", "", block))
        book.page = numbers[-1] if numbers else book.page
    return book.finish()


def _without_furniture(content: str) -> str:
    """Where form feeds or lone numbers divide the pages, put a mark with its number in place of each page's head."""
    content = content.replace(_PAGE, "")
    if "\f" not in content:
        return re.sub(r"(?m)^ *(?:\[(?:Pg|Page) ?(\w+)\]|- ?(\d+) ?-) *$", rf"{_PAGE}\1\2{_PAGE}", content)
    sheets = [page.strip("\n").split("\n") for page in content.split("\f")]
    filled = [[i for i, line in enumerate(lines) if line.strip()] for lines in sheets]
    found = pages.furniture([[lines[i] for i in own] for lines, own in zip(sheets, filled, strict=True)])
    result = []
    for at, (lines, own, (places, printed)) in enumerate(zip(sheets, filled, found, strict=True), 1):
        dropped = {own[place] for place in places}
        page = "\n".join(line for i, line in enumerate(lines) if i not in dropped).strip("\n")
        result.append(f"\n\n{_PAGE}{printed or at}{_PAGE}{page}")
    return "".join(result)


def _set_apart(found: re.Match[str]) -> str:
    return "\n\n[Illustration]" + re.sub(r"\n\s*\n", "\n", found[2]) + "\n\n" if found[1] == "Illustration" else ""


def _blocks(content: str) -> list[tuple[int, str]]:
    """Give each block of lines with the number of blank lines before it. Unwrapped text has a paragraph a line."""
    lines = content.split("\n")
    is_wrapped = 10 * sum(len(line) > 160 for line in lines) < sum(map(bool, lines))
    parts = re.split(r"(\n(?:[ \t]*\n)+)" if is_wrapped else r"(\n(?:[ \t]*\n)*)", f"\n\n\n\n{content}")
    return [(gap.count("\n") - 1, block) for gap, block in zip(parts[1::2], parts[2::2], strict=True) if block.strip()]


def _add(book: Book, gap: int, block: str) -> None:
    lines = [line for line in block.split("\n") if not re.fullmatch(r"\s*(?:[-=*_] *)*", line)]
    is_underlined = bool(re.search(r"\n *[-=]{3,} *$", block))
    joined = re.sub(r"(?<=\w)-[ \t]*\n\s*", BREAK, "\n".join(lines)).replace("--", "—")
    italics = next((each[2] for each in _STRESS.finditer(joined)), "")
    plain = _STRESS.sub(r"\2", joined).strip()
    flat = " ".join(plain.split())
    is_indented = all(line.startswith("  ") for line in lines)
    if plain.startswith("[Illustration]") or captions.is_caption(flat):
        caption = re.sub(r"(?m)^(.{45,})\n", r"\1 ", plain.removeprefix("[Illustration]"))  # a full line goes on
        book.add_figure(Figure(caption, italics=" ".join(italics.split())))
    elif (
        len(flat) < 100
        and "***" not in flat
        and not re.match(r"\w+: ", flat)
        and _is_heading(flat, gap, is_underlined, book)
    ):
        book.open_section(1 if gap > 2 or book.section.is_empty or _CHAPTER.fullmatch(flat) else 2, flat)
    elif not _NOTE.match(block) and not (is_indented and _is_verse(lines)):
        book.add_paragraph(plain)


def _is_heading(line: str, gap: int, is_underlined: bool, book: Book) -> bool:
    is_plain_title = line[:1].isupper() and len(line) < 60 and line[-1].isalpha() and "," not in line
    is_set_off = gap > 1 or book.section.is_empty or len(line.split()) < 6
    return is_underlined or bool(_CHAPTER.fullmatch(line)) or (is_set_off and (line.isupper() or is_plain_title))


def _is_verse(lines: list[str]) -> bool:
    return len(lines) > 1 and all(line.lstrip(" \"“'")[:1].isupper() for line in lines)
