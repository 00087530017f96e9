"""The commands that bring records, books and pictures in, and tie text to works."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..wording import counted, lines_of
from .terminal import USUAL_FOLDER, open_project, progress, say

if TYPE_CHECKING:
    from typed_metadata import Project
    from typed_metadata.importing.taking import Imported
    from typed_metadata.reading import Layout
    from typed_metadata.records import Clash


@click.command("import")
@click.argument("paths", metavar="FILE_OR_FOLDER...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--column", "columns", metavar="HEADER=FIELD", multiple=True, help="What a column holds. Remembered.")
@click.option("--images", metavar="FOLDER", multiple=True, help="Where the pictures are, to match by name or id.")
@click.option("--worksheet", metavar="NAME", help="Which worksheet of a workbook to read.")
@click.option("--combine-rows", is_flag=True, help="Rows with one id describe one work.")
@click.option(
    "--update", "clash", flag_value="update", help="Rows with known ids revise those works, however they differ."
)
@click.option("--separate", "clash", flag_value="separate", help="Rows with known ids are other works.")
@click.option("--dry-run", is_flag=True, help="Only show how the columns would be read.")
@click.option("--yes", is_flag=True, help="Do not ask whether the columns are read rightly.")
def import_(
    paths: tuple[Path, ...],
    columns: tuple[str, ...],
    images: tuple[str, ...],
    worksheet: str | None,
    combine_rows: bool,
    clash: "Clash",
    dry_run: bool,
    yes: bool,
) -> None:
    """Import records, books and pictures. Importing again updates.

    Records: CSV, TSV, Excel, VRA Core, MODS, LIDO, IIIF. Books: TEI, HTML, EPUB, PDF, Word, Markdown, Quire, text.

    A column's FIELD is id, title, creator, date, medium, culture, image, description, subjects, workType, technique,
    stylePeriod, depictedPerson, depictedPlace, creationPlace or ignore.
    """
    from typed_metadata import InputError

    project, chosen = open_project(USUAL_FOLDER), dict(map(_choice, columns))
    while layouts := _to_show(project, paths, chosen, worksheet, dry_run or bool(chosen)):
        for layout in layouts:
            _show(layout)
        if dry_run or yes or not (sys.stdin.isatty() and sys.stderr.isatty()):
            break
        answer = click.prompt(
            "Press Enter to import, or correct a column as HEADER=FIELD", "", show_default=False, err=True
        )
        if answer.strip().lower() in ("", "y", "yes"):
            break
        if answer.strip().lower() in ("n", "no"):
            return say("Nothing was imported.")
        try:
            project.columns(*paths, columns=dict([_choice(answer)]), worksheet=worksheet)
            chosen.update([_choice(answer)])
        except (click.UsageError, InputError) as error:
            say(str(error))
    if dry_run:
        return say("Nothing was imported.")
    with progress() as report:
        options = {"columns": chosen, "worksheet": worksheet, "combine_rows": combine_rows, "images": images}
        tell(project.import_files(*paths, clash=clash, progress=report, **options))  # type: ignore[arg-type]
    say(f"The project is in {project.folder}. Next: limner propose")


def _choice(text: str) -> tuple[str, str]:
    header, sign, field = text.rpartition("=")
    if not sign or not header.strip():
        raise click.UsageError(f'"{text}" should be a header, = and a field, as in: "Object Name=title"')
    return header, field


def _to_show(
    project: "Project", paths: tuple[Path, ...], chosen: dict[str, str], worksheet: str | None, is_asked: bool
) -> "list[Layout]":
    """Give the sheets whose headers are new to the project and not simply Limner's own."""
    layouts = {each.signature: each for each in project.columns(*paths, columns=chosen, worksheet=worksheet)}.values()
    return [
        layout
        for layout in layouts
        if is_asked
        or not (project.has_seen(layout) or all(header.lower() == field for header, field, _ in layout.columns))
    ]


def _show(layout: "Layout") -> None:
    say(f"{layout.path.name} is read like this:")
    for header, field, example in layout.columns:
        if field:
            say(f"  {header[:30]:<31}-> {field:<16}{example if len(example) < 29 else example[:27] + '…'}")
    if unread := [header for header, field, _ in layout.columns if not field]:
        say(f"  Kept, but not read for terms: {', '.join(unread)}")


def tell(imported: "list[Imported]") -> None:
    for line in lines_of(imported, for_terminal=True):
        say(line)


@click.command()
@click.option("--same", metavar="NUMBER", type=int, multiple=True, help="Confirm this match.")
@click.option("--different", metavar="NUMBER", type=int, multiple=True, help="Refuse this match.")
def matches(same: tuple[int, ...], different: tuple[int, ...]) -> None:
    """List the figures and mentions in books that may be of cataloged works, and decide on them."""
    project = open_project()
    for number in (*same, *different):
        project.settle(number, is_same=number in same)
    for match in (waiting := project.matches()):
        work, first = project.work(match.work), match.offer.passages[0]
        cataloged = ", ".join(filter(None, [work.title, work.creator, work.date]))
        click.echo("\t".join([str(match.number), work.key, cataloged, first.text[:100], first.citation, match.reason]))
    say("Decide in review, or here with --same NUMBER and --different NUMBER." if waiting else "No match is in doubt.")


@click.command()
@click.argument("work", metavar="WORK_ID")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
def attach(work: str, files: tuple[Path, ...]) -> None:
    """Give one work all the prose of some documents, and propose terms from it."""
    from typed_metadata import reading

    passages = [passage for file in files for passage in reading.document(file)]
    open_project().review(work).attach(passages)
    say(f"Attached {counted(len(passages), 'paragraph')} to {work}.")
