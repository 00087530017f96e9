"""Vocabularies in any syntax of RDF."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, Quad, RdfFormat, parse

from ...errors import InputError
from ..facts import FACTS, PREFIXES, Statement

SYNTAXES = {
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    **dict.fromkeys((".ttl", ".n3"), RdfFormat.TURTLE),
    **dict.fromkeys((".rdf", ".xml", ".owl", ".skos"), RdfFormat.RDF_XML),
    **dict.fromkeys((".jsonld", ".json", ".ndjson"), RdfFormat.JSON_LD),
}
MAX_DAMAGED_LINES = 1000
_LC_CONTEXT = PREFIXES | {"skosxl": PREFIXES["xl"], "madsrdf": PREFIXES["mads"], "@base": "http://id.loc.gov/"}


def read(name: str, stream: Any, base: str, damaged: list[str] | None) -> Iterator[Statement]:
    """Give the statements that matter. Damaged lines of N-Triples are noted in `damaged`, if that is given."""
    if not (syntax := SYNTAXES.get(Path(name).suffix.lower())):
        return
    if syntax == RdfFormat.JSON_LD and _is_lc_bulk(stream.peek(200)):
        quads: Iterator[Quad] = _lc_records(stream)
    else:
        quads = parse(stream, syntax, base_iri=base, rename_blank_nodes=True)
    last_line = None
    while True:
        try:
            yield from _statements(quads)
            return
        except (SyntaxError, json.JSONDecodeError) as error:
            is_cut_short = "unexpected end" in error.msg.lower()
            if damaged is None or syntax != RdfFormat.N_TRIPLES or len(damaged) >= MAX_DAMAGED_LINES or is_cut_short:
                raise InputError(f"{name} cannot be read as SKOS: {error.msg}. Mend it or fetch it again.") from error
            if error.lineno != last_line:
                damaged.append(f"{Path(name).name}, line {(last_line := error.lineno)}")


def _statements(quads: Iterator[Any]) -> Iterator[Statement]:
    for quad in quads:
        if fact := FACTS.get(quad.predicate.value):
            value = quad.object
            if fact == "narrower":
                yield value.value, "broader", quad.subject.value, None
            else:
                yield quad.subject.value, fact, value.value, (value.language or "") if type(value) is Literal else None


def _is_lc_bulk(opening: bytes) -> bool:
    return opening.startswith(b'{"@context": "http') and b'/context.json", "@graph"' in opening[:200]


def _lc_records(lines: Any) -> Iterator[Quad]:
    """LC's bulk JSON-LD has a record a line, under a context that cannot be fetched."""
    for line in filter(bytes.strip, lines):
        record = {"@context": _LC_CONTEXT, "@graph": json.loads(line)["@graph"]}
        yield from parse(json.dumps(record), RdfFormat.JSON_LD, rename_blank_nodes=True)
