"""The pages on how surely and how alike reviewers decide."""

from statistics import mean
from typing import Any

from typed_metadata import Project
from typed_metadata.review import study
from typed_metadata.review.second_look import slowness

from .. import pictures

Data = dict[str, Any]
_SHOWN, _BANDS = 100, 5


def second_look(project: Project, place: Data, reviewer: str) -> Data:
    doubts, rows = project.second_look(), []
    for doubt in doubts[:_SHOWN]:
        work = project.work(doubt.work)
        spans = [span for term in work.terms if term.key == doubt.term for span in term.evidence]
        rows.append(doubt._asdict() | {"title": work.title or work.key, "sentence": spans and work.sentence(spans[0])})
    return {"doubts": rows, "total": len(doubts)}


def labelling(project: Project, place: Data, reviewer: str) -> Data:
    """Nothing here tells what the model or another reviewer said, until a practice answer has been given."""
    purpose = study.PRACTICE if place.get("practice") else study.STUDY
    waiting, answers = project.study.waiting(reviewer, purpose), []
    if purpose == study.PRACTICE:
        settled, items = project.study.settled(), {item.number: item for item in project.study.items()}
        own = [label for label in project.study.labels(purpose) if label.reviewer == reviewer and label.item in settled]
        answers = [
            items[each.item]._asdict() | {"mine": sorted(each.labels), "settled": sorted(settled[each.item])}
            for each in own
        ]
    cards = []
    for item in waiting[:5]:
        work = project.work(item.work)
        around = next((p.text for p in work.passages if item.sentence in p.text), "")
        cards.append(item._asdict() | {"title": work.title, "around": around, "picture": pictures.reference(work, 0)})
    return {
        "purpose": purpose,
        "items": cards,
        "left": len(waiting),
        "total": len(project.study.items()),
        "answers": answers,
    }


def agreement(project: Project, place: Data, reviewer: str) -> Data:
    from typed_metadata.review import agreement

    items, labels = project.study.items(), project.study.labels()
    rows = agreement.report(items, labels, [name for name in place.get("reviewers", "").split("\n") if name])
    # Someone who has yet to label an item must not see what the others said of it.
    unseen, settled = {item.number for item in project.study.waiting(reviewer)}, project.study.settled()
    said: dict[int, dict[str, list[str]]] = {}
    for label in labels:
        said.setdefault(label.item, {})[label.reviewer] = sorted(label.labels)
    disputed = [
        item._asdict() | {"said": said[item.number], "settled": sorted(settled.get(item.number, ()))}
        for item in items
        if item.number not in unseen and len({tuple(each) for each in said.get(item.number, {}).values()}) > 1
    ]
    timed = [(label, share) for label, share in agreement.with_others(labels) if label.seconds is not None]
    slow = slowness([(label.reviewer, label.seconds or 0) for label, _ in timed])
    ordered = [pair for _, pair in sorted(zip(slow, timed, strict=True), key=lambda each: each[0])]
    bands = [ordered[len(ordered) * i // _BANDS : len(ordered) * (i + 1) // _BANDS] for i in range(_BANDS)]
    return {
        "rows": [{"of": row.of, "by": row.by, "name": row.name, **row.figures._asdict()} for row in rows],
        "reviewers": sorted({label.reviewer for label in labels}),
        "items": len(items),
        "left": len(unseen),
        "disputed": disputed[:_SHOWN],
        "bands": [(mean(label.seconds or 0 for label, _ in band), mean(share for _, share in band)) for band in bands]
        if all(bands)
        else [],
    }


def activity(project: Project, place: Data, reviewer: str) -> Data:
    return {"decisions": [decision._asdict() | {"change": None} for decision in project.activity(reviewer, 200)]}
