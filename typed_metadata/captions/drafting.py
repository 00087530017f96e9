"""Choosing a caption's sentences, and putting them in order."""

import heapq
from collections import Counter
from typing import NamedTuple

from ..records import Work
from . import alt_text, candidates, kinds, quotes
from .candidates import Candidate
from .cues import Cues
from .kinds import KINDS, Kind
from .quotes import Quote

USUAL_WORDS = 200
_CONSIDERED, _OFFERED = 150, 12
_TOLD_AGAIN = 0.5  # what is left of an aspect's worth each time that it is told
_OF_ANOTHER = 0.5  # and if it may be told of something else, such as a neighbour
_SAME_FROM = 0.6  # the share of its words by which a sentence repeats another
_FEW, _BETTER_THAN_NOTHING = 3, -0.75  # with fewer sentences, a caption takes a poorer one
_REPEATING = -1.5  # for one that has no new word


class Draft(NamedTuple):
    """A caption that nobody has approved. Its `text` is the `opening`, made from the record, and then the `sources`.

    `others` are the best sentences that were left out, and `kind` is what the work was taken for.
    """

    text: str
    alt_text: str
    language: str
    kind: str
    opening: str
    sources: list[Quote]
    others: list[Quote]


def draft(work: Work, limit: int = USUAL_WORDS, language: str = "") -> Draft:
    code = language or quotes.language_of(work)
    cues = quotes.CUES[code]
    subject = kinds.subject(work, cues)
    kind, found = KINDS[subject.kind], candidates.gather(work, code, subject)
    best = heapq.nlargest(_CONSIDERED + limit // 10, found, key=lambda each: each.worth + _news(each, kind, Counter()))
    opening = _from_record(work, cues) if work.creator or work.date or not kind.is_site else ""
    if 2 * len(opening.split()) > limit:
        opening = ""
    chosen = _ordered(_choose(best, kind, limit - len(opening.split())), kind)
    if not chosen:
        opening = " ".join(_from_record(work, cues).split()[:limit])
    elif not (work.creator or work.date or work.medium) and subject.name.search(chosen[0].quote.text):
        opening = ""  # the title would be said twice
    sources = [each.quote for each in chosen]
    others = [each.quote for each in best if each not in chosen][:_OFFERED]
    text = " ".join(filter(None, [opening, *(quote.text for quote in sources)]))
    return Draft(text, alt_text.draft(work, found, subject, cues), code, subject.kind, opening, sources, others)


def _from_record(work: Work, cues: Cues) -> str:
    """Write, say, "The Milkmaid, by Johannes Vermeer, c. 1660. Oil on canvas." """
    maker = f"{cues.by} {work.creator}" if work.title and work.creator else work.creator
    parts = (", ".join(filter(None, (alt_text.title(work, cues), maker, work.date))), work.medium)
    return " ".join(map(alt_text.as_sentence, filter(None, parts)))


def _news(candidate: Candidate, kind: Kind, told: Counter[str]) -> float:
    """Weigh the aspects that a sentence tells. They count in full only if it is about the work."""
    worth = sum(kind.aspects[name] * _TOLD_AGAIN ** told[name] for name in candidate.aspects)
    return worth * (1 if candidate.is_about_work else _OF_ANOTHER)


def _choose(found: list[Candidate], kind: Kind, room: int) -> set[Candidate]:
    """Take the sentence that adds most, with any that it needs, until none adds anything or fits."""
    chosen: set[Candidate] = set()
    told: Counter[str] = Counter()
    said: set[str] = set()
    repeats: set[Candidate] = set()
    everything = {link for candidate in found for link in candidate.chain}

    def gain(group: list[Candidate]) -> float:
        known = (len(each.stems & said) / max(len(each.stems), 1) for each in group)
        return (sum(each.worth + _news(each, kind, told) for each in group) + _REPEATING * sum(known)) / len(group)

    while True:
        groups = ([link for link in candidate.chain if link not in chosen] for candidate in found)
        fitting = [g for g in groups if g and sum(each.length for each in g) <= room and repeats.isdisjoint(g)]
        if not fitting or gain(best := max(fitting, key=gain)) <= (0 if len(chosen) >= _FEW else _BETTER_THAN_NOTHING):
            return chosen
        for each in best:
            if each in repeats:
                break
            chosen.add(each)
            told.update(each.aspects)
            said |= each.stems
            room -= each.length
            repeats |= {other for other in everything if _is_same(each, other)}


def _is_same(one: Candidate, other: Candidate) -> bool:
    shorter = min(len(one.stems), len(other.stems))
    return one.stems == other.stems or len(one.stems & other.stems) > max(_SAME_FROM * shorter, 2)


def _ordered(chosen: set[Candidate], kind: Kind) -> list[Candidate]:
    """Keep neighbours together, and put these runs in the order of what they tell, and then of the text."""
    runs: list[list[Candidate]] = []
    for each in sorted(chosen, key=lambda each: each.number):
        last = runs[-1][-1] if runs else None
        if last and last.number + 1 == each.number and last.quote.passage == each.quote.passage:
            runs[-1].append(each)
        else:
            runs.append([each])
    return [each for run in sorted(runs, key=lambda run: _section(run[0], kind)) for each in run]


def _section(first: Candidate, kind: Kind) -> int:
    """Place a sentence by its category, or for a site by what it tells. All that is past but its making is history."""
    tells = set(first.aspects if first.is_about_work else ())
    if not kind.is_site:
        tells = set(first.quote.categories[:1])
    elif first.is_past:
        tells = {"history"} | (tells & {"when", "who", "name"})
    return min((kind.order.index(name) for name in tells if name in kind.order), default=len(kind.order))
