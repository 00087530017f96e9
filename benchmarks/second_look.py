"""How much better than chance slowness finds disputed labels and items: second_look.py SHARED_DIR"""

import gzip
import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

from typed_metadata.review.agreement import with_others
from typed_metadata.review.second_look import slowness
from typed_metadata.storage.labels import Label


def report(name: str, rows: list[tuple[float, float]]) -> None:
    """Of pairs of slowness and agreement, the disputed are those that agree less than the median does."""
    middle = median(agreement for _, agreement in rows)
    disputed = [agreement < middle for _, agreement in sorted(rows, key=lambda row: -row[0])]
    first, chance = fmean(disputed[: len(rows) // 10]), fmean(disputed)
    print(f"{name:<44}{len(rows):>7,}: {first:.0%} of the slowest tenth, {chance:.0%} of all, {first / chance:.2f}")


def main(shared: Path) -> None:
    for path in sorted(shared.glob("bench/agreement/*-times.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            rows = list(map(json.loads, file))
        labels = [Label(int(r["item"]), r["annotator"], "study", frozenset(r["labels"]), r["seconds"]) for r in rows]
        scored = with_others(labels)
        slow = slowness([(label.reviewer, label.seconds or 0) for label, _ in scored])
        items: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
        for (label, agreement), own in zip(scored, slow, strict=True):
            items[label.item].append((own, agreement))
        name = path.name.removesuffix("-times.jsonl.gz")
        report(f"{name}, labels", [pair for own in items.values() for pair in own])
        report(f"{name}, items", [(fmean(s for s, _ in own), fmean(a for _, a in own)) for own in items.values()])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
