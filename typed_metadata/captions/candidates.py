"""What each sentence would give a caption: what it tells, how near it keeps to the work, and what it leans on."""

import math
import re
from collections import Counter
from dataclasses import dataclass

from .. import words
from ..records import Work
from . import quotes
from .cues import WORK, Cues
from .kinds import KINDS, Subject
from .quotes import Quote

# The worth of a sentence is in points. One is what an aspect that matters is worth, the first time that it is told.
_AS_SUBJECT, _NAMED, _TYPICAL, _OPENS_PARAGRAPH, _EARLY = 1.5, 0.5, 2.0, 0.25, 0.5
_TRIVIA, _STORY, _NO_VERB, _CLUTTER, _AMID_CHATTER = -1.5, -1.5, -1.5, -0.25, -1.0
_FULL_WORDS, _EASY_WORDS, _LONGEST_CHAIN = 10, 35, 4
_CLUTTERING = re.compile(r"""[(;:"“„%]|\d[\d.,]*""")


@dataclass(eq=False)
class Candidate:
    """A usable sentence. `number` counts all the work's sentences, and it makes no sense without what it `needs`."""

    quote: Quote
    number: int
    stems: frozenset[str]
    aspects: list[str]
    nearness: float
    needs: "Candidate | None"
    worth: float
    is_past: bool

    @property
    def length(self) -> int:
        return len(self.quote.text.split())

    @property
    def is_about_work(self) -> bool:
        return self.nearness == _AS_SUBJECT

    @property
    def chain(self) -> "list[Candidate]":
        return [*self.needs.chain, self] if self.needs else [self]


def stems(text: str, cues: Cues) -> frozenset[str]:
    """Give the words that carry meaning, cut short so that their forms meet in either language."""
    folded = map(words.fold_word, words.WORD.findall(text))
    return frozenset(words.stem(word)[:7] for word in folded if word not in cues.function_words)


def gather(work: Work, code: str, subject: Subject) -> list[Candidate]:
    cues, kind = quotes.CUES[code], KINDS[subject.kind]
    found: list[Candidate] = []
    number = 0
    for sentences in quotes.usable(work, code):
        before, unusable = None, sentences.count(None) / max(len(sentences), 1)
        for place, quote in enumerate(sentences):
            number += 1
            leans = quote and _leans(quote.text, cues, subject, is_first=number == 1)
            if not quote or (leans and (not before or len(before.chain) == _LONGEST_CHAIN)):
                before = None
                continue
            aspects = [name for name in kind.aspects if cues.aspects[name].search(quote.text)]
            nearness = _nearness(quote.text, cues, subject)
            if leans and before and cues.pronoun.match(quote.text) and not cues.person.match(quote.text):
                nearness = max(nearness, before.nearness)
            worth = (
                nearness
                + sum(kind.categories.get(name, 0) for name in quote.categories) / max(len(quote.categories), 1)
                + _OPENS_PARAGRAPH * (place == 0)
                + _EARLY / math.sqrt(number)
                + _AMID_CHATTER * unusable
                + _faults(quote, cues, subject)
            )
            before = Candidate(
                quote,
                number,
                stems(quote.text, cues),
                aspects,
                nearness,
                before if leans else None,
                worth,
                cues.is_past(quote.text),
            )
            found.append(before)
    counts = Counter(stem for candidate in found for stem in candidate.stems)
    most = math.log1p(max(counts.values(), default=1))
    for candidate in found:
        usual = sum(math.log(counts[stem]) for stem in candidate.stems) / max(len(candidate.stems), 1)
        candidate.worth += _TYPICAL * usual / most
    return found


def _nearness(text: str, cues: Cues, subject: Subject) -> float:
    """Tell a sentence about the work from one that names it in passing, and from one that does not."""
    plain = subject.name.sub(WORK, subject.noun.sub(WORK, text))
    if WORK not in plain:
        return 0
    return _AS_SUBJECT if cues.subject.search(re.sub(f"{WORK} (?:of )?{WORK}", WORK, plain)) else _NAMED


def _faults(quote: Quote, cues: Cues, subject: Subject) -> float:
    text, is_site = quote.text, KINDS[subject.kind].is_site
    clutter = max(len(_CLUTTERING.findall(text)) - 2, 0) + max(len(text.split()) - _EASY_WORDS, 0) / 5
    clutter += max(_FULL_WORDS - len(text.split()), 0) / 2 * is_site  # "The town has a park" tells little
    is_trivia = is_site and bool(cues.trivia.search(subject.name.sub("", text)))
    is_story = not is_site and quote.categories[:1] == ("ImgContent",) and cues.is_past(text)
    return (
        _STORY * is_story
        + _TRIVIA * is_trivia
        + _NO_VERB * (is_site and not cues.verb.search(text))
        + _CLUTTER * clutter
    )


def _leans(text: str, cues: Cues, subject: Subject, *, is_first: bool) -> bool:
    """Tell whether a sentence points back. "This picture" does not, nor does the "this" or "it" that opens a text."""
    if is_first:
        return bool(cues.person.match(text))
    if not KINDS[subject.kind].is_site:
        text = text.removeprefix("Here, ")
    if cues.leaning.search(subject.noun.sub("work", text)):
        return True
    if not (pronoun := cues.pronoun.search(text)):
        return False
    before = text[: pronoun.start()]
    if cues.fronted.match(before) and not (subject.name.search(before) or subject.noun.search(before)):
        before = before.partition(", ")[2]  # only then comes the subject
    if cues.person.fullmatch(pronoun[0]):
        is_named = any(word[0].isupper() and word.lower() not in cues.function_words for word in before.split())
        return not is_named and not cues.somebody.search(before)
    return not before.strip()
