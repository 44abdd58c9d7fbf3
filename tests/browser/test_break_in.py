"""A break-in by the demo's service door, played by touch on two phones and watched on the table's screen."""

import re

from playwright.sync_api import expect

from paravent.maps.squares import Square
from tests.browser.remote import Remote
from tests.browser.table import at_rest, middle_of, tap

TELEVISION = {"width": 1920, "height": 1080}
GUARD = "Cheffe de poste"
# At the middle of G2, deep in the store.
STORE_IS_DARK = """(dark) => {
    const fog = document.querySelector("#map:not([aria-busy]) canvas.map-sheet");
    const alpha = fog?.getContext("2d").getImageData(fog.width * 6.5 / 26, fog.height * 1.5 / 18, 1, 1).data[3];
    return Boolean(fog) && (alpha === 255) === dark;
}"""
# A ripple fades, so it is noted as it comes.
NOTE_PINGS = """() => new MutationObserver(() => {
    const ping = document.querySelector(".ping");
    if (ping) document.documentElement.dataset.pinged = ping.textContent;
}).observe(document.querySelector("#map"), { childList: true, subtree: true })"""


def token_at(page, square):
    return expect(page.locator(f"#map [data-at='{square}']"))


def touch(page, kind, *points):
    page.finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def spots(phone, *squares):
    """Where they are on its screen, once the map has been panned to the last."""
    middle_of(phone, squares[-1])
    on_screen = "(map, points) => points.map((point) => ({ ...map.mapView.onScreen(point) }))"
    return phone.locator("#map").evaluate(on_screen, [list(Square.named(each).centre) for each in squares])


def drag(phone, start, end):
    to, since = spots(phone, end, start)
    touch(phone, "Start", since)
    touch(phone, "Move", to)
    expect(phone.locator(".map-bubble")).to_contain_text(end)
    touch(phone, "End")
    token_at(phone, end).to_have_count(1)


def open_service_door(phone):
    outside, inside = spots(phone, "C3", "D3")
    phone.touchscreen.tap((outside["x"] + inside["x"]) / 2, inside["y"])
    expect(phone.locator("#map .door.open")).to_have_count(1)


def store_is_dark(*pages, dark=True):
    for page in pages:
        page.wait_for_function(STORE_IS_DARK, arg=dark)


def test_a_break_in_on_two_phones_and_the_tables_screen(server, visitors, dice, shot):
    server.start("--demo")
    gm = visitors.owner()
    gm.get_by_role("link", name="Cyberpunk").click()
    remote = Remote(gm)
    remote.act("edit", target=remote.id(GUARD), values={"hidden": False, "at": "F3"})
    for name, square in (("Kader", "C5"), ("Ines", "B6")):
        remote.act("place", target=remote.id(name), at=square)
    gm.goto(gm.url + "seats")
    links = [
        gm.locator(".seat", has_text=name).locator("[data-copy]").get_attribute("data-copy")
        for name in ("Ines", "Kader")
    ]
    gm.locator(".menu summary").click()
    tap(gm, "Écran de table")
    tap(gm, "Créer le lien")
    screen = visitors.page(TELEVISION)
    screen.goto(gm.locator("#screen-address").get_attribute("href"))
    tap(gm, "Retirer de l’écran")
    expect(gm.locator("#handout-switch")).to_have_text("Remettre à l’écran")
    expect(screen.locator("#handout")).to_be_hidden()
    gm.close()
    ines, kader = (visitors.player(link, has_touch=True, is_mobile=True) for link in links)
    for phone in (ines, kader):
        phone.finger = phone.context.new_cdp_session(phone)

    drag(kader, "C5", "C3")
    for page in (ines, screen):
        token_at(page, "C3").to_have_count(1)

    # Only Kader stands where the door shows the room.
    open_service_door(kader)
    token_at(kader, "F3").to_have_count(1)
    store_is_dark(kader, dark=False)
    for page in (ines, screen):
        expect(page.locator("#map .door.open")).to_have_count(1)
        store_is_dark(page)
        assert GUARD not in page.content()

    remote.act("undo")
    token_at(kader, "F3").to_have_count(0)
    store_is_dark(kader)
    for page in (kader, ines, screen):
        expect(page.locator("#map .door.open")).to_have_count(0)

    open_service_door(kader)
    expect(ines.locator("#map .door.open")).to_have_count(1)
    drag(ines, "B6", "B3")
    for page in (ines, screen):
        token_at(page, "F3").to_have_count(1)
        store_is_dark(page, dark=False)

    for page in (ines, screen):
        page.evaluate(NOTE_PINGS)
    touch(kader, "Start", middle_of(kader, "E3"))
    for page in (ines, screen):
        expect(page.locator("html")).to_have_attribute("data-pinged", "Kader")
    touch(kader, "End")

    # 19 + 7 hits her 16, even past Kader, and is no critical. The pistol's dice fall on 1.
    with ines.expect_request(re.compile("table/stage.*square=F3")):  # a touch becomes a click a moment later
        ines.touchscreen.tap(**middle_of(ines, "F3"))
    at_rest(ines)
    dice(19, 1, 1)
    ines.locator("button[id^=attack-][id$='-silenced_pistol']").tap()
    expect(screen.locator("#roll")).to_contain_text(re.compile(f"19.*Ines.*{GUARD}", re.DOTALL))
    at_rest(ines)
    shot(screen, "break-in-screen")
    shot(ines, "break-in-phone")
