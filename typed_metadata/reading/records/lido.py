"""LIDO records. Where one says a thing in several languages, English is taken."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...records import Heading, Work
from ...vocabularies.published import publisher
from .. import markup
from ..markup import Element, text, texts
from ..source import Surroundings
from . import fields

_MAKING = re.compile(r"(?i)creation|production|herstellung|vervaardiging|lido000(?:07|12)\b")
_NOT_MAKERS = re.compile(r"(?i)publisher|printer|uitgever|drukker|verleger|commission|owner")
_QUALIFIER = re.compile(r"(?i)attributed to|after|(?:workshop|circle|school|manner|follower) of|possibly")
_SUBJECTS = {"subjectConcept": "", "subjectActor/actor": "depictedPerson", "subjectPlace/place": "depictedPlace"}


def works(path: Path, surroundings: Surroundings) -> Iterator[Work]:
    for record, original in markup.records(path, ("lido",)):
        about = _english(record.findall("descriptiveMetadata"))[:1] or [record]
        events = [event for event in about[0].iter("event") if _MAKING.search(" ".join(texts(event, "eventType/*")))]
        titles = sorted(
            about[0].iterfind(".//titleSet/appellationValue"),
            key=lambda each: each.get("pref") in ("alternate", "alternative"),
        )
        values = {
            "title": _said(titles),
            "creator": [name for event in events for actor in event.iter("eventActor") if (name := _maker(actor))],
            "date": [_date(date) for event in events for date in event.iterfind("eventDate")],
            "medium": [
                medium for event in events for each in event.iter("eventMaterialsTech") for medium in _media(each)
            ],
            "culture": [_label(each) for event in events for each in event.iterfind("culture")],
            "description": [
                each.text or "" for each in _english(about[0].findall(".//objectDescriptionSet/descriptiveNoteValue"))
            ],
        }
        named = [(each, "workType") for each in about[0].iter("objectWorkType")]
        named += [
            (each, role) for place, role in _SUBJECTS.items() for each in about[0].iterfind(f".//subject/{place}")
        ]
        named += [(place, "creationPlace") for event in events for place in event.iterfind("eventPlace/place")]
        links = (link for each in record.iter("resourceSet") for link in texts(each, ".//linkResource")[:1])
        ids = [*texts(about[0], ".//repositorySet/workID"), *texts(record, ".//recordID"), *texts(record, "lidoRecID")]
        images = (surroundings.image(link, path.parent) for link in links)
        work = fields.work("".join(ids[:1]), values, path.name, images, (_heading(*each) for each in named))
        work.original = [("lido", original)]
        yield work


def _english(elements: list[Element]) -> list[Element]:
    return [each for each in elements if each.get("lang", "").startswith("en")] or elements


def _said(elements: list[Element]) -> list[str]:
    return list(filter(None, map(text, _english(elements))))


def _label(element: Element) -> str:
    """Give a concept's, a person's or a place's name, and not that of what it is part of."""
    names = [
        each for path in ("term", "nameActorSet/*", "namePlaceSet/*", ".//prefLabel") for each in element.iterfind(path)
    ]
    return "".join(_said([each for each in names if not each.get("pref", "").startswith("alt")] or names)[:1])


def _heading(element: Element, role: str) -> Heading:
    ids = (each for each in element if str(each.tag).endswith("ID"))
    uris = [fields.uri_of(each.get("source"), text(each)) for each in ids]
    return Heading(_label(element), next(filter(publisher, uris), ""), role)


def _maker(actor: Element) -> str:
    if (person := actor.find("actorInRole/actor")) is None:
        return text(actor.find("displayActorInRole"))
    if any(map(_NOT_MAKERS.search, texts(actor, "actorInRole/roleActor/term"))):
        return ""
    qualifiers = filter(_QUALIFIER.fullmatch, texts(actor, "actorInRole/attributionQualifierActor"))
    life = "–".join(date[:4] for date in texts(person, "vitalDatesActor/*"))
    return f"{next(qualifiers, '')} {_label(person)}{f' ({life})' * bool(life)}"


def _date(date: Element) -> str:
    return "".join(_said(date.findall("displayDate"))[:1]) or "–".join(texts(date, "date/*"))


def _media(element: Element) -> list[str]:
    return _said(element.findall("displayMaterialsTech"))[:1] or list(map(_label, element.iter("termMaterialsTech")))
