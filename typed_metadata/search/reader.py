"""Reading text for search: each sentence as a graph of words and as a vector of its meaning."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import tokenizers

from ..analysis import models, sentences
from ..analysis.meaning import Meaning
from ..analysis.network import Array
from . import grammar
from .grammar import Word

SIZE = 384
_PIECES, _PIECES_PER_RUN = 128, 2048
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
        import onnxruntime
        import spacy

        self._nlp = spacy.load(models.grammar(), exclude=["ner", "senter"])
        tokenizer_file, model_file = (models.meaning() / name for name in models.MEANING_FILES)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # processes share the work better
        self._model = onnxruntime.InferenceSession(model_file, options, providers=["CPUExecutionProvider"])
        self._tokenizer = tokenizers.Tokenizer.from_file(str(tokenizer_file)).compile()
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
        return self._tokenizer.token_to_id(word) is not None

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
        return grammar.graph(self._nlp(text)[:])

    def pieces(self, text: str) -> list[int]:
        """Give the first pieces of a text, between the model's marks for a beginning and an end."""
        pieces: list[int] = self._tokenizer.encode(text[:2000], padding=None, truncation=None).ids
        return pieces[:-1][: _PIECES - 1] + pieces[-1:]

    def _run(self, rows: Sequence[list[int]]) -> Array:
        ids = np.array(rows, np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(self._model.run(None, feed)[0])

    def in_context(self, text: str) -> tuple[Array, Array]:
        """Give the unit vector of a text, and that of each of its pieces."""
        (vectors,) = self._run([self.pieces(text)])
        return units(vectors.mean(axis=0)), units(vectors[1:-1])

    def embed(self, texts: Sequence[str]) -> Array:
        """Give unit vectors. Texts of one length go through the model together, so none needs padding."""
        by_length: defaultdict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        for place, text in enumerate(texts):
            pieces = self.pieces(text)
            by_length[len(pieces)].append((place, pieces))
        vectors = np.zeros((len(texts), SIZE), np.float32)
        for length, own in by_length.items():
            for start in range(0, len(own), step := _PIECES_PER_RUN // length):
                places, rows = zip(*own[start : start + step], strict=True)
                vectors[list(places)] = self._run(rows).mean(axis=1)
        return units(vectors)


def units(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)


@cache
def reader() -> Reader:
    return Reader()


def read(works: Sequence[Sequence[str]]) -> list[Reading]:
    return reader().read(works)
