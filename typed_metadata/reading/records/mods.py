"""MODS records, alone, in a collection or in a harvest."""

from collections.abc import Iterator
from pathlib import Path

from ...records import ALT_TEXT, CAPTION, LOCAL, Heading, Work
from .. import markup
from ..markup import Element, text, texts
from ..source import PICTURES, Surroundings
from . import fields

_MAKERS = tuple("cre art pht photo arc aut ill eng egr etc etr paint scu scl des dsr".split())  # how their roles begin
_SUBJECT_ROLES = {"geographic": "depictedPlace", "hierarchicalGeographic": "depictedPlace", "name": "depictedPerson"}
_TYPED = {"technique": "technique", "style": "stylePeriod", "culture": "culture"}
_IDS = ("local", "accession number", "pid")


def works(path: Path, surroundings: Surroundings) -> Iterator[Work]:
    for record, original in markup.records(path, ("mods",)):
        titles = sorted(record.iterfind("titleInfo"), key=lambda title: bool(title.get("type")))
        dates = record.findall("originInfo/dateCreated") or record.findall("originInfo/dateIssued")
        points = [text(date) for date in dates if date.get("point")]
        forms = record.findall("physicalDescription/form")
        media = [form for form in forms if form.get("type", "").lower() in ("material", "medium", "support")]
        values = {
            "title": [_title(title) for title in titles],
            "creator": texts(record, "note[@type='creator']")
            or [_name(name) for name in record.iterfind("name") if _is_maker(name)],
            "date": [text(date) for date in dates if not date.get("point")] or ["–".join(points[:2])],
            "medium": texts(record, "physicalDescription/note[@type='medium']") or list(map(text, media)),
            "culture": texts(record, "note[@type='culture']"),
            "description": [
                each.text or "" for each in record.iterfind("abstract") if each.get("type") not in (CAPTION, ALT_TEXT)
            ]
            + [note.text or "" for note in record.iterfind("note") if note.get("type") in ("description", "content")],
        }
        types = [
            each
            for each in forms + record.findall("genre")
            if each not in media and "marc" not in each.get("authority", "")
        ]
        headings = [_heading(each, _TYPED.get(each.get("type", ""), "workType")) for each in types]
        # Without an identifier or an authority, these are read from the record's fields, and linked there.
        named = [(name, "creator" if _is_maker(name) else "relatedAgent") for name in record.iterfind("name")]
        named += [(form, "material") for form in media]
        named += [(place, "creationPlace") for place in record.iterfind("originInfo[@eventType='production']/place/*")]
        headings += [
            _heading(each, role)
            for each, role in named
            if each.get("valueURI") or each.get("authority") == LOCAL or role == "creationPlace"
        ]
        headings += [heading for subject in record.iterfind("subject") for heading in _subjects(subject)]
        links = [
            text(url)
            for url in record.iterfind("location/url")
            if url.get("access") in ("raw object", "preview") or text(url).lower().endswith(PICTURES)
        ]
        links += [name for name in texts(record, "identifier") if name.lower().endswith(PICTURES)]
        work = fields.work(
            _id(record), values, path.name, (surroundings.image(link, path.parent) for link in links), headings
        )
        work.original = [
            ("mods", original),
            *(("filename", name) for name in texts(record, "identifier[@type='filename']")),
        ]
        yield work


def _id(record: Element) -> str:
    given = [
        text(each) for kind in _IDS for each in record.iterfind("identifier") if each.get("type", "").lower() == kind
    ]
    return "".join(
        [*texts(record, "recordInfo/recordIdentifier"), *given, *texts(record, "identifier"), record.get("ID", "")][:1]
    )


def _title(title: Element) -> str:
    main = f"{text(title.find('nonSort'))} {text(title.find('title'))}".replace(
        "' ", "'", text(title.find("nonSort")).endswith("'")
    )
    return ": ".join(filter(None, [main.strip(), text(title.find("subTitle"))]))


def _name(name: Element) -> str:
    parts = sorted(name.iterfind("namePart"), key=lambda part: {"family": 0, "date": 2}.get(part.get("type", ""), 1))
    return ", ".join(filter(None, map(text, parts))) or text(name.find("displayForm"))


def _is_maker(name: Element) -> bool:
    roles = [role.lower() for role in texts(name, "role/roleTerm")]
    return any(role.startswith(_MAKERS) for role in roles) or (not roles and name.get("type") != "corporate")


def _heading(element: Element, role: str, uri: str | None = None) -> Heading:
    label = _name(element) if element.tag == "name" else text(element[-1] if len(element) else element)
    return Heading(label, fields.uri_of("", element.get("valueURI") or uri), role)


def _subjects(subject: Element) -> list[Heading]:
    """The parts of one LCSH subject are a subdivided heading. Under any other authority each is a term."""
    parts = [part for part in subject if part.tag not in ("cartographics", "geographicCode") and text(part)]
    if len(parts) > 1 and (subject.get("authority") == "lcsh" or subject.get("valueURI")):
        return [
            Heading("--".join(_heading(part, "").label for part in parts), fields.uri_of("", subject.get("valueURI")))
        ]
    return [_heading(part, _SUBJECT_ROLES.get(str(part.tag), ""), subject.get("valueURI")) for part in parts]
