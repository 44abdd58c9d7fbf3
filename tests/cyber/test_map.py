"""Laying out the map, and the lamps that show on it."""

import pytest

from paravent.text.message import Refusal
from tests.cyber.table import FOE, Table, on_a_map

LURKER = FOE | {"hidden": True, "lamp": True}


def walls(table):
    return table.ledger.get("map").walls


@pytest.mark.parametrize(
    ("do", "fields", "line"),
    [
        ("set_map", {"width": 8, "height": 5}, "The map is 8 × 5 squares."),
        ("set_plan", {"plan": "cellar"}, "The map’s picture changes."),
        ("remove_map", {}, "The map is put away."),
        ("draw", {"layer": "walls", "start": "B2", "end": "C4"}, "Map, from B2 to C4: Wall."),
        ("lamp", {"actor": "Ada"}, "Ada switches on a lamp."),
    ],
)
def test_everyone_is_told_what_changes_on_the_map(do, fields, line):
    table = on_a_map(Ada=("A1", {}))
    table.do(do, **fields)
    assert table.read("Ada") == [line]


@pytest.mark.parametrize(("blank", "kept"), [(False, ("B2",)), (True, ())])
def test_a_smaller_map_keeps_what_is_still_on_it_unless_it_is_blank(blank, kept):
    table = on_a_map(Ada=("A1", {}), Bob=("C1", {}))
    table.do("draw", layer="walls", start="B2", end="C2")
    table.do("set_map", width=2, blank=blank)
    assert (walls(table), table["Ada"]["at"], table["Bob"]["at"]) == (kept, "A1", "")


def test_a_wall_drawn_over_a_token_takes_it_off_the_map():
    table = on_a_map(Ada=("A1", {}))
    table.do("draw", layer="walls", start="A1")
    assert table["Ada"]["at"] == ""


@pytest.mark.parametrize("outside", ["U1", "A13"])  # the map is 20 by 12
@pytest.mark.parametrize("corner", ["start", "end"])
def test_a_drawing_that_leaves_the_map_is_refused_by_the_corner_that_does(corner, outside):
    with pytest.raises(Refusal) as caught:
        on_a_map().do("draw", layer="walls", **{"start": "T12", "end": "T12", corner: outside})
    assert caught.value.message.values == {"square": outside}


def test_the_largest_map_goes_to_z40():
    table = Table(Ada={})
    table.do("set_map", width=26, height=40)
    table.do("place", target="Ada", at=" z40")
    assert table["Ada"]["at"] == "Z40"


@pytest.mark.parametrize("text", ["A41", "A0", "11", "AA1"])
def test_what_is_not_a_square(text):
    with pytest.raises(Refusal, match="not-a-square"):
        Table(Ada={}).action("place", target="Ada", at=text)


@pytest.mark.parametrize(("watcher", "seen"), [({}, True), (FOE, False), ({"nonlethal": 11}, False)])
def test_a_blackout_shows_a_lamp_to_a_runner_who_is_awake(watcher, seen):
    table = on_a_map(Ada=("A1", watcher), Bob=("H1", LURKER))
    table.do("blackout")
    assert table["Bob"]["hidden"] != seen


def test_coming_round_a_wall_shows_a_lamp():
    table = on_a_map(Ada=("A1", {}), Bob=("H4", LURKER))
    table.do("draw", layer="walls", start="B1", end="B3")
    table.do("blackout")
    assert table["Bob"]["hidden"]
    table.do("move", actor="Ada", to="A4")
    assert not table["Bob"]["hidden"]


@pytest.mark.parametrize(("watcher", "seen"), [(FOE, True), ({}, False)])
def test_a_hidden_runners_lamp_is_seen_by_foes_and_not_by_friends(watcher, seen):
    table = on_a_map(Ada=("A1", {"hidden": True, "lamp": True}), Bob=("D1", watcher))
    table.do("blackout")
    assert table["Ada"]["hidden"] != seen
