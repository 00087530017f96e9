"""Linked Art 1.0: a list with two records for each work, the object and the visual item that it shows."""

import json
from collections.abc import Iterable
from typing import Any, BinaryIO

from typed_metadata import dates
from typed_metadata.addresses import as_uri
from typed_metadata.graph import iris
from typed_metadata.records import Image, Term, Work
from typed_metadata.vocabularies.published import PUBLISHED, credited

from . import fields
from .shipment import Shipment

Node = dict[str, Any]

_CONTEXT = "https://linked.art/ns/v1/linked-art.json"
AAT = {
    "Primary Name": "300404670",
    "Local Number": "300404621",
    "Description": "300435416",
    "Material Statement": "300435429",
    "Creator Statement": "300435446",
    "Culture": "300055768",
    "Citation": "300311705",
    "Acknowledgment": "300026687",
    "Brief Text": "300418049",
    "Type of Work": "300435443",
    "Style": "300015646",
    "Digital Image": "300215302",
}
LANGUAGES = {"en": "300388277", "de": "300388344"}
_SORTS = {"workType": "Type of Work", "stylePeriod": "Style", "culture": "Culture"}
_CLASSES = {"material": "Material", "depictedPlace": "Place", "creationPlace": "Place"}
_CLASSES |= dict.fromkeys(("creator", "relatedAgent", "depictedPerson"), "Person")
_OF_THE_VISUAL_ITEM = ("depicts", "about", "depictedPerson", "depictedPlace", "stylePeriod")
_OF_THE_PRODUCTION = ("technique", "creator", "creationPlace")


def write(shipment: Shipment, stream: BinaryIO) -> None:
    write_list((record for work in shipment for record in _records(work, shipment)), stream)
    stream.write(b"\n")


def write_list(nodes: Iterable[Node], stream: BinaryIO) -> int:
    """Write a JSON list, a line an item, and count them."""
    count = 0
    stream.write(b"[")
    for count, node in enumerate(nodes, 1):
        stream.write(b"," * (count > 1) + b"\n" + json.dumps(node, ensure_ascii=False).encode())
    stream.write(b"\n]")
    return count


def _node(type: str, **facts: Any) -> Node:
    return {"type": type} | {name: value for name, value in facts.items() if value}


def _sorted_as(label: str, *above: str) -> list[Node]:
    sort = _sorted_as(*above) if above else None
    return [_node("Type", id=PUBLISHED["aat"].namespace + AAT[label], _label=label, classified_as=sort)]


def _statement(text: str, sort: str, citation: str = "") -> Node:
    cited = citation and [_statement(citation, "Citation")]
    return _node("LinguisticObject", content=text, classified_as=_sorted_as(sort, "Brief Text"), referred_to_by=cited)


def _records(work: Work, shipment: Shipment) -> list[Node]:
    iri, label, terms = iris.work(work, shipment.base), work.title or work.id, fields.settled(work)
    visual: Node = {"id": f"{iri}/visual"} | _node("VisualItem", _label=f"Visual content of {label}")
    names = [_node("Name", content=work.title, classified_as=_sorted_as("Primary Name"))] * bool(work.title)
    thing: Node = {"id": iri} | _node(
        "HumanMadeObject",
        _label=label,
        identified_by=[*names, _node("Identifier", content=work.id, classified_as=_sorted_as("Local Number"))],
        referred_to_by=_statements(work, terms, shipment.base),
        representation=[_image(image) for image in work.images if image.source],
        shows=[dict(visual)],
    )
    maker = work.creator and [_statement(work.creator, "Creator Statement")]
    production = _node("Production", timespan=work.date and _timespan(work.date), referred_to_by=maker)
    for term in terms:
        owner = visual if term.role in _OF_THE_VISUAL_ITEM else production if term.role in _OF_THE_PRODUCTION else thing
        name, reference = fields.FIELDS[term.role]["linked_art"], _reference(term, shipment)
        if name == "attributed_by":  # the model's way to relate what has no property of its own
            reference = _node("AttributeAssignment", _label="Related person or body", assigned=[reference])
        if reference not in owner.setdefault(name, []):
            owner[name].append(reference)
    thing |= {"produced_by": production} if len(production) > 1 else {}
    return [{"@context": _CONTEXT} | record for record in (thing, visual)]


def _reference(term: Term, shipment: Shipment) -> Node:
    kind = _CLASSES.get(term.role, "Type")
    if term.role == "about" and term.uri and (concept := shipment.concept(term.uri)):
        kind = {"person": "Person", "group": "Person", "place": "Place"}.get(concept.form, kind)
    kind = "Group" if kind == "Person" and shipment.is_group(term) else kind
    sort = _sorted_as(_SORTS[term.role]) if term.role in _SORTS else None
    iri = iris.concept(term, shipment.base)
    return {"id": iri if iri.isascii() else as_uri(iri) or iri} | _node(kind, _label=term.label, classified_as=sort)


def _statements(work: Work, terms: list[Term], base: str) -> list[Node]:
    prose = [passage for passage in work.passages if passage.kind != "title"]
    found = [_statement(p.text, "Description", p.citation * work.is_borrowed(p)) for p in prose if p.text]
    found += [
        _statement(text, "Description") | {"identified_by": [_node("Name", content=mark)]} | _in(language, base)
        for mark, text, language in fields.captions(work)
    ]
    texts = [(work.medium, "Material Statement"), (work.culture, "Culture")]
    texts += dict.fromkeys((passage.citation, "Citation") for passage in prose if not passage.text)
    texts += [(each.credit, "Acknowledgment") for each in credited(term.vocabulary for term in terms)]
    found += [_statement(text, sort) for text, sort in texts if text]
    return found + [_node("LinguisticObject", content=note) for note in [fields.unreviewed_note(work)] if note]


def _in(language: str, base: str) -> Node:
    """The schema has no place for a language's tag but its label."""
    iri = PUBLISHED["aat"].namespace + LANGUAGES[language] if language in LANGUAGES else f"{base}language/{language}"
    return {} if language == "und" else {"language": [_node("Language", id=iri, _label=language)]}


def _timespan(date: str) -> Node:
    """The schema's date-times begin with the common era, so an earlier date has only its name."""
    first, last = dates.years(date) or (0, 0)
    return _node(
        "TimeSpan",
        identified_by=[_node("Name", content=date)],
        begin_of_the_begin=first > 0 and f"{first:04}-01-01T00:00:00Z",
        end_of_the_end=last > 0 and f"{last:04}-12-31T23:59:59Z",
    )


def _image(image: Image) -> Node:
    address = as_uri(image.source)
    file = _node(
        "DigitalObject",
        classified_as=_sorted_as("Digital Image"),
        access_point=address and [{"id": address, "type": "DigitalObject"}],
        identified_by=not address and [_node("Identifier", content=image.source)],
    )
    return _node("VisualItem", digitally_shown_by=[file])
