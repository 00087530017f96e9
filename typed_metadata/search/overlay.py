"""Laying a description's graph over those of a work's sentences, to see what agrees and what clashes."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from .grammar import COLOURS, IS, MANY, NEAR, QUALITY, THING, Word
from .matching import Match
from .query import Query

_SAME_THING, _LIKE_THING = 0.7, 0.45
_PEOPLE = set("man woman person people boy girl child kid lady guy figure group couple crowd someone".split())


def overlay(query: Query, match: Match) -> tuple[dict[str, float], list[str]]:
    """Give the graph's features, and the clashes in words. A clash counts only where no sentence agrees."""
    sentences = [
        (match.entry.reading.lines[i].words, like) for i, like in zip(match.lines, match.likeness, strict=True)
    ]

    def alike(place: int) -> Iterator[tuple[list[Word], int]]:
        return ((own, j) for own, like in sentences for j in np.flatnonzero(like[place] > _SAME_THING).tolist())

    values, clashes = defaultdict[str, float](float), []
    for i, asked in enumerate(query.words):
        if asked.tie in (IS, NEAR):
            agreements = (
                like[i, j] * like[asked.head, word.head] * (1 if word.tie == asked.tie else 0.7)
                for own, like in sentences
                for j, word in enumerate(own)
                if word.head >= 0
            )
            share = query.rarities[i] * 3 / max(len(query.words), 3)
            values["qualities" if asked.tie == IS else "places"] += float(max(agreements, default=0) * share)
        if asked.key in COLOURS and asked.head >= 0:
            colours = {COLOURS[w.key] for own, j in alike(asked.head) for w in own if w.head == j and w.key in COLOURS}
            if colours and COLOURS[asked.key] not in colours:
                values["other colour"] += 1
                clashes.append(f"{min(colours)} {query.spelling(asked.head)}, not {query.spelling(i)}")
        same = [own[j] for own, j in alike(i)]
        # In "a black dog and a white dog" there are two.
        numbers = {sum(own[j].number for j in np.flatnonzero(like[i] > _SAME_THING)) for own, like in sentences}
        numbers = (numbers | {word.number for word in same}) - {0}
        is_counted = asked.number and numbers and max(asked.number, *(word.number for word in same)) > 1
        if is_counted and not any(_may_be(asked.number, number) for number in numbers):
            values["other number"] += 1
            clashes += [f"not {asked.number} {query.spelling(i)}"] * (asked.number > 1)
        if same and all(word.is_denied != asked.is_denied for word in same):
            values["denied"] += 1
            clashes.append(f"{'with' if asked.is_denied else 'without'} {query.spelling(i)}")
    # The subject is missing only where nothing is like it. People go by too many names to tell.
    for i in [i for i, word in enumerate(query.words) if word.sort == THING and word.tie != IS][:1]:
        values["missing subject"] = float(match.found[i] < _LIKE_THING and query.words[i].key not in _PEOPLE)
    if qualities := [i for i, word in enumerate(query.words) if word.sort == QUALITY]:
        values["missing quality"] = float(1 - match.found[qualities].mean())
    return values, clashes


def _may_be(one: int, other: int) -> bool:
    return one == other or (MANY in (one, other) and 1 not in (one, other))
