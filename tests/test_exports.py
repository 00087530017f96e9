import csv
import io
import tempfile

import pytest
import rdflib
from helpers import exported, lines, term
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import exporters
import ontology
from typed_metadata import InputError, Project
from typed_metadata.records import UNREVIEWED

SYNTAXES = {"turtle": "turtle", "ntriples": "nt", "jsonld": "json-ld", "rdfxml": "xml"}
VRA = {"": "http://www.vraweb.org/vracore4.htm"}
LIM = rdflib.Namespace(ontology.NAMESPACE)


@pytest.fixture
def reviewed(demo):
    for label in ("hunters", "oil paint", "Bruegel", "Rome"):
        demo.review("S03").accept(term(demo, "S03", label).key)
    demo.review("S03").reject(term(demo, "S03", "inns").key)
    return demo


def graph(project, format, **options):
    return set(rdflib.Graph().parse(data=exported(project, format, **options), format=SYNTAXES[format]))


def test_all_rdf_syntaxes_and_the_library_give_one_graph(reviewed):
    first, *others = (graph(reviewed, format) for format in SYNTAXES)
    assert all(other == first for other in others)
    assert len(reviewed.graph()) == len(first) == len(exported(reviewed, "ntriples").splitlines())


@pytest.mark.parametrize("format", sorted(set(exporters.FORMATS) - {"activity"}))
def test_what_leaves_and_how_it_is_marked(reviewed, format):
    hunters, peasants, inns = (
        term(reviewed, "S03", label).uri.rpartition("/")[2] for label in ("hunters", "peasants", "inns")
    )
    settled, everything = (exported(reviewed, format, include_proposed=choice).decode() for choice in (False, True))
    assert [[uri in text for uri in (hunters, peasants, inns)] for text in (settled, everything)] == [
        [True, False, False],
        [True, True, False],
    ]
    mark = "proposed" if format in ("csv", "jsonl") else UNREVIEWED
    assert mark in everything and mark not in settled
    assert "J. Paul Getty Trust" in settled
    assert str(reviewed.folder) not in everything


@pytest.mark.parametrize("format", sorted(set(exporters.FORMATS) - {"activity"}))
def test_the_same_bytes_after_a_new_run_and_without_the_vocabularies(reviewed, format, monkeypatch, tmp_path):
    before = exported(reviewed, format, include_proposed=True)
    reviewed.propose(works=["S03", "S01"])
    monkeypatch.setenv("LIMNER_HOME", str(tmp_path / "another computer"))
    with Project(reviewed.folder) as elsewhere:
        assert exported(elsewhere, format, include_proposed=True) == before
    assert not (tmp_path / "another computer").exists()


def test_only_settled_subjects_are_stated_of_a_work_under_its_base(reviewed):
    reviewed.base = "https://example.org/collection"
    work = rdflib.URIRef("https://example.org/collection/work/S03")
    subjects = {
        str(o)
        for s, p, o in graph(reviewed, "turtle", include_proposed=True)
        if (s, p) == (work, rdflib.DCTERMS.subject)
    }
    assert subjects == {term(reviewed, "S03", label).uri for label in ("hunters", "winter")}
    with pytest.raises(InputError, match="cannot be a base"):
        reviewed.base = "our collection"


def test_every_role_has_its_place_in_vra(reviewed, vra_schema):
    for role in ontology.model().roles:
        reviewed.review("S01").add_term(label=f"a {role}", role=role)
    root = etree.fromstring(exported(reviewed, "vra", include_proposed=True))
    vra_schema.assertValid(root)
    places = {
        e.text[2:]: etree.QName(e).localname for e in root.iterfind(".//*[@vocab='local']") if e.text.startswith("a ")
    }
    assert set(places) == set(ontology.model().roles) - {"context"}
    assert (places["depicts"], places["workType"], places["culture"]) == ("term", "worktype", "culturalContext")
    assert {e.get("relids") for e in root.iterfind(".//relation", VRA)} == {record.get("id") for record in root}


def test_vra_links_terms_and_keeps_the_record(reviewed):
    work = etree.fromstring(exported(reviewed, "vra")).find("work[@refid='S03']", VRA)
    oil, uri = work.find("materialSet/material", VRA), term(reviewed, "S03", "oil paint").uri
    assert dict(oil.attrib) == {"vocab": "AAT", "href": uri, "refid": uri[-9:]}
    texts = [
        work.findtext(path, namespaces=VRA)
        for path in ("materialSet/display", "culturalContextSet/culturalContext", "dateSet/date/earliestDate")
    ]
    assert texts == ["Oil on oak panel", "Netherlandish", "1565"]


AWKWARD = st.text("a1 :/#%<&\"'é東\x01\x0b\ufffe.-[", max_size=8)


@given(
    id=AWKWARD,
    title=AWKWARD,
    image=AWKWARD,
    subject=AWKWARD,
    date=st.sampled_from(["", "ca. 1500", "44 BCE", "n.d.", "0000"]),
)
def test_awkward_records_stay_valid(sheet, vra_schema, id, title, image, subject, date):
    row = {
        "id": id,
        "title": title,
        "date": date,
        "image": f"http://example.org/{image}",
        "subjects": f"{subject}|http://example.org/{subject}",
    }
    with tempfile.TemporaryDirectory() as folder, Project(folder) as project:
        project.import_files(sheet(row))
        vra_schema.assertValid(etree.fromstring(exported(project, "vra")))
        assert graph(project, "rdfxml") == graph(project, "turtle") == graph(project, "jsonld")


def test_jsonl_follows_the_contract(reviewed):
    work = next(work for work in lines(reviewed) if work["id"] == "S03")
    terms = {each["role"]: each for each in work["terms"]}
    span = terms["depicts"]["evidence"][0]
    assert work["passages"][span["passage"]]["text"][span["start"] : span["end"]] == "Hunters"
    assert terms["creator"]["evidence"][0]["passage"] is None
    assert work["images"] == [{"source": "pictures/hunters-in-the-snow.svg"}]
    assert work["passages"][0]["sentences"] == [{"start": 0, "end": 19, "categories": ["ImgContent"]}]


def test_no_csv_cell_is_a_formula(project, sheet):
    project.import_files(sheet({"id": "1", "title": "=1+1", "subjects": "@home"}))
    (row,) = csv.DictReader(io.StringIO(exported(project, "csv").decode("utf-8-sig")))
    assert (row["title"], row["term"]) == ("'=1+1", "'@home")


def test_an_export_never_overwrites_the_project_or_a_source(project, sheet):
    source = sheet({"id": "1", "title": "Dog"})
    project.import_files(source)
    for file in (source, project.folder / "limner.sqlite", project.folder):
        with pytest.raises(InputError, match="Name another file"):
            exporters.export(project, "csv", file)


def test_an_interrupted_export_leaves_the_old_file(demo, tmp_path):
    def interrupt(step, done, total):
        if done == 5:
            raise KeyboardInterrupt

    (tmp_path / "out.xml").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        exporters.export(demo, "vra", tmp_path / "out.xml", progress=interrupt)
    assert (tmp_path / "out.xml").read_text() == "old"
