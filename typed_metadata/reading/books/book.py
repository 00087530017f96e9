"""The structure that a book has, whatever its format, and the cleaning that every format needs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ... import words
from ...records import Image

# Readers put these in a text. A link stands before its words; a break is a hyphen that ended a line.
LINK, BREAK = "\x00", "\x02"

_LISTS = r"(?:table of )?contents.*|(?:list of )?(?:illustrations|plates|figures)|inhalt\w*|abbildungsverzeichnis"
_NOTICES = (
    r"abbreviations|acknowledge?ments|(?:\w+ )?credits|copyright|colophon|licen[cs]e|about the authors?"
    r"|transcriber notes?|errata"
)
_BACK_MATTER = (
    r"(?:general )?index\b.*|(?:foot|end)?notes|(?:select\w* )?bibliograph\w*|references|works cited|literature?"
    r"|further reading|glossary|anmerkungen|fussnoten|register"
    r"|provenance|condition|exhibit(?:ed|ions?|ion history)|published|publications?"
)
_APPARATUS = re.compile(rf"(?:[\divx]+ )?(?:({_LISTS}|{_NOTICES})|{_BACK_MATTER})")
# These may head a list, or a chapter on dishes, statuettes or what a tomb held.
_DOUBTFUL = re.compile(r"(?:[\divx]+ )?(?:illustrations|plates|figures|(?:contents|index) .+)")
_MINOR_LEVEL = 7  # below HTML's six
_GUTENBERG = re.compile(r"\*\*\* ?(START|END) OF TH\w+ PROJECT GUTENBERG|^(End) of (?:the )?Project Gutenberg")
_BOILERPLATE = re.compile(
    r"all rights reserved|\bISBN\b|licensed under|^©|^copyright\W*(?:©|c\)|\d|by\b|$)"
    r"|^(?:e-?text )?p\w+d by .*(?:proofread|pgdp)"
    r"|^\W*transcriber.?s note|^books recommended|(?:\. ?){6}|project gutenberg"
    r"|\bclick (?:on|here|to|the)\b",
    re.I,
)
NOTE_MARK = re.compile(r"\[(?:Pg\.? ?\w+|\d{1,3}|[A-Z*†])\]|\{\d{1,4}\}|\u00ad")
_BROKEN = re.compile(rf"((?:\b\w+)?){BREAK}\s*(\w*)")
_ENDING = re.compile(r"""[.!?:…][\s"'’”»)\]]*$""")


@dataclass(eq=False)
class Section:
    """`is_apparatus` marks contents, notes, an index and the like. One that `is_doubtful` is so until it has prose."""

    title: str = ""
    level: int = 0
    parent: "Section | None" = None
    is_apparatus: bool = False
    is_empty: bool = True
    is_doubtful: bool = False

    def lineage(self) -> Iterator["Section"]:
        """Give this section and those around it, the nearest first."""
        section: Section | None = self
        while section:
            yield section
            section = section.parent


@dataclass(eq=False)
class Paragraph:
    """`links` has the offset and the target of each link in the text."""

    text: str
    section: Section
    citation: str
    links: list[tuple[int, str]] = field(default_factory=list)
    place: int = 0

    @property
    def is_prose(self) -> bool:
        """Tell a paragraph from a line of a title page or a list."""
        is_sentence = _ENDING.search(self.text) or re.search(r"\b[a-z]{4}", self.text)
        return len(self.text) > 80 or bool(is_sentence and not self.text.isupper())


@dataclass(eq=False)
class Figure:
    """`anchors` are the names that links can reach it by, and `facts` the fields that the book marks up.

    `italics` is the first emphasis in its caption. An `entry` is a section that the book says is about it.
    """

    caption: str = ""
    description: str = ""
    images: list[Image] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    subjects: list[str] = field(default_factory=list)
    markup: str = ""
    italics: str = ""
    looks_ornamental: bool = False
    entry: Section | None = None
    section: Section = field(default_factory=Section)
    citation: str = ""
    place: int = 0
    labels: list[tuple[str, str]] = field(default_factory=list)


class Book:
    """Readers add sections, paragraphs and figures in order, keep `page` up to date, and then `finish`."""

    def __init__(self, title: str = "", author: str = "") -> None:
        self.title, self.author, self.page = title, author, ""
        self.section = Section()
        self.paragraphs: list[Paragraph] = []
        self.figures: list[Figure] = []
        self._has_ended = False

    def open_section(self, level: int, title: str, *, is_apparatus: bool = False) -> Section:
        title, last = _cleaned(title.replace(LINK, "").replace(BREAK, "")), self.section
        if last.is_empty and last.level == level and last.title and not last.is_apparatus:  # "IV", and then its title
            title = f"{last.title.rstrip('.')}. {title}" if len(last.title) < 15 else title
        parent = next(section for section in last.lineage() if section.level < level)
        named = _APPARATUS.fullmatch(words.fold(title))
        # Books often put their chapters at a lower level than "Contents", so such a heading covers no subsections.
        above = _APPARATUS.fullmatch(words.fold(parent.title))
        is_inherited = parent.is_apparatus and not (above and above[1])
        self.section = Section(title, level, parent, is_apparatus or is_inherited or bool(named))
        self.section.is_doubtful = not (is_apparatus or is_inherited) and bool(_DOUBTFUL.fullmatch(words.fold(title)))
        return self.section

    def open_minor_section(self, title: str) -> None:
        """Open a section under a line that only its type sets off. One with a number is above those without."""
        self.open_section(_MINOR_LEVEL if re.match(r"[\dIVX]+\. ", title) else _MINOR_LEVEL + 1, title)

    def leave_minor_sections(self) -> None:
        """A rule across the page ends them, unless it only underlines the heading."""
        if self.section.is_apparatus or not self.section.is_empty:
            self.section = next(section for section in self.section.lineage() if section.level < _MINOR_LEVEL)

    def leave_apparatus(self) -> None:
        """Notes and the like end with the file that they are in."""
        self.section = next(section for section in self.section.lineage() if not section.is_apparatus)

    def add_paragraph(self, text: str, targets: Sequence[str] = (), *, goes_on: bool = False) -> None:
        """Add prose with a LINK for each target. The rest of a sentence, or what `goes_on`, joins what came before."""
        if self.section.is_doubtful and _is_running_prose(text):
            self.section.is_apparatus = False
        if self._is_outside(text) or self.section.is_apparatus or not re.search(r"[^\W\d_]{2}", text):
            return
        if len(text) < 700 and _BOILERPLATE.search(words.tidy(text)):
            return
        links, last = [(0, target) for target in targets], self.paragraphs[-1] if self.paragraphs else None
        is_rest = last and text.lstrip()[:1].islower() and not _ENDING.search(last.text[-20:]) and len(last.text) > 40
        if last and last.section is self.section and (goes_on or is_rest):
            last.text, last.links = f"{last.text.rstrip()} {text}", last.links + links
        else:
            self.paragraphs.append(Paragraph(text, self.section, self._citation(), links, len(self.paragraphs)))
        self.section.is_empty = False

    def add_figure(self, figure: Figure) -> None:
        """A figure's `place` is that of the paragraph after it."""
        if not self._has_ended and (figure.images or not self.section.is_apparatus):
            figure.section, figure.citation, figure.place = self.section, self._citation(), len(self.paragraphs)
            self.figures.append(figure)
            self.section.is_empty = False

    def _is_outside(self, text: str) -> bool:
        """Tell whether some text is of Project Gutenberg's header or licence, and take the title from that header."""
        if not self._has_ended and "Title:" in text[:2000] and len(self.paragraphs) < 20:
            title, author = (re.search(rf"^\s*{name}: *(.+)", text, re.M) for name in ("Title", "Author"))
            self.title, self.author = title[1].strip() if title else self.title, author[1].strip() if author else ""
        elif not self.author and (author := re.fullmatch(r"\s*Author: *(.+)\s*", text)):
            self.author = author[1].strip()
        if mark := _GUTENBERG.search(text):
            self._has_ended = self._has_ended or mark[1] != "START"
            if not self._has_ended and not self.figures:
                self.paragraphs, self.section = [], Section()
        return bool(mark) or self._has_ended

    def _citation(self) -> str:
        headings = [section.title for section in self.section.lineage() if section.title][:2]
        headings = headings[: 1 if headings and headings[0].lower().startswith("chapter") else 2]
        headings = [each for each in reversed(headings) if words.fold(each) != words.fold(self.title)]
        parts = (self.author, self.title, *headings, self.page and f"p. {self.page}")
        return ", ".join(dict.fromkeys(part.rstrip(".") if part in headings else part for part in parts if part))

    def finish(self) -> "Book":
        """Mend broken words by the book's own spelling, and turn the marks of links into offsets."""
        texts = [block.text for block in self.paragraphs] + [figure.caption for figure in self.figures]
        has_breaks = any(BREAK in text for text in texts)
        known = Counter(re.findall(r"\w+(?:-\w+)?", _BROKEN.sub(" ", " ".join(texts)).lower()) if has_breaks else ())

        def mended(text: str) -> str:
            return _BROKEN.sub(lambda found: _rejoined(found[1], found[2], known), text) if BREAK in text else text

        for paragraph in self.paragraphs:
            marked = re.sub(r"\s+", " ", NOTE_MARK.sub("", mended(paragraph.text)))
            pieces, offset, links = marked.split(LINK), 0, []
            for piece, (_, target) in zip(pieces, paragraph.links, strict=False):
                links.append((offset := offset + len(piece), target))
            paragraph.text = words.tidy("".join(pieces))
            paragraph.links = [(min(offset, len(paragraph.text) - 1), target) for offset, target in links]
        for figure in self.figures:
            lines = map(_cleaned, mended(figure.caption).replace(LINK, "").split("\n"))
            figure.caption, figure.description = "\n".join(filter(None, lines)), _cleaned(figure.description)
        return self


def is_apparatus_heading(title: str) -> bool:
    return bool(_APPARATUS.fullmatch(words.fold(title))) and not _DOUBTFUL.fullmatch(words.fold(title))


def _is_running_prose(text: str) -> bool:
    """Tell sentences from the items of a list, which are short, or full of names and numbers."""
    parts = text.split()
    is_item = re.match(r"(?i)\W*(?:(?:fig|pl)\w*\.? ?)?(?:\d+|[ivxlc]+\.)", text) or not _ENDING.search(text[-20:])
    is_plain = 3 * sum(part.islower() for part in parts) > 2 * len(parts)
    return len(parts) > 15 and is_plain and not is_item and 10 * len(re.findall(r"\d+", text)) <= len(parts)


def _cleaned(text: str) -> str:
    return words.tidy(NOTE_MARK.sub("", text))


def _rejoined(head: str, tail: str, known: Counter[str]) -> str:
    """Keep a line's last hyphen only where it belongs to the word, as in "self-portrait"."""
    first, second = head.lower(), tail.lower()
    whole, hyphenated = known[first + second], known[f"{first}-{second}"]
    are_words = known[first] and known[second] and min(len(first), len(second)) > 3
    is_compound = not head.isalpha() or not (tail[:1].islower() or head.isupper())
    keeps = is_compound or hyphenated > whole or (are_words and not whole)
    return f"{head}-{tail}" if keeps else head + tail
