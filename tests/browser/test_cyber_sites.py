"""A game master leaves one site, prepares the next unseen, and brings the team in."""

from playwright.sync_api import expect

from tests.browser.table import PHONE, fits, go, point_at, reads, seat, submit, tap, unfold


def test_leaving_a_site_and_preparing_the_next(server, visitors, shot):
    server.start("--demo")
    gm = visitors.owner()
    gm.locator("a", has_text="Cyberpunk").first.click()
    ines = seat(visitors, gm, "Ines")
    go(gm, "Table")
    expect(ines.locator("#map")).to_be_visible()

    unfold(gm, "Dessiner").get_by_label("Mur", exact=True).check()
    expect(gm.locator("#map.drawing")).to_be_visible()
    point_at(gm, "C6")
    expect(gm.locator("#notice")).to_contain_text("Ines (C6)")
    shot(gm, "wall-on-a-token")

    go(gm, "Casse")
    tap(gm, "Quitter le site")
    reads(ines, "quitte le site")
    expect(ines.locator("#map")).to_have_count(0)
    tap(gm, "Nouveau site")
    gm.get_by_label("Nom", exact=True).fill("Tour Mirage")
    submit(gm)
    expect(gm.locator(".site")).to_have_count(2)
    gm.set_viewport_size(PHONE)
    assert fits(gm)
    shot(gm, "sites-phone")

    go(gm, "Table")
    tap(unfold(gm, "Dessiner"), "Définir la carte")
    submit(gm, height=8)
    expect(gm.locator("#map")).to_have_attribute("data-width", "14")
    assert fits(gm)
    shot(gm, "hidden-map-phone")
    ines.reload()
    expect(ines.locator("body")).not_to_contain_text("Mirage")

    tap(gm, "Tour Mirage")
    reads(ines, "entre sur le site Tour Mirage")
    tap(gm, "La montrer maintenant")
    expect(ines.locator("#map")).to_be_visible()


def test_a_refusal_is_shown_even_if_the_table_was_redrawn_while_it_was_on_its_way(server, visitors, intercepting):
    server.start("--demo")
    gm = visitors.owner()
    gm.locator("a", has_text="Cyberpunk").first.click()
    unfold(gm, "Dessiner").get_by_label("Mur", exact=True).check()
    expect(gm.locator("#map.drawing")).to_be_visible()
    held = []
    gm.route("**/do/draw", lambda route: held.append(route))
    with gm.expect_request("**/do/draw"):
        point_at(gm, "C6")

    gm.get_by_label("Jouer", exact=True).check(force=True)  # without waiting for the reply
    expect(gm.locator("#map.drawing")).to_have_count(0)
    held[0].continue_()
    expect(gm.locator("#notice")).to_contain_text("Ines (C6)")
