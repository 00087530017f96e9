"""Carrying out what the reviewer did on the Captions and Translation pages."""

from typing import Any

from typed_metadata.review.desk import Desk


def perform(desk: Desk, action: dict[str, Any]) -> str | None:
    match action:
        case {"do": "approve caption", "text": str(text), "altText": str(alt_text)}:
            desk.approve_caption(text, alt_text)
            return "Approved"
        case {"do": "withdraw caption"}:
            desk.withdraw_caption()
            return "Withdrawn"
        case {"do": "rate draft", "marks": dict(marks)}:
            desk.rate_draft(**marks)
            return "Saved"
        case {"do": "approve translation", "text": str(text), "altText": str(alt_text), "of": str(caption)}:
            desk.translation.approve(text, alt_text, of=caption)
            return "Approved"
        case {"do": "withdraw translation"}:
            desk.translation.withdraw()
            return "Withdrawn"
    return None
