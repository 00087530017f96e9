"""Making a work of each figure in a book, with the paragraphs that discuss it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from .. import words
from ..records import Passage, Work
from .book import Book, Figure, Paragraph
from .source import distinct

_SERIES = r"(fig|pl|ill|abb|cat|no)(?:ure|ate|ustration|us)?s?\.?\s*"
_NUMBER = r"(?:\d+(?:[.–-]\d+)?[a-z]?|(?-i:[IVXLC]+))\b"
_LABEL = re.compile(rf"{_SERIES}({_NUMBER})(?!,)[\s.:—–-]*", re.I)
_REFERENCE = re.compile(rf"\b{_SERIES}({_NUMBER}(?:(?:, ?| and ){_NUMBER})*)", re.I)
_CAPTION_END = re.compile(r"(?<=[\w)]{3})(?<!Capt)(?<!Mrs|Gen|Col|Rev|Mme|Ste|Jhr)\.(?:\s|$)")
_LONGEST_RANGE = 30


def works_of(book: Book) -> list[Work]:
    """A figure gets the paragraphs that refer to it and those of its own section, or else its neighbours."""
    figures = {place: block for place, block in enumerate(book) if isinstance(block, Figure)}
    paragraphs = {place: block for place, block in enumerate(book) if isinstance(block, Paragraph)}
    references = _references(figures, paragraphs)
    chosen: defaultdict[int, set[int]] = defaultdict(set)
    figure_count = Counter(figure.division for figure in figures.values())
    sole = {figure.division: place for place, figure in figures.items() if figure_count[figure.division] == 1}
    for place, paragraph in paragraphs.items():
        for _, target in references[place]:
            chosen[target].add(place)
        if paragraph.division in sole and not references[place]:
            chosen[sole[paragraph.division]].add(place)
    works = []
    for (place, figure), name in zip(figures.items(), distinct(map(_name, figures.values())), strict=True):
        work = _work(figure, name)
        for at in sorted(chosen[place] or _neighbours(book, place)):
            marks = tuple((offset, target == place) for offset, target in references[at])
            work.passages.append(Passage("paragraph", paragraphs[at].text, paragraphs[at].citation, marks))
        works.append(work)
    return works


def _references(figures: dict[int, Figure], paragraphs: dict[int, Paragraph]) -> dict[int, list[tuple[int, int]]]:
    """For each paragraph, find where it points to which figure, by a link or in words."""
    anchored = {anchor: place for place, figure in figures.items() for anchor in figure.anchors}
    numbered = defaultdict(list)
    for place, figure in figures.items():
        if label := _LABEL.match(figure.caption or figure.description):
            numbered[label[1].lower(), label[2].lower()].append(place)
    found = {}
    for place, paragraph in paragraphs.items():
        marks = {(offset, anchored[target]) for offset, target in paragraph.links if target in anchored}
        for reference in _REFERENCE.finditer(paragraph.text):
            for number in _numbers(reference[2]):
                # Where each chapter numbers its figures afresh, the nearest is meant.
                if candidates := numbered.get((reference[1].lower(), number.lower())):
                    marks.add((reference.start(), min((abs(at - place), at) for at in candidates)[1]))
        found[place] = sorted(marks)
    return found


def _numbers(text: str) -> Iterator[str]:
    """Give the numbers in a reference. "3-5" may be one figure's number, or a range."""
    for number in re.findall(_NUMBER, text):
        yield number
        if (span := re.fullmatch(r"(\d{1,4})[–-](\d{1,4})", number)) and int(span[2]) - int(span[1]) < _LONGEST_RANGE:
            yield from map(str, range(int(span[1]), int(span[2]) + 1))


def _neighbours(book: Book, place: int) -> set[int]:
    """Find the nearest paragraph on each side, within the figure's section."""
    found = set()
    for side in (range(place - 1, -1, -1), range(place + 1, len(book))):
        at = next((at for at in side if isinstance(book[at], Paragraph)), None)
        if at is not None and book[at].division == book[place].division:
            found.add(at)
    return found


def _name(figure: Figure) -> str:
    """Prefer what an edit is least likely to change: the figure's identifier, then its file's name."""
    files = [PurePosixPath(image.source).stem for image in figure.images]
    return next(filter(None, figure.anchors + files), words.digest(figure.caption, figure.description))


def _work(figure: Figure, name: str) -> Work:
    caption, description = (_unlabelled(text) for text in (figure.caption, figure.description))
    title = figure.facts.get("title") or _CAPTION_END.split(caption or description)[0].removesuffix(".")
    creator, date, medium = (figure.facts.get(fact, "") for fact in ("creator", "date", "medium"))
    work = Work(name, title, creator, date, medium, images=figure.images, original=[("figure", figure.markup)])
    if title:
        work.passages.append(Passage("title", title, figure.citation))
    if not set(words.fold(caption).split()) <= set(words.fold(f"{title} {creator} {date} {medium}").split()):
        work.passages.append(Passage("caption", figure.caption, figure.citation))
    if words.fold(description) not in words.fold(f"{caption} {title}"):
        work.passages.append(Passage("caption", figure.description, figure.citation))
    return work


def _unlabelled(caption: str) -> str:
    label = _LABEL.match(caption)
    return caption[label.end() :] if label else caption
