"""The cataloger's own sheet back, and the presets."""

import io
import re
import tempfile
from datetime import datetime

import openpyxl
import pytest
import xlsxwriter
import yaml
from helpers import exported, members, rows_of, term, write_table
from hypothesis import assume, given
from hypothesis import strategies as st

import exporters
from typed_metadata import InputError, Project

ROWS = [
    ["Prints, as of May"],
    [],
    ["id", "title", "Notes", "Subject[71]"],
    ["007", " A dog", 'said "good"\r\nby all', "pets; night"],
    ["", "", "", ""],
    ["8", "-Untitled-", "=1+1", ""],
]


def add(project, work, *labels, role="depicts"):
    """Accept concepts of the starter vocabulary, or with a * before them local terms, and give the last's URI."""
    for label in labels:
        uri = None if label[0] == "*" else project.vocabularies.search(label)[0].uri
        project.review(work).add_term(uri=uri, label=label[1:], role=role)
    return uri


def records(content, separator=","):
    header, *rows = rows_of(content, separator)
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")])
def test_every_row_and_value_returns_with_the_terms_after_it(project, tmp_path, separator, encoding):
    project.import_files(file := write_table(tmp_path / "prints.csv", ROWS, separator, encoding))
    file.unlink()
    assert rows_of(exported(project, "sheet"), separator) == ROWS
    snow = add(project, "007", "snow")
    add(project, "8", "*=café|bar")
    assert rows_of(exported(project, "sheet"), separator) == [
        *ROWS[:2],
        [*ROWS[2], "Limner depicts", "Limner depicts URI"],
        [*ROWS[3], "snow (precipitation)", snow],
        ROWS[4],
        [*ROWS[5], "'=café/bar", ""],
    ]
    assert [row[:4] for row in rows_of(exported(project, "sheet", works=["8"]), separator)] == [*ROWS[:3], ROWS[5]]


@given(st.lists(st.lists(st.text('a1 ,;"\n\r\t=é東', max_size=6), min_size=2, max_size=2), min_size=1, max_size=4))
def test_any_cell_returns_as_it_was(tmp_path, cells):
    rows = [["id", "title", "one", "other"], *([f"w{n}", "Dog", *row] for n, row in enumerate(cells))]
    with tempfile.TemporaryDirectory() as folder, Project(folder) as project:
        try:
            project.import_files(write_table(tmp_path / "any.csv", rows, encoding="utf-8-sig"))
        except InputError:  # such as what looks like ditto marks
            assume(False)
        add(project, "w0", "*dogs")
        assert [row[:4] for row in rows_of(exported(project, "sheet"))] == rows


@pytest.mark.parametrize(
    "name",
    [
        "arrowmont-3d.csv",
        "gilcrease-geography.csv",
        "vanderbilt-act-richardson.csv",
        "vanderbilt-gallery-jstor-forum.csv",
    ],
)
def test_real_sheets_return(project, shared, name):
    project.import_files(file := shared / "catalogs" / name, combine_rows=True)
    add(project, project.keys()[-1], "*a new term")
    before, after = (
        rows_of(each, "|" if "3d" in name else ",")
        for each in (
            file.read_text("cp1252").encode() if "gilcrease" in name else file.read_bytes(),
            exported(project, "sheet"),
        )
    )
    assert [new[: len(old)] for old, new in zip(before, after, strict=True)] == before
    assert [row[-1] for row in after].count("a new term") == len(project.work(project.keys()[-1]).original) // len(
        before[0]
    )


def test_terms_can_join_a_column_that_is_there(project, tmp_path):
    project.import_files(write_table(tmp_path / "prints.csv", ROWS))
    snow = add(project, "007", "*Night", "snow")
    add(project, "8", "*rest", role="about")
    rows = rows_of(exported(project, "sheet", columns={"subject": "subjects"}))
    assert [row[3:] for row in rows[2:]] == [
        ["Subject[71]", "subject URI"],
        ["pets; night; snow (precipitation)", f"; ; {snow}"],
        [""],
        ["rest", ""],
    ]
    with pytest.raises(InputError, match='cannot hold "context"'):
        exported(project, "sheet", columns={"Subject": "context"})


def test_the_sheet_can_go_round_again(project, sheet, tmp_path):
    def terms(project):
        return sorted((each.label, each.uri or "", each.role) for each in project.work("1").terms)

    project.import_files(sheet({"id": "1", "title": "Dog"}))
    add(project, "1", "*pets; small", "snow")
    add(project, "1", "oil paint", role="material")
    first = terms(project)
    exporters.export(project, "sheet", back := tmp_path / "back.csv")
    with Project(tmp_path / "other") as other:
        other.import_files(back)
        assert terms(other) == first
    project.import_files(back)
    assert terms(project) == first and exported(project, "sheet") == back.read_bytes()
    moon = add(project, "1", "moon")
    (old,), (new,) = records(back.read_bytes()), records(exported(project, "sheet"))
    assert new == old | {
        "Limner depicts": f"{old['Limner depicts']}|moons",
        "Limner depicts URI": f"{old['Limner depicts URI']}|{moon}",
    }


def test_limners_own_columns_follow_later_decisions(demo, tmp_path):
    desk, keys = demo.review("S03"), [term(demo, "S03", label).key for label in ("hunters", "inns", "peasants", "snow")]
    desk.decide_undecided(keys, accept=True)
    exporters.export(demo, "sheet", back := tmp_path / "catalog.csv", include_proposed=True)
    demo.import_files(back)
    desk.reject(keys[0])
    desk.set_role(keys[1], "context")
    desk.set_role(keys[2], "about")
    (row,) = records(exported(demo, "sheet", works=["S03"]))
    cells = [row[f"Limner {name}"] for name in ("depicts", "depicts URI", "about", "unreviewed")]
    assert cells == ["snow (precipitation)", term(demo, "S03", "snow").uri, "peasants", ""]


@pytest.mark.parametrize("separator", [";", "; ", "\n", " | "])
def test_a_column_that_gained_terms_is_read_back(project, sheet, tmp_path, separator):
    project.import_files(sheet({"id": "1", "title": "Dog", "Subject": f"our one{separator}our two"}))
    snow = add(project, "1", "snow")
    exporters.export(project, "sheet", tmp_path / "back.csv", columns={"Subject": "subjects"})
    with Project(tmp_path / "other") as other:
        other.import_files(tmp_path / "back.csv")
        assert {each.uri or each.label for each in other.work("1").terms} == {"our one", "our two", snow}


def test_sheets_of_one_name_are_told_apart_and_a_lost_row_is_mentioned(project, sheet, limner):
    project.import_files(sheet({"id": "1", "title": "Dog"}, {"id": "2", "title": "Cat"}))
    add(project, "2", "*pets")
    project.import_files(sheet({"id": "1", "title": "Dog"}))
    assert "lacks 1 reviewed work" in limner("--project", project.folder, "export", "--format", "sheet").stderr
    project.import_files(sheet({"id": "1", "title": "Mill"}), clash="separate")
    assert records(second := exported(project, "sheet", file="catalog.csv #2"))[0]["title"] == "Mill"
    assert list(members(exported(project, "sheet", file="catalog.csv #2", each=True)).values()) == [second]
    assert records(exported(project, "sheet", file="catalog.csv"))[0]["title"] == "Dog"


def test_terms_are_not_hidden_in_a_workbook(project, tmp_path):
    with xlsxwriter.Workbook(file := tmp_path / "merged.xlsx") as book:
        own = book.add_worksheet()
        for number, row in enumerate([["id", "title", "Subject"], ["1", "Dog"], ["2", "Cat"]]):
            own.write_row(number, 0, row)
        own.merge_range("C2:C3", "pets", book.add_format())
        own.set_column("D:XFD", None, None, {"hidden": True})
    project.import_files(file)
    add(project, "2", "*cats")
    own = openpyxl.load_workbook(io.BytesIO(exported(project, "sheet"))).active
    assert own["D3"].value == "cats" and not own.column_dimensions["D"].hidden
    with pytest.raises(InputError, match="C2:C3 would hide the terms of row 3"):
        exported(project, "sheet", columns={"Subject": "subjects"})


def test_a_term_on_one_image_goes_in_its_row(project, sheet):
    rows = [{"id": "1", "title": "Church", "image": name} for name in ("west-nave.jpg", "nave.jpg")]
    project.import_files(sheet(*rows), combine_rows=True)
    add(project, "1", "*stone", "*pews")
    pews = next(term for term in project.work("1").terms if term.label == "pews")
    project.review("1").set_image(pews.key, "nave.jpg")
    assert [set(row["Limner depicts"].split("|")) for row in records(exported(project, "sheet"))] == [
        {"stone"},
        {"stone", "pews"},
    ]


def test_of_several_sheets_one_is_chosen(project, sheet):
    project.import_files(
        sheet({"id": "1", "title": "Dog"}, name="dogs.csv"), sheet({"id": "2", "title": "Cat"}, name="cats.csv")
    )
    with pytest.raises(InputError, match=r'--file NAME. There are: "dogs.csv", "cats.csv"'):
        exported(project, "sheet")
    assert records(exported(project, "sheet", file="CATS.csv")) == records(exported(project, "sheet", works=["2"]))


@pytest.fixture
def workbook(project, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "prints.xlsx") as book:
        book.add_worksheet("Read me").write("A1", "Ask before lending")
        own = book.add_worksheet("Prints")
        own.write_row("A3", ["id", "title", "date", "value", "Subject", "Notes"], book.add_format({"bold": True}))
        own.write("A4", 7, book.add_format({"num_format": "000"}))
        own.write("B4", "Dog")
        own.write("C4", datetime(1901, 2, 3), book.add_format({"num_format": "yyyy-mm-dd"}))
        own.write_formula("D4", "=2*3", None, 6)
        own.write("E4", "pets", book.add_format({"italic": True}))
        own.write_string("F4", "=text")
        own.write_comment("B4", "Check the title")
    project.import_files(tmp_path / "prints.xlsx")
    add(project, "007", "*=dogs")
    add(project, "007", "*rest", role="about")
    return tmp_path / "prints.xlsx"


def test_a_workbook_keeps_its_formulas_styles_and_other_worksheets(project, workbook):
    content = exported(project, "sheet", columns={"Subject": "about"})
    before, after = members(workbook.read_bytes()), members(content)
    assert [name for name in before if before[name] != after[name]] == ["xl/worksheets/sheet2.xml"]
    own = openpyxl.load_workbook(io.BytesIO(content))["Prints"]
    assert [cell.value for cell in own[4]] == [7, "Dog", datetime(1901, 2, 3), "=2*3", "pets|rest", "=text", "=dogs"]
    assert [cell.data_type for cell in own[4]][3:] == ["f", "s", "s", "s"]
    assert own["G3"].value == "Limner depicts" and own["E4"].font.italic and own["B4"].comment
    assert openpyxl.load_workbook(io.BytesIO(content), data_only=True, read_only=True)["Prints"]["D4"].value == 6
    with pytest.raises(InputError, match="D4 has a formula"):
        exported(project, "sheet", columns={"value": "about"})


def test_no_text_becomes_a_formula_in_another_kind_of_file(project, workbook, tmp_path):
    exporters.export(project, "sheet", tmp_path / "out.csv")
    assert rows_of((tmp_path / "out.csv").read_bytes())[3] == [
        "007",
        "Dog",
        "1901-02-03",
        "6",
        "pets",
        "'=text",
        "'=dogs",
        "rest",
    ]
    project.import_files(write_table(tmp_path / "other.csv", ROWS), clash="separate")
    exporters.export(project, "sheet", tmp_path / "out.xlsx", file="other.csv")
    last = openpyxl.load_workbook(tmp_path / "out.xlsx").active[6]
    assert [(cell.value, cell.data_type) for cell in last[:3]] == [("8", "s"), ("-Untitled-", "s"), ("=1+1", "s")]


@pytest.fixture
def awkward(project, sheet):
    project.import_files(
        sheet(
            {
                "id": "A/1",
                "title": '=The "Dog"\t' + "x" * 300,
                "date": "ca. 44 BCE",
                "image": "scans/a.jpg|b.tif",
                "description": "One.\n\nTwo.",
            },
            {"id": "a 1", "creator": "Unknown: Flemish", "image": "https://example.org/iiif/a b/default.jpg"},
            {"id": "#3", "title": "No picture"},
        )
    )
    add(project, "A/1", "*war; peace|love", "*1917")
    add(project, "A/1", "Vermeer", role="creator")
    return project, add(project, "A/1", "snow")


@pytest.mark.parametrize("format", ["omeka", "contentdm", "collectionbuilder", "islandora", "csv"])
def test_no_cell_of_a_preset_is_a_formula(awkward, format):
    content = exported(awkward[0], format)
    rows = rows_of(
        members(content)["2-works.csv"] if format == "islandora" else content, "\t" if format == "contentdm" else ","
    )
    assert not [cell for row in rows for cell in row if re.match("[=+@]", cell)]
    assert any(cell.startswith("'=The") for cell in rows[1])


def test_omeka_has_linked_and_plain_terms_apart(awkward):
    project, snow = awkward
    first, second, _ = records(exported(project, "omeka"))
    assert first["Dublin Core:Subject"] == f"{snow} snow (precipitation)"
    assert set(first["dcterms:subject"].split("|")) == {"war; peace/love", "1917"}
    assert (first["media"], second["media"]) == ("scans/a.jpg|b.tif", "https://example.org/iiif/a%20b/default.jpg")
    own = records(exported(project, "omeka", columns={"schema:about": "depicts"}, separator="~"))[0]
    assert set(own["schema:about"].split("~")) == {"war; peace|love", "1917"} and snow in own["schema:about URI"]


def test_contentdm_has_a_line_a_file_and_no_quoting(awkward, sheet):
    project, snow = awkward
    text = exported(project, "contentdm").decode()
    header, *rows = (line.split("\t") for line in text.split("\r\n"))
    assert {len(row) for row in rows} == {len(header)} and '"' not in text and header[-1] == "File Name"
    assert [row[-1] for row in rows] == ["a.jpg", "b.tif", "https://example.org/iiif/a%20b/default.jpg", ""]
    assert all(row[header.index("Title")] for row in rows)
    labels, uris = (rows[0][header.index(name)].split("; ") for name in ("Subject", "Subject URI"))
    assert dict(zip(labels, uris, strict=True)) == {"war, peace|love": "", "1917": "", "snow (precipitation)": snow}
    project.import_files(sheet({"id": "4", "title": "Cat", "image": "other/A.JPG"}, name="more.csv"))
    with pytest.raises(InputError, match="for one file"):
        exported(project, "contentdm")


def test_collectionbuilder_has_plain_unique_ids(awkward):
    rows = records(exported(awkward[0], "collectionbuilder"))
    ids = [row["objectid"] for row in rows]
    assert (
        len(set(ids)) == 5 and all(re.fullmatch(r"[a-z0-9_-]+", id) for id in ids) and all(row["title"] for row in rows)
    )
    assert [(row["parentid"], row["display_template"], row["format"]) for row in rows[:3]] == [
        ("", "compound_object", ""),
        (ids[0], "image", "image/jpeg"),
        (ids[0], "image", "image/tiff"),
    ]


def test_islandora_makes_its_terms_first(awkward):
    project, snow = awkward
    files = members(exported(project, "islandora"))
    tasks = [yaml.safe_load(files[name]) for name in sorted(files) if name.endswith(".yml")]
    assert [(task["task"], task.get("vocab_id")) for task in tasks] == [
        ("create_terms", "person"),
        ("create_terms", "subject"),
        ("create", None),
    ]
    _, subjects, works = (records(files[task["input_csv"]]) for task in tasks)
    assert subjects == [
        {"term_name": "snow (precipitation)", "field_authority_link": f"aat%%{snow}%%snow (precipitation)"}
    ]
    assert set(works[0]["field_subject"].split("|")) == {
        "subject:snow (precipitation)",
        "subject:1917",
        "subject:war; peace/love",
    }
    assert [row["field_linked_agent"] for row in works[::3]] == [
        "relators:cre:person:Vermeer, Johannes",
        "relators:cre:person:Unknown, Flemish",
    ]
    assert [row["parent_id"] for row in works] == ["", works[0]["id"], works[0]["id"], "", ""]
    assert all(0 < len(row["title"]) <= 255 and row["id"][0] != "#" for row in works)
    assert works[0]["field_edtf_date_created"] == "-0043~"
