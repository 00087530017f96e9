"""Putting the spaces back into a tag that was run together, such as "goldengatebridge"."""

import math
import re

from .. import words
from . import lexicon, sorts
from .glossary import Glossary

_LONGEST_TAG, _LONGEST_WORD = 60, 20
_SHORT_WORDS = set("a i an as at be by de do go in is it la me my no of on or so st to up us we".split())
_ENDINGS = set("ing ion ions ness less ment ism ist ists able ous ive ity ate est ers ian ish ful age ant".split())
_RARE = 20_000  # the rank of a listed word that the model lacks
_COST_OF_WORD = 4
_SEAMS = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[A-Za-z]{3})(?=\d)|(?<=\d)(?=[A-Za-z]{3})")


def spaced(tag: str, glossary: Glossary) -> str:
    """Give a tag's folded words, less any qualifier. One that is known, or not all made of words, stays whole."""
    phrase = words.fold(tag := words.bare(tag))
    if listed := sorts.as_listed(phrase):
        return listed if listed.replace(" ", "") == phrase.replace(" ", "") or " " in listed else phrase
    if glossary.knows(words.key(phrase)):
        return phrase
    parts = words.fold(_SEAMS.sub(" ", tag)).split()
    split = _split(parts[0], glossary) if len(parts) == 1 else parts
    return " ".join(sorts.as_listed(part) if " " in sorts.as_listed(part) else part for part in split)


def _split(text: str, glossary: Glossary) -> list[str]:
    """Find the fewest and commonest words that spell a text."""
    best: dict[int, tuple[float, list[str]]] = {0: (0, [])}
    for end in range(1, len(text) + 1) if len(text) <= _LONGEST_TAG else ():
        ways = [
            (best[start][0] + _COST_OF_WORD + math.log(rank), [*best[start][1], text[start:end]])
            for start in range(max(end - _LONGEST_WORD, 0), end)
            if start in best and (rank := _rank(text[start:end], glossary))
        ]
        if ways:
            best[end] = min(ways)
    parts = best.get(len(text), (0, [text]))[1]
    are_brief = len(text) < (2.5 if all(map(sorts.as_listed, parts)) else 3.3) * len(parts)
    is_scraps = are_brief or (len(parts) == 2 and len(parts[1]) < 3)
    return [text] if is_scraps else parts


def _rank(word: str, glossary: Glossary) -> int | None:
    if word in _ENDINGS or (len(word) < 3 and word not in _SHORT_WORDS):
        return None
    rank = glossary.meaning.rank(word)
    if sorts.as_listed(word) or (len(word) > 3 and words.stem(word) in lexicon.entries()):
        return min(rank or _RARE, _RARE)
    # The model's rarer words of three letters are abbreviations, from which anything can be spelt.
    return rank if rank and (len(word) > 3 or rank < 4000) else None
