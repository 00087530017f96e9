import csv
import io
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from typed_metadata import InputError, reading, words

ROWS = [
    ["id", "title", "creator", "description", "subjects", "shelf"],
    ["007", "Café, by night", "Dürer", 'A “dog”; a cat,\na 5" cup.\n\nSecond paragraph.', "dogs | cats", "B2"],
    ["1.10", "Étude", "", "", "", ""],
]


def read(tmp_path, rows=ROWS, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    (tmp_path / "a.csv").write_bytes(text.getvalue().encode(encoding))
    return reading.read([tmp_path / "a.csv"])[0].works


def test_reads_fields_paragraphs_and_the_whole_row(tmp_path):
    first, second = read(tmp_path)
    assert (first.id, second.id, first.creator, first.subjects) == ("007", "1.10", "Dürer", ["dogs", "cats"])
    assert [p.text for p in first.passages] == ["Café, by night", 'A “dog”; a cat, a 5" cup.', "Second paragraph."]
    assert first.original == list(zip(*ROWS[:2], strict=True))


@pytest.mark.parametrize(
    "saved",
    [
        {"delimiter": ";"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"delimiter": "|"},
        {"encoding": "utf-8-sig"},
        {"encoding": "cp1252"},
        {"lineterminator": "\r", "quoting": csv.QUOTE_ALL},
        {"rows": [["Title"], [], ROWS[0], ["", "", ""], ROWS[1], [], ROWS[0], [*ROWS[2], "", ""]]},
        {"rows": [["ID", " Title[637073] ", "Artist", "dcterms:description", "SUBJECT", "shelf"], *ROWS[1:]]},
    ],
)
def test_other_ways_of_saving_give_the_same_works(tmp_path, saved):
    assert [replace(w, original=[]) for w in read(tmp_path, **saved)] == [
        replace(w, original=[]) for w in read(tmp_path)
    ]


@given(st.lists(st.text("aé東 ,;|\t\"'\n", max_size=12), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_title_comes_back(tmp_path, titles, delimiter):
    assume(not any("\n" in title and delimiter in title.rpartition("\n")[2] for title in titles))  # as if two rows
    works = read(tmp_path, [("id", "title"), *enumerate(titles)], delimiter=delimiter)
    assert [work.title for work in works] == list(map(words.tidy, titles))


def test_a_row_of_data_is_not_taken_for_the_header(tmp_path):
    rows = [("title", "notes", "more"), ("Horse", "a", "b"), ("Cat", "image", "text")]
    assert [work.title for work in read(tmp_path, rows)] == ["Horse", "Cat"]


def test_utf_8_is_never_taken_for_another_encoding(tmp_path):
    rows = [
        ("id", "title"),
        ("1", "氛闺玖歌" * 3),
        ("2", "Saint-Rémy\0"),
        *((i, "The tree is at the left") for i in range(3, 99)),
    ]
    assert [work.title for work in read(tmp_path, rows)][:2] == ["氛闺玖歌" * 3, "Saint-Rémy"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no header"),
        (b"name,size\na,b", "no header.*title"),
        (b"id,title\n", "no rows"),
        (b"id,title\n1,a\n2,b\n1,c", '"1" in rows 2, 4'),
        (b'id,title\n1,a\n2,"b\n3,c', "row 3: a quotation mark"),
        (b'id,title\n1,a\n2,"\n3,"\n', "row 3: a quotation mark"),
        (b'id\ttitle\n1\t"a\nb"\n2\t"c" d\n', "row 3: a quotation mark"),
        (b"id,title\n1,Dog, sleeping", "row 2: there are more cells"),
        (b"id,title\n1," + b"a" * 1_000_001, "1,000,000 characters"),
        (b"\x89PNG\x00\x81\x8d\x90\x00", "no header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sheet_names_its_cause(tmp_path, content, message):
    (tmp_path / "bad.csv").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.csv.*({message})"):
        reading.read([tmp_path / "bad.csv"])


def test_images_are_files_beside_the_sheet_or_urls(project, sheet, tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p" / "a b.jpg").touch()
    (report,) = project.import_files(sheet({"id": "1", "image": r"p\a b.jpg | https://example.org/a.jpg | gone.jpg"}))
    found = [project.locate(image) for image in project.work("1").images]
    assert found == [tmp_path / "p" / "a b.jpg", "https://example.org/a.jpg", tmp_path / "gone.jpg"]
    assert report.missing_images == 1


@pytest.mark.parametrize(
    "titles", [['"', '"', "Barn"], ['"Ophelia" in the stream', "Barn"], ['"Ophelia', "Barn", 'A rule of 12"']]
)
def test_tabs_need_no_quoting(tmp_path, titles):
    (tmp_path / "a.tsv").write_text("".join(f"{id}\t{title}\n" for id, title in [("id", "title"), *enumerate(titles)]))
    assert [work.title for work in reading.read([tmp_path / "a.tsv"])[0].works] == titles


@pytest.mark.parametrize(
    "above", [["Date", "2024-01-01", "Author", "J. Smith"], ["Date", "2024", "Author", "Jo", "x", "y"]]
)
@pytest.mark.parametrize("header", [["id", "title", "creator"], ["id", "title", "shelf"]])
def test_facts_above_the_header_are_not_taken_for_it(tmp_path, above, header):
    assert [(w.id, w.title) for w in read(tmp_path, [above, header, ["1", "Mill", "B"]])] == [("1", "Mill")]


def test_html_in_cells_is_read_as_it_would_show(tmp_path):
    pasted = "<style>p {color: red}</style><p class=MsoNormal>A <script> mill<o:p></o:p></p><!-- <p>x</p> -->"
    rows = [("id", "description", "subjects"), (1, pasted, "Mills<br>Dikes; <guide terms>"), (2, "", "A<BR/>B|C; D")]
    first, second = read(tmp_path, rows)
    assert [passage.text for passage in first.passages] == ["A <script> mill"]
    assert (first.subjects, second.subjects) == (["Mills", "Dikes", "<guide terms>"], ["A", "B", "C; D"])


@pytest.mark.parametrize(
    ("files", "taken", "note"),
    [
        (["7.1.jpg", "7.1_001.jpg", "7.1a.jpg", "7.1b.jpg"], ["7.1.jpg", "7.1_001.jpg", "7.1a.jpg"], ""),
        (
            ["masters/7.1.jpg", "thumbs/7.1.jpg", "thumbs/7.1_2.jpg", "x/7.1_2.tif"],
            ["masters/7.1.jpg", "x/7.1_2.tif"],
            "",
        ),
        (["old/7.1.jpg", "new/7.1.jpg"], [], "Several pictures have one name"),
        (["7.1_100.jpg"], [], "No work has the name"),
    ],
)
def test_pictures_are_found_by_id(project, sheet, tmp_path, files, taken, note):
    folder = tmp_path / "pictures"
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).touch()
    (report,) = project.import_files(
        sheet({"id": "7.1"}, {"id": "7.1b", "image": "http://[server]/a.jpg"}), images=[folder]
    )
    assert sorted(project.locate(image) for image in project.work("7.1").images) == [folder / file for file in taken]
    assert [each[: len(note)] for each in report.notes] == [note] * bool(note)
