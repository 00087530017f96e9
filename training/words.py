"""Learning what is known of words before any context: their usual case, kind and worth."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from typed_metadata import words
from typed_metadata.analysis import lexicon
from typed_metadata.analysis.glossary import label_features
from typed_metadata.analysis.meaning import Meaning
from typed_metadata.learning import fitting
from typed_metadata.vocabularies import Vocabularies

from . import texts


def learn_usage(sources: Sequence[str], folder: Path) -> None:
    """Count the paragraphs in which each stem stands in lower case, and those that capitalize it in mid-sentence."""
    counts: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
    for source in sources:
        for text in {text for _, text in texts.paragraphs(source)}:
            found = (m for m in words.WORD.finditer(text) if m[0].islower() or text[max(m.start() - 2, 0)].islower())
            for stem, capital in {(words.stem(m[0]), m[0][0].isupper()) for m in found if m[0].isalpha()}:
                counts[stem][capital] += 1
    usage = {stem: pair for stem, pair in sorted(counts.items()) if sum(pair) > 1}
    (folder / "usage.json").write_text(json.dumps(usage, separators=(",", ":")), encoding="utf-8")


def learn_kinds(aat: Vocabularies, folder: Path) -> None:
    """Learn to guess a label's kind and worth from the lexicon's words and their usual AAT senses."""
    meaning, labels, kinds, worths = Meaning(), [], [], []
    for entry in lexicon.entries().values():
        concept = aat.concept(entry.senses[0])
        for label in sorted({entry.word, words.bare(concept.label)}) if concept else (entry.word,):
            labels.append(label)
            kinds.append(aat.kind(concept) if concept else "")
            worths.append(entry.worth / 3)
    rows, outputs = np.array([label_features(label, meaning) for label in labels]), sorted(set(kinds) - {""})
    known = np.array(kinds) != ""
    network = fitting.linear(
        rows[known], fitting.one_hot([[kind] for kind in kinds], outputs)[known], outputs, looseness=5
    )
    # Each label counts as worthy and as unworthy, in proportion to its worth.
    share = np.r_[worths, 1 - np.array(worths)][:, None]
    worthy = (np.arange(len(share)) < len(rows))[:, None]
    worth = fitting.linear(np.vstack([rows, rows]), worthy, ["worth"], looseness=5, weights=share)
    (weights, biases), (worth_weights, worth_bias) = network.layers[0], worth.layers[0]
    network.layers, network.outputs = (
        [(np.hstack([weights, worth_weights]), np.r_[biases, worth_bias])],
        [*outputs, "worth"],
    )
    network.save(folder / "kinds.npz")
