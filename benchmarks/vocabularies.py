"""Time indexing and search: vocabularies.py SHARED_DIR [--annif PYTHON] [--places N]...

With the Python of an environment that has Annif, its `load-vocab` is timed on the same AAT straight afterwards.
"""

import argparse
import gzip
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from statistics import quantiles

from timing import timed

from typed_metadata import words
from typed_metadata.vocabularies import Vocabularies

NAMES = ("aat", "tgn", "ulan", "lcsh", "tgm", "iconclass")
TGN, GVP, XL = "http://vocab.getty.edu/tgn/", "http://vocab.getty.edu/ontology#", "http://www.w3.org/2008/05/skos-xl#"
TYPE, WGS = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>", "http://www.w3.org/2003/01/geo/wgs84_pos#"
SYLLABLES = [
    first + last for first in "bcdfghklmnprstvwz" for last in ("a", "e", "i", "o", "u", "an", "er", "ill", "ó")
]


def write_places(path: Path, count: int) -> None:
    """Make up places, two names each, in the layout of Getty's explicit.zip."""
    rng = random.Random(0)

    def name() -> str:
        return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))).title() + rng.choice(["", "", " Creek", " Hill"])

    members = {
        "1Subjects": lambda n: f'<{TGN}{n}> {TYPE} <{GVP}AdminPlaceConcept> .\n<{TGN}{n}> <{GVP}displayOrder> "1" .\n',
        "2Terms": lambda n: "".join(
            f"<{TGN}{n}> <{link}> <{TGN}term/{n}{i}> .\n<{TGN}term/{n}{i}> {TYPE} <{XL}Label> .\n"
            f'<{TGN}term/{n}{i}> <{XL}literalForm> "{name()}" .\n'
            for i, link in enumerate((f"{GVP}prefLabelGVP", f"{XL}altLabel"))
        ),
        "HierarchicalRels": lambda n: f"<{TGN}{n}> <{GVP}broaderPreferred> <{TGN}{10**6 + (n - 10**6) // 40}> .\n",
        "Coordinates": lambda n: (
            f"<{TGN}{n}> <http://xmlns.com/foaf/0.1/focus> <{TGN}{n}-place> .\n"
            f'<{TGN}{n}-place> <{WGS}lat> "{n % 90}.5" .\n<{TGN}{n}-place> <{WGS}long> "{n % 180}.25" .\n'
        ),
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member, lines in members.items():
            with archive.open(f"TGNOut_{member}.nt", "w", force_zip64=True) as file:
                for start in range(10**6, 10**6 + count, 1000):
                    file.write("".join(map(lines, range(start, start + 1000))).encode())


def time_searches(names: tuple[str, ...], labels: list[str]) -> None:
    """Search as a page does for each key pressed: find twenty, and describe each."""
    rng = random.Random(0)
    typed = [label[:length] for label in labels[:150] for length in range(1, min(len(label), 20) + 1)]
    plain = [label for label in labels if re.fullmatch(r"[A-Za-z]{6,}(?: [A-Za-z]+)?", label)]
    slips = [(label, rng.randrange(1, 5)) for label in plain]
    mistyped = {label[:i] + rng.choice("aeinrst") + label[i + rng.randrange(2) :]: label for label, i in slips}
    for kind, texts in (("as typed", typed), ("with a typo", list(mistyped))):
        times, right = [], 0
        for text in texts:
            start = time.perf_counter()
            with Vocabularies(names) as chosen:
                found = [(match.label, chosen.describe(match.concept)) for match in chosen.matches(text)]
            times.append(1000 * (time.perf_counter() - start))
            right += words.fold(mistyped.get(text, "")) in (words.fold(words.bare(label)) for label, _ in found)
        cuts = quantiles(times, n=20)
        share = f", {right / len(texts):.0%} find the label meant" if texts is not typed else ""
        print(f"search {kind}, {len(texts):,} texts: median {cuts[9]:.1f} ms, 95th percentile {cuts[18]:.1f} ms{share}")


def sample_labels(shared: Path) -> list[str]:
    labels = []
    for name in NAMES[:5]:
        with gzip.open(shared / f"vocab/{name}.nt.gz", "rt", encoding="utf-8") as triples:
            labels += random.Random(0).sample(re.findall(r'#prefLabel> "([^"\\]+)"', triples.read()), 400)
    random.Random(0).shuffle(labels)
    return [words.bare(label) for label in labels]


def time_annif(python: str, aat: Path, scratch: Path) -> None:
    with gzip.open(aat) as packed, (scratch / "aat.ttl").open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    (scratch / "projects.cfg").write_text("[aat]\nlanguage=en\nvocab=aat\nbackend=tfidf\nanalyzer=simple\n")
    start = time.perf_counter()
    subprocess.run([Path(python).with_name("annif"), "load-vocab", "aat", "aat.ttl"], cwd=scratch, check=True)
    print(f"{'annif load-vocab aat':<44}{time.perf_counter() - start:7.1f} s")


def main(shared: Path, annif: str | None, places: list[int], scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    for name in NAMES:
        timed(f"vocab add {name}", "vocab", "add", name, "--from", shared / f"vocab/{name}.nt.gz")
        if annif and name == "aat":
            time_annif(annif, shared / "vocab/aat.nt.gz", scratch)
    timed("vocab search, whole command", "vocab", "search", "oil pai")
    time_searches(NAMES, labels := sample_labels(shared))
    for count in places:
        write_places(scratch / "explicit.zip", count)
        timed(f"vocab add tgn, {count:,} made-up places", "vocab", "add", "tgn", "--from", scratch / "explicit.zip")
    if places:
        time_searches(NAMES, labels)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--annif")
    parser.add_argument("--places", type=int, action="append", default=[])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(given.shared.resolve(), given.annif, given.places, Path(folder))
