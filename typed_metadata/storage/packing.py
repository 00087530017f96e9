"""Records as JSON arrays, for storage. Their order of fields is part of the stored format."""

import json
from typing import Any

from ..records import Concept, Evidence, Sentence

pack = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def _tuples(row: list[Any]) -> list[Any]:
    return [tuple(value) if type(value) is list else value for value in row]


def concept(packed: str) -> Concept:
    return Concept(*_tuples(json.loads(packed)))


def sentences(packed: str) -> tuple[Sentence, ...]:
    return tuple(Sentence(*_tuples(row)) for row in json.loads(packed))


def evidence(packed: str) -> tuple[Evidence, ...]:
    return tuple(Evidence(*_tuples(row)) for row in json.loads(packed))
