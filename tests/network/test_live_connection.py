"""Pages behind a proxy that holds back streams, and through a connection that goes silent."""

import json
import re

from playwright.sync_api import expect

from tests.browser.table import PASSWORD, PHONE, at_rest, reads
from tests.network.faulty_proxies import Buffering, Forgetful
from tests.servers.browsing import Browser

IS_POLLING = "() => 'polling since' in sessionStorage"
FILL_CONNECTIONS = "() => Promise.all([1, 2, 3, 4, 5].map(() => fetch('/health', { cache: 'no-store' })))"
SLEEP = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class GameMaster:
    """Of the Epsilon demo. They reach the server with no proxy, and no browser."""

    def __init__(self, server):
        self.browser = Browser(server)
        self.browser.submit("/login", username="EVENTS", password=PASSWORD)
        self.table = re.search(r'href="(/c/\w+/)"(?:(?!</a>).)*Epsilon', self.browser.open("/"), re.DOTALL)[1]
        self.api = self.table.replace("/c/", "/api/campaigns/")

    def act(self, do, **fields):
        self.browser.send(f"{self.api}actions/{do}", fields=fields)

    def show(self, title):
        self.act("write_note", name=title, text="Par le tunnel.")
        notes = json.loads(self.browser.open(f"{self.api}entities/note"))
        self.act("show", note=next(each["id"] for each in notes if title in each.values()), everyone=True)

    def screen(self):
        return re.search(r"/tv/[\w-]+", self.browser.submit(f"{self.table}screen", change="open"))[0]


def cookies_of(server, name):
    player = Browser(server)
    player.submit(server.seat(name).removeprefix(server.url))
    return {cookie.name: cookie.value for cookie in player.cookies}


def opened(visitors, path, cookies):
    """With a clock that the test can move on. It notes the page's requests for news."""
    page, url = visitors.page(PHONE), visitors.server.url
    page.clock.install()
    page.add_init_script("performance.getEntriesByType = () => [{ redirectCount: 0 }]")  # which that clock empties
    page.context.add_cookies([{"name": name, "value": value, "url": url} for name, value in cookies.items()])
    page.streams, page.polls = [], []
    page.on("request", lambda asked: asked.resource_type == "eventsource" and page.streams.append(asked))
    page.on("request", lambda asked: "&poll=" in asked.url and page.polls.append(asked))
    page.goto(url + path)
    return page


def falls_back(page):
    page.clock.fast_forward(3000)
    page.wait_for_function(IS_POLLING)
    at_rest(page)
    page.streams.clear()
    page.polls.clear()


def test_behind_a_proxy_that_buffers_pages_poll_and_later_try_the_stream_again(server, visitors):
    gm = GameMaster(server.start("--demo"))
    cookies, screen = cookies_of(server, "Ada"), gm.screen()
    with Buffering(server) as proxy:
        falls_back(master := opened(visitors, gm.table, server.owners_cookies))
        proxy.sends_headers = True
        falls_back(ada := opened(visitors, gm.table, cookies))
        falls_back(television := opened(visitors, screen, {}))

        gm.act("say", text="Le sas claque")
        for page in (master, ada):
            reads(page, "Le sas claque")
            expect(page.locator("#offline")).to_be_hidden()
        assert len(master.polls) < 8  # one for the message, and a heartbeat's now and then
        master.close()

        ada.reload()
        at_rest(ada)
        gm.show("Le plan")
        expect(ada.locator("#shown")).to_contain_text("Le plan")
        expect(television.locator("#handout")).to_contain_text("Le plan")
        assert ada.streams == []

        proxy.holds_back = False
        with ada.expect_response(lambda reply: reply.request.resource_type == "eventsource"):
            ada.clock.set_system_time(ada.evaluate("Date.now()") / 1000 + 600)
            gm.act("say", text="La voie est libre")
        at_rest(ada)
        gm.act("say", text="Tout le monde descend")
        reads(ada, "Tout le monde descend")


def test_a_page_whose_connections_go_silent_says_so_and_catches_up(server, visitors, intercepting, shot):
    gm = GameMaster(server.start("--demo"))
    cookies, screen = cookies_of(server, "Ada"), gm.screen()
    with Forgetful(server) as proxy:
        pages = ada, television = opened(visitors, gm.table, cookies), opened(visitors, screen, {})
        for page in pages:
            at_rest(page)
            page.evaluate(FILL_CONNECTIONS)
        proxy.go_down()
        gm.act("say", text="Le sas claque")
        gm.show("Le plan")
        for page in pages:
            page.clock.fast_forward(31_000)
            expect(page.locator("#offline")).to_be_visible()
        shot(ada, "out-of-touch")

        proxy.come_back()
        for page in pages:
            page.clock.fast_forward(4000)
        reads(ada, "Le sas claque")
        expect(ada.locator("#shown")).to_contain_text("Le plan")
        expect(television.locator("#handout")).to_contain_text("Le plan")
        for page in pages:
            expect(page.locator("#offline")).to_be_hidden()
        # All but those on which a picture was asked for, which no script can give up.
        dead = [each for each in proxy.connections if each.is_stuck and each.last_request.startswith(b"GET /health")]
        assert all(each.closed.wait(45) for each in dead)
        television.close()

        # The stream lives, but what it makes the page fetch is lost.
        lost = re.compile("/table/journal|/handouts/unseen")
        ada.locator("#shown").get_by_role("button", name="Fermer").click()
        at_rest(ada)
        ada.route(lost, lambda route: route.abort())
        with ada.expect_event("requestfailed", lambda asked: asked.url.endswith("/unseen")):
            gm.show("La photo")
        ada.unroute(lost)
        reads(ada, "La photo")
        expect(ada.locator("#shown")).to_contain_text("La photo")

        # A phone sleeps for an hour, and wakes before its wi-fi.
        ada.evaluate(SLEEP, True)
        proxy.go_down()
        gm.act("say", text="Une heure passe")
        ada.clock.fast_forward(3_600_000)
        ada.evaluate(SLEEP, False)
        ada.clock.run_for(1000)
        expect(ada.locator("#offline")).to_be_visible()
        ada.clock.run_for(10_000)
        proxy.come_back()
        ada.clock.fast_forward(4000)
        reads(ada, "Une heure passe")
        expect(ada.locator("#offline")).to_be_hidden()
