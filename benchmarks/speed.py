"""Time each feature through each interface, on catalogs of distinct texts, beside Annif or a stated baseline.

speed.py SHARED_DIR [--annif PYTHON] [--works N]...   With the usual sizes it takes about an hour, and 15 GB of disk.
"""

import argparse
import csv
import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import count, cycle
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import psutil
from annif_peer import COLD, documents, write_corpus
from catalogs import likeliest, write_sheet
from delivering import in_rdflib
from playwright.sync_api import Page
from review import LAPTOP, bare_fragment, chromium, free_port, milliseconds, reviewing
from timing import Cost, command, cost, seconds

import exporters
from typed_metadata import Filter, Project, suggest
from typed_metadata.graph.query import examples

SMALL = 1000  # up to this size, the long steps are run through every interface, and rdflib runs
PEER = 10_000  # and up to this one, Annif proposes
ROUNDS, QUERY = 7, examples()[0].query
PAGES = ("work", "gallery", "terms", "tags", "captions", "second", "agreement", "export")
# Goes to a place or does an action as the page's own controls do, and waits until the result is painted.
DRIVE = """async ({ app }, [place, action]) => {
  if (place) app.go(place);
  let outcome = {};
  if (action) do outcome = await app.act(action, { quiet: action.do === "query" }); while (outcome.step);
  do await new Promise(requestAnimationFrame); while (app.staleSince !== null || app.job.running);
  if (outcome.failed || outcome.problem || app.job.failed || !app.page) throw Error(JSON.stringify([outcome, app.job]));
}"""

table: dict[tuple[str, str], dict[int, Cost]] = {}


def note(size: int, feature: str, way: str, taken: Cost | float) -> None:
    table.setdefault((feature, way), {})[size] = own = taken if isinstance(taken, Cost) else Cost(taken)
    print(f"{size:>7,} {feature}, {way}: {own.seconds:.3f} s, {own.megabytes:.0f} MB", file=sys.stderr, flush=True)


def show(sizes: list[int]) -> None:
    def cell(own: Cost | None) -> str:
        time = own and (f"{own.seconds * 1000:.0f} ms" if own.seconds < 1 else f"{own.seconds:,.1f} s")
        return time + f", {own.megabytes:,.0f} MB" * bool(own.megabytes) if own and time else ""

    print(f"| Feature | Through | {' | '.join(f'{size:,} works' for size in sizes)} | Last two, times |")
    print("|---" * (len(sizes) + 3) + "|")
    for feature in dict.fromkeys(feature for feature, _ in table):
        for place, (way, costs) in enumerate((way, own) for (name, way), own in table.items() if name == feature):
            last = [costs[size].seconds for size in sizes[-2:] if size in costs]
            cells = [feature * (not place), way, *(cell(costs.get(size)) for size in sizes)]
            print(f"| {' | '.join(cells)} | {f'{last[1] / last[0]:.1f}' if last[1:] else ''} |")


@contextmanager
def serving(arguments: list[object], path: str, **form: str) -> Iterator[Callable[..., Cost]]:
    """Start a server, wait until it answers this request, and give the way to time others."""
    port = free_port()

    def post(path: str, **form: str) -> None:
        with urlopen(f"http://127.0.0.1:{port}/{path}", urlencode(form).encode()) as reply:
            reply.read()

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen([*map(str, arguments), "--port", str(port)], **quiet) as server:
        try:
            while server.poll() is None:
                with suppress(OSError):
                    post(path, **form)
                    break
                time.sleep(0.2)
            yield lambda step: cost(lambda: step(post), server, ROUNDS)
        finally:
            server.terminate()


class Catalog:
    """One size of catalog, taken through every feature."""

    def __init__(self, size: int, shared: Path, scratch: Path) -> None:
        self.size, self.scratch, self.sheet, self.note = size, scratch, scratch / f"{size}.csv", partial(note, size)
        self.project = Project(scratch / f"project-{size}")
        write_sheet(self.sheet, shared, size)
        # No round repeats another's text, in any interface.
        self.texts = (text for _, text, _ in documents(shared / "bench/terms/gilcrease/new.csv") if len(text) > 300)
        lines = (Path(__file__).parents[1] / "training/labels/queries.jsonl").read_text(encoding="utf-8").splitlines()
        self.queries, self.keys = (json.loads(line)["query"] for line in lines), map(str, count(1))

    def command(self, feature: str, *arguments: object) -> None:
        self.note(feature, "command", command("limner", "--project", self.project.folder, *arguments))

    def undecided(self) -> tuple[str, str]:
        terms = ((key, term) for key in self.keys for term in self.project.work(key).terms)
        return next((key, term.key) for key, term in terms if term.status == "proposed")

    def by_command(self) -> None:
        self.command("import", "import", self.sheet)
        self.note("import", "*its rows into SQLite*", seconds(self._insert_rows))
        self.command("import again", "import", self.sheet)
        self.command("propose", "propose")
        self.note("propose", "*its reading and saving*", table["propose", "command"][self.size].own_seconds)
        self.command("propose again", "propose")
        accept = partial(self.project.together.decide, likeliest(self.project), accept=True)
        self.note("accept five terms of every work", "library", seconds(accept))
        self.command("first search", "search", next(self.queries))
        self.command("search", "search", next(self.queries))
        self.command("first query", "sparql", QUERY)
        self.command("query", "sparql", QUERY)
        self.command("caption", "caption", "1")
        self.command("vocabulary search", "vocab", "search", "oil paint")
        self.command("vocabulary check", "vocab", "check")
        for format in (format for format in exporters.FORMATS if format != "tei"):
            self.command(f"export {format}", "export", "--format", format, "-o", self.scratch / "out")
        self.command("backup", "backup", copy := self.scratch / "copy")
        self.note("backup", "*a file copy*", seconds(lambda: shutil.copy(copy / "limner.sqlite", copy / "again")))
        self.note("learn", "command", command("limner", "--project", copy, "learn"))
        if self.size <= SMALL:
            with Project(copy) as other:
                self.note("learn", "library", seconds(other.learn))
        shutil.rmtree(copy)

    def _insert_rows(self) -> None:
        with closing(sqlite3.connect("")) as database, database, self.sheet.open(encoding="utf-8", newline="") as file:
            database.execute("CREATE TABLE works (id PRIMARY KEY, title, description)")
            database.executemany("INSERT INTO works VALUES (?, ?, ?)", csv.reader(file))

    def by_library(self) -> None:
        project, together = self.project, self.project.together
        for feature, step in {
            "terms for a paragraph": lambda: suggest(next(self.texts), project=project),
            "search": lambda: project.search.find(next(self.queries)),
            "query": lambda: list(project.sparql(QUERY)),
            "caption": lambda: project.captions.draft(next(self.keys)),
            "vocabulary search": lambda: project.vocabularies.search(next(self.queries)[:9]),
            "open work": lambda: project.work(next(self.keys)),
            "open gallery": lambda: (together.progress(Filter()), list(map(project.work, together.works(Filter())))),
            "open terms": lambda: together.concepts(Filter()),
            "decision": lambda: project.review((own := self.undecided())[0]).accept(own[1]),
        }.items():
            self.note(feature, "library", seconds(step, ROUNDS))
        if self.size > SMALL:
            return
        with Project(self.scratch / "by-library") as other:
            self.note("import", "library", seconds(lambda: other.import_files(self.sheet)))
            self.note("propose", "library", seconds(other.propose))
        turtle = self.scratch / "out.ttl"
        self.note("export turtle", "library", seconds(lambda: exporters.export(project, "turtle", turtle)))
        graph = in_rdflib(turtle)
        self.note("export turtle", "*rdflib*", seconds(lambda: graph.serialize(turtle, "turtle")))
        self.note("query", "*rdflib*", seconds(lambda: list(graph.query(QUERY)), 3))

    def by_http(self) -> None:
        labels = cycle(term.label for work in self.project.works(self.project.keys()[:50]) for term in work.terms)

        def decide_and_ask(post: Callable[..., None]) -> None:
            self.project.review((own := self.undecided())[0]).accept(own[1])
            post("sparql", query="ASK { ?work lim:term ?term }")

        with serving(["limner", "--project", self.project.folder, "serve"], "suggest", text="A dog.") as timer:
            for feature, step in {
                "terms for a paragraph": lambda post: post("suggest", text=next(self.texts)),
                "query": lambda post: post("sparql", query=QUERY),
                "decision, and a query that sees it": decide_and_ask,
                "reconcile ten names": lambda post: post(
                    "reconcile", queries=json.dumps({n: {"query": next(labels)} for n in range(10)})
                ),
            }.items():
                self.note(feature, "HTTP", timer(step))

    def by_page(self, page: Page) -> None:
        def do(place: dict[str, str] | None = None, /, **action: object) -> None:
            page.locator("#app").evaluate(DRIVE, [place, action or None])

        def timer(feature: str, step: Callable[[], object], rounds: int = ROUNDS) -> None:
            self.note(feature, "page", cost(step, psutil.Process(server.pid), rounds))

        def paste() -> None:
            do(do="attach", work="0", text=next(self.texts), citation="")

        with reviewing(self.project.folder) as (address, server):
            page.goto(f"{address}?work=0")
            page.locator(".term").first.wait_for()
            time.sleep(10)  # the cataloger looks at the first work
            timer("terms for the first paragraph", paste, 1)
            timer("terms for a paragraph", paste)
            timer("decision", lambda: do(do="accept", **dict(zip(("work", "term"), self.undecided(), strict=True))))
            for name in PAGES:
                timer(f"open {name}", lambda name=name: do({"page": name, "work": next(self.keys)}), 3)
            timer("search", lambda: do({"page": "search", "q": next(self.queries)}))
            do({"page": "sparql"})
            timer("query", lambda: do(do="query", id=next(self.keys), query=QUERY, proposed=False, download=""))
            if self.size <= SMALL:
                how = {"each": False, "quote": False, "profile": "full", "separator": "", "file": "", "columns": []}
                timer("export turtle", lambda: do(do="export", format="turtle", place={}, proposed=False, **how), 1)
                (uploads := self.scratch / "by-page" / "files").mkdir(parents=True)
                shutil.copy(self.sheet, uploads)
                do({"project": "by-page", "page": "import"})
                how = {"columns": {}, "pictures": False, "clash": "", "combine": False, "worksheet": ""}
                timer("propose", lambda: do(do="import", names=[self.sheet.name], **how), 1)

    def by_annif(self, annif: Path) -> None:
        """Its ensemble of YAKE and MLLM is the best of its backends on a whole vocabulary."""
        if self.size <= SMALL:
            accepted = {work.id: " ".join(filter(None, (t.uri for t in work.terms))) for work in self.project.works()}
            write_corpus("train.csv", ((id, text, accepted[id]) for id, text, _ in documents(self.sheet)))
            self.note("learn", "*Annif*", command(annif, "train", "mllm", "train.csv"))
            with serving([annif, "run"], path := "v1/projects/ensemble/suggest", text="A dog.") as timer:
                self.note(
                    "terms for a paragraph", "*Annif, HTTP*", timer(lambda post: post(path, text=next(self.texts)))
                )
        write_corpus("new.csv", documents(self.sheet))
        index = ("index", "ensemble", "new.csv", "--limit", "20", "--force", "--output", "out.jsonl")
        self.note("propose", "*Annif*", command(annif, *index))


def main(shared: Path, annif: Path | None, sizes: list[int], scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    os.chdir(scratch)
    aat, first = shared / "vocab/aat.nt.gz", partial(note, sizes[0])
    first("--help", "command", command("limner", "--help", rounds=ROUNDS))
    first("demo", "command", command("limner", "demo", "--no-open"))
    first("vocab add aat", "command", command("limner", "vocab", "add", "aat", "--from", aat))
    if annif:
        common = "language=en\nvocab=v\nanalyzer=snowball(english)"
        Path("projects.cfg").write_text("".join(f"[{n}]\nname={n}\n{common}\n{own}\n" for n, own in COLD.items()))
        Path("v.ttl").write_bytes(gzip.decompress(aat.read_bytes()))
        first("--help", "*Annif*", command(annif, "--help", rounds=ROUNDS))
        first("vocab add aat", "*Annif*", command(annif, "load-vocab", "v", "v.ttl"))
    for size in sizes:
        catalog = Catalog(size, shared, scratch)
        with catalog.project, ExitStack() as stack:
            catalog.by_command()
            catalog.by_library()
            catalog.by_http()
            if annif and size <= PEER:
                catalog.by_annif(annif)
            page = stack.enter_context(chromium()).new_page(viewport=LAPTOP)
            catalog.by_page(page)
            page.goto(stack.enter_context(bare_fragment(scratch)))
            page.get_by_role("button", name="Accept").focus()
            bare = sorted(milliseconds(page, "Enter", "[data-testid=stText]") for _ in range(ROUNDS))
            note(size, "decision", "*a bare Streamlit fragment*", bare[ROUNDS // 2] / 1000)
        shutil.rmtree(catalog.project.folder)
    show(sizes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--annif", metavar="PYTHON", type=lambda path: Path(path).absolute().with_name("annif"))
    parser.add_argument("--works", type=int, action="append", help=f"with Annif, the first must be at most {SMALL}")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(given.shared.resolve(), given.annif, given.works or [SMALL, PEER, 100_000], Path(folder))
