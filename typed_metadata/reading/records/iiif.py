"""IIIF manifests and collections, versions 2 and 3. Nothing that they link to is fetched."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ... import words
from ...errors import InputError
from ...records import Work
from ..source import NotOursError, Surroundings, parse_json, read_text
from . import columns, fields, sheet

_VIEW = re.compile(
    r"(?i)\d|^\W*$|^[ivxlc]+$|\b(?:page|folio|recto|verso|front|back|cover|view|side|detail|image|spine|top|bottom|edge|board|blank)\b"
)

Node = dict[str, Any]


def works(path: Path, surroundings: Surroundings) -> Iterator[Work]:
    try:
        top = parse_json(read_text(path))
        if not isinstance(top, dict) or _type(top) not in ("Manifest", "Collection"):
            raise NotOursError(f"{path} is JSON, but no IIIF manifest or collection.")
        for manifest in _manifests(top):
            yield from _works(manifest, path, surroundings)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}). Mend it there."
        ) from error
    except RecursionError as error:
        raise InputError(f"{path} nests its parts too deeply to be a IIIF manifest.") from error


def _type(node: Node) -> str:
    return str(node.get("type") or node.get("@type") or "").rpartition(":")[2]


def _id(node: Node) -> str:
    return str(node.get("id") or node.get("@id") or "")


def _nodes(node: Node, *names: str) -> list[Node]:
    """Give what is under these names, each of which may hold one thing or a list."""
    values = (
        value for name in names for value in (node[name] if isinstance(node.get(name), list) else [node.get(name)])
    )
    return [{"id": value} if isinstance(value, str) else value for value in values if isinstance(value, dict | str)]


def _manifests(node: Node) -> Iterator[Node]:
    if _type(node) == "Collection":
        for member in _nodes(node, "items", "members", "manifests", "collections"):
            yield from _manifests(member)
    else:
        yield node


def _said(value: object) -> list[str]:
    """Give a text in English, or else in its first language. Versions 2 and 3 write languages differently."""
    if isinstance(value, list):
        english = [each for each in value if isinstance(each, dict) and str(each.get("@language")).startswith("en")]
        return [text for each in english or value for text in _said(each)]
    if isinstance(value, dict):
        keys = sorted(value, key=lambda key: (key not in ("@value", "value"), not key.startswith("en"), key != "none"))
        return _said(value[keys[0]]) if keys else []
    return [] if value is None else [str(value)]


def _pictures(canvas: Node) -> list[str]:
    annotations = _nodes(canvas, "images") + [
        each for page in _nodes(canvas, "items") for each in _nodes(page, "items")
    ]
    bodies = [body for annotation in annotations for body in _nodes(annotation, "body", "resource")]
    choices = [each for body in bodies for each in _nodes(body, "default", "items", "item", "source", "full") or [body]]
    return [_address(each) for each in choices if _type(each) in ("Image", "") and _id(each)]


def _address(image: Node) -> str:
    """Some name an image by a fragment of the manifest, and leave it to its service to show it."""
    services = [_id(service) for service in _nodes(image, "service") if "#" in _id(image)]
    return f"{services[0].rstrip('/')}/full/max/0/default.jpg" if services else _id(image)


def _works(manifest: Node, path: Path, surroundings: Surroundings) -> Iterator[Work]:
    """A manifest's canvases are views of one work, unless they are titled like so many different ones."""
    canvases = _nodes(manifest, "items") or [
        each for order in _nodes(manifest, "sequences")[:1] for each in _nodes(order, "canvases")
    ]
    labels = ["".join(_said(canvas.get("label"))[:1]) for canvas in canvases]
    own_title = words.fold("".join(_said(manifest.get("label"))[:1]))
    titled = {label for label in labels if not _VIEW.search(label) and own_title not in words.fold(label)}
    is_anthology = len(titled) > 2 and 4 * len(titled) >= 3 * len(canvases)
    for node, own in [(canvas, [canvas]) for canvas in canvases] if is_anthology else [(manifest, canvases)]:
        pairs = [("".join(_said(each.get("label"))[:1]), _said(each.get("value"))) for each in _nodes(node, "metadata")]
        header, row = [label for label, _ in pairs], ["|".join(value) for _, value in pairs]
        found = columns.recognised(header, {})
        values = {name: [value for i in places for value in pairs[i][1]] for name, places in found.items()}
        values["creator"] = [re.sub(r"(?<!\s)\s*\n(.+)", r" (\1)", name.strip()) for name in values.get("creator", [])]
        values["title"] = values.get("title") or _said(node.get("label"))
        values["description"] = list(
            dict.fromkeys(values.get("description", []) + _said(node.get("summary") or node.get("description")))
        )
        links = [link for canvas in own for link in _pictures(canvas)] or list(map(_id, _nodes(node, "thumbnail")[:1]))
        work = fields.work(
            _id(node), values, path.name, (surroundings.image(link, path.parent) for link in links if link)
        )
        work.subjects, work.headings = sheet.terms(header, [row], found)
        work.original = [*zip(header, row, strict=True), ("iiif", json.dumps(node, ensure_ascii=False))]
        yield work
