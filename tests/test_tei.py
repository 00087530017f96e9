import pytest
from helpers import paragraphs

from typed_metadata import InputError, reading

HEADER = "<teiHeader><fileDesc><titleStmt><title>Mills</title></titleStmt></fileDesc></teiHeader>"


@pytest.fixture
def book(tmp_path):
    def read(body, opening='<TEI xmlns="http://www.tei-c.org/ns/1.0">', closing="</TEI>"):
        (tmp_path / "book.xml").write_text(
            f"{opening}{HEADER}<text><body>{body}</body></text>{closing}", encoding="utf-8"
        )
        return {work.id: work for work in reading.read([tmp_path / "book.xml"])[0].works}

    return read


def test_p5_prose_is_clean_and_cited(book):
    works = book("""<div><head>Wind</head><pb n="7"/>
        <p>A wind<lb break="no"/>
           mill<note>Not prose.</note> <choice><sic>trns</sic><corr>turns</corr></choice>,<lb/>slowly.<!-- no -->
           <figure xml:id="mill"><graphic url="a.jpg"/><graphic url="b.jpg"/>
           <head>Fig. 1. The Mill. Etching.</head></figure></p></div>""")
    mill = works["mill"]
    assert (mill.title, [image.source for image in mill.images]) == ("The Mill", ["a.jpg", "b.jpg"])
    assert paragraphs(mill) == ["A windmill turns, slowly."]
    assert mill.passages[-1].citation == "Mills, Wind, p. 7"


def test_lite_with_named_characters_and_an_absent_dtd(book):
    opening = '<!DOCTYPE TEI.2 SYSTEM "absent.dtd" [<!ENTITY pic SYSTEM "m.jpg" NDATA jpeg>]><TEI.2>'
    works = book(
        '<div1><figure entity="pic"><head>Caf&eacute;</head></figure><p>Mill&mdash;race &amp; weir</p></div1>',
        opening,
        "</TEI.2>",
    )
    assert (works["m"].title, paragraphs(works["m"])) == ("Café", ["Mill—race & weir"])


def test_links_numbers_and_position_tie_paragraphs_to_figures(book):
    works = book("""<div><p>Opening.</p><p>See <ref target="#b">the barn</ref>.</p><p>Compare Figs. 1 and 2.</p>
        <figure xml:id="a"><head>Figure 1. Mill</head></figure><figure xml:id="b"><head>Fig. 2 Barn</head></figure>
        <p>Before.</p><figure xml:id="c"><head>Weir</head></figure><p>After.</p><p>Closing.</p></div>""")
    assert paragraphs(works["a"]) == ["Compare Figs. 1 and 2."]
    assert paragraphs(works["b"]) == ["See the barn.", "Compare Figs. 1 and 2."]
    assert paragraphs(works["c"]) == ["Before.", "After."]


def test_a_book_reaches_no_other_file(book, tmp_path):
    (tmp_path / "private.txt").write_text("secret")
    opening = f'<!DOCTYPE TEI [<!ENTITY other SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><TEI>'
    with pytest.raises(InputError, match="does not open"):
        book("<figure><head>&other;</head></figure>", opening)
    assert book('<figure><graphic url="../outside.jpg"/></figure>')["outside"].images[0].location == ""


@pytest.mark.parametrize(
    ("body", "message"),
    [("<p>\nopen", "line 2"), ("<div>" * 300 + "</div>" * 300, "depth")],
    ids=["broken", "deep"],
)
def test_a_bad_book_names_its_cause(book, body, message):
    with pytest.raises(InputError, match=message):
        book(body)


def test_dotted_numbers_and_ranges(book):
    figures = "".join(
        f'<figure xml:id="f{n}"><head>Fig. {n} Mill</head></figure>' for n in ("1.1", "1.2", "7", "8", "9")
    )
    works = book(f"<p>See fig. 1.2.</p><p>See figs. 7–9.</p><div>{figures}</div>")
    assert [paragraphs(work) for work in works.values()] == [[], ["See fig. 1.2."], *[["See figs. 7–9."]] * 3]
    assert {work.title for work in works.values()} == {"Mill"}


@pytest.mark.parametrize(
    ("caption", "title", "creator"),
    [
        ("Portrait of <persName>Jan Six</persName>", "Portrait of Jan Six", ""),
        ("Fig. 2. <title>Jan Six</title>, by <persName>Rembrandt</persName>", "Jan Six", "Rembrandt"),
        ("No. 5, 1948", "No. 5", ""),
        ("Illus. 4 Capt. Cook. Engraving.", "Capt. Cook", ""),
    ],
)
def test_captions(book, caption, title, creator):
    (work,) = book(f"<figure><head>{caption}</head></figure>").values()
    assert (work.title, work.creator) == (title, creator)
