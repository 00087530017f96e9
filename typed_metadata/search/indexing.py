"""Bringing the search index up to date. Only text that is new is read again."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

import ontology

from .. import words, workers
from ..progress import Progress
from ..records import PROPOSED, Concept, Passage, Term, Work
from ..review import state
from ..storage.store import Store
from ..vocabularies import Vocabularies, hierarchy
from . import grammar, reader, thesaurus
from .index import RECORD, Entry, Index

_WORKS_PER_BATCH = 64
_NAMES = ("Agent", "Place")
_LEAST_SCORE = 0.25  # of a proposal that is searched


def texts_of(work: Work) -> list[Passage]:
    """Give what is read of a work: its passages, its tags and its approved caption."""
    own = (work.caption.text, work.caption.alt_text) if work.caption else ()
    extra = [Passage("tags", work.tags.replace(";", ",")), *(Passage("caption", text) for text in own)]
    return work.passages + [passage for passage in extra if passage.text]


def searched(work: Work) -> list[Term]:
    """Give the terms that are searched: the settled, the likely, and the names that are only mentioned."""
    return [
        term
        for term in work.terms
        if term.is_settled or (term.status == PROPOSED and (term.score >= _LEAST_SCORE or term.kind in _NAMES))
    ]


def uri_of(term: Term) -> str:
    return term.uri or f"local:{term.concept_key}"


def changed(index: Index, store: Store, edition: str, limit: int) -> list[str] | None:
    """Give the works that the index lags behind on, or None if that is all of them, or more than the limit."""
    known = index.state("change")
    return store.changes.since(known, limit) if known and index.state("mark") == _mark(store, known, edition) else None


def _mark(store: Store, change: int, edition: str) -> str:
    return words.digest(change, store.changes.stamp(change), edition)


def update(index: Index, store: Store, vocabularies: Vocabularies, edition: str, progress: Progress) -> None:
    last, due = store.changes.last(), changed(index, store, edition, 10_000)
    keys = store.keys() if due is None else due
    _read(index, store, keys, progress)
    with index.database:
        if due is None:
            index.start_afresh(len(keys))
        writer = _Writer(index, vocabularies, lambda uri: store.concept(uri) or vocabularies.concept(uri))
        for done, key in enumerate(keys):
            progress("Indexing the words", done, len(keys))
            writer.save(store.position(key)[0], state.current(store.work(key)))
        index.set_state("change", last)
        index.set_state("mark", _mark(store, last, edition))


def _digest(texts: list[str]) -> str:
    return words.digest(*texts)


def _read(index: Index, store: Store, keys: list[str], progress: Progress) -> None:
    """Each batch is saved as it is read, so a stopped run resumes."""

    def texts(key: str) -> list[str]:
        return [passage.text for passage in texts_of(store.current(key))]

    due = [key for key in keys if not index.has_read(store.position(key)[0], _digest(texts(key)))]
    waiting: list[tuple[int, str]] = []

    def batches() -> Iterator[list[list[str]]]:
        for start in range(0, len(due), _WORKS_PER_BATCH):
            own = {store.position(key)[0]: texts(key) for key in due[start : start + _WORKS_PER_BATCH]}
            waiting.extend((number, _digest(each)) for number, each in own.items())
            yield list(own.values())

    done = 0
    for readings in workers.mapped(reader.read, batches(), -(-len(due) // _WORKS_PER_BATCH)):
        with index.database:
            for reading in readings:
                index.save_reading(*waiting.pop(0), reading)
        progress("Reading the texts", done := done + len(readings), len(due))


class _Writer:
    def __init__(self, index: Index, vocabularies: Vocabularies, lookup: hierarchy.Lookup) -> None:
        self._index, self._vocabularies, self._lookup = index, vocabularies, lru_cache(50_000)(lookup)
        self._tie: Callable[[str], None] = lru_cache(200_000)(self._tie_word)
        self._ids: Callable[[str, str], list[int]] = lru_cache(50_000)(self._with_ancestors)

    def save(self, number: int, work: Work) -> None:
        passages = texts_of(work)
        if not self._index.has_read(number, digest := _digest(own := [passage.text for passage in passages])):
            self._index.save_reading(number, digest, reader.read([own])[0])  # it was edited a moment ago
        reading, (texts, holdings) = self._index.reading(number), (defaultdict[str, list[str]](list) for _ in range(2))
        categories, pairs = [], []
        for line in reading.lines:
            sentence, text = passages[line.text].sentence_at(line.start), passages[line.text].text
            categories.append(list(sentence.categories) if sentence else [])
            phrases = [phrase for _, phrase in grammar.pairs(line.words, text)]
            pairs += (joined := list(map(grammar.joined, phrases)))
            keys = [word.key for word in line.words] + [word.lemma for word in line.words if word.lemma != word.key]
            for category in categories[-1] or [RECORD]:
                texts[category] += keys + joined
            for phrase in (*phrases, *(text[w.start : w.end] for w in line.words if w.sort == grammar.THING)):
                self._tie(phrase.lower())
        record = words.key(f"{work.id} {work.creator} {work.date} {work.medium} {work.culture}").split()
        record += filter(None, map(grammar.joined, (work.id, *work.date.split())))
        texts[RECORD] += record
        weights: dict[str, float] = {}
        for term in searched(work):
            keys = keys_of(term)
            texts[term.role] += keys
            ids = self._ids(uri_of(term), term.label)
            holdings[term.role] += [f"c{id}{category}" for category in ("", *term.categories) for id in ids]
            for key in keys if term.role != ontology.CONTEXT else ():
                weights[key] = max(weights.get(key, 0), 1 if term.is_settled else term.score)
        entry = Entry(number, work.key, reading, categories, record, weights, pairs)
        self._index.save_entry(entry, texts, {role: list(dict.fromkeys(own)) for role, own in holdings.items()})

    def _tie_word(self, phrase: str) -> None:
        for concept in thesaurus.senses(phrase, self._vocabularies):
            self._index.save_kin(grammar.joined(phrase), thesaurus.above(concept, self._vocabularies.concept))

    def _with_ancestors(self, uri: str, label: str) -> list[int]:
        """Enter a term's concept in the hierarchy."""
        concept = self._lookup(uri) or Concept(uri, label, "")
        self._index.save_kin(grammar.joined(words.natural(label)), thesaurus.above(concept, self._lookup))

        def lookup(own: str) -> Concept | None:
            found = concept if own == uri else self._lookup(own)
            return thesaurus.filed(found, self._lookup) if found else thesaurus.HEADINGS.get(own)

        known = hierarchy.with_ancestors([uri], lookup)
        ids = {
            own: self._index.save_concept(own, _plain(each.label), each.form == "guide") for own, each in known.items()
        }
        for own, each in known.items():
            self._index.save_links(ids[own], [ids[parent] for parent in each.parents if parent in ids] or [0])
        return list(ids.values())


def keys_of(term: Term) -> list[str]:
    return _keys_of(term.label)


@lru_cache(50_000)
def _keys_of(label: str) -> list[str]:
    natural = words.natural(label)
    return [
        key
        for key in dict.fromkeys([*map(grammar.joined, words.WORD.findall(natural)), grammar.joined(natural)])
        if key
    ]


def _plain(label: str) -> str:
    return label.removesuffix(" Facet").removesuffix(" (hierarchy name)").strip("<>")
