"""Making concepts of facts, whether these were laid out as plain SKOS, as SKOS-XL, in Getty's model or in MADS."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..progress import Progress, silent
from ..records import Concept, language_rank
from ..words import tidy
from .facts import Facts, Scratch, iri
from .published import publisher

FACET, RETIRED = "facet", "retired"
_FORMS = {
    iri("gvp:PersonConcept"): "person",
    iri("gvp:GroupConcept"): "group",
    **dict.fromkeys(map(iri, ("gvp:AdminPlaceConcept", "gvp:PhysPlaceConcept", "gvp:PhysAdminPlaceConcept")), "place"),
    **dict.fromkeys(map(iri, ("gvp:GuideTerm", "gvp:Hierarchy", "gvp:Facet", "skos:Collection")), "guide"),
}
_NAME_FORMS = {
    iri("mads:PersonalName"): "person",
    iri("mads:Geographic"): "place",
    **dict.fromkeys(map(iri, ("mads:CorporateName", "mads:ConferenceName", "mads:FamilyName")), "group"),
    **dict.fromkeys(map(iri, ("mads:Title", "mads:NameTitle")), "concept"),
}
_USUAL_FORMS = {"tgn": "place", "ulan": "person", "lcnaf": "person"}
_CONCEPT, _FACET, _SCHEME = map(iri, ("skos:Concept", "gvp:Facet", "skos:ConceptScheme"))
_RETIRED = {iri("gvp:ObsoleteSubject"), iri("mads:DeprecatedAuthority")}
_LIFE = re.compile(r", (\d{3,4})\??-(\d{3,4})?")


class Entry(NamedTuple):
    """A concept on its way into an index. A retired one has its successors, if any, as its parents."""

    concept: Concept
    standing: str = ""


class Entries:
    """The entries in a scratch file. Once they are read, `licence` is the first that was named."""

    def __init__(self, scratch: Scratch, name: str, progress: Progress = silent) -> None:
        self._scratch, self._name, self._progress = scratch, name, progress
        self.licence = ""

    def __iter__(self) -> Iterator[Entry]:
        done, total = 0, len(self._scratch)
        for count, (subject, facts, length) in enumerate(self._scratch):
            done += length
            if not count % 5000:
                self._progress(f"Indexing {self._name}", done, total)
            if not self.licence and "licence" in facts.links:
                self.licence = facts.links["licence"][0]
            if ":" in subject and (entry := self._entry(subject, facts)):
                yield entry

    def _entry(self, uri: str, facts: Facts) -> Entry | None:
        texts, links = facts.texts, facts.links
        for fact in links.keys() & ("heading", "preferred", "variant", "note"):
            texts[fact] += [text for node in links.pop(fact) for text in self._scratch.about(node).texts["text"]]
        types = links["type"]
        headings = texts["heading"] + texts["preferred"] or (texts["name"] if _CONCEPT in types else [])
        # LC's SKOS files keep a cancelled heading as a bare label, with "see also" links to the new ones.
        is_cancelled = not headings and texts["text"] and uri.startswith("http://id.loc.gov/")
        if (
            is_cancelled
            or "successor" in links
            or _RETIRED.intersection(types)
            or _best(texts, "retired") in ("true", "1")
        ):
            label = _first(headings + texts["name"] + texts["text"])
            successors = links["successor"] or (links["see"] if is_cancelled else [])
            return Entry(Concept(uri, label, publisher(uri) or self._name, parents=tuple(successors)), RETIRED)
        if not (label := _first(headings)) or _SCHEME in types:
            return None
        for node in links["focus"]:  # the person or place behind the concept
            thing = self._scratch.about(node)
            for part in (thing, *map(self._scratch.about, thing.links["biography"])):
                for fact in part.texts.keys() & ("details", "born", "died", "latitude", "longitude"):
                    texts[fact] += part.texts[fact]
        concept = _concept(uri, label, publisher(uri) or self._name, headings + texts["variant"], facts)
        return Entry(concept, FACET if _FACET in types else "")


def _concept(uri: str, label: str, vocabulary: str, labels: list[tuple[str, str]], facts: Facts) -> Concept:
    texts, links = facts.texts, facts.links
    forms = _FORMS | _NAME_FORMS if vocabulary == "lcnaf" else _FORMS  # LCSH's names are subjects like its others
    form = next((forms[each] for each in links["type"] if each in forms), _USUAL_FORMS.get(vocabulary, "concept"))
    languages = {label: "und"}
    for text, language in labels:
        if (text := tidy(text)) and language_rank(language) <= language_rank(languages.get(text, "und")):
            languages[text] = language
    parents = dict.fromkeys(links["parent"] + links["broader"] or links["ancestor"][:1])
    matches = tuple(dict.fromkeys(match for match in links["match"] if match != uri))
    details, born, died, point = _best(texts, "details"), _year(texts, "born"), _year(texts, "died"), None
    if form == "place":
        details = details or max((tidy(text) for text, _ in texts["whereabouts"]), key=len, default="")
        point = _point(_best(texts, "latitude"), _best(texts, "longitude"))
        born = died = None
    elif form == "person":
        nationality = _best(texts, "nationality")
        details = details if nationality in details else f"{nationality}, {details}".rstrip(", ")
        if born is None and (life := _LIFE.search(label)):
            born, died = int(life[1]), int(life[2]) if life[2] else None
    counted = len(languages) + min(len(links["type"]), 2) + len(parents) + len(matches) + len(links["place_type"][:1])
    return Concept(
        uri,
        label,
        vocabulary,
        form,
        parents=tuple(parents),
        variants=tuple(languages)[1:],
        note=_best(texts, "note"),
        details=details,
        born=born,
        died=died,
        place_type="".join(links["place_type"][:1]),
        matches=matches,
        fullness=counted + (born is not None) + (died is not None) + len(texts["source"]) + len(links["parent"]),
        languages=tuple(languages.values()),
        coordinates=point,
        notation=_best(texts, "notation"),
    )


def _first(texts: list[tuple[str, str]]) -> str:
    """Choose English, then untagged text, then any."""
    return tidy(min(texts, key=lambda text: language_rank(text[1]))[0]) if texts else ""


def _best(texts: dict[str, list[tuple[str, str]]], fact: str) -> str:
    return _first(texts[fact]) if fact in texts else ""


def _year(texts: dict[str, list[tuple[str, str]]], fact: str) -> int | None:
    found = fact in texts and re.match(r"-?\d{1,4}", _best(texts, fact))
    return int(found[0]) if found and abs(int(found[0])) != 9999 else None  # Getty's sign of an open end


def _point(latitude: str, longitude: str) -> tuple[float, float] | None:
    is_point = all(re.fullmatch(r"[+-]?(?:\d{0,3}\.\d+|\d{1,3})", degrees) for degrees in (latitude, longitude))
    return (float(latitude), float(longitude)) if is_point else None
