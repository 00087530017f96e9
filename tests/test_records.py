import json

import books
import openpyxl
import pytest
from helpers import exported, paragraphs, term, write_table
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from typed_metadata import InputError, Project, reading, words
from typed_metadata.records import Heading

OIL = "http://vocab.getty.edu/aat/300015050"
TEXT = st.text("aé東 <>&\"',;=", min_size=1, max_size=12).filter(str.strip)


def read(path, **choices):
    return list(reading.read([path], reading.Choices(**choices))[0].works)


@pytest.mark.parametrize(
    ("header", "field"),
    [
        ("Title[637073]", "title"),
        ("DCTERMS:TITLE", "title"),
        ("WORK_Subject1", "subjects"),
        ("work_agentDisplay", "creator"),
        ("mods.subject.3topic", "subjects"),
        ("Artist(s)", "creator"),
        ("field_description", "description"),
        ("Style/Period", "stylePeriod"),
        ("IMAGE_Title", ""),
        ("IMAGE_Filename", "image"),
        ("Date Acquired", ""),
    ],
)
def test_usual_headers(project, sheet, header, field):
    (layout,) = project.columns(sheet({"id": "1", header: "a.jpg"}))
    assert layout.columns[1] == (header, field, "a.jpg") and not project.exists


def test_the_mapping_is_shown_corrected_and_remembered(limner, sheet):
    row = {"Nr": "007", "Title": "Shelf 3", "Bezeichnung": "A Dog", "Notes": "It sleeps."}
    shown = limner("import", sheet(row), "--dry-run").stderr
    assert "-> title" in shown and "not read for terms: Nr, Bezeichnung, Notes" in shown and "Nothing was" in shown
    assert "Choose from" in limner("import", sheet(row), "--column", "Nr=number").stderr
    limner("import", sheet(row), "--column", "nr=ID", "--column", "Bezeichnung=title", "--column", "Notes=description")
    assert "is read like this" not in limner("import", sheet(row | {"Nr": "1.10"}, name="more.csv")).stderr
    with Project("limner-project") as project:
        assert [(w.id, w.title, paragraphs(w)) for w in project.works()] == [
            (id, "A Dog", ["It sleeps."]) for id in ("007", "1.10")
        ]


def test_excel_cells_are_read_as_shown(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    rows = book.create_sheet("Works")
    for row in (["Our prints"], [], ["ID", "Title", "Date"], [7, "A", 1850], [1.1, "B", 1850.0], ["007b", "C"]):
        rows.append(row)
    rows["A4"].number_format, rows["A5"].number_format = "000", "0.00"
    book.create_sheet("Loans").append(["title"])
    book.save(tmp_path / "a.xlsx")
    (source,) = reading.read([tmp_path / "a.xlsx"])
    assert [(w.id, w.date) for w in source.works] == [("007", "1850"), ("1.10", "1850"), ("007b", "")]
    assert "For Loans" in source.notes[0]
    with pytest.raises(InputError, match="no worksheet"):
        read(tmp_path / "a.xlsx", worksheet="Gifts")


def test_html_in_cells_and_lists_of_subjects(sheet):
    clean = {"title": "Dog & <guide term>", "description": "A dog.\n\nA cat.", "subjects": "dogs|cats (a; b)"}
    marked = {"title": "<i>Dog</i> &amp; <guide term>", "description": '<p class="a">A dog.</p><P>A<br>cat.</P>'}
    one, other = (read(sheet(row))[0] for row in (clean, marked | {"subjects": "dogs; cats (a; b)"}))
    assert (one.id, one.title, one.passages, one.subjects) == (other.id, clean["title"], other.passages, other.subjects)


def test_an_accent_far_down_a_large_sheet(tmp_path):
    rows = [("id", "title"), *((n, "x" * 100) for n in range(3000)), ("last", "Dürer’s café")]
    for encoding in ("utf-8", "cp1252", "utf-16-le"):
        assert read(write_table(tmp_path / "a.csv", rows, encoding=encoding))[-1].title == "Dürer’s café"


def test_rows_with_one_id_are_combined_only_when_told(sheet):
    path = sheet(*({"id": id, "title": "Dog", "subject": name} for id, name in zip("121", "abc", strict=True)))
    with pytest.raises(InputError, match=r'"1" in rows 2, 4.*--combine-rows'):
        read(path)
    assert [(work.id, work.subjects) for work in read(path, combine_rows=True)] == [("1", ["a", "c"]), ("2", ["b"])]


def test_terms_with_roles_are_linked_or_offered_and_not_proposed_again(project, sheet):
    row = {
        "id": "1",
        "medium": "Etching",
        "technique": "etching",
        "subjects": f"Oil <{OIL}>|Rome",
        "work type": "Leaflet",
    }
    project.import_files(sheet(row))
    project.propose()
    assert term(project, "1", "oil paint").status == "cataloged" and term(project, "1", "Leaflet").role == "workType"
    assert [t.status for t in project.work("1").terms if t.role == "technique"] == ["cataloged"]
    rome = term(project, "1", "Rome")
    assert not rome.uri and len(rome.rivals) == 3
    project.review("1").choose_sense(rome.key, rome.rivals[0])
    assert term(project, "1", "Rome").uri == rome.rivals[0]


def test_limners_own_vra_comes_back(demo, project, tmp_path):
    for work in demo.works(include_proposed=True):
        for each in work.terms[:5]:
            demo.review(work.key).accept(each.key)
    (tmp_path / "a.xml").write_bytes(exported(demo, "vra"))
    project.import_files(tmp_path / "a.xml")
    for before, after in zip(demo.works(), project.works(), strict=True):
        assert (before.id, before.title, before.creator, before.date) == (
            after.id,
            after.title,
            after.creator,
            after.date,
        )
        assert [image.source for image in before.images] == [image.source for image in after.images]
        assert {t.uri for t in before.terms} <= {t.uri for t in after.terms}


def _xml(path, outline, **texts):
    root = etree.fromstring(outline)
    for element in root.iter():
        element.text = texts.get(element.text, element.text)
    etree.ElementTree(root).write(path, encoding="utf-16")
    return path


OUTLINES = {
    "vra": """<vra xmlns="urn:a"><image id="i" href="a.jpg">
        <relationSet><relation type="imageOf" relids="w"/></relationSet>
        </image><work id="w"><titleSet><title>T</title></titleSet><agentSet><agent><name>C</name></agent></agentSet>
        <subjectSet><subject><term vocab="AAT" refid="300015050">S</term></subject></subjectSet></work></vra>""",
    "mods": f"""<m:mods xmlns:m="urn:a"><m:identifier>w</m:identifier><m:titleInfo><m:title>T</m:title></m:titleInfo>
        <m:name><m:namePart>C</m:namePart></m:name><m:subject valueURI="{OIL}"><m:topic>S</m:topic></m:subject>
        <m:location><m:url access="raw object">a.jpg</m:url></m:location></m:mods>""",
    "lido": f"""<lido><recordID>w</recordID><titleSet><appellationValue>T</appellationValue></titleSet>
        <event><eventType>
        <term>Production</term></eventType><eventActor><displayActorInRole>C</displayActorInRole></eventActor></event>
        <subject><subjectConcept><conceptID>{OIL}</conceptID><term>S</term></subjectConcept></subject>
        <resourceSet><linkResource>a.jpg</linkResource></resourceSet></lido>""",
}


@pytest.mark.parametrize("standard", OUTLINES)
@given(TEXT, TEXT, TEXT)
def test_any_record_comes_back(tmp_path, standard, title, creator, subject):
    (work,) = read(_xml(tmp_path / "a.xml", OUTLINES[standard], T=title, C=creator, S=subject))
    assert (work.id, work.title, work.creator) == ("w", words.tidy(title), words.tidy(creator))
    assert (work.headings, work.images[0].source) == ([Heading(words.tidy(subject), OIL)], "a.jpg")
    assert work.original[0][0] == standard


@given(TEXT, st.sampled_from([2, 3]))
def test_any_manifest_comes_back(tmp_path, title, version):
    image = {"@id": "https://example.org/a.jpg"}
    manifests = {
        2: {"@type": "sc:Manifest", "label": title, "sequences": [{"canvases": [{"images": [{"resource": image}]}]}]},
        3: {
            "type": "Manifest",
            "label": {"de": ["x"], "en": [title]},
            "items": [{"items": [{"items": [{"body": image}]}]}],
        },
    }
    (tmp_path / "a.json").write_text(json.dumps(manifests[version]))
    (work,) = read(tmp_path / "a.json")
    assert (work.title, work.images[0].location) == (words.tidy(title), image["@id"])


@given(
    st.recursive(
        st.none() | st.integers() | TEXT,
        lambda inner: (
            st.lists(inner)
            | st.dictionaries(st.sampled_from(["items", "label", "metadata", "value", "body", "id", "images"]), inner)
        ),
    )
)
def test_a_manifest_of_any_shape_is_read(tmp_path, value):
    (tmp_path / "a.json").write_text(
        json.dumps({"type": "Manifest"} | dict.fromkeys(("label", "items", "metadata"), value))
    )
    assert read(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "<vra>\n<work id='a'>", "line 2"),
        ("a.xml", "<vra><work id='a'/><work id='a'/></vra>", '"a" in records 1, 2'),
        ("a.xml", "<vra/>", "no records"),
        (
            "a.xml",
            '<!DOCTYPE mods [<!ENTITY a SYSTEM "secret.txt">]><mods><abstract>&a;</abstract></mods>',
            "does not open",
        ),
        (
            "a.xml",
            "<!DOCTYPE a [<!ENTITY e0 'ha'>"
            + "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
            + "]><mods>&e9;</mods>",
            "amplification",
        ),
        ("a.json", '{"type": "Manifest",\n"label": }', "line 2"),
        ("a.json", "[" * 100_000, "too deeply"),
        ("a.json", "{}", "no IIIF"),
        ("a.xlsx", "no workbook", "cut short"),
        ("a.xls", "no workbook", "as a workbook"),
    ],
    ids=lambda value: value[:15],
)
def test_bad_records_name_their_cause(tmp_path, name, content, message):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path / name)


def test_pictures_are_matched_by_name_or_id(project, sheet, tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    for name in ("DOG.jpg", "12.png", "12_b.png", "12-2.png", "1.1.png", "stray.png"):
        (folder / name).write_bytes(books.picture("a"))
    (tmp_path / "in").mkdir()
    rows = [{"id": "a", "image": r"C:\scans\dog.tif"}, {"id": "12"}, {"id": "12-2"}, {"id": "1.10"}]
    project.import_files(path := sheet(*rows, name="in/a.csv"))
    (report,) = project.import_files(folder)
    expected = [["DOG.jpg"], ["12.png", "12_b.png"], ["12-2.png"], []]
    assert report.updated == 3 and "2 of the pictures" in report.notes[0]
    assert project.import_files(path)[0].unchanged == 4
    assert [[project.locate(image).name for image in work.images] for work in project.works()] == expected


def test_a_sheet_reaches_only_the_folders_that_were_named(project, sheet, tmp_path):
    (tmp_path / "a.png").write_bytes(books.picture("a"))
    (tmp_path / "in").mkdir()
    path = sheet({"id": "1", "image": "../a.png"}, name="in/a.csv")
    assert project.import_files(path)[0].outside_images == 1 and not project.locate(project.work("1").images[0])
    for images in ([tmp_path], []):
        project.import_files(path, images=images)
        assert project.locate(project.work("1").images[0]) == tmp_path / "a.png"


REAL = {
    "catalogs/arrowmont-3d.csv": 455,
    "catalogs/arrowmont-modscollection.xml": 455,
    "catalogs/nationalmuseum-lido-6993563.xml": 1,
    "catalogs/rijksmuseum-lido-okeeffe.xml": 38,
    "catalogs/rijksmuseum-lido-RP-F-00-44.xml": 1,
    "catalogs/vanderbilt-act-richardson.csv": 992,
    "catalogs/vanderbilt-gallery-jstor-forum.csv": 6882,
    "catalogs/walters-tms-export.xml": 809,
    "standards/vra-core/examples": 4,
    "standards/vra-core/examples-invalid": 3,
    "standards/mods/examples": 2,
    "standards/iiif": 37,
}


@pytest.mark.parametrize("name", REAL)
def test_real_records(shared, name):
    works = [work for source in reading.read([shared / name]) for work in source.works]
    assert len(works) == REAL[name] and sum(bool(work.passages) for work in works) > 0.6 * len(works)
    assert not any("</" in passage.text for work in works for passage in work.passages)


def test_a_real_table_of_terms_needs_one_choice(shared):
    with pytest.raises(InputError, match="--combine-rows"):
        read(shared / "catalogs/gilcrease-geography.csv")
    assert len(read(shared / "catalogs/gilcrease-geography.csv", combine_rows=True)) == 4239
