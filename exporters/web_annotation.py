"""W3C Web Annotations: one for each term, on its work and on the words that it comes from."""

import json
from collections.abc import Iterator
from typing import BinaryIO

import ontology
from typed_metadata.graph import iris
from typed_metadata.records import CAPTION, PROPOSED, UNREVIEWED, Evidence, Passage, Term, Work
from typed_metadata.vocabularies.published import credited

from . import fields
from .fields import FIELDS
from .linked_art import Node, write_list
from .shipment import Shipment

_AROUND = 30  # characters quoted on either side of the words


def write(shipment: Shipment, stream: BinaryIO) -> None:
    vocabularies: set[str] = set()

    def annotations() -> Iterator[Node]:
        for work in shipment:
            terms = [term for term in work.terms if term.role in FIELDS]
            vocabularies.update(term.vocabulary for term in terms)
            yield from (_annotation(term, work, shipment.base) for term in terms)
            yield from _captions(work, shipment.base)

    own = iris.work(next(iter(shipment)), shipment.base) + "/" if shipment.is_one_of_many else shipment.base
    head = {"@context": "http://www.w3.org/ns/anno.jsonld", "id": f"{own}annotations", "type": "AnnotationCollection"}
    head |= {"label": "Index terms"}
    if next(annotations(), None) is None:  # a page may not be empty
        stream.write(json.dumps(head | {"total": 0}).encode() + b"\n")
        return
    page = {"id": f"{own}annotations/1", "type": "AnnotationPage", "startIndex": 0}
    stream.write(f'{json.dumps(head)[:-1]},\n"first": {json.dumps(page)[:-1]}, "items": '.encode())
    total = write_list(annotations(), stream)
    end = {"last": page["id"], "total": total, "dcterms:rights": [each.credit for each in credited(vocabularies)]}
    stream.write(f"}},\n{json.dumps(end)[1:]}\n".encode())


def _annotation(term: Term, work: Work, base: str) -> Node:
    iri = iris.work(work, base)
    sorts = [ontology.ROLE_NAMESPACE + term.role, *(ontology.NAMESPACE + name for name in term.categories)]
    body = [{"type": "SpecificResource", "purpose": "tagging", "source": term.uri}] * bool(term.uri)
    body += [{"type": "TextualBody", "purpose": "tagging", "value": term.label}]
    body += [{"type": "SpecificResource", "purpose": "classifying", "source": sort} for sort in sorts]
    body += [{"type": "TextualBody", "purpose": "assessing", "value": UNREVIEWED}] * (term.status == PROPOSED)
    spans = [_words(span, passage, iri) for span in term.evidence if (passage := work.passage(span.passage))]
    target = iris.image(iri, term.image) if term.image else iri
    return {
        "id": f"{iri}/term/{term.key}",
        "type": "Annotation",
        "motivation": "tagging",
        "body": body,
        "target": [{"id": target, "label": term.image or work.title or work.id}, *spans],
    }


def _captions(work: Work, base: str) -> Iterator[Node]:
    iri = iris.work(work, base)
    translated = {each.language for each in work.translations}
    for mark, text, language in fields.captions(work):
        yield {
            "id": f"{iri}/{'caption' if mark == CAPTION else 'alt-text'}" + f"/{language}" * (language in translated),
            "type": "Annotation",
            "motivation": "describing",
            "body": [{"type": "TextualBody", "value": text, "language": language}],
            "target": [iri],
        }


def _words(span: Evidence, passage: Passage, work_iri: str) -> Node:
    around = {
        "prefix": passage.text[max(span.start - _AROUND, 0) : span.start],
        "suffix": passage.text[span.end :][:_AROUND],
    }
    quote = {"type": "TextQuoteSelector", "exact": span.words} | {name: text for name, text in around.items() if text}
    source = {"id": f"{work_iri}/passage/{passage.key}", "type": "Text"}
    return {
        "type": "SpecificResource",
        "source": source | ({"dcterms:bibliographicCitation": passage.citation} if passage.citation else {}),
        "selector": [quote, {"type": "TextPositionSelector", "start": span.start, "end": span.end}],
    }
