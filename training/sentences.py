"""Learning the sentence categories from model-labelled sentences."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

import ontology
from typed_metadata import words
from typed_metadata.analysis import categories
from typed_metadata.analysis.lines import Line, Parser
from typed_metadata.analysis.network import Network
from typed_metadata.records import Passage, Work

from . import texts

LABELS = Path(__file__).with_name("labels")

_WRITTEN_WEIGHT = 0.4  # they hold more of the rare categories than real texts do

Spans = list[list[Any]]
"""The start, the end and the categories of each sentence of a paragraph."""


def labelled(sources: Sequence[str]) -> list[tuple[str, Spans]]:
    """Find the labelled paragraphs of these sources by their hashes."""
    by_hash = {words.digest(text): text for source in sources for _, text in texts.paragraphs(source)}
    rows = map(json.loads, (LABELS / "sentences.jsonl").read_text(encoding="utf-8").splitlines())
    return [(by_hash[row["hash"]], row["sentences"]) for row in rows if row["source"] in sources]


def written() -> list[tuple[str, Spans]]:
    """Give the commentaries that a model wrote to supply the rarer categories. Their facts are unchecked."""
    paragraphs = []
    for block in (LABELS / "written.tsv").read_text(encoding="utf-8").strip().split("\n\n"):
        text, spans = "", []
        for labels, sentence in (line.split("\t") for line in block.splitlines()):
            spans.append([len(text), len(text) + len(sentence), *labels.split("+")])
            text += f"{sentence} "
        paragraphs.append((text.strip(), spans))
    return paragraphs


def parsed(paragraphs: list[tuple[str, Spans]], parser: Parser) -> tuple[list[Line], list[list[str]]]:
    """Split paragraphs as Limner does. A sentence takes the labels of the labelled span at its middle."""
    works = [Work("", passages=[Passage("paragraph", text)]) for text, _ in paragraphs]
    lines, labels = [], []
    for (_, spans), own in zip(paragraphs, parser.parse(works), strict=True):
        lines += own
        labels += [next(span[2:] for span in spans if (line.start + line.end) // 2 <= span[1]) for line in own]
    return lines, labels


def fit(sources: Sequence[str], parser: Parser) -> Network:
    """Fit a logistic regression. A sentence with two labels counts for both, more for the first."""
    names = list(ontology.model().categories)
    (real, real_labels), (invented, invented_labels) = parsed(labelled(sources), parser), parsed(written(), parser)
    cases = [
        (row, names.index(label), share * (1 if row < len(real) else _WRITTEN_WEIGHT))
        for row, labels in enumerate(real_labels + invented_labels)
        for label, share in zip(labels, (1,) if len(labels) == 1 else (0.6, 0.4), strict=True)
    ]
    rows, labels, weights = map(np.array, zip(*cases, strict=True))
    fitted = LogisticRegression(C=5, max_iter=300).fit(categories.features(real + invented)[rows], labels, weights)
    return Network([(fitted.coef_.T, fitted.intercept_)], names)
