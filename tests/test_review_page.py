import http.client
import re
import shutil
from urllib.parse import quote, urlsplit

import books
import psutil
import pytest
from browsing import LAPTOP, expect, reviewing
from helpers import SKOS, free_port, term
from PIL import Image
from publishers import explicit_zip

from typed_metadata import Filter, Project, vocabularies

AWKWARD = "<script>alert(1)</script> <guide terms> $5 and $6, *stars* A -- B 😀"


@pytest.fixture(scope="module")
def served(_sample, tmp_path_factory):
    folder = shutil.copytree(_sample, tmp_path_factory.mktemp("served") / "project")
    Image.new("I;16", (300, 200), 30000).save(folder / "scan.tif")
    (folder / "damaged.jpg").write_text("no picture")
    rows = [
        f'odd/1 &x,"{AWKWARD}",missing.jpg,"{AWKWARD} A dog sleeps."',
        "damaged,,damaged.jpg,",
        "scan,,scan.tif,",
        f"dead,,http://127.0.0.1:{free_port()}/a.jpg,",
    ]
    (folder / "odd.csv").write_text("\n".join(["id,title,image,description", *rows]), encoding="utf-8")
    with Project(folder) as project:
        project.import_files(folder / "odd.csv")
        project.propose()
        with reviewing(folder) as (address, server):
            yield project, address, server


@pytest.fixture
def visit(browser, served):
    """Open a work. No page may raise an error, show an alert or call another computer."""
    page, faults = browser.new_page(viewport=LAPTOP), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda request: urlsplit(request.url).hostname in ("127.0.0.1", None) or faults.append(request))

    def visit(work):
        page.goto(f"{served[1]}?work={quote(work, safe='')}")
        expect(page.locator("#position")).not_to_be_empty()
        return page, served[0]

    yield visit
    page.close()
    assert not faults


def row(page, label):
    return page.locator(".term").filter(has=page.locator(".summary .label", has_text=label)).first


def saved(page):
    expect(page.locator("#message")).to_have_text("Saved")


def test_shows_image_tinted_passages_and_ranked_terms(visit):
    page, _ = visit("S01")
    expect(page.locator("#picture img")).to_be_visible()
    expect(page.locator("#notice")).to_contain_text("Only the starter vocabulary")
    tints = page.locator(".sentence").evaluate_all("all => all.map(s => getComputedStyle(s).backgroundColor)")
    assert len(set(tints)) >= 3
    scores = [int(text[:-1]) for text in page.locator(".proposed .score").all_inner_texts()]
    assert len(scores) > 5 and min(scores[:5]) >= max(scores[5:])
    assert "DEPICTS" in page.locator("#terms h3").all_inner_texts()
    page.locator("mark", has_text="jug").click()
    expect(page.locator(".term.chosen .label").first).to_contain_text("jugs")


def test_accept_reject_and_undo_are_saved_at_once_and_survive_a_reload(visit):
    page, project = visit("S03")
    row(page, "hunters").locator(".accept").click()
    row(page, "snow").locator(".reject").click()
    saved(page)
    assert [term(project, "S03", label).status for label in ("hunters", "snow")] == ["accepted", "rejected"]
    page.reload()
    expect(row(page, "snow")).to_contain_text("rejected")
    page.keyboard.press("u")
    expect(page.locator("#message")).to_contain_text("Undid")
    assert [term(project, "S03", label).status for label in ("hunters", "snow")] == ["accepted", "proposed"]


def test_fifty_fast_keys_make_exactly_the_intended_decisions(visit):
    page, project = visit("S04")
    works, wanted, keys = project.keys()[3:12], [], ""
    for work in works:
        visit(work)
        labels = page.locator(".term.proposed .summary .label").all_inner_texts()[: min(6, 50 - len(wanted))]
        verdicts = ["aax"[(len(wanted) + i) % 3] for i in range(len(labels))]
        wanted += [(work, label, verdict) for label, verdict in zip(labels, verdicts, strict=True)]
        keys += "".join(verdicts) + "n"
    visit(works[0])
    page.keyboard.type(keys[:-1])
    expect(page.locator("#position")).to_contain_text("12 of")
    saved(page)
    made = [(work, d.label, "ax"[d.action == "reject"]) for work in works for d in project.work(work).decisions]
    assert made == wanted and len(made) == 50
    while project.together.undo():
        pass


def test_two_keys_accept_the_first_five_and_go_on_and_one_undoes_them(visit):
    page, project = visit("S04")
    first = page.locator(".term.proposed .summary .label").all_inner_texts()[:5]
    page.keyboard.type("5d")
    expect(page.locator("#title")).to_have_text("The Arnolfini Portrait")
    accepted = [each for each in project.work("S04").terms if each.status == "accepted"]
    assert {each.label for each in accepted} == set(first) and project.together.works(Filter(status="done")) == ["S04"]
    page.keyboard.type("puu")
    expect(page.locator("#message")).to_contain_text("Undid")
    expect(page.locator("#tally")).to_have_text("0 accepted, 0 rejected")


def test_a_reload_keeps_the_chosen_term_and_a_decision_keeps_its_reason(visit):
    page, project = visit("S05")
    page.keyboard.press("ArrowDown")
    label = page.locator(".term.chosen .summary .label").inner_text()
    page.wait_for_url("**term=*")
    page.reload()
    expect(page.locator(".term.chosen .summary .label")).to_have_text(label)
    page.keyboard.type("z")
    page.keyboard.press("Escape")
    page.keyboard.type("rnot a subject\nx")
    saved(page)
    last = project.work("S05").decisions[-1]
    assert (last.label, last.action, last.reason, last.trail) == (label, "reject", "not a subject", ("zoom",))
    page.locator("#reviewer").click()
    page.get_by_role("button", name="What is recorded").click()
    expect(page.locator("tbody tr").first).to_contain_text("not a subject")


def test_selected_words_become_a_term_typed_by_their_sentence(visit):
    page, project = visit("odd/1 &x")
    page.locator(".paragraph .words > *", has_text="sleeps").evaluate(
        "({ firstChild: text }) => getSelection().setBaseAndExtent(text, 0, text, text.data.split('.')[0].length)"
    )
    page.keyboard.type("t")
    page.locator("#found button", has_text="Add as a local term").click()
    saved(page)
    work, new = project.work("odd/1 &x"), term(project, "odd/1 &x", "sleeps")
    (span,) = new.evidence
    assert (span.words, new.status) == ("sleeps", "accepted")
    assert new.categories == work.passage(span.passage).sentence_at(span.start).categories


def test_broader_narrower_and_the_warning_of_both(visit):
    page, project = visit("S03")
    row(page, "Canis").locator(".summary").click()
    page.keyboard.type("b")
    saved(page)
    assert term(project, "S03", "Mammalia (class)").status == "accepted"
    page.keyboard.type("s")
    page.locator("#found button", has_text="Canis familiaris").filter(has_text="narrower").click()
    expect(row(page, "Canis familiaris")).to_contain_text("accepted")
    page.keyboard.type("/mammalia\n")
    expect(row(page, "Mammalia (class)")).to_contain_text("broader than another")


def test_a_flag_a_note_and_a_clash(visit):
    page, project = visit("S06")
    marble = term(project, "S06", "marble").key
    project.review("S06", "A colleague").reject(marble)
    row(page, "marble").locator(".accept").click()
    expect(row(page, "marble")).to_contain_text("reviewers differ")
    page.keyboard.type("mA colleague")
    page.keyboard.press("Tab")
    page.keyboard.type("the <stone>\n")
    expect(page.locator(".flag")).to_contain_text("for A colleaguethe <stone>")
    page.get_by_role("link", name="Gallery").click()
    page.get_by_label("Flag").select_option("clash")
    expect(page.locator(".card")).to_have_count(1)
    page.locator(".card").click()
    row(page, "marble").locator(".summary").click()
    page.get_by_role("button", name="Settle: reject").click()
    expect(row(page, "marble")).not_to_contain_text("reviewers differ")
    assert term(project, "S06", "marble").status == "rejected"


def test_deciding_by_term_counts_first_and_undoes_in_one_step(visit):
    page, _project = visit("S01")
    page.get_by_role("link", name="By term").click()
    page.get_by_label("Find a term").fill("landscapes (rep")
    expect(page.locator("#concepts .scrolls a")).to_have_count(1)
    page.locator("#concepts .scrolls a").click()
    expect(page.locator(".card.chosen")).to_be_visible()
    count = page.locator(".card.proposed").count()
    page.keyboard.type("x")
    page.get_by_role("button", name=f"Accept all {count - 1}…").click()
    page.get_by_role("button", name=f"Accept {count - 1} terms").click()
    expect(page.locator(".card.accepted")).to_have_count(count - 1)
    page.keyboard.type("u")
    expect(page.locator(".card.proposed")).to_have_count(count - 1)
    expect(page.locator(".card.rejected")).to_have_count(1)


def test_blind_labelling_agreement_and_practice(visit):
    page, project = visit("S01")
    project.study.add_works(1)
    for item in (items := project.study.items()):
        for name in ("First", "Second"):
            project.study.label(item.number, name, ["accepted"] if item.term else ["Comparison"], seconds=item.number)
    page.get_by_role("link", name="Agreement").click()
    page.get_by_role("link", name="Label (").click()
    expect(page.locator("#item mark")).to_have_text(items[0].sentence)
    assert not page.locator(".choices :checked").count() and "First" not in page.locator("#page").inner_text()
    page.keyboard.type("12\n")
    page.get_by_role("link", name="Back to Agreement").click()
    expect(page.locator("#of-sentences")).to_contain_text("Without First")
    expect(page.locator(".plot")).to_be_visible()
    assert project.study.labels()[-1].labels == {"ImgContent", "Interpret"}
    page.get_by_role("link", name="Practise").click()
    expect(page.locator("#item mark")).to_have_text(items[1].sentence)
    page.keyboard.type("4\n")
    expect(page.locator("#feedback")).to_contain_text("The same as the settled label")


def test_another_sense_role_and_category(visit):
    page, project = visit("knight-death-and-the-devil")
    key = term(project, "knight-death-and-the-devil", "Equus").key
    row(page, "Equus").locator(".summary").click()
    page.get_by_label("Role", exact=True).select_option("about")
    page.get_by_role("button", name="Category…").click()
    page.get_by_role("checkbox", name="Significance").check()
    page.get_by_role("button", name="Save").click()
    page.locator(".rivals button", has_text="horses (equipment)").click()
    saved(page)
    (changed,) = (t for t in project.work("knight-death-and-the-devil").terms if t.key == key)
    assert (changed.label, changed.role, changed.status) == ("horses (equipment)", "about", "accepted")
    assert "Significance" in changed.categories


def test_correcting_a_sentence_changes_the_roles_of_its_terms(visit):
    page, project = visit("S02")
    page.locator(".sentence", has_text="cypress").locator(".tag").click()
    page.get_by_role("checkbox", name="Other Does").check()
    page.get_by_role("button", name="Save").click()
    saved(page)
    assert term(project, "S02", "Cupressus").role == "context"


def test_add_a_vocabulary_term_and_a_local_one(visit):
    page, project = visit("S06")
    for text, choice in (("hourgl", "hourglasses"), (AWKWARD, "Add as a local term")):
        page.get_by_role("button", name="Add a term").click()
        page.locator("#query").fill(text)
        page.locator("#found button", has_text=choice).click()
        saved(page)
    assert {(t.label, t.vocabulary) for t in project.work("S06").terms if t.is_settled and not t.evidence} == {
        ("hourglasses", "aat"),
        (AWKWARD, "local"),
    }
    expect(row(page, "guide terms").locator(".label")).to_have_text(AWKWARD)


def test_find_a_work_and_come_back_to_it(visit):
    page, _ = visit("no such work")
    page.keyboard.press("f")
    page.keyboard.type("durer")
    page.locator("#found button").click()
    page.wait_for_url("**work=knight-death-and-the-devil*")
    page.reload()
    expect(page.locator("#title")).to_have_text("Knight, Death and the Devil")


def test_text_appears_exactly_as_written(visit):
    page, _ = visit("odd/1 &x")
    expect(page.locator("#title")).to_have_text(AWKWARD)
    assert " ".join(page.locator(".paragraph .words").all_inner_texts()) == f"{AWKWARD} A dog sleeps."
    expect(page.locator("mark", has_text="dog")).to_have_text("dog")


@pytest.mark.parametrize("work", ["odd/1 &x", "damaged", "dead"])
def test_a_picture_that_cannot_be_shown_leaves_a_placeholder(visit, work):
    page, _ = visit(work)
    expect(page.locator(".placeholder")).to_contain_text("can’t be shown")


def test_an_archival_tiff_is_shown(visit):
    page, _ = visit("scan")
    expect(page.locator("#picture img")).to_have_js_property("naturalWidth", 300)


def test_the_learn_button_learns_and_proposes_again(visit):
    page, project = visit("S01")
    for key in project.keys()[:12]:
        project.review(key).add_term(label="study collection")
    page.get_by_role("link", name="Import").click()
    page.get_by_role("button", name="Learn").click()
    expect(page.locator("#job")).to_contain_text(re.compile(r"Learned from 1\d works"))
    assert term(project, "odd/1 &x", "study collection").reason


def test_a_port_in_use_is_named(served, limner):
    result = limner("--project", served[0].folder, "review", "--no-open", "--port", urlsplit(served[1]).port)
    assert result.exit_code == 1 and "Choose another with --port" in result.stderr


def test_listens_on_loopback_only(served):
    sockets = psutil.Process(served[2].pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("host", "origin", "allowed"),
    [
        ("localhost", "localhost", True),
        ("other.example", "other.example", False),
        ("localhost", "other.example", False),
    ],
)
def test_refuses_other_hosts_and_other_sites(served, host, origin, allowed):
    port = urlsplit(served[1]).port
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    connection.request(
        "GET", "/_stcore/stream", headers={"Host": f"{host}:{port}", "Origin": f"http://{origin}:{port}", **upgrade}
    )
    assert connection.getresponse().status == (101 if allowed else 403)
    connection.close()


def test_one_button_adds_the_vocabularies_and_search_asks_only_when_told(browser, publishers, published, demo):
    for name in ("aat", "tgn"):
        publishers.files[f"/{name}downloads.getty.edu/VocabData/explicit.zip"] = explicit_zip(published[0], name)
    with reviewing(demo.folder) as (address, _), browser.new_page(viewport=LAPTOP) as page:
        page.goto(address)
        page.get_by_role("button", name="Add AAT, TGN, ULAN and LCSH").click()
        expect(page.locator("#job")).to_contain_text("Terms now come from: aat, tgn. Could not ask")
        vocabularies.add("ulan", via="lookup")
        page.reload()
        expect(page.locator(".term", has_text="Vermeer").first).to_contain_text("not looked up yet")
        publishers.requests.clear()
        page.keyboard.press("/")
        page.locator("#query").fill("keeffe")
        expect(page.locator("#found")).to_contain_text("Not asked: ULAN")
        page.locator("#query").fill("o'keeffe")
        assert not publishers.requests
        publishers.faults = [(504, {}, b"")]
        for expected in ("Could not ask", "O'Keeffe, Georgia"):
            page.get_by_role("button", name="Ask ULAN for “o'keeffe”").click()
            expect(page.locator("#found")).to_contain_text(expected)
        page.locator("#query").fill("firenze")
        page.locator("#scope").select_option("vocabulary:tgn")
        expect(page.locator("#found .concept").first).to_contain_text("also “Firenze”")


def test_text_is_pasted_rated_detached_and_added_from_a_document(visit, tmp_path):
    page, project = visit("scan")
    page.get_by_role("button", name="Paste or add a document").click()
    page.keyboard.type("An ox and a dog. <b>x</b>")
    page.locator("dialog .primary").click()
    expect(page.locator("#passages")).to_contain_text("An ox and a dog.")
    page.get_by_role("button", name="Not useful").click()
    expect(page.get_by_role("button", name="Not useful")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Detach").click()
    expect(page.locator("#passages")).to_contain_text("This work has no text")
    page.get_by_role("button", name="Paste or add a document").click()
    page.locator("#document").set_input_files(books.write(tmp_path, "docx"))
    expect(page.locator(".passage")).to_have_count(3)
    page.get_by_role("button", name="Attach a paragraph").click()
    page.locator("#found .concept").click()
    expect(page.locator(".passage")).to_have_count(4)
    assert [d.action for d in project.work("scan").decisions] == ["attach", "rate", "detach", "attach", "attach"]


def test_from_an_empty_folder_to_an_export_without_the_terminal(browser, tmp_path, sheet):
    path = sheet({"Nr": "007", "Bezeichnung": "A Dog by the Fire", "Title": "Shelf 3"})
    (tmp_path / "007.png").write_bytes(books.picture("a"))
    with reviewing(tmp_path / "projects/first") as (address, _), browser.new_page(viewport=LAPTOP) as page:
        page.goto(address)
        page.get_by_label("Project").select_option("")
        page.keyboard.type("Prints\n")
        page.wait_for_url("**project=Prints")
        expect(page.get_by_label("Project")).to_have_value("Prints")
        page.get_by_label("Choose files").set_input_files([path, tmp_path / "007.png"])
        page.get_by_label("What Nr holds").select_option("id")
        page.get_by_label("What Bezeichnung holds").select_option("title")
        expect(page.get_by_label("What Title holds")).to_have_value("")
        page.get_by_role("button", name="Import and propose").click()
        expect(page.locator("#title")).to_have_text("A Dog by the Fire")
        expect(page.locator("#picture img")).to_have_js_property("naturalWidth", 160)
        row(page, "Canis").locator(".accept").click()
        page.get_by_role("link", name="Export").click()
        page.get_by_role("button", name="Export", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download Prints-vra.xml").click()
        assert b'refid="007"' in (content := download.value.path().read_bytes()) and b"Canis familiaris" in content


def test_the_sample_and_ones_own_files_never_share_a_project(browser, tmp_path, sheet):
    with reviewing(tmp_path / "mine") as (address, _), browser.new_page(viewport=LAPTOP) as page:
        page.goto(address)
        expect(page.locator(".box")).to_contain_text("Only the starter vocabulary")
        page.get_by_role("button", name="Or try the sample").click()
        expect(page.locator("#job")).to_contain_text("Proposed terms for 12 works")
        page.get_by_role("link", name="Import").click()
        expect(page.locator("#job")).to_be_hidden()
        page.get_by_role("button", name="Start my own project").click()
        page.keyboard.type("prints\n")
        page.get_by_label("Choose files").set_input_files(sheet({"id": "1", "title": "A Dog"}))
        page.get_by_role("button", name="Import and propose").click()
        expect(page.locator("#position")).to_have_text("1 of 1")
        page.get_by_role("link", name="Export").click()
        expect(page.locator(".sheet")).to_contain_text("No proposal has been accepted yet")
    assert {file.parent.name for file in tmp_path.glob("*/limner.sqlite")} == {"limner-demo", "prints"}


def test_a_published_vocabulary_is_added_from_a_file(browser, home, tmp_path):
    (tmp_path / "a.ttl").write_text(SKOS + ':1 skos:prefLabel "mills" .')
    with reviewing(tmp_path / "mine") as (address, _), browser.new_page(viewport=LAPTOP) as page:
        page.goto(f"{address}?page=vocabularies")
        page.get_by_label("A file of lcsh").set_input_files(tmp_path / "a.ttl")
        expect(page.locator("tr", has_text="LCSH")).to_contain_text("1 concept")


def test_accepting_in_the_gallery_leaves_the_unlikely_terms(browser, demo):
    with reviewing(demo.folder) as (address, _), browser.new_page(viewport=LAPTOP) as page:
        page.goto(f"{address}?page=gallery")
        page.get_by_role("button", name="Accept these terms").click()
        page.locator("dialog .primary").click()
        expect(page.locator("#message")).to_contain_text("Accepted")
    terms = [t for work in demo.works(include_proposed=True) for t in work.terms if t.role != "context"]
    terms = [t for t in terms if t.status != "cataloged"]
    assert {(t.score >= 0.5, t.status) for t in terms} == {(True, "accepted"), (False, "proposed")}


def test_a_term_that_is_only_mentioned_shows_its_other_senses_when_chosen(visit):
    page, _ = visit("S04")
    page.get_by_role("button", name="Only mentioned").click()
    row(page, "marble").locator(".summary").click()
    expect(page.locator(".rivals")).to_contain_text("broader")
