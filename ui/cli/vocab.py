"""The commands for vocabularies."""

import click

from .terminal import counted, open_project, progress, say


@click.group()
def vocab() -> None:
    """Add, choose and search vocabularies."""


@vocab.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--from", "source", metavar="FILE_OR_URL", help="A SKOS file.  [default: the publisher's download]")
def add(names: tuple[str, ...], source: str | None) -> None:
    """Index a vocabulary for all projects, in place of any of that name."""
    from typed_metadata import vocabularies

    if source and len(names) > 1:
        raise click.UsageError("--from gives one vocabulary. Add the others one by one.")
    for name in map(str.lower, names):
        with progress() as report:
            changed = vocabularies.add(name, source, report)
        with vocabularies.Vocabularies([name]) as added:
            say(f"{name}: {counted(added.indexes[0].size, 'concept')}{'' if changed else ', unchanged'}.")
        if name not in vocabularies.PUBLISHED:
            published = [other for other in vocabularies.names() if other in vocabularies.PUBLISHED]
            say(f"To propose from it in a project, run: limner vocab use {' '.join([name, *published])}")


@vocab.command("list")
def list_() -> None:
    """List the vocabularies on this computer."""
    from typed_metadata import vocabularies

    with vocabularies.Vocabularies(vocabularies.names()) as every:
        for index in every.indexes:
            click.echo(f"{index.name}\t{counted(index.size, 'concept')}\t{index.added}\t{index.source}")


@vocab.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def use(names: tuple[str, ...]) -> None:
    """Choose this project's vocabularies, the preferred one first. With no names, use the published ones."""
    project = open_project()
    project.use_vocabularies(names)
    say(f"This project uses: {', '.join(project.vocabulary_names)}.")


@vocab.command()
@click.argument("text")
@click.option("--vocab", "names", metavar="NAME", multiple=True, help="Search this vocabulary only. Repeatable.")
def search(text: str, names: tuple[str, ...]) -> None:
    """Find concepts by the beginnings of their words, or by URI."""
    from typed_metadata import vocabularies, words

    with vocabularies.Vocabularies(names or vocabularies.names()) as chosen:
        found = chosen.search(text)
        for concept in found:
            path = " < ".join(words.bare(above.label) for above in chosen.path(concept)[:3])
            click.echo("\t".join([concept.label, concept.vocabulary, concept.uri, concept.details or path]))
        if not found:
            say(f"No concept in {', '.join(chosen.names)} matches.")
        if chosen.names == [vocabularies.STARTER]:
            say(vocabularies.STARTER_NOTICE)
