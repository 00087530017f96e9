"""Sheets that Omeka S, CONTENTdm and CollectionBuilder take in as they are."""

import re
from collections.abc import Iterable, Iterator
from mimetypes import MimeTypes
from typing import BinaryIO

from typed_metadata import InputError, words
from typed_metadata.addresses import as_uri
from typed_metadata.reading.source import is_unpacked
from typed_metadata.records import Image, Term, Work

from . import fields, table
from .packing import Names
from .shipment import Shipment
from .table import listed

Row = dict[str, str]

_OMEKA_LABELS = {"spatial": "Spatial Coverage", "temporal": "Temporal Coverage"}
_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|]')


def file_of(image: Image) -> str:
    """Give an image's address, or its file: as the catalog has it, or for a book's, within the project's folder."""
    return as_uri(image.source) or (image.location if is_unpacked(image.location) else image.source)


def _bare(file: str) -> str:
    return re.split(r"[\\/]", file)[-1]


def terms_by_column(work: Work, headers: dict[str, str]) -> dict[str, list[Term]]:
    return fields.grouped(fields.settled(work) + fields.as_recorded(work), headers)


def unreviewed(work: Work, shipment: Shipment) -> Row:
    return {"unreviewed_terms": fields.unreviewed_note(work)} if shipment.include_proposed else {}


def as_table(rows: Iterable[Row]) -> Iterator[list[str]]:
    """The first row has every column. A later one may leave some out."""
    header: list[str] = []
    for row in rows:
        if not header:
            yield (header := list(row))
        yield [row.get(name, "") for name in header]


def _with_uris(work: Work, headers: dict[str, str], separator: str, pattern: str) -> Row:
    row = {}
    for header, terms in terms_by_column(work, headers).items():
        row[header] = listed((term.label for term in terms), separator)
        row[pattern.format(header)] = listed((t.uri or "" for t in terms), separator) * any(t.uri for t in terms)
    return row


def write_omeka(shipment: Shipment, stream: BinaryIO) -> None:
    """A column has one data type. Omeka knows a property by its name and by its label, so both columns map alone."""
    separator = shipment.separator or "|"
    headers = {role: f"dcterms:{name}" for role, name in fields.of("omeka").items()} | dict(shipment.headers)
    labels = {
        f"dcterms:{name}": f"Dublin Core:{_OMEKA_LABELS.get(name, name.title())}"
        for name in fields.of("omeka").values()
    }

    def row(work: Work) -> Row:
        own = {"dcterms:identifier": work.id, "dcterms:title": work.title, "dcterms:date": work.date}
        own["dcterms:description"] = "\n\n".join(fields.descriptions(work))
        own |= dict(zip(("dcterms:abstract", "alt_text"), fields.caption(work), strict=True))
        own |= fields.translated(work, shipment.languages, "dcterms:abstract@{}", "alt_text@{}")
        for header, terms in terms_by_column(work, headers).items():
            own[header] = listed((term.label for term in terms if not term.uri), separator)
            linked = (f"{term.uri} {term.label}" for term in terms if term.uri)
            own[labels.get(header, f"{header} URI")] = listed(linked, separator)
        return own | unreviewed(work, shipment) | {"media": listed(map(file_of, work.images), separator)}

    table.write_rows(as_table(map(row, shipment)), stream)


def write_contentdm(shipment: Shipment, stream: BinaryIO) -> None:
    """Tabs, no quoting, no last line break, and a row a file, which is named last."""
    headers, files = fields.of("contentdm") | dict(shipment.headers), dict[str, str]()
    if wrong := [header for header in headers.values() if _NOT_IN_NAMES.search(header)]:
        raise InputError(f'CONTENTdm allows none of \\ / : * ? " < > | in a field\'s name, as in "{wrong[0]}".')

    def name(file: str, work: Work) -> str:
        if as_uri(file):
            return file
        if _NOT_IN_NAMES.search(bare := _bare(file)) or table.as_text(bare) != bare:
            raise InputError(
                f'"{bare}", of {work.id}, cannot name a file in a sheet for CONTENTdm. Rename it, and import again.'
            )
        if (other := files.setdefault(bare.casefold(), file)) != file:
            raise InputError(f'CONTENTdm would take "{file}" and "{other}" for one file. Rename one, and import again.')
        return bare

    def rows(work: Work) -> list[Row]:
        own = {"Title": work.title or work.id, "Identifier": work.id, "Date": work.date}
        own |= {"Description": " ".join(fields.descriptions(work))}
        own |= dict(zip(("Caption", "Alt Text"), fields.caption(work), strict=True))
        own |= fields.translated(work, shipment.languages, "Caption ({})", "Alt Text ({})")
        own |= _with_uris(work, headers, shipment.separator or "; ", "{} URI") | unreviewed(work, shipment)
        return [own | {"File Name": file} for file in [name(file_of(image), work) for image in work.images] or [""]]

    for number, row in enumerate(as_table(row for work in shipment for row in rows(work))):
        cells = (re.sub(r'(?<![^\s(])"', "“", table.as_text(words.tidy(cell))).replace('"', "”") for cell in row)
        stream.write(b"\r\n" * bool(number) + "\t".join(cells).encode())


def write_collectionbuilder(shipment: Shipment, stream: BinaryIO) -> None:
    """A work with several images is a compound object, with a row for each."""
    headers, names, types = fields.of("collectionbuilder") | dict(shipment.headers), Names(r"[^\w-]|^-"), MimeTypes()

    def shown(images: list[Image], alt_text: str) -> Row:
        file = file_of(images[0]) if images else ""
        location = file if not file or as_uri(file) else f"/objects/{_bare(file)}"
        is_one = len(images) == 1
        return {
            "display_template": "image" if is_one else "compound_object" if images else "record",
            "format": (types.guess_type(location)[0] or "") * is_one,
            "object_location": location * is_one,
            "image_small": location,
            "image_thumb": location,
            "image_alt_text": alt_text * bool(images),
        }

    def rows(work: Work) -> Iterator[Row]:
        id, title = names(work.key.lower()), work.title or work.id
        own = {"objectid": id, "parentid": "", "title": title, "identifier": work.id, "date": work.date}
        caption, alt_text = fields.caption(work)
        own |= {"description": " ".join(fields.descriptions(work)), "caption": caption}
        own |= fields.translated(work, shipment.languages, "caption_{}", "image_alt_text_{}")
        own |= _with_uris(work, headers, shipment.separator or "; ", "{}_uri") | unreviewed(work, shipment)
        yield own | shown(work.images, alt_text or title)
        for number, image in enumerate(work.images if len(work.images) > 1 else (), 1):
            yield {"objectid": names(f"{id}_{number}"), "parentid": id, "title": title} | shown(
                [image], alt_text or title
            )

    table.write_rows(as_table(row for work in shipment for row in rows(work)), stream)
