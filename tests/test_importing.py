import sqlite3

import pytest
from helpers import lines, term
from hypothesis import given
from hypothesis import strategies as st

from typed_metadata import InputError, ProjectError

DOG = {"id": "1", "title": "The Watchdog", "description": "A dog lies beside a basket."}
BOAT = {"id": "1", "title": "Harbour", "description": "Boats ride at anchor under clouds."}


def test_importing_again_changes_nothing(demo):
    before = lines(demo, include_proposed=True)
    assert [(file.new, file.updated, file.unchanged) for file in demo.import_sample()] == [(0, 0, 6)] * 2
    assert demo.propose().works == 0 and lines(demo, include_proposed=True) == before


@pytest.mark.parametrize("name", ["catalog.csv", "catalog (final).csv"])
@pytest.mark.parametrize("edit", [{"title": "Hound"}, {"description": "Quite another text."}])
@pytest.mark.parametrize("id", ["1", ""])
def test_an_edited_sheet_updates_its_works(project, sheet, name, edit, id):
    other = {"id": id and "2", "title": "Still Life", "description": "Bread on a table."}
    project.import_files(sheet(DOG | {"id": id, "image": "dog.jpg"}, other))
    keys = project.keys()
    project.import_files(sheet(other, DOG | {"id": id, "image": "dog.jpg"} | edit, name=name))
    assert project.keys() == keys
    assert set(edit.values()) <= {passage.text for passage in project.work(keys[0]).passages}


@pytest.mark.parametrize("title", [{}, {"title": "Untitled"}])
def test_two_sheets_that_number_from_one_stay_apart(project, sheet, title):
    for _ in range(2):
        project.import_files(sheet(DOG | title, name="a.csv"), sheet(BOAT | title, name="b.csv"))
    assert [(work["id"], work["passages"][1]["text"]) for work in lines(project)] == [
        ("1", DOG["description"]),
        ("1", BOAT["description"]),
    ]


@pytest.mark.parametrize(("clash", "titles"), [("update", ["Harbour"]), ("separate", ["The Watchdog", "Harbour"])])
def test_other_works_under_the_same_file_name_need_a_choice(project, sheet, clash, titles):
    project.import_files(sheet(DOG))
    with pytest.raises(InputError, match=r'"1" was "The Watchdog" and is now "Harbour".*--update.*--separate'):
        project.import_files(sheet(BOAT))
    for choice in (clash, clash, None):
        project.import_files(sheet(BOAT), clash=choice)
        assert [work.title for work in project.works()] == titles


def test_a_sheet_with_fewer_columns_or_rows_loses_nothing(project, sheet):
    project.import_files(sheet(DOG | {"shelf": "B2"}, BOAT | {"id": "2"}))
    (report,) = project.import_files(sheet({"id": "1", "title": DOG["title"], "creator": "Mary Cassatt"}))
    work = project.work("1")
    assert (work.creator, work.passages[1].text, dict(work.original)["shelf"]) == (
        "Mary Cassatt",
        DOG["description"],
        "B2",
    )
    assert (report.absent, project.keys()) == (1, ["1", "2"])


def test_a_bad_file_leaves_the_project_as_it_was(project, sheet):
    good, bad = sheet(DOG), sheet(BOAT, BOAT, name="bad.csv")
    with pytest.raises(InputError):
        project.import_files(good, bad)
    assert not project.folder.exists()
    project.import_files(good)
    with pytest.raises(InputError):
        project.import_files(sheet(BOAT | {"id": "9"}, name="more.csv"), sheet(BOAT))
    assert project.keys() == ["1"]


def test_subjects_are_cataloged_terms_and_are_not_proposed_again(project, demo, sheet):
    dog = term(demo, "S03", "Canis").uri
    page = dog.replace("http://vocab.getty.edu/", "https://vocab.getty.edu/page/")
    project.import_files(sheet(DOG | {"subjects": f"{page}|Baskets|Oil|http://example.org/terms/7"}))
    project.propose()
    cataloged = {(t.label, bool(t.uri)) for t in project.work("1").terms if t.status == "cataloged"}
    assert cataloged == {
        ("Canis familiaris (species)", True),
        ("Baskets", False),
        ("Oil", False),
        ("http://example.org/terms/7", True),
    }
    assert not [
        t for t in project.work("1").terms if t.status == "proposed" and t.label.startswith(("Canis", "baskets"))
    ]
    project.import_files(sheet(DOG | {"subjects": ""}))
    assert lines(project)[0]["terms"] == []


@pytest.mark.parametrize("is_database", [True, False])
def test_another_file_is_not_taken_for_a_project(project, sheet, is_database):
    project.folder.mkdir()
    file = project.folder / "limner.sqlite"
    if is_database:
        sqlite3.connect(file).execute("CREATE TABLE theirs (x)").connection.close()
    else:
        file.write_text("not a database" * 20)
    before = file.read_bytes()
    with pytest.raises(ProjectError, match="cannot be opened"):
        project.import_files(sheet(DOG))
    assert file.read_bytes() == before


def titled(*titles, ids=True):
    return [{"title": title} | ({"id": i} if ids else {}) for i, title in enumerate(titles, 1)]


def test_like_titles_and_shared_boilerplate_do_not_merge_two_sheets(project, sheet):
    for name, titles in (
        ("a.csv", ["Portrait of a Man", "Head of a Woman"]),
        ("b.csv", ["Portrait of a Lady", "Head of a Horse"]),
    ):
        project.import_files(
            sheet(*(row | {"description": "Gift of the founding family."} for row in titled(*titles)), name=name)
        )
    assert len(project.keys()) == 4


def test_renumbered_rows_are_not_taken_for_each_other(project, sheet):
    project.import_files(sheet(*titled("Dog", "Cat", "Hen", "Boat", "Tree")))
    with pytest.raises(InputError, match='"4" was "Boat" and is now "Tree"'):
        project.import_files(sheet(*titled("Dog", "Cat", "Hen", "Tree")))


BOWLS = [{"title": "Bowl", "description": text} for text in ("Chinese porcelain.", "Roman glass.", "Turned maple.")]


@given(st.permutations(BOWLS), st.integers(1, 3))
def test_rows_without_ids_may_be_sorted_and_deleted(project, sheet, rows, count):
    project.import_files(sheet(*BOWLS))
    (report,) = project.import_files(sheet(*rows[:count]))
    assert (report.new, report.updated, report.unchanged) == (0, 0, count)


def test_a_title_alone_does_not_join_two_sheets(project, sheet):
    project.import_files(sheet(BOWLS[0], name="a.csv"), sheet(BOWLS[1], name="b.csv"))
    assert len(project.keys()) == 2


def test_ids_may_be_added_later(project, sheet):
    project.import_files(sheet(*BOWLS))
    keys = project.keys()
    project.import_files(sheet(*(row | {"id": f"B{i}", "date": "1700"} for i, row in enumerate(BOWLS))))
    assert project.keys() == keys and [work.id for work in project.works()] == ["B0", "B1", "B2"]


def test_figures_keep_their_identity_when_a_book_is_edited(project, tmp_path):
    def book(*figures):
        body = "".join(
            f'<figure {id}><graphic url="{url}"/><head>{title}</head></figure>' for id, url, title in figures
        )
        (tmp_path / "book.xml").write_text(f"<TEI><text>{body}</text></TEI>")
        project.import_files(tmp_path / "book.xml")
        return {work.key: work.title for work in project.works()}

    before = book(("", "a/1.jpg", "Watch"), ("", "b/1.jpg", "Maid"))
    assert book(("", "b/1.jpg", "Maid")) == book(('xml:id="maid"', "b/1.jpg", "Maid")) == before
    assert list(book(("", "c/1.jpg", "Mill"), ("", "b/1.jpg", "Maid")).values()) == ["Watch", "Maid", "Mill"]
