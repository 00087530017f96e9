"""The `limner` command. Data goes to standard output, and messages to standard error."""

import sys
from pathlib import Path
from typing import Any

import click

from . import (
    agreement,
    backup,
    captions,
    gaze,
    importing,
    learning,
    results,
    searching,
    serving,
    tags,
    translation,
    vocab,
    works,
)


class _Limner(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Run a command, and show what a cataloger can mend as a short message."""
        from typed_metadata import LimnerError

        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when the reader has had enough
        except LimnerError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                f"{place}{error.strerror or error}. Check the path, its permissions and the disk's space."
            ) from error


@click.group(cls=_Limner, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--project",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="LIMNER_PROJECT",
    metavar="DIR",
    help="The project's folder.  [default: LIMNER_PROJECT, or limner-project]",
)
@click.version_option(package_name="limner")
def main(project: Path | None) -> None:
    """Propose index terms for images from the text about them, review the terms, and export them.

    New here? Run: limner demo
    """
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]


for command in (
    works.demo,
    importing.import_,
    importing.matches,
    importing.attach,
    works.propose,
    works.review,
    agreement.agreement,
    gaze.gaze,
    learning.learn,
    learning.evaluate,
    searching.search,
    searching.synonyms,
    tags.tags,
    captions.caption,
    translation.translate,
    results.export,
    results.sparql,
    serving.serve,
    serving.publish,
    backup.backup,
    results.base,
    results.licence,
    vocab.vocab,
    vocab.doctor,
):
    main.add_command(command)
