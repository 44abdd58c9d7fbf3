"""Nothing that a player has of a wall tells that a secret door is in it."""

import pytest

from paravent.engine.maps.fog.seen_map import seen_map
from tests.systems.cyber.table import Table

SLANTING, CURVED = "3.13,0 7.41,8", "3,0 4.4,2 4.7,2.6 4.9,3.1 5.05,3.7 5.1,4.4 5,8"
DOOR = {"points": "4.6,2.5 5,3.5"}


def cave(wall, fog="own"):
    table = Table(Ada={})
    table.do("add_map", name="Cave", width=12, height=8, fog=fog)
    table.do("draw_wall", points=wall)
    table.do("place", target="Ada", at="B3")
    return table


def seen(table):
    return seen_map(table.viewpoint("Ada"), table.id("Cave"))


def crosses(table):
    return not table.offer("GM", "move", actor="Ada", to="K3").refusal


@pytest.mark.parametrize("fog", ["own", "off"])
@pytest.mark.parametrize("wall", [SLANTING, CURVED])
def test_drawing_or_erasing_one_changes_nothing(wall, fog):
    table = cave(wall, fog)
    before = seen(table)
    for do, fields in [("draw_door", DOOR | {"state": "secret"})] * 2 + [("erase", {"points": "4.8,3"})]:
        table.do(do, **fields)
        assert (seen(table), table.read("Ada"), crosses(table)) == (before, [], False)


@pytest.mark.parametrize("wall", [SLANTING, CURVED])
def test_it_can_be_passed_once_it_is_opened(wall):
    table = cave(wall)
    table.do("draw_door", state="secret", **DOOR)
    table.do("set_door", spot="4.8,3", state="open")
    assert crosses(table)


def test_a_door_that_is_made_secret_gives_the_wall_back_as_it_was():
    table = cave(SLANTING)
    before = seen(table)
    table.do("draw_door", **DOOR)
    table.do("set_door", spot="4.8,3", state="secret")
    assert seen(table) == before


def test_a_door_that_is_revealed_or_made_secret_out_of_sight_is_remembered_as_it_was():
    table = cave(SLANTING)
    table.do("draw_door", state="secret", **DOOR)
    for state in ("closed", "secret"):
        table.do("place", target="Ada", at="")
        before = seen(table)
        table.do("set_door", spot="4.8,3", state=state)
        assert seen(table) == before
        table.do("place", target="Ada", map="Cave", at="B3")


def test_it_stays_shut_when_the_wall_around_it_is_erased():
    table = cave("5,0 5,8")
    table.do("draw_door", points="5,2 5,3", state="secret")
    table.do("erase", points="5,0 5,8", only="walls")
    assert seen(table).walls == ((500, 200, 500, 300),)
