"""The options that several commands take."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

include_proposed = click.option(
    "--include-proposed", is_flag=True, help="Include the terms that nobody has reviewed, marked as such."
)
profile = click.option(
    "--profile",
    type=click.Choice(["full", "vra"], case_sensitive=False),
    default="full",
    show_default=True,
    help="In RDF: the typed graph, or only the records.",
)


def quote(default: str) -> Callable[[Command], Command]:
    help = f"Include the text of books, which may be under copyright. Citations always stay.  [default: {default}]"
    return click.option("--quote/--no-quote", default=None, help=help)


def port(usual: int) -> Callable[[Command], Command]:
    help = f"The port to listen on.  [default: {usual}, or the next free one]"
    return click.option("--port", type=click.IntRange(1, 65535), help=help)
