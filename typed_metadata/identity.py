"""Telling whether a file's rows are works that the project already has, or strangers that use the same ids."""

from collections import Counter
from typing import Literal

from . import words
from .errors import InputError
from .reading.source import Source
from .records import Work
from .storage.store import Store

Clash = Literal["update", "separate"] | None
_COMPARED = 200


def revised_sources(store: Store, source: Source, clash: Clash) -> dict[int, dict[str, str]]:
    """Find the earlier sources that a file revises. For each, pair the file's ids with the keys of its works."""
    titles, trials = Counter(map(_title, source.works)), []
    for number, name in store.sources().items():
        if pairs := _pairs(store, source, number):
            shared = [work for work in source.works if work.id in pairs]
            compared = [(store.work(pairs[new.id]), new) for new in shared[:: len(shared) // _COMPARED + 1]]
            unlike = [(old, new) for old, new in compared if not _look_alike(old, new, titles, clash)]
            trials.append((len(unlike) / len(compared), name != source.path.name, -number, pairs, unlike))
    revised: dict[int, dict[str, str]] = {}
    claimed: set[str] = set()
    for share_unlike, is_renamed, negated_number, pairs, unlike in sorted(trials, key=lambda trial: trial[:3]):
        is_stranger = share_unlike > 0.8 and is_renamed and any(_title(new) or _prose(new) for _, new in unlike)
        if pairs.keys() <= claimed or (clash == "separate" and unlike) or (is_stranger and not clash):
            continue
        if share_unlike >= 0.5 and not clash:
            old, new = unlike[0]
            raise InputError(
                f'{source.path} has ids that the project knows, but may mean other works: "{old.id}" was '
                f'"{old.title}" and is now "{new.title}". Import it with --update to revise those works, '
                "or with --separate to keep both."
            )
        revised[-negated_number] = {id: key for id, key in pairs.items() if id not in claimed}
        claimed.update(pairs)
    return revised


def _pairs(store: Store, source: Source, number: int) -> dict[str, str]:
    """Pair the file's ids with the keys of an earlier source's works. A row without an id is known by its contents."""
    keys = store.keys_by_id(number)
    pairs = {work.id: keys.pop(work.id) for work in source.works if work.id in keys}
    unpaired = [work for work in source.works if work.id in source.unnumbered and work.id not in pairs]
    if unpaired and (pairs or store.sources()[number] == source.path.name):
        left = [store.work(key) for key in keys.values()]
        for trait in (_pictures, _prose, _title):
            old, new = Counter(map(trait, left)), Counter(map(trait, unpaired))
            single = {
                trait(work): work.key for work in left if trait(work) and old[trait(work)] == new[trait(work)] == 1
            }
            pairs |= {work.id: single[trait(work)] for work in unpaired if trait(work) in single}
            left, unpaired = [w for w in left if trait(w) not in single], [w for w in unpaired if w.id not in pairs]
    return pairs


def _pictures(work: Work) -> str:
    return "|".join(image.source for image in work.images)


def _prose(work: Work) -> str:
    return words.fold(" ".join(passage.text for passage in work.passages if passage.kind != "title"))


def _title(work: Work) -> str:
    return "" if words.fold(work.title) == "untitled" else words.fold(work.title)


def _look_alike(old: Work, new: Work, titles: Counter[str], clash: Clash) -> bool:
    """A title that is unique in its file is enough, unless the creator differs. So is much the same text."""
    same_title, same_prose, same_pictures = (trait(old) == trait(new) for trait in (_title, _prose, _pictures))
    if clash == "separate" or (same_title and same_prose and same_pictures):
        return same_title and same_prose and same_pictures
    same_creator = not (old.creator and new.creator) or _overlap(old.creator, new.creator)
    if same_title and _title(new) and titles[_title(new)] == 1 and same_creator:
        return True
    return _overlap(_prose(old), _prose(new)) or _overlap(*(f"{_title(work)} {_prose(work)}" for work in (old, new)))


def _overlap(one: str, other: str) -> bool:
    first, second = set(words.fold(one).split()), set(words.fold(other).split())
    return 2 * len(first & second) > len(first | second)
