"""Merging a work's wordings into one candidate for each concept, and adding the concepts that they imply."""

import string
from dataclasses import dataclass, field
from typing import NamedTuple

from .. import outdated, words
from ..records import Concept
from . import lexicon, people
from .glossary import NAMED, Glossary, Sense
from .lines import Line
from .mentions import SAINTS, Mention, Wording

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
    def is_in_record(self) -> bool:
        """Tell whether the creator, medium or culture names it, and so surely speaks of this work."""
        return any(not mention.line.passage and not mention.within for mention in self.mentions)

    @property
    def places(self) -> set[str]:
        return {mention.line.place for mention in self.sources}

    @property
    def sources(self) -> list[Mention]:
        return self.mentions or [hint.mention for hint in self.hints]


def gather(wordings: list[Wording], lines: list[Line], glossary: Glossary) -> list[Candidate]:
    names = {mention: wording.kind for wording in wordings if wording.kind in NAMED for mention in wording.mentions}
    name_words = {stem for w in wordings if w.is_name and " " in w.key for stem in w.key.split()}
    found: dict[str, Candidate] = {}
    for wording in sorted(wordings, key=lambda wording: bool(wording.same_as)):
        mentions = [mention for mention in wording.mentions if not _is_fragment(mention, wording.kind, names)]
        main = wording.same_as or wording
        is_scrap = all(mention.within for mention in mentions) or (not main.kind and main.key in name_words)
        if mentions and (main.concept or not is_scrap):
            if (identity := main.concept.uri if main.concept else main.key) not in found:
                found[identity] = _stated(main, glossary)
            found[identity].mentions += mentions
    stated = {wording.key: found.get(wording.concept.uri) for wording in wordings if wording.concept}
    for key, hint in [*_broader(list(found.values())), *_implied(wordings, lines, names)]:
        candidate = stated.get(key) or _inferred(key, found, glossary)
        if candidate and hint.mention not in candidate.mentions and not _misleads(hint.mention, candidate.kind, names):
            candidate.hints.append(hint)
    return [candidate for candidate in found.values() if candidate.sources]


def _misleads(mention: Mention, kind: str, names: dict[Mention, str]) -> bool:
    """Neither a person's name nor India ink tells a work's culture."""
    if mention.line.place == "medium" and mention.within:
        return kind in ("Culture", "Style")
    return kind == "Culture" and names.get(mention) in ("Agent", "Maker")


def _is_fragment(mention: Mention, kind: str, names: dict[Mention, str]) -> bool:
    """In "John Black" there is no colour, in "New York" no York, and in "Bull Lake" a lake but no bull."""
    if not mention.within or mention.within not in names:
        return False
    return names[mention.within] != "Place" or kind == "Place" or mention.last != mention.within.last


def _stated(wording: Wording, glossary: Glossary) -> Candidate:
    text = _as_usually_written(wording)
    label = wording.concept.label if wording.concept else text if wording.is_name else text.lower()
    kind = wording.kind or glossary.guess(label)[0]
    return Candidate(wording.key, label, kind, wording.concept, wording.sense, wording.chance, rivals=wording.rivals)


def _as_usually_written(wording: Wording) -> str:
    """Give a name as the prose has it, and not in a heading's capitals."""
    first = wording.mentions[0]
    usual = next((mention.text for mention in wording.mentions if not mention.text.isupper()), None)
    is_shouted = 2 * sum(word.text.isupper() for word in first.line.words) > len(first.line.words) > len(first.words)
    return usual or (string.capwords(first.text) if is_shouted else first.text)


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


def _implied(wordings: list[Wording], lines: list[Line], names: dict[Mention, str]) -> list[tuple[str, Hint]]:
    """Suggest what the words imply. A word inside a longer name implies nothing, unless it is "Saint"."""
    implications = lexicon.implications()
    in_names = {(name.line, i) for name in names if len(name.words) > 1 for i in range(name.first, name.last)}
    in_names |= {(m.line, m.first) for w in wordings if w.kind == "Agent" and people.is_holy(w) for m in w.mentions}
    mentions = {(m.line, m.first, m.last): m for w in wordings for m in w.mentions if m.key in implications}
    for line in lines:
        for i, word in enumerate(line.words):
            if word.stem in implications:
                mentions.setdefault((line, i, i + 1), Mention(line, i, i + 1))
    return [
        (key, Hint(mention, step, is_broader=False))
        for (line, first, last), mention in mentions.items()
        if (last - first > 1 or (line, first) not in in_names or mention.head.folded in SAINTS)
        and mention.is_of_work()
        and mention.key not in outdated.CURRENT
        for step, key in enumerate(implications[mention.key])
    ]
