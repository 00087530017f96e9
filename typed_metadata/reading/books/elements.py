"""What an element of an HTML page is, by its tag, its classes and its text."""

import re

from ..markup import Element, name, text
from ..source import PICTURES

BLOCKS = set(
    """address article aside blockquote body center dd div dl dt figcaption figure form h1 h2 h3 h4 h5 h6 hr li main ol
    p pre section table tbody td th tr ul""".split()
)
NEVER_PROSE = set("script style nav footer noscript template button label select textarea head rt".split())
# Matched against an element's traits.
NOTES = re.compile(
    r"\b(?:(?:foot|end|side|rear|margin|trans|t)-?notes?|fn|fn-?anchor|note-?ref|backmatter|toc|index|bibliography"
    r"|poem|poetry|verse|stanza|pg-boilerplate|running-?head\w*|copyright-page)\b"
)
PAGE = re.compile(r"\bpage-?(?:num|no|number|break)\b")
_LAYOUT = re.compile(r"(?<![\w-])(?:has|with|without|no|show|hide|z)-\S+")


def traits(element: Element) -> str:
    """Give the classes, role and epub:type that say what an element is, and not what it has, as "has-toc" does."""
    return _LAYOUT.sub("", " ".join(filter(None, map(element.get, ("class", "role", "epub:type")))).lower())


def is_picture(address: str) -> bool:
    return address.lower().endswith(PICTURES)


def is_note_mark(element: Element) -> bool:
    """Tell a footnote's number from a linked figure's, and from the numerator of a fraction."""
    if name(element) not in ("a", "sup") or not re.fullmatch(r"\[?(?:\d{1,3}|[*†‡])\]?", text(element)):
        return False
    if name(element) == "a":
        return bool(re.search(r"note|fn|ftn", element.get("href", "").lower())) or element.find("sup") is not None
    return not re.match(r"\s*[/⁄]", element.tail or "")


def is_footnote(block: Element) -> bool:
    """Tell whether a block of the class "note" comes after a footnote's anchor, unlike a curator's note."""
    for before in block.itersiblings(preceding=True) if re.search(r"\bnote\b", traits(block)) else ():
        if name(before) != "a":
            break
        if re.match(r"(?i)(?:foot|end)?note|fn(?!anchor|ref)", before.get("name") or before.get("id") or ""):
            return True
    return False


def bold_opening(block: Element) -> str:
    """Give the words in bold that a block begins with."""
    pieces = []
    for child in () if (block.text or "").strip() else block:
        if name(child) not in ("b", "strong") and text(child):
            break
        pieces += [*map(str, child.itertext())]
        if (child.tail or "").strip():
            break
        pieces.append(child.tail or "")
    return " ".join("".join(pieces).split())


def caption_text(frame: Element) -> str:
    """Give the text in a frame, line by line, less page numbers, note marks and links to a larger picture."""
    pieces = [(frame.text or "").replace("\n", " ")]
    for child in frame:
        is_enlarger = is_picture(child.get("href", "")) and not re.search(r"\d", text(child))
        own = traits(child)
        if not (is_enlarger or PAGE.search(own) or NOTES.search(own) or is_note_mark(child)):
            gap = "\n" * (name(child) == "br" or name(child) in BLOCKS)
            pieces += [gap, caption_text(child) if name(child) not in NEVER_PROSE else "", gap]
        pieces.append((child.tail or "").replace("\n", " "))
    whole = "".join(pieces)
    return whole if whole.strip() or name(frame) not in BLOCKS | {"a", "img"} else ""
