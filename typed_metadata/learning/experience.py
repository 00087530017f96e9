"""All that a project has learned: fitting it, keeping it in a file, and applying it to fresh proposals."""

import json
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse

import ontology

from .. import folders
from ..analysis.categories import Correction
from ..analysis.network import Network
from ..errors import ProjectError
from ..records import Term, Work
from . import habits
from .habits import Habits, Option
from .likeness import Likeness

FORMAT_VERSION = 1
MIN_WORKS = 10
_LAYERED_FROM = 300  # works; with fewer, a network learns their accidents
_SUBJECT_FROM = 0.18


@dataclass
class Experience:
    """With too few works there are no habits, only corrected sentences."""

    corrections: list[Correction]
    habits: Habits | None = None
    scorer: Network | None = None

    @classmethod
    def fit(cls, works: Sequence[Work], proposals: Sequence[list[Term]], corrections: list[Correction]) -> Self:
        from . import fitting

        if sum(bool(habits.wanted(work)) for work in works) < MIN_WORKS:
            return cls(corrections)
        gathered = Habits.gather(works, proposals)
        rows, labels = [], []
        for work, options in zip(works, gathered.options_left_out(works, proposals), strict=False):
            right = habits.wanted(work)
            rows += [option.row for option in options]
            labels += [option.term.key in right for option in options]
        if len(set(labels)) < 2:
            return cls(corrections)
        features, right_ones = np.array(rows, np.float32), np.array(labels)
        if len(works) < _LAYERED_FROM:
            return cls(corrections, gathered, fitting.linear(features, right_ones[:, None], ["accepted"], looseness=1))
        epochs = max(4, 400_000 // len(rows))
        return cls(
            corrections,
            gathered,
            fitting.layered(features, right_ones, ["accepted"], epochs=epochs, decay=0.003, members=2),
        )

    def apply(self, works: list[Work]) -> list[Work]:
        """Rescore fresh proposals, put them in the senses used here, and add what similar works were given."""
        if not self.habits:
            return works
        return [
            replace(
                work, terms=[term for term in work.terms if not habits.is_learned_from(term)] + self._scored(options)
            )
            if work.passages
            else work
            for work, options in zip(works, self.habits.options(works), strict=True)
        ]

    def _scored(self, options: list[Option]) -> list[Term]:
        if not (options and self.scorer and self.habits):
            return []
        terms = []
        scores = self.scorer.chances(np.array([option.row for option in options], np.float32))[:, 0].tolist()
        for (term, _), score in zip(options, scores, strict=True):
            if score >= _SUBJECT_FROM:
                terms.append(term._replace(score=round(score, 3), role=self.habits.role(term, score)))
            elif not term.reason:
                is_in_record = any(span.field for span in term.evidence)
                terms.append(term._replace(score=round(score, 3), role=term.role if is_in_record else ontology.CONTEXT))
        return terms

    def save(self, path: Path) -> None:
        facts: dict[str, Any] = {"version": FORMAT_VERSION, "corrections": self.corrections}
        arrays = {}
        if (own := self.habits) and self.scorer:
            facts |= {
                "concepts": [term[:6] for term in own.concepts],
                "titles": own.titles,
                "senses": own.senses,
                "outcomes": own.outcomes,
            }
            arrays = {"rarity": own.likeness.rarity, "inverse": own.likeness.inverse, **self.scorer.arrays()}
            for name, matrix in (("used", own.used), ("columns", own.likeness.columns)):
                arrays |= {
                    f"{name}_{part}": np.asarray(getattr(matrix, part))
                    for part in ("data", "indices", "indptr", "shape")
                }
        with folders.replacing(path) as draft:
            np.savez(draft, allow_pickle=False, facts=np.frombuffer(json.dumps(facts).encode(), np.uint8), **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path) as arrays:
                facts = json.loads(arrays["facts"].tobytes())
                if facts["version"] != FORMAT_VERSION:
                    raise ValueError("another version of Limner wrote it")
                corrections = [Correction(*correction) for correction in facts["corrections"]]
                if "concepts" not in facts:
                    return cls(corrections)
                used, columns = (
                    sparse.csr_array(
                        tuple(arrays[f"{name}_{part}"] for part in ("data", "indices", "indptr")),
                        tuple(arrays[f"{name}_shape"]),
                    )
                    for name in ("used", "columns")
                )
                concepts = [Term(*concept)._replace(score=0) for concept in facts["concepts"]]
                likeness = Likeness(arrays["rarity"], columns, arrays["inverse"])
                own = Habits(concepts, facts["titles"], used, likeness, facts["senses"], facts["outcomes"])
                return cls(corrections, own, Network.of(arrays))
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise ProjectError(f"{path} cannot be read ({error}). Make it again with: limner learn") from error
