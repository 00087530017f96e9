"""A concept's place in its vocabulary, and the kind that follows from it."""

import re
from collections.abc import Callable, Iterable

import ontology

from .. import words
from ..records import Concept

Lookup = Callable[[str], Concept | None]


def path(concept: Concept, lookup: Lookup) -> list[Concept]:
    """Follow the preferred parents, nearest first. A cycle ends the path."""
    found = {concept.uri: concept}
    while concept.parents and (parent := lookup(concept.parents[0])) and parent.uri not in found:
        found[parent.uri] = concept = parent
    return list(found.values())[1:]


def with_ancestors(uris: Iterable[str], lookup: Lookup) -> dict[str, Concept]:
    """Gather these concepts and everything above them, by any parent."""
    found: dict[str, Concept] = {}
    waiting = list(uris)
    while waiting:
        if (uri := waiting.pop()) not in found and (concept := lookup(uri)):
            found[uri] = concept
            waiting += concept.parents
    return found


def describe(concept: Concept, lookup: Lookup) -> str:
    """Say what tells a concept from others of its name: its dates, its type of place, or its parents."""
    line = path(concept, lookup)
    if concept.form == "place":
        sort = lookup(concept.place_type) if concept.place_type else None
        whereabouts = ", ".join(above.label for above in line if above.form == "place")
        parts = [words.bare(sort.label) if sort else "", max(concept.details, whereabouts, key=len)]
    elif concept.form == "concept":
        shown = [_as_step(above) for above in (line if len(line) < 5 else [*line[:3], None, line[-1]])]
        parts = [concept.notation, " › ".join(reversed(shown))]
    else:
        is_dated = concept.form == "person" and (concept.born or concept.died) and not re.search(r"\d", concept.details)
        parts = [concept.details, f"{concept.born or ''}–{concept.died or ''}" if is_dated else ""]
    return " · ".join(filter(None, parts)) or concept.details


def _as_step(concept: Concept | None) -> str:
    """Name a step of a path. A guide term stands in angle brackets, as Getty prints it."""
    label = words.bare(concept.label).strip("<>").removesuffix(" Facet") if concept else "…"
    return f"<{label}>" if concept and concept.form == "guide" and label[:1].islower() else label


def kind(concept: Concept, lookup: Lookup) -> str:
    """Give the ontology's kind for a concept, or "" where its vocabulary does not tell."""
    if named := {"person": "Agent", "group": "Agent", "place": "Place"}.get(concept.form):
        return named
    anchors = ontology.model().anchors
    line = [concept, *path(concept, lookup)]
    uris = [each.uri for each in line] + list(line[-1].parents[:1])
    found = next((anchors[uri] for uri in uris if uri in anchors), "")
    # AAT files cultures among its styles, and tells them apart only in the qualifier.
    return "Culture" if found == "Style" and words.qualifier(concept.label).startswith("culture") else found
