"""The kinds of work, and what a caption of each should tell."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from .. import words
from ..records import Work
from .cues import Cues, Pattern
from .quotes import prose


class Kind(NamedTuple):
    """How much each aspect and each category of sentence is worth. A caption tells them in the given `order`."""

    aspects: dict[str, float]
    categories: dict[str, float]
    order: tuple[str, ...]
    is_site: bool = False


_OF_ART = {
    "ImgContent": 1.5,
    "Interpret": 0.75,
    "Implementation": 1.0,
    "HistContxt": 0.5,
    "Biographic": -1.5,
    "Significance": 1.0,
    "Comparison": -2.5,
    "Other": -1.0,
}
# The categories were learned from writing on art, and say less about a town's history or a building's.
_OF_SITES = {"HistContxt": 0.25, "ImgContent": 0.25, "Implementation": 0.25, "Significance": 0.5, "Comparison": -0.5}

_ART_ORDER = ("ImgContent", "Interpret", "Implementation", "HistContxt", "Biographic", "Significance")

KINDS = {
    "object": Kind(
        {"what": 0.5, "looks": 1.0, "making": 1.0, "who": 0.75, "when": 0.75, "fame": 0.5}, _OF_ART, _ART_ORDER
    ),
    "picture": Kind({"looks": 1.0, "making": 0.5, "who": 0.75, "when": 0.75, "fame": 0.5}, _OF_ART, _ART_ORDER),
    "building": Kind(
        {
            "where": 1.0,
            "what": 1.0,
            "when": 1.5,
            "who": 1.0,
            "name": 0.5,
            "looks": 1.0,
            "size": 0.75,
            "making": 0.5,
            "fame": 1.0,
        },
        _OF_SITES,
        ("where", "what", "when", "who", "name", "looks", "size", "making", "history", "fame"),
        is_site=True,
    ),
    "place": Kind(
        {"where": 1.5, "what": 1.0, "size": 1.0, "name": 0.5, "when": 1.0, "looks": 0.25, "fame": 1.0},
        _OF_SITES,
        ("where", "what", "size", "fame", "looks", "name", "history", "when"),
        is_site=True,
    ),
}
_FLAT = re.compile(
    r"oil|tempera|canvas|paper|ink|watercolou?r|gouache|print|photo|etch|engrav|aquatint|drypoint|woodcut|lithogra|radierung|öl|leinwand|papier",
    re.I,
)
_SUBJECT_VOTES, _TITLE_VOTES = 3, 9
_FEWEST_FOR_SITE = 3
_OF_PICTURES = 2  # a text on a picture often names the town or the temple in it, and seldom the other way round


class Subject(NamedTuple):
    """What a caption is about. `name` finds its title in a sentence, and `noun` "the church" or "this picture"."""

    kind: str
    name: Pattern
    noun: Pattern


def subject(work: Work, cues: Cues) -> Subject:
    """Judge by the medium, or else by what the title and the text call the work."""
    called: Counter[str] = Counter()
    for passage in prose(work):
        for article, noun in re.findall(rf"\b({cues.article}) (\w+)", passage.text, re.I):
            called[noun.lower()] += _SUBJECT_VOTES if article.istitle() else 1
    head = _head(work.title, cues)
    called[head] += _TITLE_VOTES + called[head]
    for term in work.terms:
        if term.is_settled and term.role == "workType":
            called[words.stem(words.bare(term.label))] += _TITLE_VOTES + called.total()
    nouns = {
        kind: Counter({noun: count for noun, count in called.items() if re.fullmatch(pattern, noun)})
        for kind, pattern in cues.nouns.items()
    }
    kind = max(
        KINDS, key=lambda kind: max(nouns[kind].values(), default=0) * (_OF_PICTURES if kind == "picture" else 1)
    )
    if _FLAT.search(work.medium) or (KINDS[kind].is_site and nouns[kind].total() < _FEWEST_FOR_SITE):
        kind = "picture"
    own = [noun for noun, _ in nouns[kind].most_common(1)]
    if kind in ("picture", "object"):
        own = [cues.nouns["picture"], cues.nouns["object"], "work|werk"]
    noun = re.compile(rf"\b(?:{cues.article}) (?:{'|'.join([*own, re.escape(head) or '(?!)'])})\b", re.I)
    return Subject(kind, _name(work.title, cues), noun)


def _head(title: str, cues: Cues) -> str:
    """Give the last word of a title's first phrase: "sphinx" for "The Great Sphinx of Giza"."""
    found = words.WORD.findall(words.bare(title).partition(", ")[0].lower())
    return [*found[:1], *takewhile(lambda word: word not in cues.function_words, found[1:])][-1] if found else ""


def _name(title: str, cues: Cues) -> Pattern:
    """Match a title without its article or its qualifier: "The Mill (detail)" is found as "Mill"."""
    short = re.sub(rf"^(?:{cues.article}) ", "", words.bare(title).partition(", ")[0], flags=re.I)
    found = [re.sub("e[rs]$", "e[rnms]?", re.escape(word)) for word in words.WORD.findall(short)[:12]]  # as in German
    return re.compile(r"\b" + r"\W{1,3}".join(found) + r"(?:e?s)?\b" if found else "(?!)", re.I)
