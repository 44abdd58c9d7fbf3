"""What the scripts of the upload and of the dialog do."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import PHONE, at_rest, fits, tap

DEMOS_OWN = "Le message de Mirabelle"


def show(gm, name, data, title):
    gm.set_input_files("#add-files", {"name": name, "mimeType": "application/octet-stream", "buffer": data})
    gm.wait_for_url("**/handouts/*")
    expect(gm.locator(".recipients :checked")).to_have_count(0)
    gm.get_by_label("Titre que verront les joueurs").fill(title)
    gm.locator(".recipients").get_by_label("Ada").check()
    gm.reload()
    expect(gm.get_by_label("Titre que verront les joueurs")).to_have_value(title)
    with gm.expect_navigation():
        tap(gm, "Montrer")


def test_a_handout_opens_once_over_what_a_player_is_typing(server, visitors, shot):
    ada = visitors.player(server.start("--demo").seat("Ada"))
    gm, dialog, box = visitors.owner(PHONE), ada.locator("#shown"), ada.locator("main input[type=search]")
    Image.radial_gradient("L").resize((900, 600)).save(photograph := BytesIO(), "JPEG")
    table = ada.url
    gm.goto(table + "handouts")
    ada.goto(table + "rules")
    box.fill("J’ouvre")
    show(gm, "traître.jpg", photograph.getvalue(), "Le tunnel")
    expect(dialog.get_by_alt_text("Le tunnel")).to_have_js_property("naturalWidth", 900)
    ada.keyboard.type(" la porte")
    expect(box).to_have_value("J’ouvre la porte")
    shot(ada, "handouts-dialog")
    with ada.expect_response(lambda reply: reply.url.endswith("/unseen") and reply.status == 204):
        tap(dialog, "Fermer")

    ada.goto("about:blank")
    show(gm, "reçu.pdf", b"%PDF-1.4\n%%EOF\n", "Le reçu")
    shot(gm, "handouts-folder")
    ada.goto(table + "sheets")
    expect(dialog.locator("h2")).to_have_text(["Le reçu"])
    with ada.expect_download() as download:
        tap(dialog, "Ouvrir le PDF")
    assert download.value.failure() is None
    tap(dialog, "Tout reste dans vos documents")
    expect(ada.locator(".handouts b")).to_have_text(["Le reçu", "Le tunnel", DEMOS_OWN])
    expect(ada.locator("body[data-unseen]")).to_have_count(0)

    tap(gm.locator("#folder"), "Le tunnel")
    at_rest(gm)
    expect(gm.locator(".recipients :checked")).to_have_count(0)
    shot(gm, "handouts-item")
    tap(gm, "Reprendre à Ada")
    expect(ada.locator(".handouts b")).to_have_text(["Le reçu", DEMOS_OWN])
    assert fits(ada)
    assert fits(gm)
