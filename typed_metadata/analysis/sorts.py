"""The sorts of thing that a tag can name, and what the shipped lists and the hierarchies say of them.

`tag_words.txt` lists common tags by sort. `tag_senses.tsv` gives the words that have several sorts, the usual one
first, each with the words that go with it. Both are model-labelled.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import ontology

from .. import words
from ..vocabularies import PUBLISHED
from .glossary import Sense

LATER_SENSE = 0.2  # how likely each sense of a word is, against the one before it


class Sort(NamedTuple):
    """`kind` and `category` are the ontology's, and give the role. A sort without a kind gives no term."""

    name: str
    kind: str
    is_visible: bool
    reason: str
    category: str = "ImgContent"

    @property
    def role(self) -> str:
        return ontology.model().role(self.kind, self.category)

    @property
    def is_named(self) -> bool:
        return self.kind in ("Agent", "Place") or self.name == "building"


SORTS = {
    sort.name: sort
    for sort in (
        Sort("thing", "Object", True, "A thing that can be seen"),
        Sort("being", "Being", True, "A person, animal or plant"),
        Sort("action", "Activity", True, "An action that can be seen"),
        Sort("building", "Object", True, "A named building or monument"),
        Sort("character", "Agent", True, "A figure of religion, myth or story"),
        Sort("person", "Agent", False, "Someone's name"),
        Sort("artist", "Agent", False, "An artist's name", "Biographic"),
        Sort("place", "Place", False, "A named place"),
        Sort("idea", "Idea", False, "An abstraction"),
        Sort("occasion", "Idea", False, "A time or an occasion"),
        Sort("quality", "Quality", False, "A colour or other quality"),
        Sort("form", "WorkForm", False, "A type of picture or work"),
        Sort("technique", "Technique", False, "A way of making"),
        Sort("material", "Material", False, "What works are made of"),
        Sort("style", "Style", False, "A style or period"),
        Sort("culture", "Culture", False, "A culture or people"),
        Sort("brand", "", False, "A brand or an organization"),
        Sort("camera", "", False, "About the camera or the processing"),
        Sort("remark", "", False, "A remark, an award or a group's name"),
        Sort("word", "", False, "A word that names nothing"),
        Sort("code", "", False, "A date, a number or an abbreviation"),
    )
}
_OF_KINDS = {sort.kind: name for name, sort in reversed(SORTS.items())} | {"Motif": "thing"}

# The branches that differ from their facet. One without a sort is too mixed to tell: it has both clouds and gravity.
_AAT_BRANCHES = {
    "300065446": "",  # physical sciences concepts
    "300026029": "",  # Information Forms
    "300185711": "thing",  # Object Genres
    "300010357": "",  # Materials
    "300054722": "occasion",  # Events
    "300264362": "idea",  # mental activities
}
_TGM_BRANCHES = {
    **dict.fromkeys(("Objects", "Physical geographic features", "Body parts"), "thing"),
    **dict.fromkeys(("Organisms", "People"), "being"),
    **dict.fromkeys(("Concepts", "Mental states", "Organizations", "Behavior", "Economic & social conditions"), "idea"),
    **dict.fromkeys(("Events", "Holidays", "Seasons"), "occasion"),
    "Pictures": "form",
}


def of_sense(sense: Sense) -> str:
    """Give the sort that a concept's place in its hierarchy tells, or "" if it tells none."""
    line = [sense.concept, *sense.path]
    if sense.concept.vocabulary == "tgm":
        return next((_TGM_BRANCHES[each.label] for each in line if each.label in _TGM_BRANCHES), "")
    ids = (each.uri.removeprefix(PUBLISHED["aat"].namespace) for each in line)
    of_facet = _OF_KINDS.get(sense.kind, "") if sense.traits["aat"] else ""
    return next((_AAT_BRANCHES[id] for id in ids if id in _AAT_BRANCHES), of_facet)


def _lines(name: str) -> list[str]:
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


@cache
def listed() -> dict[str, str]:
    """Give each listed phrase its sort."""
    found: dict[str, str] = {}
    sort = ""
    for line in _lines("tag_words.txt"):
        if line.startswith("["):
            sort = line.strip("[]")
        else:
            found |= {word.replace("-", " "): sort for word in line.split()}
    return found


@cache
def ambiguous() -> dict[str, dict[str, str]]:
    """Give each word that has several sorts the words that go with each of them."""
    rows = (line.split("\t") for line in _lines("tag_senses.tsv"))
    return {word: dict(sense.split(": ") for sense in senses) for word, *senses in rows}


@cache
def _spellings() -> dict[str, str]:
    return {phrase.replace(" ", ""): phrase for phrase in (*listed(), *ambiguous())}


@cache
def _stems() -> dict[str, str]:
    """Only common nouns have a plural: "pari" is not Paris, nor "blues" a colour."""
    return {
        words.stem(spelling): phrase
        for spelling, phrase in reversed(_spellings().items())
        if listed().get(phrase) not in ("place", "person", "artist", "character", "brand", "quality", "word", "code")
    }


def as_listed(phrase: str) -> str:
    """Give the listed form of a folded phrase, whatever its spaces and its number, or else ""."""
    spelling = phrase.replace(" ", "")
    return _spellings().get(spelling) or _stems().get(words.stem(spelling), "")
