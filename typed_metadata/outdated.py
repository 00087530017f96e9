"""Outdated and offensive words for peoples, which old books use. None of them ever becomes a term's label."""

from itertools import pairwise

from . import words
from .records import Term

# The words of today's term, and the words that it replaces. Some have no fair equivalent, and give no term.
_REPLACED = {
    "Black people": "negro, negress, nigger, darky, darkey, blackamoor, colored man, colored woman, colored people",
    "Native American": "red indian, redskin, red man, squaw",
    "Inuit": "eskimo, esquimau, esquimaux",
    "Khoikhoi": "hottentot",
    "San": "bushman",
    "Romani": "gypsy, gipsy",
    "Sami": "lapp, laplander",
    "Muslims": "mohammedan, mahometan, muhammadan, mussulman, moslem",
    "Chinese": "chinaman",
    "Japanese": "jap",
    "Jews": "jewess",
    "": "savage, kaffir, coolie, mulatto, quadroon, octoroon, half-breed, half-caste, pickaninny, papoose, pygmy",
}
CURRENT = {words.key(old): words.key(term) for term, olds in _REPLACED.items() for old in olds.split(", ")}
"""From the key of an outdated wording to the key of the current one."""


def occurs_in(key: str) -> bool:
    stems = key.split()
    return any(stem in CURRENT for stem in stems) or any(" ".join(pair) in CURRENT for pair in pairwise(stems))


def caution(term: Term) -> str:
    """Say why a term needs a careful look, if it does."""
    for span in term.evidence:
        key = words.key(span.words)
        if occurs_in(key) or (key == "indian" and term.label.startswith("Native American")):
            return (
                f"The text says “{span.words}”, an outdated or offensive word. Check that this term is right and fair."
            )
    return ""
