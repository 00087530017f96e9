"""The commands that give results out."""

import os.path
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .terminal import open_project, progress, say

if TYPE_CHECKING:
    from pyoxigraph import QuerySolutions

    from typed_metadata import Project

_include_proposed = click.option(
    "--include-proposed", is_flag=True, help="Include the terms that nobody has reviewed, marked as such."
)


@click.command()
@click.option(
    "--format",
    "format_",
    metavar="FORMAT",
    required=True,
    help="turtle, ntriples, jsonld, rdfxml, vra, csv, jsonl or activity.",
)
@_include_proposed
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="[default: standard output]")
def export(format_: str, include_proposed: bool, output: Path | None) -> None:
    """Export the works with their accepted and cataloged terms."""
    import exporters

    project = open_project()
    with progress() as report:
        to = output if output and output != Path("-") else sys.stdout.buffer
        exporters.export(project, format_.lower(), to, include_proposed=include_proposed, progress=report)
    _mention_unreviewed(project, include_proposed)


@click.command()
@click.argument("query", metavar="QUERY_OR_FILE")
@click.option(
    "--format",
    "format_",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
)
@_include_proposed
def sparql(query: str, format_: str, include_proposed: bool) -> None:
    """Query the graph that the RDF exports hold."""
    from pyoxigraph import QueryBoolean, QueryResultsFormat, QueryTriples, RdfFormat

    from exporters import table
    from typed_metadata.reading.source import read_text

    if os.path.isfile(query):
        query = read_text(Path(query))
    elif query.lower().endswith((".rq", ".sparql", ".txt")):
        raise click.ClickException(f"There is no file {query}. Check the name and the folder.")
    project = open_project()
    with progress() as report:
        answer = project.sparql(query, include_proposed=include_proposed, progress=report)
    if isinstance(answer, QueryTriples):
        answer.serialize(sys.stdout.buffer, RdfFormat.JSON_LD if format_ == "json" else RdfFormat.TURTLE)
    elif format_ == "json":
        click.echo(answer.serialize(format=QueryResultsFormat.JSON))
    elif isinstance(answer, QueryBoolean):
        click.echo(str(bool(answer)).lower())
    elif format_ == "csv":
        table.write_rows(_rows(answer), sys.stdout.buffer, "utf-8")
    else:
        _print_table(_rows(answer))
    _mention_unreviewed(project, include_proposed)


@click.command()
@click.argument("iri", required=False)
def base(iri: str | None) -> None:
    """Show or set the start of the IRIs in this project's exports."""
    project = open_project()
    if iri:
        project.base = iri
    click.echo(project.base)


def _rows(solutions: "QuerySolutions") -> list[list[str]]:
    header = [variable.value for variable in solutions.variables]
    return [
        header,
        *(["" if value is None else getattr(value, "value", str(value)) for value in row] for row in solutions),
    ]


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
