import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from typed_metadata import dates, words
from typed_metadata.analysis import sentences

NLP = spacy.blank("en")


ALIKE = """horse/horses niche/niches arch/arches box/boxes lily/lilies tipi/tipis leaf/leaves woman/women
    oarsman/oarsmen iris/irises house/houses canoe/canoes halo/haloes canvas/canvases Dürer/DURER's Łódź/lodz"""


@pytest.mark.parametrize("pair", ALIKE.split())
def test_forms_of_a_word_share_a_key(pair):
    one, other = pair.split("/")
    assert words.key(one) == words.key(other)


@pytest.mark.parametrize("pair", ["cap/cape", "pin/pine", "man/mane", "vine/vein", "rose/row"])
def test_other_words_do_not(pair):
    one, other = pair.split("/")
    assert words.key(one) != words.key(other)


@given(st.text("aéÖñçsß -'", max_size=20))
def test_composed_and_decomposed_accents_are_alike(text):
    assert words.key(unicodedata.normalize("NFD", text)) == words.key(text)


def test_inverted_labels():
    assert words.natural("Gogh, Vincent van, 1853-1890") == "Vincent van Gogh"
    assert words.natural("Fuji, Mount (Japan)") == "Mount Fuji"


@pytest.mark.parametrize(
    "parts",
    [
        ["St. Peter kneels (fig. 3).", "It dates from ca. 1500."],
        ["It is by J. M. W. Turner.", "“A wonder,” said Mr. Ruskin."],
        ["It was carved about 500 B.C.", "The head is lost."],
        ["See pl. IV and no. 12.", "Is it a copy?", "Nobody knows"],
    ],
)
def test_sentences(parts):
    text = " ".join(parts)
    assert [text[start:end] for start, end in sentences.split(NLP(text))] == parts


@given(st.text('Aa.?"( 1', max_size=40).map(words.tidy))
def test_sentences_cover_the_text_once(text):
    assert "".join(text[start:end] for start, end in sentences.split(NLP(text))).replace(" ", "") == text.replace(
        " ", ""
    )


@pytest.mark.parametrize(
    ("date", "years"),
    [
        ("ca. 1500", (1500, 1500)),
        ("1890–91", (1890, 1891)),
        ("1898-02", (1898, 1902)),
        ("1925-03", None),
        ("1650-5", (1650, 1655)),
        ("500-450 bce", (-500, -450)),
        ("AH 1020/AD 1611", (1611, 1611)),
        ("1508-1519", (1508, 1519)),
        ("1630s", (1630, 1639)),
        ("late 19th century", (1800, 1899)),
        ("3rd-4th century", (200, 399)),
        ("2nd half 16th century", (1500, 1599)),
        ("5th century BC", (-500, -401)),
        ("500-480 B.C.", (-500, -480)),
        ("30 BCE - 14 CE", (-30, 14)),
        ("1905-12-31", (1905, 1905)),
        ("1905-12", (1905, 1912)),
        ("31.12.1905", (1905, 1905)),
        ("March 3, 1905", (1905, 1905)),
        ("3 March 1905", (1905, 1905)),
        ("1097 AH/AD 1685", (1685, 1685)),
        ("before 1650", None),
        ("18th Dynasty", None),
        ("12/31/05", None),
        ("n.d.", None),
    ],
)
def test_years(date, years):
    assert dates.years(date) == years
