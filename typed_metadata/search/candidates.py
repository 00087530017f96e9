"""The first round: the works that a filter lets through, and of those the few that are worth comparing."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

import ontology

from ..analysis.network import Array
from ..errors import InputError
from ..records import Term
from .index import Index
from .query import Query

_KIN_SOUGHT, _SAMPLE = 25, 1000
_COMMON = 0.35  # a word that is less rare than this finds too many works to rank them quickly


class Scope(NamedTuple):
    """Where to look: in sentences of a category, in terms of a role, and in works with a concept or one under it."""

    category: str = ""
    role: str = ""
    concept: str = ""

    def checked(self) -> "Scope":
        model, own = ontology.model(), []
        for given, known, noun in ((self.category, model.categories, "category"), (self.role, model.roles, "role")):
            own.append(next((name for name in known if name.lower() == given.lower()), ""))
            if given and not own[-1]:
                raise InputError(f'"{given}" is not a {noun}. Choose from: {", ".join(known)}.')
        return Scope(own[0], own[1], self.concept)

    def admits(self, term: Term) -> bool:
        """What is only mentioned counts only if its role or category is asked for."""
        has_role = term.role == self.role if self.role else bool(self.category) or term.role != ontology.CONTEXT
        return has_role and self.category in ("", *term.categories)

    def holding(self, concept: int) -> str:
        """Give the FTS5 expression for the terms under a concept that this scope admits."""
        where = f"{self.role} :" if self.role else "" if self.category else f"- {ontology.CONTEXT} :"
        return f"{where} c{concept}{self.category}"


def _any_of(keys: Iterable[str]) -> str:
    return "({})".format(" OR ".join(f'"{key}"' for key in dict.fromkeys(keys) if key.isalnum()) or '""')


def _stand_ins(query: Query, place: int, most: int | None = _KIN_SOUGHT) -> list[str]:
    word, kin = query.words[place], {key: own for key, own in query.kin[place].items() if own > 0.5}  # none broader
    return [word.key, word.lemma, *sorted(kin, key=lambda key: (-kin[key], len(key)))[:most]]


def allowed(index: Index, scope: Scope, query: Query | None) -> list[int] | None:
    """Give the numbers of the works in a scope, or None for all."""
    if scope.concept:
        concept = index.concept(scope.concept)
        return index.having("holdings", scope.holding(concept[0])) if concept else []
    if not query or not any(scope):
        return None
    sought = _any_of(key for place in range(len(query.words)) for key in _stand_ins(query, place, 500))
    return index.having("texts", " AND ".join(f"{column} : {sought}" for column in scope if column))


def nearest(index: Index, vector: Array, among: list[int] | None, count: int) -> list[int]:
    """Give the works whose meaning is nearest, the nearest first."""
    numbers, nearness = np.arange(1, index.size + 1), index.vectors() @ vector
    if among is not None:
        nearness = nearness[(numbers := np.array(among, int)) - 1]
    best = np.argpartition(-nearness, count)[:count] if len(numbers) > count else np.arange(len(numbers))
    return list(numbers[best[np.argsort(-nearness[best], kind="stable")]].tolist())


def commonplace(index: Index, numbers: list[int]) -> list[float]:
    """Tell how near each work is to its nearest among a sample. One that is like many is near any query by chance."""
    vectors, step = index.vectors(), index.size // _SAMPLE + 1
    nearness = vectors[np.array(numbers, int) - 1] @ vectors[::step].T
    return list(np.sort(np.where(nearness > 0.999, 0, nearness), axis=1)[:, -10:].mean(axis=1).tolist())


def of(query: Query, index: Index, among: list[int] | None, count: int) -> list[int]:
    """Take the nearest in meaning, the best by keywords, and the best of those that have every word or its kin."""
    found, places = (
        nearest(index, query.vector, among, count),
        [i for i, word in enumerate(query.words) if not word.is_denied],
    )
    if not places or (among is not None and len(among) <= count):
        return found
    rare = [place for place in places if query.rarities[place] > _COMMON or index.size < 20_000]
    every = " AND ".join(_any_of(_stand_ins(query, place)) for place in places)
    some = _any_of(key for place in rare for key in _stand_ins(query, place, 0))
    wanted = None if among is None else set(among)
    for expression in (every, some):
        best = index.best(expression, count // 2 if wanted is None else 20 * count)
        found += [number for number in best if wanted is None or number in wanted][: count // 2]
    return list(dict.fromkeys(found))
