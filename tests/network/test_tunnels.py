"""A real server with stand-ins for the tunnels. The tests send what a tunnel would, to the port that it was given."""

import os
import re
import sys
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.table import PASSWORD, PHONE, Server, fits, tap
from tests.servers.browsing import Browser
from tests.tunnels.installed import LASTING, QUICK, StandIns, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are watched through /proc")


@pytest.fixture
def stand_ins(tmp_path):
    installed = StandIns(tmp_path / "bin")
    yield installed
    installed.let("die")


@pytest.fixture
def server(tmp_path, stand_ins):
    server = Server(tmp_path / "data", os.environ | {"PATH": str(stand_ins.folder)})
    yield server
    server.stop()
    assert "Traceback" not in server.log.read_text()


class Visitor:
    def __init__(self, target, origin, **headers):
        self.target, self.cookies = urlsplit(target).netloc, SimpleCookie()
        self.headers = {"Host": urlsplit(origin).netloc, "Origin": origin}
        self.headers |= {name.replace("_", "-"): value for name, value in headers.items()}

    def ask(self, path, **fields):
        headers = self.headers | {
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": next((each.value for name, each in self.cookies.items() if "csrf" in name), ""),
        }
        connection = HTTPConnection(self.target)
        connection.request("POST" if fields else "GET", path, urlencode(fields) or None, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return response

    def log_in(self):
        self.ask("/login")
        return self.ask("/login", username="EVENTS", password=PASSWORD).status


def test_requests_through_a_tunnel_and_round_it_then_a_kill(server, stand_ins):
    Browser(server.start()).submit(
        urlsplit(server.link("/start/")).path, username="EVENTS", password1=PASSWORD, password2=PASSWORD
    )
    server.stop()
    server.start("--recover")
    owner = Visitor(server.url, server.url)
    assert owner.log_in() == 302
    stand_ins.play("stubborn")
    owner.ask("/remote", start="cloudflared")
    until(lambda: QUICK in owner.ask("/remote").text)
    target = stand_ins.starts[0]["arguments"][-1]

    afar = Visitor(target, QUICK, CF_Connecting_IP="203.0.113.1", X_Forwarded_Proto="https")
    assert afar.log_in() == 302
    assert {bool(each["secure"]) for each in afar.cookies.values()} == {True}
    assert not any(each["secure"] for each in owner.cookies.values())
    assert afar.ask("/remote", start="tailscale").status == 403
    recovery = urlsplit(server.link("/start/")).path
    assert (afar.ask(recovery).status, owner.ask(recovery).status) == (404, 200)
    afar.headers["Origin"] = "https://other.trycloudflare.com"
    assert afar.ask("/remote", stop="1").status == 403
    assert Visitor(target, QUICK, X_Forwarded_Proto="http").ask("/login").headers["Location"] == f"{QUICK}/login"
    assert Visitor(target, server.url).ask("/").status == 503

    def guess(port, address, forwarded="198.51.100.1"):
        return Visitor(port, QUICK, CF_Connecting_IP=address, X_Forwarded_For=forwarded).ask("/join/AAAAAAAAAA").status

    assert [guess(target, "203.0.113.2", f"198.51.100.{each}") for each in range(21)][-2:] == [404, 429]
    assert guess(target, "203.0.113.3") == 404
    assert [guess(server.url, f"203.0.113.{each}") for each in range(21)][-2:] == [404, 429]

    server.stop()
    until(lambda: not stand_ins.are_running())
    server.start()
    assert "Ouvrir avec Cloudflare" in owner.ask("/remote").text
    assert Visitor(server.url, QUICK).ask("/").status == 400
    assert len(stand_ins.starts) == 1


def test_the_owner_opens_a_tunnel_from_the_home_page_and_sees_it_die(server, visitors, stand_ins, shot):
    server.start()
    owner = visitors.owner(PHONE)
    tap(owner, "Jouer à distance")
    expect(owner.locator("#tunnel")).to_contain_text("Ce que verra quiconque")
    assert fits(owner)
    shot(owner, "remote")
    tap(owner, "Ouvrir avec Tailscale")
    expect(owner.locator("#public-address")).to_have_text(LASTING)
    assert fits(owner)
    shot(owner, "remote-open")
    stand_ins.let("die")
    expect(owner.locator("#tunnel .errorlist")).to_contain_text(re.compile("Le tunnel s’est arrêté"))
    expect(owner.locator("#public-address")).to_have_count(0)
    shot(owner, "remote-lost")
