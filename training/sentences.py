"""Learning the sentence categories from model-labelled sentences."""

import json
from collections.abc import Sequence
from pathlib import Path

import ontology
from typed_metadata import words
from typed_metadata.analysis import categories
from typed_metadata.analysis.lines import Line, Parser
from typed_metadata.analysis.network import Network
from typed_metadata.records import Passage, Work

from . import fitting, texts

LABELS = Path(__file__).with_name("labels") / "sentences.jsonl"


def labelled(sources: Sequence[str], parser: Parser) -> tuple[list[Line], list[list[str]]]:
    """Find the labelled paragraphs by their hashes. A sentence takes the labels of the labelled span at its middle."""
    by_hash = {words.digest(text): text for source in sources for _, text in texts.paragraphs(source)}
    rows = [row for row in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines()) if row["source"] in sources]
    works = [Work("", passages=[Passage("paragraph", by_hash[row["hash"]])]) for row in rows]
    lines, labels = [], []
    for row, own in zip(rows, parser.parse(works), strict=True):
        for line in own:
            lines.append(line)
            labels.append(next(span[2:] for span in row["sentences"] if (line.start + line.end) // 2 <= span[1]))
    return lines, labels


def fit(lines: list[Line], labels: list[list[str]]) -> Network:
    names = list(ontology.model().categories)
    return fitting.linear(categories.features(lines), fitting.one_hot(labels, names), names, looseness=3)
