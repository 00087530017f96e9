import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import SKOS


def test_the_demo_names_the_starter_and_later_commands_find_it(limner):
    result = limner("demo", "--no-open")
    assert result.exit_code == 0 and result.stdout == ""
    assert "starter vocabulary" in result.stderr and "limner vocab add aat tgn ulan lcsh" in result.stderr
    assert len(limner("export", "--format", "jsonl").stdout.splitlines()) == 12
    assert "Nothing has changed" in limner("propose").stderr


def test_own_works_and_the_sample_never_mix(limner, sheet):
    limner("demo", "--no-open")
    limner("import", sheet({"id": "1", "title": "Dog"}))
    assert len(limner("export", "--format", "jsonl").stdout.splitlines()) == 1
    assert "works of your own" in limner("--project", "limner-project", "demo", "--no-open").stderr


def test_the_main_job_with_a_house_list(limner, sheet, home, monkeypatch):
    monkeypatch.setenv("LIMNER_PROJECT", "ours")
    Path("house.ttl").write_text(SKOS + ':1 skos:prefLabel "ferries" .')
    assert "1 concept" in limner("vocab", "add", "house", "--from", "house.ttl").stderr
    assert limner("vocab", "search", "ferry", "--vocab", "house").stdout.startswith(
        "ferries\thouse\thttp://example.org/house/1"
    )
    limner("import", sheet({"id": "1", "title": "The Ferry"}))
    limner("propose", "--vocab", "house")
    assert "--include-proposed" in limner("export", "--format", "turtle").stderr
    limner("export", "--format", "jsonl", "--include-proposed", "-o", "out.jsonl")
    assert json.loads(Path("out.jsonl").read_text())["terms"][0]["uri"] == "http://example.org/house/1"


def test_export_options(limner, reviewed):
    def run(*options):
        return limner("--project", reviewed.folder, "export", "--format", *options)

    def ids(*options):
        return [json.loads(line)["id"] for line in run("jsonl", *options).stdout.splitlines()]

    assert ids("--status", "started") == ids("--matching", "hunters") == ids("--work", "S03") == ["S03"]
    assert ids("--source", "Chapter.xml", "--work", "S03", "--work", "letter") == ["letter"]
    assert "There are: catalog.csv" in run("vra", "--source", "other.csv").stderr
    assert "--quote" in run("vra").stderr and "--quote" not in run("vra", "--no-quote").stderr
    assert "|hunters (people)" in run("sheet", "--column", "subjects=subjects").stdout
    run("dc", "--each", "--source", "catalog.csv", "-o", "records")
    assert sorted(file.name for file in Path("records").iterdir()) == [f"S0{n}.xml" for n in range(1, 7)]


def test_sparql_formats(limner, demo):
    def ask(query, *options):
        return limner("--project", demo.folder, "sparql", query, *options).stdout

    query = 'SELECT ?title { ?work dcterms:identifier "S01" ; dcterms:title ?title }'
    Path("query.rq").write_text(query, encoding="utf-16")
    assert ask("query.rq", "--format", "csv").splitlines() == ["title", "The Milkmaid"]
    assert json.loads(ask(query, "--format", "json"))["results"]["bindings"][0]["title"]["value"] == "The Milkmaid"
    assert "The Milkmaid" in ask(query) and "The Milkmaid" in ask('DESCRIBE ?w { ?w dcterms:identifier "S01" }')
    assert [ask("ASK { ?w lim:proposedTerm ?t }", *flag) for flag in ([], ["--include-proposed"])] == [
        "false\n",
        "true\n",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import", "absent.csv"], "no file or folder absent.csv"),
        (["import", __file__], "CSV, TSV, Excel"),
        (["propose", "--vocab", "aat"], "limner vocab add aat"),
        (["export", "--format", "pdf"], "Choose from: turtle"),
        (["sparql", "SELEC"], "not a SPARQL"),
        (["sparql", "DELETE WHERE { ?s ?p ?o }"], "not a SPARQL"),
        (["sparql", "SELECT ?x { BIND(xsd:int(1) AS ?x) }"], "cannot be answered"),
        (["sparql", "absent.rq"], "no file absent.rq"),
        (["vocab", "add", "ours"], "--from FILE"),
        (["vocab", "add", "aat", "--via", "lookup"], "Only the names in ulan"),
        (["vocab", "search", "oil", "--facet", "smells"], "no facet"),
        (["review", "--host", "0.0.0.0"], "would let anyone in.*--team"),
        (["--project", "nowhere", "export", "--format", "vra"], "no project in"),
    ],
)
def test_mistakes_get_a_short_message_and_a_failing_exit(limner, demo, arguments, message):
    result = limner("--project", demo.folder, *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.search(message, result.stderr) and len(result.stderr.splitlines()) == 1


def test_help_loads_no_heavy_library():
    script = "import sys, ui.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "click" in loaded and not {"numpy", "spacy", "streamlit", "rdflib", "owlready2"} & set(loaded)
