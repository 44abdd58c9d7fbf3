"""Every row of the weapon table, against the book's figures."""

import pytest

from paravent.system import load_system
from tests.systems.epsilon.table import Table

# The skill, the number of damage dice, then the damage when they all show 1 and when they all show 6.
ROWS = {
    "fists": ("unarmed", 1, 0, 4),
    "brass_knuckles": ("unarmed", 1, 0, 5),
    "kick": ("unarmed", 1, 0, 5),
    "bite": ("unarmed", 0, 1, 1),
    "knife": ("melee", 1, 1, 5),
    "baton": ("melee", 1, 0, 4),
    "shock_baton": ("melee", 1, 1, 6),
    "monofilament_whip": ("melee", 1, 1, 6),
    "sword": ("melee", 1, 3, 8),
    "taser": ("firearms", 0, 2, 2),
    "dart_pistol": ("firearms", 0, 1, 1),
    "light_pistol": ("firearms", 1, 2, 7),
    "heavy_pistol": ("firearms", 1, 3, 8),
    "shotgun": ("firearms", 1, 2, 7),
    "submachine_gun": ("firearms", 1, 2, 7),
    "assault_rifle": ("firearms", 1, 3, 8),
    "heavy_machine_gun": ("heavy_weapons", 1, 5, 10),
    "rocket_launcher": ("heavy_weapons", 4, 7, 27),
    "plastic": ("explosives", 10, 14, 64),
    "crossbow": ("firearms", 1, 1, 6),
}
BURSTS = {"submachine_gun", "assault_rifle", "heavy_machine_gun"}


def test_no_row_is_left_out_and_only_the_crossbow_is_ours():
    weapons = load_system("epsilon").house().weapons
    assert weapons.keys() == ROWS.keys()
    assert [key for key, row in weapons.items() if row.ours] == ["crossbow"]


@pytest.mark.parametrize("weapon", ROWS)
def test_row(weapon):
    skill, count, least, most = ROWS[weapon]
    bullets = 2 if weapon in BURSTS else 1
    table = Table(Ada={"skills": {skill: 1}, "gear": [weapon]}, Golem={"hp": 200, "npc": True})
    blow = {"actor": "Ada", "target": "Golem", "weapon": weapon, "zone": []}
    table.do("attack", dice=[2, 4, 3, 4], **blow)
    assert table["Golem"]["hp"] == 200
    for face, damage in [(1, least), (6, most)]:
        before = table["Golem"]["hp"]
        entry = table.do("attack", dice=[3, 4, 3, 4] + [2] * (bullets > 1) + [face] * count * bullets, **blow)
        assert before - table["Golem"]["hp"] == damage * bullets
        assert "epsilon.weapons" in entry.rules
    assert table["Golem"]["stunned"] == (weapon == "taser")


def test_a_fight_ends_after_the_second_of_two_blows():
    table = Table(Ada={"reaction": 1, "ambidextrous": True}, Rat={"hp": 1, "npc": True})
    table.do("start_fight")
    table.do("attack", actor="Ada", target="Rat", weapon="fists", second_weapon="fists", dice=[5, 6, 1, 2, 4] * 2)
    assert table["fight"]["winners"] == ["Ada"]
    assert table.entry.lines[-1].forms[0].message.key == "epsilon.line.fight-won"


def test_a_zone_and_a_charge_serve_the_one_weapon_of_a_pair_that_takes_them():
    charge = {"name": "Charge", "skill": "explosives", "damage": "3", "one_handed": True}
    house = {"weapons": {"charge": charge | {"area": True, "per_kilogram": True}}}
    table = Table(house, Ada={"ambidextrous": True, "gear": ["charge"]}, Guard={"npc": True}, Dog={"npc": True})
    pair = {"weapon": "charge", "second_weapon": "fists", "zone": ["Dog"], "kilograms": 2}
    # 11 − 2 against 3 and 3, for 2 × 3 damage; then the fist misses.
    table.do("attack", actor="Ada", target="Guard", dice=[5, 6, 1, 2, 1, 2, 1, 2, 5, 6], **pair)
    assert (table["Guard"]["hp"], table["Dog"]["hp"]) == (4, 4)


@pytest.mark.parametrize(
    ("ammunition", "dice", "damage"),
    [("", [3], 4), ("slug", [3], 5), ("piercing", [3], 5), ("explosive", [3, 4], 9), ("stun", [], 2)],
)
def test_a_shotgun_does_one_more_with_any_bullet_than_with_shot(ammunition, dice, damage):
    """1d6+1 with shot and 1d6+2 with bullets; explosive ones add 1d6, and stun ones do a flat 2."""
    table = Table(Ada={"gear": ["shotgun"]}, Golem={"hp": 50, "npc": True})
    table.do("attack", actor="Ada", target="Golem", weapon="shotgun", ammunition=ammunition, dice=[5, 4, 1, 2, *dice])
    assert 50 - table["Golem"]["hp"] == damage
