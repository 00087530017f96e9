"""Reading XML without opening or fetching anything that it names."""

from collections.abc import Container, Iterator
from functools import cache
from html.entities import html5
from pathlib import Path
from typing import Any, Literal

from lxml import etree

from ..errors import InputError
from ..words import tidy

Element = etree._Element
# Real exports use prefixes that they never declare, and repeat ids. Neither loses any text.
_HARMLESS = ("NS_ERR_UNDEFINED_NAMESPACE", "DTD_ID_REDEFINED", "DTD_XMLID_VALUE", "WAR_NS_URI", "WAR_NS_URI_RELATIVE")


class _CharacterNames(etree.Resolver):
    """Answers every request for another file with the names of characters, such as &mdash;."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        return self.resolve_string(_declarations(), context, base_url=None)


@cache
def _declarations() -> str:
    return "".join(
        f'<!ENTITY {name[:-1]} "{"".join(f"&#38;#{ord(character)};" for character in text)}">'
        for name, text in html5.items()
        if name.endswith(";") and name[:-1] not in ("lt", "gt", "amp", "quot", "apos")
    )


def events(path: Path, event: Literal["start", "end"], *, bare: bool = True) -> Iterator[Element]:
    """Give each element at its "start" or its "end". The tree is `bare` of comments and processing instructions."""
    parser: Any = etree.XMLPullParser(
        (event,), load_dtd=True, resolve_entities=True, remove_comments=bare, remove_pis=bare, recover=True
    )
    parser.resolvers.add(_CharacterNames())
    with path.open("rb") as file:
        while True:
            try:
                parser.feed(block) if (block := file.read(1 << 18)) else parser.close()
            except etree.XMLSyntaxError as error:
                raise _malformed(path, error.msg) from error
            for fault in parser.feed_error_log:
                if fault.type_name not in _HARMLESS and (fault.level_name != "WARNING" or "ENTITY" in fault.type_name):
                    raise _malformed(path, f"{fault.message.strip()}, line {fault.line}")
            yield from (element for _, element in parser.read_events())
            if not block:
                return


def _malformed(path: Path, cause: str) -> InputError:
    return InputError(
        f"{path} is not well-formed XML, or needs a file that Limner does not open: {cause}. "
        "Mend it there and import again."
    )


def parse(path: Path, *, bare: bool = True) -> Element:
    root, *_ = events(path, "start", bare=bare)
    return root


def records(path: Path, names: Container[str], depth: int | None = None) -> Iterator[tuple[Element, str]]:
    """Give the elements with these names or at this depth, one by one: without namespaces, and as written."""
    for element in events(path, "end"):
        if name(element) in names or (depth and sum(1 for _ in element.iterancestors()) == depth):
            original = etree.tostring(element, encoding="unicode", with_tail=False)
            for part in element.iter():
                part.tag = name(part)
                for key, value in part.items():
                    part.set(_local(str(key)), value)
            yield element, original
            element.clear()
            while (parent := element.getparent()) is not None and element.getprevious() is not None:
                del parent[0]


def name(element: Element) -> str:
    return _local(str(element.tag))


def _local(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2]


def text(element: Element | None) -> str:
    return "" if element is None else tidy("".join(map(str, element.itertext())))


def texts(element: Element, path: str) -> list[str]:
    """Give the distinct texts at a path. Records pad their sets with empty elements."""
    return list(dict.fromkeys(filter(None, map(text, element.iterfind(path)))))
