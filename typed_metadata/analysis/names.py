"""Telling the names of people from those of places and of other things."""

import math

import numpy as np

from .. import outdated, words
from .glossary import Glossary, one_of
from .mentions import HONORIFICS, SAINTS, Wording
from .network import Array, Network
from .people import namesakes
from .places import places_called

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
_REGIONS = set(words.key("island city town village port coast province region kingdom gulf bay").split())


def _is_landmark(wording: Wording) -> bool:
    stems = wording.key.split()
    return len(stems) > 1 and (stems[0] in _PLACE_OPENINGS or stems[-1] in _PLACE_ENDINGS)


def _stands_as_place(wording: Wording, glossary: Glossary) -> bool:
    """Catch the unknown names that look like a person's: "in the Kalverstraat", "the island of Skyros"."""
    mention = wording.mentions[0]
    far, near = ([""] * 2 + [word.stem for word in mention.line.words[: mention.first]])[-2:]
    is_located = (far if near == "the" else near) in ("in", "off", "near") or (near == "of" and far in _REGIONS)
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


def classify(wordings: list[Wording], glossary: Glossary, network: Network) -> None:
    """Give the kind Agent or Place to the names that are such."""
    if names := [wording for wording in wordings if wording.is_name and wording.key not in outdated.CURRENT]:
        for wording, best in zip(names, network.logits(features(names, glossary)).argmax(axis=1), strict=True):
            kind = network.outputs[best]
            is_place = _is_landmark(wording) or (kind == "Agent" and _stands_as_place(wording, glossary))
            wording.kind = "Place" if is_place else kind
