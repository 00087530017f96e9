"""Review in Chromium. As a script, checks an installed command: browsing.py LIMNER PROJECT"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

from helpers import free_port
from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("LIMNER_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
LAPTOP = {"width": 1366, "height": 768}
expect.set_options(timeout=30_000)


def wait_for(server, port, path="_stcore/health"):
    """Give a server's address, once it answers."""
    for _ in range(600):
        with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/{path}"):
            return f"http://127.0.0.1:{port}/"
        assert server.poll() is None, "the server did not start"
        time.sleep(0.1)
    raise TimeoutError("the server does not answer")


@contextmanager
def reviewing(folder, command=(sys.executable, "-m", "ui"), options=(), port=None):
    """Run `limner review`, and give its address and process."""
    port = port or free_port()
    with subprocess.Popen(
        [*command, "--project", folder, "review", "--no-open", "--port", str(port), *options]
    ) as server:
        try:
            yield wait_for(server, port), server
        finally:
            server.terminate()


@contextmanager
def chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


if __name__ == "__main__":
    with reviewing(sys.argv[2], sys.argv[1:2]) as (address, _), chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        page.goto(address)
        expect(page.locator("#picture img")).to_be_visible()
        page.keyboard.press("a")
        expect(page.locator("#message")).to_have_text("Saved")
