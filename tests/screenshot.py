"""Make the manual's pictures of review: python tests/screenshot.py"""

import os
import tempfile
from pathlib import Path

from browsing import LAPTOP, chromium, expect, reviewing

from typed_metadata import Project

DOCS = Path(__file__).parents[1] / "docs"

with tempfile.TemporaryDirectory() as folder:
    os.environ["LIMNER_HOME"] = folder
    with Project(Path(folder) / "demo") as project:
        project.import_sample()
        project.propose()
    with reviewing(project.folder) as (address, _), chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        page.goto(f"{address}?work=S03")
        expect(page.locator("#picture img")).to_be_visible()
        page.keyboard.type("aaaa")
        expect(page.locator("#message")).to_have_text("Saved")
        page.screenshot(path=DOCS / "review.png")
        page.get_by_role("link", name="Gallery").click()
        expect(page.locator(".card img[src]")).to_have_count(12)
        page.screenshot(path=DOCS / "gallery.png")
        page.get_by_role("link", name="By term").click()
        page.locator("#concepts .scrolls a").first.click()
        expect(page.locator(".card img[src]").first).to_be_visible()
        page.screenshot(path=DOCS / "by-term.png")
