"""An agreement study: several reviewers label the same sentences and terms, blind to each other and to the model."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import ontology

from .. import words
from ..errors import InputError
from ..records import ACCEPTED, REJECTED, Work
from ..storage.labels import Item, Label
from ..storage.store import Store
from . import state
from .desk import known_categories

STUDY, PRACTICE, SETTLED = "study", "practice", "settled"
SENTENCES_A_WORK, TERMS_A_WORK = 8, 4


class Study:
    """Its labels stay apart from the decisions, and change no term."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add_works(self, count: int) -> int:
        """Draw more works at random, and give the number of items that they bring."""
        with self._store.writing():
            before = self.items()
            taken = {item.work for item in before}
            for key in sorted((key for key in self._store.keys() if key not in taken), key=words.digest):  # noqa: SIM118
                if count > 0 and (items := list(_items(state.current(self._store.work(key))))):
                    self._store.labels.add_items(items)
                    if (count := count - 1) == 0:
                        break
            if not (added := len(self.items()) - len(before)):
                raise InputError("No more works have sentences to label. Import some text and propose terms first.")
        return added

    def items(self) -> list[Item]:
        return self._store.labels.items()

    def labels(self, purpose: str = STUDY) -> list[Label]:
        return [label for label in self._store.labels.every() if label.purpose == purpose]

    def waiting(self, reviewer: str, purpose: str = STUDY) -> list[Item]:
        """Give the items that a reviewer has yet to label. Practice shows the answer, which spoils it for study."""
        done = {
            label.item
            for label in self._store.labels.every()
            if label.reviewer == reviewer and label.purpose != SETTLED
        }
        settled = self.settled() if purpose == PRACTICE else None
        return [
            item for item in self.items() if item.number not in done and (settled is None or item.number in settled)
        ]

    def label(
        self, item: int, reviewer: str, labels: Sequence[str], purpose: str = STUDY, seconds: float | None = None
    ) -> None:
        """Give a sentence one or two categories, or a term "accepted" or "rejected". The latest label counts."""
        found = next((each for each in self.items() if each.number == item), None)
        if not found or purpose not in (STUDY, PRACTICE, SETTLED):
            raise InputError(f"The study has no item {item} for {purpose}.")
        if found.term and list(labels) not in ([ACCEPTED], [REJECTED]):
            raise InputError(f'A term is labelled "{ACCEPTED}" or "{REJECTED}".')
        with self._store.writing():
            chosen = frozenset(labels if found.term else known_categories(labels))
            self._store.labels.append(Label(item, words.tidy(reviewer), purpose, chosen, seconds))

    def settled(self) -> dict[int, frozenset[str]]:
        """Give the labels that were settled outright, or on which two or more reviewers form a majority."""
        votes: defaultdict[int, Counter[frozenset[str]]] = defaultdict(Counter)
        for label in self.labels():
            votes[label.item][label.labels] += 1
        leading = {item: (*own.most_common(1)[0], own.total()) for item, own in votes.items()}
        by_majority = {item: labels for item, (labels, count, total) in leading.items() if count > max(1, total / 2)}
        return by_majority | {label.item: label.labels for label in self.labels(SETTLED)}


def _items(work: Work) -> Iterator[Item]:
    sentences = [p.quote(sentence) for p in work.passages if p.kind == "paragraph" for sentence in p.sentences]
    yield from (Item(0, work.key, text) for text in sentences[:SENTENCES_A_WORK])
    terms = [
        term for term in work.terms if term.role != ontology.CONTEXT and term.evidence and not term.evidence[0].is_gone
    ]
    # Not the best few, which everyone would accept.
    for term in sorted(terms, key=lambda term: words.digest(work.key, term.key))[: TERMS_A_WORK * bool(sentences)]:
        yield Item(0, work.key, work.sentence(term.evidence[0]), term.label)
