"""Search by description, with the real models."""

import json
import shutil

import pytest
from browsing import LAPTOP, reviewing
from helpers import term, write_table
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from typed_metadata import InputError, Project, ProjectError
from typed_metadata.search import known, weights
from typed_metadata.search.weights import FEATURES

SCENES = {
    "wrap": "A girl wearing a wrap sits beside the casement.",
    "bandana": "A man with a green bandana and a white shirt.",
    "shirt": "A man with a white bandana and a green shirt.",
    "black": "A vase of tulips on a black background.",
    "blue": "A vase of tulips on a blue background.",
    "one": "A man is rowing a boat on a lake.",
    "two": "Two men are rowing a boat on a lake.",
    "horse": "A brown horse in a meadow.",
    "fence": "A wooden fence in a meadow.",
    "hat": "A farmer with a hat leans on a gate.",
    "bare": "A farmer without a hat leans on a gate.",
}


@pytest.fixture(scope="module")
def _indexed(_sample, tmp_path_factory):
    with Project(shutil.copytree(_sample, tmp_path_factory.mktemp("search") / "demo")) as project:
        rows = [("id", "title", "description"), *((id, "Untitled", text) for id, text in SCENES.items())]
        project.import_files(write_table(project.folder / "scenes.csv", rows))
        project.propose()
        project.search.prepare()
    return project.folder


@pytest.fixture
def works(_indexed, tmp_path):
    with Project(shutil.copytree(_indexed, tmp_path / "works")) as project:
        yield project


def found(project, text, **options):
    return [each.id for each in project.search.find(text, **options).results]


@pytest.mark.parametrize(
    ("text", "better", "worse"),
    [
        ("woman in a shawl by a window", "wrap", "hat"),
        ("man in a green bandana", "bandana", "shirt"),
        ("man in a green shirt", "shirt", "bandana"),
        ("flowers on a blue background", "blue", "black"),
        ("flowers on a black background", "black", "blue"),
        ("two men in a boat", "two", "one"),
        ("one man in a boat", "one", "two"),
        ("a horse by a fence", "horse", "fence"),
        ("farmer with no hat", "bare", "hat"),
        ("farmer wearing a hat", "hat", "bare"),
    ],
)
def test_the_closer_description_comes_first(works, text, better, worse):
    ids = [id for id in found(works, text) if id in SCENES]
    assert ids[0] == better and worse not in ids[:1]


def test_a_broader_word_finds_narrower_ones_and_says_so(works):
    results = {each.id: each for each in works.search.find("mammals").results}
    assert {"S05", "horse"} <= results.keys() and "blue" not in results
    horse = results["horse"]
    assert "mammals (as" in horse.reason and horse.sentence == SCENES["horse"]


def test_spelling_is_mended_and_real_words_are_left(works):
    assert works.search.find("servent pouring mlik by a windw").text == "servant pouring milk by a window"
    assert works.search.find("petting a boxy Bruegel lettr").text == "petting a boxy Bruegel letter"
    assert works.search.find("mlik", as_typed=True).text == "mlik"
    assert found(works, "Vermeer")[0] == found(works, "S01")[0] == "S01" and found(works, "xqzvw") == []


def test_rome_shown_is_not_rome_in_a_life(works):
    rome = term(works, "colosseum", "Rome").uri
    assert found(works, "Rome", role="depictedPlace") == found(works, "", concept=rome) == ["colosseum"]
    for options in ({"text": "Rome"}, {"text": "", "concept": rome}):
        assert set(found(works, **options, category="biographic")) == {"S03", "S04", "S06"}
    assert found(works, "ruins", concept=f"tgn:{rome.rpartition('/')[2]}") == ["colosseum"]
    for options, message in (({"role": "shown"}, "not a role"), ({"concept": "our dogs"}, "not the URI")):
        with pytest.raises(InputError, match=message):
            found(works, "Rome", **options)


def test_a_decision_is_searched_at_once_and_no_text_is_read_again(works):
    works.review("S06").add_term(label="contrapposto", role="about")
    steps = []
    works.search.prepare(lambda step, done, total: steps.append((step, total)))
    assert steps == [("Indexing the words", 1)] and found(works, "contrapposto")[0] == "S06"
    works.review("S06").reject(term(works, "S06", "contrapposto").key)
    assert found(works, "contrapposto", role="about") == []


def test_edited_text_is_read_again(works):
    works.import_files(
        write_table(works.folder / "scenes.csv", [("id", "description"), ("fence", "A zeppelin aloft.")]),
        clash="update",
    )
    assert found(works, "airship")[0] == "fence"


def test_ids_dates_and_small_words_are_found(works):
    rows = [("id", "title"), ("1985.12.3", "Spinning top"), ("INV-2041", "Jug")]
    works.import_files(write_table(works.folder / "more.csv", rows))
    texts = ("1985.12.3", "INV-2041", "1890–91", "top")
    assert [found(works, text)[0] for text in texts] == ["1985.12.3", "INV-2041", "letter", "1985.12.3"]


def test_what_is_denied_is_not_sought_and_animals_cover_species(works):
    assert "S05" not in found(works, "woman without a dog")[:2]
    assert "S05" in found(works, "animals", role="depicts")


def test_a_caption_is_searched_but_in_no_category(works):
    works.review("S01").approve_caption("The painter moved to Timbuktu.")
    assert found(works, "Timbuktu")[0] == "S01" and found(works, "Timbuktu", category="ImgContent") == []


@pytest.mark.parametrize("name", ["index.sqlite", "vectors"])
def test_a_damaged_index_is_made_again(works, name):
    next(works.folder.glob(f"limner-search/*/{name}")).write_bytes(b"junk" * 100)
    with pytest.raises(ProjectError, match="search again"):
        found(works, "tulips")
    assert found(works, "tulips")[0] in ("black", "blue")


def test_a_teams_own_links(works):
    assert found(works, "quiltbag")[:1] != ["bandana"]
    works.search.add_link("kerchief", "bandana")
    works.search.add_link("kerchief", "quiltbag", is_broader=True)
    assert set(found(works, "quiltbags")[:2]) == {"bandana", "shirt"}
    works.search.remove_link("Bandana", "kerchief")
    assert list(map(str, works.search.links)) == ["kerchief is a kind of quiltbag"]
    with pytest.raises(InputError, match="two different words"):
        works.search.add_link("dog", "Dogs")


def test_more_like_this_and_browsing(works):
    assert works.search.like("black")[0].id == "blue"
    top = {each.label: each for each in works.search.branches()}
    assert len(top) < 12 and top["Named people and bodies"].works == 12
    for branch in (*top.values(), *works.search.branches(top["Agents"].uri)):
        results = works.search.find("", 100, concept=branch.uri).results
        assert len(results) == branch.works and all(each.reason != "Has ." for each in results)
    dog = term(works, "S05", "Canis").uri
    assert [label for _, label in works.search.path(dog)][::7] == ["Agents", "Canis familiaris (species)"]


@given(st.text('ab dog"*:()-^{}é東\x00\n’ AND NEAR', max_size=20), st.sampled_from(["", "depicts"]))
def test_any_text_is_only_text(works, text, role):
    results = works.search.find(text, 5, role=role).results
    assert [each.score for each in results] == sorted((each.score for each in results), reverse=True)
    assert all(0 <= start < end <= len(each.sentence) for each in results for start, end in each.marks)


def test_the_shipped_weights_are_those_of_the_features():
    assert tuple(weights.shipped()) == FEATURES


def test_commands_search_score_and_learn(works, limner, tmp_path):
    def run(*arguments):
        return limner("--project", works.folder, *arguments)

    def lead():
        scores = {each.id: each.score for each in works.search.find("a meadow").results}
        return max(scores.values()) - scores[pairs[-1][1]]

    (tmp_path / "queries.txt").write_bytes("two men in a boat\r\n\r\na café\r\n".encode("cp1252"))
    answers = [
        json.loads(line)
        for line in run("search", "--queries", "queries.txt", "--limit", 2, "--json").stdout.splitlines()
    ]
    assert [each["query"] for each in answers] == ["two men in a boat", "", "a café"]
    assert [each["id"] for each in answers[0]["results"]] == ["two", "one"] and answers[1]["results"] == []
    assert "Searched for: tulips" in run("search", "tullips").stderr and run("search").exit_code == 2
    pairs = [(f"man in a {colour} bandana", id) for colour, id in (("green", "bandana"), ("white", "shirt"))] * 10
    pairs += [("a meadow", found(works, "a meadow")[1])] * 10  # whoever wrote these means the other meadow
    (tmp_path / "known.jsonl").write_text("".join(json.dumps({"query": text, "id": id}) + "\n" for text, id in pairs))
    before = run("evaluate", "--queries", "known.jsonl").stdout
    assert "67% found first" in before and "     2  a meadow  (wanted " in before
    assert "30 of 30" in run("learn", "--queries", "known.jsonl").stderr
    learned = lead()
    run("learn", "--forget")
    assert learned < lead()
    assert run("synonyms", "--same", "wrap", "shawl").stdout == "wrap means the same as shawl\n"


def test_files_of_known_answers(works, tmp_path):
    sheet = write_table(tmp_path / "known.csv", [["Our tests"], ["ID", "Query"], ["S01", "a maid"], []], ";")
    assert known.with_answers(sheet) == [("a maid", "S01")] and known.queries(sheet) == ["a maid"]
    with pytest.raises(InputError, match="nothing to learn from"):
        works.search.learn([("xqzvw", "S01")])
    for text, message in (
        ('{"query": "a", "id": 1}\nnot json', "line 2"),
        ('{"query": "a"}', "line 1"),
        ("", "line 1"),
    ):
        (tmp_path / "known.jsonl").write_text(text)
        with pytest.raises(InputError, match=message):
            known.with_answers(tmp_path / "known.jsonl")
    with pytest.raises(InputError, match='no work "S99"'):
        works.search.score([("a dog", "S99")])


def test_the_page(demo, browser, tmp_path):
    file = write_table(tmp_path / "known.csv", [["query", "id"], ["a zork", "S05"]])
    with reviewing(demo.folder) as (address, _), browser.new_page(viewport=LAPTOP) as page:
        page.on("pageerror", (faults := []).append)
        page.goto(f"{address}?page=search")
        page.get_by_label("Describe the picture").fill("woman with a lettr <b>")
        page.keyboard.press("Enter")
        expect(page.locator(".card").first).to_contain_text("The Letter")
        expect(page.get_by_text("Searched for woman with a letter <b>")).to_be_visible()
        page.get_by_role("link", name="More like this").first.click()
        expect(page.get_by_text("Like “The Letter”")).to_be_visible()
        page.get_by_role("link", name="Named places").click()
        expect(page.locator(".card", has_text="Colosseum")).to_be_visible()
        page.get_by_role("button", name="Improve…").click()
        page.get_by_label("Score a file of queries").set_input_files(file)
        expect(page.get_by_role("link", name="a zork")).to_be_visible()
        page.get_by_label("A word").fill("chandelier")
        page.get_by_label("Another").fill("zork")
        page.get_by_role("button", name="They mean the same").click()
        page.get_by_role("button", name="Score known.csv again").click()
        expect(page.locator("#job")).to_contain_text("100% found first")
    assert faults == []
