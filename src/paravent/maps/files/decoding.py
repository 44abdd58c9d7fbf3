"""Opens a picture with libvips, which hands over a few rows at a time where the format allows it.

A large one that can only be decoded whole is moved to disk, so that its decoder is gone before the tiles take room.
"""

import math
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import pyvips  # type: ignore[import-untyped]
from PIL import Image
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from paravent.maps.files.grids import Size
from paravent.maps.files.limits import DECODER_BYTES, require_pixels
from paravent.text.message import Refusal

Pixels: TypeAlias = Any  # a `pyvips.Image`, whose methods are made as the program runs

_SIGNATURES = {"PNG": (0, b"\x89PNG"), "JPEG": (0, b"\xff\xd8\xff"), "WebP": (8, b"WEBP"), "GIF": (0, b"GIF8")}
# What a decoder may hold while tiles are cut. That of WebP needs little else beside it.
_BESIDE_TILES_BYTES, _WEBP_BYTES = 300 * 10**6, 420 * 10**6
_LEAST_WEBP_PIXELS = 10**7
_STRIP = 16  # rows
_BACKDROP = 96  # a grey on which both black and white drawings show
_UNREADABLE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error, Image.DecompressionBombError)

pyvips.cache_set_max(0)
warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limits refuse in words


class Header(NamedTuple):
    format: str
    size: Size  # once upright
    held: float = 0  # the bytes that libvips would hold in order to decode it


def format_of(start: bytes) -> str | None:
    return next((name for name, (at, signs) in _SIGNATURES.items() if start.startswith(signs, at)), None)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Pixels are decoded only when they are needed, so any use of them may fail."""
    try:
        yield
    except pyvips.Error:
        raise Refusal("map-file.refused.damaged-picture") from None


@contextmanager
def refusing_what_pillow_cannot_read() -> Iterator[None]:
    """Nothing may be written meanwhile, or a full disk would pass for damage."""
    try:
        yield
    except _UNREADABLE:
        raise Refusal("map-file.refused.damaged-picture") from None


def header_of(data: bytes) -> Header:
    """Decodes nothing, and refuses what is past the limits."""
    if not (format := format_of(data)):
        raise Refusal("map-file.refused.damaged-picture")
    with refusing_damage(), refusing_what_pillow_cannot_read():
        if format == "GIF":
            require_pixels(size := GifImageFile(BytesIO(data)).size)
            return Header(format, size)
        image = getattr(pyvips.Image, f"{format.lower()}load_buffer")(data)
        held = _held_per_pixel(image, format, data)
    size = (image.height, image.width) if _tag(image, "orientation", 1) > 4 else (image.width, image.height)
    require_pixels(size, DECODER_BYTES / held if held and format == "JPEG" else math.inf)
    return Header(format, size, held * image.width * image.height)


def _tag(image: Pixels, name: str, default: Any) -> Any:
    return image.get(name) if image.get_typeof(name) else default


def _held_per_pixel(image: Pixels, format: str, data: bytes) -> float:
    """An interlaced PNG is held whole, and so is a progressive JPEG, at two bytes for each of its samples."""
    if not _tag(image, "interlaced", 0):
        return 0
    if format != "JPEG":
        return int(image.bands) * (2 if image.format == "ushort" else 1)
    _, across, down, _ = zip(*JpegImageFile(BytesIO(data)).layer, strict=True)
    return float(2 * sum(x * y for x, y in zip(across, down, strict=True)) / (max(across) * max(down)))


def decoded(path: Path, header: Header, wanted: float) -> Pixels:
    """Upright and in sRGB, to be read once from the top down. It is about `wanted` times its size, or larger."""
    if header.format == "GIF" or header.held > _BESIDE_TILES_BYTES:
        image = _by_way_of_disk(path, header).autorot()
    else:
        image = _streamed(path, header, wanted)
    if (factor := min(int(image.width / (header.size[0] * wanted)), image.width, image.height)) > 1:
        image = image.shrink(factor, factor)
    return in_srgb(image)


def in_srgb(image: Pixels) -> Pixels:
    """It is also made opaque."""
    if image.get_typeof("icc-profile-data"):
        with suppress(pyvips.Error):  # a damaged profile does not spoil the pixels
            image = image.icc_transform("srgb")
    image = image.colourspace("srgb")
    return (image.flatten(background=_BACKDROP) if image.hasalpha() else image).cast("uchar")


def _streamed(path: Path, header: Header, wanted: float) -> Pixels:
    load = getattr(pyvips.Image, f"{header.format.lower()}load")
    options: dict[str, Any] = {"fail_on": "error"}
    if header.format == "WebP":
        options["scale"] = _webp_scale(path, header.size, wanted)
    image = load(str(path), access="sequential", **options)
    if _tag(image, "orientation", 1) > 1:
        image = load(str(path), **options).autorot()  # a large one waits on disk
    return image


def _by_way_of_disk(path: Path, header: Header) -> Pixels:
    """Pillow holds a GIF at one byte a pixel and any PNG at four, where libvips takes up to eight."""
    if header.format == "GIF":
        return _on_disk(path, _pillow_strips(GifImageFile, path), header.size, 4, "srgb")
    source = getattr(pyvips.Image, f"{header.format.lower()}load")(str(path), access="sequential", fail_on="error")
    size = source.width, source.height
    if header.format == "JPEG":
        image = _on_disk(path, _vips_strips(source), size, source.bands, source.interpretation)
    else:
        image = _on_disk(path, _pillow_strips(PngImageFile, path), size, 4, "srgb")
    for name in ("orientation", "icc-profile-data"):
        if source.get_typeof(name):
            image.set_type(source.get_typeof(name), name, source.get(name))
    return image


def _on_disk(beside: Path, strips: Iterator[bytes], size: Size, bands: int, colours: str) -> Pixels:
    with (path := beside.with_suffix(".pixels")).open("wb") as file:
        file.writelines(strips)
    return pyvips.Image.rawload(str(path), *size, bands).copy(interpretation=colours)


def _vips_strips(image: Pixels) -> Iterator[bytes]:
    """Of one row each, since libvips keeps over a hundred times as many as it is asked for at once."""
    region = pyvips.Region.new(image)
    for top in range(image.height):
        yield region.fetch(0, top, image.width, 1)


def _pillow_strips(reader: type[GifImageFile | PngImageFile], path: Path) -> Iterator[bytes]:
    with refusing_what_pillow_cannot_read(), reader(path) as image:
        for top in range(0, image.height, _STRIP):
            yield image.crop((0, top, image.width, min(top + _STRIP, image.height))).convert("RGBA").tobytes()


def _webp_scale(path: Path, size: Size, wanted: float) -> float:
    """Its decoder holds the result twice, or if it is lossless or transparent, once beside the whole picture."""
    with path.open("rb") as file:
        coding = re.search(rb"VP8[ L]|ALPH|ANMF", file.read(10**6))
    is_plain = coding and coding[0] == b"VP8 "
    pixels = size[0] * size[1]
    most = _WEBP_BYTES / 10 if is_plain else min(_WEBP_BYTES / 10, _WEBP_BYTES / 4 - pixels)
    most = max(most, _LEAST_WEBP_PIXELS)
    return 1 if pixels <= most else min(math.sqrt(most / pixels), max(wanted, 1 / min(size)))
