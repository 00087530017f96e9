"""Writing XML a record at a time."""

from collections.abc import Iterable
from typing import BinaryIO

from lxml import etree

from typed_metadata import words

Element = etree._Element

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'


def element(tag: str, *content: str | Element, **attributes: str) -> Element:
    """Make an element, without its empty attributes. It takes its namespace from the root that is written around it."""
    made = etree.Element(tag, {name: words.tidy(value) for name, value in attributes.items() if value})
    for part in content:
        if isinstance(part, str):
            made.text = words.tidy(part) or None
        else:
            made.append(part)
    return made


def in_language(part: Element, language: str) -> Element:
    part.set("{http://www.w3.org/XML/1998/namespace}lang", language)
    return part


def parsed(original: str, namespace: str) -> Element:
    """Read an imported record, and take it out of its standard's namespace, as `element` would have made it."""
    record: Element = etree.fromstring(original, etree.XMLParser(recover=True, resolve_entities=False))
    for part in record.iter(f"{{{namespace}}}*", f"{{{etree.QName(record).namespace or ''}}}*"):
        part.tag = str(part.tag).rpartition("}")[2]
    etree.cleanup_namespaces(record)
    return record


def write_records(root: str, attributes: str, records: Iterable[Element], stream: BinaryIO) -> None:
    stream.write(f"{DECLARATION}<{root} {attributes}>\n".encode())
    for record in records:
        etree.indent(record, level=1)
        stream.write(b"  " + etree.tostring(record, encoding="utf-8") + b"\n")
    stream.write(f"</{root}>\n".encode())
