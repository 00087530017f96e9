"""Long work in the background, one job a project at a time, so that review can go on meanwhile."""

from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock, Thread
from typing import Any

import exporters
from typed_metadata import InputError, LimnerError, Project, UnavailableError, vocabularies
from typed_metadata.progress import Progress

from ..wording import backed_up, counted, for_pages, left_out, lines_of
from . import workspace

Job = Callable[[Project, Progress], str]

_starting = Lock()
_statuses: dict[tuple[Path, str], dict[str, Any]] = {}


def status(project: Project, lane: str = "") -> dict[str, Any]:
    return dict(_statuses.get((project.folder, lane), {"running": False, "message": ""}))


def start(job: Job, project: Project, lane: str = "") -> None:
    """A job in a `lane` of its own changes nothing in the project, and holds up no other."""
    with _starting:
        if status(project, lane)["running"]:
            raise InputError("Limner is still at work on this project. Try again when that is done.")
        _statuses[project.folder, lane] = {"running": True, "message": "Starting…"}
    Thread(target=_run, args=(job, project.folder, lane), daemon=True).start()


def _run(job: Job, folder: Path, lane: str) -> None:
    def report(step: str, done: int, total: int | None) -> None:
        _statuses[folder, lane] = {"running": True, "message": f"{step}…", "share": done / total if total else None}

    message, failed = "That failed. The terminal that started review shows why.", True
    try:
        with Project(folder) as project:
            message, failed = job(project, report), False
    except (LimnerError, OSError) as error:
        message = for_pages(error)
    finally:
        _statuses[folder, lane] = {"running": False, "message": message, "failed": failed}


def propose(project: Project, report: Progress, names: Sequence[str] = ()) -> str:
    if not project.exists:
        return ""
    count, foreign, failures = project.propose(names, progress=report)
    in_english = [f"Text that is not in English gave no terms, in {counted(len(foreign), 'work')}."] * bool(foreign)
    return " ".join(
        [
            f"Proposed terms for {counted(count, 'work')}." if count else "The proposals are up to date.",
            *in_english,
            *failures,
        ]
    )


def learn(project: Project, report: Progress) -> str:
    works, _, sentences, ratings = project.learn(report)
    learned = f"{counted(works, 'work')}, {counted(sentences, 'corrected sentence')} and {counted(ratings, 'rating')}"
    return f"Learned from {learned}. {propose(project, report, project.last_proposed_with)}"


def import_sample(project: Project, report: Progress) -> str:
    project.import_sample()
    return propose(project, report)


def import_files(paths: list[Path], options: dict[str, Any]) -> Job:
    def job(project: Project, report: Progress) -> str:
        imported = project.import_files(*paths, **options, progress=report)
        return "\n".join([*lines_of(imported, for_terminal=False), propose(project, report)])

    return job


def fill_vocabularies(names: Sequence[str], fill: Callable[[str, Progress], object]) -> Job:
    """One that fails does not hold up the others."""

    def job(project: Project, report: Progress) -> str:
        failures = []
        for name in names:
            try:
                fill(name, report)
            except LimnerError as error:
                failures.append(str(error))
        used = project.vocabulary_names if project.exists else vocabularies.defaults()
        message = " ".join([f"Terms now come from: {', '.join(used)}.", *failures, propose(project, report)])
        if failures:
            raise UnavailableError(message)
        return message

    return job


def export(format: str, options: dict[str, Any]) -> Job:
    def job(project: Project, report: Progress) -> str:
        name = exporters.file_name(project, format, **{each: options[each] for each in ("works", "each", "file")})
        exporters.export(project, format, workspace.exported(project, name), **options, progress=report)
        return f"{name} is ready to download. {left_out(project) if format == 'sheet' else ''}"

    return job


def back_up(project: Project, report: Progress) -> str:
    made = project.back_up(workspace.exported(project, project.backup_name()), progress=report)
    return f"{backed_up(made)} Download it, and keep it on another disk."
