import io

import pytest
from helpers import exported, term
from lxml import etree

import exporters
from typed_metadata import Filter, InputError, folders
from typed_metadata.reading.books import tei

BOOK = """<?xml version="1.0" encoding="ISO-8859-1"?>
<?xml-model href="ours.rng"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Beasts</title></titleStmt></fileDesc>
<revisionDesc/></teiHeader><text><body><div>
<figure xml:id="one"><graphic url="1.jpg"/><head>Fig. 1. Portrait of <persName>Anna</persName></head>
<figDesc>A woman with a dog in a garden.</figDesc></figure>
<p>A <hi>white hor</hi>se<note>A dog barks in this note.</note> stands by a wo-<lb/>
man[3] (<ref target="#one">fig. 1</ref>).<!-- a dog? -->
Behind her is a <choice><sic>mountian</sic><corr>mountain</corr></choice>
beside a café.</p></div></body></text></TEI>"""


def canonical(root):
    etree.strip_elements(tei.unmarked(root), "{*}encodingDesc", with_tail=False)
    return etree.tostring(root, method="c14n")


def words_by_label(root):
    found = {}
    for mark in root.iter("{*}rs"):
        found.setdefault(mark.get("reg") or mark.get("key"), []).append("".join(mark.itertext()))
    return found


def test_marks_cross_the_books_own_markup_and_leave_it_as_it_was(project, tmp_path):
    (file := tmp_path / "beasts.xml").write_text(BOOK, encoding="latin-1")
    project.import_files(file)
    project.propose()
    for label in ("Equus", "women", "mountains", "Canis"):
        project.review("one").accept(term(project, "one", label).key)
    root = etree.fromstring(content := exported(project, "tei"))
    assert words_by_label(root) == {
        "women (female humans)": ["woman", "wo", "man"],
        "Canis familiaris (species)": ["dog"],
        "Equus caballus (species)": ["hor", "se"],
        "mountains": ["mountain"],
    }
    assert b"xml-model" in content and root.find(".//{*}figDesc//{*}seg") is None
    assert [etree.QName(each).localname for each in root[0]] == ["fileDesc", "encodingDesc", "revisionDesc"]
    assert {id[1:] for each in root.xpath("//@ana") for id in each.split()} <= set(root.xpath("//@xml:id"))
    assert "".join(each.get("part") for each in root.iterfind(".//{*}p//{*}seg")) == "IMMMMMFIMF"
    assert canonical(root) == canonical(etree.parse(file).getroot())


def test_a_marked_book_is_the_same_book(accepted):
    marked = exported(accepted, "tei")
    (file := accepted.folder / "limner-sample/chapter.xml").write_bytes(marked)
    (report,) = accepted.import_files(file)
    assert (report.new, report.updated, report.unchanged) == (0, 0, 6)
    assert exported(accepted, "tei") == marked
    assert canonical(etree.fromstring(marked)) == canonical(etree.parse(folders.SAMPLE / "chapter.xml").getroot())


@pytest.mark.parametrize("name", ["lugt-rembrandts-amsterdam/31127-tei.tei", "holman-rembrandt-etchings/30895-tei.tei"])
def test_real_books_in_the_older_tei_have_every_term_marked(project, shared, name):
    project.import_files(shared / "books" / name)
    project.propose()
    project.together.decide(project.together.undecided(Filter(least_score=0.3)), accept=True)
    root = etree.parse(io.BytesIO(exported(project, "tei"))).getroot()
    marked = {(id, mark.get("reg")) for mark in root.iter("rs") for id in mark.get("n").split(" | ")}
    stated = {
        (work.id, term.label)
        for work in project.works()
        for term in work.terms
        if term.role != "context" and not term.reason and any(span.passage for span in term.evidence)
    }
    assert marked == stated and len(stated) > 30
    assert {id for each in root.xpath("//@ana") for id in each.split()} <= set(root.xpath("//@id"))


def test_without_a_book_or_its_text_there_is_none(project, sheet, demo):
    project.import_files(sheet({"id": "1", "title": "Dog"}))
    with pytest.raises(InputError, match="no TEI book"):
        exported(project, "tei")
    with pytest.raises(InputError, match="the book itself"):
        exporters.export(demo, "tei", io.BytesIO(), quote=False)
