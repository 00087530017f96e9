"""`limner serve` and `limner publish`, with real clients and a real store on loopback."""

import json
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pandas
import psutil
import pyoxigraph
import pytest
import rdflib
import reconciler
import requests
from helpers import SKOS, exported, free_port, serving, term
from publishers import oxigraph
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import CSV, GET, JSON, POST, POSTDIRECTLY, TURTLE, URLENCODED, XML, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed

import exporters
from typed_metadata import InputError, Project, UnavailableError, reconciling, suggest, vocabularies
from typed_metadata.vocabularies import Vocabularies

TITLE = "SELECT ?title { ?work dcterms:identifier 'S03' ; dcterms:title ?title }"
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
QUOTES = "ASK { ?passage lim:text ?text FILTER CONTAINS(?text, 'rocky gorge') }"


@contextmanager
def served(folder, *options):
    command = [sys.executable, "-m", "ui", "--project", folder, "serve", "--port", str(port := free_port()), *options]
    with subprocess.Popen(command) as server:
        try:
            while server.poll() is None:
                with suppress(OSError):
                    requests.get(address := f"http://127.0.0.1:{port}")
                    break
                time.sleep(0.1)
            yield address, psutil.Process(server.pid)
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def running(_sample, tmp_path_factory):
    folder = shutil.copytree(_sample, tmp_path_factory.mktemp("served") / "demo")
    with Project(folder) as project, served(folder, "--timeout", "3") as (address, process):
        yield project, address, process


@pytest.fixture
def address(running):
    return running[1]


def ask(address, query, **headers):
    return requests.get(f"{address}/sparql", {"query": query}, headers=headers)


@pytest.mark.parametrize(("method", "how"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)])
def test_sparqlwrapper_in_each_form_of_request(address, method, how):
    def answer(query, format):
        client = SPARQLWrapper(f"{address}/sparql", returnFormat=format)
        client.setMethod(method)
        client.setRequestMethod(how)
        client.setQuery(query)
        return client.queryAndConvert()

    assert answer(TITLE, JSON)["results"]["bindings"] == [
        {"title": {"type": "literal", "value": "Hunters in the Snow"}}
    ]
    assert answer(TITLE, XML).getElementsByTagName("literal")[0].firstChild.data == "Hunters in the Snow"
    assert answer("SELECT ('=é' AS ?x) {}", CSV) == "x\r\n'=é\r\n".encode()
    assert answer("ASK { ?work lim:creatorText 'Albrecht Dürer' }", JSON)["boolean"] is True
    titles = "CONSTRUCT WHERE { ?work vra:name ?title }"
    assert len(answer(titles, XML)) == len(rdflib.Graph().parse(data=answer(titles, TURTLE))) == 12
    with pytest.raises(QueryBadFormed, match="error at 1:"):
        answer("SELECT ?x { ?x }", JSON)


def test_rdflib_reads_the_endpoint_as_a_graph(running):
    project, address, _ = running
    graph = rdflib.Graph(SPARQLStore(f"{address}/sparql", context_aware=False))
    work = rdflib.URIRef(f"{project.base}work/S03")
    assert str(graph.value(work, rdflib.DCTERMS.title)) == "Hunters in the Snow"
    assert len(graph) == len(project.graph())
    assert [str(title) for (title,) in graph.query(TITLE)] == ["Hunters in the Snow"]


def test_a_decision_made_a_moment_ago_is_seen(running):
    project, address, _ = running
    hunters = term(project, "S03", "hunters")
    seen = []
    for decide in ("keep", "accept", "reject"):
        getattr(project.review("S03"), decide)(hunters.key)
        seen.append(ask(address, f"ASK {{ ?s ?p <{hunters.uri}> }}").json()["boolean"])
    assert seen == [False, True, False]


def test_what_the_protocol_refuses(address):
    def status(**request):
        return requests.post(f"{address}/sparql", **request).status_code

    update = "DELETE WHERE { ?s ?p ?o }"
    assert status(data={"update": update}) == 403
    assert status(data=update, headers={"Content-Type": "application/sparql-update"}) == 403
    assert status(data={"query": update}) == status(data={"query": f"ASK {{ SERVICE <{address}/sparql> {{}} }}"}) == 400
    assert (
        status(data={"query": [TITLE, TITLE]}) == status(data={"query": TITLE, "default-graph-uri": "urn:a:b"}) == 400
    )
    assert (status(json={"query": TITLE}), status(data={"query": "x" * 3_000_000})) == (415, 413)
    assert requests.put(f"{address}/sparql").status_code == 405
    assert "Hunters" in ask(address, TITLE, Accept="text/csv;q=0.2, text/tab-separated-values").text.split("?title")[1]


def test_a_runaway_query_is_stopped_while_others_are_answered(running):
    _, address, process = running
    with ThreadPoolExecutor() as threads:
        runaway, answered = threads.submit(ask, address, RUNAWAY), 0
        while not runaway.done():
            answered += "Hunters" in ask(address, TITLE).text
    assert answered > 1 and runaway.result().status_code == 503 and "ran for 3 seconds" in runaway.result().text
    assert [child for child in process.children() if child.cpu_times().user > 2 and child.status() == "running"] == []


def test_no_other_site_can_read_the_catalog(running, browser):
    _, address, process = running
    listening = {each.laddr.ip for each in process.net_connections() if each.status == "LISTEN"}
    assert listening == {"127.0.0.1"}
    assert ask(address, TITLE, Host="elsewhere.example").status_code == 403
    assert ask(address, TITLE, **{"Sec-Fetch-Site": "cross-site"}).status_code == 403
    fetch = "([url, options]) => fetch(url, options).then((reply) => reply.text(), () => 'blocked')"
    with serving(b"<p>Another site</p>") as other, browser.new_page() as page:
        page.goto(other)
        assert page.evaluate(fetch, [f"{address}/sparql?query={TITLE}", {}]) == "blocked"
        assert page.evaluate(fetch, [f"{address}/suggest", {"method": "POST", "body": "A dog."}]) == "blocked"
        assert "0.2" in page.evaluate(fetch, [f"{address}/reconcile", {}])


def test_a_server_for_others_answers_them_and_quotes_no_book(address, demo):
    site = "https://collections.example.org"
    assert ask(address, QUOTES).json()["boolean"]
    with served(demo.folder, "--allow-origin", f"{site}/art", "--allow-host", "data.example.org") as (public, _):
        reply = ask(public, QUOTES, Origin=site, Host="data.example.org")
        assert reply.headers["Access-Control-Allow-Origin"] == site and not reply.json()["boolean"]
        assert ask(public, QUOTES, Origin="https://elsewhere.example").status_code == 403


def reconcile(address, queries, **headers):
    return requests.post(f"{address}/reconcile", {"queries": json.dumps(queries)}, headers=headers)


def test_reconciliation_follows_its_schemas(address, standards):
    def valid(schema, url, **given):
        reply = requests.get(url, given, headers={"Origin": "http://127.0.0.1:3333"})
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        standards.validator(f"reconciliation-0.2/schemas/{schema}.json").validate(reply.json())
        return reply.json()

    manifest = valid("manifest", root := f"{address}/reconcile")
    example = (
        standards.folder / "reconciliation-0.2/examples/reconciliation-query-batch--example-full.json"
    ).read_text()
    assert valid("reconciliation-result-batch", root, queries=example).keys() == json.loads(example).keys()
    best = valid("reconciliation-result-batch", root, queries='{"q": {"query": "Vermeer"}}')["q"]["result"][0]
    for name, plural, prefix in (
        ("entity", "entities", "verm"),
        ("type", "types", "sta"),
        ("property", "properties", "bor"),
    ):
        service = manifest["suggest"][name]
        assert valid(f"suggest-{plural}-response", service["service_url"] + service["service_path"], prefix=prefix)[
            "result"
        ]
    service = manifest["extend"]["propose_properties"]
    offered = valid("data-extension-property-proposal", service["service_url"] + service["service_path"], type="ulan")
    wanted = json.dumps(
        {"ids": [best["id"], "urn:no:such"], "properties": [{"id": each["id"]} for each in offered["properties"]]}
    )
    row = valid("data-extension-response", root, extend=wanted)["rows"][best["id"]]
    assert (row["born"], row["uri"]) == ([{"int": 1632}], [{"str": best["id"]}])
    assert "Vermeer, Johannes" in requests.get(manifest["preview"]["url"].replace("{{id}}", best["id"])).text


def test_a_real_client_reconciles_a_column(address):
    names = pandas.Series(["Johannes Vermeer", "oil paint", "hunterz"])
    found = reconciler.reconcile(names, top_res=1, reconciliation_endpoint=f"{address}/reconcile")
    assert found[["name", "match"]].to_numpy().tolist() == [
        ["Vermeer, Johannes", True],
        ["oil paint (paint)", True],
        ["hunters (people)", False],
    ]


def test_types_limits_and_mistakes_in_reconciliation(address):
    queries = {name: {"query": "Rome", "type": name, "limit": 1} for name in ("/tgn", "ulan", "/all")}
    found = {
        name: [each["type"][0]["id"] for each in own["result"]]
        for name, own in reconcile(address, queries).json().items()
    }
    assert found == {"/tgn": ["tgn"], "ulan": [], "/all": ["tgn"]}
    assert reconcile(address, {n: {"query": "a"} for n in range(1001)}).status_code == 413
    assert {
        reconcile(address, each).status_code for each in ([1], {"q": 1}, {"q": {"query": 1}}, {"q": {"limit": "x"}})
    } == {400}


def test_an_own_list_is_text_and_is_kept_from_other_sites(home, project, sheet):
    vocabularies.add(
        "house",
        sheet({"label": "Donor <script>"}, {"label": "mill (building)"}, {"label": "mill (tool)"}, name="list.csv"),
    )
    project.import_files(sheet({"id": "1", "title": "Dog"}))
    project.use_vocabularies(["house"])
    with Vocabularies(["house"]) as house:
        certain = [
            [each.is_certain for each in reconciling.candidates(house, name, 2)] for name in ("mills", "Mill (tool)")
        ]
    assert certain == [[False, False], [True, False]]
    with served(project.folder) as (address, _):
        (own,) = reconcile(address, {"q": {"query": "donor"}}, Origin="http://localhost:3333").json()["q"]["result"]
        assert "&lt;script&gt;" in (page := requests.get(f"{address}/reconcile/preview", {"id": own["id"]}).text)
        assert "<script>" not in page
        assert "Donor" not in reconcile(address, {"q": {"query": "donor"}}, Origin="https://elsewhere.example").text


def test_no_match_is_certain_through_a_stem_a_qualifier_or_part_of_a_name(home, tmp_path):
    people = ("Holbein, Hans", "Holbein, Hans, the elder", "Memling, Hans")
    lines = [
        f':c{n} a skos:Concept ; skos:prefLabel "{label}" .' for n, label in enumerate(("davids", "Apollo (Computer)"))
    ]
    lines += [
        f':p{n} a <http://vocab.getty.edu/ontology#PersonConcept> ; skos:prefLabel "{each}" .'
        for n, each in enumerate(people)
    ]
    (tmp_path / "list.ttl").write_text(SKOS + "\n".join(lines))
    vocabularies.add("house", tmp_path / "list.ttl")
    with Vocabularies(["house"]) as house:
        names = ("David", "Apollo", "Hans Holbein", "Hans Memling", "david", "Apollo (computer)")
        assert [reconciling.candidates(house, name, 1)[0].is_certain for name in names] == [False] * 3 + [True] * 3
        assert reconciling.candidates(house, "-", 1) == []


def test_workers_end_with_their_server(demo):
    with ThreadPoolExecutor() as threads, served(demo.folder) as (address, process):
        ask(address, TITLE)
        threads.submit(ask, address, RUNAWAY)
        time.sleep(0.5)
        children = process.children()
        process.kill()
    for _ in range(100):
        with suppress(psutil.Error):
            if not (alive := [each for each in children if each.is_running() and each.status() != "zombie"]):
                break
        time.sleep(0.1)
    assert children and not alive


TEXT = "Two hunters walk through the snow. The painter was born in Rome."


def test_suggest_gives_what_the_library_does(address):
    own = [(each.label, each.role, list(each.categories)) for each in suggest(TEXT)]
    assert ("hunters (people)", "depicts", ["ImgContent"]) in own and "Rome" not in str(own)
    for request in (
        {"json": {"text": TEXT}},
        {"data": {"text": TEXT}},
        {"data": TEXT, "headers": {"Content-Type": "text/plain"}},
    ):
        answer = requests.post(f"{address}/suggest", **request).json()
        assert [(each["label"], each["role"], each["categories"]) for each in answer["terms"]] == own
    span = next(each for each in answer["terms"] if each["label"].startswith("hunters"))["evidence"][0]
    assert answer["passages"][span["passage"]]["text"][span["start"] : span["end"]] == "hunters"
    (best,) = requests.post(f"{address}/suggest", json={"text": "", "creator": "Johannes Vermeer", "limit": 1}).json()[
        "terms"
    ]
    assert (best["label"], best["role"]) == ("Vermeer, Johannes", "creator")
    wrong = (
        [],
        {"text": 1},
        {"text": "a", "project": "b"},
        {"text": "a", "limit": "many"},
        {"text": "a", "\ud800": "b"},
        {"text": "a " * 60_000},
    )
    assert {requests.post(f"{address}/suggest", json=each).status_code for each in wrong} == {400}


def test_suggest_keeps_a_projects_house_rules(demo):
    demo.add_rule(uri=term(demo, "S03", "hunters").uri)
    assert [each for each in suggest(TEXT, project=demo) if each.label.startswith("hunters")] == []


@pytest.fixture
def store():
    with oxigraph(pyoxigraph.Store()) as address:
        for graph in ("default", "graph=urn:their:graph"):
            requests.put(f"{address}/store?{graph}", "<a:a> <a:b> 1 .", headers={"Content-Type": "text/turtle"})
        yield address


def held(store, **graph):
    reply = requests.get(f"{store}/store", graph, headers={"Accept": "application/n-triples"})
    return rdflib.Graph().parse(data=reply.text, format="nt")


def test_publishing_replaces_its_own_graph_and_no_other(reviewed, store, limner):
    hunters = rdflib.URIRef(term(reviewed, "S03", "hunters").uri)
    assert limner("--project", reviewed.folder, "publish", f"{store}/store").exit_code == 0
    there = held(store, graph=f"{reviewed.base}graph")
    data = rdflib.Graph().parse(data=exported(reviewed, "turtle"))
    assert set(data.subject_predicates()) < set(there.subject_predicates()) and hunters in set(there.objects())
    assert (None, rdflib.RDF.type, rdflib.VOID.Dataset) in there and (
        None,
        rdflib.RDF.type,
        rdflib.OWL.Ontology,
    ) in there
    assert "rocky gorge" not in there.serialize()
    reviewed.review("S03").reject(term(reviewed, "S03", "hunters").key)
    assert hunters not in set(held(store, graph=exporters.publish(reviewed, f"{store}/store")).objects())
    with pytest.raises(InputError, match="did not put there"):
        exporters.publish(reviewed, f"{store}/store", graph="urn:their:graph")
    assert len(held(store, default="")) == len(held(store, graph="urn:their:graph")) == 1
    exporters.publish(reviewed, f"{store}/store", graph="urn:their:graph", replace=True, profile="vra", quote=True)
    assert "rocky gorge" in held(store, graph="urn:their:graph").serialize()


def test_a_failed_publication_says_what_to_do(demo, store):
    for address, options, error, message in (
        (f"{store}/query", {"replace": True}, UnavailableError, "address for graphs"),
        (f"{store}/query", {}, UnavailableError, "address for graphs"),
        (f"http://127.0.0.1:{free_port()}/store", {}, UnavailableError, "Could not reach"),
        (f"{store}/store?default", {}, InputError, "address alone"),
        ("our store", {}, InputError, "address alone"),
        ("http://store.invalid/data", {"user": "us", "password": "secret"}, InputError, "https address"),
    ):
        with pytest.raises(error, match=message):
            exporters.publish(demo, address, **options)
    assert demo.published_to == []
