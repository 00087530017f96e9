"""Writing a project out: one module a format."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

from typed_metadata import InputError, Project, folders
from typed_metadata.progress import Progress, silent
from typed_metadata.records import Work

from . import activity, jsonl, rdf, table, vra

Writer = Callable[[Project, Iterable[Work], BinaryIO], None]

FORMATS: dict[str, Writer] = {
    **rdf.WRITERS,
    "vra": vra.write,
    "csv": table.write,
    "jsonl": jsonl.write,
    "activity": activity.write,
}


def export(
    project: Project,
    format: str,
    to: str | Path | BinaryIO,
    *,
    include_proposed: bool = False,
    progress: Progress = silent,
) -> None:
    """Write the accepted and cataloged terms to a binary stream, or to a file, which appears whole or not at all."""
    if format not in FORMATS:
        raise InputError(f'"{format}" is not an export format. Choose from: {", ".join(FORMATS)}.')
    works = project.works(include_proposed=include_proposed, progress=progress)
    if not isinstance(to, str | Path):
        FORMATS[format](project, works, to)
    elif (Path(to).exists() and not Path(to).is_file()) or project.owns(to):
        raise InputError(f"{to} is a folder, a device, or a file of the project or its sources. Name another file.")
    else:
        with folders.replacing(Path(to).resolve()) as draft, draft.open("wb") as stream:
            FORMATS[format](project, works, stream)
