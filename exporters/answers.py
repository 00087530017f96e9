"""The answer to a SPARQL query, in the formats of the specification."""

import json
from collections.abc import Sequence
from itertools import islice
from typing import BinaryIO

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, serialize

from typed_metadata.graph import query
from typed_metadata.graph.iris import PREFIXES

from . import table

CSV = "text/csv"
# The first of each is the default.
_TABLES = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "application/xml": QueryResultsFormat.XML,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    CSV: QueryResultsFormat.CSV,
}
_GRAPHS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/json": RdfFormat.JSON_LD,
}


def write(answer: query.Answer, stream: BinaryIO, wanted: Sequence[str] = (), encoding: str = "utf-8") -> str:
    """Write an answer in the first of the wanted media types that suits it, and give that type."""
    offered = list(_GRAPHS if isinstance(answer, QueryTriples) else _TABLES)
    kind = next((each for each in wanted if each in offered), offered[0])
    if isinstance(answer, QueryTriples):
        serialize(answer, stream, _GRAPHS[kind], prefixes=PREFIXES)
    elif kind == CSV:  # it is mostly opened in a spreadsheet program, where no cell may be a formula
        table.write_rows(query.rows(answer), stream, encoding)
    else:
        answer.serialize(stream, _TABLES[kind])
    return kind


def write_opening(answer: query.Answer, stream: BinaryIO, rows: int) -> bool:
    """Write the header and the first rows as JSON, and tell whether the answer is a graph."""
    stream.write(json.dumps(list(islice(query.rows(answer), rows + 1))).encode())
    return isinstance(answer, QueryTriples)
