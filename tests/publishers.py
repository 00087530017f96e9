"""The publishers' services on loopback: a real SPARQL server, behind a stand-in for what Getty and LC add to one."""

import fnmatch
import io
import json
import re
import shutil
import subprocess
import sysconfig
import threading
import time
import zipfile
import zlib
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlsplit
from urllib.request import Request, urlopen

import pyoxigraph as ox
from helpers import free_port

from typed_metadata import folders
from typed_metadata.vocabularies.facts import PREFIXES

AAT, TGN, ULAN = (f"http://vocab.getty.edu/{name}/" for name in ("aat", "tgn", "ulan"))
LCSH, LCNAF = "http://id.loc.gov/authorities/subjects/", "http://id.loc.gov/authorities/names/"
NAMESPACES = PREFIXES | {"aat": AAT, "tgn": TGN, "ulan": ULAN, "lcsh": LCSH}
RESULTS = "application/sparql-results+json"
# Beside the starter's concepts, which are plain SKOS.
MORE = """
ulan:500018666 a gvp:PersonConcept ; skos:inScheme ulan: ; skos:prefLabel "O'Keeffe, Georgia" .
ulan:500461126 a gvp:ObsoleteSubject ; rdfs:label "unknown" ; dcterms:isReplacedBy ulan:500125274 .
ulan:500125274 a gvp:PersonConcept ; skos:inScheme ulan: ; skos:prefLabel "unknown" .
tgn:7000457 wgs:lat 43.766667 ; wgs:long 11.25 .
aat:300015050 skos:scopeNote "A note that was written for these tests."@en .
lcsh:sh87003768 a mads:DeprecatedAuthority ; mads:variantLabel "Gaṇeśa (Hindu deity)"@en ;
    mads:useInstead <http://id.loc.gov/authorities/names/n2017065815> .
"""
# Moves labels, notes, dates and points onto nodes of their own, and drops what Getty's explicit files lack.
_GETTY = 'FILTER(STRSTARTS(STR(?s), "http://vocab.getty.edu/"))'
_NODE = 'BIND(IRI(CONCAT(STR(?s), "/", MD5(STR(?o)))) AS ?node)'
TO_GETTYS_LAYOUT = f"""
DELETE {{ ?s ?p ?o }} INSERT {{ ?s ?link ?node . ?node ?text ?o }} WHERE {{
    VALUES (?p ?link ?text) {{ (skos:prefLabel gvp:prefLabelGVP xl:literalForm)
        (skos:altLabel xl:altLabel xl:literalForm) (skos:scopeNote skos:scopeNote rdf:value) }}
    ?s ?p ?o {_GETTY} {_NODE} }} ;
DELETE {{ ?s ?p ?o }} INSERT {{ ?s foaf:focus ?agent . ?agent gvp:biographyPreferred ?life . ?life ?p ?o }} WHERE {{
    VALUES ?p {{ gvp:estStart gvp:estEnd schema:description }} ?s ?p ?o
    BIND(IRI(CONCAT(STR(?s), "-agent")) AS ?agent) BIND(IRI(CONCAT(STR(?s), "-bio")) AS ?life) }} ;
DELETE {{ ?s ?p ?o }} INSERT {{ ?s foaf:focus ?place . ?place ?p ?o }} WHERE {{
    VALUES ?p {{ wgs:lat wgs:long }} ?s ?p ?o BIND(IRI(CONCAT(STR(?s), "-place")) AS ?place) }} ;
DELETE {{ ?s ?p ?o }} INSERT {{ ?s gvp:broaderPreferred ?o }} WHERE {{
    VALUES ?p {{ skos:broader gvp:broaderExtended }} ?s ?p ?o {_GETTY} }} ;
DELETE {{ ?s a skos:Concept }} INSERT {{ ?s skos:inScheme ?scheme }} WHERE {{
    ?s gvp:prefLabelGVP [] BIND(IRI(REPLACE(STR(?s), "[0-9]+$", "")) AS ?scheme) }}
"""


def dataset():
    store = ox.Store()
    store.load(path=folders.SAMPLE / "starter.ttl")
    store.load("".join(f"@prefix {name}: <{iri}> ." for name, iri in NAMESPACES.items()) + MORE, ox.RdfFormat.TURTLE)
    store.update(TO_GETTYS_LAYOUT, prefixes=NAMESPACES)
    return store


def triples(store, namespace):
    return sorted(f"{quad.triple} .\n" for quad in store if quad.subject.value.startswith(namespace))


def explicit_zip(store, name):
    """Write a vocabulary as Getty's download has it, each concept spread over several files."""
    lines = triples(store, NAMESPACES[name])
    members = {"2Terms": "Label|literalForm", "HierarchicalRels": "#broader", "Biographies": "-bio>", "1Subjects": ""}
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{name.upper()}Out_RevisionHistory.nt", "never read")
        for member, pattern in members.items():
            own = "".join(line for line in lines if re.search(pattern, line))
            archive.writestr(f"{name.upper()}Out_{member}.nt", own)
            lines = [line for line in lines if not re.search(pattern, line)]
    return content.getvalue()


@contextmanager
def oxigraph(store):
    """Run the oxigraph program with these statements, and give its address."""
    address = f"127.0.0.1:{free_port()}"
    program = shutil.which("oxigraph", path=sysconfig.get_path("scripts"))
    with subprocess.Popen([program, "serve", "--bind", address], stderr=subprocess.DEVNULL) as server:
        try:
            data = store.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=ox.DefaultGraph())
            for _ in range(300):
                load = Request(f"http://{address}/store?default", data, {"Content-Type": "application/n-triples"})
                with suppress(OSError), urlopen(load):
                    break
                time.sleep(0.05)
            yield f"http://{address}"
        finally:
            server.terminate()


class Publishers(ThreadingHTTPServer):
    """Answers as LIMNER_MIRROR.

    `faults` are replies to send before any true one, each (status, headers, body), or None for a true one.
    """

    def __init__(self, store, sparql):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.sparql, self.address = sparql, f"http://127.0.0.1:{self.server_port}"
        self.requests, self.faults, self.files, self.hits = [], [], {}, []
        self.row_cap, self.has_text_index, self.is_down = None, True, False
        query = "SELECT ?s ?label { ?s (gvp:prefLabelGVP|xl:altLabel)/xl:literalForm ?label }"
        self._terms = [(s, set(_words(label.value))) for s, label in store.query(query, prefixes=PREFIXES)]
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def sent(self):
        return "\n".join(text for _, _, text in self.requests)

    def answer(self, path, headers, query):
        self.requests.append((path, headers, query))
        if self.faults and (fault := self.faults.pop(0)):
            return fault
        if self.is_down:
            return 503, {}, b""
        if path == "/old/sparql":
            return 301, {"Location": "/vocab.getty.edu/sparql"}, b""
        if path.endswith("/sparql"):
            return self._sparql(query, headers)
        if path.endswith("/suggest2"):
            hits = [hit for hit in self.hits if set(_words(query)) <= set(_words(hit["aLabel"]))]
            return 200, {}, json.dumps({"q": f"{query}*", "count": len(hits), "hits": hits}).encode()
        if path not in self.files:
            return 404, {}, b""
        content = self.files[path]
        tag = {"ETag": f'"{zlib.crc32(content)}"'}
        if headers["Range"] and headers["If-Range"] == tag["ETag"]:
            return 206, tag, content[int(re.search(r"\d+", headers["Range"])[0]) :]
        return 200, tag, content

    def _sparql(self, query, headers):
        if not query or headers["Accept"] != RESULTS:
            return 400, {}, b""
        try:
            if self.has_text_index:
                query = re.sub(r'\?s luc:term ("(?:[^"\\]|\\.)*") \.', self._lucene, query)
            request = Request(
                self.sparql, query.encode(), {"Content-Type": "application/sparql-query", "Accept": RESULTS}
            )
            with urlopen(request) as reply:
                results = json.load(reply)
        except (HTTPError, ValueError):
            return 400, {}, b""
        results["results"]["bindings"] = results["results"]["bindings"][: self.row_cap]
        return 200, {"Content-Type": RESULTS}, json.dumps(results).encode()

    def _lucene(self, found):
        """Match whole words in any of the three vocabularies, with accents counting. Refuse any other syntax."""
        groups = [re.fullmatch(r"\((.+)\)", group) for group in json.loads(found[1]).split(" AND ")]
        wanted = [set(group[1].split(" OR ")) if group else {"("} for group in groups]
        if any(re.search(r'[-+&|!(){}\[\]^"~?:\\/ A-Z]|\*.', re.sub(r"\\.", "", w)) for group in wanted for w in group):
            raise ValueError(found[1])
        hits = {str(s) for s, own in self._terms if all(any(fnmatch.filter(own, w) for w in g) for g in wanted)}
        return f"VALUES ?s {{ {' '.join(hits)} }}"


def _words(text):
    return re.findall(r"[\w']+", text.lower())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        form = parse_qs(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode() or address.query)
        query = "".join(form.get("query", form.get("q", [])))
        status, headers, body = self.server.answer(address.path, self.headers, query)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass
