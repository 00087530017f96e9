"""Sentence boundaries: spaCy's rule-based splitter, taught the abbreviations of art history."""

import re
from itertools import pairwise

import numpy as np
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

_SPLITTER = Sentencizer(punct_chars=[".", "!", "?"])
_BEFORE_NAME = re.compile(
    r"\b(?:[A-Z]|Sts?|Ste|SS|Mr|Mrs|Mme|Mlle|Dr|Rev|Fr|Gen|Col|Capt|Lt|Mt|Ft|Cl|Jz|Ms|cf|Cf|e\.g|i\.e|vs)\.$"
)
_BEFORE_NUMBER = re.compile(
    r"\b(?:ca?|b|d|r|fl|figs?|pls?|nos?|fols?|ff?|pp?|vols?|cat|inv|acc|abb|approx|ch)\.$", re.I
)
_ERA = re.compile(r"\b(?:B\.C|A\.D|C\.E)\.$")
# The tokenizer keeps the stop in "B.C.", and in the words that it takes for a month or a state.
_KEPT_STOP = re.compile(r"\b(?:B\.C|A\.D|C\.E|Jan|Mass|Ark)\. (?=[A-Z][a-z])")
_OPENING = "([“‘\"'"


def split(doc: Doc) -> list[tuple[int, int]]:
    """Give the start and end of each sentence, in characters."""
    text = doc.text
    missed = {stop.end() for stop in _KEPT_STOP.finditer(text)}
    found = {doc[i].idx for i in np.flatnonzero(_SPLITTER.predict([doc])[0]).tolist()}
    starts = [0]
    for start in sorted(found | missed):
        word = text[start : start + 12]
        while start and text[start - 1] in _OPENING:  # the splitter leaves these with the sentence before
            start -= 1
        if start > starts[-1] and _ends_sentence(text[max(start - 12, 0) : start].rstrip(), word):
            starts.append(start)
    return [
        (start, start + len(text[start:end].rstrip())) for start, end in pairwise([*starts, len(text)]) if end > start
    ]


def _ends_sentence(before: str, word: str) -> bool:
    if word[0].islower():
        return False
    if word[0].isdigit() or re.match(r"[IVXLC]+\b", word):
        return not _BEFORE_NUMBER.search(before)
    return bool(_ERA.search(before)) or not _BEFORE_NAME.search(before)
