"""Candidates that score well for standing in a title or field, though their wording says little."""

from .candidates import Candidate
from .glossary import Glossary
from .mentions import HONORIFICS, SAINTS, Mention

_BEFORE_NAME = ("of", "in", "at", "near", "from")


def is_mere_capital(candidate: Candidate, role: str, glossary: Glossary) -> bool:
    """Unknown words in a title may name a person or a place, but as often are another language or a brand."""
    if candidate.concept or role not in ("depictedPerson", "depictedPlace") or candidate.places != {"title"}:
        return False
    name = candidate.sources[0]
    opening = name.words[0]
    is_introduced = name.is_possessive or name.lead()[1] in _BEFORE_NAME or name.before in _BEFORE_NAME
    opens_as_name = opening.folded in SAINTS | HONORIFICS or len(opening.text) == 1
    is_known = candidate.rivals or any(glossary.is_usual_name(word.stem) for word in (opening, name.head))
    return not (is_introduced or opens_as_name or is_known)


def mere_parts(candidates: list[Candidate]) -> set[Candidate]:
    """Find those that are only ever part of something else: "sauce cup", "wood engraving", "Native American"."""
    wholes = {mention: each for each in candidates if each.sense for mention in each.mentions}

    def is_part(candidate: Candidate, mention: Mention) -> bool:
        if not candidate.sense or not candidate.concept:
            return False
        whole = wholes.get(mention.within) if mention.within else None
        if not (mention.within and whole and whole.sense):
            is_modifier = bool(mention.after and mention.after.tag.startswith("NN")) and len(mention.words) == 1
            return is_modifier and candidate.concept.vocabulary == "lcsh"
        is_of_process = mention.line.place == "medium" and {candidate.kind, whole.kind} <= {"WorkForm", "Technique"}
        is_other_people = candidate.kind == whole.kind == "Culture" and mention.last == mention.within.last
        return (is_of_process or is_other_people) and candidate.concept not in whole.sense.ancestors

    return {each for each in candidates if each.mentions and all(is_part(each, mention) for mention in each.mentions)}
