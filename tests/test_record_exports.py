"""VRA Core, MODS, Dublin Core, Linked Art and Web Annotation, against their schemas."""

import gzip
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

import pytest
import rdflib
from helpers import exported, members, rows_of, term
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import exporters
import ontology
from exporters import fields, linked_art
from typed_metadata import Filter, Project, dates

RECORDS = ("vra", "mods", "dc", "linked-art", "annotations")
NAMESPACE = "http://www.vraweb.org/vracore4.htm"
VRA = {"": NAMESPACE}
ROLES = set(ontology.model().roles) - {"context"}


@pytest.fixture
def in_every_role(accepted):
    for role in ontology.model().roles:
        accepted.review("S01").add_term(label=f"a {role}", role=role)
    return accepted


def read_back(project, format, tmp_path, **options):
    exporters.export(project, format, tmp_path / "back.xml", **options)
    with Project(tmp_path / "back") as back:
        back.import_files(tmp_path / "back.xml")
        return {work.id: work for work in back.works()}


def test_one_table_places_every_role_and_the_manual_shows_it():
    assert set(fields.FIELDS) == ROLES
    manual = (Path(__file__).parents[1] / "docs/exports.md").read_text(encoding="utf-8")
    for role, row in fields.FIELDS.items():
        shown = " ".join(line for line in manual.splitlines() if line.startswith(f"| `{role}` |"))
        assert [value for value in row.values() if value not in shown] == []


@pytest.mark.parametrize("format", RECORDS)
def test_the_sample_is_valid_with_every_role(in_every_role, standards, format):
    content = exported(in_every_role, format, include_proposed=True, quote=True)
    standards.check(format, content)
    assert set(re.findall(r'[">]a (\w+)["<]', content.decode())) == ROLES
    for one in members(exported(in_every_role, format, each=True, works=["S01", "S02", "letter"])).values():
        standards.check(format, one)


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("catalogs/arrowmont-3d.csv", 12),
        ("catalogs/arrowmont-modscollection.xml", 12),
        ("catalogs/vanderbilt-act-richardson.csv", 40),
        ("catalogs/rijksmuseum-lido-okeeffe.xml", 4),
        ("catalogs/gilcrease-geography.csv", 40),
        ("books/lugt-rembrandts-amsterdam", 4),
        ("standards/iiif/v2/nga-manifest.json", 1),
    ],
)
def test_real_collections_are_valid(project, shared, standards, name, step):
    project.import_files(shared / name, combine_rows=True)
    project.propose(works=(some := project.keys()[::step][:12]))
    project.together.decide(project.together.undecided(Filter(least_score=0.3)), accept=True)
    for format in RECORDS:  # checking JSON is slow
        standards.check(format, exported(project, format, works=some if format in RECORDS[3:] else None))


AWKWARD = st.text("a1 :/#%<&\"'\\|;=é東\x01\x0b\ufffe.-[", max_size=8)


@settings(max_examples=25)
@given(
    ids=st.lists(AWKWARD, min_size=2, max_size=2),
    title=AWKWARD,
    image=AWKWARD,
    subject=AWKWARD,
    date=st.sampled_from(["", "ca. 1500", "44 BCE", "30 BC - AD 14", "n.d.", "0000", "25000 BCE"]),
)
def test_awkward_records_stay_valid(sheet, standards, ids, title, image, subject, date):
    row = {"title": title, "date": date, "creator": subject, "image": f"http://example.org/{image}|{image}x.jpg"}
    row |= {"subjects": f"{subject}|http://example.org/{subject}"}
    with tempfile.TemporaryDirectory() as folder, Project(folder) as project:
        project.import_files(sheet(row | {"id": ids[0]}, row | {"id": f"{ids[1]}b"}))
        project.review(project.keys()[0]).add_term(label=f"{subject}x{title}", role="material")
        for format in RECORDS:
            standards.check(format, exported(project, format))
        syntaxes = {"turtle": "turtle", "jsonld": "json-ld", "rdfxml": "xml"}
        for profile in ("full", "vra"):
            first, *others = (
                set(rdflib.Graph().parse(data=exported(project, name, profile=profile), format=own))
                for name, own in syntaxes.items()
            )
            assert others == [first, first]
        for format in ("omeka", "collectionbuilder", "sheet"):
            assert len(set(map(len, rows_of(exported(project, format))))) == 1


@pytest.mark.parametrize("format", ["vra", "mods"])
def test_what_is_written_is_read_back(in_every_role, tmp_path, format):
    def facts(work):  # MODS has one kind of topic
        terms = {
            (t.uri or t.label, "topic" if format == "mods" and t.role in ("depicts", "about") else t.role)
            for t in work.terms
            if t.role != "context"
        }
        return work.title, work.creator, work.date, work.medium, [i.source for i in work.images], terms

    back = read_back(in_every_role, format, tmp_path, include_proposed=True)
    for work in in_every_role.works():
        assert facts(back[work.id]) == facts(work) and work.culture in back[work.id].culture


def test_dublin_core_is_read_back_as_a_sheet(reviewed, tmp_path):
    work = read_back(reviewed, "dc", tmp_path)["S03"]
    assert work.title == "Hunters in the Snow" and "hunters (people)" in work.subjects


def test_vra_links_terms_and_keeps_the_record(reviewed):
    work = etree.fromstring(exported(reviewed, "vra")).find("work[@refid='S03']", VRA)
    oil, uri = work.find("materialSet/material", VRA), term(reviewed, "S03", "oil paint").uri
    assert dict(oil.attrib) == {"vocab": "AAT", "href": uri, "refid": uri[-9:]}
    paths = ("materialSet/display", "culturalContextSet/culturalContext", "dateSet/date/earliestDate")
    assert [work.findtext(path, namespaces=VRA) for path in paths] == ["Oil on oak panel", "Netherlandish", "1565"]


def contents(root, ignored=()):
    return Counter(
        (
            etree.QName(each).localname,
            (each.text or "").strip(),
            *sorted(a for a in each.items() if a[0] not in ignored),
        )
        for record in root
        if isinstance(record.tag, str)
        for each in record.iter("*")
    )


@pytest.mark.parametrize("folder", ["examples", "examples-invalid"])
def test_imported_vra_keeps_all_and_gains_the_terms(project, shared, standards, folder):
    files = sorted((shared / "standards/vra-core" / folder).glob("*.xml"))
    project.import_files(*files, clash="separate")
    before = exported(project, "vra")
    for key in project.keys():  # noqa: SIM118
        for role in ROLES:
            project.review(key).add_term(label=f"a {role}", role=role)
    after = exported(project, "vra")
    ignored = ("id", "relids", "refid", "href", "vocab")  # ids are mended, and labels gain links
    had = sum((contents(etree.parse(file).getroot(), ignored) for file in files), Counter())
    assert not had - contents(etree.fromstring(before), ignored)
    assert {name for name, *_ in contents(etree.fromstring(before), ignored) - had} <= {
        "sourceSet",
        "source",
        "name",
        "refid",
    }
    assert not contents(etree.fromstring(before)) - contents(etree.fromstring(after))
    assert after.count(b">a technique<") == len(project.keys())
    if folder == "examples":
        standards.vra(after)
        standards.vra(exported(project, "vra", works=project.keys()[:1]))


def test_ids_from_several_vra_files_stay_apart_and_resolve(project, sheet, tmp_path, standards):
    for name in ("Bridge", "Tower"):
        (tmp_path / f"{name}.xml").write_text(
            f"""<vra xmlns="{NAMESPACE}">
            <work id="w_1"><relationSet><relation type="partOf" relids="w:2"/></relationSet>
              <subjectSet><subject><term>snow</term></subject></subjectSet>
              <titleSet><title>{name}</title></titleSet></work>
            <work id="w:2"><titleSet><title>Around the {name}</title></titleSet></work>
            <image id="i_1" href="{name}.jpg">
              <relationSet><relation type="imageOf" relids="w_1 w:2"/></relationSet></image>
            </vra>"""
        )
        project.import_files(tmp_path / f"{name}.xml", clash="separate")
    project.import_files(sheet({"id": "1", "title": "Mill"}))
    project.review("w_1").add_term(uri=(snow := project.vocabularies.search("snow")[0].uri), role="depicts")
    standards.vra(content := exported(project, "vra"))
    root = etree.fromstring(content)
    titles = {each.get("id"): each.findtext("titleSet/title", namespaces=VRA) for each in root}
    shown = [[titles[id] for id in each.get("relids").split()] for each in root.iterfind("image//relation", VRA)]
    assert shown == [["Bridge", "Around the Bridge"], ["Tower", "Around the Tower"]] and len(titles) == 7
    assert [each.get("href") for each in root.iterfind("work[@id='w_1']//term", VRA)] == [snow]
    standards.vra(content := exported(project, "vra", works=["w_1"]))
    assert dict(etree.fromstring(content).find("work//relation", VRA).attrib) == {"type": "partOf", "refid": "w:2"}


def test_imported_mods_keeps_all_and_gains_the_terms(project, shared, standards):
    project.import_files(file := shared / "standards/mods/examples/shpc1.mods.xml")
    project.review(project.keys()[0]).add_term(label="a new theme", role="about")
    standards.mods(content := exported(project, "mods"))
    had, has = contents([etree.parse(file).getroot()]), contents(etree.fromstring(content))
    assert not had - has
    assert {each[:2] for each in has - had if each[0] != "note"} == {("subject", ""), ("topic", "a new theme")}


@pytest.mark.parametrize("format", ["vra", "mods"])
def test_an_export_that_came_back_follows_later_decisions(demo, tmp_path, standards, format):
    hunters, inns, snow, oil, birds, maker = (
        term(demo, "S03", label) for label in ("hunters", "inns", "snow", "oil paint", "Aves", "Bruegel")
    )
    (desk := demo.review("S03")).decide_undecided([hunters.key, inns.key, oil.key, maker.key], accept=True)
    exporters.export(demo, format, tmp_path / "back.xml", include_proposed=True, works=["S03"])
    demo.import_files(tmp_path / "back.xml")
    desk.reject(hunters.key)
    desk.set_role(inns.key, "context")
    desk.accept(snow.key)
    desk.add_term(uri=maker.uri, role="depictedPerson")
    standards.check(format, content := exported(demo, format, works=["S03"]))
    counts = [content.decode().count(each.uri) for each in (hunters, inns, birds, snow, oil, maker)]
    assert counts == [0, 0, 0, 1, 1, 2] and b"Unreviewed" not in content


def test_linked_art_tells_the_object_from_what_it_shows(in_every_role, standards):
    thing, visual = records = json.loads(exported(in_every_role, "linked-art", works=["S01"]))
    standards.expanded(records)

    def local(node, name):
        return {(each["type"], each["_label"]) for each in node[name] if each["_label"].startswith("a ")}

    assert local(visual, "represents") == {("Person", "a depictedPerson"), ("Place", "a depictedPlace")}
    assert local(visual, "represents_instance_of_type") == {("Type", "a depicts")}
    assert local(visual, "classified_as") == {("Type", "a stylePeriod")}
    assert local(thing, "made_of") == {("Material", "a material")}
    assert local(thing["produced_by"], "carried_out_by") == {("Person", "a creator")}
    assert thing["produced_by"]["timespan"]["begin_of_the_begin"] == "1660-01-01T00:00:00Z"


def test_linked_arts_own_concepts_are_in_aat(shared):
    with gzip.open(shared / "vocab/aat.nt.gz") as file:
        known = set(re.findall(rb"^<http://vocab.getty.edu/aat/(\d+)>", file.read(), re.M))
    assert {id.encode() for id in linked_art.AAT.values()} <= known


def test_an_annotation_points_to_its_words(reviewed):
    items = json.loads(exported(reviewed, "annotations", works=["S03"]))["first"]["items"]
    hunters = next(each for each in items if each["body"][0].get("source") == term(reviewed, "S03", "hunters").uri)
    texts = {passage.key: passage.text for passage in reviewed.work("S03").passages}
    assert len(hunters["target"]) > 1
    for target in hunters["target"][1:]:
        text, (quote, position) = texts[target["source"]["id"].rpartition("/")[2]], target["selector"]
        assert text[position["start"] : position["end"]] == quote["exact"]
        assert "".join(quote.get(name, "") for name in ("prefix", "exact", "suffix")) in text


def test_the_records_own_wording_is_kept_where_terms_say_less(project, sheet):
    project.import_files(sheet({"id": "1", "title": "Dog", "creator": "Workshop of Rembrandt; Johannes Vermeer"}))
    for name in ("Rembrandt", "Vermeer"):
        project.review("1").add_term(uri=project.vocabularies.search(name)[0].uri, role="creator")
    creators = {each.text for each in etree.fromstring(exported(project, "dc")).iter("{*}creator")}
    assert creators == {"Workshop of Rembrandt", "Rembrandt van Rijn", "Vermeer, Johannes"}


@pytest.mark.parametrize(
    ("date", "coded"),
    [
        ("ca. 1500", "1500~"),
        ("1890-91", "1890/1891"),
        ("44 BCE", "-0043"),
        ("AD 79", "0079"),
        ("n.d.", ""),
        ("-500/-400", "-0499/-0399"),
        ("ca. -500", "-0499~"),
        ("B.C. 500", "-0499"),
        ("500 v. Chr.", "-0499"),
        ("500 av. J.-C.", "-0499"),
        ("500-480 B.C.", "-0499/-0479"),
        ("1900--1910", "1900/1910"),
        ("1999-12", ""),
        ("-1850", ""),
        ("25000 BCE", ""),
    ],
)
def test_dates_in_edtf(date, coded):
    assert dates.edtf(date) == coded


@pytest.mark.parametrize("format", ["vra", "mods"])
def test_a_quoting_export_that_comes_back_does_not_make_later_ones_quote(demo, tmp_path, format):
    (tmp_path / "ours.xml").write_bytes(exported(demo, format, quote=True))
    demo.import_files(tmp_path / "ours.xml")
    assert b"rocky gorge" not in exported(demo, format) and b"rocky gorge" in exported(demo, format, quote=True)
