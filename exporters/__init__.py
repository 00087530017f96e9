"""Writing a project out: one module a format."""

from .exporting import export, file_name
from .formats import FORMATS
from .publishing import publish

__all__ = ["FORMATS", "export", "file_name", "publish"]
