"""Telling the names of people from those of places and of other things."""

import math

import numpy as np

from .. import outdated, words
from .glossary import NAMED, Glossary, one_of
from .mentions import HONORIFICS, SAINTS, Wording
from .network import Array, Network
from .people import namesakes
from .places import is_well_known, places_called, rivers_called

_BEFORE = ("in", "at", "near", "from", "to", "of", "by", "the", "a", "this", "and", "with", "for", "")
_PLACE_OPENINGS = {
    "mount",
    "mt",
    "monte",
    "lake",
    "river",
    "fort",
    "cape",
    "isle",
    "palazzo",
    "piazza",
    "villa",
    "ponte",
}
_PLACE_ENDINGS = set(
    words.key("""river valley canyon mountain island lake bay creek falls county province street square bridge
    cathedral abbey chapel temple palace castle mosque""").split()
)
_ALONG = set(words.key("on along across beside over down up from").split())
_REGIONS = set(words.key("island city town village port coast province region kingdom gulf bay").split())


def _is_landmark(wording: Wording) -> bool:
    stems = wording.key.split()
    return len(stems) > 1 and (stems[0] in _PLACE_OPENINGS or stems[-1] in _PLACE_ENDINGS)


def _is_on_the_map(wording: Wording, glossary: Glossary) -> bool:
    """Tell whether a gazetteer has the name, or a subject heading locates it, as in "Camargue (France)"."""
    around = (words.qualifier(sense.label).rpartition(", ")[2] for sense in wording.senses if sense.traits["qualified"])
    return any(places_called(name, glossary) for name in (wording.mentions[0].text, *around))


def _stands_as_place(wording: Wording, glossary: Glossary) -> bool:
    """Catch the names that look like a person's: "in the Kalverstraat", "the island of Skyros", "the Nile"."""
    mention = wording.mentions[0]
    far, near = ([""] * 2 + [word.stem for word in mention.line.words[: mention.first]])[-2:]
    is_located = (far if near == "the" else near) in ("in", "off", "near") or (near == "of" and far in _REGIONS)
    is_unusual = not glossary.is_usual_name(mention.head.stem)  # a full gazetteer has a Madonna too
    if near == "the" and not (mention.after and mention.after.tag.startswith("NN")):
        is_ordinary = any(sense.traits["aat"] for sense in wording.senses)  # the Virgin, and no Virgin River
        is_passed = far in _ALONG and is_unusual and _is_on_the_map(wording, glossary)
        is_located |= is_passed or bool(rivers_called(wording, glossary) and not is_ordinary)
    elif mention.line.place != "paragraph" and is_unusual:
        is_address = mention.words[0].gap == ", " and mention.line.words[mention.first - 1].proper
        is_located |= (near == "at" or is_address) and _is_on_the_map(wording, glossary)
    is_person = (
        mention.is_possessive or mention.words[0].folded in SAINTS | HONORIFICS or namesakes(mention.text, glossary)
    )
    return is_located and not is_person


def features(wordings: list[Wording], glossary: Glossary) -> Array:
    rows = []
    for wording in wordings:
        mention = wording.mentions[0]
        opening, after, usual = mention.words[0].folded, mention.after, wording.senses[:1]
        people, places = namesakes(mention.text, glossary), places_called(mention.text, glossary)
        cues = (
            opening in SAINTS,
            opening in HONORIFICS,
            any(each.is_possessive for each in wording.mentions),
            mention.last - mention.first > 1,
            any(len(word.text) == 1 for word in mention.words),
            mention.head.tag.startswith("JJ"),
            mention.head.tag.endswith("S"),
            bool(after and after.tag.startswith("NN")),
            bool(after and after.tag.startswith("VB")),
            bool(mention.first and mention.line.words[mention.first - 1].tag.startswith("NN")),
            bool(mention.within),
            mention.line.place == "title",
            max((likeness for likeness, _ in people), default=0),
            math.log1p(min(max((place.fullness for place in places), default=0), 20)) / 3,
            any(sense.rank == 0 for sense in usual),
            any(sense.traits["capitalized"] for sense in usual),
            any(sense.kind in ("Style", "Culture") for sense in usual),
            mention.lead()[1] == "the",
            *(2 * glossary.commonness(word.stem) for word in (mention.words[0], mention.head)),
            2 * min(glossary.commonness(word.stem) for word in mention.words),
            *one_of(mention.before, _BEFORE),
        )
        meanings = [
            glossary.meaning.of_label(text) for text in (mention.text, mention.words[0].text, mention.head.text)
        ]
        rows.append(np.concatenate([*meanings, 0.5 * np.array(cues, np.float32)]))
    return np.array(rows)


def _reconsider_capitals(wording: Wording, glossary: Glossary) -> None:
    """Where any word may have a capital, the vocabularies tell a name ("United States") from a thing ("Toggle")."""
    first = wording.mentions[0]
    if " " in wording.key:
        is_name = wording.is_name or (first.text[0].isupper() and is_well_known(first.text, glossary))
    else:
        is_thing = any(sense.traits["aat"] and sense.label == sense.label.lower() for sense in wording.senses)
        is_name = wording.is_name and (
            not is_thing
            or bool(first.within)
            or glossary.is_usual_name(wording.key)
            or is_well_known(first.text, glossary)
        )
    for mention in wording.mentions:
        mention.is_name = is_name


def _kind(wording: Wording, guess: str, glossary: Glossary) -> str:
    """A name in the medium is a brand's, and one given as the culture is a people's or a place's."""
    if wording.places == {"medium"}:
        return "Material" if guess in NAMED else guess
    if "culture" in wording.places:
        is_people = any(sense.kind in ("Culture", "Style") and sense.traits["aat"] for sense in wording.senses)
        if places_called(wording.mentions[0].text, glossary) and not is_people:
            return "Place"
        guess = "Culture" if guess == "Agent" else guess
    if any(mention.lead() == ("portrait", "of") for mention in wording.mentions):
        return "Agent" if guess == "Place" and not _is_on_the_map(wording, glossary) else guess
    is_place = _is_landmark(wording) or (guess == "Agent" and _stands_as_place(wording, glossary))
    return "Place" if is_place else guess


def classify(wordings: list[Wording], glossary: Glossary, network: Network) -> None:
    """Give the kind Agent or Place to the names that are such."""
    for wording in (wording for wording in wordings if wording.places <= {"title", "medium"}):
        _reconsider_capitals(wording, glossary)
    if names := [wording for wording in wordings if wording.is_name and wording.key not in outdated.CURRENT]:
        for wording, best in zip(names, network.logits(features(names, glossary)).argmax(axis=1), strict=True):
            wording.kind = _kind(wording, network.outputs[best], glossary)
