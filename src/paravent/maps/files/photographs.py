"""HEIC, which libvips must not read, becomes a JPEG of the same size."""

from pathlib import Path

import pillow_heif
import pyvips  # type: ignore[import-untyped]

from paravent.maps.files import decoding
from paravent.maps.files.limits import DECODER_BYTES, require_pixels

# The bytes that libheif holds for a pixel of 8 bits, then of more, as measured. They depend on the colour's detail.
_HELD = {420: (4.55, 7.6), 422: (8.1, 13.1), 444: (9.1, 15.1)}
_ALPHA_HELD, _NARROW_RANGE_HELD, _UNTILED_HELD = (3.2, 6.4), (3, 4.5), 0.25
_QUALITY = 90

pillow_heif.options.THUMBNAILS = pillow_heif.options.DEPTH_IMAGES = pillow_heif.options.AUX_IMAGES = False


def is_heif(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(8).endswith(b"ftyp")


def convert(path: Path) -> None:
    """In place. The decoder's own buffer is handed on, since there is no room for a copy."""
    with decoding.refusing_damage(), decoding.refusing_what_pillow_cannot_read():
        photograph = pillow_heif.open_heif(path, remove_stride=False, hdr_to_16bit=False)
        require_pixels(photograph.size, _most_pixels(photograph, path.stat().st_size))
        data, (width, height), bands = photograph.data, photograph.size, len(photograph.mode)
        rows = pyvips.Image.new_from_memory(data, photograph.stride, height, 1, "uchar")
        image = rows.crop(0, 0, width * bands, height).bandfold(factor=bands)
        image = image.copy(interpretation="srgb" if bands > 2 else "b-w")
        if profile := photograph.info.get("icc_profile"):
            image.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
        converted = decoding.in_srgb(image).jpegsave_buffer(Q=_QUALITY, subsample_mode="on", keep="none")
    path.write_bytes(converted)


def _most_pixels(photograph: pillow_heif.HeifFile, weight: int) -> float:
    """The file is held too. Unless it is cut into tiles, as a phone's is, the decoder takes a copy of it."""
    info = photograph.info
    chroma, is_deep = info.get("chroma") or 420, info["bit_depth"] > 8
    held = _HELD[chroma][is_deep] + _ALPHA_HELD[is_deep] * photograph.has_alpha
    if chroma == 420 and not info.get("nclx_profile", {}).get("full_range_flag", True):
        held += _NARROW_RANGE_HELD[is_deep]
    room = DECODER_BYTES - weight
    return float(room / held if info.get("tiling") else (room - weight) / (held + _UNTILED_HELD))
