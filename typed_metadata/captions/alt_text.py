"""One sentence on what a work shows, for those who cannot see it."""

import re

from .. import words
from ..records import Work
from .candidates import Candidate
from .cues import Cues
from .kinds import KINDS, Subject

_MOST_WORDS, _MOST_TERMS = 35, 5
_NUMERAL = re.compile("[IVX]+")
_SHOWN = ("depicts", "depictedPerson", "depictedPlace")


def draft(work: Work, found: list[Candidate], subject: Subject, cues: Cues) -> str:
    """Take the best sentence that describes the work and stands alone, or else the title and the settled subjects."""
    describing = [each for each in found if not each.needs and each.length <= _MOST_WORDS and _describes(each, subject)]
    if describing:
        return max(describing, key=_fitness).quote.text
    shown = [words.natural(term.label) for term in work.terms if term.is_settled and term.role in _SHOWN]
    listed = ", ".join(list(dict.fromkeys(shown))[:_MOST_TERMS])
    named = title(work, cues)
    return as_sentence(f"{named}, {cues.showing} {listed}" if named and listed else named or listed)


def _describes(candidate: Candidate, subject: Subject) -> bool:
    categories, tells_looks = candidate.quote.categories, "looks" in candidate.aspects
    if KINDS[subject.kind].is_site:
        return tells_looks and candidate.is_about_work
    if candidate.is_past:
        return False
    return categories[0] == "ImgContent" if categories else tells_looks or candidate.number == 1


def _fitness(candidate: Candidate) -> float:
    """A description starts with the whole, and goes on to the details."""
    opens = (candidate.number == 1) + (candidate.quote.start == 0) / 2
    return candidate.worth + opens + ("looks" in candidate.aspects)


def title(work: Work, cues: Cues) -> str:
    """Give the title, without the capitals that a book may have set it in."""

    def recased(word: re.Match[str]) -> str:
        if _NUMERAL.fullmatch(word[0]):
            return word[0]
        return word[0].lower() if words.fold_word(word[0]) in cues.function_words else word[0].capitalize()

    return words.WORD.sub(recased, work.title) if work.title.isupper() and " " in work.title else work.title


def as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * bool(text and text[-1] not in ".!?")
