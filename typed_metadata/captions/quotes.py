"""A work's sentences as a caption would quote them: split, cleaned, and told from what is no prose."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .. import language, words
from ..analysis import asides
from ..records import Passage, Work
from . import english, german
from .cues import Cues

CUES = {"en": english.CUES, "de": german.CUES}

_FEWEST_WORDS, _MOST_WORDS = 4, 70
_LONGEST_LISTING = 400  # characters; a longer passage with a price or an address may have prose too
_MARK = r"\[[^\[\]]{0,30}\]"
_STOP = re.compile(rf"""([.!?])["”“’'»«)]{{0,3}}(?:{_MARK}|[¹²³⁰⁴-⁹]){{0,9}}(?=(\s+)["“„‘'»«(]?(\w))""")
_REFERENCE = re.compile(
    rf"\s?{_MARK}(?!\w)|(?<=[.,;])[¹²³⁰⁴-⁹]+|\s?\((?:(?i:see|cf|compare|siehe|vgl|fig(?:ure)?s?|pl(?:ate)?s?|cat|nos?|"
    r"pp?|abb|taf|stand)\b[^()]{0,80}|[A-Z][\w .&-]{1,40} \d{4}[a-z]?[,:] (?:pp?\. )?[\d–-]+|[\W]{0,9})\)"
)
_CONVERSION = re.compile(r"\s\([\d.,– -]+\s(?:sq\s)?(?:mi|miles|ft|feet|in|km|m|acres|°F)\)")
_LISTING = re.compile(r"https?:|www\.|\w@\w|[☏|€£$]|\+\d\d? \d|\d\.\d{5}|\d\d:\d\d|\(updated ")
_DEBRIS = re.compile(
    r"^[^\w\"“„‘'»]|^\w\)|[\[\]{}=→↑•^]|\s[,.;](?:\s|$)|^[^,.]{0,50}(?::| [-–—]) |\.\.\.|…|(?:,[^,]{1,25}){7}"
)
_POINTER = re.compile(r"\b(?:fig(?:ure)?s?|pl(?:ate)?s?|abb|taf)\.? ?\d", re.I)
_QUOTATION = re.compile(r"""["“„«»'‘].*["”“«»'’]""")
_FULL_STOP = re.compile(r"""\.["”“’'»«)]*$""")


class Quote(NamedTuple):
    """A sentence without its reference marks, and where it stands in the passage that has the key `passage`.

    A `borrowed` one is from a book or an attached text, which may be under another's copyright.
    """

    text: str
    passage: str
    start: int
    end: int
    citation: str
    categories: tuple[str, ...]
    borrowed: bool


def prose(work: Work) -> list[Passage]:
    return [passage for passage in work.passages if passage.kind != "title"]


def language_of(work: Work) -> str:
    """Choose English or German, whichever the work has more text in."""
    lengths: Counter[str | None] = Counter()
    for passage in work.passages:
        lengths[language.of(passage.text)] += len(passage.text)
    return max(CUES, key=lambda code: lengths[code])


def split(text: str, cues: Cues) -> list[tuple[int, int]]:
    """Give the start and end of each sentence. No model is needed, so a work need not have been analysed."""
    spans, start = [], 0
    for stop in _STOP.finditer(text):
        is_unended = stop[1] == "." and cues.unended.search(text, max(stop.start() - 8, 0), stop.start())
        is_article_next = re.match(rf"\s(?i:{cues.article}|it|in|sie|er|es) ", text[stop.end() : stop.end() + 9])
        if not stop[3].islower() and (not is_unended or (is_article_next and text[stop.end() + 1].isupper())):
            spans.append((start, stop.end()))
            start = stop.end(2)
    return [*spans, (start, len(text))] if text[start:].strip() else spans


def of_passage(work: Work, passage: Passage, cues: Cues) -> Iterator[Quote]:
    analysed = passage.sentences if cues is english.CUES else ()  # other languages are not categorized
    for start, end in split(passage.text, cues):
        text = _cleaned(passage.text[start:end], cues)
        place = bisect_right(analysed, (start + end) // 2, key=lambda sentence: sentence.start) - 1
        categories = analysed[place].categories if analysed else ()
        yield Quote(text, passage.key, start, end, passage.citation, categories, work.is_borrowed(passage))


def _cleaned(sentence: str, cues: Cues) -> str:
    text = _CONVERSION.sub("", _REFERENCE.sub("", words.tidy(sentence))).strip()
    plain = cues.connective.sub("", text)
    return text if plain == text else plain[:1].upper() + plain[1:]


def usable(work: Work, code: str) -> Iterator[list[Quote | None]]:
    """Give the sentences of each passage in a language, with None for each that no caption could use."""
    cues, passages = CUES[code], prose(work)
    for passage in passages:
        is_listing = len(passage.text) < _LONGEST_LISTING and _LISTING.search(passage.text)
        if is_listing or language.of(passage.text) not in (code, None):
            continue
        quotes = list(of_passage(work, passage, cues))
        if quotes and len(passages) == 1 and quotes[-1].text[-1:].isalnum():  # a lone description is no heading
            quotes[-1] = quotes[-1]._replace(text=f"{quotes[-1].text}.")
        elsewhere = asides.find(passage, [(quote.start, quote.end) for quote in quotes])
        is_shared = not all(own for _, own in passage.references)
        yield [
            quote if _is_prose(quote.text, code) and not (is_shared and aside) else None
            for quote, aside in zip(quotes, elsewhere, strict=True)
        ]


def _is_prose(text: str, code: str) -> bool:
    """Tell a whole statement from a heading, a piece of a list or a quotation, and an author's or a guide's talk."""
    return (
        _FEWEST_WORDS <= len(text.split()) <= _MOST_WORDS
        and bool(_FULL_STOP.search(text))
        and not (text[0].islower() or _QUOTATION.fullmatch(text) or text.isupper() or text.istitle())
        and text.count("(") == text.count(")")
        and sum(map(text.count, '"“”„«»')) % 2 == 0
        and not any(pattern.search(text) for pattern in (_LISTING, _DEBRIS, _POINTER, CUES[code].chatter))
        and language.of(text) in (code, None)
    )
