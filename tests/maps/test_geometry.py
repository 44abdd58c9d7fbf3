from itertools import product

import pytest

from paravent.maps.cover import flank, lines_blocked
from paravent.maps.layout import layout
from paravent.maps.routes import Ground, straight_line
from paravent.maps.squares import Space, Square, distance, is_square_name, within_reach

at = Square.named


def squares(names):
    return frozenset(map(at, names.split()))


def solid(names):
    return layout(8, 8, solid=tuple(names.split()))


def ground(walls="", rough="", foes=""):
    return Ground(solid(walls), squares(rough), squares(foes))


def cost(floor, start, end):
    route = floor.routes(at(start), 30).get(at(end))
    return route and route.cost


@pytest.mark.parametrize(("end", "expected"), [("A1", 0), ("B2", 1), ("C3", 3), ("D4", 4), ("E5", 6), ("E2", 4)])
def test_every_second_diagonal_counts_double(end, expected):
    assert distance(at("A1"), at(end)) == distance(at(end), at("A1")) == expected


def test_on_open_ground_a_route_costs_the_distance():
    routes = ground().routes(at("C4"), 30)
    assert len(routes) == 64
    assert all(route.cost == distance(at("C4"), end) for end, route in routes.items())


def test_a_budget_is_reached_but_not_passed():
    routes = ground().routes(at("A1"), 3)
    assert squares("D1 C3") <= routes.keys()
    assert squares("E1 D3").isdisjoint(routes)


@pytest.mark.parametrize(
    ("floor", "end", "expected"),
    [
        (ground(walls="B1"), "B2", 2),
        (ground(walls="B1 A2"), "B2", None),
        (ground(foes="B1 A2"), "B2", 1),
        (ground(foes="B1 A2 B2"), "C3", None),
        (ground(rough="B1"), "B1", 2),
        (ground(rough="B2"), "B2", 3),
    ],
)
def test_corners_foes_and_rough_ground(floor, end, expected):
    assert cost(floor, "A1", end) == expected


@pytest.mark.parametrize("danger", ["B1", "B2"])
def test_of_equal_routes_the_safer_is_taken(danger):
    assert at(danger) not in ground().routes(at("A1"), 2, squares(danger))[at("C2")].squares


def test_reach_includes_diagonals():
    assert within_reach(at("A1"), at("B2"), 1)
    assert not within_reach(at("A1"), at("C1"), 1)
    assert within_reach(at("A1"), at("C3"), 2)


def test_only_opposite_neighbours_flank():
    target = at("C3")
    for one, other in product(target.around(), repeat=2):
        assert flank(one, other, target) == ((one.x + other.x, one.y + other.y) == (4, 4))


@pytest.mark.parametrize(
    ("target", "walls", "expected"),
    [("E2", "", 0), ("E2", "B1 C1 D1 B3 C3 D3", 0), ("E2", "C2", 4), ("E2", "F2", 0), ("B3", "B2 A3", 4)],
)
def test_lines_of_sight(target, walls, expected):
    assert lines_blocked(solid(walls), at("A2"), at(target)) == expected


def test_a_corner_shelters_whoever_is_beside_it():
    assert 0 < lines_blocked(solid("D3"), at("A1"), at("E3")) < 4
    assert lines_blocked(solid("D3"), at("E3"), at("A1")) == 0


def test_a_straight_line_goes_from_neighbour_to_neighbour():
    assert [square.name for square in straight_line(at("A1"), at("D2"))] == ["A1", "B1", "C2", "D2"]
    assert straight_line(at("A1"), at("B2")) == (at("A1"), at("B2"))


def test_columns_go_on_past_z():
    assert [Square(x, x).name for x in (25, 26, 51, 52, 99)] == ["Z26", "AA27", "AZ52", "BA53", "CV100"]
    assert all(at(Square(x, 0).name) == (x, 0) for x in range(100))
    assert is_square_name("CV100")
    assert not any(map(is_square_name, ("CW1", "A101", "A0", "A", "1", "")))


def test_a_larger_creature_is_measured_and_flanked_by_its_whole_space():
    large = Space(at("C3"), 2)
    assert (distance(large, at("E4")), distance(at("F6"), large), distance(large, at("A3"))) == (1, 3, 2)
    assert flank(at("B3"), at("E4"), large)
    assert not flank(at("B3"), at("D5"), large)


def test_a_move_may_start_on_its_second_diagonal():
    assert ground().route(at("A1"), at("B2"), 9, second_diagonal=True).cost == 2
