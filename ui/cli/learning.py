"""The commands that learn from a catalog and measure the result."""

import click

from ..wording import counted
from .terminal import open_project, progress, say


@click.command()
@click.option("--forget", is_flag=True, help="Drop what was learned instead.")
def learn(forget: bool) -> None:
    """Learn from the cataloged terms and the decisions."""
    project = open_project()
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
def evaluate() -> None:
    """Measure the proposals against this catalog's own terms."""
    with progress() as report:
        result = open_project().evaluate(report)
    say(f"The first five proposals for {counted(result.held_out, 'work')}, held out from learning:")
    click.echo(f"{'':<32}{'right':>8}{'found':>8}{'F1':>8}")
    after = f"after learning from {result.learned_from:,}"
    for name, accuracy in (("untrained", result.untrained), (after, result.trained)):
        click.echo(f"{name:<32}{accuracy.precision:>8.0%}{accuracy.recall:>8.0%}{accuracy.f1:>8.3f}")
    say("Right: the share of proposals that the work has. Found: the share of its terms that were proposed.")
