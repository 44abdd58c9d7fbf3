"""A game master asks how a fight will go, and a player what to spend."""

import re

from playwright.sync_api import expect

from tests.browser.table import PHONE, fits, submit, tap

WORKED_OUT = 90_000  # milliseconds: the process that works odds out gives way to all else on a busy machine


def test_odds_what_if_stop_and_advice(server, visitors, shot):
    server.start("--demo")
    gm = visitors.owner()
    gm.locator("a", has_text="Epsilon").first.click()
    tap(gm, "Quelles chances")
    expect(gm.locator(".answer")).to_contain_text("Calcul exact", timeout=WORKED_OUT)
    gm.get_by_text("Et si…").click()
    gm.get_by_label("Un de plus, comme").select_option(label="Vigile")
    expect(gm.locator(".answer").first).to_contain_text(
        re.compile("au lieu de.*Vigile 2", re.DOTALL), timeout=WORKED_OUT
    )
    gm.get_by_label("Un de plus, comme").select_option("")
    expect(gm.locator(".answer")).to_have_count(1)
    gm.get_by_label("Réarmer").select_option(label="Ada")
    expect(gm.get_by_text("et avec quoi")).to_be_visible()
    gm.get_by_label("avec", exact=True).select_option(label="Taser")
    expect(gm.get_by_role("heading", name="Réarmer Ada avec Taser")).to_be_visible()
    gm.reload()
    expect(gm.get_by_role("heading", name="Réarmer Ada avec Taser")).to_be_visible()
    gm.get_by_label("Réarmer").select_option(label="Vigile")
    expect(gm.get_by_role("heading", name="Réarmer Vigile avec Taser")).to_be_visible()
    gm.goto(server.url)
    gm.go_back()
    expect(gm.get_by_role("heading", name="Réarmer Vigile avec Taser")).to_be_visible()
    expect(gm.get_by_label("Réarmer").locator("option:checked")).to_have_text("Vigile")
    shot(gm, "odds")
    gm.set_viewport_size(PHONE)
    assert fits(gm)
    shot(gm, "odds-phone")

    gm.goto(server.url)
    gm.locator("a", has_text="Cyberpunk").first.click()
    tap(gm, "Lancer un combat")
    tap(gm, "Quelles chances")
    expect(gm.locator(".answer")).to_contain_text("Simulé", timeout=WORKED_OUT)
    shot(gm, "odds-running")
    # The answer around it is redrawn every 400 ms, which may fall between the press and the release of a mouse.
    gm.get_by_role("button", name="Arrêter").dispatch_event("click")
    expect(gm.locator(".answer")).to_contain_text(re.compile("Calcul arrêté.*près"))

    gm.goto(server.url)
    gm.locator("a", has_text="Espionnage").first.click()
    gm.goto(f"{gm.url}do/start_chase")
    submit(gm, runner="Max", pursuer="Lieutenant")
    runner = visitors.player(server.seat("Max"))
    runner.get_by_text("Que vaut chaque dépense").click()
    expect(runner.locator(".advice")).to_contain_text("★", timeout=WORKED_OUT)
    shot(runner, "advice")
