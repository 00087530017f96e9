"""Telling what a sheet's columns hold, by their headers."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import ontology

from ... import words
from ...errors import InputError
from ..source import PICTURES

IGNORE = "ignore"
# For each field its headers, the likeliest first. Those after the bar must also have values that fit.
_HEADERS = {
    "id": "id, identifier, object id, objectid, ssid, record number, recordnumber, accession number"
    " | object number, accession no, inventory number, record id, work id, item id, refid, pid, identificatie",
    "title": "title, object title, work title, preferred title, title display, titel, titre, naam | name, object name",
    "creator": "creator, artist, maker, creator artist, artist maker, creator name, artist name, agent display, agent,"
    " artist display name, photographer, architect, author, kunstler, vervaardiger, auteur",
    "date": "date, dated, display date, date display, date creation, creation date, object date, date statement,"
    " date made, created, date created, year, datierung, datum gemaakt",
    "medium": "medium, material, material medium, material display, material technique, materials and techniques",
    "culture": "culture, country culture, cultural context, cultural context display, nationality",
    "image": "image, image url, media url, image file, filename, file name"
    " | file, image filename, image path, object location, primary image, thumbnail, picture, photo",
    "description": "description, text, public description, description display, abstract, summary, label text,"
    " catalogue entry, essay, commentary, beschreibung, beschrijving",
    "subjects": "subject, keyword, topic, subject topic, subject lc, subject term, subject heading,"
    " subject display, term, iconclass, icon class number, iconclass number, iconography, schlagwort",
    "tags": "tag, user tag, social tag, free tag, public tag, flickr tag",
    "workType": "work type, worktype, object type, classification, genre, object function, worktype display",
    "technique": "technique, technique display",
    "stylePeriod": "style period, style, period, style period display, movement",
    "depictedPerson": "subject name, sitter, person depicted, depicted person",
    "depictedPlace": "subject geographic, subject place, subject building name, place depicted, depicted place",
    "creationPlace": "place made, place of creation, place of origin, location creation site, creation place",
}
FIELDS = tuple(_HEADERS)
ROLES = FIELDS[FIELDS.index("workType") :]
_SINGLE = ("id", "title", "date")
_PLACES = {
    words.key(name).replace(" ", ""): (field, rank, is_doubtful)
    for field, listed in _HEADERS.items()
    for is_doubtful, names in enumerate(listed.split(" | "))
    for rank, name in enumerate(names.split(", "), 100 * is_doubtful)
}
_PREFIX = re.compile(r"^(?:(work)[_ ]|(image)_|(?:field|dc|dcterms|mods|vra)[_.:]|mods(?=[a-z])|\w+:(?=\w))", re.I)

Columns = dict[str, list[int]]


def added_header(role: str) -> str:
    """Name the column in which an export adds the terms of a role."""
    return f"Limner {ontology.model().roles[role].label.lower()}"


@lru_cache(1000)
def added_role(header: str) -> str:
    is_ours = words.fold(header).startswith("limner ")
    roles = ontology.model().roles if is_ours else ()
    return next((role for role in roles if words.fold(added_header(role)) == words.fold(header)), "")


@lru_cache(1000)
def uri_column(header: tuple[str, ...], of: str) -> int | None:
    """Find the column with the URIs of another's terms: "Subject URI" for "Subject"."""
    return next((i for i, cell in enumerate(header) if words.key(cell) == words.key(f"{of} URI")), None)


def _place(header: str) -> tuple[str, int, int] | None:
    """Look a header up as it is, and without what systems add: "Title[637073]", "dc:title", "WORK_Subject1"."""
    if added_role(header):
        return "subjects", 0, False
    cell = re.sub(r"\[\d+\]|#text$|\(s\)|(?i:titleInfo)", "", header.strip())
    prefix = _PREFIX.match(cell)
    forms = [cell, cell[prefix.end() :]] if prefix else [cell]
    for form in forms if "@" not in cell else ():
        if found := _PLACES.get(words.key(re.sub(r"\d+|(?<=[a-z])(?=[A-Z])", " ", form)).replace(" ", "")):
            is_of_image = prefix and prefix[2] and form != cell and found[0] != "image"  # the view's title, say
            return None if is_of_image else found
    return None


def recognised(header: Sequence[str], chosen: Mapping[str, str], sample: Sequence[Sequence[str]] = ()) -> Columns:
    """Find each field's columns. Those that the user has `chosen`, by header, go before the usual ones."""
    wanted = {words.fold(name): field for name, field in chosen.items()}
    found: dict[str, list[tuple[int, int]]] = {}
    for i, cell in enumerate(header):
        if field := wanted.get(words.fold(cell)):
            found.setdefault(field, []).append((-1, i))
        elif (place := _place(cell)) and _fits(place[0], bool(place[2]), [row[i] for row in sample if row[i].strip()]):
            found.setdefault(place[0], []).append((place[1], i))
    # A "name" alone says too little.
    if len(found) < 2 and [rank >= 100 for rank, _ in found.get("title", [])] == [True]:
        return {}
    columns = {}
    for field, own in found.items():
        best = min(rank for rank, _ in own if rank >= 0 or field in _SINGLE or all(rank < 0 for rank, _ in own))
        columns[field] = [i for rank, i in own if rank in (best, -1) or field in ("subjects", "tags", *ROLES)]
    return {field: own[:1] if field in _SINGLE else own for field, own in columns.items() if field != IGNORE}


def _fits(field: str, is_doubtful: bool, values: list[str]) -> bool:
    if field == "image" and values:
        suffixes = [found[0].lower() for value in values if (found := re.search(r"\.[a-zA-Z]\w{1,3}$", value.strip()))]
        has_addresses = any("://" in value for value in values)
        return has_addresses or any(suffix in PICTURES for suffix in suffixes) or not (suffixes or is_doubtful)
    return not (field == "id" and is_doubtful) or len(set(values)) == len(values)


def checked(chosen: Mapping[str, str]) -> dict[str, str]:
    """Spell the fields of a user's choices as Limner does."""
    known = {field.lower(): field for field in (*FIELDS, IGNORE)} | {"subject": "subjects", "": IGNORE}
    for header, field in chosen.items():
        if field.strip().lower() not in known:
            raise InputError(f'The column "{header}" cannot be "{field}". Choose from: {", ".join((*FIELDS, IGNORE))}.')
    return {header.strip(): known[field.strip().lower()] for header, field in chosen.items()}
