"""Translating approved captions. Only the tests marked `extra` run a model."""

import json
import statistics
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from browsing import LAPTOP, reviewing
from helpers import exported, lines, members, rows_of, term
from lxml import etree
from playwright.sync_api import expect

import exporters
from typed_metadata import Filter, InputError
from typed_metadata.translation import MACHINE, Choice, comparison, machine, survival
from typed_metadata.translation.versions import GAP

T5 = "google-t5/t5-small"
ENGLISH = "Bruegel painted the hunters in Antwerp in 1565.", "Men and dogs stand on a white hill."
RAW = "Brügel malte die Jagdleute in Antwerpen.", "Männer und Hunde stehen auf einem Weißberg."
EDITED = "Bruegel malte die <Jäger> 1565 in Antwerpen.", "Männer und Hunde stehen auf einem verschneiten Hügel."
WITH_CAPTIONS = sorted(set(exporters.FORMATS) - {"tei", "csv", "activity"})


def extra(test):
    reason = "the translation extra is not installed: make translation"
    return pytest.mark.extra(pytest.mark.skipif(not machine.is_installed(), reason=reason)(test))


def keep_raw(project, work, text, alt_text=""):
    desk = project.review(work, MACHINE).translation
    desk.keep_raw(text, alt_text, project.translations.choice, of=project.work(work).caption.key)


def text(project, format, **options):
    content = exported(project, format, **options)
    whole = b"".join(members(content).values() if content[:2] == b"PK" else [content]).decode()
    return whole.replace("\\u00e4", "ä").replace("\\u00E4", "ä")


@pytest.fixture
def hunters(demo):
    """The sample, with one caption approved and its raw translation kept."""
    demo.translations.switch_on("de", T5)
    demo.review("S03", "Ada").approve_caption(*ENGLISH)
    keep_raw(demo, "S03", *RAW)
    return demo


def test_translation_is_off_until_it_is_switched_on(demo, limner):
    demo.review("S03").approve_caption(*ENGLISH)
    refused = limner("--project", demo.folder, "translate")
    assert refused.exit_code == 1 and "--into de" in refused.stderr
    assert "translat" not in limner("--project", demo.folder, "evaluate").output
    assert not any("@" in header for header in rows_of(exported(demo, "omeka"))[0])
    for language in ("en", "German", 'de"'):
        with pytest.raises(InputError, match="such as de"):
            demo.translations.switch_on(language)


def test_without_the_extra_the_command_says_how_to_get_it(demo, limner, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    refused = limner("--project", demo.folder, "translate", "--into", "de")
    assert refused.exit_code == 1 and ".[translation]" in refused.stderr
    assert demo.translations.choice is None


@pytest.mark.parametrize("format", WITH_CAPTIONS)
def test_only_an_approved_translation_of_the_present_caption_leaves(hunters, standards, format):
    options = {"include_proposed": True} if format != "dump" else {}
    assert "malte" not in text(hunters, format, **options)
    hunters.review("S03").translation.approve(*EDITED)
    leaving = text(hunters, format, **options)
    assert all(words in leaving for words in ("1565 in Antwerpen", "verschneiten", "painted the hunters", "white hill"))
    assert "Jagdleute" not in leaving
    if hasattr(standards, format.replace("-", "_")):
        standards.check(format, exported(hunters, format))
    hunters.review("S03").approve_caption(ENGLISH[0], "Hunters stand on a hill.")
    assert "malte" not in text(hunters, format, **options)


def test_each_format_tags_the_language(hunters):
    hunters.review("S03").translation.approve(*EDITED)
    for format in ("vra", "mods", "dc"):
        assert etree.fromstring(exported(hunters, format)).xpath("//*[@xml:lang='de']/text()") == list(EDITED)
    for profile in ("full", "vra"):
        values = rdflib.Graph().parse(data=exported(hunters, "turtle", profile=profile)).objects()
        assert {str(value) for value in values if getattr(value, "language", "") == "de"} == set(EDITED)
    bodies = [each["body"][0] for each in json.loads(exported(hunters, "annotations"))["first"]["items"]]
    assert tuple(body["value"] for body in bodies if body.get("language") == "de") == EDITED
    said = json.loads(exported(hunters, "linked-art", works=["S03"]))[0]["referred_to_by"]
    assert tuple(each["content"] for each in said if each.get("language", [{}])[0].get("_label") == "de") == EDITED
    assert [(each["text"], each["language"]) for each in lines(hunters)[2]["translations"]] == [(EDITED[0], "de")]
    for format, header in (("omeka", "dcterms:abstract@de"), ("collectionbuilder", "caption_de")):
        headers, *rows = rows_of(exported(hunters, format))
        assert [cell for row in rows if (cell := row[headers.index(header)])] == [EDITED[0]]
    assert "malte" not in text(hunters, "activity")


@pytest.mark.parametrize(("format", "name"), [("vra", "back.xml"), ("mods", "back.xml"), ("sheet", "back.csv")])
def test_a_translation_that_comes_back_in_a_record_can_still_be_withdrawn(hunters, format, name):
    hunters.review("S03").translation.approve(*EDITED)
    exporters.export(hunters, format, hunters.folder / name, works=["S03"])
    hunters.import_files(hunters.folder / name)
    options = {"file": name} if format == "sheet" else {}
    assert text(hunters, format, **options).count("malte") == 1
    hunters.review("S03").translation.withdraw()
    assert "malte" not in text(hunters, format, **options)


def test_a_translation_follows_its_caption(hunters):
    ada, ben = hunters.review("S03", "Ada"), hunters.review("S03", "Ben")
    ben.translation.approve(*EDITED)
    assert hunters.translations.of("S03")[3:] == ((*RAW, T5), (*EDITED, "Ben"), None)
    ada.approve_caption("The hunters are in the snow.")
    assert hunters.translations.of("S03")[3:] == (None, None, (*EDITED, "Ben"))
    ada.undo()
    assert hunters.translations.of("S03").status == "approved"
    ada.withdraw_caption()
    assert hunters.translations.of("S03") is None and hunters.work("S03").translations == ()
    ada.undo()
    hunters.translations.switch_off()
    assert [each.language for each in hunters.work("S03").captions] == ["en", "de"]


def test_the_machine_is_no_reviewer(hunters):
    assert hunters.reviewers() == ["Ada"]
    assert hunters.review("S03", "Ada").undo().action == "approve"
    assert hunters.together.works(Filter(status="started")) == []


def test_translations_leave_the_terms_alone_and_are_undone_like_any_step(hunters):
    hunters.review("S03", "Ada").accept(term(hunters, "S03", "hunters").key)
    before = hunters.work("S03").terms, hunters.second_look(), hunters.together.works(Filter(flag="clash"))
    hunters.review("S03", "Ada").translation.approve(*EDITED)
    hunters.review("S03", "Ben").translation.approve(*RAW)
    for _ in range(2):
        hunters.review("S03", "Ben", token="once").translation.withdraw()
    assert (hunters.work("S03").terms, hunters.second_look(), hunters.together.works(Filter(flag="clash"))) == before
    assert hunters.translations.of("S03").status == "machine"
    for _ in range(2):
        hunters.review("S03", "Ben").undo()
    assert hunters.translations.of("S03").approved == (*EDITED, "Ada")


@pytest.mark.parametrize(
    ("work", "act", "message"),
    [
        ("S03", lambda desk: desk.approve(" ", EDITED[1]), "caption has no translation"),
        ("S03", lambda desk: desk.approve(EDITED[0]), "alt text has no translation"),
        ("S03", lambda desk: desk.approve(f"{GAP}l auf Holz.", EDITED[1]), "left a gap"),
        ("S03", lambda desk: desk.approve(*EDITED, of="an earlier one"), "changed meanwhile"),
        ("S03", lambda desk: desk.withdraw(), "no approved translation"),
        ("S01", lambda desk: desk.approve(*EDITED), "no approved English caption"),
    ],
)
def test_a_bad_decision_is_refused(hunters, work, act, message):
    with pytest.raises(InputError, match=message):
        act(hunters.review(work).translation)
    assert hunters.work(work).translations == ()


@pytest.mark.parametrize(
    ("english", "german", "lost"),
    [
        ("It fell on July 4, 1776.", "Sie fiel am 4. Juli 1776.", []),
        ("It fell on July 4, 1776.", "Sie fiel am 04.07.1776.", []),
        ("It fell on July 4, 1776.", "Sie fiel am 4. Juni 1767.", ["July", "1776"]),
        ("It has 1,250 steps, 3 gates and 2.5 km of walls.", "Sie hat 1.250 Stufen, drei Tore, 2,5 km Mauern.", []),
        ("It has 1,250 steps.", "Sie hat 1,250 Stufen.", ["1,250"]),
        ("In the 1660s, or the 19th or twelfth century.", "In den 1660ern, im neunzehnten oder 12. Jahrhundert.", []),
        ("It is of the twelfth century.", "Sie ist aus dem 20. Jahrhundert.", ["twelfth"]),
        ("It stood from 500 B.C. to AD 70.", "Sie stand von 500 v. Chr. bis 70 n. Chr.", []),
        ("It was built in 500 BCE.", "Sie wurde 500 n. Chr. erbaut.", ["BCE"]),
        ("The Great Mosque of Cairo is in Egypt, Africa.", "Die Große Moschee von Kairo ist in Ägypten, Afrika.", []),
        ("A Syrian gave Henry VIII the Nile map.", "Ein Syrer gab Heinrich VIII. die Nilkarte.", []),
        ("It has Asiatic and Persian tiles.", "Sie hat asiatische und persische Fliesen.", []),
        ("It belonged to Henry VIII.", "Sie gehörte Heinrich VII.", ["VIII"]),
        ("Vermeer's maid lived in Delft.", "Vermeers Magd lebte in Delft.", []),
        ("Vermeer's maid lived in Delft.", "Vermers Magd lebte dort.", ["Vermeer", "Delft"]),
        ("Originally it stood in Ghardaïa.", f"Ursprünglich stand sie in Gharda{GAP}a.", ["Ghardaïa"]),
        ("It is red. A dog sits in the snow.", "Es ist rot. A dog sits in the snow.", ["A dog sits in the snow."]),
    ],
)
def test_what_did_not_survive_is_pointed_out(english, german, lost):
    assert [english[each.start : each.end] for each in survival.losses(english, german, "de")] == lost


def test_a_creator_is_a_name_though_it_is_a_word_too():
    assert not survival.losses("A meadow, by Baker.", "Eine Wiese, von Bäcker.", "de")
    assert survival.losses("A meadow, by Baker.", "Eine Wiese, von Bäcker.", "de", "Ann Baker")[0].words == "Baker"


def test_in_another_language_digits_and_names_are_compared_as_they_are():
    lost = survival.losses("In May 1889 Monet sold 1,250 prints.", "En mai 1898, Manet vend 1 250 estampes.", "fr")
    assert [each.words for each in lost] == ["1889", "Monet"]


def test_drafts_from_german_text_are_scored_against_both_translations(project, sheet, limner):
    german = "Die Kirche liegt am Ufer der Arle."  # six pairs of words
    versions = [  # sharing 6 and 6 of six pairs with it, then 3 and 5, then 0 and 2
        (german, german),
        ("Die Kirche liegt am Rand des Flusses.", "Die Kirche liegt am Ufer der Elbe."),
        ("Eine Kapelle steht neben einem breiten Fluss.", "Die Kirche liegt neben einem breiten Fluss."),
        (german, german),
    ]
    english = "The church is on the bank of the Arle."
    rows = ({"id": i, "description": f"{english} {english}\n\n{german * (i < 3)}"} for i in range(4))
    project.import_files(sheet(*rows))
    project.translations.switch_on()
    for i, (raw, edited) in enumerate(versions):
        if i == 2:
            assert "undefined" in limner("--project", project.folder, "evaluate").stdout
        project.review(str(i)).approve_caption(english)
        keep_raw(project, str(i), raw)
        project.review(str(i)).translation.approve(edited)
    keep_raw(project, "0", "Nach der Freigabe übersetzt.")
    result = project.translations.evaluate()
    raw, edited, pearson, spearman = result.measures["ROUGE-2"]
    assert result[:3] == (3, 1, 1)
    assert (raw.recall, edited.recall, spearman) == pytest.approx((9 / 18, 13 / 18, 1))
    assert pearson == pytest.approx(statistics.correlation([6, 3, 0], [6, 5, 2]))
    shown = limner("--project", project.folder, "evaluate")
    assert ["ROUGE-2", "recall", "0.500", "0.722", f"{pearson:.3f}", "1.000"] in map(
        str.split, shown.stdout.split("\n")
    )
    assert "ROUGE-SU4 recall" in shown.stdout and "--translate-drafts" in shown.stderr
    assert comparison.correlations([0.1, 0.1, 0.1], [0.1, 0.2, 0.3]) == (None, None)


def test_the_page_shows_losses_and_approves_once_translation_is_on(browser, hunters):
    hunters.translations.switch_off()
    with reviewing(hunters.folder) as (address, _), browser.new_page(viewport=LAPTOP) as page:
        page.on("pageerror", (faults := []).append)
        page.goto(address)
        expect(page.get_by_role("link", name="Captions")).to_be_visible()
        expect(page.get_by_role("link", name="Translation")).to_have_count(0)
        hunters.translations.switch_on("de", T5)
        page.reload()
        page.get_by_role("link", name="Translation").click()
        expect(page.locator("#standing")).to_have_text("Machine translation, not approved")
        expect(page.locator("#english-text mark")).to_have_text(["Bruegel", "1565"])
        page.get_by_label("Translated caption").fill(EDITED[0])
        expect(page.locator("#losses")).to_contain_text("No name or date is missing")
        page.get_by_role("button", name="Approve").click()
        expect(page.locator("#standing")).to_contain_text("Approved by")
        assert hunters.work("S03").translations[0][:3] == (EDITED[0], RAW[1], "de")
        page.get_by_role("button", name="Withdraw").click()
        expect(page.locator("#standing")).to_have_text("Edited, not yet approved")
        page.get_by_role("button", name="Back to the machine’s").click()
        expect(page.get_by_label("Translated caption")).to_have_value(RAW[0])
    assert faults == []


@extra
def test_the_command_translates_what_is_approved_once(demo, limner):
    def translate(*arguments):
        return limner("--project", demo.folder, "translate", *arguments)

    demo.review("S03").approve_caption(*ENGLISH)
    demo.review("S01").approve_caption("Die Magd steht in der Küche und gießt die Milch.")
    line = json.loads(translate("--model", T5, "--json").stdout)
    assert (line["id"], line["status"], line["language"], line["raw"]["by"]) == ("S03", "machine", "de", T5)
    assert "Jäger" in line["caption"] and "1565" in line["caption"] and "Hunde" in line["alt_text"]
    assert "Translated 0" in (again := translate()).stderr and "machine translation, not approved" in again.stdout
    assert "Translated 1" in translate("--again").stderr
    assert "no approved English caption" in translate("S01").stderr
    demo.review("S03").translation.approve(*EDITED)
    assert "Translated 0" in translate("--again").stderr
    result = demo.translations.evaluate(translate_drafts=True)
    assert result.scored == 1 and 0 < result.measures["ROUGE-SU4"].edited.recall < 1


@extra
def test_nothing_is_dropped_in_silence():
    years = range(1801, 1815)
    long = "; ".join(f"the king built a new tower in {year}" for year in years)
    texts = f"{long}.", "He lived in Ghardaïa.", "Oil on canvas.", ""
    whole, foreign, medium, nothing = machine.loaded(Choice("de", T5)).translate(*texts)
    assert "1801" in whole and "1814" in whole and "Turm" in whole
    assert "Ghardaïa" in foreign and medium.startswith("Öl") and nothing == ""
    assert machine.mended(f"{GAP}l in T{GAP}ky{GAP}", "Oil in Tōkyō") == f"{GAP}l in Tōkyō"


@extra
@pytest.mark.filterwarnings("ignore:Recommended")
def test_a_marian_folder_is_read_without_its_code_or_its_pickle(project, sheet, tmp_path):
    import sentencepiece
    import torch
    import transformers

    (folder := tmp_path / "marian").mkdir()
    with (pieces := tmp_path / "pieces.spm").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([*ENGLISH, *RAW]), model_writer=file, model_type="char", minloglevel=2
        )
    (vocabulary := tmp_path / "vocab.json").write_text(json.dumps({"</s>": 0, "<unk>": 1, "▁Hund": 2, "<pad>": 3}))
    transformers.MarianTokenizer(str(pieces), str(pieces), str(vocabulary), target_lang="de").save_pretrained(folder)
    sizes = {
        f"{half}_{name}": 1 for half in ("encoder", "decoder") for name in ("layers", "attention_heads", "ffn_dim")
    }
    marks = {"pad_token_id": 3, "decoder_start_token_id": 3, "auto_map": {"AutoModelForSeq2SeqLM": "own.Model"}}
    model = transformers.MarianMTModel(transformers.MarianConfig(vocab_size=4, d_model=4, **sizes, **marks))
    model.final_logits_bias = torch.tensor([[-99.0, -99, 99, -99]])  # it says "Hund" for ever
    model.save_pretrained(folder)
    (folder / "own.py").write_text("raise SystemExit")
    (folder / "pytorch_model.bin").write_text("no pickle")

    project.import_files(sheet({"id": "1", "title": "Hunters"}))
    project.review("1").approve_caption(ENGLISH[1])
    project.translations.switch_on("de", folder)
    assert project.translations.translate() == 1
    assert project.translations.of("1").raw == (f"{GAP} {ENGLISH[1]}", "", str(folder))
    with pytest.raises(InputError, match='into "fr"'):
        machine.loaded(Choice("fr", str(folder)))


@extra
def test_a_folder_without_a_model_changes_nothing(hunters, limner, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "t5"}')
    refused = limner("--project", hunters.folder, "translate", "--model", tmp_path)
    assert refused.exit_code == 1 and f"{tmp_path} could not be fetched or read (it has no tokenizer)" in refused.stderr
    assert hunters.translations.choice.model == T5


@extra
def test_proposing_does_not_import_pytorch_and_leaves_it_importable():
    code = "import sys, typed_metadata.analysis.analyser; assert 'torch' not in sys.modules; import torch"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[1]).returncode == 0
