"""What the editor of a note does in the browser."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import PHONE, fits, new_campaign, tap


def test_the_editor_suggests_names_hides_lines_adds_pictures_and_keeps_its_draft(server, visitors, shot):
    server.start()
    gm = visitors.owner(PHONE)
    table = new_campaign(gm, "epsilon").partition("?")[0]
    gm.goto(f"{table}notes/write")
    gm.fill("#name", "Café du port")
    tap(gm, "Enregistrer")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Café du port")

    gm.goto(f"{table}notes/write")
    gm.fill("#name", "Le banquier")
    gm.fill("#text", "Il déjeune au [[cafe")
    expect(gm.get_by_role("option", name="Café du port")).to_be_visible()
    gm.press("#text", "Enter")
    tap(gm, "MJ seul")
    gm.keyboard.insert_text("Il ment. ")
    Image.new("RGB", (400, 200), "teal").save(png := BytesIO(), "PNG")
    gm.set_input_files("#pictures", {"name": "a.png", "mimeType": "image/png", "buffer": png.getvalue()})
    expect(gm.locator("#text")).to_have_value(re.compile(r"\[\[Café du port]]\n:::mj\nIl ment. !\[.*\)\n\n:::$"))

    other_tab = gm.context.new_page()
    gm.close()
    other_tab.goto(f"{table}notes/write")
    expect(other_tab.locator("#name")).to_have_value("Le banquier")
    shot(other_tab, "note-editor")
    assert fits(other_tab)
    tap(other_tab, "Enregistrer")
    expect(other_tab.locator(".passage img")).to_be_visible()
    expect(other_tab.get_by_role("link", name="Café du port")).to_be_visible()
    shot(other_tab, "note")
    other_tab.goto(f"{table}notes/write")
    expect(other_tab.locator("#text")).to_have_value("")
