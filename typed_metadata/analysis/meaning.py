"""Texts as vectors, so that likeness of meaning is a dot product.

Running the embedding model over every sentence would cost more than all the other steps together. So it embeds each
of its word pieces once, and a text's vector is the weighted mean of its pieces' vectors.
"""

import json
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers

from .. import folders, words
from ..progress import Progress, silent
from . import models
from .network import Array

_PIECES_PER_BATCH, _MOST_PIECES = 256, 128


def prepare(progress: Progress = silent) -> tuple[Path, Path]:
    """Give the tokenizer's file and the file of word-piece vectors, which is made on first use."""
    tokenizer_file, model_file = (models.meaning(progress) / name for name in models.MEANING_FILES)
    vectors_file = folders.models() / f"word-pieces-{words.digest(models.chosen()[1])}.npy"
    if not vectors_file.exists():
        with folders.replacing(vectors_file) as draft:
            np.save(draft, _embed_pieces(tokenizer_file, model_file, progress))
    return tokenizer_file, vectors_file


def _tokenizer(file: Path) -> Any:
    """Read one that neither pads nor cuts. The translation extra holds tokenizers at 0.23, which has no `compile`."""
    whole = json.loads(file.read_bytes()) | {"padding": None, "truncation": None}
    tokenizer: Any = tokenizers.Tokenizer.from_str(json.dumps(whole))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def _session(model_file: Path, threads: int = 0) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(model_file, options, providers=["CPUExecutionProvider"])


def _run(session: Any, pieces: Sequence[list[int]]) -> Array:
    ids = np.array(pieces, np.int64)
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return np.asarray(session.run(None, feed)[0])


def _embed_pieces(tokenizer_file: Path, model_file: Path, progress: Progress) -> Array:
    session = _session(model_file)
    tokenizer = _tokenizer(tokenizer_file)
    opening, closing = tokenizer.encode("").ids
    count, batches = tokenizer.get_vocab_size(), []
    for start in range(0, count, _PIECES_PER_BATCH):
        progress("Preparing the meaning model (once)", start, count)
        numbers = range(start, min(start + _PIECES_PER_BATCH, count))
        batches.append(_run(session, [[opening, i, closing] for i in numbers]).mean(axis=1))
    vectors = np.concatenate(batches)
    vectors -= vectors.mean(axis=0)
    # The pieces are numbered by frequency, after the single characters. The commonest say least.
    rank = np.maximum(np.arange(count) - (tokenizer.token_to_id("the") or 0), 0)
    return np.asarray(vectors * np.log(rank + 2)[:, None], dtype=np.float32)


class Meaning:
    def __init__(self) -> None:
        tokenizer_file, vectors_file = prepare()
        self._tokenizer = _tokenizer(tokenizer_file)
        self._vectors: Array = np.asarray(np.load(vectors_file, mmap_mode="r"))
        self.of_label = lru_cache(30_000)(self.of)

    def of(self, text: str) -> Array:
        """Give a text's unit vector."""
        pieces = self._tokenizer.encode(text[:5000], add_special_tokens=False).ids
        return unit(self._vectors[pieces].sum(axis=0))

    @cached_property
    def _model(self) -> Any:
        return _session(models.meaning() / list(models.MEANING_FILES)[1], threads=1)

    def pieces(self, text: str) -> list[int]:
        """Give the first pieces of a text, between the model's marks for a beginning and an end."""
        pieces: list[int] = self._tokenizer.encode(text[:2000]).ids
        return pieces[:-1][: _MOST_PIECES - 1] + pieces[-1:]

    def run(self, texts: Sequence[list[int]]) -> Array:
        """Run the model itself on the pieces of equally long texts, and give a vector for each piece."""
        return _run(self._model, texts)

    def of_whole(self, phrase: str) -> Array:
        """Give a few words' vector from the model. That is slow, but better than the pieces' mean for a rare word."""
        return unit(self.run([self.pieces(phrase[:100])])[0].mean(axis=0))

    def rank(self, word: str) -> int | None:
        """Give a word's place among the model's words, the commonest first, if it is one of them."""
        rank: int | None = self._tokenizer.token_to_id(word)
        return rank


def unit(vector: Array) -> Array:
    return vector / np.float32(max(float(vector @ vector) ** 0.5, 1e-9))
