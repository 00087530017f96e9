"""Time Turtle and the example queries against plain rdflib: delivering.py SHARED_DIR [WORKS...]

Plain rdflib gets the same graph, already in its memory. For 100,000 works it needs about 15 GB, and it is stopped
when its Turtle has taken twelve times as long as Limner's.
"""

import gc
import os
import shutil
import signal
import sys
import tempfile
from functools import cache
from pathlib import Path

import pyoxigraph
import rdflib
from catalogs import multiply, reviewed
from timing import seconds

import exporters
from typed_metadata import Project
from typed_metadata.graph.iris import PREFIXES
from typed_metadata.graph.query import examples

DISTINCT, PATIENCE = 1000, 12


def in_rdflib(turtle: Path) -> rdflib.Graph:
    """Load a graph with each node made once, which saves rdflib much memory."""

    @cache
    def node(term: pyoxigraph.NamedNode | pyoxigraph.Literal) -> rdflib.term.Node:
        if isinstance(term, pyoxigraph.NamedNode):
            return rdflib.URIRef(term.value)
        return rdflib.Literal(
            term.value, datatype=None if term.datatype.value.endswith("#string") else term.datatype.value
        )

    graph = rdflib.Graph("SimpleMemory")  # the leaner of its two stores
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace, replace=True)
    gc.disable()
    for quad in pyoxigraph.parse(path=turtle):
        graph.add((node(quad.subject), node(quad.predicate), node(quad.object)))
    gc.freeze()  # or else Python's collector would walk the whole graph again and again
    gc.enable()
    return graph


def against_rdflib(project: Project, scratch: Path) -> None:
    def compare(name: str, ours: float, theirs: float) -> None:
        print(f"{name[:58]:<60}{ours:8.3f} s{theirs:8.2f} s{theirs / ours:7.1f} times", flush=True)

    file, totals = scratch / "graph.ttl", [0.0, 0.0]
    exporting = seconds(lambda: exporters.export(project, "turtle", file))
    graph = in_rdflib(file)
    print(f"{f'{len(graph):,} triples':<62}Limner    rdflib")
    for title, query in examples():
        rows: list[int] = []
        times = [
            seconds(lambda ask=ask, query=query, rows=rows: rows.append(len(list(ask(query)))), rounds)
            for ask, rounds in ((project.sparql, 3), (graph.query, 1))
        ]
        if len(set(rows)) > 1:
            sys.exit(f"The answers to {title} differ: {rows}")
        compare(title, *times)
        totals = [total + own for total, own in zip(totals, times, strict=True)]
    compare("All the examples", *totals)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, patience := exporting * PATIENCE * (len(graph) > 10_000_000))
    try:
        compare("Turtle export", exporting, seconds(lambda: graph.serialize(scratch / "rdflib.ttl", "turtle")))
    except KeyboardInterrupt:
        compare("Turtle export (rdflib was stopped)", exporting, patience)
    signal.setitimer(signal.ITIMER_REAL, 0)


def main(shared: Path, sizes: list[int], scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    distinct = reviewed(shared, scratch, DISTINCT)
    for size in sizes:
        print(f"\n{size:,} works")
        multiply(folder := shutil.copytree(distinct, scratch / str(size)), size // DISTINCT)
        with Project(folder) as project:
            project.snapshot()
            against_rdflib(project, scratch)
        gc.unfreeze()
        shutil.rmtree(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), list(map(int, sys.argv[2:])) or [10_000, 100_000], Path(folder))
