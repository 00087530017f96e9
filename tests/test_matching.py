import books
import pytest
from helpers import exported, lines, paragraphs, term

from typed_metadata import InputError

MILL = {"id": "1", "title": "Windmill", "creator": "Anna Example", "description": "Bought in 1920."}
WHEEL = {"id": "2", "title": "The Water Wheel", "creator": "Anna Example", "date": "1662"}
CHAPTERS = [
    ("Wind", [books.WIND, ("Fig. 1. Anna Example, The Windmill, 1650. Etching.", "a.png")]),
    ("Water", [books.WATER, ("Fig. 2. Anna Example, The Old Water Wheel, 1662. Oil on canvas.", "b.png")]),
]


@pytest.fixture
def matched(project, sheet, tmp_path):
    reports = project.import_files(books.write(tmp_path, "epub", CHAPTERS), sheet(MILL, WHEEL))
    assert [(r.new, r.matched, r.doubtful) for r in reports] == [(2, 0, 0), (0, 1, 1)]
    return project


def test_a_sure_match_makes_no_twin_and_survives_both_files_again(matched, sheet, tmp_path):
    for _ in range(2):
        mill = matched.work("1")
        assert (mill.title, paragraphs(mill)) == ("Windmill", ["Bought in 1920.", books.WIND]) and matched.keys() == [
            "1",
            "2",
        ]
        assert matched.locate(mill.images[0]).is_file() and len(matched.matches()) == 1
        assert matched.import_files(sheet(MILL, WHEEL), tmp_path / "book.epub")[0].unchanged == 2
    matched.import_files(books.write(tmp_path, "epub", CHAPTERS[1:]))
    assert paragraphs(matched.work("1")) == ["Bought in 1920."]


@pytest.mark.parametrize("option", ["--same", "--different"])
def test_the_cataloger_settles_a_doubt_for_good(matched, limner, tmp_path, option):
    assert paragraphs(matched.work("2")) == []
    number = limner("--project", matched.folder, "matches").stdout.split("\t")[0]
    assert "No match is in doubt" in limner("--project", matched.folder, "matches", option, number).stderr
    matched.import_files(tmp_path / "book.epub")
    expected = [[books.WATER]] if option == "--same" else [[], [books.WATER]]
    assert [paragraphs(work) for work in matched.works()][1:] == expected and not matched.matches()


def test_a_sure_match_can_be_refused(matched):
    matched.settle(matched.matches("1")[0].number, is_same=False)
    assert [paragraphs(work) for work in matched.works()] == [["Bought in 1920."], [], [books.WIND]]


def test_the_same_title_by_another_artist_is_another_work(project, sheet, tmp_path):
    project.import_files(sheet(MILL | {"creator": "Jan Sample"}), books.write(tmp_path, "html", CHAPTERS[:1]))
    assert len(project.keys()) == 2 and not project.matches()


def test_prose_that_names_a_work_is_tied_to_it(project, sheet, tmp_path):
    texts = [
        "Example painted The Water Wheel with a heron.",
        "The cup (37.194.1) is dented.",
        "A water wheel is wet, said Example.",
    ]
    (tmp_path / "a.txt").write_text("\n\n".join(texts))
    project.import_files(sheet(WHEEL, {"id": "37.194.1", "title": "Cup"}), tmp_path / "a.txt")
    assert [paragraphs(work) for work in project.works()] == [texts[:1], texts[1:2]]
    assert [passage.text for passage in project.paragraphs_for("2")] == texts[1:2]
    assert [passage.text for passage in project.paragraphs_for("2", "WET wheel")] == texts[2:]


def test_pasting_detaching_and_undoing(project, sheet):
    project.import_files(path := sheet({"id": "1", "description": "A horse stands in a field."}))
    desk = project.review("1")
    desk.paste("A dog lies by the fire.\n\nA cat sleeps.", "My notes")
    desk.accept(term(project, "1", "Canis").key)
    project.import_files(path)
    horse, dog, _ = project.work("1").passages
    assert dog.citation == "My notes"
    for passage in (horse, dog):
        desk.detach(passage.key)
    (work,) = lines(project, include_proposed=True)
    labels = " ".join(each["label"] for each in work["terms"])
    assert [p["text"] for p in work["passages"]] == ["A cat sleeps."] and "Canis" in labels and "Equus" not in labels
    assert term(project, "1", "Canis").evidence[0].is_gone and project.propose().works == 0
    desk.undo()
    assert not term(project, "1", "Canis").evidence[0].is_gone
    desk.attach(project.paragraphs_for("1"))
    assert term(project, "1", "Equus") and len(project.work("1").passages) == 3
    while desk.undo():
        pass
    assert paragraphs(project.work("1")) == [horse.text]
    with pytest.raises(InputError, match="no text"):
        desk.paste(" ")


@pytest.mark.parametrize("format", ["docx", "pdf", "txt"])
def test_a_document_for_one_work(project, sheet, limner, tmp_path, format):
    project.import_files(sheet({"id": "1"}))
    assert limner("--project", project.folder, "attach", "1", books.write(tmp_path, format)).exit_code == 0
    assert paragraphs(project.work("1")) == [books.WIND, books.BETWEEN, books.WATER] and project.work("1").terms


def test_useful_paragraphs_come_first_and_ratings_teach(project, sheet):
    shown, told = (
        "A woman with a dog and a basket stands by a horse.",
        "The painter was born in a village and married young.",
    )
    project.import_files(sheet(*({"id": str(n), "description": f"{told}\n\n{shown}"} for n in range(12))))
    project.propose()

    def best(key):
        usefulness = project.usefulness(work := project.work(key))
        return max(work.passages, key=lambda passage: usefulness[passage.key]).text

    assert best("11") == shown
    for key in map(str, range(11)):
        for passage in project.work(key).passages:
            project.review(key).rate(passage.key, passage.text == told)
    assert (best("0"), best("11")) == (told, shown) and project.learn().ratings == 22 and best("11") == told
    project.forget()
    assert best("11") == shown


def figures(tmp_path, *captions, format="html"):
    """Write a book whose pictures are named by their places in it."""
    blocks = [(f"Fig. {i}. {caption}", f"{'abcd'[i - 1]}.png") for i, caption in enumerate(captions, 1)]
    return books.write(tmp_path, format, [("Plates", blocks)])


@pytest.mark.parametrize(
    ("creator", "captions", "counts"),
    [
        ("Anna Example", ["Jan Sample, Dancers, 1890. Pastel. Town Museum, 1950.12"], (0, 1)),
        ("Anna Example", ["Jan Sample, The Old Mill, 1890. Pastel. Town Museum, 1950.12"], (1, 0)),
        ("Anna Example", ["Anna Example, Evening, 1890. Pastel. Town Museum, 1950.12"], (1, 0)),
        ("Anna Example", ["Anna Example, The Old Mill, 1629. Oil.", "Anna Example, The Old Mill, 1669. Oil."], (0, 2)),
        ("Annika Example", ["Anna Example, The Old Mill, 1629. Oil."], (0, 1)),
        ("Jan Example the Elder", ["Jan Example the Younger, The Old Mill, 1629. Oil."], (0, 1)),
        ("Example, A. M. (Dutch, 1600-1670)", ["Anna Example, The Old Mill, 1629. Oil."], (1, 0)),
    ],
)
def test_a_figure_that_may_be_another_work_is_doubtful(project, sheet, tmp_path, creator, captions, counts):
    record = {"id": "1950.12", "title": "The Old Mill", "creator": creator}
    _, report = project.import_files(sheet(record), figures(tmp_path, *captions))
    assert (report.matched, report.doubtful) == counts


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Sample's pastel of dancers (Town Museum, 1950.12) is faded.", (0, 1)),
        ("Here Example paints a heron (1950.12).", (1, 0)),
        ("Annika Example painted The Water Wheel with a heron.", (0, 1)),
        ("Annika Example watched as Anna Example painted The Water Wheel.", (1, 0)),
    ],
)
def test_prose_that_may_mean_another_work_is_doubtful(project, sheet, tmp_path, text, counts):
    (tmp_path / "a.txt").write_text(text)
    _, report = project.import_files(sheet(WHEEL | {"id": "1950.12"}), tmp_path / "a.txt")
    assert (report.matched, report.doubtful) == counts


@pytest.mark.parametrize("format", ["html", "pdf"])
def test_an_inserted_figure_makes_no_twins(project, tmp_path, format):
    def book(*titles):
        blocks = [(f"Fig. {i}. {t}", f"{t if format == 'pdf' else i}.png") for i, t in enumerate(titles, 1)]
        project.import_files(books.write(tmp_path, format, [("Plates", blocks)]))
        return {work.key: work.title for work in project.works()}

    before, after = book("Amphora", "Krater"), book("Cup", "Amphora", "Krater")
    assert before.items() < after.items() and len(after) == 3 and book("Cup", "Amphora", "Krater") == after


@pytest.mark.parametrize("is_same", [True, False])
def test_a_decision_follows_its_figure_and_not_its_place(project, sheet, tmp_path, is_same):
    old, new = "Anna Example, The Old Water Wheel, 1662. Oil.", "Anna Example, The Great Water Wheel, 1663. Oil."
    project.import_files(sheet(WHEEL), figures(tmp_path, old))
    project.settle(project.matches()[0].number, is_same=is_same)
    for _ in range(2):
        project.import_files(figures(tmp_path, new, old))
        assert [match.offer.title for match in project.matches()] == ["The Great Water Wheel"]
        assert [image.source for image in project.work("2").images] == ["b.png"] * is_same
    project.settle(project.matches()[0].number, is_same=False)
    assert [work.title for work in project.works()][1:] == ["The Old Water Wheel"] * (not is_same) + [
        "The Great Water Wheel"
    ]


def test_a_catalog_after_its_book_takes_over_the_figures_with_their_decisions(project, sheet, tmp_path):
    project.import_files(book := books.write(tmp_path, "epub", CHAPTERS))
    project.propose()
    mill, wheel = project.keys()
    project.review(mill).accept(term(project, mill, "Canis").key)
    (report,) = project.import_files(sheet(MILL, WHEEL))
    assert (report.new, report.adopted) == (1, 1) and "“The Old Water Wheel”" in report.notes[0]
    for _ in range(2):
        work, dog = project.work(mill), term(project, mill, "Canis")
        assert (work.id, work.title, paragraphs(work)) == ("1", "Windmill", ["Bought in 1920.", books.WIND])
        assert dog.status == "accepted" and "his dog waits" in work.sentence(dog.evidence[0])
        assert project.keys() == [mill, wheel, "2"] and project.locate(work.images[0]).is_file()
        project.import_files(sheet(MILL, WHEEL), book)


def test_a_later_catalog_gets_the_paragraphs_that_name_its_works(project, sheet, tmp_path):
    named = "Example painted The Water Wheel with a heron."
    project.import_files(books.write(tmp_path, "html", [CHAPTERS[0], ("Others", [named])]))
    project.import_files(sheet(WHEEL))
    assert paragraphs(project.work("2")) == [named]


@pytest.mark.parametrize("quote", [False, True])
@pytest.mark.parametrize("format", ["vra", "mods"])
def test_a_books_own_export_comes_back_without_twins(project, tmp_path, format, quote):
    project.import_files(book := books.write(tmp_path, "epub", CHAPTERS))
    project.propose()
    keys = project.keys()
    project.review(keys[0]).accept(term(project, keys[0], "Canis").key)
    (tmp_path / "export.xml").write_bytes(exported(project, format, quote=quote))
    for file in (tmp_path / "export.xml", tmp_path / "export.xml", book):
        assert project.import_files(file)[0].missing_images == 0
        assert project.keys() == keys and [paragraphs(work) for work in project.works()] == [
            [books.WIND],
            [books.WATER],
        ]
        assert [t.status for t in project.work(keys[0]).terms if t.label.startswith("Canis")] == ["accepted"]
        assert [project.locate(image).is_file() for work in project.works() for image in work.images] == [True, True]
        assert all(work.is_borrowed(p) for work in project.works() for p in work.passages if p.kind != "title")
