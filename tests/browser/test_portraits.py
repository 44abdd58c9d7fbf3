"""What the cropper's script does."""

from io import BytesIO

from PIL import Image
from pillow_heif import register_heif_opener
from playwright.sync_api import expect

from tests.browser.axe import faults_within
from tests.browser.table import at_rest, fits, go, tap


def photograph(format):
    """Red, green and blue squares, side by side."""
    register_heif_opener()
    image = Image.new("RGB", (192, 64), "red")
    image.paste("lime", (64, 0, 128, 64))
    image.paste("blue", (128, 0, 192, 64))
    image.save(out := BytesIO(), format)
    return {"name": "photo", "mimeType": "application/octet-stream", "buffer": out.getvalue()}


def saved(page):
    """The portrait's strongest colour: 0 for red, 2 for blue."""
    tap(page, "Enregistrer")
    address = page.locator("#sheet .portrait img").evaluate("picture => picture.src")
    pixel = Image.open(BytesIO(page.request.get(address).body())).convert("RGB").getpixel((256, 256))
    return pixel.index(max(pixel))


def crop(page, format):
    page.locator(".to-portrait").click()
    at_rest(page)
    page.set_input_files("#portrait-file", photograph(format))
    expect(page.locator("#crop")).to_be_focused()


def test_a_portrait_is_cropped_by_dragging_or_with_keys_even_from_heic(server, visitors, shot):
    server.start("--demo")
    ada = visitors.player(server.seat("Ada"))
    go(ada, "Fiches")
    ada.locator("#sheets").get_by_role("link", name="Ada", exact=True).click()
    crop(ada, "PNG")
    frame = ada.locator("#crop").bounding_box()
    ada.mouse.move(frame["x"] + 5, frame["y"] + 50)
    ada.mouse.down()
    ada.mouse.move(frame["x"] + frame["width"] - 5, frame["y"] + 50)
    ada.mouse.up()
    assert fits(ada)
    shot(ada, "portrait-cropper")
    assert faults_within(ada, "main") == []
    assert saved(ada) == 0

    crop(ada, "HEIF")
    for key in ["ArrowLeft"] * 14 + ["+"]:
        ada.keyboard.press(key)
    expect(ada.locator("#crop-zoom")).to_have_value("0.15")
    assert saved(ada) == 2
