"""VRA Core 4 XML, valid under the strict schema: a work record for each work, and an image record for each view."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import BinaryIO

from typed_metadata import dates, words
from typed_metadata.addresses import as_uri
from typed_metadata.records import PROPOSED, UNREVIEWED, Term, Work
from typed_metadata.vocabularies.published import PUBLISHED, credited

from . import vra_imported
from .elements import XSI, Element, element, in_language, write_records
from .fields import FIELDS
from .shipment import Shipment
from .vra_imported import NAMESPACE, Imported

_AGENT_ROLES = {"creator": "creator", "relatedAgent": "related agent"}
_OF_GROUPS = {"personalName": "corporateName", "personal": "corporate"}


def write(shipment: Shipment, stream: BinaryIO) -> None:
    imported = Imported(shipment)
    schema = f"http://www.loc.gov/standards/vracore/{'vra' if imported else 'vra-strict'}.xsd"
    attributes = f'xmlns="{NAMESPACE}" {XSI}\n     xsi:schemaLocation="{NAMESPACE} {schema}"'
    write_records("vra", attributes, (each for work in shipment for each in _records(work, shipment, imported)), stream)


def _records(work: Work, shipment: Shipment, imported: Imported) -> Iterator[Element]:
    plain = re.sub(r"[^A-Za-z0-9_.-]", "_", work.key)
    name = plain if plain == work.key else f"{plain}_{words.digest(work.key)}"
    record, *views = imported.records(work) or [element("work", id=imported.unused(f"w_{name}"), refid=work.id)]
    terms = [term for term in work.terms if term.role in FIELDS]
    entries = [_term(term, shipment) for term in terms if not term.image] + list(_record(work))
    further = []
    for number, image in enumerate(work.images, 1):
        own = [_term(term, shipment) for term in terms if term.image and term.image == image.source]
        view = next((each for each in (*views, record) if vra_imported.is_of(each, image)), None)
        if view is None:
            id = imported.unused(f"i_{name}_{number}")
            further.append(view := element("image", id=id, refid=image.source, href=as_uri(image.source)))
            entries.append(element("relation", type="imageIs", relids=id))
            own.append(element("relation", type="imageOf", relids=record.get("id", ""), refid=work.id))
            own += [element("title", work.title, type="generalView")] if work.title else []
        _fill(view, own, {})
    displays = {"agent": work.creator, "culturalContext": work.culture, "date": work.date, "material": work.medium}
    _fill(record, entries, displays)
    yield from (each for each in (record, *views, *further) if imported.is_due(each, work))


def _fill(record: Element, entries: list[Element], displays: dict[str, str]) -> None:
    """Put entries in their sets. The schema's order of sets is the alphabet's, and each needs an entry."""
    sets = defaultdict(list)
    for entry in entries:
        sets[entry.tag].append(entry)
    present = {str(child.tag): child for child in record}
    for tag in sorted(sets.keys() | {tag for tag, text in displays.items() if text}):
        if (old := present.get(f"{tag}Set")) is not None:
            vra_imported.extend(old, sets[tag])
            continue
        display = displays.get(tag, "")
        own = sets[tag] or [element(tag, element("name", display) if tag == "agent" else display)]
        new = element(f"{tag}Set", *([element("display", display)] if display else []), *own)
        later = next((child for name, child in present.items() if name.endswith("Set") and name > f"{tag}Set"), None)
        record.append(new) if later is None else later.addprevious(new)


def _record(work: Work) -> Iterator[Element]:
    if work.title:
        yield element("title", work.title, pref="true")
    if work.date:
        circa = "true" * dates.is_approximate(work.date)
        ends = zip(("earliestDate", "latestDate"), dates.years(work.date) or (), strict=False)
        yield element("date", *(element(tag, str(year), circa=circa) for tag, year in ends), type="creation")
    prose = [passage for passage in work.passages if passage.kind != "title"]
    yield from (element("description", passage.text, source=passage.citation) for passage in prose if passage.text)
    for own in work.captions:
        for mark, text in own.parts.items():
            yield in_language(element("description", text, source=mark), own.language)
    cited = [passage.citation for passage in prose if not passage.text] + [
        *(work.caption.citations if work.caption else ())
    ]
    for citation in filter(None, dict.fromkeys(cited)):
        yield element("textref", element("name", citation, type="other"))
    for publication in credited(term.vocabulary for term in work.terms if term.role in FIELDS):
        name = element("name", publication.credit, type="electronic")
        yield element("source", name, element("refid", publication.namespace, type="URI"))


def _term(term: Term, shipment: Shipment) -> Element:
    link = {"source": UNREVIEWED if term.status == PROPOSED else "", "vocab": term.vocabulary, "href": term.uri or ""}
    if term.uri and (publication := PUBLISHED.get(term.vocabulary)):
        link |= {"vocab": publication.vra_name, "refid": term.uri.removeprefix(publication.namespace)}
    (outer, _, inner), kind = FIELDS[term.role]["vra"].partition("/"), FIELDS[term.role]["vra_type"]
    if not inner:
        return element(outer, term.label, **link)
    named = element(
        inner, term.label, type=_OF_GROUPS[kind] if kind in _OF_GROUPS and shipment.is_group(term) else kind, **link
    )
    role = [element("role", _AGENT_ROLES[term.role])] if outer == "agent" else []
    return element(outer, named, *role, type="creation" * (outer == "location"))
