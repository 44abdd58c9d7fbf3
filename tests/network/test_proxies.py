"""The table behind real Caddy and real nginx, over TLS, with the set-ups that the manual gives."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from itertools import islice
from random import Random
from secrets import token_hex

import pytest
from PIL import Image
from playwright.sync_api import expect

from paravent.web.hosting.django_settings import MAX_BODY, MAX_CAMPAIGN
from tests.browser.forked import ForkedServer
from tests.browser.table import DESKTOP, PASSWORD, at_rest, reads, tap
from tests.network.set_ups import NAME, caddy, demo_behind, nginx, until

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module", params=[caddy, nginx])
def site(request, tmp_path_factory):
    server = ForkedServer(tmp_path_factory.mktemp("server") / "data")
    with demo_behind(request.param, server, tmp_path_factory.mktemp("proxy")) as proxy:
        yield server, proxy
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def server(site):
    return site[0]


@pytest.fixture
def proxy(site):
    return site[1]


def code_of(server, name):
    return server.seat(name).rpartition("/")[2]


def seated(server, proxy, name):
    """The campaign's id, and the headers of a browser that holds the seat."""
    with proxy.asked("/api/join", JSON, json.dumps({"code": code_of(server, name)})) as response:
        cookies = {"Cookie": "; ".join(each.partition(";")[0] for each in response.headers.get_all("Set-Cookie"))}
    with proxy.asked("/", cookies) as response:
        return re.search(r'href="/c/(\w+)/"', response.read().decode())[1], cookies


def roll(proxy, campaign, cookies):
    headers, body = cookies | JSON | {"Idempotency-Key": token_hex()}, json.dumps({"fields": {"formula": "1d6"}})
    with proxy.asked(f"/api/campaigns/{campaign}/actions/roll", headers, body) as response:
        assert response.status == 200


def test_a_game_master_and_a_player_play_and_share_a_large_picture(server, proxy, visitors):
    gm = visitors.page(DESKTOP, ignore_https_errors=True)
    gm.goto(proxy.url + "/login")
    gm.fill("[name=username]", "EVENTS")
    gm.fill("[name=password]", PASSWORD)
    with gm.expect_navigation():
        tap(gm, "Se connecter")
    ada = visitors.player(server.seat("Ada"), ignore_https_errors=True)
    assert ada.url.startswith(f"{proxy.url}/c/")
    assert all(cookie["secure"] for cookie in ada.context.cookies())
    gm.goto(ada.url)
    at_rest(gm)
    tap(ada, "Électronique +2")
    reads(gm, r"Ada, Électronique\s: 2d6")

    Image.frombytes("RGB", (700, 600), Random(1).randbytes(1_260_000)).save(noise := BytesIO(), "PNG")
    assert noise.tell() > 2**20  # nginx's own limit
    gm.goto(ada.url + "handouts")
    at_rest(gm)
    gm.set_input_files("#add-files", {"name": "neige.png", "mimeType": "image/png", "buffer": noise.getvalue()})
    gm.wait_for_url("**/handouts/*")
    gm.get_by_label("Titre que verront les joueurs").fill("La neige")
    gm.locator(".recipients").get_by_label("Ada").check()
    tap(gm, "Montrer")
    expect(ada.locator("#shown").get_by_alt_text("La neige")).to_have_js_property("naturalWidth", 700)


def test_a_stream_is_not_held_back(server, proxy):
    """A page would hide that, by falling back on polls."""
    campaign, cookies = seated(server, proxy, "Bruno")
    with proxy.asked(f"/c/{campaign}/live", cookies | {"Accept-Encoding": "gzip"}) as stream:
        changes = (line for line in islice(stream, 12) if line.startswith(b"data: changed"))
        next(changes)
        roll(proxy, campaign, cookies)
        next(changes)


def test_a_long_poll_is_answered_when_something_happens(server, proxy):
    campaign, cookies = seated(server, proxy, "Bruno")

    def poll(cursor):
        with proxy.asked(f"/c/{campaign}/live?poll={cursor}", cookies) as response:
            assert response.headers["Content-Type"] == "application/json"
            return json.load(response)

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(poll, poll("")["next"])
        roll(proxy, campaign, cookies)
        assert "changed" in [event["data"] for event in waiting.result()["events"]]


def test_the_largest_map_arrives_whole(server, proxy):
    """Only once it has all the body does the server see that the form has no token."""
    campaign, cookies = seated(server, proxy, "Bruno")
    with proxy.asked(f"/c/{campaign}/map-files/map-file", cookies, bytes(60_000_000)) as response:
        assert (response.status, b"data-csrf" in response.read()) == (403, True)


def test_nginx_passes_the_largest_campaign_on_as_it_comes_so_that_a_stranger_fills_no_disk(tmp_path):
    """Caddy has no limit, and holds no body back."""
    with (
        demo_behind(nginx, ForkedServer(tmp_path / "data"), tmp_path) as proxy,
        proxy.asked("/import", {"Content-Length": MAX_CAMPAIGN + MAX_BODY}, bytes(10_000)) as response,
    ):
        assert (response.status, response.read()) == (403, b"Reconnectez-vous / Log in again")


def test_the_longest_headers_fit_both_ways(server, proxy):
    campaign, cookies = seated(server, proxy, "Bruno")
    with proxy.asked(f"/c/{campaign}/", cookies | {"Pieces-Held": " ".join(["zzzzzzzz"] * 1_001)}) as response:
        assert (response.status, response.headers["Content-Type"]) == (200, "application/vnd.paravent.pieces+json")
    assert proxy.status(f"/c/{campaign}/search?search={'a' * 9_000}") == 302  # a cookie remembers the address


def test_a_visitor_cannot_claim_another_address(proxy):
    def guess(number, source):
        claims = dict.fromkeys(["X-Forwarded-For", "X-Real-IP", "CF-Connecting-IP"], f"192.0.2.{number}")
        return proxy.status(f"/join/AB{number:08}", claims | {"Forwarded": f"for=192.0.2.{number}"}, source)

    assert [guess(number, "127.0.0.3") for number in range(21)] == [404] * 20 + [429]
    assert guess(21, "127.0.0.4") == 404


@pytest.mark.parametrize("command_of", [caddy, nginx])
def test_no_code_is_logged_even_while_the_server_is_down(command_of, tmp_path):
    server, code = ForkedServer(tmp_path / "data"), "SECRET2345"
    paths = [f"/{first}/{code}" for first in ("join", "start", "invitation", "tv", "p", "c/../join", "%6Aoin")]
    paths += [f"/tv/{code}/live", f"/login?next=/join/{code}", f"/c/x/extranet/scan?code={code}"]
    with demo_behind(command_of, server, tmp_path) as proxy:
        referer = {"Referer": f"{proxy.url}/join/{code}"}
        assert max(proxy.status(path, referer) for path in paths) < 500
        if command_of is nginx:
            with closing(HTTPConnection("127.0.0.1", proxy.plain_port)) as plain:
                plain.request("GET", paths[0], headers={"Host": NAME})
                assert plain.getresponse().headers["Location"] == f"https://{NAME}/join/{code}"
        server.stop()
        assert {proxy.status(path, referer) for path in paths} == {502}
        until(lambda: len(re.findall(r'" 502 |"status":502', proxy.logs())) == len(paths))
        assert code not in proxy.logs()
