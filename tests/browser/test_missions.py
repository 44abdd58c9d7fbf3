"""A piloting mission, from the scene to the fight to a wreck. The server's dice are loaded."""

import re

from playwright.sync_api import expect

from tests.browser.table import at_rest, fits, go, tap, unfold

TOUCH = {"has_touch": True, "is_mobile": True}
PROJECTOR = {"width": 1280, "height": 720}


def send(page, *ticked, **typed):
    for label in ticked:
        page.locator("#form").get_by_label(label, exact=True).check()
    for name, value in typed.items():
        page.fill(f"#form [name={name}]", str(value))
    with page.expect_navigation():
        page.locator("#form button.primary").click()


def press(page, name):
    with page.expect_response(lambda reply: reply.request.method == "POST") as sent:
        page.get_by_role("button", name=name).first.click()
    assert sent.value.ok, sent.value.text()
    at_rest(page)
    page.keyboard.press("Escape")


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
    at_rest(page)
    page.mouse.move(*screen_point(page, *start))
    page.mouse.down()
    page.mouse.move(*screen_point(page, *end), steps=3)
    page.mouse.up()


def swipe(page, start, end):
    at_rest(page)
    screen = page.context.new_cdp_session(page)
    for kind, places in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [dict(zip("xy", screen_point(page, *place), strict=True)) for place in places]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def card(page, ship):
    return page.locator(".ship", has_text=ship)


def is_up(page, round, ship):
    expect(page.locator("#live header")).to_contain_text(f"Round {round} · à {ship} de jouer")


def end_turn(staff, round, ship):
    is_up(staff, round, ship)
    press(staff, "Finir le tour")


def narrator(server, visitors):
    """On the Missions tab, with the demo's own fight ended."""
    server.start("--demo")
    staff = visitors.owner()
    staff.locator("a", has_text="Extranet").first.click()
    go(staff, "Missions")
    staff.locator(".call", has_text="Vautour").click()
    unfold(staff, "Modifier ou arrêter")
    tap(staff, "Terminer le combat")
    send(staff)
    go(staff, "Missions")
    return staff


def play_the_scene(staff, rex, nyx, dice, shot):
    tap(staff, "Ouvrir une scène")
    send(staff, "Rex (Pilotage)", "Nyx", name="Escorte", text="Le convoi part <ce soir>.")
    for phone in (rex, nyx):
        tap(phone, "Escorte")
    expect(rex.locator(".thread")).to_contain_text("Le convoi part <ce soir>.")
    rex.get_by_label("Que faites-vous").fill("Je prends la tête.")
    press(rex, "Répondre")
    expect(staff.locator(".thread")).to_contain_text("Je prends la tête.")

    tap(staff, "Poser un danger")
    send(staff, name="Champ de mines")
    expect(nyx.locator("#live-below")).to_contain_text("Champ de mines")
    press(nyx, "Informatique")
    expect(staff.get_by_role("button", name="Faire lancer le d10")).to_contain_text("75")
    shot(staff, "scene")
    press(staff, "Faire lancer le d10")
    expect(nyx.get_by_role("button", name="Lancer le d10")).to_contain_text("75")
    shot(nyx, "scene-phone")
    dice(2, 7)
    press(nyx, "Lancer le d10")
    expect(rex.locator(".thread")).to_contain_text(re.compile("2d10kh1.*succès"))


def turn_by_autopilot(staff, rex, dice, shot):
    # The narrator turns the pirate round by its dot, so that it shows its thrusters.
    staff.get_by_label("Placer librement").check()
    expect(staff.locator(".piece .handle")).to_have_count(2)
    drag(staff, (850, 0), (1_900, 0))
    expect(rex.locator("#live-below")).to_contain_text("place Vautour")
    staff.get_by_label("Placer librement").uncheck()

    # A finger sends the Faucon backwards, which takes a Manoeuvre.
    swipe(rex, (-1_250, 0), (-1_850, 0))
    expect(rex.locator(".outlook")).to_contain_text("propulseurs")
    expect(rex.get_by_role("button", name="Manœuvre (Pilote automatique)")).to_contain_text("50")
    assert fits(rex)
    shot(rex, "helm")
    dice(7)
    press(rex, "Manœuvre (Pilote automatique)")
    expect(staff.locator("#live-below")).to_contain_text("Pilote automatique (Faucon)")
    expect(card(staff, "Faucon")).to_contain_text("2 actions restantes")


def test_a_mission_from_the_scene_to_a_wreck(dice, server, visitors, shot):
    staff = narrator(server, visitors)
    rex, nyx = (visitors.player(server.seat(name), **TOUCH) for name in ("Rex", "Nyx"))
    play_the_scene(staff, rex, nyx, dice, shot)

    tap(staff, "Lancer un combat spatial")
    send(staff, "Faucon", "Vautour")
    for phone in (rex, nyx):
        phone.locator(".call", has_text="Combat spatial").click()
    dice(3, 8, 4)
    press(nyx, "Dépenser un usage")
    is_up(staff, 1, "Faucon")
    turn_by_autopilot(staff, rex, dice, shot)

    # The shield takes a missile, and two good rolls bring it back.
    dice(2, 7)
    press(rex, "Missile")
    expect(card(staff, "Vautour")).to_contain_text("hors ligne")
    for round in (1, 2):
        end_turn(staff, round, "Faucon")
        dice(8)
        end_turn(staff, round, "Vautour")
    projector = staff.context.new_page()
    projector.set_viewport_size(PROJECTOR)
    projector.goto(staff.url.split("?")[0] + "/projector")
    expect(projector.locator("#live-below")).to_contain_text("Le bouclier de Vautour est rétabli")

    # A critical gives Rex a second shot, and Nyx's is the second on the thrusters.
    is_up(rex, 3, "Faucon")
    dice(10)
    press(rex, "Tirer")
    staff.locator(".waiting .pick").first.wait_for()
    shot(staff, "critical")
    press(staff, re.compile("action gratuite", re.IGNORECASE))
    dice(6)
    press(rex, "Tirer")
    expect(card(projector, "Vautour").locator("li.hit")).to_have_text("✕ propulseurs")
    shot(staff, "fight")
    shot(projector, "projector")
    dice(9)
    press(nyx, "Tirer")
    expect(card(projector, "Vautour")).to_contain_text("Détruit")
    projector.close()
    expect(staff.locator("#live header")).to_contain_text("Le combat est joué")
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


def test_with_miniatures_the_narrator_names_the_surface(dice, server, visitors, shot):
    staff = narrator(server, visitors)
    tap(staff, "Lancer un combat spatial")
    send(staff, "Faucon", "Charognard", "Avec des figurines au sol (sans carte)")
    dice(3, 8)
    press(staff, "Ne rien dépenser")
    is_up(staff, 1, "Faucon")
    expect(staff.locator("#map")).to_have_count(0)
    dice(7)
    press(staff, "Tirer")
    press(staff, "flanc tribord")
    expect(card(staff, "Charognard").locator("li.hit")).to_have_text("✕ flanc tribord")
    shot(staff, "floor")
