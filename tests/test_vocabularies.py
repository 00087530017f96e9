import gzip
import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest
import rdflib
from helpers import SKOS, write_table
from publishers import AAT, LCNAF, LCSH, TGN, ULAN, explicit_zip

import ontology
from typed_metadata import InputError, folders, vocabularies
from typed_metadata.analysis import lexicon
from typed_metadata.vocabularies import Vocabularies
from typed_metadata.vocabularies.entries import Entries
from typed_metadata.vocabularies.facts import Scratch
from typed_metadata.vocabularies.services import endpoint

pytestmark = pytest.mark.usefixtures("home")

HOUSE = (
    SKOS
    + """: a skos:ConceptScheme ; skos:prefLabel "House list" .
    :boats skos:prefLabel "Boote"@de, "boats"@en ; skos:narrower :ferries ; skos:broader :ferries .
    :ferries a skos:Concept ; skos:prefLabel "ferries" ; skos:altLabel "café ferryboats" .
    :old skos:prefLabel "packets" ; <http://www.w3.org/2002/07/owl#deprecated> true ."""
)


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
        assert house.indexes[0].about.size == 2
        assert house.search("boote") and not house.labelled("boote")


@pytest.mark.parametrize("is_unpacked", [False, True])
def test_gettys_download(tmp_path, published, is_unpacked):
    for name in ("aat", "tgn", "ulan"):
        (source := tmp_path / f"{name}.zip").write_bytes(explicit_zip(published[0], name))
        if is_unpacked:
            shutil.unpack_archive(source, source := tmp_path / name)
        vocabularies.add(name, source)
    with Vocabularies() as getty:
        durer, florence, oil = map(getty.concept, (ULAN + "500115493", TGN + "7000457", AAT + "300015050"))
        assert (durer.label, durer.form, durer.born, durer.died) == ("Dürer, Albrecht", "person", 1471, 1528)
        assert florence.coordinates == (43.766667, 11.25) and florence.place_type == AAT + "300008347"
        assert "Florence province, Tuscany, Italy" in getty.describe(florence)
        assert oil.note == "A note that was written for these tests." and getty.kind(oil) == "Material"
        assert getty.successors(ULAN + "500461126") == [ULAN + "500125274"] and not getty.concept(ULAN + "500461126")


def test_records_as_getty_serves_them(shared):
    records = shared / "vocab/native/getty/record"
    for file in [*records.glob("*.nt"), *records.glob("*.n3")]:
        vocabularies.add("aat", file)
        with Vocabularies(["aat"]) as aat:
            concept = aat.concept(AAT + file.stem.removeprefix("aat-"))
        assert concept.label and concept.parents and concept.note and concept.variants
        assert concept.uri not in concept.matches and concept.languages[0].startswith("en")
        assert concept.variants_in_prose < len(concept.variants)  # the Dutch and Spanish ones are for search


def test_gettys_recorded_person_and_place(shared):
    with closing(Scratch()) as scratch:
        for name in ("ulan-record.sparql.json", "tgn-7017665.json"):
            rows = json.loads((shared / "vocab/native/getty/record" / name).read_bytes())["results"]["bindings"]
            scratch.add(endpoint.statements([{key[0].lower(): value for key, value in row.items()} for row in rows]))
        found = {entry.concept.uri: entry.concept for entry in Entries(scratch, "")}
    turner, town = found[ULAN + "500026846"], found[TGN + "7017665"]
    assert (turner.label, turner.born, turner.died) == ("Turner, Joseph Mallord William", 1775, 1851)
    assert turner.note and "Turner, William" in turner.variants
    assert (town.label, town.coordinates, town.parents[0]) == ("Walla Walla", (46.05, -118.3333), TGN + "2002251")


def test_records_as_the_library_of_congress_serves_them(shared):
    records = shared / "vocab/native/loc/record"
    for file in records.iterdir():
        id = file.name.partition(".")[0]
        if id != "sh87003768":
            vocabularies.add(name := {"s": "lcsh", "n": "lcnaf", "t": "tgm", "g": "genres"}[id[0]], file)
            with Vocabularies([name]) as chosen:
                assert chosen.search(f"http://id.loc.gov/authorities/genreForms/{id}" if name == "genres" else id)
    vocabularies.add("lcsh", [records / "sh87003768.madsrdf.rdf", records / "tgm002707.madsrdf.json"])
    with Vocabularies(["lcsh"]) as chosen:
        assert chosen.successors(LCSH + "sh87003768") == [LCNAF + "n2017065815"]
        assert "“Gaṇeśa (Hindu deity)” has been retired" in chosen.why_none("sh87003768", was_asked=True)
        assert [concept.label for concept in chosen.search("conte crayon")] == ["Crayon drawings"]


def test_the_library_of_congresss_bulk_files(shared):
    vocabularies.add("lcsh", shared / "vocab/native/loc/bulk/subjects.skosrdf.excerpt.jsonld")
    assert vocabularies.add("tgm", shared / "vocab/native/loc/bulk/tgm1-2009-01-05.txt").about.size == 7063
    with Vocabularies() as chosen:
        assert chosen.search("ActionScript")[0].parents[0] == LCSH + "sh2006006405"
        assert chosen.successors(LCSH + "sh00000273") == [LCSH + "sh2021004026", LCSH + "sh2021004027"]
        clubs = chosen.search("Four-H clubs")[0]
        assert (clubs.label, chosen.path(clubs)[0].label) == ("4-H clubs", "Clubs") and clubs.note


def test_iconclass_as_its_makers_keep_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "HEAD.zip", "w") as archive:
        archive.writestr("data/txt/de/txt_de_2.txt", "25F23|Raubtiere\n")
        archive.writestr("data/txt/en/txt_en_2.txt", "25F2|mammals\n25F23|beasts of prey\n25F23(LION)|lion\nk1|a key\n")
        archive.writestr(
            "data/notations.txt", "N 25F2\nC 25F21\n; 25F23\n$\nN 25F23\nC 25F23(LION)\n$\nN 25F23(LION)\n$"
        )
    assert vocabularies.add("iconclass", tmp_path / "HEAD.zip").about.size == 3
    with Vocabularies() as chosen:
        for text in ("lion", "25F23(LION)", "https://iconclass.org/en/25F23(LION)"):
            (lion,) = chosen.search(text)
            assert lion.uri == "http://iconclass.org/25F23%28LION%29"
        assert chosen.describe(lion) == "25F23(LION) · mammals › beasts of prey"
        assert chosen.matches("raubt")[0].why == "also “Raubtiere” (de)"


def test_a_publishers_damaged_lines_are_counted_and_ones_own_are_refused(tmp_path):
    line = '<http://example.org/{}> <http://www.w3.org/2004/02/skos/core#prefLabel> "{}" .\n'
    (tmp_path / "a.nt").write_text(line.format("a", "boats") + line.format("b c", "x") + line.format("d", "rafts"))
    added = vocabularies.add("lcsh", tmp_path / "a.nt")
    assert (added.about.size, added.notes) == (2, ["Damaged lines passed over: 1, the first in a.nt, line 2."])
    with pytest.raises(InputError, match="line 2"):
        vocabularies.add("house", tmp_path / "a.nt")


def test_mappings_may_come_in_a_file_of_their_own(tmp_path):
    (tmp_path / "a.ttl").write_text(HOUSE + ": <http://purl.org/dc/terms/license> <http://example.org/licence> .")
    (tmp_path / "b.ttl").write_text(SKOS + ":boats skos:closeMatch <http://example.org/other> .")
    vocabularies.add("house", [tmp_path / "a.ttl", tmp_path / "b.ttl"])
    with Vocabularies(["house"]) as house:
        assert house.search("boats")[0].matches == ("http://example.org/other",)
        assert house.indexes[0].licence == "http://example.org/licence"


LIST = [
    ["ID", "Preferred Term", "Use For", "Broader Term", "Scope note", "Type", "USE"],
    ["007", "ferries", "café ferryboats; packets", "Boats", "They cross, and come back.", "", ""],
    ["8", "Example, Anna", "", "", "", "Person", ""],
    ["9", "wherries", "", "", "", "", "007"],
]


@pytest.mark.parametrize(
    ("name", "separator", "encoding"), [("a.csv", ";", "cp1252"), ("a.txt", "\t", "utf-16"), ("a.xlsx", "", "")]
)
def test_a_list_in_a_spreadsheet(tmp_path, name, separator, encoding):
    write_table(tmp_path / name, [["Our subjects"], [], *LIST], separator, encoding)
    vocabularies.add("house", tmp_path / name)
    with Vocabularies(["house"]) as house:
        (ferries,) = house.search("007")
        assert (ferries.uri, ferries.variants) == ("urn:limner:house:007", ("café ferryboats", "packets", "wherries"))
        assert (house.describe(ferries), ferries.note) == ("Boats", "They cross, and come back.")
        assert house.search("anna")[0].form == "person" and house.successors("urn:limner:house:9") == [ferries.uri]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("boats\nrafts", 'header "term"'),
        ("id,term\n1,boats\n1,rafts", "rows 2 and 3 differ"),
        ("term,note\nMercury,planet\nMercury,god", "rows 2 and 3 differ"),
        ("id,term\n1,", "row 2: the term is missing"),
        ("id,term,broader\n1,a,\n2,a,\n3,b,a", 'row 4: several terms are called "a"'),
    ],
)
def test_a_list_that_is_in_doubt_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        add(tmp_path, content, "a.csv")


def test_an_index_of_the_first_format_opens_whole(home):
    (home / "vocabularies").mkdir(parents=True)
    concept = [
        "http://example.org/a",
        "boats",
        "house",
        "concept",
        [],
        ["Boote", "craft"],
        "",
        "",
        None,
        None,
        "",
        [],
        3,
    ]
    with closing(sqlite3.connect(home / "vocabularies/house.sqlite")) as old, old:
        old.executescript("""PRAGMA user_version = 1; CREATE TABLE about (source, checksum, added, size);
            CREATE TABLE concepts (id INTEGER PRIMARY KEY, uri, concept); CREATE TABLE labels (key, label, concept);
            INSERT INTO about VALUES ('a.ttl', 'abc', '2027-01-01', 1);
            INSERT INTO labels VALUES ('boat', 'boats', 1), ('craft', 'craft', 1)""")
        old.execute("INSERT INTO concepts VALUES (1, ?, ?)", (concept[0], json.dumps(concept)))
    with Vocabularies(["house"]) as house:
        assert house.search("boote") and house.labelled("craft") and not house.labelled("boote")
        assert house.indexes[0].about[:4] == (["a.ttl"], "download", "2027-01-01", "abc")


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


def test_list_update_and_remove(tmp_path, limner):
    add(tmp_path, HOUSE)
    name, count, _, source, size, licence = limner("vocab", "list").stdout.rstrip().split("\t")
    assert (name, count, source, licence) == ("house", "2 concepts", str(tmp_path / "house.ttl"), "licence not stated")
    assert size.endswith(" MB") and "unchanged" in limner("vocab", "update").stderr
    (tmp_path / "house.ttl").write_text(SKOS + ':a skos:prefLabel "barges" .')
    assert "vocab check" in limner("vocab", "update", "HOUSE").stderr and labels("barg") == ["barges"]
    assert limner("vocab", "remove", "house").exit_code == 0 and vocabularies.names() == []
    assert "no vocabulary house" in limner("vocab", "remove", "house").stderr


def test_an_interrupted_update_leaves_the_old_index(tmp_path):
    def interrupt(step, done, total):
        if step.startswith("Indexing"):
            raise KeyboardInterrupt

    add(tmp_path, HOUSE)
    (tmp_path / "house.ttl").write_text(SKOS + ':a skos:prefLabel "barges" .')
    with pytest.raises(KeyboardInterrupt):
        vocabularies.update("house", interrupt)
    assert labels("ferr") == ["ferries"] and vocabularies.update("house") and labels("barg") == ["barges"]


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


def test_a_list_with_ids_and_uris_and_a_parent_that_has_no_row(tmp_path):
    rows = "id,uri,name,preferred term,broader,use\n1.1,http://example.org/a,x,dogs,Animls,dogs\n1-1,,x,pugs,1.1,"
    assert '"Animls" (row 2)' in add(tmp_path, rows, "a.csv").notes[0]
    with Vocabularies(["house"]) as house:
        assert next(above.uri for above in house.path(house.search("pugs")[0])) == "http://example.org/a"


def test_a_published_file_that_was_cut_short_or_has_shrunk_replaces_nothing(tmp_path):
    lines = [f'<http://example.org/{n}> <http://www.w3.org/2004/02/skos/core#prefLabel> "boats" .\n' for n in range(9)]
    (tmp_path / "a.nt").write_text("".join(lines))
    vocabularies.add("lcsh", tmp_path / "a.nt")
    for content, message in (
        ("".join(lines)[:-9], "cannot be read"),
        ("".join(lines)[:-40], "cannot be read"),
        (lines[0], "under half"),
    ):
        (tmp_path / "a.nt").write_text(content)
        with pytest.raises(InputError, match=message):
            vocabularies.update("lcsh")
    assert len(labels("boats", "lcsh")) == 9


def test_one_damaged_index_does_not_stop_the_others(tmp_path, home, limner):
    add(tmp_path, SKOS + '<#a> skos:prefLabel "barges" .')
    for name in ("bad", "a copy"):
        (home / f"vocabularies/{name}.sqlite").write_text("no index")
    result = limner("vocab", "search", "barges")
    assert "http://limner.invalid/house/#a" in result.stdout and "vocab add bad --from FILE" in result.stderr


def test_what_a_killed_run_left_is_cleared(tmp_path, home):
    add(tmp_path, HOUSE)
    (drafts := home / "unfinished/house").mkdir()
    (drafts / "facts.sqlite").touch()
    assert not add(tmp_path, HOUSE) and not drafts.exists()
    (home / "vocabularies/house.sqlite-journal").touch()
    vocabularies.remove("house")
    assert not list((home / "vocabularies").iterdir())


def test_a_match_that_is_no_uri_is_reported(tmp_path):
    notes = add(tmp_path, "skos:prefLabel,Match 1\nboats,watercraft", "a.csv").notes
    assert notes == ['Matches that are no URIs were left out: 1, such as "watercraft" (row 2).']


def test_a_term_keeps_its_uri_however_its_accents_are_encoded(tmp_path):
    for term in ("caf\xe9s", "cafe\u0301s"):
        add(tmp_path, f"term\n{term}", "a.csv")
        with Vocabularies(["house"]) as house:
            assert house.search("cafes")[0].uri == "urn:limner:house:caf%C3%A9s"
