"""What the scripts of a scene's form do."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import PHONE, at_rest, fits, new_campaign, tap


def test_a_scene_s_form_takes_a_file_and_loses_nothing_to_a_reload_or_another_tab(server, visitors, shot):
    server.start()
    gm = visitors.owner(PHONE)
    gm.goto(new_campaign(gm, "epsilon") + "scenes/new")
    gm.get_by_label("Titre").fill("Le quai")
    Image.new("RGB", (4, 4)).save(picture := BytesIO(), "PNG")
    gm.set_input_files("#add-files", {"name": "plan.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    expect(gm.locator("[name=attachments]")).to_be_checked()
    tap(gm, "Enregistrer")
    expect(gm.locator("#scene")).to_contain_text("Montrer")

    tap(gm, "Modifier")
    text = gm.get_by_label("Texte à lire")
    text.fill("La brume.")
    other = gm.context.new_page()
    other.goto(gm.url)
    other.get_by_label("Texte à lire").fill("Une sirène.")
    other.get_by_label("Notes du MJ").fill("Un piège.")
    tap(other, "Enregistrer")
    expect(other.locator("#scene")).to_contain_text("Un piège.")
    gm.reload()
    expect(text).to_have_value("La brume.")
    tap(gm, "Enregistrer")
    expect(text).to_have_value("Une sirène.\nLa brume.")
    at_rest(gm)
    assert fits(gm)
    shot(gm, "scene-conflict")
    tap(gm, "Enregistrer")
    expect(gm.locator("#scene")).to_contain_text("La brume.")
    expect(gm.locator("#scene")).to_contain_text("Un piège.")
