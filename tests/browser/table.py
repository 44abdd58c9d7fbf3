"""A real server, and people who come to it with browsers of their own."""

import re
import socket
import subprocess
import sys
import weakref
from pathlib import Path

import pytest
from playwright.sync_api import expect

from paravent.maps.squares import Square

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}
PATIENCE = 45_000  # milliseconds, which only a failing test waits out
PASSWORD = "trois dés pipés"
MIDDLE_OF = """async ([x, y]) => {
    await document.fonts.ready;
    const map = document.querySelector("#map");
    map.scrollIntoView({ block: "center" });
    map.mapView.lookAt([x, y], { animate: false });
    return { ...map.mapView.onScreen([x, y]) };
}"""


class Server:
    def __init__(self, folder, environment=None, program=None):
        self.program = program or Path(sys.executable).with_name("paravent")
        self.folder, self.log, self.environment = folder, folder.with_suffix(".log"), environment
        self.port, self.process, self.links = 0, None, []
        self.owners_cookies = None  # if its data came with an owner
        self._reservation = None
        self.log.touch()

    def start(self, *options):
        self._reserve_port()
        self.links, self.lines = [], []
        for line in self._launch(["serve", "--data", str(self.folder), "--port", str(self.port), *options]):
            self.lines.append(line)
            self.links += re.findall(r"https?://\S+", line)
            if "Ctrl+C" in line:
                self.url = self.links[-1]
                return self
        raise AssertionError(self.log.read_text())

    def _reserve_port(self):
        """Between a stop and a restart, the system would be free to give it to another test."""
        if not self._reservation:
            self._reservation = socket.socket()
            weakref.finalize(self, self._reservation.close)
            self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._reservation.bind(("127.0.0.1", self.port))
            self.port = self._reservation.getsockname()[1]

    def _launch(self, arguments):
        """Gives what it prints."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.program, *arguments], stdout=subprocess.PIPE, stderr=log, errors="replace", env=self.environment
            )
        return self.process.stdout

    def _reap(self):
        self.process.communicate()

    def stop(self):
        if self.process:
            self.process.kill()
            self._reap()
            self.process = None

    def seat(self, name):
        """The link that a demo prints for this character."""
        return next(re.search(r"https?://\S+", line)[0] for line in self.lines if name in line)

    def link(self, part):
        return next(link for link in self.links if part in link)


class Visitors:
    """Notes every script error, breach of the content policy, and request to another host."""

    def __init__(self, browser, server):
        self.browser, self.server, self.faults, self.contexts = browser, server, [], []
        self.intercepting = False

    def page(self, viewport=PHONE, reduced_motion="reduce", **options):
        context = self.browser.new_context(viewport=viewport, reduced_motion=reduced_motion, **options)
        context.set_default_timeout(PATIENCE)
        self.contexts.append(context)
        context.add_init_script(path=Path(__file__).with_name("patience.js"))
        if self.intercepting:
            context.route("**/never-asked", lambda route: route.abort())
        page = context.new_page()
        if not self.intercepting:
            context.route = page.route = lambda *_, **__: pytest.fail("routes need the `intercepting` fixture")
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(self.server.url) or self.faults.append(asked.url))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def returning(self, cookies, path="/", viewport=PHONE, **options):
        page = self.page(viewport, **options)
        page.context.add_cookies([{"name": name, "value": cookies[name], "url": self.server.url} for name in cookies])
        page.goto(self.server.url + path)
        return page

    def owner(self, viewport=DESKTOP, **options):
        if self.server.owners_cookies:
            return self.returning(self.server.owners_cookies, "/", viewport, **options)
        page = self.page(viewport, **options)
        page.goto(self.server.link("/start/"))
        page.fill("[name=username]", "EVENTS")
        page.fill("[name=password1]", PASSWORD)
        page.fill("[name=password2]", PASSWORD)
        with page.expect_navigation():
            tap(page, "Enregistrer")
        return page

    def player(self, link, viewport=PHONE, **options):
        page = self.page(viewport, **options)
        page.goto(link)
        with page.expect_navigation():
            tap(page, "Rejoindre en tant qu")
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def tap(scope, name):
    scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name)).first.click()


def at_rest(page):
    """For what Playwright does without waiting: the mouse, the keyboard, a script, a count."""
    page.wait_for_load_state()
    expect(page.locator("html[aria-disabled], html[data-connecting], .htmx-request")).to_have_count(0)


def links(page, selector):
    page.wait_for_load_state()
    return page.locator(selector).evaluate_all("found => found.map(link => link.href)")


def fits(page):
    page.wait_for_load_state()
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def throw(page, *faces):
    for face in faces:
        dice = face if isinstance(face, tuple) else (face,)
        *first, last = (page.locator(f"[name=face{index}][value='{each}']") for index, each in enumerate(dice))
        for each in first:
            each.check()
        last.wait_for()
        in_place = page.locator("dialog #dice-pad").count()
        with page.expect_response(re.compile("/dice$")) if in_place else page.expect_navigation():
            last.click()
        expect(page.locator("html[aria-disabled]")).to_have_count(0)


def middle_of(page, square):
    """Brings it into sight."""
    expect(page.locator("#map:not([aria-busy])")).to_be_visible()
    at_rest(page)
    return page.evaluate(MIDDLE_OF, list(Square.named(square).centre))


def point_at(page, square):
    page.mouse.click(**middle_of(page, square))
    at_rest(page)


def go(page, tab):
    page.locator(".tabs").get_by_role("link", name=tab, exact=True).click()


def submit(page, **chosen):
    for name, value in chosen.items():
        field = page.locator(f"#form [name={name}]")
        field.fill(str(value)) if isinstance(value, int) else field.select_option(value)
    with page.expect_navigation():
        page.locator("#form button.primary").click()


def unfold(page, name):
    details = page.locator("details", has=page.locator("summary", has_text=name)).last
    details.wait_for()
    at_rest(page)
    while not details.evaluate("details => { details.open = true; return details.isConnected; }"):
        pass  # a live update replaced it between the finding and the opening
    return details


def reads(page, words):
    expect(page.locator("#journal")).to_contain_text(re.compile(words))


def seat(visitors, gm, name):
    go(gm, "Joueurs")
    card = gm.locator(".seat", has=gm.get_by_role("heading", name=name))
    link = card.locator("[data-copy]").get_attribute("data-copy")
    tap(card, "Modifier")
    gm.get_by_label("Peut saisir de vrais dés").check()
    tap(gm, "Enregistrer")
    return visitors.player(link)


def new_campaign(gm, game, name="Première soirée"):
    """Gives the address of its table."""
    gm.locator(".brand").click()
    tap(gm, "Nouvelle campagne")
    gm.get_by_label("Nom de la campagne").fill(name)
    gm.select_option("[name=system]", game)
    tap(gm, "Enregistrer")
    gm.wait_for_url("**/c/**")
    return gm.url


def invite(gm, player, *characters):
    """Gives the player's link."""
    go(gm, "Joueurs")
    tap(gm, "Inviter un joueur")
    gm.get_by_label("Nom ou pseudo").fill(player)
    for character in characters:
        gm.get_by_label(character).check()
    tap(gm, "Enregistrer")
    card = gm.locator(".seat", has=gm.get_by_role("heading", name=player))
    return card.locator("[data-copy]").get_attribute("data-copy")
