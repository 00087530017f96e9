"""Which parts of a text speak of something else than the work: another figure, a series, or a museum."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..records import Passage

Span = tuple[int, int]

_SENTENCES_AFTER_REFERENCE = 3
_GOES_ON = re.compile(r"(?:It|Its|He|His|She|Her|They|Their|There|In it|The latter)\b")
# Where one clause gives way to the next, the surest sign first.
_TURNS = (r";|\b(?:while|whereas|but)\b", r",|\b(?:unlike|than|like)\b", r"\band\b")
_SERIES = re.compile(r"(?:[,;.] |\()[Ff]rom\b|From:|\b[Ff]rom (?:the |a )?(?:series|portfolio|suite|set)\b")
_KEEPER = re.compile(
    r"(?:\b[A-Z][a-z]+ ){0,3}\b(?:Muse(?:um|o|e)|Musée|Galler(?:y|ia)|Galerie|Collection|Library|\w+museum)\b"
)


def of_title(title: str) -> list[Span]:
    """In "The Gang, from the portfolio America", nothing after the comma is in the picture."""
    found = _SERIES.search(title, 1)
    return [(found.start(), len(title))] if found else []


def of_caption(caption: str, start: int, end: int) -> list[Span]:
    """The museum that keeps a work, and its town, are not where it was made or what it shows."""
    found = _KEEPER.search(caption, start, end)
    return [(found.start(), end)] if found else []


def find(passage: Passage, sentences: list[Span]) -> Iterator[list[Span]]:
    """Give each sentence's asides.

    If the paragraph refers to the work, that has the sentence which does so and the next few. If it does not, the work
    has all but the sentences that refer to others, and those that go on with "it" or "he".
    """
    has_own = any(own for _, own in passage.references)
    left, is_elsewhere = 0, False
    for start, end in sentences:
        marks = [(offset, own) for offset, own in passage.references if start <= offset < end]
        clauses = _clauses(passage.text, start, end, marks)
        if marks:
            left = _SENTENCES_AFTER_REFERENCE if clauses[-1][2] else 0
            yield [(first, last) for first, last, own in clauses if not own]
        else:
            is_elsewhere = left <= 0 if has_own else is_elsewhere and bool(_GOES_ON.match(passage.text, start))
            yield [(start, end)] * is_elsewhere
        is_elsewhere, left = not clauses[-1][2] if marks else is_elsewhere, left - 1


def _clauses(text: str, start: int, end: int, marks: list[tuple[int, bool]]) -> list[tuple[int, int, bool]]:
    """Cut a sentence between its references, where each has words of its own. "Figs. 1 and 2" share theirs."""
    clauses = [(start, end, bool(marks) and marks[0][1])]
    for (before, _), (after, own) in pairwise(marks):
        first, _, was_own = clauses.pop()
        turns = (found for turn in _TURNS for found in reversed(list(re.finditer(turn, text[before:after]))))
        turn = next(turns, None) if len(re.findall(r"[a-z]{3,}", text[before:after])) > 2 else None
        cut = before + turn.start() if turn else None
        clauses += [(first, cut, was_own), (cut, end, own)] if cut else [(first, end, was_own or own)]
    return clauses
