"""The Translation page: an approved caption beside its translation."""

from typing import Any

from typed_metadata import Project
from typed_metadata.progress import Progress
from typed_metadata.review import state

from ...wording import counted
from .. import jobs
from .many import addressed

Data = dict[str, Any]


def page(project: Project, place: Data, reviewer: str) -> Data:
    """Go through the works that have an approved English caption, from the first that waits."""
    statuses = {each.work: each.status for each in project.translations}
    keys, waiting = list(statuses), [key for key, status in statuses.items() if status != "approved"]
    if not keys:
        return {}
    key = place["work"] if place.get("work") in statuses else (waiting or keys)[0]
    (work, heading), own, i = addressed(project, {"work": key}, reviewer), project.translations.of(key), keys.index(key)
    assert own
    versions = {"raw": own.raw, "approved": own.approved, "stale": own.stale}
    return heading | {
        "position": i + 1,
        "count": len(keys),
        "previous": keys[i - 1] if i else None,
        "next": keys[i + 1] if i + 1 < len(keys) else None,
        "waiting": len(waiting),
        "nextWaiting": next((each for each in keys[i + 1 :] + keys[:i] if statuses[each] != "approved"), None),
        "untranslated": sum(status in ("untranslated", "stale") for status in statuses.values()),
        "language": own.language,
        "source": {"text": own.source.text, "altText": own.source.alt_text, "key": own.source.key},
        **{name: v and {"text": v.text, "altText": v.alt_text, "by": v.by} for name, v in versions.items()},
        "canUndo": any(decision.reviewer == reviewer for decision in state.standing(work)),
    }


def act(project: Project, action: Data, reviewer: str) -> str | Data | None:
    match action:
        case {"do": "translate", "works": list() | None as works}:

            def job(project: Project, report: Progress) -> str:
                count = project.translations.translate(works, progress=report)
                return f"Translated {counted(count, 'caption')} by machine."

            jobs.start(job, project)
            return ""
        case {"do": "check translation", "work": str(work), "text": str(text), "altText": str(alt_text)}:
            found = project.translations.losses(work, text, alt_text)
            lost = {
                name: [loss._asdict() for loss in own] for name, own in zip(("text", "altText"), found, strict=True)
            }
            return {"message": "", "lost": lost}
    return None
