"""Making and dropping a project's house rules."""

from . import words
from .errors import InputError
from .linking import Linker
from .records import LOCAL, Concept, concept_key
from .review.rules import Rule, applied
from .storage.store import Store


def of(store: Store) -> list[Rule]:
    return [Rule(*rule) for rule in store.setting("rules", [])]


def add(store: Store, linker: Linker, uri: str, label: str, meant_by: str) -> None:
    """Make a rule, in place of any other for the same words, and apply it to the undecided terms."""
    concept = linker.concept(uri) if uri else Concept("", words.tidy(label), LOCAL)
    if not concept or not concept.label or (meant_by and not words.key(meant_by)):
        raise InputError("A rule needs a concept of this project's vocabularies or a label, and real words.")
    rule = Rule(words.tidy(meant_by), concept.uri, concept.label)
    with store.writing():
        others = [r for r in of(store) if r != rule and not (meant_by and words.key(r.words) == words.key(meant_by))]
        store.set("rules", rules := [*others, rule])
        for work in map(store.work, _touched_by(rule, store)):
            work.terms = applied(rules, work, linker.concept)
            linker.copy_concepts(work)
            store.save_analysis(work)


def remove(store: Store, rule: Rule) -> None:
    with store.writing():
        store.set("rules", [each for each in of(store) if each != rule])
        for key in _touched_by(rule, store) if rule.words else store.keys():
            store.mark(key, None)


def _touched_by(rule: Rule, store: Store) -> list[str]:
    # A long word shares its first letters with its plural. For any other, every text is read.
    opening = rule.words[:3] if rule.words.isascii() and len(rule.words) > 5 else "_" * bool(rule.words)
    return store.keys_with(concept_key(rule.uri or None, rule.label), opening)
