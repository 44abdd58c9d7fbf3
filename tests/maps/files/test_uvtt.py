"""Reading Universal VTT files."""

import pytest

from paravent.maps.files.grids import Grid, grid_in_name, likely_grid
from paravent.maps.files.uvtt import read_uvtt
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.maps.files.samples import picture, points, uvtt

WALLS, DOOR = ((300, 0, 300, 100), (300, 200, 300, 400)), (300, 100, 300, 200)
LAMP = [{"position": {"x": 1.5, "y": 2}, "range": 4.7}]


@pytest.mark.parametrize(
    "data",
    [
        uvtt(),
        uvtt(origin=(46, -41.5)),
        uvtt(format=0.2, lights=None, environment=None),
        b"\xef\xbb\xbf" + uvtt(),
        uvtt().decode().encode("utf-16"),
    ],
    ids=["plain", "origin", "nulls", "bom", "utf-16"],
)
def test_walls_and_doors_count_from_the_corner_of_the_picture(data):
    file = read_uvtt(data)
    assert (file.drawing.walls, file.drawing.closed_doors, file.drawing.open_doors) == (WALLS, (DOOR,), ())
    assert file.picture() == picture()


def test_objects_are_walls_and_a_portal_that_is_not_closed_is_an_open_door():
    drawing = read_uvtt(uvtt(closed=False, objects_line_of_sight=[points((1, 1), (1.254, 1), (1, 2))])).drawing
    assert drawing.walls == (*WALLS, (100, 100, 125, 100), (125, 100, 100, 200))
    assert (drawing.closed_doors, drawing.open_doors) == ((), (DOOR,))


def test_walls_are_cut_at_the_frame():
    lines = [points((-900, 1), (900, 1)), points((7, 0), (7, 4)), points((-1, 0), (1, 2)), points((6, 0), (6, 4))]
    assert read_uvtt(uvtt(line_of_sight=lines)).drawing.walls == (
        (0, 100, 600, 100),
        (0, 100, 100, 200),
        (600, 0, 600, 400),
    )


@pytest.mark.parametrize(
    ("lights", "ambient", "unlit"), [([], "ff000000", False), (LAMP, "ffffffff", False), (LAMP, "ff202040", True)]
)
def test_a_map_is_dark_only_with_lights_and_a_dark_ambient(lights, ambient, unlit):
    drawing = read_uvtt(uvtt(lights=lights, environment={"ambient_light": ambient})).drawing
    assert (drawing.unlit, drawing.lights) == (unlit, ((150, 200, 470),) if lights else ())


@pytest.mark.parametrize(
    ("size", "pixels", "grid"),
    [
        ((5.5, 4), (176, 128), (6, 4, 0, 0, 192, 128)),
        ((6, 4), (96, 64), (6, 4, 0, 0, 96, 64)),
        ((6, 4), (500, 100), (6, 4, 0, 0, 500, 100)),
        ((6, 4), (200, 128), (6, 4, 0, 0, 192, 128)),
    ],
    ids=["half a square", "shrunk", "stretched", "a sliver more"],
)
def test_where_the_squares_lie_on_the_picture(size, pixels, grid):
    assert read_uvtt(uvtt(size)).grid_on(pixels) == grid


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\3\4", "neither"),
        (b'{"name": 1}', "neither"),
        (uvtt()[:-40], "cut short"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (uvtt((101, 4)), "101 by 4"),
        (uvtt((0, 4)), "0 by 4"),
        (uvtt(line_of_sight=[points((float("nan"), 1))]), "line_of_sight.0.0.x"),
        (uvtt(portals=[{"bounds": []}]), "portals.0.bounds"),
        (uvtt(lights=LAMP * 501), "501 lights"),
        (uvtt(line_of_sight=[[]] * 300_000), "too many points"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(Refusal) as refused:
        _ = read_uvtt(data).drawing
    assert cause in plain(refused.value.message, "en")


def test_the_first_guess_at_a_grid():
    assert grid_in_name("Crypte 2 [30x20] 4k", (3000, 2000)) == Grid(30, 20, 0, 0, 3000, 2000)
    assert grid_in_name("Crypte 20 × 30", (3000, 2000)) == Grid(30, 20, 0, 0, 3000, 2000)
    assert grid_in_name("Crypte 3000x2000 0x0 10x10", (3000, 2000)) is None
    assert likely_grid((1540, 2240)) == Grid(11, 16, 0, 0, 1540, 2240)
