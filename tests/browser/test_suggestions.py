"""The suggested figures follow the form, and leave alone what was typed."""

from playwright.sync_api import expect

from tests.browser.table import PHONE, fits, new_campaign, tap


def test_blank_figures_follow_the_form_and_a_typed_one_stays(server, visitors, shot):
    server.start()
    gm = visitors.owner(PHONE)
    gm.goto(new_campaign(gm, "cyber") + "sheets/new/character")
    ac, ranged = (gm.locator(f"[name={name}]") for name in ("ac", "ranged"))
    gm.fill("[name=name]", "Nour")
    ranged.fill("9")
    gm.fill("[name=dexterity]", "16")
    gm.select_option("[name=armour]", "light_vest")
    expect(ac).to_have_attribute("placeholder", "16")
    expect(gm.locator(".figure", has=ac)).to_contain_text("10 + armure 3 + Dextérité 3 = 16")
    expect(ranged).to_have_value("9")
    assert fits(gm)
    tap(gm.locator(".figure", has=ranged), "Suivre la suggestion")
    expect(ranged).to_have_value("")
    expect(ranged).to_have_attribute("placeholder", "3")
    shot(gm, "suggestions")
