"""What each part of search adds: searching.py SHARED_DIR"""

import json
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import timed

from typed_metadata import Project
from typed_metadata.search import weights
from typed_metadata.search.weights import FEATURES, GROUPS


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


def main(shared: Path, scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    timed("vocab add aat", "vocab", "add", "aat", "--from", shared / "vocab/aat.nt.gz")
    ablation(shared, scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
