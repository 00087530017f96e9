"""Records that came as VRA Core: they keep all that they had, and gain what they lack."""

import re
from collections import Counter
from collections.abc import Iterable

from typed_metadata import words
from typed_metadata.reading.markup import text
from typed_metadata.reading.records.fields import plain, uri_of
from typed_metadata.records import ALT_TEXT, CAPTION, UNREVIEWED, Image, Work

from .elements import Element, element, parsed
from .shipment import Shipment

NAMESPACE = "http://www.vraweb.org/vracore4.htm"


class Imported:
    """The imported records of a shipment. An id changes only if XML forbids it, or another file has it too."""

    def __init__(self, shipment: Shipment) -> None:
        self._shipment = shipment
        self._ids: dict[tuple[int, str], str] = {}
        self._taken: set[str] = set()
        self._uses: Counter[str] = Counter()
        wanted = None if shipment.keys is None else set(shipment.keys)
        few = wanted is not None and len(wanted) < 100
        for work in shipment.project.works(shipment.keys) if few else shipment.project.records_in("vra"):
            for record in _originals(work) if wanted is None or work.key in wanted else ():
                self._note(work, record.get("id", ""))

    def __bool__(self) -> bool:
        return bool(self._ids)

    def _note(self, work: Work, id: str) -> None:
        if known := self._ids.get(place := (work.source, id or f" {work.key}")):
            self._uses[known] += bool(id)
        else:
            mended = re.sub(r"^(?![A-Za-z_])", "_", re.sub(r"[^\w.-]", "_", id or f"w_{work.key}", flags=re.ASCII))
            self._ids[place] = new = self.unused(mended)
            self._taken.add(new)

    def unused(self, id: str) -> str:
        while id in self._taken:
            id = f"{id}_{words.digest(id)}"
        return id

    def is_due(self, record: Element, work: Work) -> bool:
        """An image that several works share is written once, with the last."""
        if self._uses.get(id := record.get("id", "")):
            self._uses[id] -= 1
            return False
        return True

    def records(self, work: Work) -> list[Element]:
        """Give a work's own record and then those of its images, with every relation leading somewhere."""
        records = [self._shipment.unquoted(record, work) for record in _originals(work)]
        withdrawn = {term.uri or term.label for term in self._shipment.withdrawn(work)} if records else set()
        for place, record in enumerate(records):
            _drop_earlier(record, withdrawn)
            if (id := record.get("id", "")) or not place:
                record.set("id", new := self._ids.get((work.source, id or f" {work.key}"), id))
                if id and new != id and not record.get("refid"):
                    record.set("refid", id)
            for relation in record.iterfind(".//*[@relids]"):
                self._resolve(relation, work.source)
        return records

    def _resolve(self, relation: Element, source: int) -> None:
        """`relids` must lead somewhere, so a record that is not in the export is named in `refid` or the text."""
        targets = str(relation.attrib.pop("relids", "")).split()
        if found := [self._ids[source, id] for id in targets if (source, id) in self._ids]:
            relation.set("relids", " ".join(found))
        if absent := " ".join(id for id in targets if (source, id) not in self._ids):
            if not relation.get("refid"):
                relation.set("refid", absent)
            elif relation.get("refid") != absent:
                relation.text = f"{relation.text or ''} [{absent}]".strip()


def _originals(work: Work) -> list[Element]:
    return [parsed(value, NAMESPACE) for name, value in work.original if name == "vra" and value.startswith("<")]


def _drop_earlier(record: Element, withdrawn: set[str]) -> None:
    """Take out what an earlier export put in: its proposals and captions, and terms that were taken back."""
    for group in list(record):
        for entry in [entry for entry in group if entry.tag not in ("display", "notes")]:
            term = entry[0] if len(entry) else entry
            if term.get("source") in (UNREVIEWED, CAPTION, ALT_TEXT) or (
                term.get("vocab") and term.get("href", text(term)) in withdrawn
            ):
                group.remove(entry)
                if group.find(str(entry.tag)) is None:  # a set needs an entry
                    group.append(element(str(entry.tag))) if len(group) else record.remove(group)


def is_of(record: Element, image: Image) -> bool:
    return record.tag == "image" and image.source in (record.get(name, "").strip() for name in ("href", "refid", "id"))


def extend(old: Element, entries: Iterable[Element]) -> None:
    """Add to a set the entries that it lacks. A term that it has without a link gains the link."""
    for entry in entries:
        if entry.tag in ("date", "title", "description", "source", "textref"):
            is_there = entry.tag == "date" or words.fold(text(entry)) in words.fold(
                plain(" ".join(map(str, old.itertext())))
            )
            entry.attrib.pop("pref", "")
        else:
            is_there = entry.tag != "relation" and _has(old, entry if not len(entry) else entry[0])
        if not is_there or entry.get("source") in (CAPTION, ALT_TEXT):
            old.append(entry)


def _has(old: Element, term: Element) -> bool:
    for other in old.iter(str(term.tag)):
        uri = uri_of(other.get("vocab"), other.get("refid")) or uri_of("", other.get("href"))
        if uri and uri == term.get("href"):
            return True
        if not uri and words.label_key(text(other)) == words.label_key(text(term)):
            if term.get("href") and not term.get("source") and not any(map(other.get, ("vocab", "refid", "href"))):
                other.attrib.update({name: value for name, value in term.items() if name != "type"})
            if not term.get("href") or other.get("href") or words.fold(text(other)) == words.fold(text(term)):
                return True
    return False
