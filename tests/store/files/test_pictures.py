from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageChops, ImageStat

from paravent.store.files.pictures import redrawn
from paravent.text.message import Refusal


def saved(image, format="PNG", **options):
    image.save(out := BytesIO(), format, **options)
    return out.getvalue()


def kept(image, format="PNG", **options):
    return Image.open(BytesIO(redrawn(saved(image, format, **options)).picture))


@pytest.mark.parametrize(
    ("size", "format"),
    [((1, 20_001), "PNG"), ((20_001, 1), "JPEG"), ((5_001, 5_000), "PNG"), ((4_200, 4_200), "WEBP")],
)
def test_a_picture_past_a_limit_is_refused_before_it_is_decoded(size, format, monkeypatch):
    file = saved(Image.new("L", size), format, method=0)
    monkeypatch.setattr(Image.core, "new", None)
    with pytest.raises(Refusal, match="too-many-pixels"):
        redrawn(file)


@pytest.mark.parametrize(("size", "expected"), [((1, 20_000), (1, 2048)), ((20_000, 1), (2048, 1)), ((9, 7), (9, 7))])
def test_a_picture_keeps_its_shape(size, expected):
    assert kept(Image.new("L", size)).size == expected


@pytest.mark.parametrize(("mode", "format"), [("P", "PNG"), ("RGBA", "PNG"), ("CMYK", "JPEG"), ("RGB", "WEBP")])
def test_a_large_picture_is_shrunk_faithfully_and_never_copied_whole(mode, format, monkeypatch):
    drawn = Image.radial_gradient("L").resize((600, 4_096))
    file, sizes, made = saved(drawn.convert(mode), format), [], Image.Image._new
    monkeypatch.setattr(Image.Image, "_new", lambda self, pixels: sizes.append(pixels.size) or made(self, pixels))
    shrunk = Image.open(BytesIO(redrawn(file).picture))
    assert drawn.size not in sizes
    assert ImageStat.Stat(ImageChops.difference(shrunk.convert("L"), drawn.resize((300, 2_048)))).extrema[0][1] < 12


def test_a_photograph_is_turned_upright_and_loses_its_tags():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Secret"})
    upright = kept(Image.new("RGB", (40, 20)), "JPEG", exif=exif)
    assert (upright.size, dict(upright.getexif())) == ((20, 40), {})


def test_a_palette_keeps_its_transparency():
    assert kept(Image.new("P", (8, 8)), transparency=0).getpixel((4, 4))[3] == 0
