"""Drafting, approving, rating and measuring captions. The places and their texts are made up."""

import json
import shutil
import time

import pytest
from browsing import LAPTOP, reviewing
from helpers import term
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from typed_metadata import InputError, Project, language
from typed_metadata.captions import drafting, evaluation, quotes, tracing
from typed_metadata.records import Passage, Work
from ui.cli.captions import print_evaluation

WHERE = "The church is located on the north bank of the Arle, at the edge of Wexcombe."
WHEN = "The church was built in 1214 by Abbot Hugh of Melling."
LOOKS = "The church consists of a low nave and a round tower, topped by a wooden spire."
FLOOD = "A flood carried away the porch and the vestry in the winter of 1703."
AGAIN = "The church was built in 1214 under Abbot Hugh."
CHURCH = f"""History

{FLOOD} It also drowned the sexton's geese. We loved the view from the top of the church.

{LOOKS[:-1]} (fig. 3).[12] You should see the church at dusk. The church has these features:

Tickets for the church cost £4 at the door.

However, t{WHEN[1:]} {AGAIN}

This was much resented in the village.

{WHERE}"""
KIRCHE = """Die Kirche wurde im 13. Jahrhundert von Abt Hugo erbaut. Wir fanden die Kirche sehr schön.

Deshalb blieb die Kirche lange geschlossen.

Die Kirche liegt jedoch ca. 2 km nördlich von St. Veit am Ufer der Arle. Siehe auch die Liste der Kirchen im Kreis.

Die Kirche besteht aus einem niedrigen Schiff und einem runden Turm."""


def work_of(text, title="Church of St. Osyth", **fields):
    paragraphs = [Passage("paragraph", part, f"Guide, p. {i}", key=str(i)) for i, part in enumerate(text.split("\n\n"))]
    return Work("1", title, passages=paragraphs, **fields)


def sentences(text, limit=200, **fields):
    return [quote.text for quote in drafting.draft(work_of(text, **fields), limit).sources]


def test_a_church_is_told_as_where_when_and_how_it_looks_without_chatter_or_debris():
    draft = drafting.draft(work_of(CHURCH))
    assert (draft.kind, draft.language, draft.alt_text) == ("building", "en", LOOKS)
    assert draft.text.startswith(f"{WHERE} {WHEN} {LOOKS}")
    offered = " ".join(quote.text for quote in draft.sources + draft.others)
    for unwanted in ("History", "We loved", "You should", "features", "Tickets", "[12]", "fig.", "However", "resented"):
        assert unwanted not in offered
    assert AGAIN in offered and AGAIN not in draft.text


def test_a_short_caption_keeps_what_matters_most():
    assert sentences(CHURCH, 28) == [WHERE, WHEN]


@pytest.mark.parametrize(
    "leaning",
    [
        "It is the oldest landmark in the county.",
        "In 1214 he built the church with the finest stone.",
        "The church was the largest of these foundations.",
        "For example, the church is the oldest in the county.",
    ],
)
def test_a_sentence_that_points_back_comes_only_after_the_one_it_points_to(leaning):
    before = "Abbot Hugh raised a chapel for the fishermen of the marsh and the shepherds of the downs."
    assert f"{before} {leaning}" in " ".join(sentences(f"{WHERE}\n\n{before} {leaning}"))
    assert leaning not in sentences(f"{WHERE}\n\n{before} {leaning}", 27)
    assert leaning not in sentences(f"{WHERE}\n\nWe met Abbot Hugh at the gate. {leaning}")


def test_a_king_is_no_first_person():
    founded = "The church was founded by Henry I in the year 1121."
    assert sentences(f"{founded} Last summer I climbed the tower of the church.") == [founded]


def test_german_is_split_chosen_and_ordered():
    draft = drafting.draft(work_of(KIRCHE, "Dorfkirche Arlen"))
    assert (draft.kind, draft.language) == ("building", "de")
    assert [quote.text for quote in draft.sources] == [
        "Die Kirche liegt ca. 2 km nördlich von St. Veit am Ufer der Arle.",
        "Die Kirche wurde im 13. Jahrhundert von Abt Hugo erbaut.",
        draft.alt_text,
    ]


@pytest.mark.parametrize(("text", "code"), [(f"{KIRCHE}\n\n{WHERE}", "de"), (f"{CHURCH}\n\n{KIRCHE}", "en")])
def test_texts_in_two_languages_give_a_caption_in_one(text, code):
    draft = drafting.draft(work_of(text))
    assert draft.language == code
    assert {language.of(quote.text) for quote in draft.sources + draft.others} - {None} == {code}


def test_a_work_without_usable_text_is_captioned_from_its_record():
    assert drafting.draft(Work("1", "THE MILL AT ARLE")).text == "The Mill at Arle."
    french = work_of("Le moulin est au bord de la rivière, dans une vallée.", "Moulin", creator="A. Roy", date="1880")
    assert drafting.draft(french).text == "Moulin, by A. Roy, 1880."
    assert drafting.draft(Work("1")).text == ""


def test_a_lone_description_needs_no_full_stop():
    draft = drafting.draft(work_of("A woman reads a letter by a window", "Morning"))
    assert draft.text == "Morning. A woman reads a letter by a window."


def test_sentences_on_another_figure_are_left_out():
    own, other = "A miller stands at the door (fig. 1).", "A heron stands in the reeds (fig. 2)."
    text = f"{own} {other}"
    passage = Passage("paragraph", text, references=((text.index("fig. 1"), True), (text.index("fig. 2"), False)))
    assert drafting.draft(Work("1", "Dusk", passages=[passage])).text == "Dusk. A miller stands at the door."


def test_a_picture_is_told_by_category_and_other_works_stay_out(demo):
    draft = demo.captions.draft("S03")
    assert draft.text.startswith("Hunters in the Snow, by Pieter Bruegel the Elder, 1565. Oil on oak panel. Three")
    assert draft.alt_text == "Three hunters trudge through deep snow with a pack of dogs."
    assert "Harvesters" not in draft.text and "Alps" not in draft.text
    assert any("Harvesters" in quote.text for quote in draft.others)


def test_without_a_description_the_alt_text_names_the_settled_subjects(project, sheet):
    project.import_files(sheet({"id": "1", "title": "Evening"}))
    project.review("1").add_term(label="herons", role="depicts")
    project.review("1").add_term(label="loneliness", role="about")
    assert project.captions.draft("1").alt_text == "Evening, showing herons."


PIECES = [*CHURCH.split("\n\n"), *KIRCHE.split("\n\n"), "\n\n", "(", "[1]", '"', "It ", "z. B.", "However, ", "."]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=12), max_size=14), st.text(max_size=12), st.integers(1, 80))
def test_any_text_gives_a_caption_that_fits_and_is_traced(pieces, title, limit):
    work = work_of(" ".join(pieces), title)
    draft = drafting.draft(work, limit)
    assert len(draft.text.split()) <= limit
    assert len({quote.text for quote in draft.sources}) == len(draft.sources)
    for quote in draft.sources:
        passage = work.passage(quote.passage)
        original = iter(passage.text[quote.start : quote.end].lower())
        assert all(letter in original for letter in quote.text.lower() if letter.isalnum())
        assert quote.text in draft.text and quote.citation == passage.citation


@pytest.mark.parametrize("piece", [f"{WHEN} {FLOOD} ", "word ", "a. ", "(", "[", "x", ", ", '."'])
def test_a_very_long_paragraph_takes_linear_time(piece):
    def seconds(length):
        work, start = work_of(piece * (length // len(piece))), time.process_time()
        tracing.sources(work, drafting.draft(work).text)
        return time.process_time() - start

    assert seconds(80_000) < 24 * seconds(10_000) + 0.2


def test_sentences_end_at_stops_and_not_at_abbreviations():
    parts = ["St. Osyth died c. 700 A.D.", "Her shrine, by J. Roy, is lost.[3]", "“Is it?”", "No one knows"]
    text = " ".join(parts)
    assert [text[start:end] for start, end in quotes.split(text, quotes.CUES["en"])] == parts


@pytest.fixture
def church(project, sheet):
    project.import_files(sheet({"id": "C1", "title": "Church of St. Osyth", "description": CHURCH}))
    return project


def test_an_approved_caption_cites_what_it_keeps_and_outlasts_an_import(church, sheet):
    desk = church.review("C1", "Ada")
    desk.paste("The font was cut from a single block of green marble.", "Roy, Fonts, p. 4")
    desk.paste("The bells were sold to a foundry in 1790.", "Roy, Bells, p. 9")
    desk.approve_caption(f" Its font was cut from a single block of marble.\n{WHERE}", "A <round> tower.")
    caption = church.work("C1").caption
    assert caption.text == f"Its font was cut from a single block of marble. {WHERE}"
    assert caption[1:] == ("A <round> tower.", "en", ("Roy, Fonts, p. 4", "catalog.csv"))
    church.import_files(sheet({"id": "C1", "title": "Church of St. Osyth", "description": FLOOD}))
    church.propose()
    assert [work.caption for work in church.works()] == [caption]


def test_approval_can_be_replaced_withdrawn_and_undone(church):
    ada, ben = church.review("C1", "Ada"), church.review("C1", "Ben")
    ada.approve_caption(WHERE)
    ada.approve_caption("Die Kirche steht auf einem Hügel.")
    assert church.work("C1").caption[2:] == ("de", ())
    ada.undo()
    ben.withdraw_caption()
    assert church.work("C1").caption is None
    ben.undo()
    assert church.work("C1").caption.text == WHERE


def test_a_withdrawal_that_is_sent_twice_is_made_once(church):
    church.review("C1").approve_caption(WHERE)
    for _ in range(2):
        church.review("C1", token="once").withdraw_caption()
    assert [decision.action for decision in church.work("C1").decisions] == ["approve", "withdraw"]


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda desk: desk.approve_caption(" \n"), "empty"),
        (lambda desk: desk.withdraw_caption(), "no approved caption"),
        (lambda desk: desk.rate_draft(), "grammar, redundancy"),
        (lambda desk: desk.rate_draft(charm=3), "grammar, redundancy"),
        (lambda desk: desk.rate_draft(focus=6), "1 to 5"),
        (lambda desk: desk.rate_draft(focus=True), "1 to 5"),
    ],
)
def test_a_bad_decision_is_refused(church, act, message):
    with pytest.raises(InputError, match=message):
        act(church.review("C1"))
    assert church.work("C1").decisions == []


def test_decisions_on_captions_leave_the_terms_alone(demo):
    demo.review("S03", "Ada").accept(term(demo, "S03", "hunters").key)
    before = demo.work("S03").terms, demo.second_look()
    for reviewer, mark in (("Ada", 1), ("Ben", 5)):
        demo.review("S03", reviewer).approve_caption(f"By {reviewer}.")
        demo.review("S03", reviewer).rate_draft(focus=mark)
    assert (demo.work("S03").terms, demo.second_look()) == before


def test_rouge_on_worked_examples():
    reference = "police killed the gunman".split()
    assert evaluation.rouge_2("police kill the gunman".split(), reference).recall == pytest.approx(1 / 3)
    # Three of the four words are shared, and three of the six pairs.
    assert evaluation.rouge_su4("police kill the gunman".split(), reference).recall == pytest.approx(6 / 10)
    # A pair counts with four words between, and not with five. Six words have 15 such pairs.
    assert evaluation.rouge_su4("axxxxb", "ab")[:2] == pytest.approx((1, 3 / 21))
    assert evaluation.rouge_su4("axxxxxb", "ab").recall == pytest.approx(2 / 3)
    assert evaluation.rouge_2("ababab", "ab") == pytest.approx((1, 1 / 5, 1 / 3))
    assert evaluation.rouge_2([], []) == (0, 0, 0)
    assert evaluation.tokens("Türme der Kirchen", "de") == evaluation.tokens("Turm der Kirche", "de")


def test_evaluation_scores_fresh_drafts_and_averages_the_latest_ratings(church, capsys):
    assert not print_evaluation(church) and capsys.readouterr() == ("", "")
    church.review("C1", "Ada").approve_caption(WHERE)
    church.review("C1", "Ada").rate_draft(focus=1, grammar=5)
    church.review("C1", "Ada").rate_draft(focus=4)
    church.review("C1", "Ben").rate_draft(focus=3)
    result = church.captions.evaluate()
    assert (result.approved, result.rated, result.ratings) == (1, 1, {"grammar": 5, "focus": 3.5})
    assert result.rouge_2.recall == 1 and 0 < result.rouge_2.precision < 0.5
    assert print_evaluation(church)
    rows = {line.split()[0]: line.split()[1:] for line in capsys.readouterr().out.splitlines()}
    assert rows["ROUGE-2"][1] == rows["ROUGE-SU4"][1] == "1.000" and rows["focus"] == ["3.5"]


def test_the_command_gives_the_draft_until_one_is_approved(church, limner):
    def caption(*arguments):
        return limner("--project", church.folder, "caption", *arguments)

    line = json.loads(caption("--json", "--words", 28).stdout)
    assert (line["id"], line["caption"], line["status"]) == ("C1", f"{WHERE} {WHEN}", "draft")
    source = line["sources"][0]
    assert church.work("C1").passages[source["passage"]].text[source["start"] : source["end"]] == WHERE
    church.review("C1").approve_caption("A small church.", "A tower.")
    assert caption("C1").stdout == "C1 (approved)\nA small church.\nAlt text: A tower.\n\n"
    unknown = caption("C1", "C9")
    assert unknown.exit_code == 1 and 'no work "C9"' in unknown.stderr and not unknown.stdout
    assert caption("--words", 0).exit_code == 2


def test_the_page_edits_rates_approves_and_withdraws(browser, _sample, tmp_path):
    with (
        Project(shutil.copytree(_sample, tmp_path / "prints")) as project,
        reviewing(project.folder) as (address, _),
        browser.new_page(viewport=LAPTOP) as page,
    ):
        page.on("pageerror", (faults := []).append)
        page.goto(f"{address}?page=captions&work=S06")
        editor, draft = page.get_by_label("Caption", exact=True), project.captions.draft("S06")
        expect(editor).to_have_value(draft.text)
        expect(page.locator("#borrowed")).to_have_count(0)
        page.get_by_label(f"Remove: {draft.sources[0].text}").click()
        expect(editor).not_to_have_value(draft.text)

        editor.fill("A <b>giant</b>")
        page.get_by_label("focus 4").click()
        editor.press("End")
        expect(page.get_by_label("focus 4")).to_have_attribute("aria-pressed", "true")  # drawn again meanwhile
        page.keyboard.type(" up on $5.")
        expect(page.locator("#word-count")).to_have_text("5 words")
        page.get_by_label(f"Add: {draft.sources[0].text}").click()
        edited = f"A <b>giant</b> up on $5. {draft.sources[0].text}"

        page.get_by_label("Next work").click()
        expect(page.locator("#borrowed")).to_contain_text("quotes a book")
        page.get_by_label("Previous work").click()
        expect(editor).to_have_value(edited)
        page.get_by_role("button", name="Approve").click()
        expect(page.locator("#standing")).to_contain_text("Approved by")
        assert project.work("S06").caption == (edited, draft.alt_text, "en", ("catalog.csv",))
        assert project.captions.evaluate().ratings == {"focus": 4}

        page.get_by_role("button", name="Withdraw").click()
        expect(page.locator("#standing")).to_have_text("Edited, not yet approved")
        expect(editor).to_have_value(edited)
        assert project.work("S06").caption is None
        page.get_by_role("button", name="Back to the draft").click()
        page.locator("#limit").fill("30")
        page.keyboard.press("Enter")
        expect(editor).to_have_value(project.captions.draft("S06", 30).text)
    assert faults == []
