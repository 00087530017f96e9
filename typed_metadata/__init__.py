"""Limner's library. Start from `Project`, or for some text alone, from `suggest`."""

from .errors import InputError, LimitError, LimnerError, ProjectError, UnavailableError
from .project import Project
from .storage.listing import Filter
from .suggesting import suggest

__all__ = [
    "Filter",
    "InputError",
    "LimitError",
    "LimnerError",
    "Project",
    "ProjectError",
    "UnavailableError",
    "suggest",
]
