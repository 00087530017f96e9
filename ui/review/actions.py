"""Carrying out what the reviewer did on the page."""

from dataclasses import replace
from typing import Any

from typed_metadata import LimnerError, Project

from . import jobs


def perform(project: Project, action: dict[str, Any]) -> dict[str, Any]:
    """Make one decision, and say how it went."""
    desk = project.review(action["work"], seconds=action.get("seconds"), token=action["token"])
    message = "Saved"
    try:
        match action:
            case {"do": "accept", "term": term}:
                desk.accept(term)
            case {"do": "reject", "term": term}:
                desk.reject(term)
            case {"do": "role", "term": term, "role": role}:
                desk.set_role(term, role)
            case {"do": "categories", "term": term, "categories": categories}:
                desk.set_categories(term, categories)
            case {"do": "sense", "term": term, "uri": uri}:
                desk.choose_sense(term, uri)
            case {"do": "add", "uri": uri, "label": label, "role": role}:
                desk.add_term(uri=uri, label=label, role=role)
            case {"do": "sentence", "passage": passage, "offset": offset, "categories": categories}:
                desk.set_sentence_categories(passage, offset, categories)
            case {"do": "learn"}:
                jobs.start(jobs.learn, project.folder)
                message = ""
            case {"do": "vocabularies"}:
                jobs.start(jobs.add_vocabularies, project.folder)
                message = ""
            case {"do": "ask", "text": text}:
                failures = project.vocabularies.ask(text)
                return {"message": " ".join(failures), "failed": bool(failures)}
            case {"do": "keep", "term": term, "reason": reason}:
                replace(desk, reason=reason).keep(term)
            case {"do": "undo"}:
                undone = desk.undo()
                message = (
                    f"Undid the last change to “{undone.label[:60]}”" if undone else "Nothing to undo on this work"
                )
            case _:
                return {"message": "The page is out of date. Reload it.", "failed": True}
    except LimnerError as error:
        return {"message": str(error), "failed": True}
    return {"message": message, "failed": False}
