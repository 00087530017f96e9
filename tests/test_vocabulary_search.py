import pytest
from helpers import SKOS
from hypothesis import given
from hypothesis import strategies as st
from publishers import AAT, LCSH, TGN, ULAN

from typed_metadata import vocabularies, words
from typed_metadata.vocabularies import Vocabularies

OIL = AAT + "300015050"


@pytest.fixture(scope="module")
def starter():
    with Vocabularies(["starter"]) as chosen:
        yield chosen


@pytest.mark.parametrize(
    ("text", "uri"),
    [
        ("oil pai", OIL),
        ("PAINT, oil", OIL),
        ("oil paints", OIL),
        ("oli paint", OIL),
        ("albrecht durer", ULAN + "500115493"),
        ("Dürrer", ULAN + "500115493"),
        ("durer 1471", ULAN + "500115493"),
        ("Firenze", TGN + "7000457"),
        ("Amsterdm", TGN + "7006952"),
        ("Rome", TGN + "7000874"),
        ("Rome, Georgia", TGN + "2024102"),
        ("rome new york", TGN + "7014359"),
        ("300015050", OIL),
        (" AAT: 300015050 ", OIL),
        (f"<{OIL}>", OIL),
        ("https://vocab.getty.edu/page/aat/300015050", OIL),
        ("vocab.getty.edu/aat/300015050.json", OIL),
        ("https://www.getty.edu/vow/AATFullDisplay?find=oil&logic=AND&subjectid=300015050", OIL),
        ("http://vocab.getty.edu/tgn/7000457-place", TGN + "7000457"),
    ],
)
def test_the_concept_meant_comes_first(starter, text, uri):
    assert starter.search(text)[0].uri == uri


@pytest.mark.parametrize("form", ["{}", "https://id.loc.gov/authorities/subjects/{}.html", "lcsh:{}"])
def test_a_heading_is_found_by_its_id(starter, form):
    heading = next(concept for concept in starter.search("s", 500) if concept.vocabulary == "lcsh")
    assert starter.search(form.format(heading.uri.removeprefix(LCSH)).replace("sh", "sh ", form == "{}")) == [heading]


def test_equal_labels_are_told_apart(starter):
    romes = [match.concept for match in starter.matches("Rome") if match.concept.label == "Rome"]
    assert len(romes) == 3 == len(set(map(starter.describe, romes)))
    assert starter.matches("Firenze")[0].why == "also “Firenze”"


def test_facets_vocabularies_and_guide_terms(home, tmp_path):
    (tmp_path / "a.ttl").write_text(f"""{SKOS} @prefix gvp: <http://vocab.getty.edu/ontology#> .
        :m a gvp:Facet ; skos:prefLabel "Materials Facet" . :o a gvp:Facet ; skos:prefLabel "Objects Facet" .
        :g a gvp:GuideTerm ; skos:prefLabel "glass by form" ; skos:broader :m .
        :a skos:prefLabel "glass (material)" ; skos:broader :g . :b skos:prefLabel "glasses" ; skos:broader :o .""")
    vocabularies.add("house", tmp_path / "a.ttl")
    with Vocabularies(["starter", "house"]) as chosen:
        assert len(chosen.matches("glass", vocabulary="house")) == 2 and not chosen.labelled("glass by form")
        (glass,) = chosen.matches("glass", vocabulary="house", facet="material")
        assert chosen.describe(glass.concept) == "Materials › <glass by form>"
        assert [match.label for match in chosen.matches("glas", vocabulary="house", facet="Objects")] == ["glasses"]


@given(st.text() | st.text('"*()^:-+ ANDORT\\⑴½'))
def test_any_text_is_taken_as_words(starter, text):
    assert len(starter.search(text, 5)) <= 5


@given(st.data())
def test_a_label_is_found_by_its_words_in_any_order(starter, data):
    concept = data.draw(st.sampled_from(starter.search("c", 500)))
    text = " ".join(data.draw(st.permutations(words.fold(concept.label).split())))
    assert concept in starter.search(text.upper())


def test_the_commonest_concepts_are_not_crowded_out(home, shared):
    for name in ("aat", "tgn"):
        vocabularies.add(name, shared / f"vocab/{name}.nt.gz")
    with Vocabularies() as chosen:
        for text in ("paintings", "sculpture", "photographs", "drawings", "paintin", "paintings visual"):
            assert any(words.fold(concept.label).startswith(text) for concept in chosen.search(text, 5)), text
        assert chosen.search("paris france")[0].uri == chosen.search("france paris")[0].uri == TGN + "7008038"
