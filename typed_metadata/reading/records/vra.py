"""VRA Core 4: work records, each with the image records that are related to it."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ...records import ALT_TEXT, CAPTION, UNREVIEWED, Heading, Image, Work
from .. import markup
from ..markup import Element, text, texts
from ..source import PICTURES, Surroundings
from . import fields

_ROLES = {
    "worktypeSet/worktype": "workType",
    "materialSet/material": "material",
    "techniqueSet/technique": "technique",
    "stylePeriodSet/stylePeriod": "stylePeriod",
    "culturalContextSet/culturalContext": "culture",
    "locationSet/location[@type='creation']/name[1]": "creationPlace",
}
_SUBJECT_ROLES = {
    **dict.fromkeys(("personalName", "corporateName", "familyName"), "depictedPerson"),
    **dict.fromkeys(("geographicPlace", "builtworkPlace", "otherPlace"), "depictedPlace"),
    "descriptiveTopic": "depicts",
    "conceptTopic": "about",
    "iconographicTopic": "about",
}
_NOT_MAKERS = ("patron", "donor", "owner", "collector", "related", "sitter", "publisher", "client")


def works(path: Path, surroundings: Surroundings) -> Iterator[Work]:
    """An image may be tied to its work from either side, by id or by refid. One that has no work stands for it."""
    views: dict[str, tuple[Image | None, str]] = {}
    views_of: defaultdict[str, list[str]] = defaultdict(list)
    for number, (record, original) in enumerate(markup.records(path, ("image",))):
        name = record.get("id") or f" {number}"
        views[name] = _image(record, path, surroundings), original
        for relation in record.iterfind("relationSet/relation[@type='imageOf']"):
            for target in relation.get("relids", "").split() or [f"refid {relation.get('refid')}"]:
                views_of[target].append(name)
    unused = set(views)
    for record, original in markup.records(path, ("work", "collection")):
        related = record.iterfind("relationSet/relation[@type='imageIs']")
        names = [name for relation in related for name in relation.get("relids", "").split() if name in views]
        names = list(dict.fromkeys(names + views_of[record.get("id", "")] + views_of[f"refid {record.get('refid')}"]))
        work = _work(record, path, [image for name in names if (image := views[name][0])])
        work.original = [("vra", original), *(("vra", views[name][1]) for name in names)]
        unused.difference_update(names)
        yield work
    for number, (record, original) in enumerate(markup.records(path, ("image",)) if unused else ()):
        if (name := record.get("id") or f" {number}") in unused:
            work = _work(record, path, list(filter(None, views[name][:1])))
            work.original = [("vra", original)]
            yield work


def _image(record: Element, path: Path, surroundings: Surroundings) -> Image | None:
    href, refid = record.get("href", "").strip(), record.get("refid", "").strip()
    source = refid if refid.lower().endswith(PICTURES) and "://" not in href else href or refid or record.get("id")
    return surroundings.image(source, path.parent) if source else None


def _work(record: Element, path: Path, images: list[Image]) -> Work:
    def shown(name: str, inner: str = "") -> list[str]:
        return texts(record, f"{name}Set/display") or texts(record, f"{name}Set/{name}{inner}")

    agents = [agent for agent in record.iterfind("agentSet/agent") if text(agent.find("name"))]
    makers = [agent for agent in agents if not text(agent.find("role")).lower().startswith(_NOT_MAKERS)]
    dates = [text(record.find(f"dateSet/date/{end}Date")) for end in ("earliest", "latest")]
    values = {
        "title": texts(record, "titleSet/title[@pref='true']") or texts(record, "titleSet/title") or shown("title"),
        "creator": texts(record, "agentSet/display")
        or [f"{text(agent.find('attribution'))} {text(agent.find('name'))}" for agent in makers],
        "date": texts(record, "dateSet/display")
        or ["–".join(dict.fromkeys(_year(date) for date in dates if date.strip("0")))],
        "medium": shown("material"),
        "culture": shown("culturalContext"),
        "description": [
            each.text or ""
            for each in record.iterfind("descriptionSet/description")
            if text(each) and each.get("source") not in (CAPTION, ALT_TEXT)
        ]
        or texts(record, "descriptionSet/display"),
    }
    named = [(each, role) for place, role in _ROLES.items() for each in record.iterfind(place)]
    named += [
        (each, _SUBJECT_ROLES.get(each.get("type", ""), "")) for each in record.iterfind("subjectSet/subject/term")
    ]
    named += [
        (name, "creator" if agent in makers else "relatedAgent") for agent in agents for name in agent.iterfind("name")
    ]
    headings = [heading for each, role in named if (heading := _heading(each, role))]
    id, refid = record.get("id", ""), record.get("refid", "")
    is_ours = id.startswith("w_") and refid and not record.get("source") and _is_slug(id, refid)
    return fields.work(refid if is_ours or not id else id, values, path.name, images, headings)


def _is_slug(id: str, refid: str) -> bool:
    """Tell whether an XML id was made of the record's own number, as Limner's export makes it."""
    return "".join(filter(str.isalnum, id[2:])).startswith("".join(c for c in refid if c.isascii() and c.isalnum()))


def _year(date: str) -> str:
    return f"{date[1:].lstrip('0')} BCE" if date.startswith("-") else date


def _heading(element: Element, role: str) -> Heading | None:
    """A maker, material or culture without an identifier is read from the record's field, and linked there."""
    uri = fields.uri_of(element.get("vocab"), element.get("refid")) or fields.uri_of("", element.get("href"))
    is_in_field = role in ("creator", "material", "culture") and not uri and not element.get("vocab")
    return None if is_in_field or element.get("source") == UNREVIEWED else Heading(text(element), uri, role)
