import io
import json
import re
import zipfile
from pathlib import Path

import books
import pytest
from helpers import paragraphs
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from typed_metadata import InputError, archives, reading, words
from typed_metadata.reading.books import captions, frames


@pytest.fixture
def page(tmp_path):
    def read(body):
        (tmp_path / "a.html").write_text(body, encoding="utf-8")
        return list(reading.read([tmp_path / "a.html"])[0].works)

    return read


def figure(caption, source="a.jpg"):
    return f'<figure><img src="{source}"><figcaption>{caption}</figcaption></figure>'


@pytest.mark.parametrize("format", books.FORMATS)
def test_every_format_gives_the_same_works(project, tmp_path, format):
    project.import_files(books.write(tmp_path, format))
    wind, water = works = list(project.works())
    records = [(work.title, work.date, work.medium) for work in works]
    assert records == [("The Windmill", "1650", "Etching"), ("The Water Wheel", "1662", "Oil on canvas")]
    assert (paragraphs(wind), paragraphs(water)) == ([books.WIND, books.BETWEEN], [books.WATER])
    page = ", p. 7" * (format in ("html", "epub", "pdf"))
    assert wind.passages[-1].citation == f"Mills and Weirs, Wind Power{page}"
    assert [project.locate(image).is_file() for image in wind.images] == [True] * (format != "txt")
    (again,) = project.import_files(tmp_path / f"book.{format}")
    assert (again.new, again.unchanged) == (0, 2)


@pytest.mark.parametrize("format", books.FORMATS)
@given(
    st.lists(
        st.sampled_from(["café", "<b>", "&amp;", "R&D", "“mill”", "$5", "a*b", "5%", "(x)", "Ørsted's"]), min_size=1
    )
)
def test_any_prose_comes_back(tmp_path, format, parts):
    text = f"The mill and its meadows lie under a wide sky in fig. 1, with {' '.join(parts[:30])} beside them."
    path = books.write(tmp_path, format, [("Mills", [text, ("Fig. 1. Mill.", "a.png")])])
    assert paragraphs(reading.read([path])[0].works[0]) == [text]


def test_a_folder_with_one_book_in_many_formats_gives_it_once(project, tmp_path):
    (folder := tmp_path / "in").mkdir()
    for format in books.FORMATS:
        books.write(folder, format)
    (report,) = project.import_files(folder)
    assert (report.path.name, report.new, len(report.notes)) == ("book.xml", 2, 6)


@pytest.mark.parametrize(
    ("label", "references"),
    [
        ("Fig. 12.", ["(Fig. 12)", "FIGURE 12", "figs. 10-13", "figs. 3, 12, and 14", "figures 11 to 13", "fig. 12b"]),
        ("Fig. 12.", ["figs. 3, 12", "(fig. 3, 12)", "fig. 3 and 12"]),
        ("Plate IV.", ["Plate IV", "pl. 4", "plates III–V"]),
        ("2-24", ["(2-24)", "fig. 2-24", "fig. 2.24", "figs. 2-23 to 2-25"]),
        ("Abb. 12.", ["Abb. 12", "Abb. 11 u. 12"]),
        ("Cat. 7.", ["cat. 7", "cat. no. 7", "nos. 6 and 7"]),
    ],
)
def test_written_references(page, label, references):
    right = [f"It is seen in {reference} at its best." for reference in references]
    wrong = ["It is not in fig. 120.", f"Compare Smith 1990, {label.lower()} for another.", "It cost 12 guilders."]
    wrong.append("In Fig. 3, 12 men stand.")
    prose = "".join(f"<p>{text}</p>" for text in wrong + right)
    mill, _ = page(f"{prose}<h2>Plates</h2>{figure(f'{label} Mill')}{figure('Fig. 99. Barn', 'b.jpg')}")
    assert (mill.title, paragraphs(mill)) == ("Mill", right)


def test_chapters_by_title_and_the_frontispiece(page):
    filler = f"<p>{books.BETWEEN}</p>" * 5
    front, mill, weir = page(f"""{figure("The Painter", "0.jpg")}<h2>Preface</h2><p>{books.BETWEEN * 2}</p>
        {figure("The Mill", "1.jpg")}<h2>I. The Mill</h2><p>A mill.</p>{filler}
        <h2>II. Water</h2><p>A weir.</p>{figure("The Weir", "2.jpg")}{filler}<h3>Provenance</h3><p>Sold.</p>
        <h2>III. The Painter Himself</h2><p>He is old.</p><p>Our frontispiece has him in a cap.</p>""")
    assert [paragraphs(work)[0] for work in (front, mill, weir)] == ["He is old.", "A mill.", "A weir."]
    assert [len(paragraphs(work)) for work in (front, mill, weir)] == [2, 6, 6]


def test_a_title_or_like_words_find_the_paragraph(page):
    filler = "".join(f"<p>Nothing much is said in part {n}.</p>" for n in range(20))
    trees, heron = (
        page(f"""<p>He etched The Three Tall Trees that spring.</p>{filler}{figure("Three Tall Trees")}{filler}
        <p>Herons fish in the shallows.</p><p>The road runs east.</p>
        {figure("A heron fishing", "b.jpg")}<p>Then winter.</p>""")
    )
    assert paragraphs(trees) == ["He etched The Three Tall Trees that spring."]
    assert paragraphs(heron) == ["Herons fish in the shallows."]


def test_views_are_one_work_and_ornaments_none(page):
    captioned = ["Fig. 1. Bowl", "Fig. 2. Bowl, side view", "Fig. 3. Detail of fig. 1", "Fig. 4. Plan", "Fig. 5. Plan"]
    ornaments = '<p><img src="rule.png"></p><p><img src="t.png" alt="T" width="40">he foot is in fig. 3.</p>'
    bowl, *plans = page("".join(figure(text, f"{n}.jpg") for n, text in enumerate(captioned)) + ornaments)
    assert ([image.source for image in bowl.images], len(plans)) == (["0.jpg", "1.jpg", "2.jpg"], 2)
    assert paragraphs(bowl) == ["The foot is in fig. 3."]


@pytest.mark.parametrize(
    ("caption", "italics", "expected"),
    [
        (
            "Mary Cassatt, The Bath, 1891. Drypoint and aquatint, 32 × 25 cm.",
            "",
            "The Bath|Mary Cassatt|1891|Drypoint and aquatint",
        ),
        ("Anna Example, Boats, Evening, ca. 1900", "Boats, Evening", "Boats, Evening|Anna Example|ca. 1900|"),
        (
            "Anna Example (Danish, 1840–1910). Boats. Oil on panel",
            "",
            "Boats|Anna Example (Danish, 1840–1910)||Oil on panel",
        ),
        ("Boats at Low Tide, by Anna Example, 1880", "", "Boats at Low Tide|Anna Example|1880|"),
        ("The Town Hall. After an engraving by Anna Example.", "", "The Town Hall|||"),
        ("Ram’s head, Etruscan, 525–480 B.C. Amber, H: 2 cm", "", "Ram’s head||525–480 B.C.|Amber"),
        ("Great Pyramid, Giza, 2560 BC. Limestone.", "", "Great Pyramid, Giza||2560 BC|Limestone"),
        ("Boats, Rembrandt van Rijn, 1640", "Boats", "Boats|Rembrandt van Rijn|1640|"),
        ("Boats, Anna Example, 1880, etching", "Boats", "Boats|Anna Example|1880|etching"),
        ("Boats, Cape Town, 1880", "Boats", "Boats||1880|"),
        ("Boats at Low Tide by Anna Example, 1880", "", "Boats at Low Tide|Anna Example|1880|"),
        ("A Sailor Rescued by Anna Example, 1880", "", "A Sailor Rescued by Anna Example||1880|"),
        ("Anna de Voorbeeld, Boats in a Calm, c. 1650", "", "Boats in a Calm|Anna de Voorbeeld|c. 1650|"),
        ("Palais de Justice, Brussels, 1883", "", "Palais de Justice, Brussels||1883|"),
        ("BOATS.—REMBRANDT.", "", "BOATS|REMBRANDT||"),
        ("Mary Cassatt, “Boats, Evening,” 1893. Pastel.", "", "Boats, Evening|Mary Cassatt|1893|Pastel"),
        ("Lamp, Roman, second century AD. Bronze", "", "Lamp||second century AD|Bronze"),
        ("Jan Lutma, Goldsmith and Sculptor.", "", "Jan Lutma, Goldsmith and Sculptor|||"),
    ],
)
def test_captions(caption, italics, expected):
    found = captions.facts(caption, italics)
    assert "|".join(found.get(name, "") for name in ("title", "creator", "date", "medium")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A horse stands in a field (fig. 1), while a dog lies by the fire (fig. 2).",
        "Fig. 1 shows a horse in a field; fig. 2 shows a dog by the fire.",
        "A horse stands in a field (fig. 1). In fig. 2 is a kitchen. It has a dog by the fire.",
    ],
)
def test_words_about_one_figure_give_no_subjects_to_another(project, tmp_path, text):
    (tmp_path / "a.html").write_text(f"<p>{text}</p>{figure('Fig. 1', 'a.jpg')}{figure('Fig. 2', 'b.jpg')}")
    project.import_files(tmp_path / "a.html")
    project.propose()
    one, other = ({s.words for t in project.work(key).terms if t.role != "context" for s in t.evidence} for key in "ab")
    assert "horse" in one - other and "dog" in other - one


@pytest.mark.parametrize(("data", "code"), [("data", '{{< q-figure id="f" >}}'), ("content/_data", "{% figure 'f' %}")])
def test_quire(tmp_path, data, code):
    files = {
        f"{data}/figures.yaml": "figure_list:\n- {id: f, src: f.jpg, label: Figure 1, caption: '*Harbour*, 1900'}\n"
        "- {id: v1, src: v1.jpg}\n- {id: v2, src: v2.jpg}",
        f"{data}/objects.yaml": "object_list:\n- {id: 1.10, artist: Anna Example, figures: [{id: v1}, {id: v2}]}",
        "content/essay.md": f"---\ntitle: Ships\norder: 1\n---\nShips lie at anchor (fig. 1).\n\n{code}",
        "content/cat/1.md": "---\ntitle: Bowl\norder: 2\nobject:\n- id: 1.10\n---\n"
        "## Description\n\nA bowl.\n\n## Provenance\n\nSold.",
        "README.md": "How to build: see fig. 1.",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    (source,) = reading.read([tmp_path])
    assert [(w.id, w.title, w.creator, len(w.images), paragraphs(w)) for w in source.works] == [
        ("f", "Harbour", "", 1, ["Ships lie at anchor (fig. 1)."]),
        ("cat-1.10", "Bowl", "Anna Example", 2, ["A bowl."]),
    ]


def test_text_with_form_feeds_loses_its_running_heads(tmp_path):
    pages = ["The mill in fig. 1 stands on a mound, and the wind that", "turns it comes from the sea.", "Fig. 1. Mill."]
    (tmp_path / "a.txt").write_text("\f".join(f"MILLS AND WEIRS\n\n{text}\n\n{n}" for n, text in enumerate(pages, 41)))
    (mill,) = reading.read([tmp_path / "a.txt"])[0].works
    assert (paragraphs(mill), mill.passages[-1].citation) == ([" ".join(pages[:2])], "a, p. 41")


def _scan(path):
    page = Canvas(str(path))
    page.drawImage(ImageReader(io.BytesIO(books.picture("a"))), 0, 0, 595, 842)
    page.save()


def _locked(path):
    with zipfile.ZipFile(books.write(path.parent, "epub").rename(path), "a") as archive:
        archive.writestr("META-INF/encryption.xml", '<e><CipherReference URI="book/text/c0.xhtml"/></e>')


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", _scan, "is a scan"),
        ("a.pdf", "no PDF", "cannot be opened as a PDF"),
        ("a.docx", "no Word", "cut short"),
        ("a.docx", lambda path: zipfile.ZipFile(path, "w").close(), "not a whole Word file"),
        ("a.epub", lambda path: zipfile.ZipFile(path, "w").close(), "not a whole EPUB file"),
        ("a.epub", _locked, "DRM"),
        ("a.html", "<div>" * 300 + "lost", "nest 256"),
        ("a.md", "---\ntitle: [\n---\ntext", "YAML"),
        ("a.md", "---\na: " + "[" * 5000 + "\n---\ntext", "nesting depth"),
        ("a.txt", "Only prose.", "no figure.*limner attach"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_book_names_its_cause_and_starts_no_project(project, tmp_path, name, content, message):
    (tmp_path / name).write_text(content) if isinstance(content, str) else content(tmp_path / name)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        project.import_files(tmp_path / name)
    assert not project.exists


def test_an_archive_is_refused_by_its_unpacked_size(tmp_path):
    with pytest.raises(InputError, match="unpacks to more than"):
        archives.open_zip(books.write(tmp_path, "epub"), limit=100)


def test_no_book_reaches_outside_its_folder(project, tmp_path):
    (tmp_path / "private.png").write_bytes(books.picture("a"))
    (tmp_path / "private.html").write_text(figure("Private"))
    (folder := tmp_path / "in").mkdir()
    for name in ("private.png", "private.html"):
        (folder / f"link-{name}").symlink_to(tmp_path / name)
    sources = [
        "../private.png",
        "..%2Fprivate.png",
        tmp_path / "private.png",
        (tmp_path / "private.png").as_uri(),
        "link-private.png",
    ]
    (folder / "a.html").write_text("".join(figure(f"Picture {n}", source) for n, source in enumerate(sources)))
    (report,) = project.import_files(folder)
    assert report.new == report.outside_images == 5


@pytest.mark.parametrize(
    ("book", "least"),
    [("hurll-rembrandt", 0.9), ("getty-ambers", 0.9), ("knackfuss-duerer", 0.9), ("lugt-rembrandts-amsterdam", 0.9)],
)
def test_real_books(shared, book, least):
    def opening(text):
        return re.sub(r"[\W\d]", "", words.fold(text))[:30]

    (source,) = reading.read([shared / "books" / book])
    found = {(Path(i.source).name, opening(text)) for w in source.works for i in w.images for text in paragraphs(w)}
    gold = list(map(json.loads, (shared / "books" / book / "gold.jsonl").read_text(encoding="utf-8").splitlines()))
    wanted = {(Path(row["image"]).name, opening(text)) for row in gold for text in row["paragraphs"]}
    found = {pair for pair in found if pair[0] in {name for name, _ in wanted}}
    assert 2 * len(found & wanted) / (len(found) + len(wanted)) >= least


def test_a_real_pdf_reads_as_its_tei_does(shared):
    folder = shared / "books/holman-rembrandt-etchings"
    printed, marked = (reading.document(next(folder.glob(pattern))) for pattern in ("*.pdf", "*.tei"))
    prose = words.fold(" ".join(passage.text for passage in printed))
    long = [words.fold(passage.text) for passage in marked if len(passage.text) > 400]
    assert sum(text in prose for text in long) >= 0.8 * len(long) > 10 and "gutenberg" not in prose


SAILS = "The sails of the mill are furled for the night, and the miller has gone down the hill to his supper."
POOL = "The pool below the weir is still, and a heron stands in it with one foot raised among the reeds."


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return list(reading.read([folder])[0].works)


def titled(works):
    return [(work.title, *(image.source for image in work.images)) for work in works]


def test_a_quire_entry_keeps_its_views_and_is_found_by_number_or_link(tmp_path):
    pictures = {"m": ("Mark 4.1", "Stamp"), "s": ("", "Spout (19.AB.5.b)"), "c": ("Figure 4.1", "Urn (19.AB.55)")}
    listed = [{"id": k, "src": f"{k}.jpg", "label": a, "caption": b} for k, (a, b) in pictures.items()]
    listed.append({"id": "film", "media_type": "vimeo", "label": "Video 1", "caption": "Raising a jug"})
    jug = {"id": "cat-04", "maker": "- Body: A. Smith\n- Lid: B. Smith", "place_date": "Delft, 1701–2"}
    pointers = ["One came late (cat. no. 4).", "See [this](../cat/4/#marks).", "It is dented (cat. 4.9)."]
    jug, urn = written(
        tmp_path,
        {
            "content/_data/figures.yaml": json.dumps({"figure_list": listed}),
            "content/_data/objects.yaml": json.dumps({"object_list": [jug | {"accession_number": "19.AB.5"}]}),
            "content/essay.md": "\n\n".join([*pointers, "See [that](/essays/4/).", "{% figure 'film' %}"]),
            "content/cat/4.md": "---\ntitle: Jug\nlabel: Cat. no. 4\norder: 2\nobject:\n- id: cat-04\n---\n"
            "It is round.\n\n{% figuregroup '2', 'm, s, c' %}",
        },
    )
    assert titled([jug, urn]) == [("Jug", "m.jpg", "s.jpg"), ("Urn (19.AB.55)", "c.jpg")]
    assert (jug.id, jug.creator, jug.date) == ("cat-04", "Body: A. Smith; Lid: B. Smith", "1701–2")
    assert paragraphs(jug) == [pointers[0], "See this.", pointers[2], "It is round."]


def test_objects_on_one_page_get_the_text_under_their_own_headings(tmp_path):
    page = "---\nobject:\n- {id: 8, title: Cup}\n- {id: 9, title: Jar}\n---\nBoth are red.\n\n"
    page += "## 8. A Small One\n\nIt is low.\n\n## Jar\n\nIt is tall."
    works = written(tmp_path, {"data/figures.yml": "figure_list: []", "content/pots.md": page})
    assert list(map(paragraphs, works)) == [["Both are red.", "It is low."], ["Both are red.", "It is tall."]]


@pytest.mark.parametrize(
    "alt",
    [
        "From a photograph by Lens & Co. A. Burin, Sc. THE MILL",
        "Lens, photo. THE MILL",
        "From a silver print by Lens & Co. THE MILL",
        "From a photograph by Lens Brothers.",
        "",
    ],
)
def test_a_credit_is_no_title_and_a_footnote_no_paragraph(page, alt):
    note = '<a name="Footnote_3"></a><a href="#FNanchor_3">[3]</a><div class="note"><p>It burned down.</p></div>'
    (mill,) = page(
        f'<h2>II</h2><h3>THE MILL</h3><img src="a.jpg" alt="{alt}"><p>{SAILS}</p>{note}<div class="note">{POOL}</div>'
    )
    assert (mill.title, paragraphs(mill)) == ("THE MILL", [SAILS, POOL])


@pytest.mark.parametrize(
    "opening",
    [
        "<h2>Acknowledgments</h2><p>Thanks to all.</p><h3>Wind</h3>",
        "<h2>Plates</h2>",
        "<h2>Contents of the Granary</h2>",
        "<h2>Index of Rural Crafts</h2>",
        "<form><label>Search the site.</label>",
        '<div class="has-toc">',
        '<div class="z-index-2">',
        '<div class="page-index">',
    ],
)
def test_prose_is_not_lost_to_a_heading_or_a_wrapper(page, opening):
    assert paragraphs(page(f"{opening}<p>{SAILS}</p>{figure('Fig. 1. Mill')}")[0]) == [SAILS]


def test_lists_are_still_left_out(page):
    lists = f"<h2>Plates</h2><p>Fig. 1, {SAILS}</p><h2>Index of Names</h2><p>Millers, 3, 4, fig. 1.</p>"
    assert paragraphs(page(f"<h2>Wind</h2><p>{SAILS}</p>{figure('Fig. 1. Mill')}{lists}")[0]) == [SAILS]


def test_notes_end_with_their_file(tmp_path):
    files = {"a.html": "<h1>Notes</h1><p>See fig. 1.</p>", "b.html": f"<p>{SAILS}</p>{figure('Fig. 1. Mill')}"}
    assert paragraphs(written(tmp_path, files)[0]) == [SAILS]


def test_years_copyright_and_square_metres_in_prose(page):
    texts = ["He drew it in 1702, fig. 1.", "Copyright was unknown then (fig. 1).", "It has 9 m² of sail (fig. 1)."]
    prose = "".join(f"<p>{text}</p>" for text in [*texts, "Copyright 1990, with fig. 1."]).replace("²", "<sup>2</sup>")
    assert paragraphs(page(prose + figure("Fig. 1. Mill"))[0]) == texts


@pytest.mark.parametrize(
    "layout",
    [
        "<p>Fig. 1. Mill</p><p>{a}</p><p>Fig. 2. Weir</p><p>{b}</p>",
        "<p>{a}</p><p>Fig. 1. Mill</p><p>{b}</p><p>Fig. 2. Weir</p>",
        '{a}<p class="caption">Mill</p>{b}<p class="caption">Weir</p>',
        '<div>{a}</div><div><p class="Caption">Mill</p></div><div>{b}</div><div><p class="Caption">Weir</p></div>',
        "<table><tr><td>{a}<td>{b}<tr><td>Mill<td>Weir</table>",
        "<table><tr><td>Fig. 1. Mill<tr><td>{a}<tr><td>Fig. 2. Weir<tr><td>{b}</table>",
        "<table><tr><td>Mill<td>{a}<tr><td>Weir<td>{b}</table>",
        "<table><tr><td>{a}</table><p>Fig. 1. Mill</p><table><tr><td>{b}</table><p>Fig. 2. Weir</p>",
    ],
)
def test_each_picture_gets_its_own_caption(page, layout):
    works = page(layout.format(a='<img src="a.jpg">', b='<img src="b.jpg">'))
    assert titled(works) == [("Mill", "a.jpg"), ("Weir", "b.jpg")]


def test_a_row_of_a_checklist_is_an_entry(page):
    rows = (f'<tr><td><img src="{n}.jpg"><td><p>{n}</p><p>{text}</p>' for n, text in (("Barn", SAILS), ("Ford", POOL)))
    works = page(f"<table>{''.join(rows)}</table>")
    assert [(work.title, paragraphs(work)) for work in works] == [("Barn", [SAILS]), ("Ford", [POOL])]


def test_ornaments_are_told_by_whole_words(page):
    kept = [("icon-3.jpg", "Icon of Saint George"), ("b.jpg", "Decorated jar"), ("catalogo/c.jpg", "Mill")]
    dropped = [("d.jpg", "Decorative border"), ("e.jpg", "Logo of the press"), ("img/front_cover.jpg", "")]
    works = page("".join(f'<p><img src="{source}" alt="{alt}"></p><p>{POOL}</p>' for source, alt in kept + dropped))
    assert [work.title for work in works] == [alt for _, alt in kept]


def test_namesakes_in_two_collections_are_not_views(page):
    texts = ["Cup, side A. Oslo", "Cup, side B. Bern", "Jar. Oslo, Town Museum", "Jar (detail). Oslo. Photo: A. Lens"]
    assert [len(w.images) for w in page("".join(figure(t, f"{n}.jpg") for n, t in enumerate(texts)))] == [1, 1, 2]


def test_a_lazy_picture_is_not_its_placeholder(page):
    assert titled(page(figure("Mill", 'data:image/gif;base64,AAAA" data-src="a.jpg'))) == [("Mill", "a.jpg")]


def test_a_gallery_is_scanned_once(page, monkeypatch):
    scanned, scan = [], frames.caption_text
    monkeypatch.setattr(frames, "caption_text", lambda element: scanned.append(element.tag) or scan(element))
    works = page("<main>" + "".join(f'<div><img src="{n}.jpg"></div>' for n in range(50)))
    assert (len(works), scanned.count("main")) == (50, 1)


def test_bold_lines_are_headings(page):
    barn, ford = page(f"""<p><b>1. Barn</b></p><p><img src="a.jpg"></p><p>{SAILS}</p><p><b>Provenance</b></p>
        <p>Sold twice.</p><p><b>2. </b><b>Ford</b></p><p><img src="b.jpg"></p><p><b>Exhibited:</b> Oslo, in spring.</p>
        <p><b>Notes</b> of blue enliven it.</p>""")
    assert (barn.title, paragraphs(barn)) == ("Barn", [SAILS])
    assert (ford.title, paragraphs(ford)) == ("Ford", ["Notes of blue enliven it."])


def test_a_rule_ends_what_a_bold_line_heads(page):
    (mill,) = page(f"<p><b>Provenance</b></p><p>Sold twice.</p><hr><p>{SAILS}</p>{figure('Mill')}")
    assert paragraphs(mill) == [SAILS]


def test_a_pdf_with_numbers_above_its_plates_and_bold_heads(tmp_path):
    sheet = Canvas(str(tmp_path / "a.pdf"))
    for n, title in enumerate(names := ["Barn", "Ford", "Dyke"], 1):
        sheet.drawImage(ImageReader(io.BytesIO(books.picture(title))), 50, 620)
        lines = {770: f"Cat. {n}", 757: title, 560: f"{title}. {SAILS}", 534: "Provenance", 521: f"Sold as a {title}."}
        for y, line in lines.items():
            sheet.setFont("Times-Bold" if line == "Provenance" else "Times-Roman", 11)
            sheet.drawString(50, y, line)
        sheet.showPage()
    sheet.save()
    works = reading.read([tmp_path / "a.pdf"])[0].works
    assert [(w.id, w.title, paragraphs(w)) for w in works] == [
        (f"no-{n}", title, [f"{title}. {SAILS}"]) for n, title in enumerate(names, 1)
    ]
