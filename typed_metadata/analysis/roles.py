"""Giving a candidate its role. The ontology's table says which roles are open to it, and the wording picks one."""

from collections.abc import Mapping

import ontology

from .candidates import Candidate
from .lines import Line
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
_PLAUSIBLE_FROM = 0.1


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
    categories = {category for mention in sources if mention.is_of_work() for category in mention.line.categories}
    best, best_chance = (ontology.CONTEXT, candidate.kind), 0 if candidate.is_in_record else _PLAUSIBLE_FROM
    for kind in (candidate.kind, *readings.get(candidate.kind, ())):
        for category in categories:
            if (chance := chances.get(role := model.role(kind, category), 0)) > best_chance:
                best, best_chance = (role, kind), chance
    return best
