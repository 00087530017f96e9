"""Time importing books, against proposing for them: importing.py SHARED_DIR"""

import os
import sys
import tempfile
from pathlib import Path

from timing import timed

BOOKS = (
    "hurll-rembrandt/19602-h.htm",
    "getty-ambers",
    "hamlin-architecture",
    "maspero-egyptian-archaeology/14400-8.txt",
    "lugt-rembrandts-amsterdam",
    "holman-rembrandt-etchings/30895-pdf.pdf",
)


def main(shared: Path, scratch: Path) -> None:
    os.environ["LIMNER_HOME"] = str(scratch / "home")
    timed("vocab add aat", "vocab", "add", "aat", "--from", shared / "vocab/aat.nt.gz")
    for n, book in enumerate(BOOKS):
        os.environ["LIMNER_PROJECT"] = str(scratch / f"book-{n}")
        timed(f"import {book[:36]}", "import", shared / "books" / book)
        timed("  propose", "propose")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
