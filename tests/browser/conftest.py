import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.forked import ForkedServer
from tests.browser.table import PATIENCE, Visitors

expect.set_options(timeout=PATIENCE)

# The first has no windows to draw, and is by far the quickest.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="package")
def browser():
    """It ends with this folder's tests, since Playwright's event loop would be in the way of Django's and asyncio's."""
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        pytest.skip("browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, "--disable-gpu"])


@pytest.fixture
def server(browser, tmp_path):
    server = ForkedServer(tmp_path / "data")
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
def intercepting(visitors):
    """Lets the pages opened from now on have routes, by giving them one that lasts from before their first load.

    Chromium starts to intercept a moment after a first route is added, and stops a moment after the last has gone.
    A request sent meanwhile escapes, or hangs: see https://github.com/microsoft/playwright/issues/41802.
    """
    visitors.intercepting = True


@pytest.fixture
def shot(request):
    """With `--shots FOLDER`, keeps a picture of a page for a person to look at."""
    folder = request.config.getoption("--shots")
    return lambda page, name: folder and page.screenshot(path=f"{folder}/{name}.png", full_page=True)


@pytest.fixture
def dice(server):
    """Sets the faces that the server rolls next."""
    file = server.dice

    def load(*faces):
        assert not file.exists() or not file.read_text(), "some of the last dice were not rolled"
        file.write_text(" ".join(map(str, faces)))

    load.unload = file.unlink  # from then on, the dice are fair
    return load
