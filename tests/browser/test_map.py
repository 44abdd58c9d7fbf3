"""The map under a finger and a keyboard."""

import re

from playwright.sync_api import expect

from tests.browser.axe import faults_within
from tests.browser.table import at_rest, fits, middle_of, seat
from tests.web.pieces import sent_in


def test_a_player_drags_a_token_opens_a_door_and_is_sent_nothing_twice(server, visitors):
    server.start("--demo")
    gm = visitors.owner()
    gm.get_by_role("link", name="Cyberpunk").click()
    gm.wait_for_url("**/c/**")
    api = gm.url.replace("/c/", "/api/campaigns/")

    def named(kind, name):
        return next(each["id"] for each in gm.request.get(f"{api}entities/{kind}").json() if each["name"] == name)

    def act(do, **fields):
        reply = gm.request.post(f"{api}actions/{do}", data={"fields": fields}, headers={"Idempotency-Key": do})
        assert reply.ok, reply.text()

    plan = gm.request.get(f"{api}entities/map").json()[0]["plan"]
    act("add_map", name="Cave", width=24, height=8)
    cave = named("map", "Cave")
    act("set_plan", map=cave, plan=plan)
    act("draw_wall", map=cave, points="8,0 8,8")
    act("draw_door", map=cave, points="8,2 8,3")
    act("place", map=cave, target=named("character", "Ines"), at="F3")
    ines = seat(visitors, gm, "Ines")
    gm.close()
    token, bubble = ines.locator("#map [data-token]"), ines.locator(".map-bubble")
    start, end = middle_of(ines, "F3"), middle_of(ines, "H3")
    assert end["x"] - start["x"] >= 2 * 40
    assert fits(ines)
    # The floor, the fog, then the tokens. Leaflet would put any canvas under any SVG.
    stacked = "sheets => sheets.map(sheet => getComputedStyle(sheet).zIndex)"
    assert ines.locator(".map-sheet").evaluate_all(stacked) == ["1", "2", "3"]

    # She has seen all of this room, so walking in it needs no new block or tile.
    expect(ines.locator("#map .leaflet-tile:not(.leaflet-tile-loaded)")).to_have_count(0)
    asked = []
    ines.on("request", lambda request: re.search("/blocks|/tiles/", request.url) and asked.append(request.url))
    updates = []
    ines.on("requestfinished", lambda request: "/table/stage" in request.url and updates.append(request))
    finger = ines.context.new_cdp_session(ines)
    for kind, at in (("touchStart", start), ("touchMove", end)):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
    expect(bubble).to_contain_text(re.compile(r"H3 · 2 cases · 3\sm"))
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(token).to_have_attribute("data-at", "H3")
    assert asked == []

    # Even the first update after a load brings her token without the rows and the buttons around it.
    at_rest(ines)
    replies = ("".join(sent_in(request.response().body())) for request in updates)
    sent = "".join(reply.partition('<div id="unread"')[0] for reply in replies)  # the journal's new entry follows
    assert '"x":7,"y":2' in sent
    assert not re.search("<li|<svg", sent)

    ines.locator("#map").focus()
    for key in ("Space", "ArrowUp", "Escape", "Enter"):
        ines.keyboard.press(key)
    expect(ines.locator("#map .door.open")).to_have_count(1)
    expect(token).to_have_attribute("data-at", "H3")
    at_rest(ines)
    ines.keyboard.press("ArrowRight")
    expect(ines.locator("#map-said")).to_have_text("I3, porte ouverte")
    assert faults_within(ines, "#stage") == []
