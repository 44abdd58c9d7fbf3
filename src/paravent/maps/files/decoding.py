"""Opens a picture with libvips, which hands over a few rows at a time where the format allows it."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import pyvips  # type: ignore[import-untyped]

from paravent.maps.files.grids import Size
from paravent.maps.files.limits import MOST_MEGAPIXELS
from paravent.text.message import Refusal

Pixels: TypeAlias = Any  # a `pyvips.Image`, whose methods are made as the program runs

_SIGNATURES = {"PNG": (0, b"\x89PNG"), "JPEG": (0, b"\xff\xd8\xff"), "WebP": (8, b"WEBP"), "GIF": (0, b"GIF8")}
_LONGEST_SIDE = 30_000
# What a decoder may hold, so that an import stays within 600 MB. That of WebP needs little else beside it.
_DECODER_BYTES, _WEBP_BYTES = 330 * 10**6, 420 * 10**6
_LEAST_WEBP_PIXELS = 10**7
_BACKDROP = 96  # a grey on which both black and white drawings show

pyvips.cache_set_max(0)


class Header(NamedTuple):
    format: str
    size: Size  # once upright


def format_of(start: bytes) -> str | None:
    return next((name for name, (at, signs) in _SIGNATURES.items() if start.startswith(signs, at)), None)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Pixels are decoded only when they are needed, so any use of them may fail."""
    try:
        yield
    except pyvips.Error:
        raise Refusal("map-file.refused.damaged-picture") from None


def header_of(data: bytes) -> Header:
    """Decodes nothing, and refuses what is past the limits."""
    if not (format := format_of(data)):
        raise Refusal("map-file.refused.damaged-picture")
    with refusing_damage():
        image = getattr(pyvips.Image, f"{format.lower()}load_buffer")(data)
    width, height = (image.height, image.width) if _tag(image, "orientation", 1) > 4 else (image.width, image.height)
    most = _most_megapixels(image, format)
    if width * height > most * 10**6 or max(width, height) > _LONGEST_SIDE:
        key = "map-file.refused.pixels" if most == MOST_MEGAPIXELS else "map-file.refused.pixels-held-whole"
        raise Refusal(key, width=width, height=height, millions=most, side=_LONGEST_SIDE)
    return Header(format, (width, height))


def _tag(image: Pixels, name: str, default: Any) -> Any:
    return image.get(name) if image.get_typeof(name) else default


def _most_megapixels(image: Pixels, format: str) -> int:
    """A GIF, a progressive JPEG and an interlaced PNG are held whole while they are decoded."""
    if format == "GIF":
        held = 8  # bytes for each pixel
    elif not _tag(image, "interlaced", 0):
        return MOST_MEGAPIXELS
    elif format == "JPEG":
        held = 3 if _tag(image, "jpeg-chroma-subsample", "") == "4:2:0" else 2 * image.bands
    else:
        held = image.bands * (2 if image.format == "ushort" else 1)
    return min(_DECODER_BYTES // held // 10**6, MOST_MEGAPIXELS)


def decoded(path: Path, header: Header, wanted: float) -> Pixels:
    """Upright and in sRGB, to be read once from the top down. It is about `wanted` times its size, or larger."""
    load = getattr(pyvips.Image, f"{header.format.lower()}load")
    options: dict[str, Any] = {"fail_on": "error"}
    if header.format == "WebP":
        options["scale"] = _webp_scale(path, header.size, wanted)
    image = load(str(path), access="sequential", **options)
    if _tag(image, "orientation", 1) > 1:
        image = load(str(path), **options).autorot()  # a large one waits on disk
    if (factor := min(int(image.width / (header.size[0] * wanted)), image.width, image.height)) > 1:
        image = image.shrink(factor, factor)
    if image.get_typeof("icc-profile-data"):
        with suppress(pyvips.Error):  # a damaged profile does not spoil the pixels
            image = image.icc_transform("srgb")
    image = image.colourspace("srgb")
    return (image.flatten(background=_BACKDROP) if image.hasalpha() else image).cast("uchar")


def _webp_scale(path: Path, size: Size, wanted: float) -> float:
    """Its decoder holds the result twice, or if it is lossless or transparent, once beside the whole picture."""
    with path.open("rb") as file:
        coding = re.search(rb"VP8[ L]|ALPH|ANMF", file.read(10**6))
    is_plain = coding and coding[0] == b"VP8 "
    pixels = size[0] * size[1]
    most = _WEBP_BYTES / 10 if is_plain else min(_WEBP_BYTES / 10, _WEBP_BYTES / 4 - pixels)
    most = max(most, _LEAST_WEBP_PIXELS)
    return 1 if pixels <= most else min(math.sqrt(most / pixels), max(wanted, 1 / min(size)))
