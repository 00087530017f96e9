"""The commands that search by description."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..wording import verdict_on
from .terminal import open_project, progress, say

if TYPE_CHECKING:
    from typed_metadata import Project
    from typed_metadata.search.reasons import Result

queries_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("text", nargs=-1)
@click.option("--queries", type=queries_file, metavar="FILE", help="Search for each line of this file.")
@click.option("--like", metavar="WORK_ID", help="Find the works that are most like this one.")
@click.option("--category", default="", help="Look only in sentences of this category.")
@click.option("--role", default="", help="Look only in terms with this role.")
@click.option("--concept", metavar="URI", default="", help="Only works with this concept, or one under it.")
@click.option("--as-typed", is_flag=True, help="Do not mend the spelling.")
@click.option("--limit", type=click.IntRange(1, 1000), default=20, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each query.")
def search(
    text: tuple[str, ...],
    queries: Path | None,
    like: str | None,
    limit: int,
    as_json: bool,
    as_typed: bool,
    **scope: str,
) -> None:
    """Find works by a description of them."""
    from typed_metadata.search import known

    if sum(map(bool, (text, queries, like))) > 1 or not (text or queries or like or scope["concept"]):
        raise click.UsageError(
            'Give one of: a description, such as "a woman by a window"; --queries; --like; --concept.'
        )
    if like and any(scope.values()):
        raise click.UsageError("--like takes no --category, --role or --concept.")
    texts, project = known.queries(queries) if queries else [" ".join(text)], open_project()
    with progress() as report:
        project.search.prepare(report)
    for typed in texts:
        sought, results = (
            (typed, project.search.like(like, limit))
            if like
            else project.search.find(typed, limit, as_typed=as_typed, **scope)
        )
        if as_json:
            found = [
                {name: getattr(each, name) for name in ("id", "key", "title", "score", "reason")} for each in results
            ]
            click.echo(json.dumps({"query": typed, "searched": sought, "results": found}, ensure_ascii=False))
            continue
        if queries:
            click.echo(f"\n{typed}")
        if sought.split() != typed.split():
            say(f"Searched for: {sought}. To keep your spelling, add --as-typed.")
        click.echo("\n".join(_lines(results))) if results else say("Nothing was found.")


def _lines(results: "list[Result]") -> Iterator[str]:
    for each in results:
        yield f"{each.key}  {each.title}"
        yield from (f"    {line}" for line in (each.sentence, each.reason) if line)


@click.command()
@click.option("--same", nargs=2, multiple=True, metavar="WORD WORD", help="Have two words find each other.")
@click.option("--broader", nargs=2, multiple=True, metavar="WORD BROADER", help="Have the broader word find the other.")
@click.option("--remove", nargs=2, multiple=True, metavar="WORD WORD", help="Take out the link between two words.")
def synonyms(same: list[tuple[str, str]], broader: list[tuple[str, str]], remove: list[tuple[str, str]]) -> None:
    """Show or change this project's own synonyms and broader words for search."""
    own = open_project().search
    for pair in remove:
        own.remove_link(*pair)
    for pairs, is_broader in ((same, False), (broader, True)):
        for pair in pairs:
            own.add_link(*pair, is_broader=is_broader)
    click.echo("\n".join(map(str, own.links))) if own.links else say("There are none. Add one: --same shawl wrap")


def score(project: "Project", queries: Path) -> None:
    from typed_metadata.search import known

    with progress() as report:
        trials = project.search.score(known.with_answers(queries), report)
    click.echo(verdict_on(trials))
    for text, id, rank, first in sorted(
        (each for each in trials if each.rank != 1), key=lambda each: -(each.rank or 1000)
    ):
        click.echo(f"{rank or 'missed':>6}  {text}  (wanted {id}{f', first was {first}' * bool(first)})")
