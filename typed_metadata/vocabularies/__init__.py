"""Controlled vocabularies: adding them once for all projects, and finding concepts in them."""

from .adding import add, update
from .lookup import Vocabularies
from .published import PUBLISHED
from .shelf import STARTER, STARTER_NOTICE, USUAL, defaults, names, readable, remove

__all__ = [
    "PUBLISHED",
    "STARTER",
    "STARTER_NOTICE",
    "USUAL",
    "Vocabularies",
    "add",
    "defaults",
    "names",
    "readable",
    "remove",
    "update",
]
