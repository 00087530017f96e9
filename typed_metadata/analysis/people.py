"""Linking personal names, by their words and by life dates. No link is better than one to a namesake."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from .. import dates, words
from ..records import Concept, Work
from . import lexicon
from .glossary import Glossary
from .mentions import HONORIFICS, SAINTS, Wording

# How a vocabulary's label compares with a name. A briefer one lacks a middle name that the name has.
SAME, FULLER, BRIEFER, BY_INITIALS, BY_SURNAME = 1.0, 0.8, 0.7, 0.6, 0.3
_TRADES = ("artist", "painter", "sculptor", "photographer", "architect", "engraver")
_HOLY = ("angel", "archangel", "prophet", "apostle")
_CHARACTER = re.compile(r"deity|mytholog|legendary|biblical", re.I)


def link(wordings: list[Wording], work: Work, glossary: Glossary) -> None:
    """Link the names of a work. A short form follows the full name that it is part of."""
    people = [wording for wording in wordings if wording.kind in ("Agent", "Maker")]
    in_record = [wording for wording in people if wording.mentions[0].line.place == "creator"]
    full_names: list[Wording] = []
    for wording in sorted(people, key=lambda wording: (wording not in in_record, -len(wording.key.split()))):
        longer = [] if wording in in_record else [full for full in full_names if _is_short_for(wording, full)]
        if longer and (len(longer) == 1 or longer[0] in in_record):
            wording.same_as = longer[0]
        else:
            full_names.append(wording)
            _link(wording, work, glossary, is_in_record=wording in in_record)
    artists = [w for w in full_names if w.kind == "Maker"] or [
        w for w in full_names if w.concept and w.concept.form == "person"
    ]
    for wording in wordings if len(artists) == 1 else ():
        if wording.key in _TRADES and all(
            m.before == "the" and m.head.tag == "NN" and m.line.place != "title" for m in wording.mentions
        ):
            wording.kind, wording.same_as = "Agent", artists[0]


def _link(wording: Wording, work: Work, glossary: Glossary, *, is_in_record: bool) -> None:
    """In prose a single name is more often a saint, a god or a donor than the artist who bore it too."""
    name = wording.mentions[0].text
    famous = None if is_holy(wording) else _famous(name)
    found = (famous and namesakes(famous, glossary)) or namesakes(name, glossary)
    characters = [sense.concept for sense in wording.senses if _CHARACTER.search(words.qualifier(sense.concept.label))]
    parts = _parts(name)[0]
    if is_in_record or famous or (len(parts) > 1 and parts[0] not in HONORIFICS):
        fitting = _as_described(found, name, work) if is_in_record else found
        wording.concept = _choose(fitting, dates.years(work.date), is_maker=wording.kind == "Maker")
        wording.concept = wording.concept and _in_preferred_vocabulary(wording.concept, found, glossary)
    if not wording.concept and not is_in_record and len(characters) == 1:
        wording.concept = characters[0]
    wording.rivals = [concept for concept in characters + [c for _, c in found] if concept != wording.concept][:6]


def is_holy(wording: Wording) -> bool:
    """The angel Raphael is not the painter."""
    return any(mention.before in _HOLY for mention in wording.mentions)


def _famous(name: str) -> str | None:
    """Give the full name of an artist who goes by this one, or whose name it spells a little differently."""
    folded, artists = words.fold(name), lexicon.artists()
    full = artists.get(folded.partition(" ")[0], "")
    return artists.get(folded) or (full if SequenceMatcher(None, folded, words.fold(full)).ratio() > 0.9 else None)


def _as_described(found: list[tuple[float, Concept]], name: str, work: Work) -> list[tuple[float, Concept]]:
    """Among equal namesakes keep those of the birth year, or else the nationality, that the record gives."""
    said = set(words.fold(f"{work.creator.partition(name)[2].partition(';')[0]} {work.culture}").split())
    equals = [(likeness, person) for likeness, person in found if likeness == found[0][0]]
    by_birth = [pair for pair in equals if str(pair[1].born) in said]
    by_nationality = [pair for pair in equals if said.intersection(words.fold(pair[1].details).split()[:1])]
    return by_birth or by_nationality or found


def _in_preferred_vocabulary(person: Concept, found: list[tuple[float, Concept]], glossary: Glossary) -> Concept:
    twins = [other for _, other in found if other.vocabulary != person.vocabulary and _are_one(person, other)]
    return min([person, *twins], key=lambda each: glossary.vocabularies.preference(each.vocabulary))


def _parts(name: str) -> tuple[list[str], str]:
    parts, generation = words.name_parts(name)
    while len(parts) > 2 and parts[0] in HONORIFICS and parts[0] != "mrs":  # Mrs. John Smith is not John
        parts = parts[1:]
    return parts, generation


def _is_short_for(short: Wording, full: Wording) -> bool:
    """A first name alone stands for the creator only if the artist goes by it: "John" may be the Baptist."""
    name = short.mentions[0].text
    own, whole = _parts(name)[0], _parts(full.mentions[0].text)[0]
    if not own or own[0] in SAINTS:
        return False
    is_mere_first_name = (
        own == whole[:1] != whole and full.kind == "Maker" and words.fold(name) not in lexicon.artists()
    )
    return (set(own) <= set(whole) and not is_mere_first_name) or _likeness(own, whole) >= BY_INITIALS


@lru_cache(20_000)
def namesakes(name: str, glossary: Glossary) -> list[tuple[float, Concept]]:
    """Find the people and bodies that a name could mean, each with how closely it fits, the best first."""
    parts, generation = _parts(name)
    if not parts or parts[0] in SAINTS:
        return []
    best: dict[Concept, float] = {}
    for key in dict.fromkeys([words.label_key(name), words.name_key(parts), words.name_key(parts[-1:] + parts[:-1])]):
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
    if not all(any(_agree(word, other) for other in rest) for word in shorter):
        return 0
    if min(len(name[0]), len(label[0])) == 1 or not _agree(name[0], label[0]):
        return BY_INITIALS
    return FULLER if len(name) <= len(label) else BRIEFER


def _agree(word: str, other: str) -> bool:
    """Given names agree if one is the other's initial, or another spelling of it, as Nicolai is of Nikolai."""
    if min(len(word), len(other)) == 1:
        return word[0] == other[0]
    is_gender = word.endswith("a") != other.endswith("a")
    return word == other or (
        min(len(word), len(other)) > 4 and not is_gender and SequenceMatcher(None, word, other).ratio() > 0.85
    )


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
    is_dated = person.born is not None and not rest
    is_enough = likeness >= FULLER or (is_dated and likeness >= (BY_INITIALS if is_maker else BRIEFER))
    return person if stands_out and is_enough else None


def _are_one(person: Concept, other: Concept) -> bool:
    """Tell whether two records are of one person, as happens where a vocabulary has not merged them yet."""
    same_name = sorted(words.name_parts(person.label)[0]) == sorted(words.name_parts(other.label)[0])
    return same_name and (person.born is None or other.born is None or abs(person.born - other.born) < 3)
