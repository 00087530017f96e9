"""The commands that bring works in, propose terms for them and open review."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from .terminal import DEMO_FOLDER, USUAL_FOLDER, counted, open_project, progress, say
from .vocab import starter_notice

if TYPE_CHECKING:
    from typed_metadata import Project
    from typed_metadata.importing import Imported

_port = click.option(
    "--port", type=click.IntRange(1, 65535), help="The port to listen on.  [default: 8501, or the next free one]"
)


@click.command()
@click.option("--no-open", is_flag=True, help="Stop before review.")
@_port
def demo(no_open: bool, port: int | None) -> None:
    """Build a sample project, propose terms and open review."""
    project = open_project(DEMO_FOLDER)
    with progress() as report:
        project.fetch_models(report)
    _tell(project.import_sample())
    _propose(project, ())
    if no_open:
        say(f"The sample project is in {project.folder}.")
    else:
        _review(project, port, browser=True)


@click.command("import")
@click.argument("paths", metavar="FILE_OR_FOLDER...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--update", "clash", flag_value="update", help="Rows with known ids revise those works, however they differ."
)
@click.option("--separate", "clash", flag_value="separate", help="Rows with known ids are other works.")
def import_(paths: tuple[Path, ...], clash: Literal["update", "separate"] | None) -> None:
    """Import catalog sheets and TEI books. Importing again updates.

    A sheet is read by these headers: id, title, creator, date, medium, culture, image, description, subjects.
    """
    project = open_project(USUAL_FOLDER)
    with progress() as report:
        imported = project.import_files(*paths, clash=clash, progress=report)
    _tell(imported)
    say(f"The project is in {project.folder}. Next: limner propose")


@click.command()
@click.option(
    "--vocab", "names", metavar="NAME", multiple=True, help="Use this vocabulary instead of the project's. Repeatable."
)
@click.option("--processes", type=click.IntRange(1), help="How many cores to use.  [default: all, up to 8]")
def propose(names: tuple[str, ...], processes: int | None) -> None:
    """Propose terms for new and changed works. Decisions are kept."""
    _propose(open_project(), names, processes)


@click.command()
@click.option("--no-open", is_flag=True, help="Do not start a browser.")
@_port
def review(no_open: bool, port: int | None) -> None:
    """Review the terms in your browser."""
    _review(open_project(), port, browser=not no_open)


def _tell(imported: "list[Imported]") -> None:
    for file in imported:
        new = counted(file.new, "new work")
        say(f"{file.path.name}: {new}, {file.updated:,} updated, {file.unchanged:,} unchanged.")
        if file.unread_columns:
            more = ", ..." * (len(file.unread_columns) > 8)
            say(
                f"  Kept, but not read for terms: {', '.join(file.unread_columns[:8])}{more}. See: limner import --help"
            )
        if file.apart:
            say(f"  {counted(file.apart, 'id')} already stood for other works. Both are kept.")
        if file.absent:
            say(f"  {counted(file.absent, 'work')} no longer in the file will stay.")
        if file.missing_images:
            say(f"  {counted(file.missing_images, 'picture')} not found. Paths start in the file's folder.")


def _propose(project: "Project", names: Sequence[str], processes: int | None = None) -> None:
    from typed_metadata import vocabularies

    used = list(names) or project.vocabulary_names
    with progress() as report:
        count, foreign, unasked = project.propose(names, processes=processes, progress=report)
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


def _review(project: "Project", port: int | None, *, browser: bool) -> None:
    from ..review.server import free_port, serve

    if not project.key_at(1):  # a missing or damaged project is reported here too, not in the browser
        raise click.ClickException(f"{project.folder} has no works yet. Add some with: limner import FILE")
    project.close()
    port = free_port(port)
    say(f"Review is at http://127.0.0.1:{port}. Decisions are saved as you make them. Press Ctrl+C here to stop.")
    serve(project.folder, port, browser=browser)
