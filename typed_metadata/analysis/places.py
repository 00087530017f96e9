"""Linking the names of places, by how well known each is and by the other places that the text names."""

import math

from .. import words
from ..records import Concept
from .glossary import Glossary
from .mentions import Wording

_KNOWN_FROM = 6
_LEAD = 0.15
_INHABITED_PLACES = "/aat/300008347"


def places_called(name: str, glossary: Glossary) -> list[Concept]:
    labelled = glossary.labelled(words.key(name))
    return list({c: None for label, c in labelled if c.form == "place" and words.fold_label(label) == words.fold(name)})


def link(wordings: list[Wording], glossary: Glossary) -> None:
    places = [wording for wording in wordings if wording.kind == "Place"]
    named = {words.fold(wording.mentions[0].text) for wording in places}
    for wording in places:
        name = wording.mentions[0].text
        others = named - {words.fold(name)}
        scored = [(_weight(place, others, glossary), place) for place in places_called(name, glossary)]
        scored.sort(key=lambda pair: -pair[0])
        # LCSH has rivers, mountains and buildings, as in "Colosseum (Rome, Italy)".
        headings = [sense.concept for sense in wording.senses if not sense.traits["aat"]]
        if (
            scored
            and scored[0][0] >= math.log(_KNOWN_FROM)
            and all(scored[0][0] - score >= _LEAD for score, _ in scored[1:2])
        ):
            wording.concept = scored[0][1]
        elif near := [
            heading for heading in headings if others & set(map(words.fold, words.qualifier(heading.label).split(", ")))
        ]:
            wording.concept = near[0]
        elif len(headings) == 1 and not scored and " " in wording.key:
            wording.concept = headings[0]
        wording.rivals = [place for place in [place for _, place in scored] + headings if place != wording.concept][:6]


def _weight(place: Concept, others: set[str], glossary: Glossary) -> float:
    around = [above.label for above in glossary.vocabularies.path(place)] + place.details.split(",")
    is_town = place.place_type.endswith(_INHABITED_PLACES)  # rather than the province of the same name
    return math.log(max(place.fullness, 1)) + 0.25 * is_town + 0.6 * any(words.fold(name) in others for name in around)
