"""The openly licensed texts that the shipped weights are learned from, read from the shared data folder."""

import csv
import gzip
import json
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import html

from typed_metadata import vocabularies
from typed_metadata.records import Passage, Work
from typed_metadata.words import digest, tidy

SHARED = Path(os.environ.get("LIMNER_SHARED", "../shared")).resolve()
COLLECTIONS = ("walters", "gilcrease")
BOOKS = {
    "hurll": "hurll-rembrandt/*.htm",
    "hamlin": "hamlin-architecture/arch*.html",
    "maspero": "maspero-egyptian-archaeology/*.htm",
    "holman": "holman-rembrandt-etchings/*.tei",
    "ambers": "getty-ambers/content/*/*.md",
}
SOURCES = (*COLLECTIONS, *BOOKS)
_A_WORK_A_SECTION = ("hurll", "ambers")


def index_vocabularies() -> tuple[str, ...]:
    """Index the shared vocabularies, away from the user's own unless LIMNER_HOME is set, and name them."""
    os.environ.setdefault("LIMNER_HOME", str(Path(tempfile.gettempdir()) / "limner-training"))
    names = ("aat", "tgn", "ulan", "lcsh")
    for name in names:
        vocabularies.add(name, SHARED / "vocab" / f"{name}.nt.gz")
    return names


def records(collection: str) -> list[dict[str, Any]]:
    """Give a museum's records, less those that the benchmarks test on."""
    with open(SHARED / "bench" / "terms" / collection / "new.csv", encoding="utf-8", newline="") as sheet:
        tested = {row["id"] for row in csv.DictReader(sheet)}
    with gzip.open(SHARED / "bench" / "works" / f"works-{collection}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [record for record in map(json.loads, lines) if record["id"] not in tested]


def paragraphs(source: str) -> Iterator[tuple[str, str]]:
    """Give each paragraph of a source, after the title of its work or section."""
    if source in COLLECTIONS:
        for record in records(source):
            yield from ((record["title"], tidy(text)) for text in re.split(r"\n\s*\n", record["text"]) if text.strip())
    else:
        for path in sorted((SHARED / "books").glob(BOOKS[source])):
            found = _markdown(path) if path.suffix == ".md" else _markup(path)
            yield from ((title, text) for title, text in found if len(text) > 120 and "Gutenberg" not in text)


def works(source: str) -> Iterator[Work]:
    """Give a source's works. In a book each paragraph makes one. Half of a museum's come without their fields."""
    if source in COLLECTIONS:
        for record in records(source):
            work = _work(record["title"], re.split(r"\n\s*\n", record["text"]))
            work.id = record["id"]
            if int(work.key, 16) % 2:
                work.creator, work.date, work.medium = (
                    tidy(record[name] or "") for name in ("creator", "date", "medium")
                )
            yield work
    else:
        yield from (_work(title if source in _A_WORK_A_SECTION else "", [text]) for title, text in paragraphs(source))


def _work(title: str, texts: list[str]) -> Work:
    passages = [Passage("title", tidy(title)), *(Passage("paragraph", tidy(text)) for text in texts)]
    passages = [passage._replace(key=str(i)) for i, passage in enumerate(passages) if passage.text]
    return Work("", tidy(title), passages=passages, key=digest(*(passage.text for passage in passages)))


def _markup(path: Path) -> Iterator[tuple[str, str]]:
    title = ""
    for element in html.parse(str(path)).iter("h2", "h3", "h4", "p"):
        text = tidy(re.sub(r"\[(?:Pg )?\w+\]", "", "".join(map(str, element.itertext()))))
        if element.tag == "p":
            yield title, text
        else:
            title = text


def _markdown(path: Path) -> Iterator[tuple[str, str]]:
    _, head, body = path.read_text(encoding="utf-8").split("---", 2)
    title = "".join(re.findall(r"^title: (.*)", head, re.M))
    for block in re.split(r"\n\s*\n", body):
        if block.strip()[:1].isalpha():
            yield title, tidy(re.sub(r"\[\^\w+\]|\{\{.*?\}\}|<[^>]+>|\]\([^)]*\)|[*\[]", "", block))
