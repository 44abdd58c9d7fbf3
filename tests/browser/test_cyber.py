"""A heist, played from two phones and the game master's screen, with real dice so that each result is known."""

import re

from playwright.sync_api import expect

from tests.browser.remote import Remote
from tests.browser.table import at_rest, fits, go, point_at, reads, seat, submit, throw
from tests.small_lab import move_to_small_lab


def press(page, start):
    """A button goes by the action that it sends, and its fields."""
    page.locator(f"button[id^='{start}']").first.click()


def fill_in(gm, do, **chosen):
    gm.locator(f"[href*='do/{do}']").first.click()
    submit(gm, **chosen)


def on_several(gm, who, do, **chosen):
    go(gm, "Casse")
    gm.get_by_role("checkbox", name=who).check()
    gm.locator(f"[formaction*='do/{do}']").click()
    submit(gm, **chosen)


def token(page, square):
    return expect(page.locator(f"#map [data-at='{square}']"))


def recon(gm, ines):
    """The contact has already given one advantage. Ines has +9 against 20."""
    go(ines, "Casse")
    expect(ines.locator("[id^=gather_information]")).to_contain_text(re.compile(r"50\s%"))
    press(ines, "gather_information")
    throw(ines, 11)
    for left, advantage in ((1, "door"), (0, "initiative")):
        go(ines, "Casse")
        press(ines, f"pick_advantage-{advantage}")
        expect(ines.locator("[id^=pick_advantage-door]")).to_have_count(left)


def doubt_and_bluff(gm, ines, dice):
    go(gm, "Casse")
    gm.locator("[href*='do/signal']").click()
    gm.locator("[name=masked]").check()
    submit(gm)
    expect(gm.locator(".site")).to_contain_text("Doute")
    expect(ines.locator(".site")).to_contain_text("radio")
    expect(ines.locator(".site")).not_to_contain_text(re.compile("Doute|round"))
    # The guard's 10 + 2, against her 2 + 10.
    dice(10)
    press(ines, "bluff")
    throw(ines, 2)
    expect(gm.locator(".site")).to_contain_text("Calme")


def a_shot(gm, ines, kader, dice):
    go(gm, "Table")
    go(ines, "Table")
    token(gm, "M8").to_have_count(1)
    assert "Cheffe" not in ines.content()
    fill_in(gm, "start_fight")
    throw(gm, 15, 10, 2)
    expect(ines.locator("#waiting")).to_contain_text("À Ines de jouer")

    # +7 against 14, less 1 for being flat-footed: 6 or more.
    point_at(gm, "I5")
    for part in ("#map", ".weapons", "#journal"):
        expect(gm.locator(part)).to_be_in_viewport()
    point_at(ines, "I5")
    pistol = ines.locator("button[id^=attack-][id$='-pistol']")
    expect(pistol).to_contain_text(re.compile(r"75\s%\sde toucher.*de blessure grave.*d’abattre"))
    expect(pistol).to_be_in_viewport()
    assert fits(ines)
    pistol.click()
    # It misses, but is heard, and the guards need 6 rounds.
    dice(6)
    throw(ines, 5)
    expect(kader.locator("#site-state")).to_have_text("Alerte")
    press(ines, "end_turn")


def an_emp_and_a_serious_wound(gm, ines, kader, dice):
    on_several(gm, "Vigile", "emp")
    throw(gm, 4)
    guard = expect(kader.locator(".roster li", has_text="Vigile"))
    guard.to_contain_text("aveugl")

    # Blind, he is hit on 14 − 1 − 2. Kader has +7 and 1 for his linked eyes.
    at_rest(kader)
    kader.locator("#map").focus()
    for _ in range(5):
        with kader.expect_response(re.compile("table/stage.*square=[E-I]5")):
            kader.keyboard.press("ArrowRight")
    gun = kader.locator("button[id^=attack-][id$='-submachine_gun']")
    expect(gun).to_contain_text(re.compile(r"90\s%\sde toucher"))
    # 12 reaches his threshold, and 11 + 3 fails the save: from 13 to −1.
    gun.click()
    dice(11)
    throw(kader, 3, (6, 6))
    guard.to_contain_text("−1/13")


def real_dice(page, wanted):
    go(page, "Table")
    with page.expect_response(re.compile("dice/real")):
        page.get_by_label("Je lance de vrais dés").set_checked(wanted)


def lockdown_and_withdrawal(gm, ines, kader, dice):
    """The guards come after 6 rounds, and the lockdown after 10 at the latest."""
    real_dice(gm, False)
    go(gm, "Casse")
    gm.locator("[href*='do/wait']").first.click()
    gm.fill("[name=rounds]", "10")
    expect(gm.locator("#form .peril")).to_contain_text("Vigile")
    dice(1, 3, 3)  # he stops bleeding at once, and the response team needs 6 rounds
    submit(gm)
    expect(gm.locator(".site dl")).to_contain_text("round")
    expect(ines.locator("#site-state")).to_have_text("Verrouillage")
    token(ines, "M8").to_have_count(1)
    dice.unload()

    real_dice(gm, True)
    gm.locator("[href*='do/start_fight']").click()
    expect(gm.get_by_role("checkbox", name="Ines").first).to_be_checked()
    gm.get_by_role("checkbox", name="Vigile").first.uncheck()
    submit(gm)
    throw(gm, 1, 20, 10)
    expect(ines.locator("#waiting")).to_contain_text("À Ines de jouer")
    point_at(ines, "A9")
    ines.locator("#toward button", has_text="quitter le combat").click()
    reads(kader, "poursuite")
    token(kader, "C6").to_have_count(0)


def capture_and_clinic(gm, kader):
    real_dice(gm, False)
    on_several(gm, "Kader", "capture")
    go(kader, "Casse")
    expect(kader.locator("#lockers")).to_contain_text(re.compile("Grenade.*Lames", re.DOTALL))
    press(gm, "find_locker")
    expect(kader.locator("#lockers")).to_have_count(0)
    go(gm, "Fiches")
    gm.get_by_role("link", name="Kader", exact=True).click()
    fill_in(gm, "release")
    on_several(gm, "Kader", "clinic", clinic="corporate", days=2)
    if gm.locator("#form").count():  # the form was sent before its warning
        expect(gm.locator("#form .peril")).to_contain_text("Vigile peut en mourir")
        submit(gm)

    # 12,000 less two days at 2,500, and a tenth of the blades' 4,000.
    go(kader, "Fiches")
    kader.get_by_role("link", name="Kader", exact=True).click()
    press(kader, "reinstall")
    expect(kader.locator("#sheet")).to_contain_text(re.compile(r"6\s?600"))
    assert fits(kader)


def test_a_heist(dice, server, visitors):
    server.start("--demo")
    gm = visitors.owner()
    gm.get_by_role("link", name="Cyberpunk").click()
    move_to_small_lab(Remote(gm))
    ines, kader = seat(visitors, gm, "Ines"), seat(visitors, gm, "Kader")
    for page in (gm, ines, kader):
        real_dice(page, True)
    recon(gm, ines)
    doubt_and_bluff(gm, ines, dice)
    a_shot(gm, ines, kader, dice)
    an_emp_and_a_serious_wound(gm, ines, kader, dice)
    lockdown_and_withdrawal(gm, ines, kader, dice)
    capture_and_clinic(gm, kader)


def test_the_heist_page_lists_newcomers_and_keeps_what_is_ticked(server, visitors):
    server.start("--demo")
    gm = visitors.owner()
    gm.get_by_role("link", name="Cyberpunk").click()
    go(gm, "Casse")
    gm.get_by_role("checkbox", name="Kader").check()
    other = gm.context.new_page()
    other.goto(gm.url.replace("cyber/operation", "do/add_opponents"))
    submit(other, model="drone")
    expect(gm.get_by_role("checkbox", name="Drone 1")).to_be_attached()
    expect(gm.get_by_role("checkbox", name="Kader")).to_be_checked()
