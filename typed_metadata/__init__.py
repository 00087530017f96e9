"""Limner's library. Start from `Project`."""

from .errors import InputError, LimnerError, ProjectError, UnavailableError
from .project import Project

__all__ = ["InputError", "LimnerError", "Project", "ProjectError", "UnavailableError"]
