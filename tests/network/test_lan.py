"""`--lan`, between a laptop and a phone that each have a network namespace and a browser of their own."""

import shutil
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect

from tests.browser.conftest import BROWSERS, QUIET
from tests.browser.forked import ForkedServer
from tests.browser.table import Visitors, go, invite, new_campaign, reads, tap
from tests.network.namespaces import Machine, wired
from tests.network.set_ups import program

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"


@pytest.fixture
def machines(tmp_path):
    with wired(Machine(LAPTOP, tmp_path), Machine(PHONE, tmp_path)) as machines:
        yield machines


@pytest.fixture
def server(machines, tmp_path):
    server = ForkedServer(tmp_path / "data")
    server.prepare = machines[0].move_here
    yield server
    server.stop()
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def visitors_on(browser, machines):
    with ExitStack() as stack:

        def visitors_on(machine, server):
            chromium = machine.launcher(next(filter(None, map(shutil.which, BROWSERS))))
            its_own = browser.browser_type.launch(executable_path=chromium, args=[*QUIET, "--disable-gpu"])
            stack.callback(its_own.close)
            return Visitors(its_own, server)

        yield visitors_on


def scanned(card, picture):
    card.locator(".qr").screenshot(path=picture)
    command = [program("zbarimg"), "--quiet", "--raw", "--nodbus", picture]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def test_a_phone_joins_by_the_qr_code_with_lan_and_cannot_connect_without(machines, server, visitors_on, tmp_path):
    origin = f"http://{LAPTOP}:{server.start('--lan').port}"
    assert origin in server.links
    laptop, phone = visitors_on(machines[0], server), visitors_on(machines[1], SimpleNamespace(url=origin))
    gm = laptop.owner()
    new_campaign(gm, "epsilon")
    link = invite(gm, "Zoé")
    assert link.startswith(f"{origin}/join/")
    assert scanned(gm.locator(".seat", has=gm.get_by_role("heading", name="Zoé")), tmp_path / "seat.png") == link
    with gm.expect_navigation():
        tap(gm, "Créer le lien")
    invitation = scanned(gm.locator("#table-link"), tmp_path / "table.png")
    assert invitation == gm.locator("#table-link [data-copy]").get_attribute("data-copy")
    go(gm, "Table")

    newcomer = phone.page()
    newcomer.goto(invitation)
    expect(newcomer.get_by_label("Votre nom ou pseudo")).to_be_visible()
    zoe = phone.player(link)
    gm.get_by_label("Message").fill("Bienvenue à bord")
    tap(gm, "Envoyer")
    reads(zoe, "Bienvenue à bord")
    table = gm.url
    laptop.close()
    phone.close()

    server.stop()
    server.start()
    assert laptop.page().goto(table).ok
    with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):  # so the laptop itself is still within reach
        phone.page().goto(link)
    assert laptop.faults + phone.faults == []
