"""In each tabletop game, a player rolls real dice, and the game master then corrects the roll."""

import re

from playwright.sync_api import expect

from tests.browser.table import PHONE, fits, go, point_at, seat, submit, tap, throw


def open_demo(server, visitors, game, player, **options):
    server.start("--demo")
    gm = visitors.owner(**options)
    gm.get_by_role("link", name=game).click()
    page = seat(visitors, gm, player)
    go(gm, "Table")
    with page.expect_response(re.compile("dice/real")):
        page.get_by_label("Je lance de vrais dés").check()
    return gm, page


def health(page, name):
    return expect(page.locator(".roster li", has_text=name))


def carry_out(gm, ending):
    expect(gm.locator("main")).to_contain_text(re.compile(ending))
    assert fits(gm)
    tap(gm, "Corriger et rejouer")
    gm.wait_for_url(re.compile(r"/c/\w+/(\?.*)?$"))


def test_epsilon_an_armour_that_was_wrong(dice, server, visitors, shot):
    gm, ada = open_demo(server, visitors, "Epsilon", "Ada", viewport=PHONE)
    ada.get_by_role("group", name="attaque…").get_by_label("Vigile").check()
    ada.get_by_role("button", name="Pistolet léger").click()
    dice(2, 3)
    throw(ada, (4, 5), 3)  # 11 against 9
    health(gm, "Vigile").to_contain_text("5/9")
    shot(gm, "correct-journal")

    gm.locator("#journal .post", has_text="Ada attaque").get_by_role("link", name="Corriger").click()
    shot(gm, "correct-choose")
    tap(gm, "Vigile")
    shot(gm, "correct-sheet")
    submit(gm, armour=3)
    shot(gm, "correct-preview")
    carry_out(gm, r"5 → 9")
    health(ada, "Vigile").to_contain_text("9/9")
    expect(ada.locator("#notice .undone")).to_contain_text("remplacé")
    shot(ada, "correct-player")


def test_gumshoe_a_spend_that_was_wrong(dice, server, visitors, shot):
    gm, lena = open_demo(server, visitors, "GUMSHOE", "Léna")
    lena.locator("#attack").get_by_role("radio", name="Garde").check()
    lena.locator("#attack").get_by_role("button", name=re.compile(r"^1\b")).first.click()
    dice(1)
    throw(lena, 2, 6)  # 2 + 1 against 3
    health(gm, "Garde").to_contain_text("−6/5")

    gm.locator("#journal .post").first.get_by_role("link", name="Corriger").click()
    tap(gm, "Un choix")
    shot(gm, "correct-action")
    submit(gm, spend=0)
    shot(gm, "correct-preview-desktop")
    carry_out(gm, r"−6 → 5")
    health(lena, "Garde").to_contain_text("5/5")
    shot(gm, "correct-table")


def test_cyber_a_die_that_was_misread(dice, server, visitors, shot):
    gm, ines = open_demo(server, visitors, "Cyberpunk", "Ines")
    dice(15, 10, 2)
    gm.locator("[href*='do/start_fight']").first.click()
    submit(gm)
    expect(ines.locator("#waiting")).to_contain_text("À Ines de jouer")
    point_at(ines, "O13")
    ines.locator("button[id^=attack-][id$='-pistol']").click()
    dice(6)  # the delay of the guards who hear it
    throw(ines, 12, (2, 3))
    health(gm, "Vigile").to_contain_text("8/13")

    gm.locator("#journal .post").first.get_by_role("link", name="Corriger").click()
    tap(gm, "Un dé a été mal lu")
    shot(gm, "correct-dice")
    gm.get_by_label(re.compile("2d6")).fill("2 5")
    tap(gm, "Voir le résultat")
    carry_out(gm, "8 → 6")
    health(ines, "Vigile").to_contain_text("6/13")
