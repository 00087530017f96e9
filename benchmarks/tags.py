"""Measure which tags are judged visible, with AAT and TGM added.

usage: python benchmarks/tags.py [dev|final|concreteness]... [--ablation] [--labels FOLDER]

dev and final are the two halves of 600 model-labelled tags of MIRFLICKR, each judged among its picture's other tags.
concreteness compares with the ratings that Brysbaert, Warriner and Kuperman (2014) gathered from people.
"""

import argparse
import csv
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import matthews_corrcoef, precision_score, recall_score, roc_auc_score

from typed_metadata import folders, vocabularies
from typed_metadata.analysis.glossary import Glossary
from typed_metadata.analysis.meaning import Meaning
from typed_metadata.analysis.network import Network
from typed_metadata.analysis.sorts import SORTS
from typed_metadata.analysis.visibility import Judge

SHARED = Path(os.environ.get("LIMNER_SHARED", "../shared")).resolve()
TASK = SHARED / "bench" / "tags"
CONCRETE_FROM, SAMPLE = 4, 2000


class WithoutLists(Judge):
    def listed(self, phrase):
        return []


class WithoutMeaning(WithoutLists):
    def guess(self, phrase):
        return dict.fromkeys(SORTS, 1 / len(SORTS))


class RulesAlone(WithoutMeaning):
    def sway(self, vector, others):
        return 1


class WithoutOtherTags(Judge):
    sway = RulesAlone.sway


STEPS = {
    "rules alone": RulesAlone,
    "+ sense from other tags": WithoutMeaning,
    "+ meaning": WithoutLists,
    "+ lists": Judge,
    "all but other tags": WithoutOtherTags,
}


def by_command(pictures, folder):
    """Give whether each tag of each picture is visible, as `limner tags` says."""
    (folder / "tags.txt").write_text("\n".join(map("|".join, pictures)), encoding="utf-8")
    command = [sys.executable, "-m", "ui", "--project", folder / "none", "tags", folder / "tags.txt", "--json"]
    lines = iter(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines())
    return [[json.loads(next(lines))["visible"] for _ in tags] for tags in pictures]


def agreement(wanted, given):
    rng, wanted, given = np.random.default_rng(0), np.array(wanted), np.array(given)
    draws = rng.integers(len(wanted), size=(300, len(wanted)))
    low, high = np.percentile([matthews_corrcoef(wanted[draw], given[draw]) for draw in draws], [2.5, 97.5])
    return (
        f"phi {matthews_corrcoef(wanted, given):.3f} (95%: {low:.2f} to {high:.2f}), "
        f"precision {precision_score(wanted, given):.2f}, recall {recall_score(wanted, given):.2f}, on {len(wanted)}"
    )


def labelled(path, photographs, folder, judges):
    with open(path, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    pictures, places = [photographs[row["image"]] for row in rows], [int(row["place"]) for row in rows]
    wanted = [row["visible"] == "1" for row in rows]
    given = by_command(pictures, folder)
    yield "limner tags", agreement(wanted, [own[place] for own, place in zip(given, places, strict=True)])
    for step, judge in judges.items():
        given = [judge.judge(tags)[place].is_visible for tags, place in zip(pictures, places, strict=True)]
        yield step, agreement(wanted, given)


def concreteness(photographs, judge):
    with gzip.open(TASK / "concreteness-brysbaert2014.tsv.gz", "rt", encoding="utf-8", newline="") as file:
        ratings = {row["Word"]: float(row["Conc.M"]) for row in csv.DictReader(file, delimiter="\t")}
    tags = sorted({tag for own in photographs.values() for tag in own} & ratings.keys())
    for name, chosen in (("tags", tags), ("random words", random.Random(0).sample(sorted(ratings), SAMPLE))):
        rated, verdicts = np.array([ratings[word] for word in chosen]), [judge.judge([word])[0] for word in chosen]
        chances, is_concrete = [verdict.chance for verdict in verdicts], rated >= CONCRETE_FROM
        ranking = f"AUC {roc_auc_score(is_concrete, chances):.3f}, r {np.corrcoef(rated, chances)[0, 1]:.3f}"
        yield name, f"{agreement(is_concrete, [verdict.is_visible for verdict in verdicts])}; {ranking}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=["dev", "final", "concreteness"])
    parser.add_argument("--ablation", action="store_true", help="add the steps of the judgment one by one")
    parser.add_argument("--labels", type=Path, default=Path(__file__).parents[1] / "training" / "labels")
    options = parser.parse_args()
    with gzip.open(TASK / "mirflickr-tags-labels.jsonl.gz", "rt", encoding="utf-8") as lines:
        photographs = {row["image"]: row["tags"] for row in map(json.loads, lines)}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LIMNER_HOME"] = folder
        for name in ("aat", "tgm"):
            vocabularies.add(name, next((SHARED / "vocab").glob(f"{name}.*")))
        kinds, sorts = (Network.load(folders.weights() / f"{name}.npz") for name in ("kinds", "sorts"))
        with vocabularies.Vocabularies() as added:
            glossary = Glossary(added, Meaning(), kinds, {})
            judges = {step: make(glossary, sorts) for step, make in STEPS.items() if options.ablation}
            for part in options.parts:
                if part == "concreteness":
                    figures = concreteness(photographs, Judge(glossary, sorts))
                else:
                    figures = labelled(options.labels / f"tags-{part}.tsv", photographs, Path(folder), judges)
                for name, figure in figures:
                    print(f"{part}\t{name}\t{figure}", flush=True)


if __name__ == "__main__":
    main()
