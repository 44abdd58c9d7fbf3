"""What scenes and space fights refuse, and what ends with a turn or a fight."""

import pytest

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of, knock_out

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("fire", {"actor": "Dov", "target": "Faucon"}, "fight.not-your-turn"),
        ("move_ship", {"ship": "Cargo", "distance": 10}, "fight.not-your-turn"),
        ("end_turn", {"ship": "Cargo"}, "fight.not-your-turn"),
        ("end_turn", {}, "which-ship"),
        ("fire", {"ship": "Faucon", "target": "Cargo"}, "no-hand"),
        ("move_ship", {"ship": "Faucon", "turn": 91, "autopilot": True}, "no-autopilot"),
        ("move_ship", {"by": "Bao", "ship": "Faucon", "turn": 91}, "pilot-only"),
        ("move_ship", {"ship": "Faucon"}, "no-move"),
        ("place_ship", {"ship": "Milan", "x": 0, "y": 0}, "no-map"),
        ("crew_action", {"actor": "Ada", "action": "fire"}, "input.field"),
        ("crew_action", {"actor": "Ada", "action": "repair"}, "intact"),
        ("crew_action", {"actor": "Ada", "action": "boost_shield"}, "nothing-to-boost"),
        ("crew_action", {"actor": "Ada", "action": "evade", "aided": True}, "no-aid"),
        ("fire", {"actor": "Ada", "target": "Cargo", "aided": True}, "skill"),
        ("reroll_initiative", {"computing": ["Ada"]}, "skill"),
    ],
)
def test_refused_on_the_first_turn(fight, do, fields, key):
    assert key_of(fight, do, **fields) == key


def test_an_evasion_takes_piloting(table):
    assert key_of(table, "crew_action", actor="Dov", action="evade") == "skill"


def test_a_manoeuvre_comes_before_the_move(fight):
    fight.do("move_ship", ship="Faucon", distance=10)
    assert key_of(fight, "crew_action", actor="Ada", action="manoeuvre") == "moved"


def test_a_shot_in_the_thrusters_ends_an_evasion(table):
    table.do("crew_action", actor="Ada", action="evade", dice=[6])
    table.do("fire", actor="Dov", target="Faucon", surface="thrusters", dice=[6, 7])
    assert not table["Faucon"]["evading"]


def test_the_unconscious_spend_no_computing(fight):
    knock_out(fight, "Nyx")
    assert key_of(fight, "reroll_initiative", computing=["Nyx"]) == "disabled"
    fight.do("reroll_initiative", dice=[9, 2])


def test_a_surface_and_a_fate_must_be_given(table):
    table.do("edit", target="Cargo", values={"hit": ["port"]})
    table.do("fire", actor="Ada", target="Cargo", dice=[6])
    assert key_of(table, "answer") == "input.field"
    table.do("answer", surface="port")
    assert key_of(table, "answer") == "input.field"


@pytest.mark.parametrize(
    ("do", "fields", "key"),
    [
        ("reroll_initiative", {}, "fight.waiting"),
        ("start_fight", {"ships": ["Milan"]}, "one-side"),
        ("start_fight", {"ships": ["Milan", "Cargo"]}, "already-fighting"),
        ("start_fight", {"computing": ["Nyx"]}, "not-in-fight"),
        ("leave_fight", {"ship": "Milan"}, "not-fighting"),
        ("end_turn", {"ship": "Milan"}, "not-fighting"),
        ("declare", {"actor": "Ada"}, "nothing-chosen"),
        ("declare", {"actor": "Dov", "skills": ["piloting"]}, "skill"),
    ],
)
def test_refused_before_the_initiative(awaiting, do, fields, key):
    assert key_of(awaiting, do, **fields) == key


def test_no_wreck_and_no_fighter_from_another_ship_joins(fight):
    fight.do("edit", target="Milan", values={"destroyed": True})
    fight.do("edit", target="Busard", values={"pilot": "Ada"})
    assert key_of(fight, "join_fight", ships=["Milan"]) == "destroyed"
    assert key_of(fight, "join_fight", ships=["Busard"]) == "aboard-another"


def test_actions_left_over_go_with_the_turn(fight):
    fight.do("end_turn", ship="Faucon")
    assert (fight["Faucon"]["actions_left"], fight["Cargo"]["actions_left"]) == (0, 3)
    fight.do("edit", target="Faucon", values={"destroyed": True})
    assert fight["Cargo"]["actions_left"] == 0
    assert key_of(fight, "reroll_initiative") == "one-side"


def test_after_a_fight_the_shield_is_back_and_nothing_can_be_declared(fight):
    fight.do("edit", target="Cargo", values={"shield": True, "shield_counter": 2})
    fight.do("end_fight")
    assert (fight["Cargo"]["shield_counter"], fight["Cargo"]["pose"]) == (0, None)
    assert key_of(fight, "declare", actor="Ada", gear=["grenade"]) == "nowhere-to-declare"


def test_a_danger_left_by_those_who_faced_it_needs_another_roller(table):
    table.do("raise_danger", scene="Convoi", name="Mines", exposed=["Nyx"])
    table.do("recast", scene="Convoi", participants=["Ada"])
    assert key_of(table, "resolve_danger", danger="Mines") == "input.field"
    table.do("resolve_danger", danger="Mines", roller="Ada")
    table.act("Ada", "answer", dice=[5])
    assert table["Mines"]["level"] == "failure"
