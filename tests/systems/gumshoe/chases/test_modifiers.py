"""gumshoe.chase-terrain, gumshoe.take-the-wheel: they bear on each test of the chase ability."""

import pytest

from tests.systems.gumshoe.table import Table

# The motorcycle has speed 2 and manoeuvre 3, the van 0 and 0.
VEHICLES = {"ability": "driving", "runner_vehicle": "motorcycle", "pursuer_vehicle": "van"}
GROUNDS = pytest.mark.parametrize(
    ("terrain", "rating", "bonus"), [("normal", 9, 1), ("normal", 10, 2), ("open", 9, 2), ("cramped", 9, 3)]
)


def chase(rating, lead, **course):
    ratings = dict.fromkeys(("driving", "athletics", "preparedness"), rating)
    npc = {"npc": True, "ratings": {"driving": 9, "athletics": 9}}
    table = Table(Max={"ratings": ratings}, Cop=npc, Chauffeur=npc)
    table.do("start_chase", runner="Max", pursuer="Cop", lead=lead, **course)
    return table


def escape_odds(table, ability):
    """After a test passed at 4, so against 5."""
    table.do("chase_spend", actor="Max")
    table.do("chase_spend", actor="Cop", dice=[6, 1])
    return table.odds("Max", "sudden_escape", actor="Max", ability=ability)["success"]


@GROUNDS
def test_a_sudden_escape_at_the_wheel(terrain, rating, bonus):
    table = chase(rating, 5, terrain=terrain, **VEHICLES)
    assert escape_odds(table, "driving") == pytest.approx((2 + bonus) / 6)


@pytest.mark.parametrize("ability", ["athletics", "preparedness"])
def test_the_vehicle_is_no_help_to_another_ability(ability):
    assert escape_odds(chase(10, 5, terrain="cramped", **VEHICLES), ability) == pytest.approx(2 / 6)


def test_a_sudden_escape_on_foot():
    assert escape_odds(chase(10, 5, terrain="cramped", nimbler="runner"), "athletics") == pytest.approx(4 / 6)


@GROUNDS
def test_a_ram(terrain, rating, bonus):
    table = chase(rating, 2, terrain=terrain, **VEHICLES)
    assert table.odds("Max", "ram", actor="Max")["success"] == pytest.approx((3 + bonus) / 6)


def test_holding_the_road():
    """A 2, manoeuvre 0, and 1 each for speed and a rating of 10, reach 4: the rammer pays 3 and 2."""
    table = chase(10, 2, ability="driving", faster="runner")
    table.do("ram", actor="Cop")
    table.do("answer", actor="Max", dice=[2])
    assert (table["chase"]["lead"], table["Cop"]["pools"]["driving"]) == (2, 4)


def test_an_npc_at_an_agent_s_wheel_rams_at_1_more():
    table = chase(9, 2, ability="driving")
    table.do("hand_over", actor="Max", to="Chauffeur")
    assert table.odds("GM", "ram", actor="Chauffeur")["success"] == pytest.approx(2 / 6)


def test_a_jump_owes_nothing_to_the_vehicle():
    table = chase(10, 1, terrain="cramped", **VEHICLES)
    assert table.odds("Max", "jump", actor="Max")["success"] == pytest.approx(2 / 6)
