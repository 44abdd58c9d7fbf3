"""Laying out the map, and the lamps that show on it."""

import re

import pytest

from paravent.engine.secrets.known_world import KnownWorld
from paravent.text.message import Refusal
from paravent.text.spans import plain
from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, refusal

LURKER = FOE | {"hidden": True, "lamp": True}


def walls(table):
    return table.ledger.get("map").walls


@pytest.mark.parametrize(
    ("do", "fields", "line"),
    [
        ("set_map", {"width": 8, "height": 5}, "The map is 8 × 5 squares."),
        ("set_plan", {"plan": "cellar"}, "The map’s picture changes."),
        ("remove_map", {}, "The map is put away."),
        ("draw", {"layer": "walls", "start": "B2", "end": "C4"}, "Map, from B2 to C4: Solid wall."),
        ("lamp", {"actor": "Ada"}, "Ada switches on a lamp."),
    ],
)
def test_everyone_is_told_what_changes_on_the_map(do, fields, line):
    table = on_a_map(Ada=("A1", {}))
    table.do(do, **fields)
    assert table.read("Ada") == [line]


def test_a_side_that_is_not_given_keeps_its_length():
    table = on_a_map(Ada=("A1", {}))  # 20 by 12
    table.do("set_map", height=30)
    assert table.read() == ["The map is 20 × 30 squares."]


@pytest.mark.parametrize(("blank", "small", "large"), [(False, ("B2",), ("B2", "C2")), (True, (), ())])
def test_what_a_smaller_map_cuts_off_comes_back_with_its_size_unless_it_is_blank(blank, small, large):
    table = on_a_map(Ada=("A1", {}))
    table.do("draw", layer="walls", start="B2", end="C2")
    table.do("set_map", width=2, blank=blank)
    assert walls(table) == small
    table.do("set_map", width=3)
    assert walls(table) == large


@pytest.mark.parametrize(
    ("do", "fields"), [("set_map", {"width": 2}), ("draw", {"layer": "walls", "start": "B1", "end": "D2"})]
)
def test_no_token_is_lost_to_an_edge_or_a_wall(do, fields):
    table = on_a_map(Ada=("A1", {}), Bob=("C1", {}), Cyd=("D2", LURKER))
    with pytest.raises(Refusal) as caught:
        table.do(do, **fields)
    assert re.search(r"First move Bob \(C1\).* Cyd \(D2\)", plain(caught.value.message, "en"))
    assert (walls(table), table["Bob"]["at"]) == ((), "C1")


def test_a_blank_map_says_which_tokens_come_off():
    table = on_a_map(Ada=("A1", {}), Bob=("C1", {}), Cyd=("D2", LURKER))
    table.do("set_map", width=2, blank=True)
    assert [name for name in ("Ada", "Bob", "Cyd") if name in " ".join(table.read("Ada"))] == ["Bob"]
    assert (table["Ada"]["at"], table["Bob"]["at"]) == ("A1", "")


def known_to_ada(table):
    viewpoint = table.viewpoint("Ada")
    world = KnownWorld(viewpoint)
    return [[view.shown for view in viewpoint.all_shown(kind)] for kind in table.system.entities.values()], world.get(
        table.id("Bob")
    )


def prepare_a_map(table):
    before = known_to_ada(table)
    for do, fields in (
        ("set_map", {"width": 9}),
        ("set_plan", {"plan": "vault"}),
        ("draw", {"layer": "walls", "start": "B2"}),
        ("place", {"target": "Bob", "at": "C3"}),
        ("move", {"actor": "Bob", "to": "C4"}),
        ("edit", {"target": "Bob", "values": {"at": "D4"}}),
    ):
        table.do(do, **fields)
        assert (table.read("Ada"), known_to_ada(table)) == ([], before)


@pytest.mark.parametrize(
    ("do", "fields"),
    [("show_map", {}), ("place", {"target": "Ada", "at": "A1"}), ("edit", {"target": "Ada", "values": {"at": "A1"}})],
)
def test_a_map_is_prepared_unseen_until_it_is_shown_or_the_team_is_on_it(do, fields):
    table = Table(Ada={}, Bob=FOE)
    prepare_a_map(table)
    table.do(do, **fields)
    assert "The map is on the table." in table.read("Ada")
    assert table.shown_of("Ada", "map")["walls"] == ("B2",)
    assert table.shown_of("Ada", table.id("Bob"))["at"] == "D4"


@pytest.mark.parametrize("do", ["hide_map", "remove_map", "leave_site"])
def test_the_next_map_is_prepared_unseen_too(do):
    table = on_a_map(Ada=("A1", {}), Bob=("C1", FOE)).site()
    table.do(do)
    assert table["Ada"]["at"] == ""
    prepare_a_map(table)


def test_a_grenade_does_not_find_the_walls_of_a_hidden_map():
    table = Table(Ada={"gear": ["grenade"]}, Bob=FOE)
    prepare_a_map(table)
    assert {refusal(table, "throw", by="Ada", actor="Ada", at=square) for square in ("A1", "B2")} == {"off-map"}


@pytest.mark.parametrize("outside", ["U1", "A13"])  # the map is 20 by 12
@pytest.mark.parametrize("corner", ["start", "end"])
def test_a_drawing_that_leaves_the_map_is_refused_by_the_corner_that_does(corner, outside):
    with pytest.raises(Refusal) as caught:
        on_a_map().do("draw", layer="walls", **{"start": "T12", "end": "T12", corner: outside})
    assert caught.value.message.values == {"square": outside}


def test_the_largest_map_goes_to_cv100():
    table = Table(Ada={})
    table.do("set_map", width=100, height=100)
    table.do("place", target="Ada", at=" cv100")
    assert table["Ada"]["at"] == "CV100"


@pytest.mark.parametrize("text", ["A101", "A0", "11", "CW1"])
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


def test_a_throw_on_a_hidden_map_goes_on_after_a_player_has_answered():
    table = Table(Ada={"gear": ["knife"]}, Bob=FOE | {"gear": ["grenade"]})
    prepare_a_map(table)
    table.fight("Ada", "Bob").pass_turns(1)
    table.do("throw", actor="Bob", at="D5", threatened_by=["Ada"])
    table.do("answer", by="Ada", actor="Ada", decline=True, dice=[1, 1, 1, 1, 20])
    assert table["Bob"]["hp"] == 8  # half of 4


@pytest.mark.parametrize(
    ("layer", "kept"),
    [("floor", []), ("walls", ["walls", "dark"]), ("dark", ["cover", "dark"]), ("high", ["high", "dark"])],
)
def test_darkness_lies_over_anything_and_the_other_layers_replace_each_other(layer, kept):
    table = on_a_map(cover=["B2"])
    for drawn in ("dark", layer):
        table.do("draw", layer=drawn, start="B2")
    (floor,) = table.shown("GM", table.system.entities["map"])
    assert [name for name in ("walls", "cover", "high", "dark", "exits") if floor[name]] == kept


def test_a_hidden_token_neither_shows_nor_stands_in_the_way():
    table = Table(Ada={}, Bob={"npc": True, "hidden": True})
    table.do("set_map")
    table.do("place", target="Ada", at="A1")
    table.do("place", target="Bob", at="A5")
    table.do("move", actor="Bob", to="B1")
    assert table.read("Ada") == []
    table.do("move", by="Ada", actor="Ada", to="C1")
    assert table.read("Ada") == ["Ada moves to C1 (2 squares)."]


def test_tokens_leave_with_the_map_and_a_plan_stays_on_it():
    table = on_a_map(Ada=("A1", {}))
    table.do("set_plan", plan="cellar")
    assert table.shown("Ada", table.system.entities["map"])[0]["plan"] == "cellar"
    table.do("remove_map")
    assert table["Ada"]["at"] == ""


def test_with_one_of_the_two_off_the_map_no_distance_is_worked_out():
    table = on_a_map(Ada=("A1", KNIFE), Bob=("J9", {}))
    table.do("place", target="Bob")
    table.do("attack", actor="Ada", target="Bob", dice=[10, 4])
    assert table["Bob"]["hp"] == 6
