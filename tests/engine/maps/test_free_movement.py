"""A player's own token and the doors beside it, where no rule reads the map."""

import pytest

from paravent.engine.maps.door import Door
from paravent.engine.secrets.viewpoint import lines_for
from paravent.text.message import Refusal
from tests.table import Table


@pytest.fixture(params=["gumshoe", "epsilon"])
def table(request):
    """A corridor, with a door between C1 and D1."""
    table = type("Playing", (Table,), {"system_id": request.param})(Ada={}, Bob={})
    table.do("add_map", name="Hall", width=8, height=2)
    table.do("draw_wall", points="0,1 8,1")
    table.do("draw_door", points="3,0 3,1")
    table.do("place", target="Ada", at="A1")
    return table


def ada(table, do, **fields):
    table.do(do, by="Ada", actor="Ada", **fields)
    return table["Ada"]["at"], table.game().find(Door)[0].state


def test_a_player_moves_their_own_token_and_no_other(table):
    assert ada(table, "move_token", to="C1") == ("C1", "closed")
    with pytest.raises(Refusal, match="not-yours"):
        table.do("move_token", by="Bob", actor="Ada", to="A1")
    with pytest.raises(Refusal, match="not-on-map"):
        table.do("move_token", by="Bob", actor="Bob", to="A1")


def test_a_shut_door_bars_the_way_until_it_is_opened_from_beside_it(table):
    with pytest.raises(Refusal, match="no-way"):
        ada(table, "move_token", to="E1")
    with pytest.raises(Refusal, match="no-shut-door"):
        ada(table, "open_door")
    ada(table, "move_token", to="C1")
    assert ada(table, "open_door") == ("C1", "open")
    ada(table, "move_token", to="D1")
    assert ada(table, "close_door") == ("D1", "closed")


def test_with_the_fog_off_a_token_goes_anywhere(table):
    table.do("set_map", fog="off")
    assert ada(table, "move_token", to="H2") == ("H2", "closed")


def test_a_wall_that_was_not_known_stops_the_move_and_not_its_preview(table):
    table.do("mark_fog", mark="covered", start="B1", end="H2")
    offer = table.offer("Ada", "move_token", actor="Ada", to="F1")
    assert (offer.refusal, offer.outlook.squares[-1]) == (None, "F1")
    assert ada(table, "move_token", to="F1") == ("C1", "closed")


def test_a_locked_door_is_known_to_be_so_only_once_tried(table):
    table.do("set_door", spot="C1", state="locked")
    ada(table, "move_token", to="C1")
    assert table.offer("Ada", "open_door", actor="Ada").refusal is None
    assert ada(table, "open_door") == ("C1", "locked")
    assert "Ada tries a door: it is locked." in table.read("Ada")


def test_a_secret_door_is_a_wall(table):
    table.do("set_door", spot="C1", state="secret")
    ada(table, "move_token", to="C1")
    for fields in ({}, {"spot": "3,0.5"}):
        with pytest.raises(Refusal, match="no-shut-door"):
            ada(table, "open_door", **fields)


def test_a_door_is_not_reached_through_a_wall(table):
    table.do("set_map", fog="off")
    ada(table, "move_token", to="C2")
    with pytest.raises(Refusal, match="no-shut-door"):
        ada(table, "open_door")


@pytest.mark.parametrize("square", ["A1", "E1", "Z9"], ids=["its own", "behind a door", "off the map"])
def test_a_square_that_will_not_do_is_refused_as_the_squares_fault(table, square):
    assert table.offer("Ada", "move_token", actor="Ada", to=square).refusal.field == "to"


@pytest.mark.parametrize(("state", "read"), [("closed", ["map.line.changed"]), ("locked", [])])
def test_players_learn_of_a_hidden_npc_at_a_door_only_if_it_moves(table, state, read):
    table.do("set_map", fog="off")
    table.do("set_door", spot="C1", state=state)
    table.do("create", kind="character", values={"name": "Spy", "npc": True, "hidden": True})
    table.do("place", target="Spy", at="C1")
    table.do("open_door", actor="Spy")
    assert [line.message.key for line in lines_for(table.seat("Ada"), table.entry)] == read
    assert not table.game().find(Door)[0].tried


def test_a_wall_over_a_token_is_refused_as_the_squares_fault(table):
    assert table.offer("GM", "draw", layer="walls", start="A1").refusal.field == "start"
