"""The graph on disk, the examples, and what a query may not do."""

import shutil
import socket
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pyoxigraph
import pytest
import rdflib
from helpers import exported, term
from hypothesis import given, settings
from hypothesis import strategies as st

from exporters import answers
from typed_metadata import InputError, LimitError, Project, ProjectError
from typed_metadata.graph import limits, query, snapshots

EVERYTHING = "CONSTRUCT WHERE { ?s ?p ?o }"
SHOWN = "SELECT ?label { ?work dcterms:identifier 'S03' ; lim:depicts/skos:prefLabel ?label }"


def table(project, text, **options):
    return list(query.rows(project.sparql(text, **options)))[1:]


def as_exported(project, **options):
    store = pyoxigraph.Store()
    store.load(exported(project, "turtle", quote=True, **options), pyoxigraph.RdfFormat.TURTLE)
    return {quad.triple for quad in store}


def test_each_example_finds_what_it_says_and_plain_rdflib_agrees(accepted):
    accepted.review("letter").add_term(label="blotting paper", role="depicts")
    for each in accepted.work("S06").terms:
        accepted.review("S06").reject(each.key)
    plain = rdflib.Graph().parse(data=exported(accepted, "turtle", quote=True))
    expected = [
        "The Letter",
        "Canis familiaris (species)",
        "Rome",
        "oil paint (paint)",
        "faith",
        "S06",
        "hunters (people)",
        "https://w3id.org/limner/ontology#InterpretTerm",
        "desks",
        "blotting paper",
        accepted.work("letter").decisions[0].at[:10],
        "Vermeer, Johannes",
    ]
    manual = (Path(__file__).parents[1] / "docs/sparql.md").read_text(encoding="utf-8")
    for (title, text), cell in zip(query.examples(), expected, strict=True):
        rows = table(accepted, text)
        assert cell in {cell for row in rows for cell in row}, title
        assert sorted(rows) == sorted([str(cell or "") for cell in row] for row in plain.query(text)), title
        assert title in manual


def test_only_settled_terms_are_stated_of_a_work(reviewed):
    assert table(reviewed, SHOWN) == table(reviewed, SHOWN, include_proposed=True) == [["hunters (people)"]]
    marks = "SELECT DISTINCT ?link ?status { ?work ?link ?term . ?term lim:status ?status }"
    found = {tuple(cell.rpartition("#")[2] for cell in row) for row in table(reviewed, marks, include_proposed=True)}
    assert found == {("term", "accepted"), ("term", "cataloged"), ("proposedTerm", "proposed")}
    rejected = f"ASK {{ ?term oa:hasBody <{term(reviewed, 'S03', 'inns').uri}> }}"
    assert not reviewed.sparql(rejected, include_proposed=True)


def test_a_decision_is_seen_at_once_and_only_its_work_is_read_again(reviewed):
    table(reviewed, SHOWN)
    with Project(reviewed.folder) as colleague:
        colleague.review("S03").accept(term(reviewed, "S03", "peasants").key)
    counts = []
    assert ["peasants"] in table(reviewed, SHOWN, progress=lambda step, done, total: counts.append(total))
    assert set(counts) == {None, 1}


STEPS = ["accept", "reject", "undo", "local", "role", "image", "detach", "base"]


@settings(max_examples=6)
@given(
    steps=st.lists(
        st.tuples(st.sampled_from(STEPS), st.sampled_from(["S03", "letter"]), st.integers(0, 5)), min_size=3, max_size=8
    ),
    proposed=st.booleans(),
)
def test_after_any_decisions_the_graph_is_the_export(demo, steps, proposed):
    for step, key, n in steps:
        desk, work = demo.review(key), demo.work(key)
        match step:
            case "accept" | "reject":
                getattr(desk, step)(work.terms[n].key)
            case "undo":
                desk.undo()
            case "local":
                desk.add_term(label=f"our term {n}", role="about")
            case "role":
                desk.set_role(work.terms[n].key, "about")
            case "image":
                desk.set_image(work.terms[n].key, work.images[0].source)
            case "detach" if len(work.passages) > 2:
                desk.detach(work.passages[-1].key)
            case "base" if not n:
                demo.base = f"https://example.org/{key}/"
        assert set(demo.sparql(EVERYTHING, include_proposed=proposed)) == as_exported(demo, include_proposed=proposed)


def test_imports_pictures_and_renamed_concepts_reach_the_graph(reviewed, sheet, tmp_path):
    def rename():
        hunters = reviewed.concept(term(reviewed, "S03", "hunters").uri)
        reviewed._store.save_concepts([reviewed.concept(hunters.parents[0])._replace(label="renamed")])

    (pictures := tmp_path / "pictures").mkdir()
    (pictures / "new.svg").write_text("<svg/>")
    before = set(reviewed.sparql(EVERYTHING))
    for change in (
        lambda: reviewed.import_files(sheet({"id": "new", "title": "Dog"})),
        lambda: reviewed.import_files(pictures),
        rename,
    ):
        change()
        assert before != (before := set(reviewed.sparql(EVERYTHING))) == as_exported(reviewed)


def test_a_project_restored_from_a_copy_does_not_get_the_later_graph(reviewed, tmp_path):
    with (
        closing(sqlite3.connect(file := reviewed.folder / "limner.sqlite")) as own,
        closing(sqlite3.connect(tmp_path / "copy")) as copy,
    ):
        own.backup(copy)
    reviewed.review("S03").accept(term(reviewed, "S03", "peasants").key)
    table(reviewed, SHOWN)
    reviewed.close()
    shutil.copyfile(tmp_path / "copy", file)
    with Project(reviewed.folder) as restored:
        restored.review("S01").accept(term(restored, "S01", "milk").key)
        assert table(restored, SHOWN) == [["hunters (people)"]]


def test_outdated_snapshots_go_and_a_damaged_one_is_built_again(reviewed, monkeypatch):
    monkeypatch.setattr(snapshots, "_KEPT_SECONDS", -1)
    for n in range(4):
        reviewed.review("S01").add_term(label=f"term {n}")
        latest = reviewed.snapshot()
    assert len([path for path in latest.parent.iterdir() if path.is_dir()]) <= 2
    for file in latest.glob("*.sst"):
        file.unlink()
    with pytest.raises(ProjectError, match="ask again"):
        reviewed.sparql(EVERYTHING)
    assert set(reviewed.sparql(EVERYTHING)) == as_exported(reviewed)


@pytest.mark.parametrize(
    "text",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { FILTER(1<2)sErViCe SILENT<URL>{} }",
        "PREFIX : <URL> PREFIX SERVICE: <a:> SELECT * { ?s ?p ?o . SERVICE:{} }",
        "SELECT * { FILTER EXISTS { { SELECT * { SERVICE # why\n <URL> {} } } } }",
        "SELECT * { BIND('''\"#''' AS ?x) SERVICE <URL> {} }",
        "SELECT * { \\u0053ERVICE <URL> {} }",
        "LOAD <URL>",
    ],
)
def test_no_query_reaches_another_server(demo, text):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        with pytest.raises(InputError, match="not a SPARQL"):
            list(demo.sparql(text.replace("URL", f"http://127.0.0.1:{listener.getsockname()[1]}/")))
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_word_service_is_welcome(demo):
    text = "PREFIX service: <http://example.org/service#> SELECT ?service { # a service\n"
    text += "BIND('tea service' AS ?service) FILTER(service:a != service:b) }"
    assert table(demo, text) == [["tea service"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("INSERT DATA { <a:a> <a:b> <a:c> }", "cannot be updated"),
        ("SELECT * { SERVICE <http://127.0.0.1:1/> {} }", "SERVICE is refused"),
        ("ASK " + "{" * 9000 + "}" * 9000, "deep"),
        ("#" + ")" * 9000 + "\nASK " + "{" * 9000, "deep"),
        ("ASK { FILTER(" + "1+" * 50_000 + "1) }", "operators"),
        ("ASK {" + "{} UNION " * 20_000 + "{} }", "operators"),
        ("ASK {}" + " " * 300_000, "characters"),
    ],
    ids=range(7),
)
def test_a_refusal_says_why(demo, text, message):
    with pytest.raises(InputError, match=message):
        demo.sparql(text)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_MEMORY_BYTES", "MB of memory"), ("MAX_ANSWER_BYTES", "gave an answer of")]
)
def test_a_query_is_stopped_at_the_other_limits_too(demo, monkeypatch, tmp_path, limit, cause):
    ask = partial(limits.answer, demo.snapshot(), write=answers.write, to=tmp_path / "answer")
    with monkeypatch.context() as patch, pytest.raises(LimitError, match=cause):
        patch.setattr(limits, limit, 1 << 20)
        ask("SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }")
    ask("ASK {}")
    assert b"true" in (tmp_path / "answer").read_bytes()
