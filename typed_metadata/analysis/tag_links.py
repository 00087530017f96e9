"""Linking a tag, once its sort is known: a common word to the sense that fits, and a name as in prose."""

from collections.abc import Callable

from .. import words
from ..records import Concept, Work
from ..tagging import FIELD, Verdict
from . import people, places, sorts
from .glossary import Glossary, Sense
from .lines import Line, Word
from .mentions import Mention, Wording
from .network import Array
from .sorts import LATER_SENSE, Sort

_MAX_RIVALS = 6
_ALIKE = (
    {"thing", "being", "form", "material"},
    {"idea", "occasion", "action", "technique"},
    {"style", "culture"},
    {"quality"},
)


def senses(phrase: str, glossary: Glossary) -> list[Sense]:
    """List the concepts that a phrase may well mean, the likeliest first."""
    every = glossary.senses(words.key(phrase)) if phrase else []
    first, _, rest = phrase.partition(" ")
    if sorts.listed().get(first) == "quality" and sorts.as_listed(rest):  # in AAT, "black cat" is a name of the fisher
        return [sense for sense in every if sense.traits["preferred"]]
    return [s for s in every if not (s.traits["aat"] and (s.traits["ruled out"] or s.traits["ordinary word"]))]


def concepts(
    tag: str, phrase: str, sort: Sort, sway: Callable[[Array], float], glossary: Glossary
) -> tuple[Concept | None, tuple[Concept, ...]]:
    """Give the sense that fits a sort best, as the other tags `sway` it, and its rivals."""
    if not (phrase and sort.kind):
        return None, ()
    every = glossary.senses(words.key(phrase))
    weights = {
        sense.concept: LATER_SENSE ** (i - (_sort_of(sense) == sort.name)) * sway(sense.vector)
        for i, sense in enumerate(each for each in senses(phrase, glossary) if _fits(each, phrase, sort))
    }
    first, best = next(iter(weights), None), max(weights, key=weights.__getitem__, default=None)
    if first and best and best.vocabulary != first.vocabulary and not words.qualifier(best.label):
        best = first  # the same sense, in the preferred vocabulary
    if words.qualifier(tag):
        best = next((sense.concept for sense in every if words.fold(sense.label) == words.fold(tag)), best)
    return best, tuple(sense.concept for sense in every if sense.concept != best)[:_MAX_RIVALS]


def _sort_of(sense: Sense) -> str:
    return sorts.of_sense(sense) or ("material" if sense.kind == "Material" else "")


def _fits(sense: Sense, phrase: str, sort: Sort) -> bool:
    own, listed = _sort_of(sense), sorts.ambiguous().get(sorts.as_listed(phrase), {})
    alike = next((group for group in _ALIKE if sort.name in group), None)
    if own in listed or not alike:
        return own == sort.name
    return own in alike or not (own or sense.traits["qualified"]) or (sense.rank == 0 and not listed)


def named(verdicts: list[Verdict], glossary: Glossary) -> list[Verdict]:
    """Link the people, places and buildings among a picture's tags, which help to tell each other from namesakes."""
    names = [_name(verdict.label, "Agent" if verdict.kind == "Agent" else "Place", glossary) for verdict in verdicts]
    people.link(names, Work(""), glossary)
    places.link(names, glossary)
    return [
        verdict._replace(concept=(name.same_as or name).concept or verdict.concept, rivals=tuple(name.rivals))
        for verdict, name in zip(verdicts, names, strict=True)
    ]


def _name(text: str, kind: str, glossary: Glossary) -> Wording:
    own = [
        Word(m.start(), m[0], words.fold_word(m[0]), words.stem(m[0]), "NNP", " ", True)
        for m in words.WORD.finditer(text)
    ]
    line = Line(FIELD, None, text, 0, len(text), own, glossary.meaning.of_label(text))
    mention = Mention(line, 0, len(own), is_name=True)
    return Wording(mention.key, [mention], glossary.senses(mention.key), kind)
