"""Records as JSON arrays, for storage. Their order of fields is part of the stored format."""

import json
from typing import Any

from ..records import Concept, Evidence, Image, Passage, Sentence, Work

pack = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
unpack = json.loads
_OFFERED = ("id", "title", "creator", "date", "medium", "culture", "subjects", "images", "passages", "original")


def _tuples(row: list[Any]) -> list[Any]:
    return [tuple(value) if type(value) is list else value for value in row]


def concept(packed: str) -> Concept:
    return Concept(*_tuples(json.loads(packed)))


def sentences(packed: str) -> tuple[Sentence, ...]:
    return tuple(Sentence(*_tuples(row)) for row in json.loads(packed))


def evidence(packed: str) -> tuple[Evidence, ...]:
    return tuple(Evidence(*_tuples(row)) for row in json.loads(packed))


def pack_offer(work: Work) -> str:
    """Pack a work as a book gives it, before it has a key or terms."""
    return pack([getattr(work, name) for name in _OFFERED])


def offer(packed: str) -> Work:
    *fields, images, passages, original = json.loads(packed)
    work = Work(*fields)
    work.images, work.original = [Image(*image) for image in images], [tuple(cell) for cell in original]
    work.passages = [Passage(kind, text, cited, tuple(map(tuple, refs))) for kind, text, cited, refs, *_ in passages]
    return work
