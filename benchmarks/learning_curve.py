"""Replay a catalog's terms as review decisions on more and more works: learning_curve.py TASK_DIR"""

import csv
import os
import random
import sys
import tempfile
from pathlib import Path

import score_terms

import exporters
from typed_metadata import Project, vocabularies

STEPS = (0, 20, 100, 1000)
SHOWN = 10


def review(project: Project, key: str, wanted: set[str]) -> None:
    """Accept or reject the first proposals, and add what they missed."""
    desk = project.review(key)
    for term in project.work(key).terms[:SHOWN]:
        if term.uri not in wanted:
            desk.reject(term.key)
    for uri in sorted(wanted):
        desk.add_term(uri=uri)
    desk.mark_done()


def main(task: Path, scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    vocabularies.add("house", task / "house.nt")
    with open(task / "history.csv", encoding="utf-8", newline="") as file:
        rows = random.Random(0).sample(list(csv.DictReader(file)), STEPS[-1])
    with open(scratch / "history.csv", "w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, ["id", "title", "description"], extrasaction="ignore")
        sheet.writeheader()
        sheet.writerows(rows)
    with Project(scratch / "project") as project:
        project.import_files(scratch / "history.csv", task / "new.csv")
        project.use_vocabularies(["house"])
        for done, step in zip((0, *STEPS), STEPS, strict=False):
            for row in rows[done:step]:
                review(project, row["id"], set(row["subjects"].split("|")))
            if step:
                project.learn()
            project.propose()
            exporters.export(project, "jsonl", scratch / "out.jsonl", include_proposed=True)
            print(
                task.name, step, "works", score_terms.score(task / "gold-warm.jsonl", scratch / "out.jsonl"), flush=True
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
