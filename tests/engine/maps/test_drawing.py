"""Drawing and erasing thin walls, windows, doors and lights."""

import pytest

from paravent.engine.maps import limits
from paravent.engine.maps.door import doors_on
from paravent.maps.segments import merged, unpacked
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.table import Table


class Epsilon(Table):
    system_id = "epsilon"


WALL = (400, 0, 400, 600)
BESIDE_THE_DOOR = ((400, 0, 400, 200), (400, 300, 400, 600))


@pytest.fixture
def table():
    table = Epsilon(Ada={})
    table.do("set_map", width=8, height=6)
    table.do("place", target="Ada", at="A1")
    table.do("draw_wall", points="4,0 4,6")
    return table


def walls(table):
    return merged(unpacked(table["map"]["thin_walls"]))


def windows(table):
    return unpacked(table["map"]["windows"])


def doors(table):
    return [(door.segment, door.state) for door in doors_on(table.game(), "map")]


def refusal(table, do, **fields):
    with pytest.raises(Refusal) as caught:
        table.do(do, **fields)
    return plain(caught.value.message, "en")


@pytest.mark.parametrize("points", ["0,1 2.5,1 2.5,3.25", " 0, 1  2.5, 1\n2.5, 3.25", [[0, 1], [2.5, 1], [2.5, 3.25]]])
def test_a_wall_is_a_line_of_points_in_squares(table, points):
    table.do("draw_wall", points=points)
    assert walls(table) == ((0, 100, 250, 100), (250, 100, 250, 325), WALL)


@pytest.mark.parametrize(
    ("do", "points", "cause"),
    [
        ("draw_wall", "1,1", "two different points"),
        ("draw_wall", "1,1 1,1", "two different points"),
        ("draw_wall", "1,1 9,1", "9,1 is off the map"),
        ("draw_wall", "1,1 -1,1", "-1,1 is off the map"),
        ("draw_wall", "1,1 3,5,2", "“3,5,2” is not a point"),
        ("draw_wall", [[1, 1], [2]], "pair of numbers"),
        ("draw_wall", [[1, 1], [float("nan"), 1]], "pair of numbers"),
        ("draw_wall", "1,1 " * 201, "200 points at most"),
        ("draw_door", "1,1 2,1 3,1", "between two different points"),
        ("erase", "1,1", "nothing to erase"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_is_refused_in_words(table, do, points, cause):
    assert cause in refusal(table, do, points=points)


def test_the_same_wall_twice_is_stored_once(table):
    table.do("draw_wall", points="4,6 4,0")
    assert unpacked(table["map"]["thin_walls"]) == (WALL,)


@pytest.mark.parametrize("points", ["4,2 4,3", "4,3 4,2", "4.1,2 3.95,3"])
def test_a_door_drawn_along_a_wall_replaces_that_stretch(table, points):
    table.do("draw_door", points=points)
    assert (walls(table), merged(segment for segment, _ in doors(table))) == (BESIDE_THE_DOOR, ((400, 200, 400, 300),))


def test_a_door_drawn_across_a_wall_leaves_it(table):
    table.do("draw_door", points="3.5,2 4.5,2")
    assert walls(table) == (WALL,)


def test_a_shorter_door_over_a_door_leaves_no_hole(table):
    table.do("draw_door", points="4,2 4,4")
    table.do("draw_door", points="4,2 4,3", state="locked")
    assert (walls(table), doors(table)) == (BESIDE_THE_DOOR, [((400, 200, 400, 300), "locked")])


def test_a_window_and_a_door_replace_each_other(table):
    table.do("draw_door", points="4,2 4,3")
    table.do("draw_window", points="4,2 4,3")
    assert (walls(table), windows(table), doors(table)) == (BESIDE_THE_DOOR, ((400, 200, 400, 300),), [])
    table.do("draw_door", points="4,2 4,3")
    assert (walls(table), windows(table), len(doors(table))) == (BESIDE_THE_DOOR, (), 1)


@pytest.mark.parametrize("opening", ["draw_door", "draw_window"])
def test_a_wall_goes_round_an_opening_unless_it_is_drawn_over_that_alone(table, opening):
    table.do(opening, points="4,2 4,3")
    table.do("draw_wall", points="4,0 4,6")
    assert walls(table) == BESIDE_THE_DOOR
    table.do("draw_wall", points="4,2 4,3")
    assert (walls(table), windows(table), doors(table)) == ((WALL,), (), [])


@pytest.mark.parametrize("opening", ["draw_door", "draw_window"])
def test_erasing_an_opening_gives_the_wall_back_and_erasing_again_makes_a_gap(table, opening):
    table.do(opening, points="4,2 4,3")
    table.do("erase", points="4.2,2.4")
    assert (walls(table), windows(table), doors(table)) == ((WALL,), (), [])
    table.do("erase", points="4.2,2.4")
    assert walls(table) == BESIDE_THE_DOOR


def test_erasing_a_door_across_a_corridor_leaves_it_open(table):
    table.do("draw_wall", points="5,0 5,6")
    table.do("draw_door", points="4,3 5,3")
    table.do("erase", points="4.5,3")
    assert (walls(table), doors(table)) == ((WALL, (500, 0, 500, 600)), [])


def test_a_sweep_takes_all_that_it_meets_and_leaves_what_is_beside_it(table):
    table.do("draw_wall", points="4,2 8,2")
    table.do("draw_door", points="4,2 4,3")
    table.do("add_light", spot="4,3.5")
    table.do("draw", layer="cover", start="D1", end="D6")
    table.do("erase", points="4,1.2 4,3.8")
    assert walls(table) == ((400, 0, 400, 100), (400, 200, 800, 200), (400, 400, 400, 600))
    assert (doors(table), table["map"]["lights"], len(table["map"]["cover"])) == ([], [], 6)
    assert table.read() == ["Map, erased: 1 light, 1 door, 2 stretches of wall."]


def test_the_eraser_may_keep_to_one_sort_of_thing(table):
    table.do("draw", layer="difficult", start="D2", end="E2")
    table.do("erase", points="3.5,1.5 4.5,1.5", only="squares")
    assert (walls(table), table["map"]["difficult"]) == ((WALL,), [])


def test_a_light_replaces_the_one_on_its_spot(table):
    table.do("add_light", spot="B2")
    table.do("add_light", spot=[1.5, 1.5], radius=2.5)
    assert table["map"]["lights"] == [[150, 150, 250]]


@pytest.mark.parametrize("spot", ["D3", "E3", "4,2.5"])
def test_a_door_is_named_by_a_square_beside_it_or_a_point_on_it(table, spot):
    table.do("draw_door", points="4,2 4,3")
    table.do("draw_door", points="4,3 4,4")
    table.do("set_door", spot=spot, state="open")
    assert [state for _, state in doors(table)] == ["open", "closed"]


def test_a_square_between_two_doors_or_far_from_any_names_none(table):
    table.do("draw_door", points="4,2 4,3")
    table.do("draw_door", points="3,2 3,3")
    assert "Several doors" in refusal(table, "set_door", spot="D3", state="open")
    assert "no door" in refusal(table, "set_door", spot="A6", state="open")


def test_players_read_of_a_stroke_only_if_it_shows(table):
    for do, fields, told in [
        ("draw_door", {"points": "4,2 4,3", "state": "secret"}, False),
        ("erase", {"points": "4,2.5"}, False),
        ("add_light", {"spot": "B2"}, False),
        ("draw", {"layer": "entrances", "start": "B2"}, False),
        ("draw_door", {"points": "4,2 4,3"}, True),
        ("set_door", {"spot": "D3", "state": "locked"}, False),
        ("set_door", {"spot": "D3", "state": "open"}, True),
    ]:
        table.do(do, **fields)
        assert table.read("Ada") == ["The map changes."] * told, (do, fields)


@pytest.mark.parametrize(
    ("things", "do", "fields"),
    [
        ("walls", "draw_wall", {"points": "0,1 1,1"}),
        ("wall-squares", "draw_window", {"points": "0,1 1,1"}),
        ("doors", "draw_door", {"points": "0,1 1,1"}),
        ("lights", "add_light", {"spot": "A1"}),
        ("maps", "add_map", {"name": "Cave"}),
    ],
)
def test_a_limit_is_refused_in_words(table, monkeypatch, things, do, fields):
    monkeypatch.setitem(limits.MOST, things, 0)
    assert "at most" in refusal(table, do, **fields)


def test_what_a_smaller_size_cuts_off_is_said_and_comes_back(table):
    table.do("draw_door", points="4,2 4,3", state="locked")
    table.do("draw_window", points="6,0 6,1")
    table.do("add_light", spot="H6")
    table.do("draw", layer="difficult", start="G1", end="H1")
    before = table["map"], doors(table)
    things = "2 painted squares, 2 stretches of wall, 1 window, 1 door, 1 light."
    (danger,) = table.offer("GM", "set_map", width=3).dangers
    assert plain(danger, "en").endswith(things)
    table.do("set_map", width=3)
    assert table.read()[-1].endswith(things)
    assert (walls(table), windows(table), doors(table), table["map"]["lights"]) == ((), (), [], [])
    table.do("set_map", width=8)
    assert (table["map"], doors(table)) == before


@pytest.mark.parametrize(("plan", "warned"), [("cellar", True), ("0123456789abcde-000", False)])
def test_a_picture_with_no_grid_is_not_stretched_without_a_warning(table, plan, warned):
    table.do("set_plan", plan=plan)
    assert [each.key for each in table.offer("GM", "set_map", width=9).dangers] == ["map.danger.stretched"] * warned


def test_a_stroke_is_undone_and_replayed_with_the_same_door(table):
    table.do("draw_door", points="4,2 4,3")
    (drawn,) = doors_on(table.game(), "map")
    table.do("undo")
    assert (walls(table), doors(table)) == ((WALL,), [])
    table.do("redo")
    assert (walls(table), [door.id for door in doors_on(table.game(), "map")]) == (BESIDE_THE_DOOR, [drawn.id])
