"""Thresholds, ranges and damage, row by row."""

import pytest

from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import needed
from tests.systems.gumshoe.table import armed

SPOTS = {
    1: "torso large_object windscreen",
    2: "chest abdomen head limb window tail_rotor",
    3: "hand foot joint tyre throat heart mouth face held",
    4: "eye headlight back",
}
RANGES = ("point_blank", "close", "near", "long", "extreme", "kilometre")
# What each band costs in Shooting, as far as the weapon reaches.
REACH = {
    "fists": (0, 0),
    "knife": (0, 0),
    "throwing_knife": (0, 0),
    "javelin": (0, 0, 0),
    "shotgun": (0, 0, 0),
    "light_pistol": (0, 0, 0, 2),
    "submachine_gun": (0, 0, 0, 2),
    "machine_gun": (0, 0, 0, 0),
    "rifle": (0, 0, 0, 0, 2),
    "assault_rifle": (0, 0, 0, 0, 2),
    "sniper_rifle": (0, 0, 0, 0, 0, 2),
}


@pytest.mark.parametrize(("spot", "penalty"), [(spot, n) for n, spots in SPOTS.items() for spot in spots.split()])
def test_a_called_shot_raises_the_threshold(spot, penalty):
    table = armed("rifle")
    table.do("attack", actor="Ada", target="Guard", called_shot=spot, dice=[1])
    assert needed(table) == 3 + penalty


@pytest.mark.parametrize(
    ("weapon", "fields", "damage"),
    [
        *(("light_pistol", {"called_shot": spot}, 4 + 2) for spot in ("head", "throat", "chest", "back")),
        ("light_pistol", {"called_shot": "heart"}, 4 + 3),
        ("light_pistol", {"called_shot": "eye"}, 4),
        ("light_pistol", {"called_shot": "heart", "range": "point_blank"}, 4 + 3),
        *(("fists", {"called_shot": spot}, 4 - 2 + 2) for spot in ("joint", "throat")),
        ("fists", {"called_shot": "eye"}, 4 - 2 + 3),
        ("fists", {"called_shot": "head"}, 4 - 2),
        ("heavy_pistol", {"range": "point_blank"}, 4 + 1 + 2),
        ("machine_gun", {"range": "point_blank"}, 4 + 2 + 3),
        ("shotgun", {"range": "point_blank"}, 4 + 3),
        ("shotgun", {"range": "close"}, 4 + 1),
        ("shotgun", {"range": "close", "called_shot": "head"}, 4 + 1 + 2),
        ("shotgun", {"range": "near"}, 4),
        ("javelin", {"range": "close"}, 4),
        ("javelin", {"range": "near"}, 4 - 2),
        ("rifle", {"club": True}, 4),
    ],
)
def test_a_hit_for_4_on_the_die(weapon, fields, damage):
    table = armed(weapon)
    table.do("attack", actor="Ada", target="Guard", spend=2, dice=[5, 4], **fields)
    assert table["Guard"]["pools"]["health"] == 30 - damage


@pytest.mark.parametrize(("distance", "damage"), [("point_blank", 6 + 3 - 2), ("close", 6 + 1 - 4), ("near", 6)])
def test_shot_scatters_on_a_vest(distance, damage):
    table = armed("shotgun", armour=1)
    table.do("attack", actor="Ada", target="Guard", range=distance, dice=[5, 6])
    assert table["Guard"]["pools"]["health"] == 30 - (damage - 1)


@pytest.mark.parametrize("weapon", REACH)
def test_how_far_a_weapon_reaches_and_at_what_cost(weapon):
    for distance, cost in zip(RANGES, REACH[weapon], strict=False):
        table = armed(weapon)
        table.do("attack", actor="Ada", target="Guard", range=distance, dice=[1])
        assert table["Ada"]["pools"]["shooting"] == 10 - cost
    for distance in RANGES[len(REACH[weapon]) :][:1]:
        with pytest.raises(Refusal, match="out-of-range"):
            armed(weapon).do("attack", actor="Ada", target="Guard", range=distance)


@pytest.mark.parametrize(
    ("fields", "difficulty"),
    [
        ({"range": "point_blank"}, 2),
        ({"range": "close"}, 3),
        ({"range": "near"}, 5),
        ({"range": "point_blank", "precise": True}, 2 + 1),
        ({"range": "close", "precise": True}, 3 + 1),
        ({"range": "near", "precise": True}, 5 + 2),
        ({"range": "close", "device": "molotov"}, 3 + 1),
        ({"range": "point_blank", "launcher": True}, 2),
        ({"range": "close", "launcher": True}, 2),
        ({"range": "near", "launcher": True}, 3),
        ({"range": "long", "launcher": True, "precise": True}, 5 + 2),
    ],
)
def test_the_difficulty_of_a_throw(fields, difficulty):
    table = armed("fists")
    table.do("throw_grenade", actor="Ada", dice=[1], **{"device": "grenade"} | fields)
    assert needed(table) == difficulty
