"""A work's text as lines of tagged words. A line is a sentence, or a field of the record."""

import calendar
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from .. import language, words
from ..errors import UnavailableError
from ..records import Passage, Work
from . import asides, lexicon, models, sentences
from .meaning import Meaning
from .network import Array

_CALENDAR = {name.lower() for name in (*calendar.month_name, *calendar.day_name, "BCE")}
FUNCTION_WORDS = frozenset(STOP_WORDS) - {"back", "front", "side", "top", "bottom", "well", "name", "part"} | _CALENDAR
_COMMON_ENDING = re.compile(r"(?:ing|ed|ly|tions?|ness|ments?|ful|ous|ive)$")
_POINTER = re.compile(r"(?i:fig(?:ure)?|pl(?:ate)?|no|cat|fol|ill|p)s?\.? ?(?:\d|[IVX]+\b)")  # no fig, and no cat
_FIELDS = ("medium", "culture")

Usage = dict[str, list[int]]
"""How often each stem stood in lower case in the training texts, and how often capitalized in mid-sentence."""


@dataclass(slots=True)
class Word:
    """`gap` is the text between the word before and this one. A `proper` word is capitalized for its own sake."""

    start: int
    text: str
    folded: str
    stem: str
    tag: str
    gap: str
    proper: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(slots=True, eq=False)
class Line:
    """`place` is a passage's kind or a field's name. `asides` are the stretches that are not about the work."""

    place: str
    passage: Passage | None
    source: str
    start: int
    end: int
    words: list[Word]
    vector: Array
    tokens: NDArray[np.uint64] = field(default_factory=lambda: np.zeros((0, 3), np.uint64))
    asides: list[tuple[int, int]] = field(default_factory=list)
    categories: tuple[str, ...] = ()
    chances: tuple[float, ...] = ()

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]


class Parser:
    def __init__(self, meaning: Meaning, usage: Usage) -> None:
        self._meaning, self._usage = meaning, usage
        try:
            self._nlp = spacy.load(
                models.grammar(), exclude=["parser", "senter", "ner", "lemmatizer", "attribute_ruler"]
            )
        except OSError as error:
            raise UnavailableError(
                f"{models.grammar()} is not a spaCy model. Correct or unset {models.GRAMMAR_SETTING}."
            ) from error

    def parse(self, works: Sequence[Work]) -> list[list[Line]]:
        """Give each work's lines: those of its passages in order, and then its medium and culture."""
        works = [_in_english(work) for work in works]
        prose = {p.text: None for work in works for p in work.passages if p.kind != "title"}
        docs = self._tag(prose)
        lines = [
            [line for p in work.passages if p.kind != "title" for line in self._prose(p, docs[p.text])]
            for work in works
        ]
        capitals = [_capitals(own) for own in lines]
        headings = [list(_headings(work)) for work in works]
        cased = [
            [text if place == "culture" else self._in_sentence_case(text, seen) for place, _, text in own]
            for own, seen in zip(headings, capitals, strict=True)
        ]
        docs = self._tag({text: None for own in cased for text in own})
        for own, seen, heads, texts in zip(lines, capitals, headings, cased, strict=True):
            for line in own:
                self._mark_proper(line, seen)
            for (place, passage, source), text in zip(heads, texts, strict=True):
                (line,) = self._lines(place, passage, source, docs[text], [(0, len(source))])
                for word in line.words:
                    word.proper = text[word.start].isupper()
                line.asides = asides.of_title(source) if passage else []
                own.insert(0 if passage else len(own), line)
        return lines

    def _tag(self, texts: dict[str, None]) -> dict[str, Doc]:
        return dict(zip(texts, self._nlp.pipe(texts, batch_size=24), strict=True))

    def _prose(self, passage: Passage, doc: Doc) -> list[Line]:
        lines = self._lines(passage.kind, passage, passage.text, doc, sentences.split(doc))
        if not all(own for _, own in passage.references):
            for line, own in zip(lines, asides.find(passage, [(line.start, line.end) for line in lines]), strict=True):
                line.asides = own
        for line in lines if passage.kind == "caption" else ():
            line.asides += asides.of_caption(passage.text, line.start, line.end)
        return lines

    def _lines(
        self, place: str, passage: Passage | None, text: str, doc: Doc, spans: list[tuple[int, int]]
    ) -> list[Line]:
        table: Any = doc.to_array(["IDX", "NORM", "SHAPE", "TAG"])
        offsets, tags, strings = table[:, 0].tolist(), table[:, 3].tolist(), self._nlp.vocab.strings
        lines = []
        for start, end in spans:
            found, after = [], start
            for match in words.WORD.finditer(text, start, end):
                word, at = match[0], match.start()
                if _POINTER.match(text, at):
                    continue
                tag = strings[tags[bisect_right(offsets, at) - 1]]
                found.append(Word(at, word, words.fold_word(word), words.stem(word), tag, text[after:at]))
                after = match.end()
            tokens = table[bisect_left(offsets, start) : bisect_left(offsets, end), 1:]
            lines.append(Line(place, passage, text, start, end, found, self._meaning.of(text[start:end]), tokens))
        return lines

    def _is_name(self, word: str, capitals: Counter[str]) -> bool:
        """Judge a word whose capital tells nothing, by the rest of the text and then by general usage."""
        stem = words.stem(word)
        if (folded := words.fold_word(word)) in FUNCTION_WORDS:
            return capitals[stem] > 0 and len(word) > 2 and folded not in _CALENDAR
        if capitals[stem]:
            return capitals[stem] > 0
        if self._usage.get(stem):
            return is_usual_name(stem, self._usage)
        return not _COMMON_ENDING.search(word.lower()) and not (
            stem in lexicon.entries() and stem in lexicon.implications()
        )

    def _in_sentence_case(self, text: str, capitals: Counter[str]) -> str:
        def recase(match: re.Match[str]) -> str:
            word = match[0]
            keep = word[0].isupper() and (
                self._is_name(word, capitals) or (len(word) == 1 and text[match.end() :][:1] == ".")
            )
            cased = (word.capitalize() if word.isupper() else word) if keep else word.lower()
            return cased if len(cased) == len(word) else word

        return words.WORD.sub(recase, text)

    def _mark_proper(self, line: Line, capitals: Counter[str]) -> None:
        for i, word in enumerate(line.words):
            if word.text[0].isupper() or word.text[2:3].isupper():  # as in d'Este
                if _capital_tells(i, word):
                    word.proper = word.folded not in FUNCTION_WORDS or _is_part_of_name(line.words, i)
                else:
                    word.proper = self._is_name(word.text, capitals)


def is_usual_name(stem: str, usage: Usage) -> bool:
    """Tell whether writing about art mostly gives a word a capital."""
    lower, capitalized = usage.get(stem, (0, 0))
    return capitalized > 2 * lower


def _in_english(work: Work) -> Work:
    """Leave out passages in other languages. Where all the prose is in one, so are the title and the medium."""
    english = [passage for passage in work.passages if not language.is_foreign(passage.text)]
    if any(p.kind != "title" for p in work.passages) and all(p.kind == "title" for p in english):
        return replace(work, passages=[], medium="", culture="")
    return replace(work, passages=english)


def _headings(work: Work) -> Iterator[tuple[str, Passage | None, str]]:
    """Give the short texts that are often written with every word capitalized."""
    yield from (("title", passage, passage.text) for passage in work.passages if passage.kind == "title")
    yield from ((name, None, getattr(work, name)) for name in _FIELDS if getattr(work, name))


def _capital_tells(position: int, word: Word) -> bool:
    return (
        position > 0
        and word.gap[-2:] not in (": ", "- ", ' "', " “", " '")
        and not (len(word.text) > 3 and word.text.isupper())
    )


def _is_part_of_name(line: list[Word], i: int) -> bool:
    """Tell whether a function word is an initial, or a surname as in "Thomas More"."""
    word, rest = line[i], line[i + 1 : i + 2]
    if len(word.text) == 1:
        return any(after.gap[0] == "." for after in rest)
    ends_run = not any(after.gap == " " and after.text[0].isupper() for after in rest)
    follows_name = line[i - 1].proper and word.gap == " " and word.text.istitle()
    return follows_name and ends_run and word.tag in ("NNP", "CD") and word.folded not in _CALENDAR


def _capitals(lines: list[Line]) -> Counter[str]:
    """Count for each stem how much more often the paragraphs capitalize it in mid-sentence than not."""
    balance: Counter[str] = Counter()
    for line in lines:
        for i, word in enumerate(line.words if line.place == "paragraph" else ()):
            if word.text[0].islower():
                balance[word.stem] -= 2
            elif _capital_tells(i, word):
                balance[word.stem] += 1
    return balance
