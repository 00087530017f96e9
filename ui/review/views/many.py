"""The gallery, and the view by term."""

from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from typed_metadata import Filter, Project
from typed_metadata.records import ACCEPTED, PROPOSED, Work
from typed_metadata.review import state, together

from .. import pictures

Data = dict[str, Any]
PAGE_SIZE = 24


def filter_of(place: Data) -> Filter:
    """Read a filter from the page's address. What makes no sense there is left out."""
    given: Data = {}
    for field in fields(Filter):
        with suppress(ValueError, KeyError):
            given[field.name] = {"source": int, "least_score": float}.get(field.name, str)(place[field.name][:200])
    return Filter(**given)


def addressed(project: Project, place: Data, reviewer: str) -> tuple[Work, Data]:
    """Give the work that the address names, or else the reviewer's last or the first, and its place among the works."""
    latest = (decision.work for decision in project.activity(reviewer, 1))
    work = project.work(next(key for key in (place.get("work"), *latest, project.key_at(1)) if key and key in project))
    (position, count), wanted = project.position(work.key), filter_of(place)
    return work, {
        "key": work.key,
        "title": work.title,
        "position": position,
        "count": count,
        "previous": project.together.beside(wanted, work.key, -1),
        "next": project.together.beside(wanted, work.key, 1),
    }


def _start(place: Data) -> int:
    return int(place["start"][:9]) if place.get("start", "").isdecimal() else 0


def choices(project: Project, place: Data, total: int) -> Data:
    names = {*project.last_proposed_with, *project.vocabulary_names} - {"starter"} or {"aat", "tgn", "ulan", "lcsh"}
    sources = list(project.together.sources().items())
    return {
        "sources": sources,
        "vocabularies": [*sorted(names), "local"],
        "start": _start(place),
        "size": PAGE_SIZE,
        "total": total,
    }


def _bulk(terms: list[tuple[str, str]]) -> Data:
    return {"count": len(terms), "works": len({work for work, _ in terms}), "mark": together.mark(terms)}


def gallery(project: Project, place: Data, reviewer: str) -> Data:
    wanted, cards = filter_of(place), []
    progress = project.together.progress(wanted)
    for work in map(project.work, project.together.works(wanted, _start(place), PAGE_SIZE)):
        settled = sum(term.status == ACCEPTED for term in work.terms)
        flags = [flag for flag in state.flags(work) if ":" not in flag]
        cards.append(
            pictures.card(work)
            | {"creator": work.creator, "status": state.progress(work), "accepted": settled, "flags": flags}
        )
    # Counted only when asked for: it may be every term there is.
    bulk = _bulk(project.together.undecided(wanted)) if place.get("count") else None
    return choices(project, place, sum(progress.values())) | {"cards": cards, "progress": progress, "bulk": bulk}


def by_term(project: Project, place: Data, reviewer: str) -> Data:
    wanted = filter_of(place)
    concepts = project.together.concepts(replace(wanted, concept=""), place.get("find", ""))
    terms = project.together.terms(wanted) if wanted.concept else []
    cards, chosen = [], None
    for key, term_key, _ in terms[_start(place) :][:PAGE_SIZE]:
        work = project.work(key)
        for term in (term for term in work.terms if term.key == term_key):
            span = next(iter(term.evidence), None)
            quote = {"sentence": span and work.sentence(span), "words": span and span.words, "reason": term.reason}
            cards.append(
                pictures.card(work)
                | quote
                | {"term": term.key, "status": term.status, "score": term.score, "role": term.role}
            )
            concept = project.concept(term.uri) if term.uri else None
            chosen = {"label": term.label, "uri": term.uri, "about": concept and project.vocabularies.describe(concept)}
    bulk = _bulk([(work, term) for work, term, status in terms if status == PROPOSED])
    listed = [each._asdict() for each in concepts]
    return choices(project, place, len(terms)) | {
        "concepts": listed,
        "cards": cards,
        "chosen": chosen,
        "bulk": bulk,
        "rules": project.rules,
    }
