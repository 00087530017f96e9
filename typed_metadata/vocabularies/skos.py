"""Reading concepts from SKOS files of any size: plain SKOS, SKOS-XL and Getty's own layout.

A concept's statements may lie anywhere in a file, so they are sorted in a scratch database, not in memory.
"""

import gzip
import re
import sqlite3
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import IO, Any

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from ..errors import InputError
from ..progress import Progress
from ..records import Concept
from ..words import tidy
from .published import publisher

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_GVP = "http://vocab.getty.edu/ontology#"
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_FACTS = {
    _RDF + "type": "type",
    _GVP + "prefLabelGVP": "heading",
    _SKOS + "prefLabel": "preferred",
    _XL + "prefLabel": "preferred",
    _SKOS + "altLabel": "variant",
    _SKOS + "hiddenLabel": "variant",
    _XL + "altLabel": "variant",
    "http://www.w3.org/2000/01/rdf-schema#label": "name",
    _SKOS + "scopeNote": "note",
    _SKOS + "definition": "note",
    _XL + "literalForm": "text",
    _RDF + "value": "text",
    _GVP + "broaderPreferred": "parent",
    _SKOS + "broader": "broader",
    _GVP + "broaderNonPreferred": "broader",
    _SKOS + "narrower": "narrower",
    _GVP + "broaderExtended": "ancestor",
    "http://schema.org/containedInPlace": "ancestor",
    "http://xmlns.com/foaf/0.1/focus": "focus",
    _GVP + "biographyPreferred": "biography",
    "http://schema.org/description": "details",
    _GVP + "parentString": "whereabouts",
    _GVP + "estStart": "born",
    _GVP + "estEnd": "died",
    _GVP + "placeTypePreferred": "place_type",
    "http://purl.org/dc/terms/source": "source",
    _SKOS + "exactMatch": "match",
    _SKOS + "closeMatch": "match",
    "http://www.w3.org/2002/07/owl#deprecated": "retired",
}
_FORMS = {
    _GVP + "PersonConcept": "person",
    _GVP + "GroupConcept": "group",
    _GVP + "GuideTerm": "guide",
    _GVP + "Hierarchy": "guide",
    _GVP + "Facet": "guide",
    _SKOS + "Collection": "guide",
}
_NO_CONCEPTS = {_SKOS + "ConceptScheme", _GVP + "ObsoleteSubject", "http://www.loc.gov/mads/rdf/v1#DeprecatedAuthority"}
_SYNTAXES = {
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    **dict.fromkeys((".ttl", ".n3"), RdfFormat.TURTLE),
    **dict.fromkeys((".rdf", ".xml", ".owl", ".skos"), RdfFormat.RDF_XML),
    **dict.fromkeys((".jsonld", ".json"), RdfFormat.JSON_LD),
}
# Brings onto each concept what is said of its label nodes, its note nodes, and the person or place behind it.
_GATHER = """
CREATE INDEX by_subject ON facts (subject);
INSERT INTO facts SELECT value, 'broader', subject, NULL FROM facts WHERE fact = 'narrower';
INSERT INTO facts SELECT a.subject, a.fact, b.value, b.language FROM facts a JOIN facts b ON b.subject = a.value
    WHERE a.language IS NULL AND a.fact IN ('heading', 'preferred', 'variant', 'note') AND b.fact = 'text';
INSERT INTO facts SELECT a.subject, b.fact, b.value, b.language FROM facts a JOIN facts b ON b.subject = a.value
    WHERE a.fact = 'biography' AND b.fact IN ('details', 'born', 'died');
INSERT INTO facts SELECT a.subject, b.fact, b.value, b.language FROM facts a JOIN facts b ON b.subject = a.value
    WHERE a.fact = 'focus' AND b.fact IN ('details', 'born', 'died');
"""

Facts = defaultdict[str, list[tuple[str, str]]]


def read(path: Path, name: str, progress: Progress) -> Iterator[tuple[Concept, set[str]]]:
    """Give each concept of a file, with those of its labels that are not looked for in English prose."""
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE facts (subject, fact, value, language)")
        scratch.executemany("INSERT INTO facts VALUES (?, ?, ?, ?)", _facts(path, progress))
        scratch.executescript(_GATHER)
        for subject, rows in groupby(scratch.execute("SELECT * FROM facts ORDER BY subject"), itemgetter(0)):
            texts: Facts = defaultdict(list)
            links = defaultdict(list)
            for _, fact, value, language in rows:
                if language is None:
                    links[fact].append(value)
                else:
                    texts[fact].append((value, language))
            if ":" in subject and (entry := _entry(subject, name, texts, links)):
                yield entry


def _facts(path: Path, progress: Progress) -> Iterator[tuple[str, str, str, str | None]]:
    """Give the statements that matter. The language is "" for untagged text, and None for a link."""
    size = path.stat().st_size
    try:
        with path.open("rb") as file:
            for member, stream in _members(path.name, file):
                statements = parse(stream, _syntax(member), base_iri=path.resolve().as_uri())
                for count, statement in enumerate(statements):
                    if fact := _FACTS.get(statement.predicate.value):
                        value: Any = statement.object
                        language = (value.language or "") if type(value) is Literal else None
                        if type(statement.subject) is NamedNode or fact == "text":
                            yield statement.subject.value, fact, value.value, language
                    if count % 20_000 == 0:
                        progress(f"Reading {path.name}", file.tell(), size)
    except (SyntaxError, EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise InputError(f"{path} cannot be read as SKOS: {cause}. Mend the file or fetch it again.") from error


def _members(name: str, file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    if name.lower().endswith(".zip"):
        with zipfile.ZipFile(file) as archive:
            for member in archive.namelist():
                if Path(member).suffix.lower() in _SYNTAXES and not member.startswith("__MACOSX"):
                    yield member, _past_mark(archive.open(member))
    elif name.lower().endswith(".gz"):
        yield name[:-3], _past_mark(gzip.open(file))  # noqa: SIM115
    else:
        yield name, _past_mark(file)


def _past_mark(stream: Any) -> Any:
    """Step over the byte-order mark that Windows editors write, which RDF parsers refuse."""
    if stream.peek(3).startswith(b"\xef\xbb\xbf"):
        stream.read(3)
    return stream


def _syntax(name: str) -> RdfFormat:
    if syntax := _SYNTAXES.get(Path(name).suffix.lower()):
        return syntax
    raise InputError(f"{name} is not named like a SKOS file. Give one of {', '.join(_SYNTAXES)}, also as .gz or .zip.")


def _entry(uri: str, name: str, texts: Facts, links: dict[str, list[str]]) -> tuple[Concept, set[str]] | None:
    types = links["type"]
    headings = texts["heading"] + texts["preferred"] or (texts["name"] if _SKOS + "Concept" in types else [])
    label = _best(headings)
    if not label or not _NO_CONCEPTS.isdisjoint(types) or _best(texts["retired"]) in ("true", "1"):
        return None
    vocabulary = publisher(uri) or name
    default_form = {"tgn": "place", "ulan": "person"}.get(vocabulary, "concept")
    form = next((_FORMS[each] for each in types if each in _FORMS), default_form)
    labels = [(tidy(text), language) for text, language in headings + texts["variant"]]
    in_prose = {label} | {text for text, language in labels if form != "concept" or _rank(language) < 2}
    variants = tuple(dict.fromkeys(text for text, _ in labels if text and text != label))
    concept = Concept(
        uri,
        label,
        vocabulary,
        form,
        parents=tuple(dict.fromkeys(links["parent"] + links["broader"] or links["ancestor"][:1])),
        variants=variants,
        note=_best(texts["note"]),
        details=_best(texts["details"] or (texts["whereabouts"] if form == "place" else [])),
        born=_year(texts["born"]),
        died=_year(texts["died"]),
        place_type="".join(links["place_type"][:1]),
        matches=tuple(links["match"]),
        fullness=len(labels) + sum(map(len, links.values())) + len(texts["born"] + texts["died"] + texts["source"]),
    )
    return concept, set(variants) - in_prose


def _rank(language: str) -> int:
    return 0 if language.partition("-")[0] == "en" else 2 if language else 1


def _best(texts: list[tuple[str, str]]) -> str:
    """Choose English, then untagged text, then any."""
    return tidy(min(texts, key=lambda text: _rank(text[1]))[0]) if texts else ""


def _year(texts: list[tuple[str, str]]) -> int | None:
    found = re.match(r"-?\d{1,4}", _best(texts))
    return int(found[0]) if found else None
