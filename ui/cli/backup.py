"""The command that copies a project."""

from pathlib import Path

import click

from ..wording import backed_up
from .terminal import open_project, progress, say


@click.command()
@click.argument("destination", required=False, type=click.Path(path_type=Path))
@click.option("--pictures", is_flag=True, help="Also take the pictures that lie outside the project's folder.")
def backup(destination: Path | None, pictures: bool) -> None:
    """Copy the project to a new ZIP file or folder, even while it is in use."""
    with progress() as report:
        made = open_project().back_up(destination or "", with_pictures=pictures, progress=report)
    click.echo(made.path)
    say(backed_up(made) + " To take them along, add --pictures." * bool(made.left_out))
