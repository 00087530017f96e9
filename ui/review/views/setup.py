"""The pages for importing and for vocabularies."""

from typing import Any

from typed_metadata import Project
from typed_metadata import vocabularies as shelf

Data = dict[str, Any]


def importing(project: Project, place: Data, reviewer: str) -> Data:
    from typed_metadata.reading.records.columns import FIELDS
    from typed_metadata.reading.source import PICTURES

    sources = list(project.together.sources().values()) if project.exists else []
    used = project.vocabulary_names if project.exists else shelf.defaults()
    return {
        "fields": FIELDS,
        "pictures": PICTURES,
        "sources": sources,
        "isSample": project.is_sample,
        "notice": starter_notice(used),
    }


def starter_notice(used: list[str]) -> str:
    return shelf.STARTER_NOTICE * (used == [shelf.STARTER])


def vocabularies(project: Project, place: Data, reviewer: str) -> Data:
    problems: list[str] = []
    names = shelf.readable(problems.append)
    rows = {name: {"name": name, "title": each.title, "isPublished": True} for name, each in shelf.PUBLISHED.items()}
    with shelf.Vocabularies(names) as every:
        for index in every.indexes if names else ():
            about = {
                "size": index.about.size,
                "added": index.about.added,
                "licence": index.licence,
                "way": index.about.way,
            }
            rows[index.name] = rows.get(index.name, {"name": index.name, "title": "Your own list"}) | about
    changes = project.vocabulary_changes(failures=problems) if project.exists and place.get("check") else None
    return {
        "rows": list(rows.values()),
        "used": project.vocabulary_names if project.exists else None,
        "problems": problems,
        "changes": changes
        and [
            {"uri": c.uri, "label": c.label, "what": str(c), "works": len(c.terms), "canFollow": c.has_one_successor}
            for c in changes
        ],
    }
