"""Judging whether a picture shows what a tag names.

A listed word has its listed sort. Any other gets a share of each sort from its meaning, and the rules multiply the
shares that they support. Where a word has several senses, the picture's other tags weigh them.
"""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

import numpy as np

from .. import words
from ..tagging import DEPICTS, Ruling, Verdict, tag_key
from . import lexicon, places, sorts, spacing, tag_links
from .glossary import Glossary, Sense, label_features
from .meaning import Meaning, unit
from .mentions import SAINTS
from .network import Array, Network
from .sorts import LATER_SENSE, SORTS, Sort

Key = TypeVar("Key")

_SUPPORT = 10  # how many times as likely a rule makes a sort
_DOUBT = 0.15  # the share that it first adds, since meaning knows nothing of a rare word
_UNKNOWN = 0.4  # how likely a visible sort stays if no vocabulary has the word, which is then mostly a name
_SWAY = 10  # what likeness to the other tags adds to a sense's log odds
_BY_CHANCE = 0.1  # the likeness that unrelated words can have
_ROLE_FROM = 0.6  # the share that a sort needs to give a role to a tag that is not visible
_WELL_KNOWN_FROM = 6
_GENERAL = {"aat", "tgm", "lcsh"}  # so large that it tells something if they lack a word
_HOLY = {"saint", "st", "archangel", "prophet", "apostle"}
_LINKS = {"of", "in", "on", "at", "with", "from", "for", "and", "de"}
_PLACE_OPENINGS = set("mount mt lake loch river cape fort isle port".split())
_PLACE_ENDINGS = set(
    words.key("""river valley canyon mountain hill island lake bay beach coast creek falls forest desert park garden
    county city town village street road avenue square harbor harbour""").split()
)
_BUILDINGS = set(
    words.key("""abbey aqueduct arch basilica bridge building castle cathedral chapel church dam fountain gate hall
    hotel house lighthouse memorial monastery monument mosque museum pagoda palace pier shrine stadium station
    synagogue temple theater theatre tomb tower""").split()
)
_UNCLEAR = Sort(
    "unclear", "Idea", False, "Its meaning is unclear, but is not like that of things that are seen", "Other"
)
_ABSTRACT = ("idea", "occasion")
_ABSTRACT_FROM = 0.8


class Option(NamedTuple):
    """One way to take a tag: a sort, and the `vector` of the words that go with it."""

    sort: str
    weight: float
    vector: Array


class Judge:
    """Judges tags, by the vocabularies in a glossary. It changes no project."""

    def __init__(self, glossary: Glossary, network: Network) -> None:
        self.glossary, self._network = glossary, network
        self._spaced = lru_cache(100_000)(lambda tag: spacing.spaced(tag, glossary))
        self._guess = lru_cache(100_000)(self.guess)

    def judge(self, tags: Sequence[str], rulings: Mapping[str, Ruling] = {}) -> list[Verdict]:
        """Judge the tags of one picture."""
        phrases = list(map(self._spaced, tags))
        vectors = {phrase: self.glossary.meaning.of_label(phrase) for phrase in phrases}
        whole = sum(vectors.values(), self.glossary.meaning.of_label(""))
        verdicts, names = [], {}
        for i, (tag, phrase) in enumerate(zip(tags, phrases, strict=True)):
            others = unit(whole - vectors[phrase] + self.glossary.meaning.of_label(words.qualifier(tag)))
            ruling = rulings.get(tag_key(tag))
            sort, chance, reason = self._sort(tag, others, is_visible=bool(ruling and ruling.role == DEPICTS))
            concepts = tag_links.concepts(tag, phrase, sort, partial(self.sway, others=others), self.glossary)
            label = _label(tag, phrase, sort)
            verdict = Verdict(tag, sort.is_visible, sort.role, reason, chance, label, sort.kind, *concepts)
            verdicts.append(ruling.applied(verdict) if ruling else verdict)
            if sort.is_named:
                names[i] = verdicts[i]
        named = dict(zip(names, tag_links.named(list(names.values()), self.glossary), strict=True))
        return [named.get(i, verdict) for i, verdict in enumerate(verdicts)]

    def is_abstract(self, label: str, sense: Sense | None) -> bool:
        """Tell whether some words from prose surely name an abstraction, a time or an occasion."""
        phrase = words.fold_label(label)
        is_thing = sense and (name := sorts.of_sense(sense)) and SORTS[name].is_visible
        if is_thing or sorts.as_listed(phrase) in sorts.ambiguous():
            return False
        shares, _ = self._shares(phrase, self.glossary.meaning.of_label(""))
        return sum(shares.get(name, 0) for name in _ABSTRACT) >= _ABSTRACT_FROM

    def _sort(self, tag: str, others: Array, *, is_visible: bool) -> tuple[Sort, float, str]:
        """Give the likeliest sort, the chance that the tag names something visible, and the reason."""
        shares, grounds = self._shares(tag, others)
        chance = sum(share for name, share in shares.items() if SORTS[name].is_visible)
        side = [name for name in shares if SORTS[name].is_visible == (is_visible or chance > 0.5)]
        sort = SORTS[max(side, key=shares.__getitem__, default="thing")]
        if not sort.is_visible and sort.kind and sort.name in grounds and shares[sort.name] < _ROLE_FROM * (1 - chance):
            return _UNCLEAR, chance, _UNCLEAR.reason
        return sort, chance, sort.reason + grounds.get(sort.name, "")

    def _shares(self, tag: str, others: Array) -> tuple[dict[str, float], dict[str, str]]:
        """Give each sort's share, and for those that are not simply listed, the grounds for it."""
        phrase, is_run_together = self._spaced(tag), " " not in words.fold(tag)
        if options := self.listed(phrase):
            shares = {option.sort: option.weight * self.sway(option.vector, others) for option in options}
            grounds = {option.sort: ", to judge by the other tags" for option in options[1:]}
            grounds |= {option.sort: ", in its usual sense" for option in options[:1] if options[1:]}
            return _shared(shares), grounds
        senses = tag_links.senses(phrase, self.glossary)
        if not senses and (not phrase or any(map(str.isdigit, phrase.split()[-1])) or _is_model(phrase)):
            return {"code": 1}, {}
        shares, grounds = dict(self._guess(phrase)), dict.fromkeys(SORTS, ", to judge by its meaning")
        weights = _shared({i: LATER_SENSE**i * self.sway(sense.vector, others) for i, sense in enumerate(senses)})
        support: dict[str, float] = {}
        for i, sense in reversed(list(enumerate(senses))):
            if name := sorts.of_sense(sense):
                support[name] = support.get(name, 0) + weights[i]
                grounds[name] = f", by its place in {sense.concept.vocabulary.upper()}"
        for name, why in ({} if support else self._by_wording(phrase, is_run_together=is_run_together)).items():
            support[name], grounds[name] = 1, why
        if not senses and " " not in phrase and _GENERAL.intersection(self.glossary.vocabularies.names):
            shares = {name: share * (_UNKNOWN if SORTS[name].is_visible else 1) for name, share in shares.items()}
        for name, weight in support.items():
            shares[name] = (shares.get(name, 0) + _DOUBT * weight) * (1 + _SUPPORT * weight)
        return _shared(shares), grounds

    def listed(self, phrase: str) -> list[Option]:
        """Give the sorts that the shipped lists allow, the usual one first."""
        listed, vector = sorts.as_listed(phrase), self.glossary.meaning.of_label
        senses = sorts.ambiguous().get(listed) or ({sorts.listed()[listed]: ""} if listed else {})
        return [Option(name, LATER_SENSE**i, vector(cues)) for i, (name, cues) in enumerate(senses.items())]

    def guess(self, phrase: str) -> dict[str, float]:
        """Give each sort's share by meaning alone."""
        shares = self._network.shares(features(phrase, self.glossary.meaning)[None])[0]
        return dict(zip(self._network.outputs, shares.tolist(), strict=True))

    def sway(self, vector: Array, others: Array) -> float:
        return math.exp(_SWAY * max(float(vector @ others) - _BY_CHANCE, 0))

    def _by_wording(self, phrase: str, *, is_run_together: bool) -> dict[str, str]:
        """Find the sorts that a name or a phrase suggests, where no hierarchy has it."""
        parts = phrase.split()
        is_place = any(place.fullness >= _WELL_KNOWN_FROM for place in places.places_called(phrase, self.glossary))
        if phrase in lexicon.artists():
            return {"artist": ""}
        if len(parts) == 1:
            return {"place": ""} if is_place else {}
        at = next((i for i, part in enumerate(parts[1:]) if part in _LINKS), len(parts) - 1)
        head, rest = parts[at], " ".join(part for part in parts[:at] + parts[at + 1 :] if part not in _LINKS)
        is_named = parts[0] in SAINTS or self._usual(rest) in ("place", "person", "artist", "character", "building")
        if words.stem(head) in _BUILDINGS and is_named:
            return {"building": ""}
        if parts[0] in _PLACE_OPENINGS and self._usual(" ".join(parts[1:])) not in ("thing", "being"):
            return {"place": ""}
        if words.stem(head) in _PLACE_ENDINGS and is_named:
            return {"place": ""}
        if parts[0] in _HOLY:
            return {"character": ""} | ({"place": ""} if is_place else {})
        if is_place and not all(map(sorts.as_listed, parts)):  # somewhere there is an Old Church
            return {"place": ""}
        if any(option.sort == "remark" for part in parts for option in self.listed(part)[:1]):
            return {"remark": ""}
        if is_run_together and len(parts) > 2:  # a slogan, whose last word says little
            return {"remark": ""}
        return {self._usual(head): f", to judge by “{head}”"}

    def _usual(self, phrase: str) -> str:
        shares = {option.sort: option.weight for option in self.listed(phrase)} or self._guess(phrase)
        return max(shares, key=shares.__getitem__)


def features(phrase: str, meaning: Meaning) -> Array:
    return np.concatenate([meaning.of_whole(phrase), 0.5 * label_features(phrase, meaning)])


def _shared(weights: dict[Key, float]) -> dict[Key, float]:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def _is_model(phrase: str) -> bool:
    """Tell "50mm lens" and "365 days" from "2 dogs"."""
    first = phrase.split()[0]
    return any(map(str.isdigit, first)) and len(first) > 1


def _label(tag: str, phrase: str, sort: Sort) -> str:
    """Word a local term as its tag does, with any spaces that were missing, and a name with its capitals."""
    label = phrase if phrase.count(" ") > words.fold(tag).count(" ") else words.tidy(tag.replace("_", " "))
    label = label.lstrip("#") or tag
    if (sort.is_named or sort.kind == "Culture") and label.islower():
        return " ".join(part if part in _LINKS else part[:1].upper() + part[1:] for part in label.split())
    return label
