"""The picture under the map. Only its pixels are kept, so nothing else in the file reaches a player."""

import secrets
from io import BytesIO

from django.http import Http404, HttpResponse
from PIL import Image, ImageOps

from paravent.store.locks import writing
from paravent.store.models import Picture
from paravent.systems.cyber.terrain import SetPlan, known_map
from paravent.text.message import Refusal
from paravent.web.acting import send
from paravent.web.pages import words
from paravent.web.visit import Visit, gm_only, seated

MOST_MEGABYTES, MOST_MEGAPIXELS = 3, 25
_KEPT = (2048, 2048)


def redrawn(data: bytes) -> bytes:
    too_large = Refusal("cyber.refused.plan-too-large", megabytes=MOST_MEGABYTES, megapixels=MOST_MEGAPIXELS)
    if len(data) > MOST_MEGABYTES << 20:
        raise too_large
    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MOST_MEGAPIXELS * 10**6:
            raise too_large
        pixels = _eight_bits(ImageOps.exif_transpose(image)).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("cyber.refused.not-a-picture") from None
    pixels.thumbnail(_KEPT)
    pixels.info.clear()
    pixels.save(out := BytesIO(), "WEBP")
    return out.getvalue()


def _eight_bits(image: Image.Image) -> Image.Image:
    """Converting a 16-bit grey scan would clip it to white."""
    return image.point(lambda level: level / 257) if image.mode.startswith("I") else image


@gm_only
def upload(visit: Visit) -> HttpResponse:
    file = visit.request.FILES.get("picture")
    if file is None:
        return visit.render("cyber/upload.html", megabytes=MOST_MEGABYTES)
    try:
        kept = Picture(id=secrets.token_hex(12), campaign=visit.campaign, data=redrawn(file.read()))
        with writing():
            kept.save(force_insert=True)
        return send(visit, SetPlan(plan=kept.id), visit.url("table"))
    except Refusal as refusal:
        return visit.render("cyber/upload.html", 422, megabytes=MOST_MEGABYTES, cause=words(refusal.message))


@seated
def picture(visit: Visit, id: str) -> HttpResponse:
    shown = Picture.objects.filter(campaign=visit.campaign, id=id).first()
    if shown is None or id != known_map(visit.view.game).plan:
        raise Http404
    return HttpResponse(
        bytes(shown.data), content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"}
    )
