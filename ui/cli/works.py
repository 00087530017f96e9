"""The commands that propose terms and open review."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..wording import counted
from .importing import tell
from .options import port
from .terminal import DEMO_FOLDER, open_project, progress, say
from .vocab import starter_notice

if TYPE_CHECKING:
    from typed_metadata import Project


@click.command()
@click.option("--no-open", is_flag=True, help="Stop before review.")
@port(8501)
def demo(no_open: bool, port: int | None) -> None:
    """Build a sample project, propose terms and open review."""
    project = open_project(DEMO_FOLDER)
    with progress() as report:
        project.fetch_models(report)
    tell(project.import_sample())
    _propose(project, ())
    if no_open:
        say(f"The sample project is in {project.folder}.")
    else:
        _review(project, port, browser=True)


@click.command()
@click.option(
    "--vocab", "names", metavar="NAME", multiple=True, help="Use this vocabulary instead of the project's. Repeatable."
)
@click.option("--processes", type=click.IntRange(1), help="How many cores to use.  [default: all that memory allows]")
@click.option("--scheduler", metavar="ADDRESS", default="", help="Use the workers of this Dask scheduler instead.")
def propose(names: tuple[str, ...], processes: int | None, scheduler: str) -> None:
    """Propose terms for new and changed works. Decisions are kept."""
    if processes and scheduler:
        raise click.UsageError("--processes is for this computer's cores, and --scheduler for others'. Give one.")
    _propose(open_project(), names, processes, scheduler)


@click.command()
@click.option("--no-open", is_flag=True, help="Do not start a browser.")
@port(8501)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="The address to listen on. Any other needs --team."
)
@click.option(
    "--team",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Sign-in settings, and who may enter.",
)
@click.option("--gaze", is_flag=True, help="Study mode: log where the words are on the screen, for an eye tracker.")
def review(no_open: bool, port: int | None, host: str, team: Path | None, gaze: bool) -> None:
    """Import, review and export in your browser."""
    _review(open_project(), port, browser=not no_open, host=host, team=team, gaze=gaze)


def _propose(project: "Project", names: Sequence[str], processes: int | None = None, scheduler: str = "") -> None:
    from typed_metadata import vocabularies

    used = list(names) or project.vocabulary_names
    with progress() as report:
        count, foreign, unasked = project.propose(names, processes=processes, scheduler=scheduler, progress=report)
    say(
        f"Proposed terms for {counted(count, 'work')}, from: {', '.join(used)}."
        if count
        else "Nothing has changed since the last proposals."
    )
    if foreign:
        say(f"Text that is not in English gave no terms, in {counted(len(foreign), 'work')}, such as {foreign[0]}.")
    if used == [vocabularies.STARTER]:
        say(starter_notice())
    for failure in unasked:
        say(failure)


def _review(
    project: "Project",
    port: int | None,
    *,
    browser: bool,
    host: str = "127.0.0.1",
    team: Path | None = None,
    gaze: bool = False,
) -> None:
    from ..review.server import Server

    if project.exists:  # a damaged project is reported here too, not only in the browser
        project.key_at(1)
    project.close()
    server = Server(project.folder, host, port, team, gaze=gaze)
    say(f"Review is at {server.address}. Decisions are saved as you make them. Press Ctrl+C here to stop.")
    server.run(browser=browser)
