"""Time importing: books against proposing for them, and sheets of growing size: importing.py SHARED_DIR"""

import csv
import os
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from speed import timed

BOOKS = (
    "hurll-rembrandt/19602-h.htm",
    "getty-ambers",
    "hamlin-architecture",
    "maspero-egyptian-archaeology/14400-8.txt",
    "lugt-rembrandts-amsterdam",
    "holman-rembrandt-etchings/30895-pdf.pdf",
)


def write_sheet(path: Path, model: Path, count: int) -> None:
    """Repeat a real catalog's rows, each time with another id, title and text."""
    with model.open(encoding="utf-8", newline="") as source, path.open("w", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(source))
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        for n, row in enumerate(islice(cycle(rows), count)):
            writer.writerow(
                row | {"id": n, "title": f"{row['title']} {n}", "description": f"{row['description']} No. {n}."}
            )


def main(shared: Path, scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    timed("vocab add aat", "vocab", "add", "aat", "--from", shared / "vocab/aat.nt.gz")
    for n, book in enumerate(BOOKS):
        os.environ["LIMNER_PROJECT"] = str(scratch / f"book-{n}")
        timed(f"import {book[:36]}", "import", shared / "books" / book)
        timed("  propose", "propose")
    for count in (10_000, 100_000):
        os.environ["LIMNER_PROJECT"] = str(scratch / f"sheet-{count}")
        write_sheet(scratch / "sheet.csv", shared / "bench/terms/walters/all.csv", count)
        timed(f"import {count:,} rows", "import", scratch / "sheet.csv")
        timed("  again", "import", scratch / "sheet.csv")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
