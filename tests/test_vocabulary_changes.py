import pytest
from helpers import SKOS, lines, term

from typed_metadata import InputError, vocabularies

HOUSE = "http://example.org/house/"
BEFORE = "".join(f':{name} skos:prefLabel "{name}" .' for name in ("boats", "ferries", "barges", "rafts", "sails"))
AFTER = """@prefix dcterms: <http://purl.org/dc/terms/> .
    :boats skos:prefLabel "watercraft" . :sails skos:prefLabel "sails" .
    :ferries dcterms:isReplacedBy :packets . :packets dcterms:isReplacedBy :ships, :ferries .
    :ships skos:prefLabel "ships" .
    :barges <http://www.w3.org/2002/07/owl#deprecated> true ."""


@pytest.fixture
def updated(home, tmp_path, project, sheet):
    (tmp_path / "a.ttl").write_text(SKOS + BEFORE)
    vocabularies.add("house", tmp_path / "a.ttl")
    project.import_files(sheet({"id": "1", "subjects": f"{HOUSE}boats|{HOUSE}sails"}, {"id": "2"}))
    project.use_vocabularies(["house"])
    for name in ("boats", "ferries", "barges", "rafts"):
        project.review("2").add_term(uri=HOUSE + name)
    (tmp_path / "a.ttl").write_text(SKOS + AFTER)
    vocabularies.update("house")
    project.propose()
    return project


def test_changes_are_listed_and_nothing_is_changed(updated):
    found = [(c.kind, c.label, [new.label for new in c.successors], len(c.terms)) for c in updated.vocabulary_changes()]
    assert found == [
        ("missing", "rafts", [], 1),
        ("renamed", "boats", ["watercraft"], 2),
        ("replaced", "ferries", ["ships"], 1),
        ("retired", "barges", [], 1),
    ]
    assert {each["label"] for each in lines(updated)[1]["terms"]} == {"boats", "ferries", "barges", "rafts"}
    with pytest.raises(InputError, match="no single successor"):
        updated.follow(updated.vocabulary_changes()[0])


def test_the_cataloger_follows_or_keeps(updated, limner):
    def check(*options):
        return [
            line.split("\t")[1]
            for line in limner("--project", updated.folder, "vocab", "check", *options).stdout.splitlines()
        ]

    assert check("--follow", "all", "--keep", "barges") == ["rafts"] == check()
    assert term(updated, "1", "watercraft").uri == HOUSE + "boats" and term(updated, "2", "ships").status == "accepted"
    assert term(updated, "2", "barges").status == "accepted"
    updated.review("2").undo()
    assert check() == ["rafts", "barges"]
