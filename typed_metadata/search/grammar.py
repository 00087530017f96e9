"""A sentence as a small graph: its words that say something, each tied to the word that it says it of."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from .. import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

THING, ACTION, QUALITY, NUMBER = "thing", "action", "quality", "number"
# How a word stands to its head: it describes it, is what it does, is what is done to, or is somewhere near it.
IS, DOES, OBJECT, NEAR = "is", "does", "object", "near"

_SORTS = {"NOUN": THING, "PROPN": THING, "VERB": ACTION, "ADJ": QUALITY, "ADV": QUALITY, "NUM": NUMBER, "X": THING}
_EMPTY = set(
    """be have do get make show depict represent see appear look seem very also other same there here just too so then
    picture image photo untitled front top side next""".split()
)
_COUNTS = {word: count for count, word in enumerate("one two three four five six seven eight nine ten".split(), 1)}
_COUNTS |= {"a": 1, "an": 1, "single": 1, "lone": 1, "pair": 2, "couple": 2, "both": 2, "trio": 3}
MANY = -1
COLOURS = {
    word: family.split()[0]
    for family in """red crimson scarlet maroon vermilion|blue navy azure turquoise teal|green olive emerald|black dark
    |yellow gold golden blond blonde|brown tan beige|white cream ivory|grey gray silver|pink|orange
    |purple violet lavender""".split("|")
    for word in family.split()
}


class Word(NamedTuple):
    """`head` is a place among the sentence's words, or -1. A thing's `number` is 0 where that is not told."""

    key: str
    lemma: str
    sort: str
    start: int
    end: int
    head: int = -1
    tie: str = ""
    number: int = 0
    is_denied: bool = False


def graph(sentence: "Span", *, is_query: bool = False) -> list[Word]:
    tokens = [token for token in sentence if _says_something(token)]
    tokens = tokens or [token for token in sentence if is_query and token.lower_ in _EMPTY]
    places = {token.i: place for place, token in enumerate(tokens)}
    found = []
    for token in tokens:
        head, tie = _tie(token)
        sort, place = _SORTS.get(token.pos_, THING), places.get(head.i, -1) if head is not None else -1
        count = _count(token) if sort == THING else 0
        keys = ["".join(words.key(each).split()) for each in (token.text, token.lemma_)]
        ends = token.idx, token.idx + len(token)
        found.append(Word(keys[0], keys[1] or keys[0], sort, *ends, place, tie * (place >= 0), count, _denied(token)))
    return found


def pairs(own: list[Word], text: str) -> Iterator[tuple[int, str]]:
    """Give the place and the words of each pair that may be one name, such as "head scarf" or "coat of arms"."""
    for place, (first, second) in enumerate(pairwise(own)):
        if second.sort == THING and text[first.end : second.start] in (" ", "-", " of "):
            yield place, text[first.start : second.end]


def joined(phrase: str) -> str:
    """Make one key of a phrase, so that "head scarves" and "headscarf" are alike."""
    return "".join(key for key in words.key(phrase).split() if key not in ("of", "the", "a", "and"))


def _says_something(token: "Token") -> bool:
    is_open = token.pos_ in _SORTS or not token.is_stop  # a lone word is often mistagged
    is_named = token.pos_ == "NOUN" and any(child.dep_ in ("compound", "amod") for child in token.lefts)  # "a red top"
    return is_open and bool(words.WORD.search(token.text)) and (is_named or token.lemma_.lower() not in _EMPTY)


def _tie(token: "Token") -> "tuple[Token | None, str]":
    """Tie a word so that "a dog runs", "a running dog" and "a dog that is running" come out alike."""
    is_verb, first = token.pos_ == "VERB", token
    while first.dep_ == "conj":  # in "black and white", the second is what the first is
        first = first.head
    head, relation = first.head, first.dep_
    if is_verb:
        return head if relation in ("acl", "relcl", "amod", "compound") else _subject(token), DOES
    if relation in ("amod", "compound", "nummod", "nmod", "advmod", "poss", "appos", "npadvmod"):
        return head, IS
    if relation in ("acomp", "attr"):
        return _subject(head), IS
    if relation in ("dobj", "nsubjpass"):
        return (_subject(head), NEAR) if head.lemma_ in ("wear", "have") else (head, OBJECT)
    if relation == "pobj":
        return (_subject(head.head) if head.head.pos_ == "AUX" else head.head), NEAR
    return None, ""


def _subject(verb: "Token") -> "Token | None":
    while True:
        if verb.dep_ in ("acl", "relcl"):
            return verb.head
        subject = next((child for child in verb.children if child.dep_ == "nsubj"), None)
        if subject is not None or verb.head == verb:
            return subject
        verb = verb.head


def _count(token: "Token") -> int:
    is_plural = token.tag_ in ("NNS", "NNPS")
    beside = [*token.lefts, *([token.head.head] if token.head.lower_ == "of" and is_plural else [])]
    stated = (
        _COUNTS.get(each.lower_) or (each.text.isdecimal() and len(each) < 3 and int(each.text)) for each in beside
    )
    return next((count for count in stated if count and (count > 1) == is_plural), MANY if is_plural else 0)


def _denied(token: "Token") -> bool:
    return token.head.lower_ == "without" or any(child.lower_ == "no" or child.dep_ == "neg" for child in token.lefts)
