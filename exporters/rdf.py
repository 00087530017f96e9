"""The typed graph, or the plain VRA profile, in four syntaxes."""

from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from pyoxigraph import RdfFormat, parse, serialize

from typed_metadata.graph import turtle
from typed_metadata.graph.iris import PREFIXES

from . import vra_rdf
from .shipment import Shipment


def statements(shipment: Shipment) -> Iterator[str]:
    return (
        vra_rdf.document(shipment) if shipment.is_plain else turtle.document(shipment, shipment.base, shipment.concept)
    )


def write(shipment: Shipment, stream: BinaryIO, syntax: RdfFormat = RdfFormat.TURTLE) -> None:
    if syntax == RdfFormat.TURTLE:
        stream.writelines(piece.encode() for piece in chain([turtle.HEAD], statements(shipment)))
    else:
        parsed = (parse(batch, RdfFormat.TURTLE) for batch in turtle.batches(statements(shipment), 1 << 20))
        serialize(chain.from_iterable(parsed), stream, syntax, prefixes=PREFIXES)
