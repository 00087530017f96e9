"""Giving a candidate its role. The ontology's table says which roles are open to it, and the wording picks one."""

from collections.abc import Mapping

import numpy as np

import ontology

from .. import words
from .candidates import Candidate
from .lines import Line
from .meaning import Meaning
from .mentions import Mention
from .network import Array
from .traits import PICTURES

Readings = dict[str, tuple[str, ...]]

# What else a concept of each kind can be in a sentence: "this bowl" is the work, and a "marble floor" a thing shown.
_READINGS: Readings = {
    "Object": ("WorkForm", "Material"),
    "Being": ("Idea",),
    "WorkForm": ("Object", "Technique"),
    "Material": ("Object", "WorkForm"),
    "Technique": ("Activity",),
    "Activity": ("Technique", "Idea"),
    "Idea": ("Object", "Style"),
    "Quality": ("Motif",),
    "Style": ("Culture",),
    "Culture": ("Style", "Being"),
    "Agent": ("Maker",),
    "Place": ("Origin",),
}
_FORMS = (" print", " photograph", " painting", " drawing")
_PLAUSIBLE_FROM = 0.1
_SHOWN_FROM = 0.4
_SENTENCES_READ = 4


def features(candidates: list[Candidate], traits: Array, meaning: Meaning) -> Array:
    """Add to each candidate's traits the meaning of its label and of its sentences."""
    labels = [meaning.of_label(words.bare(candidate.label)) for candidate in candidates]
    sentences = [[mention.line.vector for mention in each.sources[:_SENTENCES_READ]] for each in candidates]
    return np.column_stack([traits, labels, [sum(own) / len(own) for own in sentences]])


def readings(lines: list[Line]) -> Readings:
    """Narrow the readings by the record: it may name the maker, or show that the work is a picture of things."""
    found = dict(_READINGS)
    if any(line.place == "creator" and line.categories == ("Biographic",) for line in lines):
        del found["Agent"]
    if any(word.stem in PICTURES for line in lines if line.place in ("medium", "caption") for word in line.words):
        found["Object"] = ("Material",)
    return found


def choose(candidate: Candidate, readings: Readings, chances: Mapping[str, float]) -> tuple[str, str]:
    """Give the likeliest role that the candidate's sentences allow, and the kind that it takes the concept for."""
    model, sources = ontology.model(), candidate.sources
    if named := [mention for mention in sources if mention.line.place == "creator"]:
        return model.role(candidate.kind, *named[0].line.categories), candidate.kind
    sources = [mention for mention in sources if mention.is_of_work()]
    categories = {category for mention in sources for category in mention.line.categories}
    is_shown = chances.get("depicts", 0) >= _SHOWN_FROM and any(mention.line.passage for mention in sources)
    plausible = _PLAUSIBLE_FROM * (1 - chances[ontology.CONTEXT])
    best, best_chance = (ontology.CONTEXT, candidate.kind), 0 if candidate.is_in_record else plausible
    for kind in _kinds(candidate, readings):
        for role in (model.role(kind, category) for category in categories):
            if role != ontology.CONTEXT and (is_shown or role != "depicts") and chances.get(role, 0) > best_chance:
                best, best_chance = (role, kind), chances[role]
    return best


def _kinds(candidate: Candidate, readings: Readings) -> list[str]:
    """Give what a candidate may be taken for, less what its place in the record rules out."""
    kinds = [candidate.kind, *readings.get(candidate.kind, ())]
    if "medium" in candidate.places and candidate.kind != "Technique" and words.key(candidate.label).endswith(_FORMS):
        return ["WorkForm"]
    if candidate.kind == "Agent" and all(map(_is_credited, candidate.sources)):
        return kinds[1:]
    if candidate.places == {"title"} and not candidate.concept:
        return kinds[:1] + [kind for kind in kinds[1:] if kind != "Maker"]
    return kinds


def _is_credited(name: Mention) -> bool:
    """In a title, "Poems by Anna Example" does not show her, and "Sebastian Tended by Irene" does."""
    before = name.line.words[: name.first]
    is_passive = len(before) > 1 and before[-2].folded.endswith(("ed", "en", "wn"))
    return name.line.place == "title" and name.before == "by" and not is_passive


def of_idea(candidate: Candidate) -> str:
    """Give the role that the candidate's sentences allow to an abstraction."""
    sources = (mention for mention in candidate.sources if mention.is_of_work())
    return ontology.model().role("Idea", *(category for mention in sources for category in mention.line.categories))
