"""Redraws an uploaded picture, so that only its pixels remain: upright, in sRGB, and at the size that is kept."""

import math
import struct
import warnings
from io import BytesIO
from threading import Lock
from typing import NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from paravent.text.message import Refusal

# A JPEG is decoded at a fraction of its size, and WebP's decoder holds four copies.
_MOST_MEGAPIXELS = {"JPEG": 65, "HEIF": 51, "PNG": 25, "GIF": 25, "WEBP": 17}
_LONGEST_SIDE = 20_000
_KEPT_SIDE = 2048
_THUMBNAIL_SIDE = 320
_SQUARE_SIDE, _SMALL_SQUARE_SIDE = 512, 128
_BACKDROP = "lightgrey"  # on which both black and white drawings show
_QUALITY = 85  # small print stays legible
_BAND = 64  # rows of the kept picture
_FILTER_REACH = 2  # in the same rows
_DAMAGED = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)

_one_at_a_time = Lock()

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limits are lower, and refuse in words


class Redrawn(NamedTuple):
    """Both in WebP."""

    picture: bytes
    thumbnail: bytes


def redrawn(data: bytes) -> Redrawn:
    """Of an animation or a burst, only the main picture is kept."""
    with _one_at_a_time:
        return _encoded(_pixels(data), _THUMBNAIL_SIDE)


def redrawn_square(data: bytes) -> Redrawn:
    """The square at its centre, small and opaque, for a portrait."""
    with _one_at_a_time:
        pixels = _pixels(data)
        side = min(*pixels.size, _SQUARE_SIDE)
        square = ImageOps.fit(pixels, (side, side))
        return _encoded(Image.alpha_composite(Image.new("RGBA", square.size, _BACKDROP), square), _SMALL_SQUARE_SIDE)


def _pixels(data: bytes) -> Image.Image:
    try:
        return _shrunk(_opened(data))
    except Image.DecompressionBombError:
        raise _too_large() from None
    except _DAMAGED:
        raise Refusal("file.refused.unreadable") from None


def _encoded(pixels: Image.Image, thumbnail_side: int) -> Redrawn:
    pixels.info.clear()
    picture = _webp(pixels)
    pixels.thumbnail((thumbnail_side, thumbnail_side))
    return Redrawn(picture, _webp(pixels))


def _webp(pixels: Image.Image) -> bytes:
    pixels.save(out := BytesIO(), "WEBP", quality=_QUALITY)
    return out.getvalue()


def _too_large() -> Refusal:
    limits = {format.lower(): _MOST_MEGAPIXELS[format] for format in ("JPEG", "HEIF", "PNG", "WEBP")}
    return Refusal("file.refused.too-many-pixels", side=_LONGEST_SIDE, **limits)


def _opened(data: bytes) -> Image.Image:
    """Nothing is decoded yet."""
    image = Image.open(BytesIO(data), formats=tuple(_MOST_MEGAPIXELS))
    format = "JPEG" if image.format == "MPO" else str(image.format)
    if image.width * image.height > _MOST_MEGAPIXELS[format] * 10**6 or max(image.size) > _LONGEST_SIDE:
        raise _too_large()
    return image


def _shrunk(image: Image.Image) -> Image.Image:
    """It is held whole in memory only once."""
    scale = min(_KEPT_SIDE / max(image.size), 1)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    image.draft(None, size)
    image.load()
    kept, to_srgb = Image.new("RGBA", size), _to_srgb(image)
    for top in range(0, kept.height, _BAND):
        band = _band(image, size, top, min(top + _BAND, kept.height))
        kept.paste(to_srgb.apply(band) if to_srgb else band, (0, top))
    kept.getexif()[ExifTags.Base.Orientation] = _orientation(image)
    ImageOps.exif_transpose(kept, in_place=True)
    return kept


def _orientation(image: Image.Image) -> int:
    """Damaged tags do not spoil the pixels."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except _DAMAGED:
        return 1
    return orientation if isinstance(orientation, int) and 1 <= orientation <= 8 else 1


def _to_srgb(image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    """Phones shoot in wider colours, which would look dull once their profile is dropped."""
    if not (profile := image.info.get("icc_profile")):
        return None
    mode = _working_mode(image)
    try:
        source, srgb = ImageCms.getOpenProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(source, srgb, mode, "RGB" if mode == "CMYK" else mode)
    except ImageCms.PyCMSError:  # a profile for greys, or a damaged one
        return None


def _working_mode(image: Image.Image) -> str:
    return "CMYK" if image.mode == "CMYK" else "RGBA"


def _band(image: Image.Image, size: tuple[int, int], top: int, bottom: int) -> Image.Image:
    """These rows of the picture at its new size. They are drawn with their neighbours, so that no seam shows."""
    width, height = size
    start, end = top * image.height / height, bottom * image.height / height
    reach = _FILTER_REACH * image.height / height
    first, last = max(math.floor(start - reach), 0), min(math.ceil(end + reach), image.height)
    rows = _eight_bits(image.crop((0, first, image.width, last))).convert(_working_mode(image))
    return rows.resize((width, bottom - top), box=(0, start - first, image.width, end - first))


def _eight_bits(image: Image.Image) -> Image.Image:
    """Converting a 16-bit grey scan would clip it to white."""
    return image.point(lambda level: level / 257) if image.mode.startswith("I") else image
