import gzip
import re
import zipfile

import pytest
import rdflib
from helpers import SKOS, free_port, serving

import ontology
from typed_metadata import InputError, UnavailableError, folders, vocabularies
from typed_metadata.analysis import lexicon
from typed_metadata.vocabularies import Vocabularies

pytestmark = pytest.mark.usefixtures("home")

HOUSE = (
    SKOS
    + """: a skos:ConceptScheme ; skos:prefLabel "House list" .
    :boats skos:prefLabel "Boote"@de, "boats"@en ; skos:narrower :ferries ; skos:broader :ferries .
    :ferries a skos:Concept ; skos:prefLabel "ferries" ; skos:altLabel "café ferryboats" .
    :old skos:prefLabel "packets" ; <http://www.w3.org/2002/07/owl#deprecated> true ."""
)
GETTY = """@prefix gvp: <http://vocab.getty.edu/ontology#> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
    @prefix : <http://example.org/names/> . """


def add(tmp_path, content, name="house.ttl"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return vocabularies.add("house", tmp_path / name)


def labels(text, name="house"):
    with Vocabularies([name]) as chosen:
        return [concept.label for concept in chosen.search(text)]


@pytest.mark.parametrize(
    ("name", "syntax"),
    [("a.ttl", "turtle"), ("a.NT", "nt"), ("a.rdf", "xml"), ("a.jsonld", "json-ld"), ("a.nt.gz", "nt")],
)
def test_any_skos_syntax(tmp_path, name, syntax):
    content = b"\xef\xbb\xbf" + rdflib.Graph().parse(data=HOUSE).serialize(format=syntax).encode()
    add(tmp_path, gzip.compress(content) if name.endswith(".gz") else content, name)
    with Vocabularies(["house"]) as house:
        (ferries,) = house.search("FERRYB cafe")
        assert [above.label for above in house.path(ferries)] == ["boats"]  # though the two form a cycle
        assert house.indexes[0].size == 2
        assert house.search("boote") and not house.labelled("boote")


def test_gettys_layout_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "explicit.zip", "w") as archive:
        archive.writestr("1Subjects.ttl", GETTY + ":1 a gvp:PersonConcept ; <http://xmlns.com/foaf/0.1/focus> :agent .")
        archive.writestr(
            "2Terms.ttl", GETTY + ':1 gvp:prefLabelGVP :t ; xl:altLabel :t . :t xl:literalForm "Cassatt, Mary" .'
        )
        archive.writestr(
            "Biographies.ttl", GETTY + ':agent gvp:biographyPreferred :b . :b gvp:estStart "1844" ; gvp:estEnd "1926" .'
        )
    vocabularies.add("house", tmp_path / "explicit.zip")
    with Vocabularies(["house"]) as house:
        (person,) = house.search("Mary Cassatt")
    assert (person.label, person.form, person.born, person.died) == ("Cassatt, Mary", "person", 1844, 1926)


def test_a_record_as_getty_serves_it(shared):
    vocabularies.add("aat", shared / "vocab/native/getty/record/aat-300128343.nt")
    with Vocabularies(["aat"]) as aat:
        concept = aat.concept("http://vocab.getty.edu/aat/300128343")
    assert concept.label == "black-and-white negatives" and concept.parents and concept.note and concept.variants


def test_adding_again_replaces_and_a_failure_keeps_the_old_index(tmp_path, home):
    assert add(tmp_path, HOUSE) and not add(tmp_path, HOUSE)
    for content, name, message in [
        (SKOS + ":a :b", "a.ttl", "line 2"),
        (SKOS, "a.ttl", "no SKOS concepts"),
        (gzip.compress(HOUSE.encode())[:60], "a.ttl.gz", "cannot be read"),
        (SKOS, "a.doc", "not named like"),
    ]:
        with pytest.raises(InputError, match=message):
            add(tmp_path, content, name)
    assert labels("ferry") == ["ferries"] and len(list((home / "vocabularies").iterdir())) == 1
    assert add(tmp_path, SKOS + ':a skos:prefLabel "barges" .')
    assert (labels("ferry"), labels("barge")) == ([], ["barges"])


def test_a_published_vocabulary_is_downloaded_by_its_name(monkeypatch):
    with serving(HOUSE.encode()) as address:
        monkeypatch.setitem(
            vocabularies.PUBLISHED, "aat", vocabularies.PUBLISHED["aat"]._replace(download=f"{address}/a.ttl")
        )
        vocabularies.add("AAT")
    assert vocabularies.defaults() == ["aat"] and labels("boat", "aat") == ["boats"]


def test_failed_downloads_say_what_to_do():
    with serving(HOUSE.encode(), length=9999) as short, serving(b"", 503) as down:
        for address in (short, down, f"http://127.0.0.1:{free_port()}"):
            with pytest.raises(UnavailableError, match=r"Check the connection.*--from FILE"):
                vocabularies.add("house", f"{address}/a.ttl")
    assert vocabularies.names() == []


def test_a_house_list_is_used_only_where_it_is_chosen(tmp_path, project, sheet):
    add(tmp_path, HOUSE)
    project.import_files(sheet({"id": "1", "title": "A Ferry on the River"}))
    assert project.vocabulary_names == ["starter"]
    project.use_vocabularies(["house"])
    project.propose()
    assert [(t.label, t.vocabulary) for t in project.work("1").terms if t.uri and not t.reason] == [
        ("ferries", "house")
    ]


def test_a_name_cannot_leave_the_folder(tmp_path):
    with pytest.raises(InputError, match="cannot name"):
        vocabularies.add("../house", folders.SAMPLE / "starter.ttl")


@pytest.mark.parametrize("text", ['"', "AND OR NOT", "a* (b) -c: ^", "", "\0"])
def test_search_takes_any_text_as_words(text):
    assert "oil paint (paint)" not in labels(text, "starter")


def test_the_starter_and_every_identifier_in_the_code_are_real(shared):
    facts = set()
    for name in ("aat", "tgn", "ulan", "lcsh"):
        with gzip.open(shared / f"vocab/{name}.nt.gz", "rt", encoding="utf-8") as triples:
            facts.update(re.findall(r'<(.+?)> <.+?#(prefLabel|altLabel|broader)> [<"](.+)[>"]', triples.read()))
    starter = rdflib.Graph().parse(folders.SAMPLE / "starter.ttl")
    names = {(uri, value.replace('\\"', '"')) for uri, _, value in facts}
    assert {(str(s), str(o)) for s, p, o in starter if p.fragment in ("prefLabel", "altLabel", "broader")} <= names
    assert (None, rdflib.SKOS.scopeNote, None) not in starter
    in_code = {
        *ontology.model().anchors,
        *(sense for entry in lexicon.entries().values() for sense in entry.senses),
    } - {"-"}
    assert in_code <= {uri for uri, _ in names}
