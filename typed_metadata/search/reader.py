"""Reading text for search: each sentence as a graph of words and as a vector of its meaning."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from threading import Lock
from typing import NamedTuple

import numpy as np

from ..analysis import models, sentences
from ..analysis.meaning import Meaning
from ..analysis.network import Array
from . import grammar
from .grammar import Word

SIZE = 384
_PIECES_PER_RUN = 2048
_LONGEST_TEXT = 100_000


class Line(NamedTuple):
    """A sentence of the text at the place `text` in a list."""

    text: int
    start: int
    end: int
    words: list[Word]


class Reading(NamedTuple):
    lines: list[Line]
    vectors: Array


class Reader:
    def __init__(self) -> None:
        import spacy

        self._nlp = spacy.load(models.grammar(), exclude=["ner", "senter"])
        self.meaning = Meaning()

    @cached_property
    def _dictionary(self) -> set[str]:
        lists = self._nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index", {})  # type: ignore[attr-defined]
        return {word for listed in lists.values() for word in listed}

    def is_word(self, word: str) -> bool:
        """Tell whether a word, or what it is a form of, is in spaCy's dictionary."""
        bases = re.fullmatch(r"(.+?)(?:e?s|ing|ed|er|est|ly)?", word)
        base = bases[1] if bases else word
        forms = {
            word,
            word[:-1] * word.endswith("s"),
            base,
            f"{base}e",
            re.sub("i$", "y", base),
            re.sub(r"(.)\1$", r"\1", base),
        }
        return self.is_common(word) or not self._dictionary.isdisjoint(forms)

    def is_common(self, word: str) -> bool:
        """Tell whether a word is common enough for the model to have it whole."""
        return self.meaning.rank(word) is not None

    def read(self, works: Sequence[Sequence[str]]) -> list[Reading]:
        """Read the texts of some works. A sentence that says nothing, such as "Untitled", is left out."""
        docs = iter(self._nlp.pipe((text[:_LONGEST_TEXT] for texts in works for text in texts), batch_size=64))
        every = [
            [
                Line(place, span.start_char, span.end_char, own)
                for place, doc in zip(range(len(texts)), docs, strict=False)
                for start, end in sentences.split(doc)
                if (span := doc.char_span(start, end, alignment_mode="expand")) and (own := grammar.graph(span))
            ]
            for texts in works
        ]
        pairs = zip(works, every, strict=True)
        vectors = self.embed([texts[line.text][line.start : line.end] for texts, lines in pairs for line in lines])
        ends = np.cumsum([len(lines) for lines in every])
        return list(map(Reading, every, np.split(vectors, ends[:-1])))

    def parse(self, text: str) -> list[Word]:
        return grammar.graph(self._nlp(text)[:], is_query=True)

    def in_context(self, text: str) -> tuple[Array, Array]:
        """Give the unit vector of a text, and that of each of its pieces."""
        (vectors,) = self.meaning.run([self.meaning.pieces(text)])
        return units(vectors.mean(axis=0)), units(vectors[1:-1])

    def embed(self, texts: Sequence[str]) -> Array:
        """Give unit vectors. Texts of one length go through the model together, so none needs padding."""
        by_length: defaultdict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        for place, text in enumerate(texts):
            pieces = self.meaning.pieces(text)
            by_length[len(pieces)].append((place, pieces))
        vectors = np.zeros((len(texts), SIZE), np.float32)
        for length, own in by_length.items():
            for start in range(0, len(own), step := _PIECES_PER_RUN // length):
                places, rows = zip(*own[start : start + step], strict=True)
                vectors[list(places)] = self.meaning.run(rows).mean(axis=1)
        return units(vectors)


def units(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)


_loading, _loaded = Lock(), cache(Reader)


def reader() -> Reader:
    with _loading:
        return _loaded()


def read(works: Sequence[Sequence[str]]) -> list[Reading]:
    return reader().read(works)
