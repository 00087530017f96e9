"""Vocabularies in any syntax of RDF."""

import json
import re
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, Quad, RdfFormat, Triple, parse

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
# The parser spells out each entity where it is declared, so that a few such lines would fill any memory.
_MULTIPLYING = re.compile(rb"<!ENTITY[^<>&]*+(?:&(?!#|amp;)[^<>&]*+){2}")
_LC_CONTEXT = PREFIXES | {"skosxl": PREFIXES["xl"], "madsrdf": PREFIXES["mads"], "@base": "http://id.loc.gov/"}


def read(name: str, stream: BufferedReader, base: str, damaged: list[str] | None) -> Iterator[Statement]:
    """Give the statements that matter. Damaged lines of N-Triples are noted in `damaged`, if that is given."""
    if not (syntax := SYNTAXES.get(Path(name.lower().removesuffix(".gz")).suffix)):
        return
    if syntax == RdfFormat.RDF_XML and _MULTIPLYING.search(stream.peek()):
        raise InputError(f"{name} declares an entity that is made of several others. Save it again as Turtle.")
    if syntax == RdfFormat.JSON_LD and _is_lc_bulk(stream.peek(200)):
        quads: Iterator[Quad] = _lc_records(stream)
    else:
        quads = parse(stream, syntax, base_iri=base, rename_blank_nodes=True)
    last_line = None
    while True:
        try:
            yield from _statements(quads)
            return
        except MemoryError as error:
            raise InputError(f"{name} has a value of more than 16 MB, or lacks a closing quotation mark.") from error
        except SyntaxError as error:
            is_cut_short = "unexpected end" in error.msg.lower()
            if damaged is None or syntax != RdfFormat.N_TRIPLES or len(damaged) >= MAX_DAMAGED_LINES or is_cut_short:
                raise InputError(f"{name} cannot be read as SKOS: {error.msg}. Mend it or fetch it again.") from error
            if error.lineno != last_line:
                damaged.append(f"{Path(name).name}, line {(last_line := error.lineno)}")


def _statements(quads: Iterator[Any]) -> Iterator[Statement]:
    for quad in quads:
        if (fact := FACTS.get(quad.predicate.value)) and type(value := quad.object) is not Triple:
            if fact == "narrower":
                yield value.value, "broader", quad.subject.value, None
            else:
                yield quad.subject.value, fact, value.value, (value.language or "") if type(value) is Literal else None


def _is_lc_bulk(opening: bytes) -> bool:
    return opening.startswith(b'{"@context": "http') and b'/context.json", "@graph"' in opening[:200]


def _lc_records(lines: Any) -> Iterator[Quad]:
    """LC's bulk JSON-LD has a record a line, under a context that cannot be fetched."""
    for number, line in ((number, line) for number, line in enumerate(lines, 1) if line.strip()):
        try:
            record = {"@context": _LC_CONTEXT, "@graph": json.loads(line)["@graph"]}
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise SyntaxError(f"line {number} is not a whole record") from error
        yield from parse(json.dumps(record), RdfFormat.JSON_LD, rename_blank_nodes=True)
