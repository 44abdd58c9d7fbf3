"""Attacks on a zone, and with a pair of weapons."""

import pytest

from tests.systems.epsilon.table import MISS, Table, attack, refusal


def test_a_zone_brings_the_hidden_to_light_and_drops_the_dodge_of_the_stunned():
    table = Table(Ada={"gear": ["rocket_launcher"]}, Guard={"npc": True}, Sniper={"npc": True, "hidden": True})
    table.do("edit", target="Sniper", values={"reaction": 2})
    table.do("dodge", actor="Sniper")
    table.do("edit", target="Sniper", values={"stunned": True})
    # 8 against 5 + REACTION 2, and not twice that; 4 + 3 damage.
    table.do(dice=[3, 5, 5, 6, 2, 3, 1, 1, 1, 1], **attack("Ada", "Guard", "rocket_launcher", zone=["Sniper"]))
    assert (table["Sniper"]["hidden"], table["Sniper"]["hp"]) == (False, 3)


@pytest.mark.parametrize(("fields", "left"), [({"scope": 1}, 7), ({"ammunition": "stun"}, 8)])
def test_a_scope_or_ammunition_serves_the_one_weapon_of_a_pair_that_takes_it(fields, left):
    table = Table(Ada={"ambidextrous": True, "gear": ["light_pistol", "knife"]}, Guard={"npc": True})
    damage = [1] * ("scope" in fields)  # 1 + 1 + scope 1, or a flat 2
    pair = attack("Ada", "Guard", "light_pistol", second_weapon="knife", **fields)
    table.do(dice=[5, 6, 1, 2, *damage, *MISS], **pair)
    assert table["Guard"]["hp"] == left


@pytest.mark.parametrize(("gear", "cause"), [(["knife"], "only-one"), ([], "not-carried")])
def test_a_pair_of_knives_takes_two(gear, cause):
    table = Table(Ada={"ambidextrous": True, "gear": gear}, Guard={})
    assert refusal(table, "attack", actor="Ada", target="Guard", weapon="knife", second_weapon="knife") == cause


def test_a_zone_makes_nobody_dodge_and_leaves_nothing_behind():
    table = Table(Ada={"gear": ["rocket_launcher"]}, Guard={"npc": True}, Bruno={})
    table.do(dice=MISS, **attack("Ada", "Guard", "rocket_launcher", zone=["Bruno"]))
    assert not table["Bruno"]["dodging"]
    assert table.ledger.find("volley", "")
    table.do("answer", actor="Bruno", dice=[4, 5])
    assert not table.ledger.find("volley", "")
