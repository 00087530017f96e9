"""VRA Core 4 XML, valid under the strict schema: a work record for each work, and an image record for each view."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import BinaryIO
from urllib.parse import quote

from lxml import etree

import ontology
from typed_metadata import Project, dates, words
from typed_metadata.addresses import is_uri
from typed_metadata.records import PROPOSED, UNREVIEWED, Term, Work
from typed_metadata.vocabularies.published import PUBLISHED, credited

Element = etree._Element

_NAMESPACE = "http://www.vraweb.org/vracore4.htm"
_OPENING = f"""<?xml version="1.0" encoding="UTF-8"?>
<vra xmlns="{_NAMESPACE}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
     xsi:schemaLocation="{_NAMESPACE} http://www.loc.gov/standards/vracore/vra-strict.xsd">
"""
_SUBJECT_TYPES = {
    "depicts": "descriptiveTopic",
    "about": "conceptTopic",
    "depictedPerson": "personalName",
    "depictedPlace": "geographicPlace",
}
_PLAIN_ELEMENTS = {
    "workType": "worktype",
    "material": "material",
    "technique": "technique",
    "stylePeriod": "stylePeriod",
    "culture": "culturalContext",
}
_AGENT_ROLES = {"creator": "creator", "relatedAgent": "related agent"}


def write(project: Project, works: Iterable[Work], stream: BinaryIO) -> None:
    stream.write(_OPENING.encode())
    for work in works:
        for record in _records(work, project):
            etree.indent(record, level=1)
            stream.write(b"  " + etree.tostring(record, encoding="utf-8") + b"\n")
    stream.write(b"</vra>\n")


def _element(tag: str, *content: str | Element, **attributes: str) -> Element:
    """Elements take their namespace from the root that is written around them."""
    element = etree.Element(tag, {name: value for name, value in attributes.items() if value})
    element.text = "".join(part for part in content if isinstance(part, str)) or None
    element.extend(part for part in content if not isinstance(part, str))
    return element


def _records(work: Work, project: Project) -> Iterator[Element]:
    plain = re.sub(r"[^A-Za-z0-9_.-]", "_", work.key)
    name = plain if plain == work.key else f"{plain}_{words.digest(work.key)}"
    images = {f"i_{name}_{number}": image for number, image in enumerate(work.images, 1)}
    terms = [term for term in work.terms if term.role != ontology.CONTEXT]
    entries = [_term(term, project) for term in terms if not term.image] + list(_record(work))
    entries += [_element("relation", type="imageIs", relids=image) for image in images]
    displays = {"agent": work.creator, "culturalContext": work.culture, "date": work.date, "material": work.medium}
    yield _element("work", *_sets(entries, displays), id=f"w_{name}", refid=work.id)
    for image_id, image in images.items():
        href = quote(image.source, safe="%/:?=&#@+,;~")
        own = [_element("relation", type="imageOf", relids=f"w_{name}", refid=work.id)]
        own += [_element("title", work.title, type="generalView")] if work.title else []
        own += [_term(term, project) for term in terms if term.image == image.source]
        yield _element("image", *_sets(own, {}), id=image_id, refid=image.source, href=href if is_uri(href) else "")


def _sets(entries: list[Element], displays: dict[str, str]) -> Iterator[Element]:
    """Group entries into sets. The schema's order of sets is the alphabet's, and each needs an entry."""
    sets = defaultdict(list)
    for entry in entries:
        sets[entry.tag].append(entry)
    for tag in sorted(sets.keys() | {tag for tag, text in displays.items() if text}):
        display = displays.get(tag, "")
        as_recorded = _element(tag, _element("name", display)) if tag == "agent" else _element(tag, display)
        yield _element(f"{tag}Set", *([_element("display", display)] if display else []), *sets.get(tag, [as_recorded]))


def _record(work: Work) -> Iterator[Element]:
    if work.title:
        yield _element("title", work.title, pref="true")
    if work.date:
        span = dates.years(work.date)
        circa = "true" if re.search(r"\b(?:ca?\b|circa|about|around)|\?", work.date, re.I) else ""
        ends = (
            _element(tag, str(year), circa=circa)
            for tag, year in zip(("earliestDate", "latestDate"), span or (), strict=False)
        )
        yield _element("date", *ends, type="creation")
    for passage in work.passages:
        if passage.kind != "title":
            yield _element("description", passage.text, source=passage.citation)
    for publication in credited(term.vocabulary for term in work.terms):
        yield _element(
            "source",
            _element("name", publication.credit, type="electronic"),
            _element("refid", publication.namespace, type="URI"),
        )


def _term(term: Term, project: Project) -> Element:
    link = {"source": UNREVIEWED if term.status == PROPOSED else "", "vocab": term.vocabulary, "href": term.uri or ""}
    if term.uri and (publication := PUBLISHED.get(term.vocabulary)):
        link |= {"vocab": publication.vra_name, "refid": term.uri.removeprefix(publication.namespace)}
    concept = project.concept(term.uri) if term.uri else None
    is_body = bool(concept and concept.form == "group")
    if term.role in _SUBJECT_TYPES:
        term_type = "corporateName" if is_body else _SUBJECT_TYPES[term.role]
        return _element("subject", _element("term", term.label, type=term_type, **link))
    if term.role in _AGENT_ROLES:
        name = _element("name", term.label, type="corporate" if is_body else "personal", **link)
        return _element("agent", name, _element("role", _AGENT_ROLES[term.role]))
    if term.role == "creationPlace":
        return _element("location", _element("name", term.label, type="geographic", **link), type="creation")
    return _element(_PLAIN_ELEMENTS[term.role], term.label, **link)
