"""A dying teammate, on a phone and on the game master's screen."""

from playwright.sync_api import expect

from tests.browser.table import PHONE, fits, go, point_at, tap


def set_on_sheet(gm, name, field, value):
    go(gm, "Fiches")
    gm.get_by_role("link", name=name).first.click()
    tap(gm, "Modifier")
    gm.locator(f"[name='{field}']").fill(str(value))
    with gm.expect_navigation():
        tap(gm, "Enregistrer")


def test_a_dying_runner_is_named_before_a_clinic_and_helped_before_being_shot(server, visitors, shot):
    server.start("--demo")
    gm = visitors.owner()
    gm.get_by_role("link", name="Cyberpunk").click()
    gm.wait_for_url("**/c/**")
    table = gm.url
    set_on_sheet(gm, "Kader", "hp", -9)
    go(gm, "Casse")
    expect(gm.locator("#wait-1-hour")).to_contain_text("Kader peut en mourir")
    shot(gm, "fallen-heist")

    gm.set_viewport_size(PHONE)
    gm.goto(f"{table}do/clinic")
    gm.get_by_role("checkbox", name="Ines").check()
    gm.select_option("[name=clinic]", "doctor")
    expect(gm.locator("#form .peril")).to_be_visible()
    shot(gm, "fallen-clinic")

    gm.goto(f"{table}do/start_fight")
    expect(gm.get_by_role("checkbox", name="Kader").first).to_be_checked()

    ines = visitors.player(server.seat("Ines"))
    point_at(ines, "C14")
    expect(ines.locator("#aid")).to_contain_text("Stabiliser Kader")
    expect(ines.locator("[id^=attack-]").first).to_be_hidden()
    shot(ines, "fallen-ally")
    ines.get_by_text("Attaquer Kader").click()
    expect(ines.locator("[id^=attack-]").first).to_be_visible()
    assert fits(ines)
    shot(ines, "fallen-ally-unfolded")
