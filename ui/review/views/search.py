"""The search page, and what can be done on it."""

from contextlib import suppress
from threading import Thread
from typing import Any

from typed_metadata import InputError, Project
from typed_metadata.progress import Progress

from ...wording import counted, verdict_on
from .. import jobs, pictures, workspace

Data = dict[str, Any]
RESULTS, BRANCHES = 24, 40
_LANE = "search"


def page(project: Project, place: Data, reviewer: str) -> Data:
    from typed_metadata.search.reader import reader

    search, scope = project.search, {name: place.get(name, "") for name in ("category", "role")}
    own = {"links": [(link.word, link.other, str(link)) for link in search.links], "trials": search.last_trials}
    if not search.is_nearly_current():
        is_stuck = jobs.status(project, _LANE).get("failed") and not place.get("again")
        if not is_stuck and not jobs.status(project)["running"]:  # new proposals would outdate the index
            with suppress(InputError):  # it has begun
                jobs.start(_prepare, project, _LANE)
        return own | {"preparing": jobs.status(project, _LANE)}
    if not place.get("q"):  # the models load while the cataloger types
        Thread(target=reader, daemon=True).start()
    concept, like, text = (place.get(name, "") for name in ("concept", "like", "q"))
    if like:
        sought, results = "", search.like(like, RESULTS)
    else:
        limit = RESULTS * min(int(place["pages"][:2]), 10) if place.get("pages", "").isdecimal() else RESULTS
        sought, results = search.find(text[:1000], limit, concept=concept, as_typed=bool(place.get("typed")), **scope)
    return own | {
        "sought": sought,
        "model": like and (project.work(like).title or like),
        "cards": [
            pictures.card(project.work(each.key)) | each._asdict() | {"title": each.title or each.id}
            for each in results
        ],
        "hasMore": not like and bool(results) and len(results) % RESULTS == 0 and len(results) < 10 * RESULTS,
        "path": search.path(concept),
        "branches": search.branches(concept, **scope)[:BRANCHES],
    }


def _prepare(project: Project, report: Progress) -> str:
    project.search.prepare(report)
    return ""


def act(project: Project, action: Data, reviewer: str) -> str | None:
    match action:
        case {"do": "link words", "word": word, "other": other, "broader": is_broader}:
            project.search.add_link(word, other, is_broader=bool(is_broader))
        case {"do": "unlink words", "word": word, "other": other}:
            project.search.remove_link(word, other)
        case {"do": "score queries" | "learn queries" as step, "name": name}:
            from typed_metadata.search import known

            pairs = known.with_answers(workspace.uploaded(project, name))

            def job(project: Project, report: Progress) -> str:
                learned = step == "learn queries" and project.search.learn(pairs, report)
                lesson = f"Learned from {counted(learned, 'example')}, so this score flatters. " * bool(learned)
                return lesson + verdict_on(project.search.score(pairs, report))

            jobs.start(job, project)
            return ""
        case _:
            return None
    return "Saved"
