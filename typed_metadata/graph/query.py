"""Answering SPARQL queries."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pyoxigraph import Quad, QueryBoolean, QuerySolutions, QueryTriples, Store, Triple

from ..errors import InputError
from .namespaces import PREFIXES

if TYPE_CHECKING:
    import rdflib

Answer = QuerySolutions | QueryBoolean | QueryTriples


def _loaded(triples: Iterable[Triple]) -> Store:
    store = Store()
    store.bulk_extend(Quad(*triple) for triple in triples)
    return store


def ask(query: str, triples: Iterable[Triple]) -> Answer:
    try:
        Store().query(query, prefixes=PREFIXES)  # a mistake shows before the graph is built
    except RuntimeError as error:
        raise InputError(f"The query cannot be answered: {error}") from error
    except SyntaxError as error:
        cause = " ".join(str(error).split())
        raise InputError(f"The query is not a SPARQL SELECT, ASK, CONSTRUCT or DESCRIBE: {cause[:160]}") from error
    return _loaded(triples).query(query, prefixes=PREFIXES)


def as_rdflib(triples: Iterable[Triple]) -> "rdflib.Graph":
    import rdflib
    from oxrdflib import OxigraphStore
    from rdflib.graph import DATASET_DEFAULT_GRAPH_ID

    graph = rdflib.Graph(OxigraphStore(store=_loaded(triples)), DATASET_DEFAULT_GRAPH_ID, bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    return graph
