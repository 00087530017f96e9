"""The SPARQL and Export pages, in Chromium."""

import shutil

import pytest
from browsing import LAPTOP, reviewing
from helpers import members, rows_of, term
from playwright.sync_api import expect

from typed_metadata import Filter, Project


@pytest.fixture(scope="module")
def served(_sample, tmp_path_factory):
    with Project(shutil.copytree(_sample, tmp_path_factory.mktemp("results") / "prints")) as project:
        project.together.decide(project.together.undecided(Filter(least_score=0.6)), accept=True)
        with reviewing(project.folder) as (address, _):
            yield project, address


@pytest.fixture
def page(browser, served):
    with browser.new_page(viewport=LAPTOP, base_url=served[1]) as page:
        page.on("pageerror", (faults := []).append)
        yield page
    assert faults == []


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def run(page, query):
    page.get_by_label("Query").fill(query)
    page.keyboard.press("Control+Enter")


def test_an_example_shows_pictures_a_table_and_a_download(page):
    page.goto("?page=sparql")
    page.get_by_label("Examples").select_option(label="Places that are shown, and not only mentioned")
    expect(page.locator(".card", has_text="Colosseum").locator("img")).to_be_visible()
    page.get_by_role("button", name="Table").click()
    expect(page.get_by_role("cell", name="Rome", exact=True)).to_be_visible()
    assert "Rome" in [row[0] for row in rows_of(downloaded(page, "CSV"))]
    page.get_by_role("link", name="colosseum").click()
    expect(page.locator("#title")).to_contain_text("Colosseum")


def test_a_query_sees_the_last_decision_and_shows_text_as_text(page, served):
    page.goto("?page=sparql")
    run(page, "SELECT ?x {")
    expect(page.locator("#answer")).to_contain_text("error at 1:")
    run(page, query := "SELECT ?label { ?term rdfs:label ?label FILTER CONTAINS(?label, '<') }")
    expect(page.locator("#answer")).to_contain_text("Nothing matches")
    served[0].review("S01").add_term(label="<b>bold</b> $5")
    run(page, query)
    expect(page.get_by_role("cell")).to_have_text("<b>bold</b> $5")
    run(page, "CONSTRUCT WHERE { ?s ?p ?o }")
    assert downloaded(page, "Turtle").count(b"lim:Work") == 12


def test_a_selection_from_the_gallery_leaves_in_the_chosen_way(page, served):
    page.goto("?page=gallery&text=hunters")
    page.get_by_role("button", name="Export…").click()
    expect(page.get_by_role("heading", name="Export 1 work")).to_be_visible()
    page.get_by_label("Format").select_option("sheet")
    page.get_by_role("button", name="Choose columns…").click()
    page.get_by_label("Column for Material").fill("medium")
    page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Export", exact=True).click()
    header, row = rows_of(downloaded(page, "Download prints-sheet-selection.csv"))
    assert row[header.index("medium")].startswith("Oil on oak panel|oil paint")
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_role("heading", name="Export all 12 works")).to_be_visible()
    page.get_by_label("Format").select_option("turtle")
    page.get_by_role("button", name="Addresses…").click()
    page.get_by_label("Base").fill("https://example.org/prints")
    page.keyboard.press("Enter")
    expect(page.get_by_text("https://example.org/prints/work/")).to_be_visible()
    page.get_by_label("A file for each work").check()
    page.get_by_label("Quote the text of books").check()
    page.get_by_role("button", name="Export", exact=True).click()
    files = members(downloaded(page, "Download prints-turtle.zip"))
    assert len(files) == 12 and b"rocky gorge" in files["knight-death-and-the-devil.ttl"]
    assert term(served[0], "S03", "hunters").uri.encode() in files["S03.ttl"]


def test_a_backup_is_made_and_downloaded(page):
    page.goto("?page=export")
    page.get_by_role("button", name="Back up").click()
    expect(page.locator("#job")).to_contain_text("has 12 works")
    assert any(name.endswith("/limner.sqlite") for name in members(downloaded(page, "Download prints-backup")))
