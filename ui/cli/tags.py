"""The command that tells which tags name something visible."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..wording import counted
from .terminal import open_project, progress, say

if TYPE_CHECKING:
    from typed_metadata.tagging import Verdict

Names = tuple[str, ...]


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each tag.")
@click.option("--always", multiple=True, metavar="TAG", help="Put a tag on the project's go list: always visible.")
@click.option("--never", multiple=True, metavar="TAG", help="Put a tag on the project's stop list: never visible.")
@click.option("--unlist", multiple=True, metavar="TAG", help="Take a tag off those lists.")
@click.option("--lists", is_flag=True, help="Show those lists.")
@click.option("--limit", type=click.IntRange(1), default=100, show_default=True, help="How many of the project's tags.")
def tags(file: Path | None, as_json: bool, always: Names, never: Names, unlist: Names, lists: bool, limit: int) -> None:
    """Tell which tags name something visible.

    FILE has a picture a line, its tags split by |. It needs no project. Without it, the project's commonest tags are
    judged.
    """
    from typed_metadata.tagging import tag_key

    if both := [tag for tag in always if tag_key(tag) in map(tag_key, never)]:
        raise click.UsageError(f'"{both[0]}" cannot be both always and never visible.')
    own = open_project().tags
    changes = dict.fromkeys(unlist) | dict.fromkeys(always, True) | dict.fromkeys(never, False)
    for tag, is_visible in changes.items():
        own.set_visible(tag, is_visible)
    if changes:
        say(f"The stop and go lists have {counted(len(own.lists), 'tag')}. Next: limner propose")
    with progress() as report:
        if file:
            pictures = _pictures(file)
            for done, (line, verdicts) in enumerate(zip(pictures, own.judge(pictures.values(), report), strict=True)):
                report("Judging tags", done, len(pictures))
                for verdict in verdicts:
                    _show(verdict, "line", line, as_json)
        elif lists or not changes:
            counts = own.counts()
            listed = set(map(tag_key, own.lists))
            counts = [each for each in counts if tag_key(each[0]) in listed] if lists else counts[:limit]
            for used in own.used(counts, report):
                _show(used.verdict, "works", used.works, as_json)
            if not counts:
                say("The lists are empty." if lists else "No work has tags. Import a sheet with a column named tags.")


def _pictures(file: Path) -> dict[int, list[str]]:
    """Give the tags on each line that has some, by its number."""
    from typed_metadata import InputError
    from typed_metadata.reading.source import read_text

    if "\0" in (text := read_text(file)):
        raise InputError(f"{file} is not plain text. Save it as text, with a picture a line and its tags split by |.")
    lines = ([tag.strip() for tag in line.split("|") if tag.strip()] for line in re.split(r"\r\n?|\n", text))
    if not (pictures := {number: own for number, own in enumerate(lines, 1) if own}):
        say(f"{file} has no tags.")
    return pictures


def _show(verdict: "Verdict", name: str, number: int, as_json: bool) -> None:
    from typed_metadata.words import tidy

    concept = verdict.concept
    if as_json:
        row = {"tag": verdict.tag, "visible": verdict.is_visible, "role": verdict.role, "reason": verdict.reason}
        link = {"uri": concept and concept.uri, "label": concept.label if concept else verdict.label}
        click.echo(json.dumps(row | link | {name: number}, ensure_ascii=False))
    else:
        shown = "visible" if verdict.is_visible else "not visible"
        linked = f"  [{concept.vocabulary.upper()}: {concept.label}]" if concept else ""
        click.echo(f"{number:>6}  {tidy(verdict.tag):<24} {shown:<12} {verdict.role:<15} {verdict.reason}{linked}")
