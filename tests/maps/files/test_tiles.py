"""Cutting a picture into tiles, and masking them."""

from io import BytesIO
from random import Random

import pytest
import pyvips
from PIL import Image
from pillow_heif import register_heif_opener

from paravent.maps.cells import Cells
from paravent.maps.files import decoding, photographs
from paravent.maps.files.decoding import header_of
from paravent.maps.files.grids import Grid
from paravent.maps.files.prepared import Folder
from paravent.maps.files.preparing import cut_tiles, prepare
from paravent.maps.files.tiles import Tile, cut, finest_for, masked
from paravent.text.message import Refusal
from tests.maps.files.samples import BLUE, RED, is_near, picture, uvtt

register_heif_opener()


def unheard(share):
    pass


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.mark.parametrize("square", [10, 32, 70])
def test_pictures_that_differ_only_where_nobody_sees_give_the_same_bytes_at_every_zoom(square):
    def noise(seed):
        return Image.frombytes("RGB", (4 * square, 2 * square), Random(seed).randbytes(24 * square**2))

    def served(image):
        for tile, data in cut(lambda top, end: image.crop((0, top, image.width, end)), grid, finest_for(grid), unheard):
            yield masked(Image.open(BytesIO(data)), seen.array(0, 0, tile.squares, tile.squares).tobytes())

    # The last cell that is seen has its centre at 1.375 squares, and the pictures differ from a quarter further.
    grid, seen = Grid.stretched(4, 2, noise(1).size), Cells.rectangle(0, 0, 1, 2).grown().grown()
    other = noise(2)
    other.paste(noise(1).crop((0, 0, int(1.625 * square), 2 * square)))
    assert list(served(noise(1))) == list(served(other)) != list(served(noise(2)))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF"])
def test_the_picture_of_a_map_lines_up_with_its_squares(folder, format):
    folder.sent.write_bytes(uvtt(image=picture((384, 256), format)))
    prepare(folder, unheard)
    for zoom, side in enumerate([8, 16, 32, 64]):
        tile = Image.open(folder.tiles / Tile(zoom, 0, 0).name)
        assert is_near(tile.getpixel((int(2.9 * side), 1)), RED)
        assert is_near(tile.getpixel((int(3.2 * side), 1)), BLUE)


@pytest.mark.parametrize("format", ["JPEG", "HEIF"])
def test_a_photograph_is_set_upright_and_a_grid_may_overhang_it(folder, format):
    (tags := Image.Exif())[0x112] = 6  # a quarter turn, which puts its left at the top
    folder.sent.write_bytes(picture(format=format, exif=tags.tobytes()))
    assert prepare(folder, unheard).picture == Image.open(folder.preview).size == (128, 192)
    cut_tiles(folder, Grid(4, 7, 0, -16, 128, 224), unheard)
    tile = Image.open(folder.tiles / Tile(2, 0, 0).name)
    assert all(is_near(tile.getpixel((9, y)), colour) for y, colour in [(4, (0, 0, 0)), (100, RED), (130, BLUE)])


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "I;16", "CMYK"])
def test_a_picture_may_have_any_kind_of_pixel(folder, mode):
    Image.new(mode, (1, 1)).save(folder.sent, "JPEG" if mode == "CMYK" else "PNG")
    assert prepare(folder, unheard).picture == (1, 1)
    cut_tiles(folder, Grid.stretched(2, 2, (1, 1)), unheard)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF", "HEIF"])
def test_a_picture_that_is_cut_short_is_refused(folder, format):
    data = picture((600, 400), format)
    folder.sent.write_bytes(data[: len(data) * 3 // 4])
    with pytest.raises(Refusal) as refused:
        prepare(folder, unheard)
    assert refused.value.message.key == "map-file.refused.damaged-picture"


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_picture_that_is_decoded_whole_comes_back_upright_from_the_disk(folder, format, monkeypatch):
    monkeypatch.setattr(decoding, "_BESIDE_TILES_BYTES", 0)
    image = pyvips.Image.new_from_buffer(picture((192, 120)), "").copy()
    image.set_type(pyvips.GValue.gint_type, "orientation", 6)
    deep = image.bandjoin(255).colourspace("rgb16") if format == "PNG" else image
    folder.sent.write_bytes(deep.write_to_buffer(f".{format.lower()}", interlace=True))
    assert prepare(folder, unheard).picture == (120, 192)
    preview = Image.open(folder.preview)
    assert is_near(preview.getpixel((119, 0)), RED)
    assert is_near(preview.getpixel((0, 191)), BLUE)


@pytest.mark.parametrize("format", ["GIF", "HEIF"])
def test_what_is_transparent_turns_grey(folder, format):
    Image.new("RGBA", (67, 65)).save(folder.sent, format)
    assert prepare(folder, unheard).picture == (67, 65)
    assert is_near(Image.open(folder.preview).getpixel((66, 64)), (96, 96, 96))


def claiming(width, height, **options):
    data = picture(format="JPEG", **options)
    at = data.index(b"\xff\xc2" if options else b"\xff\xc0") + 5
    return data[:at] + height.to_bytes(2) + width.to_bytes(2) + data[at + 4 :]


def test_only_what_cannot_be_decoded_within_600_mb_is_refused_below_100_million_pixels():
    gif = picture(format="GIF")
    assert header_of(gif[:6] + 2 * (10_000).to_bytes(2, "little") + gif[10:]).size == (10_000, 10_000)
    assert header_of(claiming(10_000, 10_000, progressive=True, subsampling="4:2:2")).size == (10_000, 10_000)
    assert header_of(claiming(10_000, 8_700, progressive=True, subsampling="4:4:4")).size == (10_000, 8_700)
    with pytest.raises(Refusal) as refused:
        header_of(claiming(10_000, 10_000, progressive=True, subsampling="4:4:4"))
    assert refused.value.message.key == "map-file.refused.pixels-held-whole"
    assert refused.value.message.values["megabytes"] == 600


def test_a_photograph_that_would_take_too_much_memory_is_refused(folder, monkeypatch):
    monkeypatch.setattr(photographs, "DECODER_BYTES", 192 * 128 * 4)
    folder.sent.write_bytes(picture(format="HEIF"))
    with pytest.raises(Refusal) as refused:
        prepare(folder, unheard)
    assert refused.value.message.key == "map-file.refused.pixels-held-whole"


def test_too_many_pixels_are_refused_from_the_header():
    assert header_of(claiming(10_000, 10_000)).size == (10_000, 10_000)
    with pytest.raises(Refusal) as refused:
        header_of(claiming(10_001, 10_000))
    assert refused.value.message.key == "map-file.refused.pixels"
