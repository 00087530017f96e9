"""The command that drafts captions, and the lines that `evaluate` prints about them."""

import json
import sys
from typing import TYPE_CHECKING, Any

import click

from ..wording import counted
from .terminal import open_project, progress, say

if TYPE_CHECKING:
    from typed_metadata import Project


@click.command()
@click.argument("works", nargs=-1, metavar="[WORK_ID]...")
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON a work, with each sentence's source.")
@click.option(
    "--words", type=click.IntRange(1), default=200, show_default=True, metavar="N", help="The most words in a draft."
)
def caption(works: tuple[str, ...], as_json: bool, words: int) -> None:
    """Give the approved caption and alt text of each work, or else a draft."""
    from typed_metadata import InputError

    project = open_project()
    if unknown := [key for key in works if key not in project]:
        raise InputError(f'This project has no work "{unknown[0]}". Give its id, as the review page shows it.')
    keys = works or project.keys()
    with progress() as report:
        for done, key in enumerate(keys):
            if not sys.stdout.isatty():  # there the captions themselves show the progress
                report("Drafting captions", done, len(keys))
            line = _line(project, key, words)
            if as_json:
                click.echo(json.dumps(line, ensure_ascii=False))
            else:
                click.echo(f"{key} ({line['status']})\n{line['caption']}\nAlt text: {line['alt_text']}\n")


def _line(project: "Project", key: str, words: int) -> dict[str, Any]:
    work = project.work(key)
    if shown := work.caption:
        text, alt_text, language = shown.text, shown.alt_text, shown.language
        sources = project.captions.sources(key, text)
    else:
        draft = project.captions.draft(key, words)
        text, alt_text, language, sources = draft.text, draft.alt_text, draft.language, draft.sources
    places = {passage.key: place for place, passage in enumerate(work.passages)}
    return {
        "id": work.id,
        "caption": text,
        "alt_text": alt_text,
        "status": "approved" if shown else "draft",
        "language": language,
        "sources": [
            {"text": q.text, "passage": places[q.passage], "start": q.start, "end": q.end, "citation": q.citation}
            for q in sources
        ],
    }


def print_evaluation(project: "Project") -> bool:
    """Print how the drafts compare with the approved captions and were rated. Tell whether there was anything."""
    result = project.captions.evaluate()
    if result.rouge_2 and result.rouge_su4:
        say(f"Fresh drafts against {counted(result.approved, 'approved caption')}:")
        click.echo(f"{'':<32}{'kept':>8}{'found':>8}{'F1':>8}")
        for name, overlap in (("ROUGE-2", result.rouge_2), ("ROUGE-SU4", result.rouge_su4)):
            click.echo(f"{name:<32}{overlap.precision:>8.3f}{overlap.recall:>8.3f}{overlap.f1:>8.3f}")
        say("Kept (precision): the share of a draft that was approved. Found (recall): the share of a caption drafted.")
    if result.ratings:
        say(f"Mean ratings of {counted(result.rated, 'draft')}, from 1 to 5:")
        for quality, mark in result.ratings.items():
            click.echo(f"{quality:<32}{mark:>8.1f}")
    return bool(result.approved or result.ratings)
