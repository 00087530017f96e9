"""A ZIP of the graph, with the ontology, its shapes, and a VoID description that names the licences."""

from collections.abc import Iterator
from typing import BinaryIO

from pyoxigraph import RdfFormat, parse

import ontology
from typed_metadata.graph import turtle
from typed_metadata.graph.iris import PREFIXES
from typed_metadata.graph.turtle import AND, links, text
from typed_metadata.vocabularies import PUBLISHED

from . import rdf
from .packing import zipped
from .shipment import Shipment

_VOID = "@prefix void: <http://rdfs.org/ns/void#> .\n"
_USED = [PREFIXES[name] for name in ("vra", "skos", "dcterms")]
_TYPED = [PREFIXES[name] for name in ("lim", "oa", "prov")]


def write(shipment: Shipment, stream: BinaryIO) -> None:
    with zipped(stream) as member:
        with member("data.ttl") as file:
            description = write_data(shipment, file)
        for name, content in (
            ("void.ttl", description),
            ("ontology.ttl", ontology.MODEL.read_text(encoding="utf-8")),
            ("shapes.ttl", ontology.SHAPES.read_text(encoding="utf-8")),
        ):
            with member(name) as file:
                file.write(content.encode())


def write_data(shipment: Shipment, stream: BinaryIO) -> str:
    """Write the graph as Turtle, and give its VoID description."""
    triples, credited = 0, set()
    for number, batch in enumerate(turtle.batches(rdf.statements(shipment), 1 << 20)):
        stream.write(batch[len(turtle.HEAD) if number else 0 :])
        triples += sum(1 for _ in parse(batch, RdfFormat.TURTLE))
        credited |= {name for name in PUBLISHED if turtle.credits([name]).encode() in batch}
    return "".join(_description(shipment, triples, sorted(credited)))


def _description(shipment: Shipment, triples: int, vocabularies: list[str]) -> Iterator[str]:
    dataset, licence = f"{shipment.base}dataset", shipment.project.licence
    works = len(shipment.keys or shipment.project.keys())
    rights = "" if licence else "No licence has been named for these records. Ask their owner before you reuse them."
    yield turtle.HEAD + _VOID
    yield (
        f"\n<{dataset}> a void:Dataset{text('dcterms:title', 'Works of art and their index terms')}"
        f"{links('dcterms:license', filter(None, [licence]))}{text('dcterms:rights', rights)}"
        f"{text('void:uriSpace', shipment.base)}{AND}void:triples {triples}"
        f"{AND}void:feature <http://www.w3.org/ns/formats/Turtle>"
        f"{links('void:vocabulary', _USED + _TYPED * (not shipment.is_plain))}"
        f"{AND}void:classPartition <{dataset}/works>"
        f"{links('void:subset', (f'{dataset}/{name}' for name in vocabularies))} .\n"
        f"<{dataset}/works> a void:Dataset{AND}void:class vra:Work{AND}void:entities {works} .\n"
    )
    for name, own in ((name, PUBLISHED[name]) for name in vocabularies):
        yield (
            f"<{dataset}/{name}> a void:Dataset{text('dcterms:title', f'Concepts from: {own.title}')}"
            f"{text('void:uriSpace', own.namespace)}{AND}dcterms:source {name}:{AND}dcterms:license <{own.licence}>"
            f"{text('dcterms:rights', own.credit)} .\n"
        )
