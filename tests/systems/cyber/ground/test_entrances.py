"""Coming onto a map, and fights that span two."""

import pytest

from paravent.maps.squares import Square
from tests.systems.cyber.table import FOE, KNIFE, Table, forecaster, on_a_map, refusal


def with_guards(*strokes, **guard):
    table = on_a_map(Ada=("C3", {}), Bob=("", FOE | guard)).site(guards=["Bob"])
    for do, fields in strokes:
        table.do(do, **fields)
    table.do("alarm", dice=[1])
    table.do("wait", rounds=1)
    return table


def drawn(layer, start):
    return "draw", {"layer": layer, "start": start}


def test_guards_come_by_an_entrance_or_else_by_an_exit():
    assert with_guards(drawn("exits", "K1"), drawn("entrances", "T9"))["Bob"]["at"] == "T9"
    assert with_guards(drawn("exits", "K1"))["Bob"]["at"] == "K1"


def test_with_neither_they_come_by_an_edge_from_which_the_team_can_be_reached():
    x, y = Square.named(with_guards(("draw_wall", {"points": "6,0 6,12"}))["Bob"]["at"])
    assert x < 6
    assert x == 0 or y in (0, 11)


def test_a_large_one_comes_in_where_it_fits():
    assert with_guards(drawn("entrances", "T12"), size="large")["Bob"]["at"] == "S11"


def test_with_no_room_the_game_master_is_asked():
    table = Table(Ada={}, Bob=FOE | {"size": "huge"})
    table.do("set_map", width=3, height=3)
    table.do("place", target="Ada", at="B2")
    assert "There is no room for Bob on the map: choose a square." in table.fight("Ada", "Bob").read()


def test_a_map_in_preparation_draws_nobody_into_it():
    table = on_a_map(Ada=("", {}), Bob=("A1", FOE)).fight("Ada", "Bob")
    table.do("attack", by="Ada", actor="Ada", target="Bob", dice=[2])
    assert not table["Ada"]["at"]


def test_one_fight_spans_two_maps_and_nobody_reaches_from_one_to_the_other():
    table = on_a_map(Ada=("A1", {"gear": ["grenade", "pistol"], "hp": 30}), Bob=("", FOE | KNIFE))
    table.do("add_map", name="Cave", width=9, height=9, fog="off")
    table.do("place", target="Bob", map="Cave", at="B1")
    table.fight("Bob", "Ada").pass_turns(1)
    assert refusal(table, "attack", actor="Ada", target="Bob") == "other-map"
    table.do("move", actor="Ada", to="B1")  # neither taken nor threatened
    table.do("throw", actor="Ada", weapon="grenade", at="C1", dice=[1, 1, 1, 1, 2])
    assert (table["Ada"]["hp"], table["Bob"]["hp"]) == (26, 10)


@pytest.mark.parametrize(("state", "do"), [("closed", "open_door"), ("locked", "force_door")])
def test_a_simulated_fighter_walks_to_the_door_and_gets_it_open(state, do):
    table = on_a_map(Ada=("A1", KNIFE), Bob=("H1", FOE))
    table.do("draw_wall", points="4,0 4,12")
    table.do("draw_door", points="4,3 4,4", state=state)
    table.fight("Ada", "Bob")

    def next_move():
        game, tactics = forecaster(table)
        return next(each for each in tactics.moves(game) if each.do != "attack")

    assert next_move().to == "D4"
    table.do("move", actor="Ada", to="D4")
    assert next_move().do == do
