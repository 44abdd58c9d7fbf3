"""A piloting mission, from the scene to the fight to a wreck."""

import re

from playwright.sync_api import expect

from tests.browser.table import DESKTOP, fits, go, tap

TOUCH = {"has_touch": True, "is_mobile": True}


def send(page, *ticked, **typed):
    for label in ticked:
        page.locator("#form").get_by_label(label, exact=True).check()
    for name, value in typed.items():
        page.fill(f"#form [name={name}]", str(value))
    with page.expect_navigation():
        page.locator("#form button.primary").click()


def press(page, name):
    """Sends an action, and waits for the page to show what came of it."""
    with page.expect_response(lambda reply: reply.request.method == "POST") as sent:
        page.get_by_role("button", name=name).first.click()
    assert sent.value.ok, sent.value.text()
    page.reload()


def screen_point(page, x, y):
    """Of a place on the floor, in millimetres."""
    where = """([x, y]) => {
        const map = document.getElementById("map");
        map.scrollIntoView({ block: "center" });
        const point = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
        return [point.x, point.y];
    }"""
    return page.evaluate(where, [x, y])


def drag(page, start, end):
    page.mouse.move(*screen_point(page, *start))
    page.mouse.down()
    page.mouse.move(*screen_point(page, *end), steps=3)
    page.mouse.up()


def card(page, ship):
    return page.locator(".ship", has_text=ship)


def shrug_off_criticals(staff):
    staff.reload()
    while staff.get_by_role("button", name="Aucun effet en plus").count():
        press(staff, "Aucun effet en plus")


def pass_until(staff, ship):
    shrug_off_criticals(staff)
    while ship not in staff.locator("#live header").inner_text():
        press(staff, "Finir le tour")


def until(staff, reached, play):
    """The server rolls the dice, so a step is played again, turn after turn, until it succeeds."""
    for _ in range(40):
        pass_until(staff, "Faucon")
        play()
        shrug_off_criticals(staff)
        if reached():
            return
        press(staff, "Finir le tour")
    raise AssertionError("the dice never allowed it")


def end_the_demo_fight(staff):
    go(staff, "Missions")
    staff.locator(".call", has_text="Vautour").click()
    tap(staff, "Terminer le combat")
    send(staff)
    go(staff, "Missions")


def test_a_mission_from_the_scene_to_a_wreck(server, visitors, shot):
    server.start("--demo")
    staff = visitors.owner()
    staff.locator("a", has_text="Extranet").first.click()
    rex, nyx = (visitors.player(server.seat(name), **TOUCH) for name in ("Rex", "Nyx"))
    end_the_demo_fight(staff)
    shot(staff, "missions")

    tap(staff, "Ouvrir une scène")
    send(staff, "Rex", "Nyx", name="Escorte", text="Le convoi part <ce soir>.")
    tap(staff, "Escorte")
    for phone in (rex, nyx):
        tap(phone, "Escorte")
    expect(rex.locator(".thread")).to_contain_text("Le convoi part <ce soir>.")
    rex.get_by_label("Que faites-vous").fill("Je prends la tête.")
    tap(rex, "Répondre")
    expect(staff.locator(".thread")).to_contain_text("Je prends la tête.")

    tap(staff, "Poser un danger")
    send(staff, name="Champ de mines")
    expect(nyx.locator("#live-below")).to_contain_text("Champ de mines")
    tap(nyx, "Informatique")
    expect(staff.get_by_role("button", name="Faire lancer le d10")).to_contain_text("75")
    shot(staff, "scene")
    tap(staff, "Faire lancer le d10")
    expect(nyx.get_by_role("button", name="Lancer le d10")).to_contain_text("75")
    shot(nyx, "scene-phone")
    tap(nyx, "Lancer le d10")
    expect(rex.locator(".thread")).to_contain_text(re.compile("2d10kh1.*(succès|échec)"))

    tap(staff, "Lancer un combat spatial")
    send(staff, "Faucon", "Vautour")
    for page in (staff, rex, nyx):
        page.locator(".call", has_text="Combat spatial").click()
    shot(nyx, "initiative")
    tap(nyx, "Dépenser un usage")
    expect(staff.locator("#live header")).to_contain_text("Round 1")
    projector = staff.context.new_page()
    projector.set_viewport_size(DESKTOP)
    projector.goto(staff.url.split("?")[0] + "/projector")

    # The narrator drags the pirate round, so that it shows its thrusters.
    staff.get_by_label("Placer librement").check()
    expect(staff.locator(".piece .handle")).to_have_count(2)
    drag(staff, (850, 0), (1_900, 0))
    expect(card(staff, "Vautour")).to_be_visible()
    expect(staff.locator("#live-below")).to_contain_text("place Vautour")

    # A finger sends the Faucon backwards, which takes a Manoeuvre: the autopilot makes it.
    pass_until(staff, "Faucon")
    rex.reload()
    rex.touchscreen.tap(*screen_point(rex, -1_850, 0))
    expect(rex.locator(".outlook")).to_contain_text("propulseurs")
    expect(rex.get_by_role("button", name="Manœuvre (Pilote automatique)")).to_contain_text("50")
    assert fits(rex)
    shot(rex, "helm")
    shot(staff, "fight")
    press(rex, "Manœuvre (Pilote automatique)")
    expect(projector.locator("#live-below")).to_contain_text(re.compile(r"Pilote automatique \(Faucon\)"))
    shrug_off_criticals(staff)
    rex.reload()
    press(rex, "Missile")
    shrug_off_criticals(staff)
    press(staff, "Finir le tour")

    def pirate(words):
        return lambda: words in card(staff, "Vautour").inner_text()

    def rex_fires():
        rex.reload()
        press(rex, "Tirer")

    if not pirate("hors ligne")():
        until(staff, pirate("hors ligne"), rex_fires)
    until(staff, pirate("bouclier actif"), lambda: None)
    expect(projector.locator("#live-below")).to_contain_text("Le bouclier de Vautour est rétabli")
    press(staff, "Finir le tour")

    def both_fire():
        for phone in (rex, nyx):
            if not pirate("Détruit")():
                phone.reload()
                press(phone, "Tirer")
                shrug_off_criticals(staff)

    until(staff, pirate("Détruit"), both_fire)
    expect(projector.locator("#live")).to_contain_text("Le combat est joué")
    shot(projector, "projector")
    press(staff, "Terminer le combat")

    tap(staff, "Retour à la scène")
    tap(staff, "Récompenser")
    send(staff, "Rex", credits=300)
    go(rex, "Inventaire")
    expect(rex.locator("#live li", has_text="Missile")).to_contain_text("1")
    go(nyx, "Inventaire")
    expect(nyx.locator("li", has_text="Informatique")).to_contain_text("0 usage")
    go(rex, "Banque")
    expect(rex.locator("main")).to_contain_text("Récompense")


def test_with_miniatures_the_narrator_names_the_surface(server, visitors, shot):
    server.start("--demo")
    staff = visitors.owner()
    staff.locator("a", has_text="Extranet").first.click()
    end_the_demo_fight(staff)
    tap(staff, "Lancer un combat spatial")
    send(staff, "Faucon", "Charognard", "Avec des figurines au sol (sans carte)")
    staff.locator(".call", has_text="Charognard").click()
    press(staff, "Ne rien dépenser")
    expect(staff.locator("#map")).to_have_count(0)
    for _ in range(40):
        pass_until(staff, "Faucon")
        press(staff, "Tirer")
        if staff.get_by_role("button", name="flanc tribord").count():
            break
        shrug_off_criticals(staff)
        press(staff, "Finir le tour")
    shot(staff, "floor")
    press(staff, "flanc tribord")
    expect(card(staff, "Charognard")).to_contain_text("✕ flanc tribord")
