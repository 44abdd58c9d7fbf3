from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageStat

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


def tags(orientation):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: orientation, ExifTags.IFD.GPSInfo: {ExifTags.GPS.GPSMapDatum: "Secret"}})
    return exif.tobytes()


@pytest.mark.parametrize("format", ["JPEG", "MPO", "HEIF", "PNG", "WEBP"])
def test_only_the_pixels_of_a_phones_photograph_remain_the_right_way_up(format):
    lying = Image.new("RGB", (128, 64), "blue")
    lying.paste("red", (0, 0, 64, 64))  # its left is its top
    burst = {"save_all": True, "append_images": [Image.new("RGB", (128, 64))]} if format == "MPO" else {}
    file = saved(lying, format, exif=tags(6), xmp=b"<x>Secret</x>", comment=b"Secret", **burst)
    for data in redrawn(file + b"Secret" * (format != "HEIF")):
        upright = Image.open(BytesIO(data))
        assert (upright.size, b"Secret" in data, dict(upright.getexif())) == ((64, 128), False, {})
        assert upright.getpixel((32, 20))[:3] == pytest.approx((255, 0, 0), abs=12)


def test_colours_follow_the_pictures_profile():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"gXYZ", b"rXYZ").replace(b"....", b"gXYZ")
    red = Image.new("RGBA", (8, 8), (255, 0, 0, 128))
    assert kept(red, icc_profile=swapped).getpixel((4, 4)) == pytest.approx((0, 255, 0, 128), abs=6)
    assert kept(red, icc_profile=b"damaged").getpixel((4, 4)) == pytest.approx((255, 0, 0, 128), abs=6)


@pytest.mark.parametrize(
    ("mode", "format", "level", "colour"),
    [
        ("I;16", "PNG", 0x8000, (128, 128, 128)),
        ("CMYK", "JPEG", (255, 0, 0, 0), (0, 255, 255)),
        ("RGB", "GIF", (0, 0, 255), (0, 0, 255)),
    ],
)
def test_a_scan_a_print_and_a_gif_keep_their_colours(mode, format, level, colour):
    assert kept(Image.new(mode, (8, 8), level), format).getpixel((4, 4))[:3] == pytest.approx(colour, abs=4)


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "PNG", "WEBP", "GIF"])
def test_a_picture_cut_short_is_refused(format):
    file = saved(Image.radial_gradient("L").resize((64, 64)), format)
    for length in (5, 30, len(file) * 2 // 3):
        with pytest.raises(Refusal, match="unreadable"):
            redrawn(file[:length])
