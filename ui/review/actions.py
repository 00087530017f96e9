"""Carrying out what the reviewer did on a page."""

import math
from dataclasses import replace
from typing import Any

from typed_metadata import InputError, LimnerError, Project, folders, vocabularies
from typed_metadata.review.desk import Desk

from ..wording import counted, for_pages
from . import captioning, jobs, workspace
from .views import search, tags, translation
from .views.many import filter_of

Action = dict[str, Any]
# A list may replace another of its name, which other projects use, and a backup has what no page shows.
_FOR_THE_OWNER = ("remove vocabulary", "add list", "back up")


def perform(projects: workspace.Workspace, action: Action, reviewer: str) -> dict[str, Any]:
    """Do one thing, and say how it went."""
    try:
        if projects.is_shared and action["do"] in _FOR_THE_OWNER:
            raise InputError("On a team's server, that is for its owner to do. Ask whoever runs it.")
        with projects.project(action["project"]) as project:
            pages = (search.act, tags.act, translation.act)
            for handle in (_on_files, _on_results, _on_vocabularies, _on_project, *pages, _on_work):
                if (outcome := handle(project, action, reviewer)) is not None:
                    return outcome if isinstance(outcome, dict) else {"message": outcome, "failed": False}
        raise InputError("The page is out of date. Reload it.")
    except (LimnerError, OSError) as error:
        return {"message": for_pages(error), "failed": True}


def _on_files(project: Project, action: Action, reviewer: str) -> str | dict[str, Any] | None:
    match action:
        case {"do": "upload", "name": name, "offset": offset, "size": size, "content": content}:
            workspace.receive(project, name, offset, size, content)
        case {"do": "download", "name": name, "offset": offset}:
            return {"message": "", "content": workspace.piece(project, name, offset)}
        case {"do": "columns", "names": names, "columns": columns, "worksheet": worksheet}:
            paths = [workspace.uploaded(project, name) for name in names]
            layouts = project.columns(*paths, columns=columns, worksheet=worksheet or None)
            return {"message": "", "layouts": [(layout.path.name, layout.columns) for layout in layouts]}
        case {"do": "import", "names": names, "columns": columns, "pictures": has_pictures}:
            options = {
                "columns": columns,
                "clash": action["clash"] if action["clash"] in ("update", "separate") else None,
                "combine_rows": bool(action["combine"]),
                "worksheet": action["worksheet"] or None,
                "images": [project.folder / folders.UPLOADS] * has_pictures,
            }
            jobs.start(jobs.import_files([workspace.uploaded(project, name) for name in names], options), project)
        case {"do": "sample"}:
            jobs.start(jobs.import_sample, project)
        case _:
            return None
    return ""


def _on_results(project: Project, action: Action, reviewer: str) -> str | dict[str, Any] | None:
    match action:
        case {"do": "export", "format": format, "place": place, "proposed": include_proposed, "columns": pairs}:
            options = {name: action[name] for name in ("each", "quote", "profile", "separator", "file")}
            columns = {header: ",".join(role for role, own in pairs if own == header) for _, header in pairs}
            options |= {"works": filter_of(place), "include_proposed": include_proposed, "columns": columns}
            jobs.start(jobs.export(format, options), project)
            return ""
        case {"do": "back up"}:
            jobs.start(jobs.back_up, project)
            return ""
        case {"do": "addresses", "base": base, "licence": licence}:
            project.licence = licence
            project.base = base
            return "Saved"
        case {"do": "query", "id": id, "query": query, "proposed": include_proposed, "download": download}:
            from . import queries

            try:
                outcome = queries.ask(project, id, query, include_proposed=include_proposed, download=download)
            except LimnerError as error:
                outcome = {"problem": str(error)}
            return {"message": ""} | outcome
    return None


def _on_vocabularies(project: Project, action: Action, reviewer: str) -> str | None:
    match action:
        case {"do": "add vocabularies", "names": names} if set(names) <= set(vocabularies.PUBLISHED):
            jobs.start(
                jobs.fill_vocabularies(names, lambda name, report: vocabularies.add(name, None, report)), project
            )
        case {"do": "add list", "name": name, "file": file}:
            path = workspace.uploaded(project, file)
            jobs.start(
                jobs.fill_vocabularies([name], lambda name, report: vocabularies.add(name, path, report)), project
            )
        case {"do": "update vocabulary", "name": name}:
            jobs.start(jobs.fill_vocabularies([name], vocabularies.update), project)
        case {"do": "remove vocabulary", "name": name}:
            if project.exists and name in project.vocabulary_names:
                project.use_vocabularies(each for each in project.vocabulary_names if each != name)
            vocabularies.remove(name)
        case {"do": "use vocabularies", "names": names}:
            project.use_vocabularies(names)
            return "Saved. Press Propose to use them."
        case {"do": "follow" | "keep all" as how, "uri": uri}:
            for change in (change for change in project.vocabulary_changes(failures=[]) if change.uri == uri):
                (project.follow if how == "follow" else project.keep)(change, reviewer)
            return "Saved"
        case {"do": "ask", "text": text}:
            if failures := project.vocabularies.ask(text):
                raise InputError(" ".join(failures))
        case _:
            return None
    return ""


def _on_project(project: Project, action: Action, reviewer: str) -> str | None:
    match action:
        case {"do": "propose"}:
            jobs.start(jobs.propose, project)
            return ""
        case {"do": "learn"}:
            jobs.start(jobs.learn, project)
            return ""
        case {"do": "decide all", "place": place, "mark": mark, "accept": accept}:
            how = {"accept": accept, "reviewer": reviewer, "batch": action["token"]}
            count = project.together.decide_as_counted(filter_of(place), mark, **how)
            return f"{'Accepted' if accept else 'Rejected'} {counted(count, 'term')}. U takes that back."
        case {"do": "undo last"}:
            count = project.together.undo(reviewer, action["token"])
            return f"Undid {counted(count, 'decision')}" if count else "Nothing to undo"
        case {"do": "rule", "uri": uri, "label": label, "words": words}:
            project.add_rule(uri=uri or "", label=label, meant_by=words)
        case {"do": "remove rule", "rule": rule}:
            for own in (own for own in project.rules if list(own) == rule):
                project.remove_rule(own)
            return "Removed. Press Propose to bring back what it took away."
        case {"do": "match", "number": number, "same": is_same}:
            project.settle(number, is_same=is_same)
        case {"do": "draw works", "count": count}:
            return f"Added {counted(project.study.add_works(count), 'item')} to label"
        case {"do": "label", "item": item, "labels": labels, "purpose": purpose}:
            project.study.label(item, reviewer, labels, purpose, _seconds(action))
        case _:
            return None
    return "Saved"


def _seconds(action: Action) -> float | None:
    seconds = action.get("seconds")
    return seconds if isinstance(seconds, int | float) and 0 <= seconds < math.inf else None


def _on_work(project: Project, action: Action, reviewer: str) -> str | None:
    how = {"seconds": _seconds(action), "reason": action.get("reason", ""), "token": action["token"]}
    desk: Desk = replace(project.review(action.get("work", ""), reviewer, **how), trail=action.get("trail", ())[-20:])
    match action:
        case {"do": "accept" | "reject" | "keep" as verdict, "term": term}:
            getattr(desk, verdict)(term)
        case {"do": "accept first", "terms": terms}:
            desk.decide_undecided(terms, accept=True)
        case {"do": "settle", "term": term, "accept": accept}:
            desk.settle(term, accept=accept)
        case {"do": "role", "term": term, "role": role}:
            desk.set_role(term, role)
        case {"do": "image", "term": term, "image": image}:
            desk.set_image(term, image)
        case {"do": "categories", "term": term, "categories": categories}:
            desk.set_categories(term, categories)
        case {"do": "sense", "term": term, "uri": uri}:
            desk.choose_sense(term, uri)
        case {"do": "add", "uri": uri, "label": label, "role": role, "span": span}:
            desk.add_term(uri=uri, label=label, role=role, span=span)
        case {"do": "sentence", "passage": passage, "offset": offset, "categories": categories}:
            desk.set_sentence_categories(passage, offset, categories)
        case {"do": "rate", "passage": passage, "useful": useful}:
            desk.rate(passage, useful)
        case {"do": "detach", "passage": passage}:
            desk.detach(passage)
        case {"do": "attach", "text": text, "citation": citation}:
            desk.paste(text, citation)
        case {"do": "document", "name": name}:
            from typed_metadata import reading

            desk.attach(reading.document(workspace.uploaded(project, name)))
        case {"do": "done", "on": is_done}:
            desk.mark_done(is_done)
        case {"do": "flag", "for": colleague, "on": on}:
            desk.flag(colleague, on=on)
        case {"do": "note", "text": text}:
            desk.note(text)
        case {"do": "undo"}:
            undone = desk.undo()
            return f"Undid the last change to “{undone.label[:60]}”" if undone else "Nothing to undo on this work"
        case _:
            return captioning.perform(desk, action)
    return "Saved"
