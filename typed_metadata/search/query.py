"""A description as it is searched for: its spelling mended, parsed, and each word with its kin."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .. import words
from ..analysis.network import Array
from ..vocabularies import Vocabularies
from ..vocabularies.search import one_slip_from
from . import grammar, thesaurus
from .grammar import Word
from .index import Index
from .reader import SIZE, reader
from .thesaurus import Link

_SAME, _NARROWER, _BROADER = 1.0, 0.9, 0.5


class Query(NamedTuple):
    """For each of the `words`: how rare it is, its vector, and the keys that may stand for it, with how well.

    `pieces` are the model's vectors for the text piece by piece, each with its share of the whole.
    """

    text: str
    vector: Array
    words: list[Word]
    rarities: Array
    vectors: Array
    kin: list[dict[str, float]]
    own_kin: list[set[str]]
    pieces: Array
    piece_shares: Array

    def spelling(self, place: int) -> str:
        return self.text[self.words[place].start : self.words[place].end]


def understood(text: str, index: Index, vocabularies: Vocabularies, links: Sequence[Link]) -> Query:
    own, wanted = reader().parse(text), text
    for word in (word for word in reversed(own) if word.is_denied):  # the model would take "no dog" for a dog
        wanted = wanted[: word.start] + wanted[word.end :]
    vector, pieces = reader().in_context(wanted)
    kin: list[dict[str, float]] = [{} for _ in own]
    own_kin: list[set[str]] = [set() for _ in own]
    phrases = [([place], text[word.start : word.end]) for place, word in enumerate(own)]
    phrases += [([place, place + 1], phrase) for place, phrase in grammar.pairs(own, text)]
    for places, phrase in phrases:
        linked = list(thesaurus.linked(phrase, links))
        found = {thesaurus.key_of(other): _NARROWER if steps else _SAME for other, steps in linked}
        chosen = set(found) if len(linked) > 1 else set()
        for other, steps in linked if own[places[-1]].sort == grammar.THING or chosen else ():
            for key, strength in _kin(other, index, vocabularies):
                found[key] = max(found.get(key, 0), min(strength, _NARROWER if steps else _SAME))
        for place in places:
            kin[place] |= found
            own_kin[place] |= chosen
    size = index.size
    rarities = [math.log((size + 1) / (max(map(index.frequency, {word.key, word.lemma})) + 0.5)) for word in own]
    vectors = np.array([reader().meaning.of_label(word.lemma) for word in own], np.float32).reshape(-1, SIZE)
    scale = math.log(2 * size + 2)  # so that weights hold for a collection of any size
    weights = np.array(rarities, np.float32) / scale + 0.1
    weights[[word.is_denied for word in own]] = 0
    of_pieces = {
        piece: weight
        for word, weight in zip(own, weights.tolist(), strict=True)
        for piece in reader().meaning.pieces(text[word.start : word.end])[1:-1]
    }
    shares = np.array([of_pieces.get(piece, 0.1) for piece in reader().meaning.pieces(wanted)[1:-1]], np.float32)
    return Query(text, vector, own, weights, vectors, kin, own_kin, pieces, shares / max(shares.sum(), 1e-9))


def _kin(phrase: str, index: Index, vocabularies: Vocabularies) -> Iterator[tuple[str, float]]:
    """Give the collection's words for the same thing, for any kind of it, and for what it is itself a kind of."""
    for sense in thesaurus.senses(phrase, vocabularies):
        yield from ((key, _NARROWER if steps else _SAME) for key, steps in index.kin(sense.uri))
        for parent in [each for each in vocabularies.path(sense) if each.form == "concept"][:1]:
            yield from ((key, _BROADER) for key, _ in index.kin(parent.uri, 0))


def mended(text: str, index: Index, vocabularies: Vocabularies, links: Sequence[Link]) -> str:
    """Mend each word that nobody knows, if it is one slip from a word of the collection, or else from a common one."""
    linked = {key for link in links for key in words.key(f"{link.word} {link.other}").split()}

    def is_known(word: str) -> bool:
        key = words.stem(word)
        return reader().is_word(word) or key in linked or vocabularies.begins(key) or bool(index.frequency(key))

    def mend(found: re.Match[str]) -> str:
        if is_known(word := words.fold_word(found[0])):
            return found[0]
        spellings = [*one_slip_from(word), *(word + letter for letter in "adeghklnrsty")]
        weights = {each: (index.frequency(words.stem(each)) * 2 + reader().is_common(each)) for each in spellings}
        # People seldom miss the first letter, and often a vowel or a doubling.
        best = max(
            weights, key=lambda each: weights[each] * 10 ** ((each[0] == word[0]) + (_bones(each) == _bones(word)))
        )
        return best if weights[best] else found[0]

    return re.sub(r"\b[^\W\d_]{4,30}\b", mend, text)


def _bones(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", re.sub("[aeiouy]", "", word))
