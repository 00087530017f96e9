"""The IRIs of the graph: those that a project mints, and the prefixes that every query can use undeclared."""

import re
from functools import lru_cache
from urllib.parse import quote, unquote

import ontology

from .. import words
from ..records import Term, Work
from ..vocabularies import PUBLISHED

PREFIXES = {
    "lim": ontology.NAMESPACE,
    "role": ontology.ROLE_NAMESPACE,
    "vra": "http://purl.org/vra/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "oa": "http://www.w3.org/ns/oa#",
    "prov": "http://www.w3.org/ns/prov#",
    "dcterms": "http://purl.org/dc/terms/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    **{name: publication.namespace for name, publication in PUBLISHED.items()},
}


def work(work: Work, base: str) -> str:
    name = quote(work.key, safe="")
    return f"{base}work/{name if name.strip('.') else name.replace('.', '%2E')}"


def key_of(iri: str, base: str) -> str:
    """Give the key in a work's IRI, or "" for any other text."""
    name = iri.removeprefix(f"{base}work/")
    return unquote(name) if name != iri and "/" not in name else ""


def image(work_iri: str, source: str) -> str:
    return f"{work_iri}/image/{words.digest(source)}"


def concept(term: Term, base: str) -> str:
    """Give a term's URI, or mint one for a local term."""
    return checked(term.uri) if term.uri else f"{base}concept/{term.concept_key}"


@lru_cache(20_000)
def checked(uri: str) -> str:
    """Escape the characters that would end an IRI."""
    return re.sub(r'[\x00-\x20<>"{}|^`\\]', lambda found: quote(found[0]), uri)
