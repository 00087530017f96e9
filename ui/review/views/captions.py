"""The Captions page: one work, with its draft or its approved caption."""

from typing import Any

from typed_metadata import Project
from typed_metadata.review import state

from .. import pictures
from .many import addressed

Data = dict[str, Any]


def page(project: Project, place: Data, reviewer: str) -> Data:
    from typed_metadata.captions import USUAL_WORDS

    work, heading = addressed(project, place, reviewer)
    asked = str(place.get("words", ""))[:6]
    limit = (asked.isdecimal() and int(asked)) or USUAL_WORDS
    draft, approval = project.captions.draft(work.key, limit), state.approval(work)
    shown = work.caption or draft
    traced = project.captions.sources(work.key, f"{shown.text} {shown.alt_text}")
    quotes = {quote.text: quote for quote in (*traced, *draft.sources, *draft.others)}
    return heading | {
        "record": [
            (name.capitalize(), getattr(work, name)) for name in ("creator", "date", "medium") if getattr(work, name)
        ],
        "image": pictures.reference(work, 0),
        "limit": limit,
        "language": shown.language,
        "opening": draft.opening,
        "draft": {"text": draft.text, "altText": draft.alt_text},
        "approved": approval and {"text": shown.text, "altText": shown.alt_text, "by": approval.reviewer},
        "quotes": [quote._asdict() for quote in quotes.values()],
        "qualities": state.QUALITIES,
        "marks": state.draft_ratings(work).get(reviewer, {}),
        "canUndo": any(decision.reviewer == reviewer for decision in state.standing(work)),
    }
