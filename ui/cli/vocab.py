"""The commands for vocabularies."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from ..wording import counted
from .terminal import open_project, progress, say

if TYPE_CHECKING:
    from typed_metadata.progress import Progress
    from typed_metadata.review.changes import Change
    from typed_metadata.vocabularies.adding import Added


@click.group()
def vocab() -> None:
    """Add, choose, search and update vocabularies."""


@vocab.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--from",
    "sources",
    metavar="FILE_OR_URL",
    multiple=True,
    help="SKOS files, a spreadsheet or a SPARQL endpoint. Repeatable.  [default: the publisher's]",
)
@click.option(
    "--via",
    type=click.Choice(["download", "sparql", "lookup"], case_sensitive=False),
    help="Read files, harvest all over SPARQL, or look up only the names that projects mention.",
)
def add(names: tuple[str, ...], sources: tuple[str, ...], via: str | None) -> None:
    """Index a vocabulary for all projects, in place of any of that name.

    Limner knows where to get aat, tgn, ulan, lcsh, tgm, lcnaf and iconclass.
    """
    from typed_metadata import vocabularies

    if sources and len(names) > 1:
        raise click.UsageError("--from gives one vocabulary. Add the others one by one.")
    _each(names, lambda name, report: vocabularies.add(name, sources, report, via=via))
    if own := [name for name in map(str.lower, names) if name not in vocabularies.PUBLISHED]:
        published = [other for other in vocabularies.names() if other in vocabularies.PUBLISHED]
        say(f"To propose from it in a project, run: limner vocab use {' '.join([*own, *published])}")


@vocab.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def update(names: tuple[str, ...]) -> None:
    """Add vocabularies again from where they came. With no names, all."""
    from typed_metadata import vocabularies

    if not (chosen := names or vocabularies.names()):
        raise click.ClickException("There is nothing to update. Start with: limner vocab add aat tgn ulan lcsh")
    if _each(chosen, vocabularies.update):
        say("To see what that means for a project's terms, run: limner vocab check")


def _each(names: Iterable[str], fill: "Callable[[str, Progress], Added]") -> bool:
    """Fill several vocabularies, and tell whether any changed. One that fails does not hold up the others."""
    from typed_metadata import LimnerError

    failures, changed = [], False
    for name in map(str.lower, names):
        try:
            with progress() as report:
                added = fill(name, report)
        except LimnerError as error:
            failures.append(str(error))
            continue
        changed |= added.changed
        if added.about.way == "lookup":
            say(f"{name}: proposals will send the names in a project, and nothing else, to {added.about.sources[0]}")
        else:
            say(f"{name}: {counted(added.about.size, 'concept')}{'' if added.changed else ', unchanged'}.")
        for note in added.notes:
            say(f"  {note}")
    if failures:
        raise click.ClickException("\n".join(failures))
    return changed


@vocab.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def remove(names: tuple[str, ...]) -> None:
    """Delete vocabularies from this computer. Projects keep their terms."""
    from typed_metadata import vocabularies

    for name in names:
        vocabularies.remove(name)
        say(f"Removed {name.lower()}.")


@vocab.command("list")
def list_() -> None:
    """List the vocabularies on this computer: concepts, date, source, size and licence."""
    from typed_metadata import vocabularies

    with vocabularies.Vocabularies(vocabularies.readable(say)) as every:
        for index in every.indexes:
            about, size = index.about, f"{index.path.stat().st_size / 1e6:,.1f} MB"
            count = counted(about.size, "concept") + " looked up so far" * (index in every.looked_up)
            click.echo("\t".join([index.name, count, about.added, " + ".join(about.sources), size, index.licence]))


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
@click.option("--facet", default="", help="Search under this facet only, such as materials.")
@click.option("--limit", type=click.IntRange(1, 1000), default=20, show_default=True)
@click.option("--offline", is_flag=True, help="Do not ask the services that names are looked up in.")
def search(text: str, names: tuple[str, ...], facet: str, limit: int, offline: bool) -> None:
    """Find concepts by the beginnings of their words, or by id or URI."""
    from typed_metadata import vocabularies

    with vocabularies.Vocabularies(names or vocabularies.readable(say)) as chosen:
        failures = [] if offline or facet else chosen.ask(text)
        for match in (found := chosen.matches(text, limit, facet=facet)):
            concept = match.concept
            click.echo("\t".join([concept.label, concept.vocabulary, concept.uri, chosen.describe(concept), match.why]))
        if failures:
            raise click.ClickException("\n".join(failures))
        if not found:
            say(chosen.why_none(text, was_asked=not offline))
        if chosen.names == [vocabularies.STARTER]:
            say(starter_notice())


def starter_notice() -> str:
    from typed_metadata.vocabularies import STARTER_NOTICE, USUAL

    return f"{STARTER_NOTICE} For the full ones, run: limner vocab add {' '.join(USUAL)}"


@vocab.command()
@click.option("--follow", metavar="ID", multiple=True, help='Take the new name or successor of this concept, or "all".')
@click.option("--keep", metavar="ID", multiple=True, help='Keep the terms with this concept, or "all", as they are.')
def check(follow: tuple[str, ...], keep: tuple[str, ...]) -> None:
    """List the project's terms that were renamed, replaced or retired in their vocabularies."""
    project = open_project()
    failures: list[str] = []
    with progress() as report:
        changes = project.vocabulary_changes(report, failures)
    kept, followed = _named(keep, changes), _named(follow, changes)
    followed = [
        c for c in followed if "all" not in follow or (c.has_one_successor and (c not in kept or "all" in keep))
    ]
    for change in followed:
        project.follow(change)
    for change in (kept := [change for change in kept if change not in followed]):
        project.keep(change)
    if follow or keep:
        say(f"Followed {counted(len(followed), 'change')} and kept {len(kept):,}. Review can undo each decision.")
    for change in (left := [change for change in changes if change not in followed + kept]):
        new = " | ".join(f"{concept.label} <{concept.uri}>" for concept in change.successors)
        works = ", ".join([work for work, _ in change.terms[:3]] + ["..."] * (len(change.terms) > 3))
        click.echo(
            "\t".join([change.kind, change.label, change.uri, new, f"{counted(len(change.terms), 'work')}: {works}"])
        )
    if failures:
        raise click.ClickException("\n".join(failures))
    say("Decide in review, or here with --follow ID and --keep ID." if left else "No term is out of date.")


def _named(ids: tuple[str, ...], changes: "list[Change]") -> "list[Change]":
    found = []
    for id in ids:
        own = [change for change in changes if id in ("all", change.uri, change.uri.rpartition("/")[2])]
        if not own and id != "all":
            raise click.ClickException(f"No change concerns {id}. Give an id or URI that limner vocab check lists.")
        found += own
    return list(dict.fromkeys(found))


@click.command()
@click.option("--offline", is_flag=True, help="Check this computer only.")
def doctor(offline: bool) -> None:
    """Check the models, the vocabularies and the publishers' services."""
    from typed_metadata.doctor import examine

    faults = 0
    for finding in examine(offline=offline):
        faults += not finding.is_well
        click.echo(f"{'ok' if finding.is_well else 'FAILED':<8}{finding.subject:<22}{finding.detail}")
    if faults:
        raise click.ClickException(f"{counted(faults, 'check')} failed. A service matters only while you add from it.")
