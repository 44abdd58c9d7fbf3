"""What players know of an invisible NPC on a map, with the fog on or off."""

import pytest

from tests.systems.cyber.table import FOE, KNIFE, Table, prompts, refusal


@pytest.fixture(params=["off", "own"])
def table(request):
    table = Table(Ada=KNIFE | {"hp": 30}, Bob=FOE | KNIFE)
    table.do("add_map", name="Cave", width=8, height=8, fog=request.param)
    table.do("place", target="Ada", at="A1")
    table.do("place", target="Bob", at="B1")
    table.do("afflict", targets=["Bob"], state="invisible")
    return table


def square(table):
    return (table.shown_of("Ada", table.id("Bob")) or {}).get("at", "")


def test_it_is_placed_by_ear_until_it_moves(table):
    assert square(table) == ""
    table.do("attack", actor="Bob", target="Ada", dice=[2])
    assert square(table) == "B1"
    table.do("attack", by="Ada", actor="Ada", target="Bob", dice=[2])
    for to in ("B2", "B1"):
        table.do("move", actor="Bob", to=to)
        assert square(table) == ""
        assert to not in " ".join(table.read("Ada"))
    table.do("end_state", target="Bob", state="invisible")
    assert square(table) == "B1"


def test_placing_it_tells_nothing(table):
    table.do("place", target="Bob", at="C1")
    assert table.read("Ada") == []
    assert refusal(table, "attack", by="Ada", actor="Ada", target="Bob") in ("not-located", "input.field")


def test_a_walk_runs_into_it(table):
    table.do("place", target="Bob", at="D1")
    table.do("move", by="Ada", actor="Ada", to="D1")
    assert (table["Ada"]["at"][0], square(table)) == ("C", "D1")


def test_it_draws_no_attack_of_opportunity(table):
    table.fight("Ada", "Bob").pass_turns(1)
    table.do("move", actor="Bob", to="E1")
    assert (prompts(table), table["Bob"]["at"]) == ([], "E1")
