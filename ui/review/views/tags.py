"""The page of the collection's free tags, and its actions."""

from typing import Any

from typed_metadata import Project
from typed_metadata.tagging import MIN_DECISIONS, Used, tag_key

from . import many

Data = dict[str, Any]
PAGE_SIZE = 50


def page(project: Project, place: Data, reviewer: str) -> Data:
    tags, text = project.tags, place.get("find", "")[:200].strip()
    counts, listed = tags.counts(text), set(map(tag_key, tags.lists))
    counts = [each for each in counts if tag_key(each[0]) in listed] if place.get("listed") else counts
    start = min(many.choices(project, place, 0)["start"], max(len(counts) - 1, 0) // PAGE_SIZE * PAGE_SIZE)
    return {
        "tags": list(map(_row, tags.used(counts[start : start + PAGE_SIZE]))),
        "start": start,
        "size": PAGE_SIZE,
        "total": len(counts),
        "listed": len(listed),
        "decisions": MIN_DECISIONS,
    }


def _row(used: Used) -> Data:
    verdict, concept = used.verdict, used.verdict.concept
    return {
        "tag": verdict.tag,
        "works": used.works,
        "listed": used.listed,
        "visible": verdict.is_visible,
        "role": verdict.role if verdict.gives_term else None,
        "reason": verdict.reason,
        "concept": concept and {"label": concept.label, "vocabulary": concept.vocabulary, "note": concept.note},
    }


def act(project: Project, action: Data, reviewer: str) -> str | None:
    match action:
        case {"do": "list tag", "tag": str(tag), "visible": True | False | None as is_visible}:
            project.tags.set_visible(tag, is_visible)
            return "Saved. Press Propose to apply it."
    return None
