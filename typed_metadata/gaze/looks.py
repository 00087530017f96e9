"""Laying fixations over what the review page showed, and decisions over both."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ..records import Decision
from ..storage.gaze import Stretch
from .fixations import Fixation

_REACH = 8  # how far beside a word a fixation may fall, in the page's pixels


class Word(NamedTuple):
    """`pane` is "record", "text", "terms", "heading" or "dialog". `terms` has the keys of those that it stands for."""

    text: str
    pane: str
    terms: tuple[str, ...]


class Look(NamedTuple):
    """A fixation on a word, or the part of one for which the word stayed there. Times are milliseconds since 1970."""

    start: float
    end: float
    work: str
    word: Word


class Watched(NamedTuple):
    """A decision, with its moment in the browser and the looks at its work that began before it.

    `looks` are those since the reviewer's decision before. `on_term` are all those at the term or its evidence.
    """

    decision: Decision
    at: float
    looks: list[Look]
    on_term: list[Look]

    @property
    def seconds_since_first_look(self) -> float | None:
        return round((self.at - self.on_term[0].start) / 1000, 3) if self.on_term else None

    @property
    def seconds_on_term(self) -> float:
        return round(sum(look.end - look.start for look in self.on_term) / 1000, 3)


class _Layout(NamedTuple):
    """The page from one moment on. Its corner is at `left` and `top`, and each of its pixels is `ratio` real ones."""

    at: float
    work: str
    left: float
    top: float
    ratio: float
    panes: dict[str, list[Any]]

    def word_at(self, fixation: Fixation) -> Word | None:
        x, y = (fixation.x - self.left) / self.ratio, (fixation.y - self.top) / self.ratio
        near = [
            (math.hypot(max(left - x, 0, x - left - width), max(top - y, 0, y - top - height)), text, pane, terms)
            for pane, words in self.panes.items()
            for text, terms, left, top, width, height in words
            if top - _REACH <= y <= top + height + _REACH
        ]
        distance, text, pane, terms = min(near, default=(math.inf, "", "", ()))
        return Word(text, pane, tuple(terms)) if distance <= _REACH else None


def _layouts(sitting: Sequence[Stretch]) -> Iterator[_Layout]:
    """The log leaves out the words of a pane that is as it last was."""
    last: dict[str, list[Any]] = {}
    for stretch in sitting:
        for layout in map(_Layout._make, stretch.layouts):
            last |= {pane: words for pane, words in layout.panes.items() if words is not None}
            yield layout._replace(panes={pane: last.get(pane, []) for pane in layout.panes})


def looks(sitting: Sequence[Stretch], fixations: Iterable[Fixation], duration: float) -> Iterator[Look]:
    """Give the looks at one sitting's words that lasted for `duration`."""
    layouts = list(_layouts(sitting))
    times = [layout.at for layout in layouts] + [sitting[-1].until]
    for fixation in fixations:
        first, after = max(bisect_right(times, fixation.start) - 1, 0), bisect_left(times, fixation.end)
        for (work, word), shown in groupby((each.work, each.word_at(fixation)) for each in layouts[first:after]):
            start, first = max(fixation.start, times[first]), first + len(list(shown))
            end = min(fixation.end, times[first])
            if word and end - start >= duration:
                yield Look(start, end, work, word)


def watched(steps: Iterable[tuple[float, list[Decision]]], looks: Iterable[Look]) -> Iterator[Watched]:
    """Give each decision its looks. A step is a moment and the decisions made at it. Both come in order of time."""
    by_work: defaultdict[str, list[Look]] = defaultdict(list)
    for look in looks:
        by_work[look.work].append(look)
    previous = -math.inf
    for at, decisions in steps:
        for decision in decisions:
            before = [look._replace(end=min(look.end, at)) for look in by_work[decision.work] if look.start < at]
            recent = [look._replace(start=max(look.start, previous)) for look in before if look.end > previous]
            yield Watched(decision, at, recent, [look for look in before if decision.subject in look.word.terms])
        previous = at
