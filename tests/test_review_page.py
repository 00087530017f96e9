import http.client
import shutil
from urllib.parse import quote, urlsplit

import books
import psutil
import pytest
from browsing import CHROMIUM, LAPTOP, chromium, expect, reviewing
from helpers import free_port, term
from PIL import Image
from publishers import explicit_zip

from typed_metadata import Project, vocabularies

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


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed; LIMNER_CHROMIUM can name it")
    with chromium() as browser:
        yield browser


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
    assert len(scores) > 5 and scores == sorted(scores, reverse=True)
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


def test_fast_keys_decide_exactly_the_intended_terms_across_works(visit):
    page, project = visit("S04")
    before = {work: [t.key for t in project.work(work).terms][:6] for work in ("S04", "S05")}
    page.keyboard.type("axaxaxnxxxaaa")
    expect(page.locator("#tally")).to_have_text("3 accepted, 3 rejected")
    expect(page.locator("#title")).to_have_text("The Arnolfini Portrait")
    saved(page)
    for work, verdicts in (("S04", "ararar"), ("S05", "rrraaa")):
        assert [(d.subject, d.action[0]) for d in project.work(work).decisions] == list(
            zip(before[work], verdicts, strict=True)
        )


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
    assert {(t.label, t.vocabulary) for t in project.work("S06").terms if t.is_settled} == {
        ("hourglasses", "aat"),
        (AWKWARD, "local"),
    }
    expect(row(page, "guide terms").locator(".label")).to_have_text(AWKWARD)


def test_find_a_work_and_come_back_to_it(visit):
    page, _ = visit("no such work")
    page.keyboard.press("f")
    page.locator("#query").fill("durer")
    page.locator("#found button").click()
    page.wait_for_url("**work=knight-death-and-the-devil")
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
    page.get_by_role("button", name="Learn").click()
    expect(page.locator("#job")).to_contain_text("Learned from 12 works")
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
    page.locator("#pasted").press_sequentially("An ox and a dog. <b>x</b>")
    page.locator("#save-pasted").click()
    expect(page.locator("#passages")).to_contain_text("An ox and a dog.")
    page.get_by_role("button", name="Not useful").click()
    expect(page.get_by_role("button", name="Not useful")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Detach").click()
    expect(page.locator("#passages")).to_contain_text("This work has no text")
    page.locator("#document").set_input_files(books.write(tmp_path, "docx"))
    expect(page.locator(".passage")).to_have_count(3)
    page.get_by_role("button", name="Attach a paragraph").click()
    page.locator("#found .concept").click()
    expect(page.locator(".passage")).to_have_count(4)
    assert [d.action for d in project.work("scan").decisions] == ["attach", "rate", "detach", "attach", "attach"]
