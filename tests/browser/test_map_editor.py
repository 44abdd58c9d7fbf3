"""What the map editor's script does, by touch."""

from playwright.sync_api import expect

from tests.browser.table import PHONE, at_rest, fits, tap

ON_SCREEN = "points => points.map(point => ({ ...document.getElementById('map').mapView.onScreen(point) }))"
DRAWN = """([part, expected]) => {
    const ends = ([x1, y1, x2, y2]) => [`${x1} ${y1}`, `${x2} ${y2}`].sort().join(" ");
    const drawn = document.getElementById("map").mapView.ground[part].map(each => each.state ?? ends(each));
    return !document.querySelector("[data-layer=sketches] *") && String(drawn.sort()) === String(expected);
}"""
ROOM = ["100 100 100 400", "100 100 500 100", "100 400 500 400", "500 100 500 400"]


def test_strokes_by_touch_outlast_a_pinch_and_a_lost_reply(server, visitors, intercepting):
    server.start("--demo")
    gm = visitors.owner(PHONE, has_touch=True)
    gm.goto(server.url + gm.get_by_role("link", name="Epsilon").get_attribute("href") + "maps/new")
    gm.fill("[name=width]", "7")
    gm.fill("[name=height]", "7")
    tap(gm, "Créer et dessiner")
    gm.locator("#editor.ready").wait_for()
    at_rest(gm)
    screen = gm.context.new_cdp_session(gm)

    def touch(*moments):
        """Each moment says where the fingers are, in squares."""
        fingers = 0
        for points in [gm.evaluate(ON_SCREEN, points) for points in moments]:
            kind, fingers = "touchStart" if len(points) > fingers else "touchMove", len(points)
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def lose_the_reply(route):
        """Until the test says otherwise, or the editor's own retry could take its warning away before it is read."""
        if online:
            return route.continue_()
        route.fetch()
        return route.abort()

    gm.evaluate("addEventListener('touchmove', event => window.hasMomentum ||= !event.defaultPrevented)")
    touch([[1.1, 0.9]], [[3, 3]], [[4.9, 4.1]])
    gm.wait_for_function(DRAWN, arg=["walls", ROOM])
    assert gm.evaluate("hasMomentum") is False  # or a tap that came soon after would be lost

    gm.get_by_role("radio", name="Porte").tap()
    expect(gm.get_by_role("radio", name="Porte")).to_be_checked()
    online = False
    gm.route("**/strokes", lose_the_reply)
    touch([[1, 6]], [[3, 6]])
    expect(gm.locator("#editor-saving")).to_contain_text("Vos tracés sont gardés")
    touch([[4, 6]], [[5, 6]])
    online = True
    gm.evaluate("dispatchEvent(new Event('online'))")
    gm.wait_for_function(DRAWN, arg=["doors", ["closed", "closed"]])
    touch([[2, 6]])
    gm.get_by_role("button", name="Verrouillée").tap()
    gm.wait_for_function(DRAWN, arg=["doors", ["closed", "locked"]])

    # Had the pinch drawn a door, that is what would be undone.
    touch([[2, 2]], [[3, 3]], [[3, 3], [4, 2]], [[2, 3], [5, 2]])
    gm.get_by_role("button", name="Annuler").tap()
    gm.wait_for_function(DRAWN, arg=["doors", ["closed", "closed"]])
    assert fits(gm)
