"""Damaging a file in the terms of its own format: its elements, values, cells, members or words."""

import copy
import csv
import io
import json
import re
import zipfile
from contextlib import suppress

import yaml
from helpers import members
from lxml import etree

ODD = [
    *" \t\n\r\f\0\x01\x02\x03\x1f\x85\xa0\xad\u0301\u2028\ufeff\ufffe\"'<>&#%|;,.-_/\\()[]{}*?:İıſ²①٣Ⅳ東😀",
    *("", "0", "-1", "1.10", "1e999", "9" * 30, "9" * 5000, "x" * 300, "..", "../a.png", "a" * 300 + ".png", "\n\n"),
    *("http://", "http://[", "file:///", "file:///%00", "%00", "%ff", "urn:a:", "data:image/png;base64,é", "a:b"),
    *("&#0;", "&#xD800;", f"&#{'9' * 5000};", "&mdash;", "<p>", "<br>", "<!--", "<img src=x>", "null", "true"),
    *("Fig. ", "fıg. 1", "Fİg. 2. A", "figſ. 1", "figs. 1-²", "Plate IV", "(2-24)", "cat. 7", "frontispiece", "Index"),
    *(" by ", "Detail of ", "c. 1650-5", "500 B.C.", "3rd century", "*** START OF THE PROJECT GUTENBERG", "Title: "),
]
VALUES = [None, True, 0, -1.5, 10**30, "", "\ud800", [], {}, [[]], [None], {"id": {}}, {"en": []}]
_TOKEN = re.compile(r"\w+|\s+|.", re.S)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe]")


def damaged(name, content, random):
    """Give a file's content with one fault more. What can no longer be parsed is damaged as text."""
    if random.random() < 0.1:
        return _in_bytes(content, random)
    way = _WAYS.get(name.rpartition(".")[2])
    if way and random.random() < 0.85:
        with suppress(ValueError, RecursionError, SyntaxError, csv.Error, yaml.YAMLError, zipfile.BadZipFile):
            return way(content, random)
    return in_words(content.decode(errors="surrogateescape"), random).encode(errors="surrogateescape")


def _in_bytes(content, random):
    at = random.randint(0, len(content))
    return content[:at] + random.choice([b"", random.randbytes(1) + content[at + 1 :], content[at + 7 :]])


def _in_list(items, odd, random):
    """Delete, repeat, swap, replace or add an item."""
    if not items:
        return [odd]
    items, (i, j) = list(items), (random.randrange(len(items)) for _ in "ij")
    if random.random() < 0.2:
        items[i], items[j] = items[j], items[i]
    else:
        items[i : i + 1] = random.choice([[], [items[i]] * 2, [items[j]], [odd], [odd, items[i]]])
    return items


def in_words(text, random):
    parts = text.splitlines(keepends=True) if random.random() < 0.3 else _TOKEN.findall(text)
    return "".join(_in_list(parts, random.choice(ODD), random))


def _text(old, random):
    return random.choice(ODD) if random.random() < 0.5 else in_words(old or "", random)


def _in_elements(content, random):
    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    one, other = random.choices(list(root.iter("*")), k=2)
    names = sorted({name for element in root.iter("*") for name in element.attrib}) or ["id"]
    match random.randrange(8):
        case 0:
            one[:] = _in_list([*map(copy.deepcopy, one)], copy.deepcopy(other), random)
        case 1:
            one.tag = other.tag
        case 2:
            one.clear()
        case 3:
            one.append(copy.deepcopy(other))
        case 4 if one.attrib:
            del one.attrib[random.choice(one.keys())]
        case 5 | 6:
            name = random.choice(one.keys() or names)
            one.set(name, _NOT_XML.sub("", other.get(name) or _text(one.get(name), random)))
        case _:
            one.text = _NOT_XML.sub("", _text(one.text, random))
    return etree.tostring(root, encoding="utf-8")


def _in_value(value, random):
    if isinstance(value, dict) and value and random.random() < 0.9:
        key = random.choice(list(value))
        rest = {name: own for name, own in value.items() if name != key}
        return rest if random.random() < 0.1 else rest | {key: _in_value(value[key], random)}
    if isinstance(value, list) and value and random.random() < 0.9:
        at = random.randrange(len(value))
        changed = [*value[:at], _in_value(value[at], random), *value[at + 1 :]]
        return changed if random.random() < 0.8 else _in_list(value, random.choice(VALUES), random)
    return random.choice([random.choice(VALUES), [value], _text(str(value), random)])


def _in_json(content, random):
    return json.dumps(_in_value(json.loads(content), random)).encode()


def _in_json_lines(content, random):
    lines = content.splitlines() or [b"{}"]
    at = random.randrange(len(lines))
    return b"\n".join([*lines[:at], _in_json(lines[at], random), *lines[at + 1 :]])


def _in_yaml(content, random):
    return yaml.dump(_in_value(yaml.load(content, yaml.BaseLoader), random)).encode()


def _in_markdown(content, random):
    _, front, body = content.split(b"---\n", 2)
    parts = (_in_yaml(front, random), body) if random.random() < 0.4 else (front, damaged("", body, random))
    return b"---\n%s---\n%s" % parts


def _in_cells(content, random):
    separator = "\t" if b"\t" in content[:20] else ","
    rows = list(csv.reader(io.StringIO(content.decode(), newline=""), delimiter=separator)) or [[]]
    row = random.choice(rows)
    if random.random() < 0.2:
        rows = _in_list(rows, [random.choice(ODD)], random)
    elif row and random.random() < 0.8:
        row[at] = _text(row[at := random.randrange(len(row))], random)
    else:
        row[:] = _in_list(row, random.choice(ODD), random)
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, own in files.items():
            archive.writestr(zipfile.ZipInfo(name), own, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def in_files(files, random):
    """Damage one of several files, or now and then lose it."""
    name = random.choice(sorted(files := files or {"a": b""}))
    if len(files) > 1 and random.random() < 0.05:
        return {other: own for other, own in files.items() if other != name}
    return files | {name: damaged(name, files[name], random)}


def _in_members(content, random):
    try:
        files = members(content)
    except Exception as error:  # an archive that is damaged already fails in many ways
        raise ValueError from error
    return zipped(in_files(files, random))


_WAYS = {
    **dict.fromkeys(("xml", "rdf", "html", "xhtml", "opf", "rels"), _in_elements),
    **dict.fromkeys(("xlsx", "ods", "docx", "epub", "zip"), _in_members),
    **dict.fromkeys(("json", "jsonld"), _in_json),
    **dict.fromkeys(("jsonl", "ndjson"), _in_json_lines),
    **dict.fromkeys(("csv", "tsv"), _in_cells),
    "yaml": _in_yaml,
    "md": _in_markdown,
}
