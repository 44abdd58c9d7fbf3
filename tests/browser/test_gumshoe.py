"""An operation, played from two phones and the game master's screen, with real dice so that each result is known."""

import re

from playwright.sync_api import expect

from tests.browser.table import fits, go, reads, seat, submit, tap, throw, unfold


def spend(scope, points):
    return scope.get_by_role("button", name=re.compile(rf"^{points}\b")).first


def gunfight(gm, lena, max_, dice):
    """Garde is hit on 3: five faces out of six with 1 point. The bullet takes his Health to 0, then 6 more."""
    lena.locator("#attack").get_by_role("radio", name="Garde").check()
    shot = spend(lena.locator("#attack"), 1)
    expect(shot).to_contain_text(re.compile(r"83\s%\sde toucher"))
    expect(lena.locator("#attack")).to_contain_text(re.compile(r"Deux pistolets\s.*3\sTir"))
    assert fits(lena)
    shot.click()
    dice(1)
    throw(lena, 2, 6)
    expect(max_.locator(".roster li", has_text="Garde")).to_contain_text("−6/5")


def flight_and_chase(gm, lena, max_):
    # Athletics against 3, and 1 for the one enemy left.
    spend(unfold(max_, "Fuir"), 0).click()
    throw(max_, 4)
    gm.locator("#waiting button.choice").first.click()
    lead = max_.locator(".track [aria-current]")
    expect(lead).to_have_text("5")
    unfold(gm, "Mener la poursuite").locator("[href*=change_course]").click()
    submit(gm, runner_vehicle="saloon", pursuer_vehicle="saloon")

    # Twice, only the pursuer reaches 4: Max's 2 gets 1 for his Driving of 10.
    for expected in ("3", "1"):
        spend(max_.locator(".chase"), 0).click()
        throw(max_, 2)
        for page in (gm, lena):
            expect(page.locator(".chase .side > .heading", has_text="Max")).to_contain_text(re.compile(r"scellée\s*$"))
        expect(
            gm.locator("#waiting li > .row [href*=seal_spend]")
        ).to_be_hidden()  # the card has a button for each spend
        spend(gm.locator(".chase"), 2).click()
        throw(gm, 2)
        expect(lead).to_have_text(expected)
        expect(max_.locator(".last-round")).to_contain_text(re.compile(rf"Max échoue.*à {expected}\.", re.DOTALL))

    # 3 points to ram, then 4 + 1 against 4 + the saloon's manoeuvre of 1.
    spend(unfold(max_, "Coup de bélier"), 1).click()
    throw(max_, 4)
    expect(lead).to_have_text("2")
    assert fits(max_)
    unfold(gm, "Mener la poursuite").locator("[href*=end_chase]").click()
    submit(gm, winner="runner")
    expect(max_.locator(".chase")).to_have_count(0)
    expect(max_.locator(".chase-end")).to_contain_text("Max sème")
    expect(max_.locator("#pool-driving + span")).to_contain_text("6/10")
    if gm.locator("#run-fight").count():
        unfold(gm, "Mener le combat").locator("[id^=end_fight]").click()
    expect(lena.locator("#stage-title")).to_have_text("Hors combat")


def heat_test(gm, lena):
    unfold(lena, "Pression et contacts").locator("[href*=heat_test]").click()
    expect(lena.locator("output")).to_contain_text(re.compile(r"83\s%"))
    submit(lena)
    throw(lena, 1)
    go(gm, "Régie")
    expect(unfold(gm, "Historique").locator("tbody tr")).to_have_count(2)


def on_the_board(gm, who, do, **chosen):
    go(gm, "Régie")
    gm.get_by_role("checkbox", name=who).check()
    gm.locator(f"[formaction*='do/{do}']").click()
    submit(gm, **chosen)


def shattering(gm, max_):
    """From 5 to −6, and the rating loses 1 for good."""
    on_the_board(gm, "Max", "shock", loss=11)
    expect(spend(max_.locator("#waiting"), 0)).to_contain_text(re.compile(r"50\s%"))
    spend(max_.locator("#waiting"), 0).click()
    throw(max_, 3)
    expect(max_.locator("#pool-stability + span")).to_contain_text("−6/4")
    gm.locator("[href*=choose_disorder]").click()
    submit(gm, disorder="ptsd")
    go(gm, "Régie")
    expect(gm.locator(".person", has_text="Max")).to_contain_text("Stress post-traumatique")


def betrayal(gm, lena, max_):
    for do in ("betray", "use_betrayal"):
        unfold(lena, "Confiance").locator(f"[href*='do/{do}?']").click()
        submit(lena)
    max_.reload()
    expect(unfold(max_, "Confiance")).to_contain_text("Léna")
    assert not re.search("trahison|a trahi|trahit", max_.locator("main").text_content(), re.IGNORECASE)
    max_.get_by_role("radio", name="Conduite").check()
    spend(max_.locator("#use"), 0).click()
    throw(max_, 6)
    reads(max_, r"−\strahison\s3")
    expect(unfold(max_, "Confiance")).to_contain_text("a trahi")


def week_in_hospital(gm, lena):
    """2 + 15 takes her from 10 to −7. She gets 1 back a day, and half her rating on leaving."""
    on_the_board(gm, "Léna", "fall", height="tower", difficulty=2)
    spend(lena.locator("#waiting"), 0).click()
    throw(lena, 2)
    health = lena.locator(".roster li", has_text="Léna")
    expect(health).to_contain_text("−7/10")
    gm.locator(".person", has=gm.get_by_role("link", name="Léna")).locator("[id^=hospitalise]").click()
    expect(health).to_contain_text("hôpital")
    tap(gm, "1 semaine")
    expect(health).to_contain_text("5/10")


def test_an_operation(dice, server, visitors):
    server.start("--demo")
    gm = visitors.owner()
    tap(gm, "GUMSHOE")
    lena, max_ = seat(visitors, gm, "Léna"), seat(visitors, gm, "Max")
    go(gm, "Table")
    for page in (gm, lena, max_):
        page.get_by_label("Je lance de vrais dés").check()
    gunfight(gm, lena, max_, dice)
    flight_and_chase(gm, lena, max_)
    heat_test(gm, lena)
    shattering(gm, max_)
    betrayal(gm, lena, max_)
    week_in_hospital(gm, lena)


def test_a_rush_and_a_chase_to_its_end(server, visitors, shot):
    server.start("--demo")
    gm = visitors.owner()
    tap(gm, "GUMSHOE")
    lena, max_ = seat(visitors, gm, "Léna"), seat(visitors, gm, "Max")
    go(gm, "Table")
    for page in (gm, max_):
        page.get_by_label("Je lance de vrais dés").check()

    attack = lena.locator("#attack")
    attack.get_by_role("radio", name="Garde").check()
    attack.get_by_role("radio", name="Couteau").check()
    expect(spend(attack, 0)).to_contain_text(re.compile(r"100\s%.*sous les balles"))
    assert fits(lena)
    shot(lena, "gumshoe-rush")
    attack.get_by_role("radio", name="Déjà au contact").check()
    expect(spend(attack, 0)).not_to_contain_text("sous les balles")

    unfold(gm, "Mener le combat").locator("[id^=end_fight]").click()
    expect(gm.locator("#stage-title")).to_have_text("Hors combat")
    tap(gm, "Lancer une poursuite")
    for role, name in (("runner", "Max"), ("pursuer", "Lieutenant")):
        gm.locator(f"#form [name={role}]").select_option(label=name)
    gm.get_by_role("group", name="Passagers du poursuivi").get_by_label("Léna").check()
    shot(gm, "gumshoe-start-chase")
    submit(gm, runner_vehicle="saloon", pursuer_vehicle="saloon")
    expect(lena.locator(".chase")).to_contain_text("Conduite")

    # The game master seals first, then Max does: each is asked for one die. Only Max passes, so the lead gains 2.
    for number, order in enumerate([(gm, max_), (max_, gm), (gm, max_)], 1):
        for page in order:
            expect(page.locator(".chase .heading").first).to_contain_text(f"Round {number}")
            spend(page.locator(".chase"), 0).click()
            throw(page, 6 if page is max_ else 1)
            if number == 2 and page is max_:
                expect(max_.locator(".chase")).to_contain_text(re.compile(r"scellée \(0\) · dé\s: 6"))
                shot(max_, "gumshoe-sealed")
                shot(gm, "gumshoe-chase")
    expect(lena.locator(".chase-end")).to_contain_text(re.compile(r"Max sème Lieutenant.*de 9 à 10", re.DOTALL))
    assert fits(lena)
    shot(lena, "gumshoe-chase-end")


def test_an_unfolded_menu_stays_open_and_follows_the_game(server, visitors):
    server.start("--demo")
    gm = visitors.owner()
    tap(gm, "GUMSHOE")
    lena = seat(visitors, gm, "Léna")
    go(gm, "Table")
    menu = unfold(lena, "Pression et contacts")
    expect(menu.locator("[href*='do/heat_test?']")).to_be_visible()
    expect(menu.locator("[href*='do/new_face?']")).to_have_count(0)  # not in the middle of a fight
    unfold(gm, "Mener le combat").locator("[id^=end_fight]").click()
    expect(menu.locator("[href*='do/new_face?']")).to_be_visible()
