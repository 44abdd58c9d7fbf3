"""What only a browser does: keys, the command box, searching a drop-down list, and fitting a sheet on paper."""

import re

from playwright.sync_api import expect

from tests.browser.axe import faults_within
from tests.browser.table import at_rest, tap


def test_a_game_master_works_from_the_keyboard_and_prints_a_sheet_that_is_too_full(server, visitors):
    server.start("--demo")
    gm = visitors.owner()
    tap(gm, "Epsilon")
    gm.wait_for_url("**/c/**")
    table = gm.url
    at_rest(gm)

    gm.keyboard.press("Control+k")
    gm.keyboard.type("BRÛNO\n")
    gm.wait_for_url("**/sheets/*")
    sheet = gm.url
    tap(gm, "Modifier")
    search = gm.get_by_role("combobox", name="Chercher dans la liste")
    search.fill("ARBALETE")
    tap(gm, "Enregistrer")
    expect(gm.locator(".picker")).to_contain_text("Touchez un résultat")
    search.press("Enter")
    for name in ("notes", "belongings"):
        gm.fill(f"[name={name}]", "Une ligne.\n" * 300)
    tap(gm, "Enregistrer")
    expect(gm.locator("[data-field=gear]")).to_contain_text("Arbalète")

    gm.goto(f"{sheet}/print")
    expect(gm.locator("#was-cut")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", gm.pdf(prefer_css_page_size=True))) == 2

    # AZERTY types an ampersand with the key of the 1.
    gm.locator("body").dispatch_event("keydown", {"key": "&", "code": "Digit1"})
    gm.wait_for_url(table)
    at_rest(gm)
    gm.keyboard.type("z \n")  # any other key calls it off
    gm.keyboard.type("mz1")
    expect(gm.locator("#say-words")).to_have_value("z1")
    assert "Arbalète" in gm.request.get(sheet).text()
    gm.locator("#say-words").blur()
    gm.keyboard.type("z")
    with gm.expect_response("**/do/undo"):
        gm.keyboard.press("Enter")
    assert "Arbalète" not in gm.request.get(sheet).text()

    gm.goto(f"{table}library")
    assert faults_within(gm, "main") == []
    gm.keyboard.press("Control+k")
    gm.get_by_role("dialog").get_by_role("option").first.wait_for()
    assert faults_within(gm, "dialog.keyboard") == []
