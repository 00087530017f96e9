"""The command that tells how far reviewers agree."""

import json

import click

from .terminal import open_project


@click.command()
@click.option(
    "--reviewer", "reviewers", metavar="NAME", multiple=True, help="Compare only these reviewers. Repeatable."
)
@click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each row.")
def agreement(reviewers: tuple[str, ...], as_json: bool) -> None:
    """Measure how far reviewers agree on the sentences and terms that they labelled blind."""
    from typed_metadata.review.agreement import report

    study = open_project().study
    known = sorted({label.reviewer for label in study.labels()})
    if unknown := [name for name in reviewers if name not in known]:
        raise click.ClickException(
            f"{unknown[0]} has labelled nothing. Those who have: {', '.join(known) or 'nobody'}."
        )
    if not (rows := report(study.items(), study.labels(), reviewers)):
        raise click.ClickException("No item has labels from two reviewers yet. Label some on review's Agreement page.")
    if not as_json:
        click.echo(f"{'':<10}{'':<44}{'items':>6}{'alpha':>7}{'kappa':>7}{'F':>7}")
    for of, by, name, figures in rows:
        if as_json:
            click.echo(json.dumps({"of": of, "by": by, "name": name, **figures._asdict()}, ensure_ascii=False))
        else:
            values = "".join(f"{'-':>7}" if value is None else f"{value:>7.3f}" for value in figures[1:])
            click.echo(f"{of:<10}{f'{by} {name}':<44}{figures.items:>6}{values}")
