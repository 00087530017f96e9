"""Time review in Chromium, from a key to the painted result, against a bare Streamlit fragment: review.py SHARED_DIR"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from catalogs import multiply, write_sheet
from playwright.sync_api import Page
from timing import timed

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import LAPTOP, chromium, reviewing, wait_for
from helpers import free_port

SMALL, LARGE, ROUNDS = 100, 100_000, 40
BARE = """
import streamlit as st

@st.fragment
def count():
    st.session_state.n = st.session_state.get("n", 0) + st.button("Accept")
    st.text(st.session_state.n)

count()
"""
# Resolves `window.timing` once a frame has been drawn in which the element's text has changed and is no longer `skip`.
WATCH = """(node, [selector, skip]) => {
  const root = node.getRootNode();
  const text = () => root.querySelector(selector)?.textContent;
  let before = text();
  window.timing = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    const look = () => {
      if (text() === skip) before = skip;
      if (text() === before) requestAnimationFrame(look);
      else setTimeout(() => done(performance.now() - timeStamp));
    };
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def milliseconds(page: Page, key: str, selector: str, skip: str | None = None) -> float:
    page.locator(selector).evaluate(WATCH, [selector, skip])
    page.keyboard.press(key)
    taken = float(page.evaluate("window.timing"))
    time.sleep(0.25)
    return taken


@contextmanager
def bare_fragment(scratch: Path) -> Iterator[str]:
    (scratch / "bare.py").write_text(BARE, encoding="utf-8")
    port = free_port()
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", str(scratch / "bare.py"), "--browser.gatherUsageStats=false"]
    with subprocess.Popen([*command, *flags]) as server:
        try:
            yield wait_for(server, port)
        finally:
            server.terminate()


def main(shared: Path, scratch: Path) -> None:
    os.environ |= {"LIMNER_HOME": str(scratch / "home"), "LIMNER_PROJECT": str(scratch / str(SMALL))}
    timed("vocab add aat", "vocab", "add", "aat", "--from", shared / "vocab/aat.nt.gz")
    write_sheet(scratch / "sheet.csv", shared, SMALL)
    timed("import", "import", scratch / "sheet.csv")
    timed("propose", "propose")
    multiply(shutil.copytree(scratch / str(SMALL), scratch / str(LARGE)), LARGE // SMALL)
    times: defaultdict[str, list[float]] = defaultdict(list)
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())
        bare, *pages = (browser.new_page(viewport=LAPTOP) for _ in range(3))
        bare.goto(stack.enter_context(bare_fragment(scratch)))
        for size, page in zip((SMALL, LARGE), pages, strict=True):
            page.goto(stack.enter_context(reviewing(scratch / str(size)))[0])
        for _ in range(ROUNDS):
            bare.get_by_role("button", name="Accept").focus()
            times["a bare fragment"].append(milliseconds(bare, "Enter", "[data-testid=stText]"))
            for size, page in zip((SMALL, LARGE), pages, strict=True):
                if page.locator(".term.proposed").count() > 1:
                    times[f"accept, {size:,} works"].append(milliseconds(page, "a", "#tally"))
                    times[f"accept and see Saved, {size:,}"].append(milliseconds(page, "a", "#message", "Saving…"))
                times[f"next work, {size:,}"].append(milliseconds(page, "n", "#position"))
    for name, own in times.items():
        print(f"{name:<34}{median(own):>6.0f} ms{median(own) / median(times['a bare fragment']):>6.2f} of the fragment")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
