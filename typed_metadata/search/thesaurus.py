"""Which words mean the same as others, or something narrower: by the vocabularies, and by a team's own links."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import words
from ..analysis import lexicon
from ..records import Concept
from ..vocabularies import Vocabularies, hierarchy
from . import grammar

_SENSES = 2
HEADINGS = {
    (uri := f"heading:{name}"): Concept(uri, label, "", "guide")
    for name, label in (("agents", "Named people and bodies"), ("places", "Named places"), ("others", "Other terms"))
}


class Link(NamedTuple):
    """That a word means the same as another, or that the other is broader."""

    word: str
    other: str
    is_broader: bool = False

    def __str__(self) -> str:
        return f"{self.word} {'is a kind of' if self.is_broader else 'means the same as'} {self.other}"


def senses(phrase: str, vocabularies: Vocabularies) -> list[Concept]:
    """Give what a word usually means: in each vocabulary its usual sense, or its few senses."""
    key = words.key(phrase)
    found = dict.fromkeys(c for _, c in vocabularies.labelled(key) if c.form == "concept" and "--" not in c.label)
    entry = lexicon.entries().get(key)
    if entry and entry.senses:
        usual = filter(None, [vocabularies.concept(entry.senses[0])])
        return [*usual, *(c for c in found if _is_kingdom(c) or (c.vocabulary != "aat" and words.key(c.label) == key))]
    return list(found) if len(found) <= _SENSES else [c for c in found if words.key(c.label) == key]


def _is_kingdom(concept: Concept) -> bool:
    """AAT files species apart from the everyday "animals" and "plants"."""
    return words.qualifier(concept.label) == "kingdom"


def above(concept: Concept, lookup: hierarchy.Lookup) -> dict[str, int]:
    """Give a concept and its ancestors, each with the number of steps up to it."""
    steps, level = {concept.uri: 0}, [concept]
    while level:
        new = {uri: steps[each.uri] + 1 for each in level for uri in each.parents if uri not in steps}
        steps |= new
        level = list(filter(None, map(lookup, new)))
    return steps


def filed(concept: Concept, lookup: hierarchy.Lookup) -> Concept:
    """File a concept that has nothing above it under a heading, so that the top of the hierarchy is short."""
    if concept.form == "guide" or any(map(lookup, concept.parents)):
        return concept
    name = {"person": "agents", "group": "agents", "place": "places"}.get(concept.form, "others")
    return concept._replace(parents=(f"heading:{name}",))


def key_of(phrase: str) -> str:
    """Give the key under which the index has a phrase. Of a long one it has only the last two words."""
    return "".join([key for key in map(grammar.joined, phrase.split()) if key][-2:])


def linked(phrase: str, links: Sequence[Link]) -> Iterator[tuple[str, int]]:
    """Give the phrases that a team's links lead to from this one, each with how many steps narrower it is."""
    found, waiting = {key_of(phrase)}, [(phrase, 0)]
    while waiting:
        yield (current := waiting.pop(0))
        for link in links:
            for start, end in [(link.other, link.word), *[(link.word, link.other)] * (not link.is_broader)]:
                if key_of(start) == key_of(current[0]) and key_of(end) not in found:
                    found.add(key_of(end))
                    waiting.append((end, current[1] + link.is_broader))
