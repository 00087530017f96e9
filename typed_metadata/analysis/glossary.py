"""What the vocabularies and the lexicon say of some words, before any context is known."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

import ontology

from .. import outdated, words
from ..records import Concept
from ..vocabularies import Vocabularies
from . import lexicon
from .lines import Usage, is_usual_name
from .meaning import Meaning, unit
from .network import Array, Network

NAMED = ("Agent", "Maker", "Place")


@dataclass(slots=True, eq=False)
class Sense:
    """A concept that some words may mean. `rank` is its place among their usual senses, if it is one of them.

    `ancestors` are its `path` less the guide terms.
    """

    concept: Concept
    label: str
    kind: str
    path: list[Concept]
    ancestors: list[Concept]
    vector: Array
    rank: int | None
    traits: dict[str, float]


class Glossary:
    def __init__(self, vocabularies: Vocabularies, meaning: Meaning, guesser: Network, usage: Usage) -> None:
        self.usage = usage
        self.vocabularies, self.meaning, self._guesser = vocabularies, meaning, guesser
        self.begins = lru_cache(300_000)(self._begins)
        self.labelled = lru_cache(60_000)(vocabularies.labelled)
        self.senses = lru_cache(30_000)(self._senses)
        self.guess = lru_cache(60_000)(self._guess)

    def _begins(self, key: str) -> bool:
        return self.vocabularies.begins(key) or key in outdated.CURRENT

    def knows(self, key: str) -> bool:
        return bool(self.labelled(key)) or key in outdated.CURRENT

    def commonness(self, stem: str) -> float:
        """Give how often a word is written in lower case, from 0 to 1."""
        lower, capitalized = self.usage.get(stem, (0, 0))
        return lower / (lower + capitalized + 1)

    def is_usual_name(self, stem: str) -> bool:
        return is_usual_name(stem, self.usage)

    def _guess(self, label: str) -> tuple[str, float]:
        """Guess the kind, and the worth as an index term from 0 to 1, from a label's meaning alone."""
        *kinds, worth = self._guesser.chances(label_features(label, self.meaning)[None])[0].tolist()
        return self._guesser.outputs[kinds.index(max(kinds))], worth

    def _senses(self, key: str) -> list[Sense]:
        """List the concepts with such a label, people and places apart, the likeliest first."""
        if key in outdated.CURRENT:
            return [sense for sense in self.senses(outdated.CURRENT[key]) if _is_of_people(sense)]
        labels: dict[Concept, str] = {}
        for label, concept in self.labelled(key):
            if concept.form == "concept" and "--" not in label:
                labels.setdefault(concept, label)
        entry = lexicon.entries().get(key)
        preferred = min((concept.vocabulary for concept in labels), key=self.vocabularies.preference, default="")
        senses = [self._sense(concept, label, entry, preferred) for concept, label in labels.items()]
        senses.sort(
            key=lambda s: (
                s.rank is None,
                s.rank,
                s.traits["ruled out"],
                -s.traits["preferred"],
                s.traits["order"],
                s.traits["qualified"],
            )
        )
        usual = next((sense.kind for sense in senses if sense.kind and sense.rank == 0), "")
        for sense in senses:
            if not sense.kind:  # a flat list, such as LCSH
                sense.kind = usual if usual and not sense.traits["qualified"] else self.guess(sense.concept.label)[0]
        return senses[:10]

    def _sense(self, concept: Concept, label: str, entry: lexicon.Entry | None, preferred: str) -> Sense:
        path = self.vocabularies.path(concept)
        ancestors = [above for above in path if above.form != "guide"]
        rank = entry.senses.index(concept.uri) if entry and concept.uri in entry.senses else None
        is_aat = concept.vocabulary == "aat"
        gloss = " ".join([concept.label, *(words.bare(above.label) for above in ancestors[:2])])
        traits = {
            "usual": rank == 0,
            "second": rank == 1,
            "rare": (rank or 0) > 1,
            "ruled out": bool(entry) and is_aat and rank is None,
            "ordinary word": bool(entry and entry.senses[0] == "-"),
            "in lexicon": bool(entry),
            "aat": is_aat,
            "order": concept.vocabulary != preferred,
            "preferred": label == concept.label,
            "qualified": not is_aat and bool(words.qualifier(label)),
            "inverted": ", " in words.bare(label),
            "capitalized": is_aat and label[0].isupper(),
            "inner capital": any(word[0].isupper() for word in words.bare(label).split()[1:]),
            "variants": math.log1p(min(concept.variants_in_prose, 12)),
            "depth": len(ancestors) / 5,
            "like label": float(
                self.meaning.of_label(words.bare(label)) @ self.meaning.of_label(words.bare(concept.label))
            ),
        }
        kind = self.vocabularies.kind(concept)
        return Sense(concept, label, kind, path, ancestors, self.meaning.of(gloss), rank, traits)


def _is_of_people(sense: Sense) -> bool:
    is_current = not outdated.occurs_in(words.label_key(sense.concept.label))
    return is_current and (sense.kind in ("Culture", "Style", "Being") or not sense.traits["aat"])


def label_features(label: str, meaning: Meaning) -> Array:
    """Describe a label by its meaning, leaning on its last word, and by its ending."""
    last = words.natural(label).rpartition(" ")[2]
    ending = [last.endswith(suffix) for suffix in ("ing", "ed", "s", "ism", "er", "ion", "an", "ic")]
    return np.concatenate([unit(meaning.of_label(label) + meaning.of_label(last)), 0.3 * np.array(ending, np.float32)])


@lru_cache
def one_of(value: str, choices: tuple[str, ...]) -> tuple[bool, ...]:
    return tuple(value == choice for choice in choices)


def kind_features(kind: str) -> tuple[bool, ...]:
    return one_of(kind, ontology.model().kinds)
