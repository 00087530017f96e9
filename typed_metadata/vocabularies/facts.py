"""What Limner keeps of a vocabulary's statements, and the scratch file in which they are sorted.

Every source gives the same facts. A concept's may lie anywhere in gigabytes, so they are not gathered in memory.
"""

import marshal
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "gvp": "http://vocab.getty.edu/ontology#",
    "luc": "http://www.ontotext.com/owlim/lucene#",
    "mads": "http://www.loc.gov/mads/rdf/v1#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wgs": "http://www.w3.org/2003/01/geo/wgs84_pos#",
    "xl": "http://www.w3.org/2008/05/skos-xl#",
}
PROPERTIES = {
    "type": "rdf:type",
    "heading": "gvp:prefLabelGVP mads:authoritativeLabel",
    "preferred": "skos:prefLabel xl:prefLabel",
    "variant": "skos:altLabel skos:hiddenLabel xl:altLabel mads:hasVariant",
    "name": "rdfs:label",
    "notation": "skos:notation",
    "note": "skos:scopeNote skos:definition mads:scopeNote mads:definitionNote",
    "text": "xl:literalForm rdf:value mads:variantLabel",
    "parent": "gvp:broaderPreferred",
    "broader": "skos:broader gvp:broaderNonPreferred mads:hasBroaderAuthority",
    "narrower": "skos:narrower",
    "ancestor": "gvp:broaderExtended schema:containedInPlace",
    "focus": "foaf:focus",
    "biography": "gvp:biographyPreferred",
    "details": "schema:description",
    "nationality": "schema:nationality",
    "whereabouts": "gvp:parentString gvp:parentStringAbbrev",
    "born": "gvp:estStart",
    "died": "gvp:estEnd",
    "place_type": "gvp:placeTypePreferred",
    "latitude": "wgs:lat",
    "longitude": "wgs:long",
    "source": "dcterms:source",
    "match": "skos:exactMatch skos:closeMatch mads:hasExactExternalAuthority mads:hasCloseExternalAuthority",
    "retired": "owl:deprecated",
    "successor": "dcterms:isReplacedBy mads:useInstead",
    "see": "rdfs:seeAlso",
    "licence": "dcterms:license",
}


def iri(name: str) -> str:
    prefix, _, local = name.partition(":")
    return PREFIXES[prefix] + local


FACTS = {iri(name): fact for fact, names in PROPERTIES.items() for name in names.split()}

Statement = tuple[str, str, str, str | None]
"""A subject, a fact, its value, and that value's language: "" for untagged text, and None for a link."""


class Facts:
    """What is said of one subject: by fact, the texts with their languages, and the links."""

    __slots__ = ("links", "texts")

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.texts: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self.links: defaultdict[str, list[str]] = defaultdict(list)
        for _, fact, value, language in statements:
            if language is None:
                self.links[fact].append(value)
            else:
                self.texts[fact].append((value, language))


class Scratch:
    """Statements on disk, to be read back by subject. With no path they last until it is closed."""

    def __init__(self, path: Path | str = "") -> None:
        self._database = sqlite3.connect(path)
        self._database.execute("CREATE TABLE IF NOT EXISTS runs (subject TEXT, statements BLOB)")
        self._database.execute("CREATE TABLE IF NOT EXISTS place (place BLOB)")

    def close(self) -> None:
        self._database.close()

    def add(self, statements: Iterable[Statement], place: Any = None) -> None:
        """Save statements, and with them the place that their source was read up to."""
        runs = ((subject, marshal.dumps(list(run))) for subject, run in groupby(statements, itemgetter(0)))
        with self._database:
            self._database.executemany("INSERT INTO runs VALUES (?, ?)", runs)
            self._database.execute("REPLACE INTO place (rowid, place) VALUES (1, ?)", (marshal.dumps(place),))

    @property
    def place(self) -> Any:
        row = self._database.execute("SELECT place FROM place").fetchone()
        return row and marshal.loads(row[0])

    def clear(self) -> None:
        self._database.executescript("DELETE FROM runs; DELETE FROM place")

    def about(self, subject: str) -> Facts:
        return _facts(self._database.execute("SELECT * FROM runs WHERE subject = ?", (subject,)))

    def __len__(self) -> int:
        return int(self._database.execute("SELECT ifnull(max(rowid), 0) FROM runs").fetchone()[0])

    def __iter__(self) -> Iterator[tuple[str, Facts, int]]:
        """Give each subject with its facts, and with how much of the scratch file's length they take."""
        self._database.execute("CREATE INDEX IF NOT EXISTS by_subject ON runs (subject)")
        for subject, group in groupby(self._database.execute("SELECT * FROM runs ORDER BY subject"), itemgetter(0)):
            yield subject, _facts(runs := list(group)), len(runs)


def _facts(runs: Iterable[tuple[str, bytes]]) -> Facts:
    return Facts(chain.from_iterable(marshal.loads(run) for _, run in runs))
