"""Learning and proposing again in the background, so that review can go on meanwhile."""

from pathlib import Path
from threading import Lock, Thread

from typed_metadata import LimnerError, Project

_running = Lock()
status: dict[str, object] = {"running": False, "message": ""}


def start(folder: Path) -> None:
    if _running.acquire(blocking=False):
        status.update(running=True, message="Learning…")
        Thread(target=_learn, args=(folder,), daemon=True).start()


def _report(step: str, done: int, total: int | None) -> None:
    status["message"] = f"{step}: {done / total:.0%}" if total else f"{step}…"


def _learn(folder: Path) -> None:
    message = "Learning failed. The terminal that started review shows why."
    try:
        with Project(folder) as project:
            learned = project.learn(_report)
            project.propose(project.last_proposed_with, progress=_report)
        message = f"Learned from {learned.works:,} works and {learned.sentences:,} corrected sentences."
    except LimnerError as error:
        message = str(error)
    finally:
        status.update(running=False, message=message)
        _running.release()
