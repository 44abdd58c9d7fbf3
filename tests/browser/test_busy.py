"""A busy server's 503 is honoured without alarm, and nothing is lost."""

import pytest
from playwright.sync_api import expect
from starlette.requests import HTTPConnection

from paravent.web.server.busy import busy
from tests.browser.table import at_rest, fits
from tests.browser.test_extranet import press, tab, told

pytestmark = pytest.mark.usefixtures("intercepting")

NOTE_THE_BAND = """() => new MutationObserver(() => { window.bandSeen ||= !offline.hidden; })
    .observe(offline, { attributes: true })"""


class Busy:
    """Gives the server's own answer to the chosen method, with a shorter wait."""

    def __init__(self, page):
        self.method = None
        page.route(lambda url: "/bank" in url or "/do/" in url, self._answer)

    def _answer(self, route):
        request = route.request
        if request.method != self.method:
            return route.fallback()
        headers = [(name.encode(), value.encode()) for name, value in request.headers.items()]
        reply = busy(HTTPConnection({"type": "http", "path": "/c/", "headers": headers}))
        body = reply.body.replace(b'data-retry-after="2"', b'data-retry-after="0.5"')
        return route.fulfill(status=503, body=body, content_type=reply.media_type, headers={"Retry-After": "0.1"})


def test_what_is_turned_away_comes_by_itself_but_for_an_action(server, visitors, shot):
    nyx = visitors.player(server.start("--demo").seat("Nyx"))
    turned_away = Busy(nyx)
    turned_away.method = "GET"
    tab(nyx, "Banque")
    expect(nyx.get_by_role("status")).to_contain_text("se rechargera toute seule")
    turned_away.method = None
    nyx.get_by_label("À", exact=True).select_option(label="Rex")
    nyx.get_by_label("Montant").fill("17")
    at_rest(nyx)
    nyx.evaluate(NOTE_THE_BAND)

    turned_away.method = "POST"
    press(nyx, "Payer")
    told(nyx, "très sollicité, et rien n’a été fait")
    shot(nyx, "turned-away")

    turned_away.method = None
    press(nyx, "Payer")
    expect(nyx.locator("main").get_by_text("−17")).to_have_count(1)

    turned_away.method = "GET"
    with nyx.expect_response(lambda reply: reply.status == 503):
        nyx.evaluate("htmx.trigger(document.body, 'changed')")
    with nyx.expect_response(lambda reply: reply.status == 503):
        pass  # its retry
    with nyx.expect_response(lambda reply: reply.status == 200 and "/bank" in reply.url):
        turned_away.method = None
    assert not nyx.evaluate("window.bandSeen")
    assert fits(nyx)
