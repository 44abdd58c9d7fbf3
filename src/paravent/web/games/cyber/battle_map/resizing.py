"""Redraws an uploaded picture at the size that is kept, holding it whole in memory only once."""

import math
from io import BytesIO
from threading import Lock

from PIL import ExifTags, Image, ImageOps

from paravent.text.message import Refusal

MOST_MEGABYTES = 3
_MOST_MEGAPIXELS = 25
_MOST_WEBP_MEGAPIXELS = 17  # its decoder holds four copies
_LONGEST_SIDE = 20_000
_KEPT_SIDE = 2048
_BAND = 64  # rows of the kept picture
_FILTER_REACH = 2  # in the same rows

_one_at_a_time = Lock()


def redrawn(data: bytes) -> bytes:
    if len(data) > MOST_MEGABYTES << 20:
        raise _too_large()
    with _one_at_a_time:
        try:
            pixels = _shrunk(data)
        except Image.DecompressionBombError:
            raise _too_large() from None
        except (OSError, SyntaxError, ValueError):
            raise Refusal("cyber.refused.not-a-picture") from None
        pixels.info.clear()
        pixels.save(out := BytesIO(), "WEBP")
    return out.getvalue()


def _too_large() -> Refusal:
    limits = {"megapixels": _MOST_MEGAPIXELS, "webp": _MOST_WEBP_MEGAPIXELS, "side": _LONGEST_SIDE}
    return Refusal("cyber.refused.plan-too-large", megabytes=MOST_MEGABYTES, **limits)


def _shrunk(data: bytes) -> Image.Image:
    image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    megapixels = _MOST_WEBP_MEGAPIXELS if image.format == "WEBP" else _MOST_MEGAPIXELS
    if image.width * image.height > megapixels * 10**6 or max(image.size) > _LONGEST_SIDE:
        raise _too_large()
    scale = min(_KEPT_SIDE / max(image.size), 1)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    image.draft(None, size)
    kept = Image.new("RGBA", size)
    for top in range(0, kept.height, _BAND):
        kept.paste(_band(image, size, top, min(top + _BAND, kept.height)), (0, top))
    kept.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(kept, in_place=True)
    return kept


def _band(image: Image.Image, size: tuple[int, int], top: int, bottom: int) -> Image.Image:
    """These rows of the picture at its new size. They are drawn with their neighbours, so that no seam shows."""
    width, height = size
    start, end = top * image.height / height, bottom * image.height / height
    reach = _FILTER_REACH * image.height / height
    first, last = max(math.floor(start - reach), 0), min(math.ceil(end + reach), image.height)
    rows = _eight_bits(image.crop((0, first, image.width, last))).convert("RGBA")
    return rows.resize((width, bottom - top), box=(0, start - first, image.width, end - first))


def _eight_bits(image: Image.Image) -> Image.Image:
    """Converting a 16-bit grey scan would clip it to white."""
    return image.point(lambda level: level / 257) if image.mode.startswith("I") else image
