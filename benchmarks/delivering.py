"""Time every export, the example queries and the services on large projects: delivering.py SHARED_DIR [WORKS...]

Plain rdflib gets the same graph, already in its memory. For 100,000 works it needs about 15 GB, and it is stopped
when its Turtle has taken twelve times as long as Limner's.
"""

import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode
from urllib.request import urlopen

import pyoxigraph
import rdflib
from copies import multiply
from importing import write_sheet
from speed import timed

import exporters
from typed_metadata import Filter, Project
from typed_metadata.graph.iris import PREFIXES
from typed_metadata.graph.query import examples
from ui.ports import free_port

DISTINCT, ACCEPTED, PATIENCE = 1000, 5, 12


def seconds(step: Callable[[], object], rounds: int = 1) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return median(times)


def reviewed(shared: Path, scratch: Path) -> Path:
    """Make a project of real works, each with its likeliest terms accepted."""
    timed("vocab add aat", "vocab", "add", "aat", "--from", shared / "vocab/aat.nt.gz")
    write_sheet(scratch / "sheet.csv", shared / "bench/terms/walters/all.csv", DISTINCT)
    with Project(scratch / "distinct") as project:
        project.import_files(scratch / "sheet.csv")
        project.base = "https://example.org/collection/"
        project.propose()
        best = ((key, term.key) for key in project.keys() for term in project.work(key).terms[:ACCEPTED])  # noqa: SIM118
        project.together.decide(best, accept=True)
    return project.folder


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


def served(project: Project) -> None:
    port = free_port("127.0.0.1", None, range(8900, 9000))

    def ask(path: str, **form: str) -> None:
        with urlopen(f"http://127.0.0.1:{port}/{path}", urlencode(form).encode() if form else None) as reply:
            reply.read()

    def after_a_decision() -> None:
        project.review(undecided[-1][0]).accept(undecided.pop()[1])
        ask("sparql", query="ASK { ?work lim:term ?term }")

    undecided, text = project.together.undecided(Filter(least_score=0.7))[:20], project.work("1").passages[-1].text
    names = json.dumps({n: {"query": term.label} for n, term in enumerate(project.work("1").terms[:10])})
    with subprocess.Popen(["limner", "serve", "--port", str(port)], stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError):
                    ask("suggest", text=text)
                    break
                time.sleep(0.2)
            for name, step in (
                ("the first example", partial(ask, "sparql", query=examples()[0].query)),
                ("a decision, and a query that sees it", after_a_decision),
                ("reconciling ten names", partial(ask, "reconcile", queries=names)),
                (f"suggesting for {len(text.split())} words", partial(ask, "suggest", text=text)),
            ):
                print(f"HTTP: {name:<38}{seconds(step, 11):7.3f} s", flush=True)
        finally:
            server.terminate()


def main(shared: Path, sizes: list[int], scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    distinct = reviewed(shared, scratch)
    for size in sizes:
        print(f"\n{size:,} works")
        multiply(folder := shutil.copytree(distinct, scratch / str(size)), size // DISTINCT)
        os.environ["LIMNER_PROJECT"] = str(folder)
        for name in ("the first query, which builds the graph", "a query"):
            timed(name, "sparql", examples()[0].query)
        print(f"The graph takes {sum(file.stat().st_size for file in folder.rglob('*.sst')) >> 20:,} MB on disk.")
        with Project(folder) as project:
            served(project)
            against_rdflib(project, scratch)
        gc.unfreeze()
        for format in (format for format in exporters.FORMATS if format != "tei"):
            timed(f"export {format}", "export", "--format", format, "-o", scratch / "out")
        shutil.rmtree(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), list(map(int, sys.argv[2:])) or [10_000, 100_000], Path(folder))
