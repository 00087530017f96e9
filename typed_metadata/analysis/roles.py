"""Giving a candidate its role. The ontology's table says which roles are open to it, and the wording picks one."""

import math
from collections.abc import Mapping

import ontology

from .candidates import Candidate

# What else a concept of each kind can be in a sentence: "this bowl" is the work, and a "marble floor" is a thing shown.
_READINGS = {
    "Object": ("WorkForm", "Material"),
    "Being": ("Idea",),
    "WorkForm": ("Object", "Technique"),
    "Material": ("Object",),
    "Technique": ("Activity",),
    "Activity": ("Technique", "Idea"),
    "Idea": ("Object", "Style"),
    "Quality": ("Motif",),
    "Style": ("Culture",),
    "Culture": ("Style", "Being"),
    "Agent": ("Maker",),
    "Place": ("Origin",),
}


def options(candidate: Candidate) -> dict[str, str]:
    """Give the roles that the candidate's sentences allow, each with the kind that it would take the concept for."""
    model = ontology.model()
    sources = candidate.sources
    if named := [mention for mention in sources if mention.line.place == "creator"]:
        return {model.role(candidate.kind, *named[0].line.categories): candidate.kind}
    categories = dict.fromkeys(
        category for mention in sources if mention.is_of_work() for category in mention.line.categories
    )
    found: dict[str, str] = {}
    for kind in (candidate.kind, *_READINGS.get(candidate.kind, ())):
        for category in categories:
            found.setdefault(model.role(kind, category), kind)
    found.pop(ontology.CONTEXT, None)
    return found


def choose(candidate: Candidate, chances: Mapping[str, float]) -> tuple[str, str]:
    """Give the likeliest role that is open to the candidate, and the kind that goes with it."""
    open_roles = options(candidate)
    role = max(open_roles, key=lambda role: chances.get(role, -math.inf), default=ontology.CONTEXT)
    return role, open_roles.get(role, candidate.kind)
