"""A ZIP for Islandora Workbench, with the starter site's fields: first sheets of terms, then one of the works.

Workbench gives a term its URI only in a `create_terms` task, and the works then find their terms by name.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import BinaryIO

from typed_metadata import dates
from typed_metadata.records import Term, Work

from . import fields, presets, table
from .packing import Names, zipped
from .presets import Row
from .shipment import Shipment

_LONGEST = 255
_VOCABULARIES = {
    "field_subject": "subject",
    "field_subjects_name": "person",
    "field_linked_agent": "person",
    "field_geographic_subject": "geo_location",
    "field_genre": "genre",
    "field_physical_form": "physical_form",
    "field_temporal_subject": "temporal_subjects",
}
_SOURCES = {"subject": ("aat", "lcsh", "tgm", "tgn"), "person": ("ulan", "lcnaf")}  # each has "other" too
_RELATORS = {"creator": "relators:cre:", "relatedAgent": "relators:asn:"}
_TRANSLATED = ("field_abstract_{}", "image_alt_text_{}")  # Workbench creates a node in one language


def write(shipment: Shipment, stream: BinaryIO) -> None:
    sheets = _Sheets(shipment)
    with zipped(stream) as member:

        def task(name: str, **settings: object) -> None:
            common = {"host": "https://islandora.example.org", "username": "admin", "input_dir": "."}
            settings = common | {"input_csv": f"{name}.csv", "subdelimiter": sheets.separator} | settings
            with member(f"{name}.yml") as file:
                file.write("".join(f"{key}: {json.dumps(value)}\n" for key, value in settings.items()).encode())

        with member("2-works.csv") as file:
            table.write_rows(presets.as_table(row for work in shipment for row in sheets.rows(work)), file)
        ignored = ["unreviewed_terms"] * shipment.include_proposed
        ignored += [header.format(language) for language in shipment.languages for header in _TRANSLATED]
        task("2-works", task="create", allow_adding_terms=True, allow_missing_files=True, ignore_csv_columns=ignored)
        for vocabulary, terms in sorted(sheets.terms.items()):
            with member(f"1-{vocabulary}.csv") as file:
                table.write_rows([("term_name", "field_authority_link"), *sorted(terms.values())], file)
            task(f"1-{vocabulary}", task="create_terms", vocab_id=vocabulary)


class _Sheets:
    def __init__(self, shipment: Shipment) -> None:
        self._shipment, self._ids, self.separator = shipment, Names(r"[^\w.-]|^-"), shipment.separator or "|"
        self.terms: defaultdict[str, dict[str, tuple[str, str]]] = defaultdict(dict)

    def rows(self, work: Work) -> Iterator[Row]:
        id, title, files = (
            self._ids(work.key),
            self._one(work.title or work.id),
            list(map(presets.file_of, work.images)),
        )
        short = title if len(title) < _LONGEST else f"{title[: _LONGEST - 2]}…"
        notes = [f"Date: {work.date}"] * bool(work.date and work.date != dates.edtf(work.date))
        row = {
            "id": id,
            "parent_id": "",
            "field_member_of": "",
            "field_weight": "",
            "file": files[0] if len(files) == 1 else "",
            "title": short,
            "field_full_title": title * (short != title),
            "field_model": "Compound Object" if len(files) > 1 else "Image",
            "field_local_identifier": self._one(work.id),
            "field_edtf_date_created": dates.edtf(work.date),
            "field_description": self._one("\n\n".join(fields.descriptions(work))),
            "field_abstract": self._one(fields.caption(work)[0]),
            "image_alt_text": fields.caption(work)[1],
            **fields.translated(work, self._shipment.languages, *_TRANSLATED),
        }
        # The record's own wording of a medium or a culture is no term, and would only clutter the site's vocabularies.
        recorded = fields.as_recorded(work)
        notes += [f"{fields.AS_RECORDED[t.role].title()}: {t.label}" for t in recorded if t.role != "creator"]
        terms = fields.settled(work) + [term for term in recorded if term.role == "creator"]
        for header, own in fields.grouped(terms, fields.of("islandora") | dict(self._shipment.headers)).items():
            row[header] = self.separator.join(map(self._reference, own))
        yield row | {"field_note": table.listed(notes, self.separator)} | presets.unreviewed(work, self._shipment)
        for number, file in enumerate(files if len(files) > 1 else (), 1):
            view = {"id": self._ids(f"{id}_{number}"), "parent_id": id, "field_weight": str(number), "file": file}
            yield view | {"title": short, "field_model": "Image", "image_alt_text": row["image_alt_text"]}

    def _one(self, value: str) -> str:
        return table.listed([value], self.separator)

    def _reference(self, term: Term) -> str:
        """Name a term within its Drupal vocabulary. A name has no colon, and tells one concept from all others."""
        if not (vocabulary := _VOCABULARIES.get(fields.FIELDS[term.role]["islandora"])):
            return self._one(term.label)[:_LONGEST]
        vocabulary = "corporate_body" if vocabulary == "person" and self._shipment.is_group(term) else vocabulary
        name = table.as_text(self._one(term.label).replace(":", ",").replace("%%", "%").lstrip("#"))[: _LONGEST - 40]
        if term.uri:
            source = term.vocabulary if term.vocabulary in _SOURCES.get(vocabulary, ()) else "other"
            link, known = f"{source}%%{term.uri}%%{name}", self.terms[vocabulary]
            if known.setdefault(name.casefold(), (name, link))[1] != link:
                name = f"{name} ({term.uri.replace(':', '/').rpartition('/')[2][:30]})"
                known[name.casefold()] = name, link
        return f"{_RELATORS.get(term.role, '')}{vocabulary}:{name}"
