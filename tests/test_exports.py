import csv
import io
import re
import time

import pytest
import rdflib
from helpers import exported, lines, members, term

import exporters
import ontology
from typed_metadata import Filter, InputError, Project
from typed_metadata.records import UNREVIEWED

SYNTAXES = {"turtle": "turtle", "ntriples": "nt", "jsonld": "json-ld", "rdfxml": "xml"}
LIM = rdflib.Namespace(ontology.NAMESPACE)


EVERY = sorted(set(exporters.FORMATS) - {"activity"})


def text(project, format, **options):
    """Give an export as text, and for a ZIP that of all its members."""
    content = exported(project, format, **options)
    return b"".join(members(content).values() if content[:2] == b"PK" else [content]).decode()


def graph(project, format, **options):
    return set(rdflib.Graph().parse(data=exported(project, format, **options), format=SYNTAXES[format]))


def test_all_rdf_syntaxes_and_the_library_give_one_graph(reviewed):
    first, *others = (graph(reviewed, format) for format in SYNTAXES)
    assert all(other == first for other in others)
    assert len(reviewed.graph()) == len(exported(reviewed, "ntriples", quote=True).splitlines()) > len(first)


@pytest.mark.parametrize("format", EVERY)
def test_what_leaves_and_how_it_is_marked(demo, format):
    work = "three-trees" if format == "tei" else "S03"
    kept, undecided, dropped = (
        term(demo, work, label)
        for label in (("fishermen", "wagons", "clouds") if format == "tei" else ("hunters", "peasants", "inns"))
    )
    demo.review(work, "A. Reviewer").accept(kept.key)
    demo.review(work, "A. Reviewer").reject(dropped.key)
    settled, everything = (
        text(demo, format, works=[work], quote=True, include_proposed=choice) for choice in (False, True)
    )
    signs = [each.label if format == "dc" and each is kept else each.uri for each in (kept, undecided, dropped)]
    assert [[sign in each for sign in signs] for each in (settled, everything)] == [
        [True, False, False],
        [True, True, False],
    ]
    mark = {"csv": "proposed", "jsonl": "proposed", "sheet": "Limner unreviewed", "tei": "#limner-unreviewed"}.get(
        format, UNREVIEWED
    )
    assert mark in everything and (mark not in settled or format == "dump")
    assert "J. Paul Getty Trust" in settled or "columns" in exporters.FORMATS[format].choices or format == "tei"
    assert str(demo.folder) not in everything and "A. Reviewer" not in everything


@pytest.mark.parametrize("format", sorted(set(EVERY) - {*SYNTAXES, "dump", "csv", "jsonl"}))
def test_context_is_in_no_record(demo, format):
    for work in ("S03", "three-trees"):
        desk, passage = demo.review(work), demo.work(work).passages[-1]
        desk.add_term(label="only mentioned", role="context", span=(passage.key, 0, 5))
        desk.add_term(label="really shown", role="depicts", span=(passage.key, 0, 5))
    written = text(demo, format, include_proposed=True)
    assert "really shown" in written and "only mentioned" not in written


@pytest.mark.parametrize("format", EVERY)
def test_the_same_bytes_later_after_a_new_run_and_without_the_vocabularies(reviewed, format, monkeypatch, tmp_path):
    before = exported(reviewed, format, include_proposed=True)
    reviewed.propose(works=["S03", "S01"])
    monkeypatch.setenv("LIMNER_HOME", str(tmp_path / "another computer"))
    monkeypatch.setattr(time, "time", lambda: 2e9)
    with Project(reviewed.folder) as elsewhere:
        exporters.export(elsewhere, format, tmp_path / "again", include_proposed=True)
    assert (tmp_path / "again").read_bytes() == before
    assert not (tmp_path / "another computer").exists()


@pytest.mark.parametrize("format", sorted(set(EVERY) - {"tei", "sheet", "jsonl"}))
def test_a_book_is_quoted_only_if_wanted_and_always_cited(accepted, format):
    accepted.review("S03").paste("A lame magpie watches the skaters from a gallows.", "A Borrowed Essay, p. 9")
    accepted.review("S03").accept(term(accepted, "S03", "skaters").key)
    plain, quoting = text(accepted, format), text(accepted, format, quote=True)
    assert "through a rocky" in quoting and "through a rocky" not in plain and "lame magpie" not in plain
    assert "Six Prints and Pictures, Knight" in plain and "Six Prints and Pictures, Knight" in quoting
    assert "pours milk" in plain  # the catalog's own words


@pytest.mark.parametrize("format", sorted(set(EVERY) - {"tei", "csv"}))
def test_a_caption_leaves_while_it_is_approved(reviewed, standards, format):
    reviewed.review("S03").approve_caption("Hunters come home through the snow.", "Men and dogs on a white hill.")
    assert all(words in text(reviewed, format) for words in ("come home through", "on a white hill"))
    if hasattr(standards, format.replace("-", "_")):
        standards.check(format, exported(reviewed, format))
    if format in ("vra", "mods", "sheet"):  # and it does not come back as a description
        exporters.export(
            reviewed, format, back := reviewed.folder / f"back.{'csv' if format == 'sheet' else 'xml'}", works=["S03"]
        )
        reviewed.import_files(back)
        assert (
            text(reviewed, format, **{"file": back.name} if format == "sheet" else {}).count("come home through") == 1
        )
    reviewed.review("S03").withdraw_caption()
    assert "come home through" not in text(reviewed, format, **{"file": "back.csv"} if format == "sheet" else {})


def test_json_lines_quote_unless_told_not_to(accepted):
    assert "through a rocky" in text(accepted, "jsonl") and "through a rocky" not in text(
        accepted, "jsonl", quote=False
    )


def test_a_selection(reviewed):
    def ids(works):
        return [work["id"] for work in lines(reviewed, works=works)]

    assert ids(["S03", "S01", "S03"]) == ["S03", "S01"]
    assert ids(Filter(status="started")) == ids(Filter(text="hunters")) == ["S03"]
    for works, message in ((Filter(status="done"), "No work is in"), ([], "No work is in"), (["S99"], 'no work "S99"')):
        with pytest.raises(InputError, match=message):
            ids(works)


@pytest.mark.parametrize("format", [name for name, each in exporters.FORMATS.items() if "each" in each.choices])
def test_a_file_for_each_work(project, sheet, tmp_path, format):
    ids = ["a", "A", "../up", "con", ".", "東", "西"]
    project.import_files(
        sheet(*({"id": id, "title": f"Picture {n}", "subjects": f"term {n}"} for n, id in enumerate(ids)))
    )
    exporters.export(project, format, folder := tmp_path / "each", each=True)
    files = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert files == members(exported(project, format, each=True))
    assert len({name.lower() for name in files}) == len(ids) and not any(
        name.startswith((".", "con.")) for name in files
    )
    if format != "activity":
        assert sorted(len(set(re.findall(rb"term \d", content))) for content in files.values()) == [1] * len(ids)
    with pytest.raises(InputError, match="Name a new folder"):
        exporters.export(project, format, folder, each=True)


def test_a_choice_that_a_format_lacks_is_refused(demo, tmp_path):
    for format, options in (("vra", {"profile": "vra"}), ("dump", {"each": True}), ("mods", {"separator": ";"})):
        with pytest.raises(InputError, match="does not take"):
            exported(demo, format, **options)
    with pytest.raises(InputError, match=r"ends in \.zip"):
        exporters.export(demo, "islandora", tmp_path / "works.csv")


def test_the_plain_profile_has_only_records(accepted, shared):
    plain = graph(accepted, "turtle", profile="vra", include_proposed=True)
    assert plain == graph(accepted, "rdfxml", profile="vra", include_proposed=True)
    names = {node for triple in plain for node in triple if isinstance(node, rdflib.URIRef)}
    declared = set(rdflib.Graph().parse(shared / "standards/vra-rdf/VRA_Ontology-2016-07.owl").subjects())
    assert {name for name in names if name.startswith("http://purl.org/vra/")} <= declared
    assert not [name for name in names if name.startswith("https://w3id.org/limner/")]
    subjects = [
        {(s, o) for s, p, o in each if p == rdflib.DCTERMS.subject} for each in (plain, graph(accepted, "turtle"))
    ]
    assert subjects[0] == subjects[1] != set()


def test_a_dump_describes_itself(accepted):
    accepted.licence = licence = "https://creativecommons.org/publicdomain/zero/1.0/"
    files = members(exported(accepted, "dump"))
    data, void, model, _ = (
        rdflib.Graph().parse(data=files[f"{name}.ttl"]) for name in ("data", "void", "ontology", "shapes")
    )
    dataset = rdflib.URIRef(f"{accepted.base}dataset")
    assert set(data) == graph(accepted, "turtle") and (LIM.Term, rdflib.RDF.type, rdflib.OWL.Class) in model
    assert void.value(dataset, rdflib.VOID.triples).value == len(data)
    assert str(void.value(dataset, rdflib.DCTERMS.license)) == licence
    parts = {
        str(void.value(part, rdflib.VOID.uriSpace)): str(void.value(part, rdflib.DCTERMS.license))
        for part in void.objects(dataset, rdflib.VOID.subset)
    }
    assert parts == {str(scheme): str(own) for scheme, own in data.subject_objects(rdflib.DCTERMS.license)}
    assert "opendatacommons" in parts["http://vocab.getty.edu/aat/"]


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


@pytest.mark.parametrize(
    ("format", "name"), [("vra", "out.xml"), ("dump", "out.zip"), ("sheet", "out.xlsx"), ("mods", "")]
)
def test_an_interrupted_export_leaves_what_was_there(demo, tmp_path, format, name):
    def interrupt(step, done, total):
        if done == 5:
            raise KeyboardInterrupt

    (folder := tmp_path / "out").mkdir()
    (folder / (name or "other")).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        exporters.export(demo, format, folder / (name or "each"), each=not name, progress=interrupt)
    assert [file.read_text() for file in folder.iterdir()] == ["old"]
