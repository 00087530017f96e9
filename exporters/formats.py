"""The export formats, and which choices each of them takes."""

from collections.abc import Callable
from functools import partial
from typing import BinaryIO, NamedTuple

from pyoxigraph import RdfFormat

from . import (
    activity,
    dublin_core,
    dump,
    islandora,
    jsonl,
    linked_art,
    mods,
    presets,
    rdf,
    sheet,
    table,
    tei,
    vra,
    web_annotation,
)
from .shipment import Shipment


class Format(NamedTuple):
    """`choices` names the options that it takes. Unless told otherwise, it "cites" books, "quotes" them, or neither."""

    title: str
    suffix: str
    write: Callable[[Shipment, BinaryIO], None]
    choices: tuple[str, ...] = ("each",)
    quoting: str = "cites"


def _rdf(title: str, syntax: RdfFormat) -> Format:
    return Format(f"RDF ({title})", f".{syntax.file_extension}", partial(rdf.write, syntax=syntax), ("each", "profile"))


_COLUMNS = ("columns", "separator")
FORMATS = {
    "turtle": _rdf("Turtle", RdfFormat.TURTLE),
    "ntriples": _rdf("N-Triples", RdfFormat.N_TRIPLES),
    "jsonld": _rdf("JSON-LD", RdfFormat.JSON_LD),
    "rdfxml": _rdf("XML", RdfFormat.RDF_XML),
    "dump": Format("RDF with its ontology and VoID (ZIP)", ".zip", dump.write, ("profile",)),
    "vra": Format("VRA Core 4", ".xml", vra.write),
    "mods": Format("MODS", ".xml", mods.write),
    "dc": Format("Dublin Core", ".xml", dublin_core.write),
    "linked-art": Format("Linked Art", ".json", linked_art.write),
    "annotations": Format("Web Annotation", ".json", web_annotation.write),
    "sheet": Format("Your own spreadsheet, with the terms added", "", sheet.write, ("each", "file", *_COLUMNS), ""),
    "omeka": Format("Omeka S", ".csv", presets.write_omeka, ("each", *_COLUMNS)),
    "contentdm": Format("CONTENTdm", ".txt", presets.write_contentdm, ("each", *_COLUMNS)),
    "islandora": Format("Islandora Workbench (ZIP)", ".zip", islandora.write, _COLUMNS),
    "collectionbuilder": Format("CollectionBuilder", ".csv", presets.write_collectionbuilder, ("each", *_COLUMNS)),
    "tei": Format("Your TEI book, with terms and categories marked", ".xml", tei.write, ("file",), quoting="quotes"),
    "csv": Format("A list of the terms, a row a term (CSV)", ".csv", table.write),
    "jsonl": Format("JSON Lines", ".jsonl", jsonl.write, quoting="quotes"),
    "activity": Format("Reviewers’ activity, with names and times (CSV)", ".csv", activity.write, quoting=""),
}
