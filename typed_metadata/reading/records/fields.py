"""Making a work of a record's values, whatever format they came in."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence

from ... import words
from ...addresses import is_uri
from ...records import Heading, Image, Passage, Work
from ...vocabularies import published

_BLOCK_TAG = re.compile(
    r"(?:</?(?:p|div|li|ul|ol|h\d|hr|blockquote|tr|table|tbody|thead)(?:\s[^<>]*)?/?>|(?:<br\b[^<>]*>\s*){2,})", re.I
)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|sup|sub|font|cite|small|td|img)(?:\s+[\w-]+=[^<>]*)?/?>", re.I)
# What a word processor leaves in pasted text: comments, styles, and tags of its own.
_UNSEEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<style\b[^<>]*>(?:(?!<style).)*?</style>|<!\[(?:end)?if[^<>]*>"
    r"|</?(?:[ovwm]|st\d):\w+(?:\s[^<>]*)?/?>|<(?:meta|link)\s+[\w-]+=[^<>]*>",
    re.I | re.S,
)
_LINKED = re.compile(r"(.*?)(?<!\s)\s*[(<\[]?(https?://[^\s<>]{1,2000}?)[)>\]]?")
_AUTHORITIES = {"lcsaf": "lcsh", "lctgm": "tgm", "gmgpc": "tgm", "naf": "lcnaf", "lcnames": "lcnaf", "ic": "iconclass"}


def plain(value: str, line_break: str = " ") -> str:
    """Take the HTML out of a value, with a blank line where a paragraph ends. Other angle brackets are text."""
    if "<" in value:
        value = _BLOCK_TAG.sub("\n\n", _UNSEEN.sub("", value))
        value = _INLINE_TAG.sub("", re.sub(r"(?i)</?br\b[^<>]*>", line_break, value))
    return re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), value) if "&" in value else value


def uri_of(authority: str | None, id: str | None) -> str:
    """Give the URI that a record means by an authority's name and an id, or by a URI alone."""
    if is_uri(id := (id or "").strip()):
        return published.canonical(id)
    name = _AUTHORITIES.get(name := (authority or "").strip().lower(), name)
    return "".join(published.uris_for(f"{name}:{id}", ())[:1]) if name in published.PUBLISHED else ""


def heading(value: str, role: str = "") -> Heading:
    """Read a cell's term, which may be a label, a URI, or a label with its URI after it."""
    linked = _LINKED.fullmatch(value)
    return Heading(linked[1], uri_of("", linked[2]), role) if linked and is_uri(linked[2]) else Heading(value, "", role)


def work(
    id: str,
    values: Mapping[str, Sequence[str]],
    citation: str,
    images: Iterable[Image],
    headings: Iterable[Heading] = (),
) -> Work:
    """Make a work of the texts for its title, creator, date, medium, culture and description."""

    def tidied(field: str) -> list[str]:
        return list(dict.fromkeys(filter(None, (words.tidy(plain(value)) for value in values.get(field, ())))))

    title, date = ("".join(tidied(field)[:1]) for field in ("title", "date"))
    parts = (part for value in values.get("description", ()) for part in re.split(r"\n\s*\n", plain(value)))
    passages = [Passage("title", title, citation)] if title else []
    passages += [Passage("paragraph", text, citation) for text in filter(None, map(words.tidy, parts))]
    return Work(
        words.tidy(id),
        title,
        "; ".join(tidied("creator")),
        date,
        "; ".join(tidied("medium")),
        "; ".join(tidied("culture")),
        images=list(dict.fromkeys(images)),
        passages=passages,
        headings=list(dict.fromkeys(each for each in headings if each.label or each.uri)),
    )
