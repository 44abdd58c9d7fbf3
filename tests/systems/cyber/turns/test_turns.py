"""What fits in a turn, what an area catches, and what the map and the journal keep of it."""

import pytest

from paravent.systems.cyber.battle_map.area_shapes import squares_hit
from paravent.systems.cyber.squares import Square
from tests.systems.cyber.table import FOE, KNIFE, Table, encounter, on_a_map, prompts, refusal, said


def test_a_sweep_covers_the_four_squares_from_its_top_left():
    game = on_a_map().viewpoint("GM").game
    squares = squares_hit(game, game.house.weapons["submachine_gun"], Square.named("C3"))
    assert sorted(square.name for square in squares) == ["C3", "C4", "D3", "D4"]


def test_a_grenade_does_not_spare_its_thrower_and_a_sweep_does():
    table = Table(Ada={"gear": ["submachine_gun", "grenade"], "hp": 30})
    table.do("autofire", actor="Ada", targets=["Ada"], dice=[19, 1, 1])
    table.do("throw", actor="Ada", weapon="grenade", targets=["Ada"], dice=[1, 1, 1, 1, 2])
    assert table["Ada"]["hp"] == 26


def test_a_dropped_weapon_is_refused_as_dropped_unless_another_is_carried():
    for gear, usable in ((["pistol"], False), (["pistol", "pistol"], True)):
        table = Table(Ada={"gear": gear, "implants": ["arm"]}, Bob={})
        table.do("switch_off", target="Ada", implant="arm")
        if usable:
            table.do("attack", actor="Ada", target="Bob", weapon="pistol", dice=[2])
        else:
            assert refusal(table, "attack", actor="Ada", target="Bob", weapon="pistol") == "dropped"


def test_a_charge_needs_2_squares():
    table = on_a_map(Ada=("A1", {}), Bob=("C1", FOE))
    assert refusal(table, "charge", actor="Ada", target="Bob") == "no-charge"
    table.do("place", target="Bob", at="D1")
    table.do("charge", actor="Ada", target="Bob", dice=[2])
    assert table["Ada"]["at"] == "C1"


def test_a_step_is_left_after_a_full_round_action():
    table = on_a_map(Ada=("A1", {}), Bob=("J9", FOE))
    table.do("start_fight", dice=[20, 1])
    table.do("other_action", actor="Ada", takes_up="full")
    assert refusal(table, "step", actor="Ada", to="C1") == "out-of-reach"
    table.do("step", actor="Ada", to="B1")
    assert (table["Ada"]["at"], table["fight"]["turn"]) == ("B1", "Bob")


def test_a_step_too_far_is_refused_before_the_turn_is_looked_at():
    table = on_a_map(Ada=("A1", {}), Bob=("B1", FOE | KNIFE))
    table.do("start_fight", dice=[20, 1])
    assert (refusal(table, "step", actor="Bob", to="J9"), prompts(table)) == ("out-of-reach", [])


def test_a_drone_is_adrift_while_its_pilot_is_out():
    table = Table(Ada={"implants": ["interface"], "nonlethal": 20}, Drone={"constitution": 0, "pilot": "Ada"})
    assert refusal(table, "move", actor="Drone") == "unable"


def test_whoever_is_back_on_their_feet_is_no_longer_a_patient():
    table = Table(Ada={"hp": -2, "max_hp": 10}, Doc={"traits": ["medic"]})
    table.do("stabilise", actor="Doc", target="Ada")
    table.do("heal", target="Ada", points=5)
    assert (table["Ada"]["condition"], table["Ada"]["states"]) == ("ok", {})


def test_a_clinic_gives_back_vitality_three_times_as_fast():
    table = Table({"vitality": True}, Ada={"hp": 1, "max_hp": 20, "money": 200})
    table.do("clinic", targets=["Ada"], clinic="doctor", later=True)
    table.do("wait", hours=1)
    assert table["Ada"]["hp"] == 4


def test_damage_is_told_with_its_bonus_and_nothing_more():
    table = Table(Ada=KNIFE | {"strength": 16}, Bob={"hp": 30})
    table.do("attack", actor="Ada", target="Bob", dice=[15, 2])
    assert [line for line in table.read() if "1d4" in line and "= 5" in line]


def test_tokens_leave_with_the_map_and_a_plan_stays_on_it():
    table = on_a_map(Ada=("A1", {}))
    table.do("set_plan", plan="cellar")
    assert table.viewpoint("Ada").find(table.system.entities["map"])[0]["plan"] == "cellar"
    table.do("remove_map")
    assert table["Ada"]["at"] == ""


def test_lighting_a_lamp_in_the_dark_gives_its_bearer_away():
    table = on_a_map(Ada=("A1", {}), Lurker=("F1", FOE | {"hidden": True}))
    assert said(table.do("blackout")) == ["blackout"]
    table.do("lamp", actor="Lurker")
    assert not table["Lurker"]["hidden"]


def test_a_lockdown_during_an_alert_says_why():
    table = Table()
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("alarm", dice=[6])
    assert said(table.do("lockdown", cause="explosive", dice=[6, 6]))[:2] == ["alarm-cause", "lockdown"]


def test_coming_back_and_waking_are_told():
    table = Table(Ada={"hp": -10})
    assert {"returns", "condition"} <= set(said(table.do("bring_back", target="Ada")))
    table.do("capture", targets=["Ada"], dice=[1])
    assert "wakes" in said(table.do("wait", hours=1))


@pytest.mark.parametrize(
    ("do", "fields"),
    [("set_house", {"values": {"vitality": True}}), ("create", {"kind": "site", "values": {"name": "L"}})],
)
def test_a_sketch_covers_neither_wounds_nor_a_site(do, fields):
    table = Table(Ada=KNIFE, Bob=FOE | KNIFE)
    table.do(do, **fields)
    table.do("start_fight", dice=[20, 1])
    game, fight = encounter(table)
    assert fight.sketch(game) is None


def test_with_one_of_the_two_off_the_map_no_distance_is_worked_out():
    table = on_a_map(Ada=("A1", KNIFE), Bob=("J9", {}))
    table.do("place", target="Bob")
    table.do("attack", actor="Ada", target="Bob", dice=[10, 4])
    assert table["Bob"]["hp"] == 6


def test_a_rage_gives_back_the_wound_points_that_put_a_junkie_on_their_feet():
    table = Table({"vitality": True}, Ada={"rage": 4, "wounds_lost": 10})
    table.do("rage", actor="Ada")
    assert (table["Ada"]["wounds"], table["Ada"]["condition"]) == (4, "ok")


def test_a_critical_and_the_rounds_left_are_told():
    table = Table(Ada={"gear": ["pistol"]}, Bob={"hp": 30})
    assert "critical" in said(table.do("attack", actor="Ada", target="Bob", dice=[20, 15, 1, 1, 1, 1]))
    assert "14" in table.read("Ada")[1]


def test_everyone_sees_a_soul_go_out():
    table = Table(Ada={"soul": 0.1})
    assert "void" in said(table.do("measure", targets=["Ada"], dice=[1]))
