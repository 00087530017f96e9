"""Linking personal names, by their words and by life dates. No link is better than one to a namesake."""

import re
from functools import lru_cache

from .. import words
from ..records import Concept
from .glossary import Glossary
from .mentions import HONORIFICS, SAINTS, Wording

SAME, FULLER, BY_INITIALS, BY_SURNAME = 1.0, 0.8, 0.6, 0.3
_WELL_KNOWN = 8
_CHARACTER = re.compile(r"deity|mytholog|legendary|biblical", re.I)


def link(wordings: list[Wording], years: tuple[int, int] | None, glossary: Glossary) -> None:
    """Link the names of a work of these years. A short form follows the full name that it is part of."""
    people = sorted(
        (w for w in wordings if w.kind in ("Agent", "Maker")),
        key=lambda w: (w.mentions[0].line.place != "creator", -len(w.key.split())),
    )
    full_names: list[tuple[list[str], Wording]] = []
    for wording in people:
        name = wording.mentions[0].text
        parts = _parts(name)[0]
        same = [full for own, full in full_names if _is_short_for(parts, own)]
        if (
            same
            and (len(same) == 1 or same[0].mentions[0].line.place == "creator")
            and wording.mentions[0].line.place != "creator"
        ):
            wording.same_as = same[0]
            continue
        full_names.append((parts, wording))
        found = namesakes(name, glossary)
        characters = [
            sense.concept for sense in wording.senses if _CHARACTER.search(words.qualifier(sense.concept.label))
        ]
        is_maker = wording.kind == "Maker"
        wording.concept = (
            characters[0] if len(characters) == 1 and not is_maker else _choose(found, years, is_maker=is_maker)
        )
        wording.rivals = [concept for concept in characters + [c for _, c in found] if concept != wording.concept][:6]


def _parts(name: str) -> tuple[list[str], str]:
    parts, generation = words.name_parts(name)
    while len(parts) > 2 and parts[0] in HONORIFICS:
        parts = parts[1:]
    return parts, generation


def _is_short_for(short: list[str], full: list[str]) -> bool:
    return bool(short) and short[0] not in SAINTS and (set(short) <= set(full) or _likeness(short, full) >= BY_INITIALS)


@lru_cache(20_000)
def namesakes(name: str, glossary: Glossary) -> list[tuple[float, Concept]]:
    """Find the people and bodies that a name could mean, each with how closely it fits, the best first."""
    parts, generation = _parts(name)
    if not parts or parts[0] in SAINTS:
        return []
    best: dict[Concept, float] = {}
    for key in dict.fromkeys(
        [words.key(words.natural(name)), words.name_key(parts), words.name_key(parts[-1:] + parts[:-1])]
    ):
        for label, concept in glossary.vocabularies.labelled(key):
            if concept.form in ("person", "group"):
                own, own_generation = _parts(label)
                likeness = _likeness(parts, own) if concept.form == "person" or parts == own else 0
                if generation != own_generation:
                    likeness = (
                        0
                        if generation and own_generation
                        else min(likeness, FULLER if own_generation == "elder" else BY_INITIALS)
                    )
                best[concept] = max(best.get(concept, 0), likeness)
    found = [(likeness, concept) for concept, likeness in best.items() if likeness]
    return sorted(found, key=lambda pair: (-pair[0], -pair[1].fullness))[:8]


def _likeness(name: list[str], label: list[str]) -> float:
    if sorted(name) == sorted(label) or "".join(name) == "".join(label):
        return SAME
    if not label or name[-1] != label[-1]:
        return 0
    shorter, longer = sorted((name[:-1], label[:-1]), key=len)
    if not shorter or (name == label[-len(name) :] and len(name[0]) < 4 and len(name[0]) > 1):  # Gogh, or Van Gogh
        return BY_SURNAME if len(name) < len(label) else 0
    rest = iter(longer)
    if not all(
        any(word == other or (min(len(word), len(other)) == 1 and word[0] == other[0]) for other in rest)
        for word in shorter
    ):
        return 0
    return FULLER if name[0] == label[0] and len(name[0]) > 1 else BY_INITIALS


def _could_be(person: Concept, years: tuple[int, int] | None, *, is_maker: bool) -> bool:
    """A maker was alive at the time. Anyone else was at least born within a few generations of it."""
    if not years or person.form != "person":
        return True
    if person.born is not None and person.born > years[1] + (0 if is_maker else 60):
        return False
    died = person.died or (person.born + 100 if person.born is not None else None)
    return not (is_maker and died is not None and died + 50 < years[0])


def _choose(found: list[tuple[float, Concept]], years: tuple[int, int] | None, *, is_maker: bool) -> Concept | None:
    fitting = [(likeness, person) for likeness, person in found if _could_be(person, years, is_maker=is_maker)]
    if not fitting:
        return None
    likeness, person = fitting[0]
    rest = [(other, rival) for other, rival in fitting[1:] if not _are_one(person, rival)]
    stands_out = all(other < likeness or 1.3 * rival.fullness <= person.fullness for other, rival in rest)
    is_single_name = len(words.name_parts(person.label)[0]) == 1
    if likeness == BY_SURNAME or (is_single_name and not is_maker):
        return person if stands_out and person.fullness >= _WELL_KNOWN else None
    return person if stands_out and (likeness >= FULLER or (is_maker and not rest)) else None


def _are_one(person: Concept, other: Concept) -> bool:
    """Tell whether two records are of one person, as happens where a vocabulary has not merged them yet."""
    same_name = sorted(words.name_parts(person.label)[0]) == sorted(words.name_parts(other.label)[0])
    return same_name and (person.born is None or other.born is None or abs(person.born - other.born) < 3)
