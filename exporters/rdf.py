"""The typed graph, in four syntaxes."""

from collections.abc import Iterable
from functools import partial
from typing import BinaryIO

from pyoxigraph import RdfFormat, serialize

from typed_metadata import Project
from typed_metadata.graph.namespaces import PREFIXES
from typed_metadata.graph.triples import triples
from typed_metadata.records import Work

_SYNTAXES = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "jsonld": RdfFormat.JSON_LD,
    "rdfxml": RdfFormat.RDF_XML,
}


def write(project: Project, works: Iterable[Work], stream: BinaryIO, syntax: RdfFormat) -> None:
    serialize(triples(works, project.base, project.concept), stream, syntax, prefixes=PREFIXES)


WRITERS = {name: partial(write, syntax=syntax) for name, syntax in _SYNTAXES.items()}
