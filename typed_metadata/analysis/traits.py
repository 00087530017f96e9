"""Describing each candidate in numbers, from which its role and its score are estimated."""

import math
from collections import Counter

import numpy as np

import ontology

from .. import words
from . import lexicon
from .candidates import Candidate, Hint
from .glossary import Glossary, kind_features
from .lines import Line
from .meaning import unit
from .mentions import Mention
from .network import Array

PICTURES = set(
    words.key("""painting picture portrait landscape print photograph photo negative postcard drawing sketch etching
    engraving drypoint aquatint lithograph woodcut woodblock watercolor watercolour oil canvas tempera fresco paper
    miniature folio illustration""").split()
)
_SHOWING = set(
    words.key("""depicts depicted depicting shows shown showing represents represented representing portrays portrayed
    scene view""").split()
)
_MAKING = {
    "made",
    "painted",
    "produced",
    "created",
    "carved",
    "cast",
    "woven",
    "printed",
    "built",
    "etched",
    "drawn",
    "copied",
}
_LEADS = {
    **dict.fromkeys(("this", "these"), 0),
    **dict.fromkeys(("a", "an", "two", "three", "several"), 1),
    "the": 2,
    **dict.fromkeys(("his", "her", "their", "its"), 3),
    "of": 4,
    **dict.fromkeys(("with", "and"), 5),
    **dict.fromkeys(("in", "at", "on", "from"), 6),
    "by": 7,
}
_NO_CONCEPT = (0.0,) * 9


class Describer:
    """Describes the candidates of one work."""

    def __init__(self, candidates: list[Candidate], lines: list[Line], glossary: Glossary) -> None:
        self._candidates, self._glossary = candidates, glossary
        self._order = {id(line): i for i, line in enumerate(line for line in lines if line.passage)}
        self._title = sum((line.vector for line in lines if line.place == "title"), 0 * lines[0].vector)
        self._topic = unit(np.sum([line.vector for line in lines], axis=0))
        self._showing = {
            id(line): next((i for i, w in enumerate(line.words) if w.stem in _SHOWING), 999) for line in lines
        }
        self._above = Counter(a.uri for c in candidates if c.sense and c.mentions for a in c.sense.ancestors[:3])
        mentions = [mention for candidate in candidates for mention in candidate.mentions]
        self._work = (
            math.log1p(sum(len(line.words) for line in lines)) / 5,
            any(m.head.stem in PICTURES and (m.line.place == "medium" or m.lead()[1] == "this") for m in mentions),
            any(m.head.stem in PICTURES for m in mentions),
            any(line.place == "medium" for line in lines),
            any(candidate.kind == "Maker" for candidate in candidates),
            math.log1p(sum(line.place == "title" and len(line.words) for line in lines)) / 2,
        )

    def rows(self) -> Array:
        vectors = np.array([self._glossary.meaning.of_label(words.bare(c.label)) for c in self._candidates])
        likeness = np.column_stack([vectors @ self._title, vectors @ self._topic])
        rows = np.array([self._row(candidate) for candidate in self._candidates], np.float32)
        return np.column_stack([rows, likeness, likeness - likeness.max(axis=0)])

    def _row(self, candidate: Candidate) -> tuple[float, ...]:
        sources = candidate.sources
        return (
            *map(max, zip(*(mention.line.chances for mention in sources), strict=True)),
            *kind_features(candidate.kind),
            *self._work,
            *self._of_words(candidate),
            *self._of_concept(candidate),
            *self._of_mentions(sources),
            *self._of_hints(candidate),
        )

    def _of_words(self, candidate: Candidate) -> tuple[float, ...]:
        entry = lexicon.entries().get(candidate.key)
        head = candidate.key.rpartition(" ")[2]
        return (
            bool(entry),
            self._worth(candidate.key, candidate.label),
            bool(entry and entry.worth == 0),
            bool(entry and entry.worth == 3),
            self._glossary.guess(candidate.label)[1],
            math.log1p(sum(self._glossary.usage.get(head, ()))) / 5,
            " " in candidate.key,
            candidate.key in lexicon.implications(),
            math.log1p(lexicon.times_implied()[candidate.key]) / 3,
        )

    def _worth(self, key: str, label: str) -> float:
        entry = lexicon.entries().get(key)
        return entry.worth / 3 if entry else self._glossary.guess(label)[1]

    def _of_concept(self, candidate: Candidate) -> tuple[float, ...]:
        concept, sense = candidate.concept, candidate.sense
        if not concept:
            return _NO_CONCEPT
        return (
            1,
            concept.vocabulary == "aat",
            concept.vocabulary == "lcsh",
            candidate.chance,
            words.label_key(concept.label) == candidate.key,
            len(sense.ancestors) / 5 if sense else 0,
            math.log1p(min(concept.variants_in_prose, 12)) / 2,
            min(self._above[concept.uri], 3) / 3,
            min(self._above[sense.ancestors[0].uri], 4) / 4 if sense and sense.ancestors else 0,
        )

    def _of_mentions(self, mentions: list[Mention]) -> list[float]:
        leads = [0.0] * (max(_LEADS.values()) + 1)
        in_title = heads_title = in_field = is_self = is_shown = is_made = modifies = plural = verbal = adjective = 0.0
        for mention in mentions:
            place, tag, after = mention.line.place, mention.head.tag, mention.after
            far, near = mention.lead()
            is_modifier = bool(after and after.tag.startswith("NN"))
            if near in _LEADS:
                leads[_LEADS[near]] = 1
            if place == "title":
                in_title = 1
                heads_title = heads_title or (not far and near in ("", "the", "a") and not is_modifier)
            in_field = in_field or not mention.line.passage
            is_self = is_self or (near in ("this", "these") and not is_modifier)
            is_shown = is_shown or self._showing.get(id(mention.line), 999) < mention.first
            is_made = is_made or far in _MAKING or near in _MAKING
            modifies += is_modifier
            plural += tag == "NNS"
            verbal += tag.startswith("VB")
            adjective += tag.startswith("JJ")
        count = len(mentions)
        prose = [m for m in mentions if m.line.place in ("caption", "paragraph")]
        first = min((self._order[id(mention.line)] for mention in prose), default=0)
        return [
            *leads,
            *(in_title, heads_title, in_field, is_self, is_shown, is_made),
            *(modifies / count, plural / count, verbal / count, adjective / count),
            sum(bool(mention.within) for mention in mentions) / count,
            sum(bool(mention.within and mention.within.is_name) for mention in mentions) / count,
            sum(mention.is_name for mention in mentions) / count,
            sum(mention.is_of_work() for mention in mentions) / count,
            math.log1p(len(prose)),
            bool(prose) and first <= 1,
            math.log1p(first) / 2,
            first / max(len(self._order), 1),
            math.log1p(prose[0].first if prose else 0) / 3,
        ]

    def _of_hints(self, candidate: Candidate) -> tuple[float, ...]:
        hints = candidate.hints
        strengths = [self._strength(hint) for hint in hints]
        return (
            bool(candidate.mentions),
            math.log1p(len({hint.mention.key for hint in hints})),
            max(strengths, default=0),
            math.log1p(sum(strengths)),
            any(hint.is_broader for hint in hints),
            any(not hint.is_broader for hint in hints),
            max((1 / (1 + hint.step) for hint in hints if not hint.is_broader), default=0),
            any(hint.mention.line.place == "title" for hint in hints),
        )

    def _strength(self, hint: Hint) -> float:
        mention = hint.mention
        order = self._order.get(id(mention.line), 0)
        describes = ontology.model().role("Object", *mention.line.categories) != ontology.CONTEXT
        return (
            (0.3 + self._worth(mention.key, mention.head.text))
            * (1 + describes)
            / math.sqrt(1 + order)
            / (1 + 0.3 * hint.step)
        )
