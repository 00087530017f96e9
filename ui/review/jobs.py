"""Long work in the background, one job at a time, so that review can go on meanwhile."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock, Thread

from typed_metadata import LimnerError, Project, vocabularies

_running = Lock()
status: dict[str, object] = {"running": False, "message": ""}


def start(job: Callable[[Project], str], folder: Path) -> None:
    if _running.acquire(blocking=False):
        status.update(running=True, message="Starting…")
        Thread(target=_run, args=(job, folder), daemon=True).start()


def _run(job: Callable[[Project], str], folder: Path) -> None:
    message = "That failed. The terminal that started review shows why."
    try:
        with Project(folder) as project:
            message = job(project)
    except (LimnerError, OSError) as error:
        message = str(error)
    finally:
        status.update(running=False, message=message)
        _running.release()


def _report(step: str, done: int, total: int | None) -> None:
    status["message"] = f"{step}: {done / total:.0%}" if total else f"{step}…"


def learn(project: Project) -> str:
    learned = project.learn(_report)
    failures = project.propose(project.last_proposed_with, progress=_report).unasked
    return " ".join([f"Learned from {learned.works:,} works and {learned.sentences:,} corrected sentences.", *failures])


def add_vocabularies(project: Project) -> str:
    """Add the usual vocabularies that are missing. One that fails does not hold up the others."""
    failures = []
    for name in (name for name in vocabularies.USUAL if name not in vocabularies.names()):
        try:
            vocabularies.add(name, progress=_report)
        except LimnerError as error:
            failures.append(str(error))
    failures += project.propose(progress=_report).unasked
    return " ".join([f"Terms now come from: {', '.join(project.vocabulary_names)}.", *failures])
