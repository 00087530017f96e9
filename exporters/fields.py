"""Where each role goes in each format. The table is fields.csv, and the RDF properties are in the ontology.

`context` is in no field, so no record can take it for a subject.
"""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path

import ontology
from typed_metadata import InputError, words
from typed_metadata.records import CATALOGED, LOCAL, PROPOSED, UNREVIEWED, Term, Work

with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as _file:
    FIELDS: dict[str, dict[str, str]] = {row["role"]: row for row in csv.DictReader(_file)}
AS_RECORDED = {"creator": "creator", "material": "medium", "culture": "culture"}
_FROM = {"": "From: ", "de": "Quelle: "}


def of(format: str) -> dict[str, str]:
    """Give each role's field in a format."""
    return {role: row[format] for role, row in FIELDS.items()}


def chosen(columns: Mapping[str, str]) -> dict[str, str]:
    """Turn a user's choice, such as {"Subject": "depicts, about"}, into each role's header."""
    roles = {role.lower(): [role] for role in FIELDS}
    roles["subjects"] = [role for role in FIELDS if ontology.model().roles[role].is_subject]
    headers: dict[str, str] = {}
    for header, listed in columns.items():
        for name in map(str.strip, listed.lower().split(",")):
            if name not in roles or not words.fold(header):
                raise InputError(
                    f'The column "{header}" cannot hold "{name}". Choose from: subjects, {", ".join(FIELDS)}.'
                )
            headers |= dict.fromkeys(roles[name], words.tidy(header))
    return headers


def settled(work: Work) -> list[Term]:
    return [term for term in work.terms if term.role in FIELDS and term.status != PROPOSED]


def unreviewed(work: Work) -> list[Term]:
    return [term for term in work.terms if term.role in FIELDS and term.status == PROPOSED]


def unreviewed_note(work: Work) -> str:
    """List the unreviewed terms as one text, for a format that has no way to mark a term."""
    terms = (f"{term.label} [{term.role}]{f' {term.uri}' * bool(term.uri)}" for term in unreviewed(work))
    return f"{UNREVIEWED}: {listed}" if (listed := "; ".join(terms)) else ""


def as_recorded(work: Work) -> list[Term]:
    """Give what the record's creator, medium and culture say beyond its settled terms, as local terms."""
    found, terms = [], settled(work)
    for role, field in AS_RECORDED.items():
        own = [term for term in terms if term.role == role]
        said = {words.key(span.words) for term in own for span in term.evidence if span.field == field}
        said |= {words.label_key(term.label) for term in own}
        parts = filter(None, getattr(work, field).split("; "))
        found += [
            Term("", None, part, LOCAL, role, status=CATALOGED)
            for part in parts
            if said.isdisjoint([words.key(part), words.key(words.natural(part)) * ("(" not in part)])
        ]
    return found


def grouped(terms: Iterable[Term], fields: Mapping[str, str]) -> dict[str, list[Term]]:
    """Put terms in their fields, each concept once in a field."""
    groups: dict[str, dict[str, Term]] = {field: {} for field in fields.values()}
    for term in terms:
        groups[fields[term.role]].setdefault(term.uri or term.label, term)
    return {field: list(own.values()) for field, own in groups.items()}


def descriptions(work: Work) -> list[str]:
    """Give a work's prose as plain texts. A book's comes with its citation, or is only cited."""
    texts = (
        p.text
        if not (work.is_borrowed(p) and p.citation)
        else f"{p.text} ({p.citation})"
        if p.text
        else f"See: {p.citation}"
        for p in work.passages
        if p.kind != "title"
    )
    return list(dict.fromkeys(filter(None, texts)))


def caption(work: Work, language: str = "") -> tuple[str, str]:
    """Give the approved caption, with the books that it draws on, and the alt text, for a format with no more room.

    With a `language`, give their approved translations.
    """
    own = next((each for each in work.translations if each.language == language), None) if language else work.caption
    if not own:
        return "", ""
    borrowed = {passage.citation for passage in work.passages if work.is_borrowed(passage)}
    cited = "; ".join(citation for citation in own.citations if citation in borrowed)
    return own.text + f" ({_FROM.get(language, '')}{cited})" * bool(cited), own.alt_text


def captions(work: Work) -> list[tuple[str, str, str]]:
    """Give the mark, the text and the language of the caption and the alt text, and then of their translations."""
    return [
        (mark, text, own.language)
        for own in work.captions
        for mark, text in zip(own.parts, caption(work, "" if own is work.caption else own.language), strict=False)
    ]


def translated(work: Work, languages: Iterable[str], *headers: str) -> dict[str, str]:
    """Give the cells of the translated caption and alt text, under two headers with {} for the language's tag."""
    return {
        header.format(language): text
        for language in languages
        for header, text in zip(headers, caption(work, language), strict=True)
    }
