"""Making a work of each figure in a book, with the paragraphs that discuss it.

A figure with a chapter or entry of its own gets that. Any other gets the paragraphs that point to it or name it, and
failing those, the ones near it that are most like its caption.
"""

import math
import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from ... import words
from ...records import Passage, Work
from ..source import distinct
from . import captions, figures, references
from .book import Book, Figure, Paragraph, Section
from .references import Mark, telling

_HEADING_NUMBER = re.compile(r"^(?:(?i:chapter) [\dIVXLC]+\b[.:]?|[\dIVXLC]+(?:\.|$))\s*")
_SHORT_SECTION = 4  # paragraphs
_WINDOW = 3  # paragraphs on each side of a figure
_TITLE_REACH = 15  # paragraphs; further off, a title must be long or come with its artist


def works_of(book: Book) -> list[Work]:
    shown = figures.of_works(book)
    marks = references.numbered(book.paragraphs, shown)
    owners = _owners(book, shown, marks)
    chosen: dict[Figure, set[Paragraph]] = {figure: set() for figure in shown}
    for section, (figure, *others) in owners.items():
        if not others and not figure.facts.get("title") and not section.is_apparatus:
            figure.facts["title"] = _title_from(section, book) or _title_from(figure.section, book)
    have_sections = {figure for own in owners.values() for figure in own}
    titles = references.Titles((figure.facts.get("title", ""), figure) for figure in shown)
    for paragraph in book.paragraphs:
        own = next((owners[section] for section in paragraph.section.lineage() if section in owners), [])
        # In the chapter on one work, another that has a chapter of its own is only a comparison.
        pointed = {figure for _, figure in marks[paragraph] if not (own and figure in have_sections)}
        named = _named(paragraph, titles)
        marks[paragraph] += named
        for figure in pointed.union(own * paragraph.is_prose, (f for _, f in named if f not in have_sections)):
            chosen[figure].add(paragraph)
    likeness = _Likeness(book.paragraphs)
    for figure in (figure for figure in shown if figure not in have_sections):
        chosen[figure] |= _by_position(figure, chosen[figure], book, marks, likeness)
    works = []
    for figure, name in zip(shown, distinct(map(_name, shown)), strict=True):
        works.append(work := _work(figure, name))
        for paragraph in sorted(chosen[figure], key=lambda paragraph: paragraph.place):
            own_marks = tuple(sorted({(offset, target is figure) for offset, target in marks[paragraph]}))
            is_in_own_section = any(figure in owners.get(section, ()) for section in paragraph.section.lineage())
            # A paragraph of its own chapter is about it throughout, but for the sentences that point elsewhere.
            own_marks = tuple(mark for mark in own_marks if not (is_in_own_section and mark[1] and len(own_marks) < 2))
            work.passages.append(Passage("paragraph", paragraph.text, paragraph.citation, own_marks))
    return works


def _owners(book: Book, shown: list[Figure], marks: dict[Paragraph, list[Mark]]) -> dict[Section, list[Figure]]:
    """Find the sections that are about one work: its entry, one that bears its title, or one that it has to itself."""
    length = Counter(
        section for paragraph in book.paragraphs if paragraph.is_prose for section in paragraph.section.lineage()
    )
    inside: defaultdict[Section, list[Figure]] = defaultdict(list)
    for figure in shown:
        for section in figure.section.lineage():
            inside[section].append(figure)
    owners: dict[Section, list[Figure]] = {}
    for figure in shown:
        if figure.entry:
            owners.setdefault(figure.entry, []).append(figure)
    _share_out(list(length), owners)
    free = [figure for figure in shown if not figure.entry]
    sections = [section for section in length if section.title and section not in owners]
    _give_by_title(free, sections, inside, owners, book)
    # The largest section around a figure that holds no other.
    sole = {
        figure: section
        for figure in free
        for section in figure.section.lineage()
        if len(inside[section]) == 1 and length[section] and (section.parent or section is figure.section)
    }
    is_the_rule = 5 * len(sole) >= 3 * len(free)
    given = {figure for own in owners.values() for figure in own}
    for figure, section in sole.items():
        is_taken = figure in given or any(s in owners for s in section.lineage())
        is_front = ("frontispiece", "") in figure.labels and len(shown) > 2 and not _is_like_others(section, sole)
        if not is_taken and not is_front and (is_the_rule or length[section] <= _SHORT_SECTION):
            owners[section] = [figure]
    if is_the_rule:
        _give_by_reference(free, marks, inside, owners)
    return owners


def _title_from(section: Section, book: Book) -> str:
    """Give a heading as the title of a picture that has no other."""
    title = _HEADING_NUMBER.sub("", section.title)
    return "" if words.fold(title) in (words.fold(book.title), "introduction", "preface", "foreword") else title


def _share_out(sections: list[Section], owners: dict[Section, list[Figure]]) -> None:
    """In an entry for several objects, give each the part that is headed by its number, or else by its title."""
    entries = dict(owners)
    for section in (section for section in sections if section not in entries):
        objects = next((entries[above] for above in section.lineage() if above in entries), [])
        labels, title = captions.label(f"{section.title}. ")
        numbered = [each for each in objects if any(("no", number) in each.labels for _, number in labels)]
        titled = [each for each in objects if telling(title) == telling(each.facts.get("title", "")) != ()]
        if len(objects) > 1 and (own := numbered or titled):
            owners[section] = own


def _is_like_others(section: Section, sole: dict[Figure, Section]) -> bool:
    levels = Counter(each.level for each in sole.values())
    return bool(section.title) and levels[section.level] > 1


def _give_by_title(
    free: list[Figure],
    sections: list[Section],
    inside: dict[Section, list[Figure]],
    owners: dict[Section, list[Figure]],
    book: Book,
) -> None:
    """A figure may stand before its chapter's heading, or far off among the plates."""
    by_word: defaultdict[str, list[Section]] = defaultdict(list)
    headings = {
        section: set(telling(re.sub(r"(?i)^(?:chapter )?[\dIVXLC]+\b\.?", "", section.title))) for section in sections
    }
    for section, heading in headings.items():
        for word in heading if heading != set(telling(book.title)) else ():
            by_word[word].append(section)
    pairs = []
    for figure in free:
        title = set(telling(figure.facts.get("title", "")))
        for section in dict.fromkeys(section for word in sorted(title) for section in by_word[word][:50]):
            shared, is_inside = len(title & headings[section]), section in figure.section.lineage()
            likeness = 2 * shared / (len(title) + len(headings[section]))
            if likeness >= (0.6 if is_inside else 0.75) and len(inside[section]) <= (4 if likeness == 1 else 1):
                pairs.append((likeness + 0.2 * is_inside, figure, section))
    given = set()
    for _, figure, section in sorted(pairs, key=lambda pair: -pair[0]):
        if figure not in given and section not in owners:
            owners[section] = [figure]
            given.add(figure)


def _give_by_reference(
    free: list[Figure],
    marks: dict[Paragraph, list[Mark]],
    inside: dict[Section, list[Figure]],
    owners: dict[Section, list[Figure]],
) -> None:
    """Where each chapter has its picture, one without is about the picture that it points to: the frontispiece."""
    given = {figure for own in owners.values() for figure in own}
    places = [p.place for p in marks if any(s in owners for s in p.section.lineage())]
    first, last = min(places, default=0), max(places, default=0)
    pointing: defaultdict[Figure, list[Paragraph]] = defaultdict(list)
    for paragraph, own in marks.items():
        for _, target in own:
            pointing[target].append(paragraph)
    for figure in (figure for figure in free if figure not in given):
        title = set(telling(figure.facts.get("title", "")))
        open_ones = [
            p
            for p in pointing[figure]
            if p.place > first and not inside[p.section] and not any(s in owners for s in p.section.lineage())
        ]
        if open_ones:
            best = max(
                open_ones, key=lambda p: (len(title.intersection(telling(p.section.title))), -abs(p.place - last))
            )
            owners[best.section] = [figure]


def _named(paragraph: Paragraph, titles: references.Titles[Figure]) -> list[Mark]:
    marks, found = [], list(titles.find(paragraph.text))
    said = set(words.fold(paragraph.text).split() if found else ())
    for offset, key in found:
        figure = min(references.nearby(titles.named[key], paragraph), key=lambda f: abs(f.place - paragraph.place))
        surname = words.name_parts(figure.facts.get("creator", ""))[0][-1:]
        is_sure = len(titles.named[key]) == 1 and (len(key) > 2 or not said.isdisjoint(surname))
        if is_sure or abs(figure.place - paragraph.place) <= (_TITLE_REACH if len(key) > 1 else _WINDOW):
            marks.append((offset, figure))
    return marks


class _Likeness:
    """How much of a caption a paragraph repeats, with the rare words counting most."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        self._words = {paragraph: set(_beginnings(paragraph.text)) for paragraph in paragraphs}
        counts = Counter(word for own in self._words.values() for word in own)
        self._rarity = {word: math.log((len(paragraphs) + 1) / count) for word, count in counts.items()}

    def of(self, figure: Figure, paragraph: Paragraph) -> float:
        title, rest = (
            set(_beginnings(text)) for text in (figure.facts.get("title", ""), f"{figure.caption} {figure.description}")
        )
        weights = {word: self._rarity.get(word, 0) ** 2 * (1 + (word in title)) for word in title | rest}
        return sum(weights[word] for word in self._words[paragraph].intersection(weights)) / max(
            sum(weights.values()), 1e-9
        )


def _beginnings(text: str) -> list[str]:
    """Six letters join "engraved" to "engraving", in German as in English."""
    return [stem[:6] for stem in telling(text.replace("(", " "))]


def _by_position(
    figure: Figure, pointing: set[Paragraph], book: Book, marks: dict[Paragraph, list[Mark]], likeness: _Likeness
) -> set[Paragraph]:
    """Add the paragraph that goes on from a reference. With none, take the likest near ones, or the neighbours."""
    if pointing:
        following = (
            book.paragraphs[p.place + 1]
            for p in pointing
            if p.place + 1 < len(book.paragraphs) and marks[p][-1][1] is figure
        )
        return {
            p
            for p in following
            if not marks[p] and p.section is book.paragraphs[p.place - 1].section and likeness.of(figure, p) >= 0.3
        }
    window = book.paragraphs[max(figure.place - _WINDOW, 0) : figure.place + _WINDOW]
    near = {p: likeness.of(figure, p) for p in window if p.is_prose and p.section is figure.section}
    scores = {
        p: (like + 0.05) / (1 + abs(p.place + 0.5 - figure.place) / 2)
        for p, like in near.items()
        if like or not marks[p]
    }
    return {paragraph for paragraph, score in scores.items() if score >= 0.85 * max(scores.values())}


def _name(figure: Figure) -> str:
    """Prefer what an edit is least likely to change: the figure's identifier, then its file's name, then its number."""
    anchors = [anchor.rpartition("#")[2] for anchor in figure.anchors]
    files = [
        PurePosixPath(image.source).stem
        for image in figure.images
        if PurePosixPath(image.source).stem not in image.location or not image.location.startswith("pictures/")
    ]
    numbers = [f"{series}-{number}" for series, number in figure.labels if number]
    names = anchors + (numbers + files if files and files[0].startswith("page-") else files + numbers)
    return next(filter(None, names), words.digest(figure.caption, figure.description, *figure.images[:1]))


def _work(figure: Figure, name: str) -> Work:
    caption = words.tidy(figure.caption)
    title, creator, date, medium, culture = (
        figure.facts.get(fact, "") for fact in ("title", "creator", "date", "medium", "culture")
    )
    work = Work(name, title, creator, date, medium, culture, figure.subjects, figure.images)
    work.original = [("figure", figure.markup or caption)]
    work.original += [("accession number", figure.facts["number"])] if "number" in figure.facts else []
    if title:
        work.passages.append(Passage("title", title, figure.citation))
    said = words.fold(f"{title} {creator} {date} {medium}")
    if not set(words.fold(captions.label(caption)[1]).split()) <= set(said.split()):
        work.passages.append(Passage("caption", caption, figure.citation))
    if words.fold(captions.label(figure.description)[1]) not in words.fold(f"{caption} {title}"):
        work.passages.append(Passage("caption", figure.description, figure.citation))
    return work
