"""The commands that learn from a catalog and measure the result."""

from pathlib import Path

import click

from ..wording import counted
from .captions import print_evaluation
from .searching import queries_file, score
from .terminal import open_project, progress, say
from .translation import print_comparison


@click.command()
@click.option("--forget", is_flag=True, help="Drop what was learned instead.")
@click.option("--queries", type=queries_file, metavar="FILE", help="Fit search to these queries and ids instead.")
def learn(forget: bool, queries: Path | None) -> None:
    """Learn from the cataloged terms and the decisions."""
    project = open_project()
    if queries and not forget:
        from typed_metadata.search import known

        with progress() as report:
            count = project.search.learn(pairs := known.with_answers(queries), report)
        say(f"Search has learned from {count:,} of {counted(len(pairs), 'example')}.")
        return
    if forget:
        project.forget()
    else:
        with progress() as report:
            learned = project.learn(report)
        works, concepts, sentences, ratings = map(
            counted, learned, ("work", "concept", "corrected sentence", "rated paragraph")
        )
        say(f"Learned from {works} with {concepts}, from {sentences} and from {ratings}.")
    say("Next: limner propose")


@click.command()
@click.option("--queries", type=queries_file, metavar="FILE", help="Score search on these queries and ids instead.")
@click.option("--translate-drafts", is_flag=True, help="Score translated English drafts against the translations.")
def evaluate(queries: Path | None, translate_drafts: bool) -> None:
    """Measure the proposals and the drafted captions against this catalog's own."""
    from typed_metadata import InputError

    if queries:
        return score(open_project(), queries)
    has_captions = print_evaluation(project := open_project())
    print_comparison(project, translate_drafts)
    try:
        with progress() as report:
            result = project.evaluate(report)
    except InputError as error:  # too few works have terms
        if not has_captions:
            raise
        return say(str(error))
    say(f"The first five proposals for {counted(result.held_out, 'work')}, held out from learning:")
    click.echo(f"{'':<32}{'right':>8}{'found':>8}{'F1':>8}")
    after = f"after learning from {result.learned_from:,}"
    for name, accuracy in (("untrained", result.untrained), (after, result.trained)):
        click.echo(f"{name:<32}{accuracy.precision:>8.0%}{accuracy.recall:>8.0%}{accuracy.f1:>8.3f}")
    say("Right: the share of proposals that the work has. Found: the share of its terms that were proposed.")
