"""Learning to guess a tag's sort from its meaning: from the listed words, and from names and terms in the vocabularies.

By itself, which is much quicker than all the training: python -m training.tags typed_metadata/weights
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from typed_metadata import words
from typed_metadata.analysis import sorts, visibility
from typed_metadata.analysis.glossary import Glossary
from typed_metadata.analysis.meaning import Meaning
from typed_metadata.analysis.network import Network
from typed_metadata.learning import fitting
from typed_metadata.records import Concept
from typed_metadata.storage import packing
from typed_metadata.vocabularies import Vocabularies, shelf

from . import texts

_PLACES, _PEOPLE, _TERMS = 900, 500, 1500


def _fullest(vocabulary: str, form: str, count: int) -> list[Concept]:
    with closing(sqlite3.connect(shelf.path(vocabulary))) as index:
        rows = index.execute("SELECT concept FROM concepts ORDER BY fullness DESC, uri LIMIT ?", (3 * count,))
        return [concept for (row,) in rows if (concept := packing.concept(row)).form == form][:count]


def _from_vocabularies(glossary: Glossary) -> Iterator[tuple[str, str]]:
    """The lists have few of the rare words that the guess is for."""
    yield from ((words.fold_label(place.label), "place") for place in _fullest("tgn", "place", _PLACES))
    yield from ((words.fold_label(person.label), "person") for person in _fullest("ulan", "person", _PEOPLE))
    for concept in _fullest("aat", "concept", _TERMS):
        senses = glossary.senses(words.label_key(concept.label))
        if len(senses) == 1 and (sort := sorts.of_sense(senses[0])):
            yield words.fold_label(concept.label), sort


def fit(glossary: Glossary) -> Network:
    examples = {phrase: sort for phrase, sort in _from_vocabularies(glossary) if phrase.count(" ") < 3}
    examples = {phrase: sort for phrase, sort in examples.items() if not sorts.as_listed(phrase)} | sorts.listed()
    rows = np.array([visibility.features(phrase, glossary.meaning) for phrase in examples])
    labels = np.array(list(examples.values()))
    return fitting.layered(rows, labels, sorted(set(labels)), epochs=40, decay=0.03)


def learn(folder: Path) -> None:
    with Vocabularies(["aat"]) as aat:
        fit(Glossary(aat, Meaning(), Network.load(folder / "kinds.npz"), {})).save(folder / "sorts.npz")


if __name__ == "__main__":
    texts.index_vocabularies()
    learn(Path(sys.argv[1]))
