"""The weights of search, from model-written queries for museums' works and for model-written scenes."""

import csv
import json
import random
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from typed_metadata import Project, words
from typed_metadata.search import weights

from . import texts

_LABELS = Path(__file__).with_name("labels")
_OTHERS = 500  # works without a query, to be told from those with one
_KEYWORD_QUERIES = 100

Collection = tuple[list[tuple[str, str, str]], list[tuple[str, str]]]
"""The id, title and description of each work, and queries with the ids of their answers."""


def _lines(name: str) -> list[dict[str, str]]:
    return [json.loads(line) for line in (_LABELS / name).read_text(encoding="utf-8").splitlines()]


def collections(sources: Sequence[str]) -> dict[str, Collection]:
    scenes, found = _lines("scenes.jsonl"), {}
    found["scenes"] = (
        [(str(n), "", "\n\n".join(scene["descriptions"])) for n, scene in enumerate(scenes)],
        [(scene["query"], str(n)) for n, scene in enumerate(scenes)],
    )
    for source in (source for source in texts.COLLECTIONS if source in sources):
        queries = [(each["query"], each["id"]) for each in _lines("queries.jsonl") if each["source"] == source]
        wanted = {id for _, id in queries}
        records = sorted(texts.records(source), key=lambda record: record["id"] not in wanted)[: len(wanted) + _OTHERS]
        found[source] = (
            [(record["id"], record["title"], record["text"]) for record in records],
            queries + _keywords(records),
        )
    return found


def _keywords(records: list[dict[str, str]]) -> list[tuple[str, str]]:
    """People also type a title, or a few words that they know to be in the record."""
    chance, found = random.Random(0), []
    for record in records[-_KEYWORD_QUERIES:]:
        own = [word for word in dict.fromkeys(words.WORD.findall(record["text"])) if len(word) > 5]
        is_title = len(own) < 3 or chance.random() < 0.3
        found.append(
            (record["title"] if is_title else " ".join(chance.sample(own, chance.choice((2, 3)))), record["id"])
        )
    return found


def cases(collection: Collection) -> list[weights.Case]:
    works, queries = collection
    with tempfile.TemporaryDirectory() as folder, Project(folder) as project:
        with (sheet := Path(folder) / "works.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "title", "description"), *works])
        project.import_files(sheet)
        project.use_vocabularies(["aat"])
        project.propose()
        return project.search.cases(queries)


def fit(every: Iterable[list[weights.Case]], folder: Path) -> None:
    fitted = weights.fit([case for own in every for case in own], {})
    (folder / weights.FILE).write_text(json.dumps(fitted, indent=1) + "\n", encoding="utf-8")
