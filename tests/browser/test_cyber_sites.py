"""A game master leaves one site, prepares the next unseen, and brings the team in."""

import re

from playwright.sync_api import expect

from tests.browser.table import PHONE, at_rest, fits, go, reads, seat, submit, tap


def test_leaving_a_site_and_preparing_the_next(server, visitors, shot):
    server.start("--demo")
    gm = visitors.owner()
    gm.locator("a", has_text="Cyberpunk").first.click()
    ines = seat(visitors, gm, "Ines")
    go(gm, "Table")
    expect(ines.locator("#map")).to_be_visible()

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
    expect(gm.locator("#map-hidden")).to_be_visible()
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
    gm.wait_for_url("**/c/**")
    held = []
    gm.route("**/do/place", lambda route: held.append(route))
    at_rest(gm)
    gm.locator("#map:not([aria-busy])").focus()
    with gm.expect_request("**/do/place"):
        for key in ("Space", "ArrowUp", "Space"):
            gm.keyboard.press(key)

    with gm.expect_response(re.compile("table/stage")):
        gm.evaluate("htmx.trigger(document.body, 'changed')")
    held[0].continue_(post_data=re.sub(r"\bat=[A-Z0-9]+", "at=CV100", held[0].request.post_data))
    expect(gm.locator("#notice .refusal")).to_contain_text("CV100")
