"""Giving each sentence one or two categories, from its words, its meaning, its neighbours and its position."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy import sparse
from spacy.strings import StringStore

import ontology

from ..records import Passage, Work, sentence_key
from .lines import Line, Parser
from .network import Network

BUCKETS = 1 << 15
_SECOND_FROM = 0.25
_PROPER_NOUN = np.uint64(StringStore().add("NNP"))
_ADAPTING_STEPS, _PULL_BACK = 60, 0.2
_OF_PLACE = {"title": "ImgContent", "medium": "Implementation", "culture": "HistContxt", "creator": "Biographic"}


class Correction(NamedTuple):
    """The categories that a cataloger gave the sentence at an offset of a paragraph."""

    paragraph: str
    offset: int
    categories: Sequence[str]


def features(lines: Sequence[Line]) -> sparse.csr_array:
    """Describe sentences that stand in the order of their passages."""
    dense, buckets = [], []
    for _, group in groupby(lines, lambda line: id(line.passage)):
        vectors = [line.vector for line in group]
        whole, nothing, last = np.mean(vectors, axis=0), 0 * vectors[0], len(vectors) - 1
        for i, vector in enumerate(vectors):
            before, after = vectors[i - 1] if i else nothing, vectors[i + 1] if i < last else nothing
            position = np.array([i == 0, i == last, i / (last + 1)], np.float32)
            dense.append(np.concatenate([vector, 0.2 * (before + after) + 0.4 * whole, 0.3 * position]))
    for line in lines:
        word, shape, tag = line.tokens.T
        word = np.where(tag == _PROPER_NOUN, tag, word)  # who is named says nothing of the category
        pairs = [first[:-1] * np.uint64(31) + second[1:] for first, second in ((word, word), (word, tag), (tag, word))]
        buckets.append(np.unique(np.concatenate([word, shape, tag, word[:2] * np.uint64(7), *pairs]) % BUCKETS))
    sizes = np.array([len(own) for own in buckets])
    values = np.repeat(1.5 / np.sqrt(sizes), sizes).astype(np.float32)
    grams = sparse.csr_array(
        (values, np.concatenate(buckets).astype(np.int32), [0, *sizes.cumsum()]), (len(lines), BUCKETS)
    )
    return sparse.hstack([sparse.csr_array(np.array(dense)), grams], format="csr")


def categorize(lines: Sequence[Line], network: Network) -> None:
    """Label each line. A title or field has the category of its place."""
    if sentences := [line for line in lines if line.place not in _OF_PLACE]:
        for line, chances in zip(sentences, network.shares(features(sentences)).tolist(), strict=True):
            line.chances, line.categories = tuple(chances), likeliest(chances, network.outputs)
    for line in lines:
        if line.place in _OF_PLACE:
            assign(line, (_OF_PLACE[line.place],))


def adapted(network: Network, corrections: Sequence[Correction], parser: Parser) -> Network:
    """Move the weights a little towards corrected sentences, so that sentences like them follow."""
    parsed = parser.parse([Work("", passages=[Passage("paragraph", each.paragraph)]) for each in corrections])
    lines = [(line, each) for each, own in zip(corrections, parsed, strict=True) for line in own]
    corrected = [i for i, (line, each) in enumerate(lines) if line.start <= each.offset < line.end]
    if not corrected:
        return network
    rows = features([line for line, _ in lines])[corrected]
    wanted = np.array([[name in lines[i][1].categories for name in network.outputs] for i in corrected], np.float32)
    wanted /= wanted.sum(axis=1, keepdims=True)
    ((original, biases),) = network.layers
    moved = Network([(original, biases)], network.outputs)
    step = np.float32(1 / max(abs(rows @ rows.T).sum(axis=1)))  # small enough for any number of like sentences
    for _ in range(_ADAPTING_STEPS):
        weights = moved.layers[0][0]
        moved.layers = [
            (weights + step * (rows.T @ (wanted - moved.shares(rows)) - _PULL_BACK * (weights - original)), biases)
        ]
    return moved


def likeliest(chances: Sequence[float], names: Sequence[str]) -> tuple[str, ...]:
    (_, first), (chance, second) = sorted(zip(chances, names, strict=True), reverse=True)[:2]
    return (first, second) if chance >= _SECOND_FROM and ontology.OTHER not in (first, second) else (first,)


def correct(lines: Sequence[Line], corrections: Mapping[str, tuple[str, ...]]) -> None:
    """Put a cataloger's categories in place of the model's."""
    for line in lines if corrections else ():
        if line.passage and (chosen := corrections.get(sentence_key(line.text))):
            assign(line, chosen)


def assign(line: Line, categories: tuple[str, ...]) -> None:
    line.categories = categories
    line.chances = tuple(float(name in categories) for name in ontology.model().categories)
