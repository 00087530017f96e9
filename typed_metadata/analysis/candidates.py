"""Merging a work's wordings into one candidate for each concept, and adding the concepts that they imply."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .. import words
from ..records import Concept
from . import lexicon
from .glossary import NAMED, Glossary, Sense
from .lines import Line
from .mentions import Mention, Wording

_BROADER_STEPS = 4


class Hint(NamedTuple):
    """A mention that suggests a concept without naming it. `step` counts from the nearest or surest suggestion."""

    mention: Mention
    step: int
    is_broader: bool


@dataclass(slots=True, eq=False)
class Candidate:
    """A possible term. `key` is that of its first wording, or of the label by which it was inferred."""

    key: str
    label: str
    kind: str
    concept: Concept | None
    sense: Sense | None
    chance: float = 1.0
    mentions: list[Mention] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    rivals: list[Concept] = field(default_factory=list)

    @property
    def sources(self) -> list[Mention]:
        return self.mentions or [hint.mention for hint in self.hints]


def gather(wordings: list[Wording], lines: list[Line], glossary: Glossary) -> list[Candidate]:
    names = {id(m): w.kind for w in wordings if w.kind in NAMED for m in w.mentions}
    found: dict[str, Candidate] = {}
    for wording in sorted(wordings, key=lambda wording: bool(wording.same_as)):
        # "Black" in "John Black" is no colour, and "York" in "New York" no place.
        mentions = [m for m in wording.mentions if names.get(id(m.within)) not in (wording.kind, "Agent")]
        main = wording.same_as or wording
        if mentions and (main.concept or not all(mention.within for mention in mentions)):
            candidate = found.setdefault(main.concept.uri if main.concept else main.key, _stated(main, glossary))
            candidate.mentions += mentions
            if wording.kind == "Maker":
                candidate.kind = "Maker"
    stated = {wording.key: found.get(wording.concept.uri) for wording in wordings if wording.concept}
    in_names = {
        (id(m.line), i)
        for w in wordings
        if w.kind in NAMED
        for m in w.mentions
        if m.last - m.first > 1
        for i in range(m.first, m.last)
    }
    for key, hint in [*_broader(list(found.values())), *_implied(wordings, lines, in_names)]:
        if candidate := stated.get(key) or _inferred(key, found, glossary):
            # A word for a person says nothing of their people.
            if hint.mention not in candidate.mentions and not (
                candidate.kind == "Culture" and names.get(id(hint.mention))
            ):
                candidate.hints.append(hint)
    return [candidate for candidate in found.values() if candidate.sources]


def _stated(wording: Wording, glossary: Glossary) -> Candidate:
    text = wording.mentions[0].text
    label = wording.concept.label if wording.concept else text if wording.is_name else text.lower()
    kind = wording.kind or glossary.guess(label)[0]
    return Candidate(wording.key, label, kind, wording.concept, wording.sense, wording.chance, rivals=wording.rivals)


def _inferred(key: str, found: dict[str, Candidate], glossary: Glossary) -> Candidate | None:
    senses = glossary.senses(key)
    if not senses or senses[0].traits["ruled out"] or (senses[0].traits["qualified"] and len(senses) > 1):
        return None
    sense = senses[0]
    if sense.concept.uri not in found:
        rivals = [rival.concept for rival in senses[1:4]]
        found[sense.concept.uri] = Candidate(key, sense.concept.label, sense.kind, sense.concept, sense, rivals=rivals)
    return found[sense.concept.uri]


def _broader(candidates: list[Candidate]) -> list[tuple[str, Hint]]:
    """Suggest those ancestors of the stated concepts that are everyday index terms."""
    hints = []
    for candidate in candidates:
        mention = next((mention for mention in candidate.mentions if mention.is_of_work()), None)
        for step, above in enumerate(candidate.sense.ancestors[:_BROADER_STEPS] if candidate.sense and mention else ()):
            entry = lexicon.entries().get(key := words.label_key(above.label))
            if mention and entry and entry.worth > 1 and entry.senses[0] == above.uri:
                hints.append((key, Hint(mention, step, is_broader=True)))
    return hints


def _implied(wordings: list[Wording], lines: list[Line], in_names: set[tuple[int, int]]) -> list[tuple[str, Hint]]:
    implications = lexicon.implications()
    mentions = {
        (id(m.line), m.first, m.last): m
        for wording in wordings
        if wording.key in implications
        for m in wording.mentions
    }
    for line in lines:
        for i, word in enumerate(line.words):
            if word.stem in implications and (id(line), i, i + 1) not in mentions:
                mentions[id(line), i, i + 1] = Mention(line, i, i + 1)
    return [
        (key, Hint(mention, step, is_broader=False))
        for (line, first, last), mention in mentions.items()
        if (
            last - first > 1
            or (line, first) not in in_names
            or mention.before in ("saint", "st")
            or mention.key in ("saint", "st")
        )
        and mention.is_of_work()
        for step, key in enumerate(implications[mention.key])
    ]
