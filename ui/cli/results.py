"""The commands that give results out."""

import os.path
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..wording import left_out
from .options import include_proposed, profile, quote
from .terminal import open_project, progress, say

if TYPE_CHECKING:
    from typed_metadata import Filter, Project


@click.command()
@click.option(
    "--format",
    "format_",
    metavar="FORMAT",
    required=True,
    help="turtle, ntriples, jsonld, rdfxml, dump, vra, mods, dc, linked-art, annotations, sheet, omeka, contentdm, "
    "islandora, collectionbuilder, tei, csv, jsonl or activity.",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="[default: standard output]")
@click.option("--work", "keys", metavar="ID", multiple=True, help="Only this work. Repeatable.")
@click.option("--status", type=click.Choice(["new", "started", "done"], case_sensitive=False), help="Only such works.")
@click.option("--source", metavar="NAME", help="Only the works that came from the file of this name.")
@click.option("--matching", metavar="TEXT", help="Only works with these words in the title, creator or id.")
@click.option("--each", is_flag=True, help="Write a file for each work, into a new folder or a ZIP.")
@include_proposed
@quote("only in jsonl and tei")
@profile
@click.option("--column", "columns", metavar="HEADER=ROLES", multiple=True, help="In a sheet, put these roles here.")
@click.option("--separator", default="", help="In a sheet, what stands between two terms.")
@click.option("--file", metavar="NAME", default="", help="Which imported sheet or TEI book to give back.")
def export(
    format_: str,
    output: Path | None,
    keys: tuple[str, ...],
    status: str | None,
    source: str | None,
    matching: str | None,
    columns: tuple[str, ...],
    **options: Any,
) -> None:
    """Export the works with their accepted and cataloged terms."""
    import exporters

    project, format_ = open_project(), format_.lower()
    to = output if output and output != Path("-") else sys.stdout.buffer
    chosen = {header: roles for header, _, roles in (each.rpartition("=") for each in columns)}
    works = _selection(project, keys, status or "", source or "", matching or "")
    if not isinstance(to, Path) and sys.stdout.isatty():
        name = exporters.file_name(project, format_, works=works, each=options["each"], file=options["file"])
        if name.endswith((".zip", ".xlsx", ".xlsm")):
            raise click.ClickException("This export is not text. Name its file with -o.")
    with progress() as report:
        exporters.export(project, format_, to, works=works, columns=chosen, progress=report, **options)
    _mention_unreviewed(project, options["include_proposed"])
    if format_ == "sheet" and (note := left_out(project)):
        say(note)
    if options["quote"] is None and exporters.FORMATS[format_].quoting == "cites" and project.has_borrowed_text():
        say("Books are cited and not quoted. If you may pass their text on, add --quote.")


def _selection(project: "Project", keys: tuple[str, ...], status: str, source: str, text: str) -> "Filter | list[str]":
    from typed_metadata import Filter

    sources = project.together.sources()
    numbers = [number for number, name in sources.items() if name.casefold() == Path(source).name.casefold()]
    if source and not numbers:
        raise click.ClickException(f'No source is called "{source}". There are: {", ".join([*sources.values()][:20])}.')
    filters = [Filter(status=status, source=number, text=text) for number in numbers or [0]]
    if not keys and len(filters) == 1:
        return filters[0]
    found = dict.fromkeys(key for each in filters for key in project.together.works(each, 0, -1))
    return [key for key in keys if key in found or key not in project] if keys else list(found)


@click.command()
@click.argument("query", metavar="QUERY_OR_FILE")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
)
@include_proposed
def sparql(query: str, format_: str, include_proposed: bool) -> None:
    """Query the typed graph."""
    from pyoxigraph import QueryBoolean, QuerySolutions

    from exporters import answers
    from typed_metadata.graph.query import check, rows
    from typed_metadata.reading.source import read_text

    if os.path.isfile(query):
        query = read_text(Path(query))
    elif query.lower().endswith((".rq", ".sparql", ".txt")):
        raise click.ClickException(f"There is no file {query}. Check the name and the folder.")
    project = open_project()
    with progress() as report:
        check(query)
        project.snapshot(include_proposed=include_proposed, progress=report)
    with _interruptible():
        answer = project.sparql(query, include_proposed=include_proposed)
        if isinstance(answer, QueryBoolean) and format_ != "json":
            click.echo(str(bool(answer)).lower())
        elif isinstance(answer, QuerySolutions) and format_ == "table":
            _print_table(list(rows(answer)))
        else:
            answers.write(answer, sys.stdout.buffer, ["application/json" if format_ == "json" else answers.CSV])
            sys.stdout.buffer.write(b"\n" * (format_ == "json"))
    _mention_unreviewed(project, include_proposed)


@click.command()
@click.argument("iri", required=False)
def base(iri: str | None) -> None:
    """Show or set the start of the IRIs in this project's exports."""
    project = open_project()
    if iri:
        project.base = iri
    click.echo(project.base)


@click.command()
@click.argument("address", required=False)
def licence(address: str | None) -> None:
    """Show or set the licence that a dump names for your records."""
    project = open_project()
    if address is not None:
        project.licence = address
    click.echo(project.licence)


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Ctrl+C end the process, since Python would wait for Oxigraph to finish."""
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _print_table(rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    grid = Table(*(Column(name, overflow="fold") for name in rows[0]))
    for row in rows[1:]:
        grid.add_row(*map(Text, row))
    Console().print(grid)


def _mention_unreviewed(project: "Project", included: bool) -> None:
    if not included and project.has_unreviewed_terms():
        say("Terms that nobody has reviewed were left out. Accept them in review, or add --include-proposed.")
