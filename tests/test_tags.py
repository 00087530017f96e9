"""Which tags name something visible: the judgment, the proposals, the command and the page."""

import json

import pytest
from browsing import LAPTOP, reviewing
from helpers import SKOS, lines, term
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

import ontology
from typed_metadata import InputError, Project, folders, vocabularies
from typed_metadata.analysis import sorts, tag_terms
from typed_metadata.analysis.glossary import Glossary
from typed_metadata.analysis.meaning import Meaning
from typed_metadata.analysis.network import Network
from typed_metadata.analysis.visibility import Judge
from typed_metadata.records import Work
from typed_metadata.tagging import tag_key


@pytest.fixture(scope="module")
def judge():
    kinds, network = (Network.load(folders.weights() / f"{name}.npz") for name in ("kinds", "sorts"))
    with vocabularies.Vocabularies(["starter"]) as starter:
        yield Judge(Glossary(starter, Meaning(), kinds, {}), network)


@pytest.fixture
def tagged(project, sheet):
    rows = [{"id": f"T{i}", "title": f"Number {i}", "tags": "castle|holiday|nikon|Vienna"} for i in range(5)]
    project.import_files(sheet(*rows, {"id": "other", "title": "Another", "tags": "Castles|bridge"}))
    project.propose()
    return project


def roles(project, work):
    return {s.words: t.role for t in project.work(work).terms for s in t.evidence if s.field == "tags"}


def test_things_are_visible_and_other_tags_have_their_own_roles(judge):
    wanted = {
        "castle": "depicts",
        "Eiffel Tower": "depicts",
        "holiday": "about",
        "vienna": "depictedPlace",
        "marble": "material",
        "baroque": "stylePeriod",
        "portrait": "workType",
        "Vermeer": "relatedAgent",
        **dict.fromkeys(("nikon", "wow", "blue", "2008", "50mm"), "context"),
    }
    verdicts = judge.judge(list(wanted))
    assert {verdict.tag: verdict.role for verdict in verdicts} == wanted
    assert [verdict.tag for verdict in verdicts if verdict.is_visible] == ["castle", "Eiffel Tower"]
    assert verdicts[0].concept.label == "castles (fortifications)"


@pytest.mark.parametrize(
    ("tag", "is_visible", "grounds"),
    [
        ("amphitheaters", True, "its place in AAT"),
        ("antelopes grazing", True, "grazing"),
        ("cardigan", True, "its meaning"),
        ("hopelessness", False, "its meaning"),
        ("ljubljana", False, "named place"),
        ("salisburycathedral", True, "named building"),
        ("Lake Como", False, "named place"),
        ("woman_with_hat", True, "woman"),
        ("myfavoriteflower", False, "remark"),
    ],
)
def test_a_tag_on_no_list_is_judged_by_hierarchy_wording_or_meaning(judge, tag, is_visible, grounds):
    assert not sorts.as_listed(tag.lower())
    (verdict,) = judge.judge([tag])
    assert verdict.is_visible == is_visible
    assert grounds in verdict.reason


def test_tags_that_run_together_get_their_spaces_back(judge):
    labels = {"goldengatebridge": "Golden Gate Bridge", "#BlackCat": "black cat", "redcar": "red car"}
    labels |= {whole: whole for whole in ("carpet", "hopelessness", "xyzzy")}
    assert {verdict.tag: verdict.label for verdict in judge.judge(list(labels))} == labels


@pytest.mark.parametrize(
    ("tag", "shown", "not_shown"),
    [
        ("turkey", "hen|barnyard", "bosphorus|istanbul"),
        ("apple", "pie|fruit", "laptop|ipod"),
        ("orange", "lemons", "pink"),
    ],
)
def test_the_other_tags_choose_the_sense(judge, tag, shown, not_shown):
    assert [judge.judge([tag, *others.split("|")])[0].is_visible for others in (shown, not_shown)] == [True, False]


def test_the_other_tags_choose_the_concept(home, project, sheet, tmp_path):
    (tmp_path / "own.ttl").write_text(
        SKOS
        + """:boats a skos:Concept; skos:prefLabel "sailing boats" . :tools a skos:Concept; skos:prefLabel "knives" .
        :a a skos:Concept; skos:prefLabel "cutters"; skos:broader :boats .
        :b a skos:Concept; skos:prefLabel "cutters"; skos:broader :tools ."""
    )
    vocabularies.add("own", tmp_path / "own.ttl")
    project.import_files(sheet({"id": "1", "title": "A picture"}))
    project.use_vocabularies(["own"])
    judged = project.tags.judge([["cutter", "sail", "boat"], ["cutter", "knife", "blade"]])
    assert [verdicts[0].concept.uri[-1] for verdicts in judged] == ["a", "b"]


def test_the_shipped_lists_name_only_sorts_that_exist():
    named = {*sorts.listed().values(), *(name for senses in sorts.ambiguous().values() for name in senses)}
    assert named == set(sorts.SORTS)


_TAGS = st.sampled_from(["castle", "Castles", "turkey", "hot dog", "dog", "St.", "gypsy", "Rome", "1", "❤"]) | st.text(
    st.characters(exclude_characters=";", exclude_categories=["Cs"]), min_size=1, max_size=80
)


@given(st.lists(_TAGS, min_size=1, max_size=6))
def test_any_tags_get_a_verdict_each_and_terms_that_point_at_them(judge, tags):
    verdicts = judge.judge(tags)
    assert [verdict.tag for verdict in verdicts] == tags
    assert [v.is_visible for v in judge.judge(tags[::-1])][::-1] == [v.is_visible for v in verdicts]
    work = tag_terms.added(Work("1", tags="; ".join(tags)), judge, {})
    assert len({each.key for each in work.terms}) == len(work.terms)
    visible = {verdict.tag for verdict in verdicts if verdict.is_visible}
    for each in work.terms:
        assert each.label.strip() and "gypsy" not in each.label.lower() and 0 <= each.score <= 1
        for span in each.evidence:
            assert work.tags[span.start : span.end] == span.words
            assert each.role != "depicts" or span.words in visible


def test_proposals_join_tags_to_the_terms_of_the_text(project, sheet):
    row = {"title": "A view", "medium": "marble", "description": "A castle stands on a hill above the village."}
    project.import_files(sheet({"id": "1", "tags": "castles, holiday, nikon, marble, swan", **row}, {"id": "2", **row}))
    project.propose()
    assert roles(project, "1") == {"castles": "depicts", "swan": "depicts", "holiday": "about", "marble": "material"}
    castle, untagged = term(project, "1", "castles"), term(project, "2", "castles")
    assert [span.words for span in castle.evidence] == ["castle", "castles"]
    assert castle.score > untagged.score
    swan = next(each for each in lines(project, include_proposed=True)[0]["terms"] if each["label"] == "swan")
    assert swan["evidence"] == [{"passage": None, "field": "tags", "start": 33, "end": 37}]


def test_edited_tags_are_proposed_afresh_and_decisions_stay(project, sheet):
    project.import_files(sheet({"id": "1", "title": "A view", "tags": "castle|swan|owl"}))
    project.propose()
    project.review("1").reject(term(project, "1", "swan").key)
    project.import_files(sheet({"id": "1", "title": "A view", "tags": "swan|goat|castle"}))
    project.propose()
    assert set(roles(project, "1")) == {"swan", "goat", "castle"}
    assert term(project, "1", "swan").status == "rejected"


def test_an_abstraction_in_prose_is_not_depicted(project, sheet):
    description = "The painting shows a song and a woman beside a castle."
    project.import_files(sheet({"id": "1", "title": "A song", "description": description}))
    project.propose()
    assert (term(project, "1", "castles").role, term(project, "1", "song").role) == ("depicts", "about")


def test_a_qualifier_names_the_sense(judge):
    verdicts = judge.judge(["landscapes (representations)", "turkey (bird)", "★"])
    assert (verdicts[0].concept.label, verdicts[1].is_visible) == ("landscapes (representations)", True)
    assert verdicts[2].concept is None


def test_abstractions_are_told_from_things_and_from_words_with_several_senses(judge):
    labels = ["debt", "mourning", "hopelessness", "castles (fortifications)", "spring", "cardigan"]
    assert [label for label in labels if judge.is_abstract(label, None)] == labels[:3]


def test_most_decisions_on_a_tag_settle_it_for_the_other_works(tagged):
    for work in ("T0", "T1", "T2"):
        assert roles(tagged, "T4") == {"castle": "depicts", "holiday": "about", "Vienna": "depictedPlace"}
        tagged.review(work).reject(term(tagged, work, "castles").key)
        tagged.review(work).set_role(term(tagged, work, "holiday").key, "depicts")
        tagged.review(work).set_role(term(tagged, work, "Vienna").key, "creationPlace")
        tagged.propose()
    assert roles(tagged, "T4") == {"castle": "context", "holiday": "depicts", "Vienna": "creationPlace"}
    assert roles(tagged, "other")["Castles"] == ontology.CONTEXT
    assert "Catalogers" in next(tagged.tags.judge([["Holidays"]]))[0].reason
    tagged.review("T2").undo()
    assert tagged.propose().works == 5
    assert roles(tagged, "T4")["Vienna"] == "depictedPlace"


def test_the_projects_lists_go_before_its_decisions_and_touch_only_their_works(tagged):
    for work in ("T0", "T1", "T2"):
        tagged.review(work).accept(term(tagged, work, "castles").key)
    tagged.tags.set_visible("CASTLES", False)
    tagged.tags.set_visible("nikon", True)
    tagged.propose()
    assert (roles(tagged, "T4")["castle"], roles(tagged, "T4")["nikon"]) == ("context", "depicts")
    assert (roles(tagged, "T0")["castle"], term(tagged, "T0", "castles").status) == ("depicts", "accepted")
    tagged.tags.set_visible("bridge", False)
    assert (tagged.propose().works, tagged.propose().works) == (1, 0)
    tagged.tags.set_visible("castle", None)
    assert tagged.tags.lists == {"nikon": True, "bridge": False}
    with pytest.raises(InputError, match="empty"):
        tagged.tags.set_visible(" ", True)


def test_spellings_of_a_tag_are_counted_together(tagged):
    assert tagged.tags.counts()[0] == ("castle", 6)
    assert tagged.tags.counts("VIENN") == [("Vienna", 5)]
    assert tag_key("New York") == tag_key("newyork") != tag_key("❤") != tag_key("★")


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r"), ("utf-16", "\n")]
)
def test_the_command_needs_no_project_and_reads_files_as_they_are_saved(limner, tmp_path, encoding, ending):
    (tmp_path / "tags.txt").write_bytes(
        ending.join(["château| wow ||flower", "", "Zürich|flower", ""]).encode(encoding)
    )
    rows = map(json.loads, limner("tags", "tags.txt", "--json").stdout.splitlines())
    assert [(row["line"], row["tag"], row["visible"]) for row in rows] == [
        *[(1, "château", True), (1, "wow", False), (1, "flower", True)],
        *[(3, "Zürich", False), (3, "flower", True)],
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["tags.txt"]


def test_the_command_keeps_the_lists_and_explains_mistakes(limner, tagged, tmp_path):
    (tmp_path / "tags.txt").write_text("castle|nikon")
    shown = limner("--project", tagged.folder, "tags", "tags.txt", "--never", "castle", "--always", "nikon").stdout
    assert "not visible" in shown.splitlines()[0] and "go list" in shown.splitlines()[1]
    listed = limner("--project", tagged.folder, "tags", "--unlist", "nikon", "--lists", "--json").stdout
    assert [(row["tag"], row["works"]) for row in map(json.loads, listed.splitlines())] == [("castle", 6)]
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04\x00\x00")
    for arguments, message in (
        (["book.xlsx"], "not plain text"),
        (["--never", "wow"], "no project"),
        (["--never", "dog", "--always", "Dogs"], "cannot be both"),
    ):
        result = limner("--project", "none", "tags", *arguments)
        assert result.exit_code and message in result.stderr


def test_the_page_lists_tags_and_changes_the_proposals(browser, sheet, tmp_path):
    with Project(tmp_path / "page") as project, browser.new_page(viewport=LAPTOP) as page:
        page.on("pageerror", (faults := []).append)
        project.import_files(sheet({"id": "1", "title": "A view"}))
        with reviewing(project.folder) as (address, _):
            page.goto(f"{address}?page=tags")
            expect(page.locator("#tags")).to_contain_text("No work has tags yet")
            rows = [
                {"id": "1", "title": "A view", "tags": "castle|<b>$wow*</b>"},
                {"id": "2", "title": "B", "tags": "castle"},
            ]
            project.import_files(sheet(*rows))
            project.propose()
            page.reload()
            first = page.locator("#tags tbody tr").first
            expect(first).to_contain_text("castle2● VisibleA thing that can be seencastles (fortifications)")
            expect(page.locator("#tags tbody tr").last).to_contain_text("$wow*")
            page.get_by_role("button", name="Never visible: castle").click()
            expect(first).to_contain_text("stop list")
            page.get_by_role("button", name="Propose").click()
            expect(page.locator("#job")).to_contain_text("Proposed terms for 2 works")
            assert roles(project, "2") == {"castle": "context"}
            page.get_by_role("button", name="Never visible: castle").click()
            expect(first).to_contain_text("● Visible")
            page.get_by_role("link", name="Review").click()
            page.locator("#own-tags mark", has_text="castle").click()
            expect(page.locator(".term.chosen")).to_contain_text("Tagged “castle”.")
    assert faults == []
