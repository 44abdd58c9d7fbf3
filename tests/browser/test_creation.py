"""What the scripts do while a character is made: quick taps, the live count, and a table that follows."""

from playwright.sync_api import expect

from tests.browser.axe import faults_within
from tests.browser.table import at_rest, fits, go, new_campaign, tap


def onward(page, button, title):
    tap(page.locator("#form"), button)
    expect(page.locator("h1")).to_have_text(title)


def test_an_agent_is_made_with_a_thumb_and_played_at_once(server, visitors, shot):
    server.start("--demo")
    gm = visitors.owner()
    table = new_campaign(gm, "gumshoe")
    gm.goto(table + "seats/new")
    gm.fill("[name=name]", "Zoé")
    tap(gm, "Enregistrer")
    zoe = visitors.player(gm.locator(".seat", has_text="Zoé").locator("[data-copy]").get_attribute("data-copy"))
    go(gm, "Table")
    shot(zoe, "creation-table")
    tap(zoe, "Créer mon personnage")
    zoe.fill("[name=name]", "Iris")
    shot(zoe, "creation-identity")
    onward(zoe, "Suivant", "Portrait")
    shot(zoe, "creation-portrait")
    onward(zoe, "Suivant", "Compétences générales")
    zoe.locator(".rated", has_text="Athlétisme").get_by_role("button", name="Plus").click(click_count=4)
    zoe.locator(".rated", has_text="Santé").get_by_role("button", name="Moins").click()
    expect(zoe.locator("#count")).to_contain_text("4 / 60")
    expect(zoe.locator("#count")).to_be_in_viewport(ratio=1)
    assert fits(zoe)
    shot(zoe, "creation-general")
    assert faults_within(zoe, "main") == []
    onward(zoe, "Suivant", "Compétences d’investigation")
    shot(zoe, "creation-investigative")
    onward(zoe, "Suivant", "Équipement")
    for weapon in ("knife", "rifle"):
        zoe.locator("[name=gear]").last.select_option(weapon)
    zoe.reload()
    at_rest(zoe)
    assert [each.input_value() for each in zoe.locator("[name=gear]").all()] == ["knife", "rifle", ""]
    shot(zoe, "creation-equipment")
    onward(zoe, "Relire", "Iris")
    shot(zoe, "creation-review")
    tap(zoe, "Envoyer au MJ")
    expect(zoe.locator("#own-draft")).to_contain_text("attend la réponse")
    expect(gm.locator("#drafts")).to_be_visible()
    shot(gm, "creation-waiting")
    tap(gm.locator("#drafts"), "Lire")
    expect(gm.locator(".budgets")).to_contain_text("4 / 60")
    shot(gm, "creation-reading")
    with zoe.expect_navigation():
        tap(gm, "Accepter le personnage")
    expect(zoe.locator("#stage")).to_contain_text("Iris")
