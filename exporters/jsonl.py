"""JSON Lines: a line a work, with its passages, sentences and terms."""

import json
from typing import Any, BinaryIO

from typed_metadata.records import Term, Work
from typed_metadata.vocabularies.published import credited

from .shipment import Shipment


def write(shipment: Shipment, stream: BinaryIO) -> None:
    for work in shipment:
        stream.write(json.dumps(described(work), ensure_ascii=False).encode() + b"\n")


def described(work: Work) -> dict[str, Any]:
    positions = {passage.key: position for position, passage in enumerate(work.passages)}
    return {
        **{
            name: getattr(work, name) for name in ("id", "key", "title", "creator", "date", "medium", "culture", "tags")
        },
        "images": [{"source": image.source} for image in work.images],
        "passages": [
            {"kind": p.kind, "text": p.text, "citation": p.citation, "sentences": [s._asdict() for s in p.sentences]}
            for p in work.passages
        ],
        "terms": [_term(term, positions) for term in work.terms],
        "caption": work.caption and work.caption._asdict(),
        "translations": [each._asdict() for each in work.translations],
        "credits": [publication.credit for publication in credited(term.vocabulary for term in work.terms)],
    }


def _term(term: Term, positions: dict[str, int]) -> dict[str, Any]:
    names = ("uri", "label", "vocabulary", "role", "categories", "score", "status", "basis", "reason", "image")
    evidence = [
        {"passage": positions.get(span.passage or ""), "field": span.field, "start": span.start, "end": span.end}
        for span in term.evidence
        if not span.is_gone
    ]
    return {**{name: getattr(term, name) for name in names}, "evidence": evidence}
