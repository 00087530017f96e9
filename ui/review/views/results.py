"""The pages for exports and for SPARQL."""

from typing import Any

import exporters
from typed_metadata import Filter, Project
from typed_metadata.folders import EXPORTS
from typed_metadata.graph import iris, limits, query
from typed_metadata.records import ACCEPTED
from typed_metadata.storage.originals import SHEET, TEI

from ..workspace import PIECE_BYTES
from . import many

Data = dict[str, Any]


def exports(project: Project, place: Data, reviewer: str) -> Data:
    files = [(each.name, each.stat()) for each in (project.folder / EXPORTS).glob("[!.]*") if each.is_file()]
    originals = {kind: [each.title for each in project.originals.of_kind(kind)] for kind in (SHEET, TEI)}
    total = sum(project.together.progress(many.filter_of(place)).values())
    return many.choices(project, place, total) | {
        "formats": [
            {"name": name, "title": each.title, "choices": each.choices, "quoting": each.quoting}
            for name, each in exporters.FORMATS.items()
            if name != TEI or originals[TEI]
        ],
        "originals": originals,
        "headers": {each.title: each.header for each in project.originals.of_kind(SHEET)},
        "hasBooks": project.has_borrowed_text(),
        "hasAccepted": bool(project.together.works(Filter(verdict=ACCEPTED), limit=1)),
        "base": project.base,
        "licence": project.licence,
        "files": sorted(((name, own.st_size, own.st_mtime) for name, own in files), key=lambda file: -file[2]),
        "piece": PIECE_BYTES,
    }


def sparql(project: Project, place: Data, reviewer: str) -> Data:
    return {"examples": query.examples(), "prefixes": iris.PREFIXES, "seconds": limits.SECONDS, "piece": PIECE_BYTES}
