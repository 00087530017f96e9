"""The model-labelled judgments of terms in `labels/terms.jsonl`.

A line has a work's source and hash. Under a hash of each wording's key stand its grade (0 rejected, 1 acceptable,
2 essential), its role, and the identifiers of its right senses. For mere context the role is "-", Agent or Place.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import ontology
from typed_metadata import words
from typed_metadata.records import Concept, Work

from . import texts

LABELS = Path(__file__).with_name("labels") / "terms.jsonl"
_NAMED = {
    **dict.fromkeys(("Agent", "depictedPerson", "creator", "relatedAgent"), "Agent"),
    **dict.fromkeys(("Place", "depictedPlace", "creationPlace"), "Place"),
}


class Judgment(NamedTuple):
    grade: int
    role: str
    name_kind: str
    senses: tuple[str, ...]
    is_stated: bool

    def allows(self, concept: Concept) -> bool:
        return not self.is_stated or concept.uri.rpartition("/")[2] in self.senses


class Judged(NamedTuple):
    work: Work
    labels: dict[str, Judgment]

    def of(self, key: str) -> Judgment | None:
        return self.labels.get(words.digest(key)[:6])


def load(sources: Sequence[str], part: str) -> list[Judged]:
    """Give one part of the judged works: "training" (eight tenths), "trial" (for choosing methods) or "final"."""
    works = {work.key: work for source in sources for work in texts.works(source)}
    found = []
    for row in map(json.loads, LABELS.read_text(encoding="utf-8").splitlines()):
        if row["source"] in sources and part == {0: "final", 1: "trial"}.get(
            int(row["hash"], 16) // 2 % 10, "training"
        ):
            labels = {
                key: _judgment(text, basis) for basis in ("inferred", "stated") for key, text in row[basis].items()
            }
            found.append(Judged(works[row["hash"]], labels))
    return found


def _judgment(text: str, basis: str) -> Judgment:
    grade, role, *senses = text.split()
    own_role = role if role in ontology.model().roles else ontology.CONTEXT
    return Judgment(int(grade), own_role, _NAMED.get(role, ""), tuple(senses), basis == "stated")
