"""Carrying out what the reviewer did on the page."""

import base64
import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from typed_metadata import LimnerError, Project
from typed_metadata.records import Passage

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
            case {"do": "rate", "passage": passage, "useful": useful}:
                desk.rate(passage, useful)
            case {"do": "detach", "passage": passage}:
                desk.detach(passage)
            case {"do": "attach", "text": text, "citation": citation}:
                desk.paste(text, citation)
            case {"do": "document", "name": name, "content": content}:
                desk.attach(_document(name, content))
            case {"do": "match", "number": number, "same": is_same}:
                project.settle(number, is_same=is_same)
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


def _document(name: str, content: str) -> list[Passage]:
    from typed_metadata import reading

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / (re.sub(r"[^\w .()-]", "_", name)[-100:].lstrip(". ") or "document")
        file.write_bytes(base64.b64decode(content))
        try:
            return reading.document(file)
        except LimnerError as error:
            raise type(error)(str(error).replace(str(file), name)) from error
