"""Linking the names of places, by how well known each is and by the other places that the text names."""

import math

from .. import words
from ..records import Concept
from .glossary import Glossary
from .mentions import Wording

_KNOWN_FROM = 6
_LEAD = 0.15
_TOWNS_AND_NATIONS = ("/aat/300008347", "/aat/300128207")


def places_called(name: str, glossary: Glossary) -> list[Concept]:
    labelled = glossary.labelled(words.key(name))
    return list({c: None for label, c in labelled if c.form == "place" and words.fold_label(label) == words.fold(name)})


def is_well_known(name: str, glossary: Glossary) -> bool:
    return any(place.fullness >= _KNOWN_FROM for place in places_called(name, glossary))


def rivers_called(wording: Wording, glossary: Glossary) -> list[Concept]:
    """Prose says "the Nile", and a subject heading "Nile River"."""
    senses = glossary.senses(f"{wording.key} river") if wording.mentions[0].before == "the" else []
    return [sense.concept for sense in senses if not sense.traits["aat"]]


def link(wordings: list[Wording], glossary: Glossary) -> None:
    places = [wording for wording in wordings if wording.kind == "Place"]
    named = {words.fold(wording.mentions[0].text) for wording in places if wording.places != {"culture"}}
    for wording in places:
        name = wording.mentions[0].text
        others = named - {words.fold(name)}
        scored = [(_weight(place, others, glossary), place) for place in places_called(name, glossary)]
        scored.sort(key=lambda pair: -pair[0])
        # LCSH has rivers, mountains and buildings, as in "Colosseum (Rome, Italy)".
        headings = [sense.concept for sense in wording.senses if not sense.traits["aat"]]
        rivers = rivers_called(wording, glossary)
        if (
            scored
            and (scored[0][0] >= math.log(_KNOWN_FROM) or ("culture" in wording.places and len(scored) == 1))
            and all(scored[0][0] - score >= _LEAD for score, _ in scored[1:2])
        ):
            wording.concept = scored[0][1]
        elif near := [
            heading for heading in headings if others & set(map(words.fold, words.qualifier(heading.label).split(", ")))
        ]:
            wording.concept = near[0]
        elif len(headings) == 1 and not scored and " " in wording.key:
            wording.concept = headings[0]
        elif len(rivers) == 1 and not words.qualifier(rivers[0].label):
            wording.concept = rivers[0]
        headings += rivers
        wording.rivals = [place for place in [place for _, place in scored] + headings if place != wording.concept][:6]


def _weight(place: Concept, others: set[str], glossary: Glossary) -> float:
    around = [above.label for above in glossary.vocabularies.path(place)] + place.details.split(",")
    is_usual = place.place_type.endswith(_TOWNS_AND_NATIONS)  # rather than the province of the same name
    return math.log(max(place.fullness, 1)) + 0.25 * is_usual + 0.6 * any(words.fold(name) in others for name in around)
