"""Controlled vocabularies: adding them once for all projects, and finding concepts in them."""

from .lookup import Vocabularies
from .published import PUBLISHED
from .shelf import STARTER, STARTER_NOTICE, add, defaults, names

__all__ = ["PUBLISHED", "STARTER", "STARTER_NOTICE", "Vocabularies", "add", "defaults", "names"]
