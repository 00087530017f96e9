"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the name of a step, how much of it is done, and how much there is in all, if that is known."""


def silent(step: str, done: int, total: int | None) -> None:
    """Report nothing."""
