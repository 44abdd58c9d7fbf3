"""A sheet's derived figures at their edges, and what a correction by hand or a change of setting does to them."""

import pytest

from paravent.systems.cyber.house import House
from paravent.systems.cyber.sheet import Creature
from paravent.text.message import Refusal
from tests.systems.cyber.table import Table

HOUSE = House.with_overrides(
    {"implants": {"muscle": {"slot": "other", "price": 1, "strength": 4, "speed": -9, "linked_aim": 2}}}
)
FATIGUED = {"states": {"fatigued": 0}}


def creature(**fields):
    return Creature.read({"id": "ada", "name": "Ada"} | fields)


def refusal(table, do, **fields):
    with pytest.raises(Refusal) as caught:
        table.do(do, **fields)
    return caught.value.message.key.rpartition(".")[2]


@pytest.mark.parametrize(("given", "hp", "max_hp"), [({"hp": 1}, 1, 1), ({"hp": -3}, -3, 1), ({"max_hp": 7}, 7, 7)])
def test_hit_points_given_alone_set_each_other(given, hp, max_hp):
    assert (creature(**given).hp, creature(**given).max_hp) == (hp, max_hp)


@pytest.mark.parametrize(("base", "attacks"), [(0, 1), (5, 1), (6, 2), (10, 2), (11, 3), (15, 3), (16, 4), (20, 4)])
def test_further_attacks_come_at_6_11_and_16(base, attacks):
    assert creature(base_attack=base).attacks == attacks


@pytest.mark.parametrize(
    ("fields", "ability", "score"),
    [
        ({"implants": ["muscle"]}, "strength", 14),
        ({"implants": ["muscle"], "stuttering": ["muscle"]}, "strength", 10),
        ({"implants": ["muscle"], "isolated": ["muscle"]}, "strength", 14),  # it loses only what needs a link
        (FATIGUED, "strength", 8),
        (FATIGUED, "dexterity", 8),
        (FATIGUED, "constitution", 10),
        ({"rage": 4, "states": {"raging": 0}}, "constitution", 14),
        ({"rage": 4, "states": {"raging": 0}}, "strength", 10),
        ({"weakened": {"dexterity": 12}}, "dexterity", 0),
    ],
)
def test_an_ability_as_it_stands(fields, ability, score):
    assert creature(**fields).score(HOUSE, ability) == score


@pytest.mark.parametrize(
    ("fields", "inert"),
    [
        ({"dexterity": 1}, False),
        ({"dexterity": 3, "weakened": {"dexterity": 3}}, True),
        ({"dexterity": 3, **FATIGUED}, False),
        ({"dexterity": 2, **FATIGUED}, True),
        ({"dexterity": 0, "constitution": 0}, False),
        ({"dexterity": 0, "constitution": 1}, True),
    ],
)
def test_the_living_are_helpless_with_no_dexterity_left(fields, inert):
    assert creature(**fields).helpless == inert


@pytest.mark.parametrize(
    ("size", "wounds"),
    [("fine", 2), ("diminutive", 4), ("tiny", 8), ("medium", 16), ("huge", 32), ("gargantuan", 64), ("colossal", 128)],
)
def test_wounds_are_constitution_by_size(size, wounds):
    assert creature(constitution=16, size=size).max_wounds(HOUSE) == wounds


def test_figures_stop_at_their_floor():
    assert creature(constitution=3, size="fine", extra_wounds=3).max_wounds(HOUSE) == 1 + 3
    assert creature(wounds_lost=12).wounds(HOUSE) == 0
    assert creature(implants=["muscle"]).pace(HOUSE) == 0  # 6 − 9
    assert creature(fired={"pistol": 99}).loaded(HOUSE, "pistol") == 0
    assert creature(hp=0, nonlethal=1).condition == "unconscious"


@pytest.mark.parametrize(("hp", "condition", "back"), [(1, "ok", 1), (0, "disabled", 0), (-4, "dying", -1)])
def test_trying_vitality_and_dropping_it_leaves_one_as_near_death(hp, condition, back):
    table = Table(Ada={"hp": hp, "max_hp": 9})
    table.do("set_house", values={"vitality": True})
    assert (table["Ada"]["hp"], table["Ada"]["wounds"]) == (max(hp, 0), 10 if hp > 0 else 0)
    table.do("set_house", values={"vitality": False})
    assert [table["Ada"][field] for field in ("hp", "condition", "wounds_lost")] == [back, condition, 0]


@pytest.mark.parametrize("hp", [4, 9])
def test_a_drones_damage_becomes_wounds_and_comes_back(hp):
    table = Table(Drone={"hp": hp, "max_hp": 9, "constitution": 0})
    table.do("set_house", values={"vitality": True})
    assert table["Drone"]["wounds"] == hp
    table.do("set_house", values={"vitality": False})
    assert table["Drone"]["hp"] == hp


def test_a_correction_undoes_a_death():
    table = Table(Ada={"hp": -10, "max_hp": 9})
    for hp, condition in [(-11, "dead"), (-10, "dead"), (0, "disabled"), (1, "ok")]:
        table.do("edit", target="Ada", values={"hp": hp})
        assert table["Ada"]["condition"] == condition


def test_a_drone_loses_its_pilot_with_the_pilots_sheet():
    table = Table(Ada={}, Drone={"constitution": 0, "pilot": "Ada"})
    table.do("remove", target="Ada")
    assert not table["Drone"]["pilot"]


def test_a_square_holds_one_creature():
    table = Table(Ada={}, Bao={})
    table.do("set_map")
    table.do("edit", target="Ada", values={"at": "B2"})
    with pytest.raises(Refusal):
        table.do("edit", target="Bao", values={"at": "B2"})
    for name, square, kept in [("Cy", "B2", ""), ("Dov", "C2", "C2")]:
        table.do("create", kind="character", values={"name": name, "at": square})
        assert table[name]["at"] == kept


@pytest.mark.parametrize(("nonlethal", "left"), [(5, 3), (1, 0)])
def test_an_hour_takes_off_a_point_of_nonlethal_damage_per_level(nonlethal, left):
    table = Table(Ada={"level": 2, "nonlethal": nonlethal})
    table.do("wait", hours=1)
    assert table["Ada"]["nonlethal"] == left


def test_an_hour_gives_back_a_point_of_vitality_per_level():
    table = Table({"vitality": True}, Ada={"level": 2, "hp": 5, "max_hp": 10})
    for hp in (7, 9, 10):
        table.do("wait", hours=1)
        assert table["Ada"]["hp"] == hp


@pytest.mark.parametrize(
    ("before", "do", "cause"),
    [
        ([], "total_defence", "not-fighting"),
        ([], "ready", "not-fighting"),
        ([], "stand_up", "nothing-to-do"),
        ([], "rage", "no-rage"),
        (["kneel"], "kneel", "nothing-to-do"),
        (["drop_prone"], "kneel", "nothing-to-do"),
        (["drop_prone"], "drop_prone", "nothing-to-do"),
    ],
)
def test_a_stance_that_makes_no_sense(before, do, cause):
    table = Table(Ada={})
    for step in before:
        table.do(step, actor="Ada")
    assert refusal(table, do, actor="Ada") == cause


def test_one_stance_replaces_another_and_only_a_state_that_is_there_ends():
    table = Table(Ada={})
    table.do("kneel", actor="Ada")
    table.do("drop_prone", actor="Ada")
    assert list(table["Ada"]["states"]) == ["prone"]
    assert refusal(table, "end_state", target="Ada", state="kneeling") == "no-such-state"
    table.do("end_state", target="Ada", state="prone")
    assert not table["Ada"]["states"]


@pytest.mark.parametrize(("gear", "weapon"), [(["knife", "knife"], "knife"), ([], "fists")])
def test_a_pair_may_be_two_of_a_kind(gear, weapon):
    table = Table(Ada={"gear": gear}, Bao={})
    table.do("attack", actor="Ada", target="Bao", weapon=weapon, off_hand=weapon, full=True, dice=[2, 2])
    assert sum("Ada attacks Bao" in line for line in table.read()) == 2


@pytest.mark.parametrize(
    ("fields", "threshold"),
    [
        ({"constitution": 8, "traits": ["unkillable"]}, 12 + 3),
        ({"constitution": 14, "rampart": 2}, 14 + 2),
        ({"constitution": 14, "rampart": 8, "traits": ["unkillable"]}, 14 + 8 + 3),
        ({"constitution": 0}, None),
    ],
)
def test_bonuses_to_the_threshold_come_after_its_floor(fields, threshold):
    """cyber.threshold, cyber.threshold-bonuses"""
    assert creature(**fields).threshold(HOUSE) == threshold


def test_vitality_replaces_the_threshold():
    """cyber.vitality"""
    assert creature().threshold(House.with_overrides({"vitality": True})) is None


@pytest.mark.parametrize(("off", "armed"), [([], True), (["blades"], False)])
def test_a_built_in_weapon_serves_only_while_its_implant_is_on(off, armed):
    assert ("blades" in creature(implants=["blades"], off=off).weapons(HOUSE)) is armed
