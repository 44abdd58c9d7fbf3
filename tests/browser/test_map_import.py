"""Aligning a picture's grid by a drag."""

from playwright.sync_api import expect

from tests.browser.table import at_rest, new_campaign
from tests.maps.files.samples import picture


def test_a_drag_over_three_squares_aligns_a_picture(server, visitors, shot):
    server.start()
    gm = visitors.owner()
    gm.goto(new_campaign(gm, "epsilon") + "map-files")
    gm.set_input_files("#map-file", {"name": "Cave.png", "mimeType": "image/png", "buffer": b""})
    expect(gm.get_by_role("alert").filter(has_text="est vide")).to_be_visible()
    gm.set_input_files("#map-file", {"name": "Cave.png", "mimeType": "image/png", "buffer": picture((400, 250))})
    expect(gm.locator("#alignment")).to_be_visible()
    at_rest(gm)
    gm.wait_for_function("() => document.fonts.status === 'loaded'")

    # Squares of 40 pixels, with lines through (60, 50): half a square is left at each side, and a quarter at the top.
    box = gm.locator("#alignment").bounding_box()
    for x, y, press in ((60, 50, gm.mouse.down), (180, 130, gm.mouse.up)):
        gm.mouse.move(box["x"] + x * box["width"] / 400, box["y"] + y * box["height"] / 250)
        press()
    gm.reload()
    for name, value in {"columns": "11", "rows": "7", "left": "-20", "top": "-30"}.items():
        expect(gm.locator(f"[name={name}]")).to_have_value(value)
    shot(gm, "alignment")
