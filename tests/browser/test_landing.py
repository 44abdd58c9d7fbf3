from playwright.sync_api import expect

from tests.browser.table import DESKTOP, at_rest, tap

# Noted as the journal is drawn, since the next live update takes the mark away.
NOTE_LANDINGS = """() => {
    window.landings = [];
    document.addEventListener("htmx:afterSwap", ({ target }) => {
        const die = target.id === "journal" && target.querySelector(".landing [data-face]");
        if (die) landings.push([die.dataset.face, getComputedStyle(die).animationName]);
    });
}"""


def test_a_roll_lands_once_and_keeps_still_for_those_who_ask(server, visitors, dice):
    ada = visitors.player(server.start("--demo").seat("Ada"), DESKTOP, reduced_motion="no-preference")
    at_rest(ada)
    expect(ada.locator(".landing")).to_have_count(0)
    ada.evaluate(NOTE_LANDINGS)
    latest = ada.locator("#journal > .post").first

    dice(6, 6, 2)
    tap(ada, "Électronique +2")
    expect(latest.locator(".stamp")).to_have_text("Baraka")

    ada.emulate_media(reduced_motion="reduce")
    dice(3, 4)
    tap(ada, "Électronique +2")
    expect(latest.locator(".stamp")).to_have_count(0)

    ada.locator("#journal").dispatch_event("input")  # an unchanged part is drawn again only once touched
    ada.evaluate("htmx.trigger(document.body, 'changed')")
    expect(ada.locator("#journal .landing")).to_have_count(0)
    assert ada.evaluate("landings") == [["6", "tumble"], ["3", "none"]]
