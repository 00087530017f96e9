"""What each part of search adds, and how fast it is at 100,000 works: searching.py SHARED_DIR"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

import numpy as np
from catalogs import multiply, reviewed
from timing import seconds, timed

from typed_metadata import Filter, Project
from typed_metadata.search import weights
from typed_metadata.search.weights import FEATURES, GROUPS

DISTINCT, TIMES = 1000, 100


def ablation(shared: Path, scratch: Path) -> None:
    """Every row ranks the same candidates, with weights fitted to the training queries from nothing."""
    task = shared / "bench/search/flickr8k"
    gold = [json.loads(line) for line in (task / "gold.jsonl").read_text(encoding="utf-8").splitlines()]
    with Project(scratch / "flickr") as project:
        project.import_files(task / "new.csv")
        project.propose()
        training, test = (
            project.search.cases([(row[name], row["id"]) for row in gold]) for name in ("training_query", "query")
        )

    def mrr(own: dict[str, float]) -> float:
        scores = ((features @ weights.vector(own), right) for features, right in test)
        return sum(2 / (1 + (each > each[right]).sum() + (each >= each[right]).sum()) for each, right in scores) / len(
            gold
        )

    def fitted(groups: list[str]) -> float:
        kept = np.array([any(name in GROUPS[group] for group in groups) for name in FEATURES])
        return mrr(weights.fit([(features * kept, right) for features, right in training], {}))

    print(f"{'MRR':<12}{'alone':>8}{'with those above':>18}{'all but it':>12}")
    for place, group in enumerate(names := list(GROUPS), 1):
        others = [name for name in names if name != group]
        print(f"{group:<12}{fitted([group]):8.3f}{fitted(names[:place]):18.3f}{fitted(others):12.3f}")
    print(f"Shipped: {mrr(weights.shipped()):.3f}; then learned: {mrr(weights.fit(training, weights.shipped())):.3f}")


def copy_readings(folder: Path) -> None:
    """The copies of a work have its text, so they get its reading. All else is indexed as usual."""
    (index,) = folder.glob("limner-search/*")
    (index / "vectors").write_bytes((index / "vectors").read_bytes() * TIMES)
    with closing(sqlite3.connect(index / "index.sqlite")) as database, database:
        for n in range(1, TIMES):
            statement = "INSERT INTO readings SELECT number + ?, digest, lines, vectors FROM readings WHERE number <= ?"
            database.execute(statement, (n * DISTINCT, DISTINCT))


def speed(folder: Path, size: int) -> None:
    lines = (Path(__file__).parents[1] / "training/labels/queries.jsonl").read_text(encoding="utf-8").splitlines()
    queries = [json.loads(line)["query"] for line in lines[::4]]
    with Project(folder) as project:
        search, undecided = project.search, project.together.undecided(Filter(least_score=0.7))
        search.find("a dog")
        top = search.branches()[0].uri

        def after_a_decision(text: str) -> None:
            project.review(undecided[-1][0]).accept(undecided.pop()[1])
            search.find(text)

        for name, step in (
            ("a description", search.find),
            ("its first two words", lambda text: search.find(" ".join(text.split()[:2]))),
            ("in a role", lambda text: search.find(text, role="depicts")),
            ("under a concept", lambda text: search.find(text, concept=top)),
            ("with a decision before it", after_a_decision),
            ("more like this", lambda text: search.like(str(len(text)))),
            ("the branches of a concept", lambda _: search.branches(top)),
        ):
            times = [1000 * seconds(lambda step=step, text=text: step(text)) for text in queries]
            print(
                f"{size:>7,} works, {name:<28}{median(times):6.0f} ms, 95%: {quantiles(times, n=20)[-1]:4.0f}",
                flush=True,
            )


def main(shared: Path, scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    small = reviewed(shared, scratch, DISTINCT)
    ablation(shared, scratch)
    timed(f"the first search of {DISTINCT:,} works", "--project", small, "search", "a dog")
    speed(small, DISTINCT)
    multiply(large := shutil.copytree(small, scratch / "large"), TIMES)
    copy_readings(large)
    timed("indexing the copies' words", "--project", large, "search", "a dog")
    timed("a search by the command", "--project", large, "search", "a dog")
    speed(large, DISTINCT * TIMES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
