"""Limner's library. Start from `Project`."""

from .errors import InputError, LimnerError, ProjectError, UnavailableError
from .project import Project
from .storage.listing import Filter

__all__ = ["Filter", "InputError", "LimnerError", "Project", "ProjectError", "UnavailableError"]
