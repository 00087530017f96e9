import threading
from dataclasses import replace

import pytest
from helpers import exported, lines, term
from lxml import etree

from typed_metadata import Filter, InputError, Project
from typed_metadata.review import state, together
from ui.review.actions import perform
from ui.review.workspace import Workspace


def test_filters_follow_the_decisions(demo):
    dog, many = term(demo, "S03", "Canis"), demo.together
    assert many.works(Filter(concept=dog.concept_key)) == [
        w.key
        for w in demo.works(include_proposed=True)
        if any(t.uri == dog.uri and t.role != "context" for t in w.terms)
    ]
    assert many.works(Filter(text="DURER")) == ["knight-death-and-the-devil"] and len(many.works(Filter(source=1))) == 6
    desk = demo.review("S03", "One", reason="Is it a dog?")
    desk.set_role(dog.key, "about")
    desk.flag("Two")
    demo.review("S05").mark_done()
    for wanted in (
        Filter(status="started"),
        Filter(flag="for:two;"),
        Filter(role="about", concept=dog.concept_key, category="ImgContent"),
    ):
        assert many.works(wanted) == ["S03"]
    assert many.progress(Filter()) == {"new": 10, "started": 1, "done": 1}
    assert many.beside(Filter(status="new"), "S04", 1) == "S06" and not many.works(Filter(least_score=1.1))
    desk.undo()
    assert not many.works(Filter(flag="flagged"))


def test_a_bulk_action_touches_only_what_was_counted_and_undoes_in_one_step(demo):
    wanted, many = Filter(role="material", least_score=0.5), demo.together
    (work, key), *rest = counted = many.undecided(wanted)
    demo.review(work, "Other").reject(key)
    with pytest.raises(InputError, match="has changed"):
        many.decide_as_counted(wanted, together.mark(counted), accept=True, reviewer="Me")
    assert [many.decide(counted, accept=True, reviewer="Me", batch="1") for _ in range(2)] == [len(rest), 0]
    assert {(w.key, t.key) for w in demo.works() for t in w.terms if t.status == "accepted"} == set(rest) and len(
        rest
    ) > 5
    assert many.undo("Me") == len(rest) and many.undecided(wanted) == rest and many.undo("Me") == 0


def test_house_rules_hold_at_once_and_for_later_proposals(demo, sheet):
    dog, horse = term(demo, "S03", "Canis"), term(demo, "knight-death-and-the-devil", "Equus")
    demo.review("S03").accept(dog.key)
    demo.add_rule(uri=dog.uri)
    demo.add_rule(uri=horse.rivals[0], meant_by="horse")
    demo.add_rule(label="Our word", meant_by="zwirble")
    demo.import_files(sheet({"id": "new", "description": "A dog and two horses stand beside the zwirbles."}))
    for _ in range(2):
        uris = {(w.key, t.uri or t.label) for w in demo.works(include_proposed=True) for t in w.terms}
        assert {work for work, uri in uris if uri == dog.uri} == {"S03"} and all(uri != horse.uri for _, uri in uris)
        demo.propose()
    assert {("new", horse.rivals[0]), ("new", "Our word")} <= uris
    for rule in demo.rules:
        demo.remove_rule(rule)
    demo.propose()
    assert term(demo, "new", "Canis") and term(demo, "new", "Equus")


def test_a_term_on_one_image(project, sheet, vra_schema):
    project.import_files(sheet({"id": "1", "title": "A Dog", "image": "a.jpg|b.jpg"}))
    project.propose()
    desk, dog = project.review("1"), term(project, "1", "Canis")
    desk.accept(dog.key)
    desk.set_image(dog.key, "b.jpg")
    vra_schema.assertValid(vra := etree.fromstring(exported(project, "vra")))
    assert [bool(record.findall(".//{*}subject")) for record in vra] == [False, False, True]
    (row,) = project.sparql("SELECT ?source { ?image dcterms:subject [] . OPTIONAL { ?image dcterms:source ?source } }")
    assert row["source"].value == lines(project)[0]["terms"][0]["image"] == "b.jpg"
    with pytest.raises(InputError, match="no image"):
        desk.set_image(dog.key, "c.jpg")


def test_reviewers_at_once_lose_nothing_and_their_clashes_show(demo):
    keys = [each.key for each in demo.work("S01").terms[:8]]

    def review(name):
        with Project(demo.folder) as own:
            for key in keys:
                (own.review("S01", name).reject if (name, key) == ("3", keys[0]) else own.review("S01", name).accept)(
                    key
                )

    threads = [threading.Thread(target=review, args=(name,)) for name in "1234"]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert len(demo.work("S01").decisions) == 32 and list(state.clashes(demo.work("S01"))) == keys[:1]
    demo.review("S01", "Lead").settle(keys[0], accept=False)
    assert not demo.together.works(Filter(flag="clash"))


def test_the_second_look_is_at_the_slow_the_reversed_and_the_unexpected(demo):
    terms = [each for each in demo.work("S03").terms if each.status == "proposed"]
    likely, slow, turned, *plain = terms[:9]
    for each in plain:
        demo.review("S03", "Quick", seconds=2).accept(each.key)
        demo.review("S01", "Careful", seconds=40).accept(demo.work("S01").terms[1].key)
    demo.review("S03", "Quick", seconds=30).accept(slow.key)
    desk = replace(demo.review("S03", "Quick", seconds=2, reason="=my reason"), trail=["zoom"])
    for decide, each in ((desk.reject, likely), (desk.reject, turned), (desk.accept, turned)):
        decide(each.key)
    reasons = {doubt.term: doubt.reasons[0].split()[0] for doubt in demo.second_look()}
    assert reasons == {slow.key: "slow:", turned.key: "reversed", likely.key: "the"}
    desk.settle(slow.key, accept=True)
    assert len(demo.second_look()) == 2
    assert b"Quick" in (activity := exported(demo, "activity")) and b"'=my reason,zoom" in activity
    assert not any(
        word in exported(demo, format)
        for format in ("turtle", "vra", "csv", "jsonl")
        for word in (b"Quick", b"my reason")
    )


def test_an_undo_that_is_sent_twice_takes_back_one_step(demo):
    for role in ("material", "depicts"):
        demo.together.decide(demo.together.undecided(Filter(role=role)), accept=True)
    assert [bool(demo.together.undo(token="once")) for _ in range(2)] == [True, False]
    assert demo.together.undecided(Filter(role="depicts")) and not demo.together.undecided(Filter(role="material"))


@pytest.mark.parametrize("format", ["turtle", "jsonl", "csv", "vra"])
def test_pasted_text_does_not_carry_the_reviewers_name_into_exports(demo, format):
    desk = demo.review("S02", "someone@example.org")
    desk.paste("A dog sleeps in the foreground.")
    desk.accept(term(demo, "S02", "Canis").key)
    assert "someone" not in str(exported(demo, format))


@pytest.mark.parametrize("action", ["remove vocabulary", "add list", "back up"])
def test_a_team_cannot_take_a_vocabulary_from_other_projects_or_a_backup(demo, action):
    request = {"do": action, "name": "aat", "file": "list.csv", "project": "", "token": "1"}
    outcome = perform(Workspace(demo.folder, is_shared=True), request, "someone@example.org")
    assert outcome["failed"] and "for its owner" in outcome["message"]
