"""A search's results, each with why it was found."""

from typing import NamedTuple

import ontology

from ..records import Concept, Term, Work
from ..storage.store import Store
from ..vocabularies import hierarchy
from . import grammar, indexing, thesaurus
from .candidates import Scope
from .query import Query
from .ranking import Finding


class Result(NamedTuple):
    """`sentence` is the work's nearest, and `marks` are the offsets in it of the words that answer the query."""

    key: str
    id: str
    title: str
    score: float
    reason: str
    sentence: str = ""
    marks: tuple[tuple[int, int], ...] = ()


def for_match(finding: Finding, query: Query, score: float) -> Result:
    work, match = finding.work, finding.match
    passages, lines = indexing.texts_of(work), match.entry.reading.lines
    lines = lines if all(line.text < len(passages) for line in lines) else []  # it may have been edited just now
    spellings = {key: f"the term {term.label}" for term in indexing.searched(work) for key in indexing.keys_of(term)}
    for line in lines:
        text = passages[line.text].text
        spellings |= {grammar.joined(phrase): f"“{phrase}”" for _, phrase in grammar.pairs(line.words, text)}
        spellings |= {key: f"“{text[word.start : word.end]}”" for word in line.words for key in word[:2]}
    said = []
    for place, key in match.keys.items():
        asked, there = query.spelling(place), spellings.get(key, "")
        is_same = key in query.words[place][:2] and not there.startswith("the term")
        said.append(asked if is_same or not there else f"{asked} (as {there})")
    reason = f"Has {', '.join(said)}." if said else "Near in meaning."
    reason += f" But: {'; '.join(finding.clashes)}." * bool(finding.clashes)
    if not match.lines or not lines:
        return Result(work.key, work.id, work.title, score, reason)
    fullest = max(range(len(match.lines)), key=lambda i: match.likeness[i].max(axis=1) @ query.rarities - i / 10)
    line, keys = lines[match.lines[fullest]], set(match.keys.values())
    marks = tuple((w.start - line.start, w.end - line.start) for w in line.words if not keys.isdisjoint(w[:2]))
    return Result(work.key, work.id, work.title, score, reason, passages[line.text].text[line.start : line.end], marks)


def for_concept(work: Work, scope: Scope, store: Store) -> Result:
    def is_under(term: Term) -> bool:
        own = store.concept(uri := indexing.uri_of(term)) or Concept(uri, term.label, "")
        line = [own, *hierarchy.with_ancestors(own.parents, store.concept).values()]
        return any(scope.concept in (each.uri, *thesaurus.filed(each, store.concept).parents) for each in line)

    terms = [term for term in indexing.searched(work) if scope.admits(term) and is_under(term)]
    reason = f"Has {', '.join(term.label for term in terms[:3])}."
    reason += " Not reviewed yet." * (not any(term.is_settled for term in terms))
    sentence = next((work.sentence(span) for term in terms for span in term.evidence), "")
    return Result(work.key, work.id, work.title, max((term.score for term in terms), default=0), reason, sentence)


def for_likeness(work: Work, model: Work, nearness: float) -> Result:
    own, others = (
        {term.concept_key: term for term in indexing.searched(each) if term.role != ontology.CONTEXT}
        for each in (work, model)
    )
    shared = [term.label for key, term in others.items() if key in own]
    score = nearness + len(shared) / max(len(own | others), 1) / 2
    reason = f"Also has {', '.join(shared[:4])}." if shared else "Near in meaning."
    return Result(work.key, work.id, work.title, round(score, 3), reason)
