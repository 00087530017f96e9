"""A collection's free tags: which name something visible, and what its catalogers have ruled about them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import ontology

from . import folders, words
from .errors import InputError
from .progress import Progress, silent
from .records import REJECTED, Concept
from .storage.store import Store
from .vocabularies import Vocabularies

if TYPE_CHECKING:
    from .analysis.visibility import Judge

FIELD, SEPARATOR, DEPICTS = "tags", "; ", "depicts"
MIN_DECISIONS = 3
_LISTS, _PROPOSED_WITH = "tag lists", "tag rulings"


class Verdict(NamedTuple):
    """Whether a picture shows what a tag names, and the `chance` of that. `label` is the tag as a local term."""

    tag: str
    is_visible: bool
    role: str
    reason: str
    chance: float
    label: str
    kind: str
    concept: Concept | None
    rivals: tuple[Concept, ...]

    @property
    def gives_term(self) -> bool:
        """A tag about the camera, or a remark, says nothing of the work."""
        return bool(self.kind) or self.role != ontology.CONTEXT


class Ruling(NamedTuple):
    """The role that a project gives a tag. With none, the tag is only said not to be visible."""

    role: str
    reason: str

    def applied(self, verdict: Verdict) -> Verdict:
        role = self.role or (ontology.CONTEXT if verdict.is_visible else verdict.role)
        is_visible = role == DEPICTS or (verdict.is_visible and role == verdict.role)
        return verdict._replace(is_visible=is_visible, role=role, reason=self.reason, chance=float(is_visible))


class Used(NamedTuple):
    """A tag of the collection, judged by itself. `listed` is True on the go list, and False on the stop list."""

    verdict: Verdict
    works: int
    listed: bool | None


@lru_cache(200_000)
def tag_key(tag: str) -> str:
    """Tell tags apart, whatever their case, spaces and number."""
    return words.stem(words.fold(tag).replace(" ", "")) or tag.strip()


def rulings(store: Store) -> dict[str, Ruling]:
    """Give the project's word on each tag that it has one on: its lists, or else most of its decisions."""
    votes: dict[str, Counter[str]] = {}
    for tag, role, status, count in store.tags.decided():
        votes.setdefault(tag_key(tag), Counter())[ontology.CONTEXT if status == REJECTED else role] += count
    found = {key: ruling for key, own in votes.items() if (ruling := _majority(own))}
    always, never = Ruling(DEPICTS, "On this project's go list"), Ruling("", "On this project's stop list")
    return found | {tag_key(tag): always if shown else never for tag, shown in store.setting(_LISTS, {}).items()}


def _majority(votes: Counter[str]) -> Ruling | None:
    if votes.total() < MIN_DECISIONS or 2 * votes[DEPICTS] == votes.total():
        return None
    if 2 * votes[DEPICTS] > votes.total():
        return Ruling(DEPICTS, "Catalogers here mostly take it as shown")
    role = max(sorted(votes.keys() - {DEPICTS}), key=votes.__getitem__)
    if role == ontology.CONTEXT:
        return Ruling(role, "Catalogers here mostly turn it down")
    return Ruling(role, f"Catalogers here mostly give it the role “{ontology.model().roles[role].label}”")


def take_up(store: Store) -> dict[str, Ruling]:
    """Give the rulings for new proposals. The works with a tag whose ruling has changed become due."""
    current, before = rulings(store), store.setting(_PROPOSED_WITH, {})
    roles = {key: ruling.role for key, ruling in current.items()}
    if changed := {key for key in roles.keys() | before.keys() if roles.get(key) != before.get(key)}:
        with store.writing():
            for work, field in store.tags.of_works():
                if not changed.isdisjoint(map(tag_key, field.split(SEPARATOR))):
                    store.mark(work, None)
            store.set(_PROPOSED_WITH, roles)
    return current


@lru_cache(1)
def _counted(tags: str) -> dict[str, tuple[str, int]]:
    """Give each key its usual spelling and its count, the commonest first."""
    usual: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for tag, count in Counter(filter(None, tags.split(SEPARATOR))).most_common():
        usual.setdefault(key := tag_key(tag), tag)
        counts[key] += count
    return {key: (usual[key], count) for key, count in counts.most_common()}


class Tags:
    """The way to judge tags, and to keep the stop and go lists. Judging needs no project."""

    def __init__(self, store: Callable[[], Store], exists: bool) -> None:
        self._store, self._exists = store, exists

    def judge(self, pictures: Iterable[Sequence[str]], progress: Progress = silent) -> Iterator[list[Verdict]]:
        """Judge each picture's tags, with the project's vocabularies, lists and decisions if there is a project."""
        ruled = rulings(self._store()) if self._exists else {}
        with self._judging(progress) as judge:
            for tags in pictures:
                if isinstance(tags, str):
                    raise InputError(f'Give a list of tags for each picture, as in: [["{tags}"]]')
                yield judge.judge(tags, ruled)

    @contextmanager
    def _judging(self, progress: Progress) -> "Iterator[Judge]":
        from .analysis import meaning
        from .analysis.glossary import Glossary
        from .analysis.network import Network
        from .analysis.visibility import Judge

        meaning.prepare(progress)
        kinds, sorts = (Network.load(folders.weights() / f"{name}.npz") for name in ("kinds", "sorts"))
        with Vocabularies((self._exists and self._store().setting("vocabularies")) or ()) as chosen:
            yield Judge(Glossary(chosen, meaning.Meaning(), kinds, {}), sorts)

    def counts(self, text: str = "") -> list[tuple[str, int]]:
        """Count the works with each tag, or each that holds some text, the commonest first, in its usual spelling."""
        every = _counted(SEPARATOR.join(field for _, field in self._store().tags.of_works()))
        counts = every | {key: (tag, 0) for tag in self.lists if (key := tag_key(tag)) not in every}
        stem, letters = tag_key(text), text.casefold()
        return [pair for key, pair in counts.items() if stem in key or letters in pair[0].casefold()]

    def used(self, counts: Sequence[tuple[str, int]], progress: Progress = silent) -> list[Used]:
        """Judge some of the `counts`, each tag by itself."""
        listed = {tag_key(tag): is_visible for tag, is_visible in self.lists.items()}
        verdicts = self.judge([[tag] for tag, _ in counts], progress) if counts else iter(())
        return [Used(own[0], n, listed.get(tag_key(tag))) for (tag, n), own in zip(counts, verdicts, strict=True)]

    @property
    def lists(self) -> dict[str, bool]:
        """The tags on the go list, as True, and those on the stop list, as False."""
        return dict(self._store().setting(_LISTS, {}))

    def set_visible(self, tag: str, is_visible: bool | None) -> None:
        """Make a tag always or never visible, or with None leave it to be judged. The next proposals follow that."""
        if not (tag := words.tidy(tag)):
            raise InputError("A tag cannot be empty.")
        with self._store().writing():
            others = {each: own for each, own in self.lists.items() if tag_key(each) != tag_key(tag)}
            self._store().set(_LISTS, others if is_visible is None else others | {tag: is_visible})
