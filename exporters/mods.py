"""MODS 3.7. A record that came as MODS keeps all that it had."""

from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from typed_metadata import dates, words
from typed_metadata.addresses import as_uri
from typed_metadata.reading.records.fields import plain
from typed_metadata.records import ALT_TEXT, CAPTION, CATALOGED, Term, Work
from typed_metadata.vocabularies.published import PUBLISHED, credited

from . import fields
from .elements import DECLARATION, XSI, Element, element, in_language, parsed, write_records
from .shipment import Shipment

_NAMESPACE = "http://www.loc.gov/mods/v3"
_ROOT = (
    f'xmlns="{_NAMESPACE}" {XSI}\n  xsi:schemaLocation="{_NAMESPACE} http://www.loc.gov/standards/mods/v3/mods-3-7.xsd"'
)
_AUTHORITIES = {"tgm": "lctgm", "lcnaf": "naf"}
_TYPES = {"workType": "work type", "stylePeriod": "style"}
_RELATORS = {"creator": "creator", "relatedAgent": "associated name"}


def write(shipment: Shipment, stream: BinaryIO) -> None:
    records = (_record(work, shipment) for work in shipment)
    if not shipment.is_one_of_many:
        return write_records("modsCollection", _ROOT, records, stream)
    etree.indent(record := next(records))
    record.set("xmlns", _NAMESPACE)
    stream.write(DECLARATION.encode() + etree.tostring(record, encoding="utf-8") + b"\n")


def _record(work: Work, shipment: Shipment) -> Element:
    terms = fields.settled(work)
    notes = [element("note", note, type="unreviewed") for note in [fields.unreviewed_note(work)] if note]
    notes += [element("note", each.credit, type="credits") for each in credited(term.vocabulary for term in terms)]
    captions = [in_language(element("abstract", text, type=mark), tag) for mark, text, tag in fields.captions(work)]
    original = next((value for name, value in work.original if name == "mods" and value.startswith("<")), None)
    if not original:
        named = {term.role for term in terms}
        terms += [term for term in fields.as_recorded(work) if term.role == "creator" and "creator" not in named]
        return element(
            "mods", *_own(work), *_terms(terms, shipment), *captions, *_prose(work), *notes, *_ids(work), version="3.7"
        )
    record = shipment.unquoted(parsed(original, _NAMESPACE), work)
    withdrawn = {term.uri or term.label for term in shipment.withdrawn(work)}
    for part in list(record):  # what an earlier export put in may no longer hold
        is_ours = part.tag != "note" and any(each.get("authority") or each.get("valueURI") for each in part.iter("*"))
        if part.get("type") in ("unreviewed", CAPTION, ALT_TEXT) or (
            is_ours and len(part) < 3 and _names(part) & withdrawn
        ):
            record.remove(part)
    said = f" {words.fold(plain(' '.join(map(str, record.itertext()))))} "
    had = {(part.tag, name) for part in record for name in _names(part)}
    new = _terms([t for t in terms if t.status != CATALOGED or f" {words.fold(t.label)} " not in said], shipment)
    record.extend(part for part in new if had.isdisjoint((part.tag, name) for name in _names(part)))
    record.extend(each for each in (*_prose(work), *notes) if words.fold(each.text or "") not in said)
    record.extend(captions)
    return record


def _names(part: Element) -> set[str]:
    """Give the URIs in a part of a record, or if it has none, its first text."""
    uris = {each.get("valueURI", "") for each in part.iter("*")} - {""}
    return uris or set([words.tidy(str(each)) for each in part.itertext() if each.strip()][:1])


def _own(work: Work) -> Iterator[Element]:
    if work.title:
        yield element("titleInfo", element("title", work.title))
    if work.date:
        ends = dates.edtf(work.date).replace("~", "").split("/")
        how = {"encoding": "edtf", "qualifier": "approximate" * dates.is_approximate(work.date)}
        coded = (
            element("dateCreated", end, point=point * (len(ends) > 1), keyDate="yes" * (point == "start"), **how)
            for end, point in zip(ends, ("start", "end"), strict=False)
            if end
        )
        yield element("originInfo", element("dateCreated", work.date), *coded, eventType="production")
    if work.medium:
        yield element("physicalDescription", element("note", work.medium, type="medium"))
    yield from (
        element("note", getattr(work, name), type=name) for name in ("creator", "culture") if getattr(work, name)
    )


def _prose(work: Work) -> Iterator[Element]:
    for passage in work.passages:
        if passage.kind != "title" and passage.text:
            yield element("abstract", passage.text, displayLabel=passage.citation * work.is_borrowed(passage))
    for citation in dict.fromkeys(
        passage.citation for passage in work.passages if passage.citation and not passage.text
    ):
        yield element("note", citation, type="citation/reference")


def _ids(work: Work) -> Iterator[Element]:
    yield element("identifier", work.id, type="local")
    for image in work.images:
        if address := as_uri(image.source):
            yield element("location", element("url", address, access="raw object"))
        else:
            yield element("identifier", image.source, type="filename")
    yield element("recordInfo", element("recordIdentifier", work.id))


def _terms(terms: list[Term], shipment: Shipment) -> Iterator[Element]:
    """Each term has a `subject` of its own, since several parts of one would read as a subdivided heading."""
    places = {role: f"{path} {'' if path.startswith('subject') else role}" for role, path in fields.of("mods").items()}
    for own in fields.grouped(terms, places).values():
        yield from (_term(term, shipment) for term in own)


def _term(term: Term, shipment: Shipment) -> Element:
    publication = PUBLISHED.get(term.vocabulary)
    link = {"authorityURI": publication.namespace if publication else "", "valueURI": term.uri or ""}
    authority = _AUTHORITIES.get(term.vocabulary, term.vocabulary) if term.key else ""
    outer, _, inner = fields.FIELDS[term.role]["mods"].partition("/")
    if "name" in (outer, inner):
        kind = "corporate" if shipment.is_group(term) else "personal" if term.key else ""
        name = element("name", element("namePart", term.label), type=kind, authority=authority, **link)
        if inner:
            return element(outer, name, authority=authority)
        name.append(element("role", element("roleTerm", _RELATORS[term.role], type="text", authority="marcrelator")))
        return name
    if outer == "originInfo":  # the schema allows only lists of codes as a place's authority
        return element(
            outer, element(inner, element("placeTerm", term.label, type="text", **link)), eventType="production"
        )
    if inner:
        return element(outer, element(inner, term.label), authority=authority, **link)
    own = element(outer, term.label, type=_TYPES.get(term.role, term.role), authority=authority, **link)
    return element("physicalDescription", own) if outer == "form" else own
