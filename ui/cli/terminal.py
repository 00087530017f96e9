"""What the commands share: finding the project, messages and progress."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from typed_metadata import Project
    from typed_metadata.progress import Progress

USUAL_FOLDER, DEMO_FOLDER = Path("limner-project"), Path("limner-demo")
_SECONDS_BETWEEN_LINES = 5


def open_project(default: Path | None = None) -> "Project":
    """Open the project that was named, or else the default, the current folder's, the usual one or the demo."""
    from typed_metadata import Project

    context = click.get_current_context()
    folder = context.find_root().params["project"]
    if not folder:
        tried = [default] if default == DEMO_FOLDER else [Path(), USUAL_FOLDER, default or DEMO_FOLDER]
        folder = next((each for each in tried if Project(each).exists), default or USUAL_FOLDER)
        if folder == DEMO_FOLDER and not default:
            say(f"Using the sample project in {folder}.")
    return context.with_resource(Project(folder))


def say(message: str) -> None:
    click.echo(message, err=True)


@contextmanager
def progress() -> Iterator["Progress"]:
    """Show a bar in a terminal, and elsewhere a line now and then."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def log(step: str, done: int, total: int | None) -> None:
            nonlocal last
            if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
                last = time.monotonic()
                say(f"{step}: {done / total:.0%}" if total else f"{step}...")

        yield log
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:

        def show(step: str, done: int, total: int | None) -> None:
            if not display.tasks or display.tasks[0].description != step:
                for task in display.task_ids:
                    display.remove_task(task)
                display.add_task(step, total=total)
            display.update(display.task_ids[0], completed=done)

        yield show
