"""Small map files, drawn for the tests."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

RED, BLUE = (200, 0, 0), (0, 0, 200)


def picture(size=(192, 128), format="PNG", right=BLUE, **options):
    """Its left half is red."""
    pixels = Image.new("RGB", size, right)
    pixels.paste(RED, (0, 0, size[0] // 2, size[1]))
    pixels.save(out := BytesIO(), format, **options)
    return out.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(size=(6, 4), origin=(0, 0), image=None, closed=True, **more):
    """Two rooms of three columns, with a door between C2 and D2."""
    x, y = origin
    document = {
        "format": 0.3,
        "resolution": {"map_size": points(size)[0], "map_origin": points(origin)[0], "pixels_per_grid": 32},
        "line_of_sight": [points((x + 3, y), (x + 3, y + 1)), points((x + 3, y + 2), (x + 3, y + 4))],
        "portals": [{"bounds": points((x + 3, y + 1), (x + 3, y + 2)), "closed": closed}],
        "image": b64encode(picture() if image is None else image).decode(),
    }
    return json.dumps(document | more).encode()


def is_near(pixel, colour):
    return all(abs(one - other) < 12 for one, other in zip(pixel, colour, strict=True))
