"""Finding where a paragraph points to a figure: by a link, by its number, or by its title."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from ... import words
from . import captions
from .book import Figure, Paragraph
from .captions import NAME_OF_SERIES, NUMBER

Named = TypeVar("Named")
Mark = tuple[int, Figure]

_JOINER = r"(?:,? (?:and|und|u\.|&|to|through|bis) |, ?| ?[–-] ?)"
_REFERENCE = re.compile(
    rf"\b{NAME_OF_SERIES}({NUMBER}(?:{_JOINER}{NUMBER})*)"
    r"|[(\[](?:see )?(\d{1,4}[.–-]\d{1,4})[)\]]|\b(frontispiece)",
    re.I,
)
# What stands before the number of a figure in another book, or of an object in a museum.
_ELSEWHERE = re.compile(
    r"(?:\bpp?\. ?[\d–-]+|\b(?:vol|op|loc)\. ?\w+\.?|\b(?:inv|acc)\.|\(\d{4}\)"
    r"|\b(?!(?:in|by|of|from|about|around|circa|before|after|since|until) )"
    r"(?-i:[A-ZÀ-Þ])[\w'’-]+(?: et al\.)? \d{4}),? $",
    re.I,
)
_LONGEST_RANGE = 30
_NEARBY = 20
_SMALL_WORDS = set(words.key("the a an of and with in at on by from to for or der die das und von mit").split())


def numbered(paragraphs: list[Paragraph], figures: list[Figure]) -> dict[Paragraph, list[Mark]]:
    """For each paragraph, find where it points to which figure by a link or a number."""
    anchored = {anchor: figure for figure in reversed(figures) for anchor in figure.anchors}
    labelled: defaultdict[tuple[str, str], list[Figure]] = defaultdict(list)
    parts: defaultdict[tuple[str, str], list[Figure]] = defaultdict(list)
    for figure in figures:
        for series, number in figure.labels:
            labelled[series, number].append(figure)
            parts[series, _whole(number)].append(figure)
    found = {}
    for paragraph in paragraphs:
        marks = [(offset, anchored[target]) for offset, target in paragraph.links if target in anchored]
        links = [offset for offset, _ in marks]
        for reference in _REFERENCE.finditer(paragraph.text):
            start = reference.start()
            if _ELSEWHERE.search(paragraph.text[max(start - 40, 0) : start]):
                continue
            series = "frontispiece" if reference[4] else captions.SERIES[(reference[1] or "fig").lower()]
            numbers = list(_numbers(_listed(reference), series, labelled)) or [""]
            if len(numbers) == 1 and bisect_left(links, start - 1) < bisect_left(links, reference.end()):
                continue  # the link knows better
            for number in numbers:
                if same := labelled.get((series, number)) or labelled.get((series, _whole(number))):
                    marks.append((start, _nearest(same, paragraph)))
                elif series == "no" and (entries := labelled.get((series, number.partition(".")[0]))):
                    marks += [(start, figure) for figure in entries if figure.entry]  # cat. 2.1 is a view of cat. 2
                else:
                    marks += [(start, figure) for figure in parts.get((series, number), ())]
        found[paragraph] = marks
    return found


def _listed(reference: re.Match[str]) -> str:
    """Give a reference's numbers. After a singular, one that counts a noun is prose: "In Fig. 1, 2 men stand"."""
    listed = reference[2] or reference[3] or ""
    is_singular = re.match(r"(?:fig|figure|pl|plate)\b", reference[0], re.I)
    goes_on = re.fullmatch(r" [a-z]", reference.string[reference.end() :][:2])
    return re.sub(r", \d+$", "", listed) if is_singular and goes_on else listed


def _whole(number: str) -> str:
    return re.sub(r"(?<=\d)[a-z]$", "", number)


def _nearest(figures: list[Figure], paragraph: Paragraph) -> Figure:
    """Where each chapter numbers its figures afresh, the one in this chapter is meant."""
    around = set(paragraph.section.lineage())
    return min(
        nearby(figures, paragraph),
        key=lambda f: (-len(around.intersection(f.section.lineage())), abs(f.place - paragraph.place)),
    )


def nearby(figures: list[Figure], paragraph: Paragraph) -> list[Figure]:
    """Of some figures in the book's order, give the few on each side of a paragraph."""
    at = bisect_left(figures, paragraph.place, key=lambda figure: figure.place)
    return figures[max(at - _NEARBY, 0) : at + _NEARBY]


def _numbers(text: str, series: str, labelled: dict[tuple[str, str], list[Figure]]) -> Iterator[str]:
    """Give the numbers in a reference. "2-24" is one figure's number if there is such a figure, or else a range."""
    for part in re.split(r",? (?:and|und|u\.|&) |, ?", text) if text else ():
        ends = [captions.number(end) for end in re.split(r" ?[–-] ?| (?:to|through|bis) ", part)]
        if (series, captions.number(part)) in labelled or len(ends) != 2:
            yield captions.number(part)
            continue
        (chapter, _, first), last = ends[0].rpartition("."), ends[1].rpartition(".")[2]
        last = first[: max(len(first) - len(last), 0)] + last  # 123-25
        is_range = first.isdigit() and last.isdigit() and 0 < int(last) - int(first) < _LONGEST_RANGE
        yield from (f"{chapter}.{n}".lstrip(".") for n in range(int(first), int(last) + 1)) if is_range else ends


def telling(title: str) -> tuple[str, ...]:
    """Give the words by which a title is known."""
    return tuple(stem for stem in words.key(words.bare(title)).split() if stem not in _SMALL_WORDS)


class Titles(Generic[Named]):
    """Finds titles in prose, where they stand with their capitals.

    One of fewer than `plain_from` telling words must follow "the", "his", a name's "'s" or a quotation mark.
    """

    def __init__(self, titled: Iterable[tuple[str, Named]], plain_from: int = 2) -> None:
        self._plain_from = plain_from
        self.named: defaultdict[tuple[str, ...], list[Named]] = defaultdict(list)
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for title, thing in titled:
            if key := telling(title):
                self.named[key].append(thing)
                self._lengths[key[0]].add(len(key))

    def find(self, text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Give the offset and the telling words of each title."""
        found = [
            (word, stem) for word in words.WORD.finditer(text) if (stem := words.stem(word[0])) not in _SMALL_WORDS
        ]
        stems, after = tuple(stem for _, stem in found), 0
        for i, (word, stem) in enumerate(found):
            for length in (
                sorted(self._lengths.get(stem, ()), reverse=True) if i >= after and word[0][0].isupper() else ()
            ):
                key = stems[i : i + length]
                if len(key) == length and key in self.named:
                    last = found[i + length - 1][0]
                    is_titled = length >= self._plain_from or re.search(
                        r"(?:\b(?i:the)|\bhis|\bher|[’']s) [\"“]?$|[\"“]$",
                        text[max(word.start() - 6, 0) : word.start()],
                    )
                    if (
                        is_titled
                        and (length > 2 or not last[0].islower())
                        and not re.search(r"[a-z]{3}[.;] ", text[word.start() : last.end()])
                    ):
                        after = i + length
                        yield word.start(), key
                        break
