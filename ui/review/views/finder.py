"""What the search dialog finds."""

from typing import Any

from typed_metadata import Project
from typed_metadata.records import Concept
from typed_metadata.vocabularies import hierarchy

Data = dict[str, Any]


def concept(found: Concept, lookup: hierarchy.Lookup, why: str = "") -> Data:
    about = hierarchy.describe(found, lookup)
    return {
        "uri": found.uri,
        "label": found.label,
        "vocabulary": found.vocabulary,
        "about": about,
        "note": found.note,
        "why": why,
    }


def found(project: Project, search: Data) -> Data:
    text = search["text"]
    if search["for"] == "paragraphs":
        rows = [{"label": "", "text": p.text, "about": p.citation} for p in project.paragraphs_for(search["of"], text)]
        return {**search, "found": rows, "none": "No paragraph of the project's books has those words."}
    if search["for"] == "works":
        rows = [
            {"key": key, "label": title or key, "about": creator or key}
            for key, title, creator in project.find_works(text)
        ]
        return {**search, "found": rows, "none": "Nothing matches."}
    chosen = project.vocabularies
    kind, _, scope = search["scope"].partition(":")
    matches = chosen.matches(text, 12, vocabulary=scope * (kind == "vocabulary"), facet=scope * (kind == "facet"))
    narrower = chosen.narrower(search["of"]) if search["of"] and not text.strip() else []
    return {
        **search,
        "found": [concept(match.concept, chosen.place_type, match.why) for match in matches]
        + [concept(each, chosen.place_type, "narrower") for each in narrower],
        "none": "" if matches else chosen.why_none(text, was_asked=False),
        "services": " and ".join(index.name.upper() for index in chosen.looked_up),
        "vocabularies": chosen.names,
        "facets": chosen.facets(),
    }
