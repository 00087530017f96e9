"""The structure that a book has, whatever its format."""

from dataclasses import dataclass, field

from ..records import Image


@dataclass
class Paragraph:
    """`links` has the offset and the target of each link in the text."""

    text: str
    division: int
    citation: str
    links: list[tuple[int, str]] = field(default_factory=list)


@dataclass
class Figure:
    """`anchors` are the names that links can reach it by; `facts` are the fields marked up in its caption."""

    caption: str
    description: str
    division: int
    citation: str
    anchors: list[str]
    images: list[Image]
    facts: dict[str, str]
    markup: str


Book = list[Paragraph | Figure]
