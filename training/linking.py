"""Learning which names are people or places, and which sense some words have."""

from collections.abc import Sequence

import numpy as np

from typed_metadata.analysis import names, senses
from typed_metadata.analysis.analyser import Analyser
from typed_metadata.analysis.network import Network
from typed_metadata.learning import fitting

from .judgments import Judged


def fit_names(analysers: Sequence[Analyser], judged: list[Judged]) -> Network:
    rows, kinds, outputs = [], [], ["", "Agent", "Place"]
    for analyser in analysers:
        for each, reading in zip(judged, analyser.read([each.work for each in judged]), strict=True):
            for wording in reading.wordings:
                if wording.is_name and (judgment := each.of(wording.key)) and judgment.is_stated:
                    rows.append(names.features([wording], analyser.glossary)[0])
                    kinds.append([judgment.name_kind])
    return fitting.linear(np.array(rows), fitting.one_hot(kinds, outputs), outputs, looseness=3 / len(analysers))


def fit_senses(analysers: Sequence[Analyser], judged: list[Judged]) -> Network:
    rows, right, known = [], [], []
    for analyser in analysers:
        for each, reading in zip(judged, analyser.read([each.work for each in judged]), strict=True):
            names.classify(reading.wordings, analyser.glossary, analyser.network("names"))
            if wordings := senses.open_to_choice(reading.wordings):
                rows.append(senses.features(wordings, reading.lines))
                for wording in wordings:
                    judgment = each.of(wording.key)
                    known += [bool(judgment and judgment.is_stated)] * len(wording.senses)
                    right += [bool(judgment and judgment.allows(sense.concept)) for sense in wording.senses]
    return fitting.layered(np.vstack(rows)[known], np.array(right)[known], ["right"], epochs=8, decay=0.02)
