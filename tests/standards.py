"""The official schemas and contexts, read from the shared folder and never from the web."""

import json
from functools import cache
from urllib.parse import urlsplit

import rdflib
from jsonschema import Draft7Validator, Draft202012Validator
from lxml import etree
from pyld import jsonld
from referencing import Registry
from referencing.jsonschema import DRAFT7, DRAFT202012

COPIES = {
    "vra.xsd": "vra-core/vra.xsd",
    "xml.xsd": "w3c-xml/xml.xsd",
    "xlink.xsd": "mods/xlink.xsd",
    "simpledc20021212.xsd": "oai-dc/simpledc20021212.xsd",
    "linked-art.json": "linked-art/context/linked-art.json",
    "anno.jsonld": "web-annotation/anno.jsonld",
}


class Standards(etree.Resolver):
    def __init__(self, folder):
        self.folder = folder
        self.xsd, self.validator = cache(self._xsd), cache(self._validator)

    def _copy(self, url):
        return self.folder / COPIES[url.rpartition("/")[2]]

    def resolve(self, url, _, context):
        return self.resolve_filename(str(self._copy(url)), context) if url.startswith("http") else None

    def _xsd(self, name):
        parser = etree.XMLParser()
        parser.resolvers.add(self)
        return etree.XMLSchema(etree.parse(self.folder / name, parser))

    def _validator(self, name):
        is_new = name.startswith("linked-art")
        draft, kind = (DRAFT202012, Draft202012Validator) if is_new else (DRAFT7, Draft7Validator)
        schemas = [json.loads(file.read_bytes()) for file in (self.folder / name).parent.glob("*.json")]
        registry = Registry().with_resources(
            (each["$id"], draft.create_resource(each)) for each in schemas if "$id" in each
        )
        return kind(
            json.loads((self.folder / name).read_bytes()), registry=registry.crawl(), format_checker=kind.FORMAT_CHECKER
        )

    def expanded(self, document):
        """Expand JSON-LD, and fail on any key that its context does not know."""

        def load(url, _):
            return {"contextUrl": None, "documentUrl": url, "document": json.loads(self._copy(url).read_bytes())}

        def dropped(key):
            raise AssertionError(f"the context has no {key}")

        return jsonld.expand(document, {"documentLoader": load}, on_property_dropped=dropped)

    def check(self, format, content):
        getattr(self, format.replace("-", "_"))(content)

    def vra(self, content, schema="vra-strict"):
        self.xsd(f"vra-core/{schema}.xsd").assertValid(root := etree.fromstring(content))
        assert {id for ids in root.xpath("//@relids") for id in ids.split()} <= {each.get("id") for each in root}

    def mods(self, content):
        for version in ("3-7", "3-8"):
            self.xsd(f"mods/mods-{version}.xsd").assertValid(etree.fromstring(content))

    def dc(self, content):
        for record in etree.fromstring(content).iter("{*}dc"):
            self.xsd("oai-dc/oai_dc.xsd").assertValid(etree.fromstring(etree.tostring(record)))

    def linked_art(self, content):
        records = json.loads(content)
        for record in records:
            self.validator(
                f"linked-art/schema/{'image' if record['type'] == 'VisualItem' else 'object'}.json"
            ).validate(record)
        assert [each["shows"][0]["id"] for each in records[::2]] == [each["id"] for each in records[1::2]]

    def annotations(self, content):
        """Web Annotation has a context and an ontology, and no schema."""
        collection, names = json.loads(content), set()

        def gather(node):
            for key, value in (
                node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
            ):
                names.update([key, *value] if key == "@type" and isinstance(value, list) else [key])
                assert key != "@id" or urlsplit(value).scheme
                gather(value)

        gather(self.expanded(collection))
        declared = set(map(str, rdflib.Graph().parse(self.folder / "web-annotation/oa.ttl").subjects()))
        assert {name for name in names if str(name).startswith("http://www.w3.org/ns/oa#")} <= declared
        items = collection.get("first", {}).get("items", [])
        assert collection["total"] == len(items) == len({each["id"] for each in items})
        assert all(each["body"] and each["target"] for each in items)
