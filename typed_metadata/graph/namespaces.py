"""The prefixes of the graph, which every query can use without declaring them."""

from functools import cache

from pyoxigraph import NamedNode

import ontology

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


@cache
def node(name: str) -> NamedNode:
    """Expand a name such as "skos:broader", or take a whole IRI as it is."""
    prefix, _, rest = name.partition(":")
    return NamedNode(PREFIXES[prefix] + rest if prefix in PREFIXES else name)
