import sqlite3
from contextlib import closing

import pytest
from helpers import SKOS, lines, term
from hypothesis import given
from hypothesis import strategies as st

from typed_metadata import InputError, vocabularies

TEXT = "A knight rides a horse. A dog runs beside him."


@pytest.fixture
def desk(project, sheet):
    project.import_files(sheet({"id": "1", "title": "On the Road", "description": TEXT}))
    project.propose()
    return project.review("1", "reviewer 1")


def decided(project):
    return {(t.key, t.uri, t.label, t.role, t.status) for t in project.work("1").terms if t.status != "proposed"}


def from_words(project, words):
    return [t for t in project.work("1").terms if not t.reason and words in {span.words for span in t.evidence}]


def test_a_new_vocabulary_brings_back_no_rejected_term_and_no_twin(home, project, desk, tmp_path):
    desk.accept(term(project, "1", "Equus").key)
    desk.reject(term(project, "1", "Canis").key)
    before = decided(project)
    (tmp_path / "house.ttl").write_text(
        SKOS + ':1 skos:prefLabel "horses" . :2 skos:prefLabel "dogs" . :3 skos:prefLabel "knights" .'
    )
    vocabularies.add("house", tmp_path / "house.ttl")
    assert project.propose(["house"]).works == 1
    assert decided(project) == before
    assert [[t.status for t in from_words(project, words)] for words in ("horse", "dog")] == [
        ["accepted"],
        ["rejected"],
    ]
    assert from_words(project, "knight")[0].vocabulary == "house"
    assert "http://example.org/house/1" in from_words(project, "horse")[0].rivals


def test_decisions_survive_an_edited_text(project, desk, sheet):
    for label in ("Equus", "Canis"):
        desk.accept(term(project, "1", label).key)
    before, key = decided(project), project.work("1").passages[1].key
    edited = "At dusk a tired knight rides a horse. Nothing runs beside him."
    project.import_files(sheet({"id": "1", "title": "On the Road", "description": f"A new opening.\n\n{edited}"}))
    for _ in ("after the import", "after new proposals"):
        (span,) = term(project, "1", "Equus").evidence
        assert (span.passage, edited[span.start : span.end]) == (key, "horse")
        assert term(project, "1", "Canis").evidence[0].is_gone and decided(project) == before
        project.propose()


def test_another_sense_replaces_the_first(project, desk):
    horse = term(project, "1", "Equus")
    desk.choose_sense(horse.key, horse.rivals[0])
    project.propose()
    project.propose(works=["1"])
    (chosen,) = from_words(project, "horse")
    assert (chosen.uri, chosen.status, chosen.rivals[0]) == (horse.rivals[0], "accepted", horse.uri)


def test_a_role_follows_the_category_until_a_cataloger_has_settled_it(project, desk):
    dog = term(project, "1", "Canis").key
    desk.set_categories(dog, ["Comparison"])
    assert (term(project, "1", "Canis").role, term(project, "1", "Canis").categories) == ("context", ("Comparison",))
    desk.set_role(dog, "about")
    desk.set_categories(dog, ["ImgContent"])
    assert term(project, "1", "Canis").role == "about"


def test_a_corrected_sentence_outlasts_new_proposals_and_can_be_undone(project, desk):
    desk.set_sentence_categories(project.work("1").passages[1].key, TEXT.index("dog"), ["Comparison"])
    project.propose(works=["1"])
    assert (term(project, "1", "Canis").role, term(project, "1", "Equus").role) == ("context", "depicts")
    desk.undo()
    assert term(project, "1", "Canis").role == "depicts"


def test_a_corrected_sentence_is_followed_through_an_edit_but_not_into_another(project, desk, sheet):
    desk.set_sentence_categories(project.work("1").passages[1].key, TEXT.index("dog"), ["Comparison"])
    for text, role in (("A dog runs besides him.", "context"), ("A dog sleeps in the grass.", "depicts")):
        project.import_files(sheet({"id": "1", "title": "On the Road", "description": f"A knight rides. {text}"}))
        project.propose()
        assert term(project, "1", "Canis").role == role
        assert (project.work("1").passages[1].sentences[1].categories == ("Comparison",)) == (role == "context")


@given(st.lists(st.sampled_from([*TEXT.split(), "\n\n", "grey", "dogma", "Horse", "Then"]), max_size=14))
def test_after_any_edit_decisions_stay_and_evidence_is_right_or_gone(project, desk, sheet, edited):
    if not decided(project):
        desk.accept(term(project, "1", "Equus").key)
        desk.reject(term(project, "1", "Canis").key)
    before = decided(project)
    for text in (TEXT, " ".join(edited)):
        project.import_files(sheet({"id": "1", "title": "On the Road", "description": text}))
        work = project.work("1")
        assert decided(project) == before
        for span in (span for each in work.terms for span in each.evidence if not span.is_gone):
            assert work.passage(span.passage).text[span.start : span.end].lower() == span.words.lower()
        assert term(project, "1", "Canis").evidence[0].is_gone == ("dog" not in text.split())


def test_adding_accepts_a_proposal_and_then_gives_a_second_role(project, desk):
    dog = term(project, "1", "Canis").uri
    for role in (None, None, "about"):
        desk.add_term(uri=dog, role=role)
    project.propose(works=["1"])
    assert sorted((t.role, t.status) for t in project.work("1").terms if t.uri == dog) == [
        ("about", "accepted"),
        ("depicts", "accepted"),
    ]


def test_undo_is_a_decision_and_touches_only_ones_own(project, desk):
    desk.accept(term(project, "1", "Canis").key)
    project.review("1", "reviewer 2").reject(term(project, "1", "Equus").key)
    assert desk.undo().action == "accept" and desk.undo() is None
    assert [d.action for d in project.work("1").decisions] == ["accept", "reject", "undo"]
    assert [status for *_, status in decided(project)] == ["rejected"]


def test_a_repeated_request_is_one_decision(project, desk):
    for _ in range(2):
        project.review("1", token="t", seconds=1.5, reason="plain").accept(term(project, "1", "Canis").key)
    assert [(d.seconds, d.reason) for d in project.work("1").decisions] == [(1.5, "plain")]


def test_the_database_refuses_to_change_a_decision(project, desk):
    desk.add_term(label="errands")
    with closing(sqlite3.connect(project.folder / "limner.sqlite")) as database:
        for statement in ("DELETE FROM decisions", "UPDATE decisions SET action = 'reject'"):
            with pytest.raises(sqlite3.IntegrityError, match="never changed"):
                database.execute(statement)


def test_impossible_decisions_are_refused(project, desk):
    dog = term(project, "1", "Canis").key
    for attempt in (
        lambda: desk.accept("nothing"),
        lambda: desk.set_role(dog, "hero"),
        lambda: desk.set_categories(dog, ["Other", "Interpret"]),
        lambda: desk.choose_sense(dog, "http://example.org/unknown"),
        lambda: desk.add_term(label=" "),
    ):
        with pytest.raises(InputError):
            attempt()
    assert project.work("1").decisions == []


@given(
    st.lists(
        st.tuples(st.sampled_from(["accept", "reject", "role", "sense", "add", "local", "undo"]), st.integers(0, 9)),
        max_size=7,
    )
)
def test_any_decisions_survive_new_proposals_and_all_can_be_undone(project, desk, steps):
    untouched = lines(project, include_proposed=True)
    uris = [uri for t in project.work("1").terms for uri in (t.uri, *t.rivals[:1]) if uri]
    for action, number in steps:
        terms, uri = project.work("1").terms, uris[number % len(uris)]
        key = terms[number % len(terms)].key
        method, *arguments = {
            "accept": (desk.accept, key),
            "reject": (desk.reject, key),
            "role": (desk.set_role, key, "about"),
            "sense": (desk.choose_sense, key, uri),
            "add": (lambda uri: desk.add_term(uri=uri), uri),
            "local": (lambda: desk.add_term(label="horse"),),
            "undo": (desk.undo,),
        }[action]
        method(*arguments)
    before = decided(project)
    project.propose(works=["1"])
    assert decided(project) == before
    while desk.undo():
        pass
    project.propose(works=["1"])
    assert lines(project, include_proposed=True) == untouched


def test_subjects_that_come_back_from_the_catalog_respect_decisions(project, desk, sheet):
    horse, dog = term(project, "1", "Equus"), term(project, "1", "Canis")
    desk.accept(horse.key)
    desk.reject(dog.key)
    project.import_files(sheet({"id": "1", "title": "On the Road", "subjects": f"{horse.uri}|{dog.uri}"}))
    assert [(each["uri"], each["status"]) for each in lines(project)[0]["terms"]] == [(horse.uri, "accepted")]


def test_two_wordings_given_one_sense_are_decided_as_one(project, desk):
    horse = term(project, "1", "Equus")
    desk.accept(horse.key)
    desk.choose_sense(term(project, "1", "Canis").key, horse.uri)
    assert len(lines(project)[0]["terms"]) == 1
    desk.reject(term(project, "1", "Equus").key)
    assert lines(project)[0]["terms"] == []
