import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.table import Server, Visitors

expect.set_options(timeout=15_000)

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def server(browser, tmp_path):
    server = Server(tmp_path / "data")
    yield server
    server.stop()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def visitors(browser, server):
    visitors = Visitors(browser, server)
    yield visitors
    visitors.close()
    assert visitors.faults == []


@pytest.fixture
def shot(request):
    """With `--shots FOLDER`, keeps a picture of a page for a person to look at."""
    folder = request.config.getoption("--shots")
    return lambda page, name: folder and page.screenshot(path=f"{folder}/{name}.png", full_page=True)
