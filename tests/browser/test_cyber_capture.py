"""A prisoner is taken from a phone."""

import re

from playwright.sync_api import expect

from tests.browser.remote import Remote
from tests.browser.table import fits, go, point_at, reads
from tests.browser.test_first_screen import SMALL, in_sight
from tests.small_lab import move_to_small_lab


def tap_on_card(page, do):
    page.evaluate("scrollTo(0, 0)")
    in_sight(page, f"#grapple [id^=in-grapple-{do}], #grapple [id^={do}]").click()


def end_turn(page):
    tap_on_card(page, "end_turn")
    expect(page.locator(".order [aria-current=step]")).to_contain_text("Vigile")


def test_a_guard_is_subdued_and_captured_without_a_shot(dice, server, visitors, shot):
    server.start("--demo")
    gm = visitors.owner()
    gm.get_by_role("link", name="Cyberpunk").click()
    remote = Remote(gm)
    move_to_small_lab(remote)
    ines, guard = remote.id("Ines"), remote.id("Vigile")
    remote.act("place", target=ines, at="H5")
    dice(20, 1)
    remote.act("start_fight", fighters=[ines, guard])
    table = gm.url
    go(gm, "Joueurs")
    card = gm.locator(".seat", has=gm.get_by_role("heading", name="Ines"))
    phone = visitors.player(card.locator("[data-copy]").get_attribute("data-copy"), SMALL)

    point_at(phone, "I5")
    phone.locator("#special-fold").check()
    dice(15, 15, 5, 2)
    phone.locator("button[id^=grapple-]").click()
    expect(phone.locator("#grapple")).to_contain_text("Ines tient Vigile")
    expect(phone.locator("#map [data-at='I5']")).to_have_count(2)
    end_turn(phone)

    gm.goto(table)
    expect(gm.locator("[id^=in-grapple-escape]").first).to_contain_text(re.compile(r"34\s%"))  # +0 against +3
    shot(gm, "grapple-gm")
    gm.close()
    dice(3, 15)
    remote.act("escape", actor=guard)
    remote.act("end_turn", actor=guard)

    expect(phone.locator("[id^=in-grapple-pin]")).to_contain_text(re.compile(r"66\s%"))
    shot(phone, "grapple-phone")
    dice(15, 5)
    tap_on_card(phone, "pin")
    expect(phone.locator("#grapple")).to_contain_text("Ines immobilise Vigile")
    end_turn(phone)
    remote.act("end_turn", actor=guard)

    tap_on_card(phone, "handcuff")
    expect(phone.locator("#grapple")).to_have_count(0)
    expect(phone.locator("#cast")).to_contain_text("captif menotté")
    reads(phone, "Ines menotte Vigile")
    expect(phone.locator(".card.fight")).to_have_count(0)
    expect(phone.locator("#map [data-at='I5']")).to_have_count(1)
    shot(phone, "grapple-done")
    assert fits(phone)
