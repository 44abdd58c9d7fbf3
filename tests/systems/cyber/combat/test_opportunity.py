"""Attacks of opportunity: what provokes one, who may seize it, and when it lapses."""

import pytest

from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, prompts, refusal


def one_armed(*gear):
    table = on_a_map(Ada=("A1", {"gear": ["pistol", *gear], "implants": ["arm"]}), Bob=("B1", FOE))
    table.do("switch_off", target="Ada", implant="arm")  # the pistol falls
    if "knife" in gear:
        table.do("draw_weapon", actor="Ada", weapon="knife")
    table.fight("Ada", "Bob").pass_turns(1)
    return table


def test_one_arm_threatens_nobody_with_a_two_handed_weapon():
    table = one_armed("katana")
    table.do("move", actor="Bob", to="E1")
    assert (prompts(table), table["Bob"]["at"]) == ([], "E1")


def test_one_arm_seizes_an_opportunity_with_the_weapon_that_it_can_hold():
    table = one_armed("katana", "knife")
    table.do("move", actor="Bob", to="E1")
    table.do("answer", actor="Ada", dice=[18, 3])  # 18 - 4 hits; the knife's one die
    assert table["Bob"]["hp"] == 7


def test_an_opportunity_lapses_for_whoever_can_no_longer_act():
    table = on_a_map(Ada=("A1", KNIFE), Bob=("B1", FOE), Cy=("T9", {})).fight("Ada", "Bob", "Cy")
    table.pass_turns(1)
    table.do("move", actor="Bob", to="E1")
    table.do("collapse", targets=["Ada"], dice=[1, 1, 1, 1, 1])
    assert (prompts(table), table["Bob"]["at"]) == ([], "E1")


def test_a_drone_that_has_just_lost_its_pilot_seizes_no_opportunity():
    table = on_a_map(Cy=("T9", {"implants": ["interface"]}), Ada=("A1", KNIFE | {"pilot": "Cy"}), Bob=("B1", FOE))
    table.fight("Ada", "Bob", "Cy").pass_turns(1)
    table.do("move", actor="Bob", to="E1")
    table.do("switch_off", target="Cy", implant="interface")
    table.do("answer", actor="Ada")
    assert (table["Bob"]["hp"], table["Bob"]["at"]) == (10, "E1")


def test_the_last_square_that_a_charge_leaves_provokes():
    watcher = {"npc": True, "gear": ["knife"], "traits": ["combat_reflexes"]}
    table = on_a_map(Ada=("A1", {}), Bob=("E1", {"npc": True}), Cyd=("D2", watcher))
    table.do("start_fight", dice=[20, 10, 1])
    table.do("charge", actor="Ada", target="Bob")  # it leaves C1, beside Cyd, and ends on D1
    assert len(prompts(table)) == 1


def test_a_throw_too_far_is_refused_before_it_provokes():
    table = Table(Ada={"gear": ["grenade"]}, Bob={"npc": True, "gear": ["knife"], "traits": ["combat_reflexes"]})
    table.do("start_fight", dice=[20, 1])
    assert refusal(table, "throw", actor="Ada", targets=["Bob"], distance=11, threatened_by=["Bob"]) == "too-far"


@pytest.mark.parametrize(("dexterity", "taken"), [(8, 1), (10, 1), (12, 2)])
def test_combat_reflexes_add_the_bonus_of_dexterity_to_the_opportunities(dexterity, taken):
    guard = {"npc": True, "gear": ["knife"], "traits": ["combat_reflexes"], "dexterity": dexterity}
    table, offered = Table(Ada={}, Bob={}, Guard=guard), 0
    table.do("start_fight", dice=[20, 15, 1])
    for actor in ("Ada", "Ada", "Bob"):
        table.do("other_action", actor=actor, careless=True, threatened_by=["Guard"])
        if table.shown("GM", table.system.entities["prompt"]):
            table.do("answer", actor="Guard", dice=[2])
            offered += 1
    assert offered == taken


def test_the_blind_take_no_opportunity(fight):
    fight.do("end_turn", actor="Ada")
    fight.do("end_turn", actor="Bob")
    fight.do("switch_off", target="Bob", implant="eyes")
    fight.do("move", actor="Ada", threatened_by=["Bob"])
    assert fight.shown("GM", fight.system.entities["prompt"]) == []


def test_an_opportunity_lapses_once_its_target_is_down(fight):
    fight.do("join_fight", actor="Cyd", dice=[10])
    for actor in ("Ada", "Cyd", "Bob"):
        fight.do("end_turn", actor=actor)
    fight.do("edit", target="Ada", values={"hp": 1})
    fight.do("move", actor="Ada", threatened_by=["Bob", "Cyd"])
    fight.do("answer", actor="Bob", dice=[15, 4])
    assert (fight["Ada"]["hp"], fight.shown("GM", fight.system.entities["prompt"])) == (-3, [])


def test_a_knife_and_a_fist_provoke_only_their_target():
    armed = FOE | KNIFE | {"traits": ["combat_reflexes"]}
    table = on_a_map(Ada=("B1", KNIFE), Bob=("A1", armed), Cyd=("C1", armed))
    table.do("start_fight", dice=[20, 10, 1])
    table.do("attack", actor="Ada", target="Bob", off_hand="fists")
    assert len(prompts(table)) == 1


def test_an_off_hand_that_cannot_reach_is_refused_before_any_opportunity():
    table = Table(Ada={"gear": ["pistol", "knife"]}, Bob=FOE | KNIFE | {"traits": ["combat_reflexes"]})
    table.do("start_fight", dice=[20, 1])
    fields = {"actor": "Ada", "target": "Bob", "off_hand": "knife", "distance": 3, "threatened_by": ["Bob"]}
    assert refusal(table, "attack", **fields) == "too-far"
