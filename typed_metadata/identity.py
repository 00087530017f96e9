"""Telling whether a file's rows are works that the project already has, or strangers that use the same ids."""

from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from . import words
from .errors import InputError
from .reading.source import Source, is_made_up
from .records import Work
from .storage.store import Store

Clash = Literal["update", "separate"] | None
_SOURCES_COMPARED = 20

Pairs = list[tuple[Work, Work]]
"""An old work, and the row that may be it."""


class _Trial(NamedTuple):
    """How a file's rows pair with the works of an earlier source. `margins` belong to the pairs by id."""

    source: int
    is_renamed: bool
    by_id: Pairs
    margins: list[int]
    by_content: Pairs


def _pictures(work: Work) -> str:
    return "|".join(image.source for image in work.images)


def _prose(work: Work) -> str:
    return " ".join(passage.text for passage in work.passages if passage.kind != "title")


def _title(work: Work) -> str:
    return "" if work.title.casefold() == "untitled" else work.title.casefold()


def _content(work: Work) -> tuple[str, ...]:
    return _title(work), _prose(work), _pictures(work), work.creator, work.medium


def revised_sources(store: Store, source: Source, clash: Clash) -> dict[int, dict[str, str]]:
    """Find the earlier sources that a file revises. For each, pair the file's ids with the keys of its works."""
    repeats = Counter(trait(work) for work in source.works for trait in (_title, _prose, _pictures))
    name, trials = source.path.name, []
    for number, earlier in store.related_sources(name, source.works, _SOURCES_COMPARED):
        keys = store.keys_by_id(number)
        by_id = [
            (store.work(keys.pop(w.id), with_proposals=False), w)
            for w in source.works
            if w.id in keys and w.id not in source.unnumbered
        ]
        margins = [_margin(old, new, repeats) for old, new in by_id]
        by_content = _by_content(store, source, keys, {new.id for _, new in by_id})
        needed = 0 if earlier == name else 1
        by_content = [(old, new) for old, new in by_content if _margin(old, new, repeats) >= needed]
        trials.append(_Trial(number, earlier != name, by_id, margins, by_content))
    revised: dict[int, dict[str, str]] = {}
    claimed: set[str] = set()
    # The surest first, then that of the same name, then the newest.
    trials.sort(key=lambda trial: (min(trial.margins, default=1) < 1, trial.is_renamed, -trial.source))
    for number, is_renamed, by_id, margins, by_content in trials:
        titles = Counter(map(str.casefold, store.titles(number)))
        if all(new.id in claimed for _, new in by_id) or not _is_revision(
            source, by_id, margins, titles, is_renamed, clash
        ):
            by_id = []
        if pairs := {new.id: old.key for old, new in by_id + by_content if new.id not in claimed}:
            revised[number] = pairs
            claimed.update(pairs)
    return revised


def _by_content(store: Store, source: Source, keys: dict[str, str], paired: set[str]) -> Pairs:
    """Pair the remaining works and rows by what is unique to them, unless both have ids of their own."""
    rows = [work for work in source.works if work.id not in paired]
    if not rows:
        return []
    lacks_ids = any(row.id in source.unnumbered for row in rows)
    olds = [store.work(key, with_proposals=False) for id, key in keys.items() if lacks_ids or is_made_up(id)]
    traits: list[Callable[[Work], object]] = [
        lambda work: (work.id, _content(work)),
        _content,
        _pictures,
        _prose,
        _title,
        lambda work: work.id,
    ]
    pairs: Pairs = []
    for trait in traits:
        old_counts, new_counts = Counter(map(trait, olds)), Counter(map(trait, rows))
        single = {value: old for old in olds if (value := trait(old)) and old_counts[value] == new_counts[value] == 1}
        pairs += [(single[trait(row)], row) for row in rows if trait(row) in single]
        olds, rows = ([work for work in works if trait(work) not in single] for works in (olds, rows))
    return pairs


def _margin(old: Work, new: Work, repeats: Counter[str]) -> int:
    """Count the signs that two records are one work, less those against. What many rows share is no sign for it."""
    if _content(old) == _content(new):
        return 1
    margin = -bool(old.creator and new.creator and not _overlap(old.creator, new.creator))
    for trait, is_alike in ((_title, _is_respelled), (_prose, _overlap), (_pictures, str.__eq__)):
        before, after = trait(old), trait(new)
        if before and after:
            margin += (repeats[after] == 1) if before == after or is_alike(before, after) else -1
    return margin


def _is_respelled(one: str, other: str) -> bool:
    return SequenceMatcher(None, one[:200], other[:200]).ratio() > 0.9


def _overlap(one: str, other: str) -> bool:
    first, second = ({word for word in words.fold(text).split() if len(word) > 3} for text in (one, other))
    return one == other or 2 * len(first & second) > len(first | second)


def _is_revision(
    source: Source, pairs: Pairs, margins: list[int], old_titles: Counter[str], is_renamed: bool, clash: Clash
) -> bool:
    """Tell whether rows revise the works that have their ids. Where that is in doubt, ask."""
    if clash:
        return clash == "update" or all(_content(old) == _content(new) for old, new in pairs)
    if is_renamed and 5 * sum(margin < 0 for margin in margins) >= 4 * len(margins):
        return False
    is_mostly_alike = 2 * sum(margin >= is_renamed for margin in margins) >= len(margins)
    for (old, new), margin in sorted(zip(pairs, margins, strict=True), key=lambda pair: pair[1]):
        is_renumbered = margin < 0 and _title(new) and _title(new) != _title(old) and old_titles[_title(new)] == 1
        if not is_mostly_alike or margin < -1 or is_renumbered:
            raise InputError(
                f'{source.path} has ids that the project knows, but may mean other works: "{old.id}" was '
                f'"{old.title}" and is now "{new.title}". Import it with --update to revise those works, '
                "or with --separate to keep both."
            )
    return True
