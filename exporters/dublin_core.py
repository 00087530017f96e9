"""Simple Dublin Core, as OAI-PMH's oai_dc. It has no place for a URI."""

from collections.abc import Iterator
from typing import BinaryIO
from xml.sax.saxutils import escape

from typed_metadata import words
from typed_metadata.records import Work
from typed_metadata.vocabularies.published import credited

from . import fields
from .elements import DECLARATION, XSI
from .shipment import Shipment

_OAI = "http://www.openarchives.org/OAI/2.0/oai_dc"
_OPENING = f"""<oai_dc:dc xmlns:oai_dc="{_OAI}/" xmlns:dc="http://purl.org/dc/elements/1.1/"
    {XSI} xsi:schemaLocation="{_OAI}/ {_OAI}.xsd">
"""


def write(shipment: Shipment, stream: BinaryIO) -> None:
    """The schema knows only one record, so several stand in a plain `records`."""
    stream.write((DECLARATION + "<records>\n" * (not shipment.is_one_of_many)).encode())
    for work in shipment:
        lines = (
            f"  <dc:{tag}>{escape(words.tidy(value))}</dc:{tag.split()[0]}>\n"
            for tag, value in _elements(work)
            if value
        )
        stream.write("".join([_OPENING, *lines, "</oai_dc:dc>\n"]).encode())
    stream.write(b"</records>\n" * (not shipment.is_one_of_many))


def _elements(work: Work) -> Iterator[tuple[str, str]]:
    yield from (("identifier", work.id), ("title", work.title), ("date", work.date))
    terms = fields.settled(work)
    for name, own in fields.grouped(terms + fields.as_recorded(work), fields.of("dc")).items():
        yield from ((name, label) for label in dict.fromkeys(term.label for term in own))
    yield from ((f'description xml:lang="{language}"', text) for _, text, language in fields.captions(work))
    yield from (("description", each) for each in (*fields.descriptions(work), fields.unreviewed_note(work)))
    yield from (("relation", image.source) for image in work.images)
    yield from (("source", publication.credit) for publication in credited(term.vocabulary for term in terms))
