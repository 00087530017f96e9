"""Finding concepts as a cataloger types."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from string import ascii_lowercase
from typing import NamedTuple

from .. import words
from ..records import Concept, language_rank
from .index import Index
from .indexing import QUALIFYING

MAX_WORDS, MAX_WORD_LETTERS = 12, 40
_TOKEN = re.compile(r"[0-9a-z\x80-\U0010ffff]+")
_TYPO_FROM_LETTERS = 3
_NAMESAKES = 40
_SPELLINGS_TRIED = 8
_ENOUGH = 3  # with so many matches, the text is taken to have no typo
_TURN = 5  # equally good matches come from each vocabulary in turn, so many at a time
# How well a label fits: whole or as a surname, by its beginning, whole but for a typo, by its words, by its qualifier.
_WHOLE, _BEGINS, _MENDED, _WORDS, _QUALIFIER, _LAST = range(6)

Shelf = Sequence[tuple[Index, int | None]]
"""The indexes to search, each with the facet to keep to, if any."""


class Match(NamedTuple):
    """A concept that was found, with the label that it was found by, or with the retired URI that it `replaces`."""

    concept: Concept
    label: str
    language: str = ""
    replaces: str = ""

    @property
    def why(self) -> str:
        """Say how it was found, unless that was by its heading."""
        if self.replaces:
            return f"replaces {self.replaces}"
        language = f" ({self.language})" if language_rank(self.language) > 1 and self.language != "und" else ""
        return f"also “{self.label}”{language}" if self.label != self.concept.label else ""


def find(shelf: Shelf, text: str, limit: int, context: Callable[[Concept], str]) -> list[Match]:
    """Find labels by the beginnings of their words. Failing that, let the last words be context, or mend a typo."""
    typed = [word[:MAX_WORD_LETTERS] for word in _TOKEN.findall(words.fold(text))[:MAX_WORDS]]
    if not typed:
        return []
    found = _ranked(_by_beginnings(shelf, typed, limit), typed)
    if not found or found[0][0] > _WHOLE:
        found += [(_WHOLE, match) for match in _in_context(shelf, typed, context)]
    if len(found) < _ENOUGH or min(tier for tier, _ in found) > _BEGINS:
        found += [(_MENDED if tier == _WHOLE else _LAST, match) for tier, match in _despite_a_typo(shelf, typed, limit)]
    best: dict[str, Match] = {}
    for _, match in sorted(found, key=itemgetter(0)):
        best.setdefault(match.concept.uri, match)
    return list(best.values())[:limit]


def _matches(labels: Iterable[tuple[Concept, int]]) -> list[Match]:
    return [Match(concept, concept.labels[i], "".join(concept.languages[i : i + 1])) for concept, i in labels]


def _expression(typed: list[str]) -> str:
    """Each word must begin one of the label's, and not all of them in its qualifier."""
    plain = [" OR ".join(f'"{spelling}"*' for spelling in _spellings(word)) for word in typed]
    either = [f'{own} OR "{QUALIFYING}{_spellings(word)[0]}"*' for word, own in zip(typed, plain, strict=True)]
    return " AND ".join(f"({each})" for each in (plain if len(typed) == 1 else [*either, " OR ".join(plain)]))


def _spellings(word: str) -> list[str]:
    """A plural also finds its singular."""
    stem = words.stem(word)
    return [word] if len(word) < 4 else [stem] if word.startswith(stem) else [word, stem]


def _by_beginnings(shelf: Shelf, typed: list[str], limit: int) -> Iterator[list[Match]]:
    expression, keys = _expression(typed), [words.key(" ".join(typed)), *[words.name_key(typed)] * (len(typed) == 1)]
    for index, facet in shelf:
        whole = [label for key in keys for label in index.best_known(key, facet, limit)]
        yield _matches(whole + index.matching(expression, facet, limit))


def _in_context(shelf: Shelf, typed: list[str], context: Callable[[Concept], str]) -> Iterator[Match]:
    """Read "paris texas" as the Paris that is in Texas, and "turner 1775" as the Turner who was born then."""
    splits = [(typed[:cut], typed[cut:]) for cut in range(1, len(typed))] if len(typed) < 6 else []
    for name, rest in [*splits, *(split[::-1] for split in splits)]:
        keys = [words.key(" ".join(name)), words.name_key(name)] if min(map(len, name[-1:] + rest)) > 2 else []
        labels = (label for index, facet in shelf for key in keys for label in index.best_known(key, facet, _NAMESAKES))
        for match in _matches(labels):
            if match.concept.form != "concept" and (len(name) == 1 or words.label_key(match.label) == keys[0]):
                known = f" {words.fold(context(match.concept))}"
                if all(f" {word}" in known for word in rest):
                    yield match


def _despite_a_typo(shelf: Shelf, typed: list[str], limit: int) -> list[tuple[int, Match]]:
    """Try the spellings that are one slip away, the commonest in labels first."""

    def counted(spellings: list[str]) -> Counter[str]:
        listed = json.dumps(spellings)
        return sum((Counter(index.beginnings(listed)) for index, _ in shelf), Counter())

    # A word that no label has must be the mistyped one. Otherwise any may be.
    unknown = [
        i
        for i, word in enumerate(typed)
        if len(word) >= _TYPO_FROM_LETTERS and not counted([*_spellings(word), QUALIFYING + word])
    ]
    suspects = unknown if len(unknown) == 1 else [] if unknown else range(min(len(typed), 4))
    mended = [(count, i, word) for i in suspects for word, count in counted(one_slip_from(typed[i])).items()]
    # People seldom miss the first letter, and a shorter beginning has more labels without being likelier.
    mended.sort(
        key=lambda each: (
            -each[0] * (10 if each[2][0] == typed[each[1]][0] else 1) * 4 ** (len(each[2]) - len(typed[each[1]]))
        )
    )
    texts = ([*typed[:i], word, *typed[i + 1 :]] for _, i, word in mended[:_SPELLINGS_TRIED])
    results = (_ranked(_by_beginnings(shelf, text, limit // 2 + 1), text) for text in texts)
    return [match for found in islice(filter(None, results), 3) for match in found[: limit // 2 + 1]]


def one_slip_from(word: str) -> list[str]:
    """Spell a word with a letter dropped, added, changed, or swapped with the next."""
    if len(word) < _TYPO_FROM_LETTERS or not word.isalpha():
        return []
    letters, found = set(ascii_lowercase + word), set()
    for head, tail in ((word[:i], word[i:]) for i in range(len(word))):
        found |= {head + tail[1:], head + tail[1:2] + tail[0] + tail[2:]}
        found.update(head + letter + rest for letter in letters for rest in (tail, tail[1:]))
    return sorted(
        spelling for spelling in found if len(spelling) >= _TYPO_FROM_LETTERS and not spelling.startswith(word)
    )


def _ranked(by_vocabulary: Iterable[list[Match]], typed: list[str]) -> list[tuple[int, Match]]:
    """Put matches in order, each with how well it fits."""
    stems, beginning = sorted(map(words.stem, typed)), " ".join(typed)

    def closeness(match: Match) -> tuple[int, int, bool, int]:
        concept, label = match.concept, match.label
        bare, is_variant = words.fold(words.bare(label)), label != concept.label
        whole = words.fold(label.partition(",")[0] if concept.form == "person" else label) if len(label) < 80 else ""
        if whole == beginning or (bare.count(" ") < len(stems) and sorted(map(words.stem, bare.split())) == stems):
            return _WHOLE, 0, is_variant and concept.form == "concept", -concept.fullness
        tier = _BEGINS if bare.startswith(beginning) else _WORDS if f" {stems[0][:3]}" in f" {bare}" else _QUALIFIER
        return tier, len(bare), is_variant, -concept.fullness

    ranked = []
    for preference, matches in enumerate(by_vocabulary):
        taken: Counter[int] = Counter()
        seen = set()
        for (tier, length, *_), match in sorted(((closeness(each), each) for each in matches), key=itemgetter(0)):
            if match.concept.uri not in seen:
                seen.add(match.concept.uri)
                ranked.append(((tier, taken[tier] // _TURN, length, preference), match))
                taken[tier] += 1
    return [(place[0], match) for place, match in sorted(ranked, key=itemgetter(0))]
