"""What the pages show, as plain data."""

import getpass
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import ontology
from typed_metadata import LimnerError, Project, vocabularies

from .. import jobs, pictures
from ..workspace import Workspace
from . import captions, finder, many, results, search, setup, study, tags, translation, work

Data = dict[str, Any]

_PAGES: dict[str, Callable[[Project, Data, str], Data]] = {
    "work": work.page,
    "gallery": many.gallery,
    "terms": many.by_term,
    "tags": tags.page,
    "captions": captions.page,
    "translation": translation.page,
    "search": search.page,
    "second": study.second_look,
    "label": study.labelling,
    "agreement": study.agreement,
    "activity": study.activity,
    "import": setup.importing,
    "vocabularies": setup.vocabularies,
    "sparql": results.sparql,
    "export": results.exports,
}
_WITHOUT_WORKS = ("import", "vocabularies")


def answer(workspace: Workspace, request: Data, member: str | None, outcomes: Data) -> Data:
    """Do what a request asks and has not been done yet, and give what it wants to see."""
    from ..actions import perform

    data: Data = {"sent": request.get("sent"), "outcomes": {}}  # the component hears nothing unless some data differs
    if not request:
        return data
    place, reviewer = request["place"], member or " ".join(request["reviewer"].split()) or getpass.getuser()
    for action in request["actions"]:
        if action["token"] not in outcomes:
            outcomes[action["token"]] = perform(workspace, action, reviewer)
        data["outcomes"][action["token"]] = outcomes[action["token"]]
    for token in outcomes.keys() - data["outcomes"].keys():
        del outcomes[token]
    try:
        with workspace.project(place.get("project", "")) as project:
            data["job"] = jobs.status(project)  # before the view is read, so that "done" comes with the new terms
            if request["wantsView"]:
                has_works = project.exists and bool(project.key_at(1))
                page = place.get("page", "work")
                page = (
                    page
                    if page in _PAGES and (has_works or page in _WITHOUT_WORKS)
                    else "work"
                    if has_works
                    else "import"
                )
                data |= {"page": page, "view": _PAGES[page](project, place, reviewer)}
                data["frame"] = {
                    "reviewer": reviewer,
                    "isTeam": bool(member),
                    "project": project.folder.name,
                    "hasWorks": has_works,
                    "translates": has_works and bool(project.translations.choice),
                }
            if request["wantsModel"]:
                model = ontology.model()
                data["model"] = {
                    name: list(map(asdict, getattr(model, name).values())) for name in ("categories", "roles")
                }
                data["model"] |= {"projects": workspace.names(), "usual": vocabularies.USUAL}
            data["search"] = request["search"] and finder.found(project, request["search"])
            data["pictures"] = [(each, pictures.of(project, *each)) for each in request["pictures"][:12]]
    except LimnerError as error:
        data["problem"] = str(error)
    return data
