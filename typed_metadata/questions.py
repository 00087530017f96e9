"""What a work gives Limner to ask of a name service: names and ids, and never a passage."""

import ontology

from . import words
from .analysis import lexicon
from .records import CATALOGED, Term
from .vocabularies.index import Index
from .vocabularies.published import publisher

MAX_NAME_WORDS = 8
_PEOPLE, _PLACES = ("Agent", "Maker"), ("Place", "Origin")


def unasked(terms: list[Term], index: Index) -> list[str]:
    """Give the questions about these terms that a vocabulary's service has not answered yet."""
    return index.unasked({question for term in terms for question in _questions(term, index.name)})


def _questions(term: Term, vocabulary: str) -> set[str]:
    if term.status == CATALOGED:
        return {term.uri} if term.uri and publisher(term.uri) == vocabulary else set()
    # LC takes one name in three seconds, so it is left those that matter and that no other vocabulary has.
    is_spared = vocabulary == "lcnaf" and (term.role == ontology.CONTEXT or (term.uri and term.vocabulary != "lcnaf"))
    if is_spared or term.kind not in _PEOPLE + _PLACES:
        return set()
    # A name in prose goes to both, since only the answers tell a person from a place.
    spans = [span for span in term.evidence if not (span.field == "creator" and vocabulary == "tgn")]
    names = [span.words for span in spans if span.field == "creator" or not span.words.islower()]
    longest = max(names, key=len, default="")
    famous = lexicon.artists().get(words.fold(longest), "") if vocabulary != "tgn" else ""
    asked = [longest, famous, *(span.words for span in spans if span.field == "creator")]
    return {name for name in asked if _is_name(name)}


def _is_name(text: str) -> bool:
    """The creator field may also hold remarks, which stay here."""
    parts = words.WORD.findall(text)
    return (
        0 < len(parts) <= MAX_NAME_WORDS and 2 * sum(part.islower() for part in parts) <= len(parts) and "/" not in text
    )
