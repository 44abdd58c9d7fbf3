"""Each number that goes into an attack, an armour class, damage or a check, one at a time."""

import pytest

from paravent.systems.cyber.combat.cover_and_flanking import Situation
from paravent.systems.cyber.combat.modifiers import armour_class, attack_bonus, damage_bonus
from paravent.systems.cyber.rolls import bonuses, total
from paravent.systems.cyber.sheet import Creature
from tests.systems.cyber.table import Table


@pytest.fixture(scope="module")
def game():
    return Table().game()


def creature(*states, **fields):
    return Creature.read({"id": "ada", "name": "Ada", "states": dict.fromkeys(states, 0)} | fields)


BLIND = {"implants": ["eyes"], "off": ["eyes"]}
DEAD_ARM = {"implants": ["arm"], "off": ["arm"]}


@pytest.mark.parametrize(
    ("states", "fields", "melee", "ranged"),
    [
        ((), {}, 15, 15),
        (("flat_footed",), {}, 13, 13),
        (("flat_footed",), {"dexterity": 8}, 15, 15),  # a penalty is not lost
        (("flat_footed", "defending"), {}, 13, 13),  # dodge bonuses go with Dexterity's
        (("running",), {}, 13, 13),
        (("running",), {"dexterity": 10}, 15, 15),
        (("defending",), {}, 19, 19),
        (("on_guard",), {}, 17, 17),
        (("charging",), {}, 13, 13),
        (("prone",), {}, 11, 19),
        (("kneeling",), {}, 13, 17),
        (("stunned",), {}, 11, 11),
        (("fatigued",), {}, 14, 14),
        (("paralysed",), {}, 4, 8),  # Dexterity's +2 becomes -5, and -4 in melee
        ((), BLIND, 11, 11),
        ((), {"implants": ["dermal_plates"]}, 17, 17),
    ],
)
def test_armour_class_of_15_with_a_dexterity_of_14(game, states, fields, melee, ranged):
    target, weapons = creature(*states, **{"ac": 15, "dexterity": 14} | fields), game.house.weapons
    found = [total(list(armour_class(game, target, weapons[key], "none"))) for key in ("knife", "pistol")]
    assert found == [melee, ranged]


@pytest.mark.parametrize(("cover", "expected"), [("partial", 14), ("improved", 18)])
def test_cover(game, cover, expected):
    assert total(list(armour_class(game, creature(), game.house.weapons["pistol"], cover))) == expected


@pytest.mark.parametrize(
    ("weapon", "states", "fields", "at", "bonus"),
    [
        ("knife", (), {"melee": 3, "ranged": 7}, {}, 3),
        ("knife", (), {}, {"flanking": True}, 2),
        ("knife", (), {}, {"higher_ground": True}, 1),
        ("knife", ("prone",), {}, {}, -4),
        ("knife", ("on_guard",), {}, {}, -4),
        ("knife", ("fatigued",), {}, {}, -1),
        ("knife", (), {"implants": ["arm"]}, {}, 1),
        ("knife", (), DEAD_ARM, {}, -4),
        ("fists", (), DEAD_ARM, {}, 0),
        ("pistol", ("prone",), {"melee": 3, "ranged": 7}, {}, 7),
        ("pistol", ("fatigued",), {}, {}, -1),
        ("pistol", (), {}, {"distance": 7}, 0),  # its increment is 8
        ("pistol", (), {}, {"distance": 8}, -2),
        ("pistol", (), {}, {"distance": 16}, -4),
        ("pistol", (), {}, {"into_melee": True}, -4),
        ("pistol", (), {"traits": ["point_blank"]}, {"distance": 6}, 1),
        ("pistol", (), {"traits": ["point_blank"]}, {"distance": 7}, 0),
        ("knife", (), {"traits": ["point_blank"]}, {"distance": 1}, 0),
        ("pistol", (), {"implants": ["eyes"]}, {}, 1),
        ("pistol", (), {"implants": ["eyes"], "isolated": ["eyes"]}, {}, 0),
        ("pistol", (), {}, {"distance": 1}, 0),
        ("shotgun", (), {}, {"distance": 1}, -4),
        ("shotgun", (), {}, {"distance": 2}, 0),
    ],
)
def test_attack_bonus(game, weapon, states, fields, at, bonus):
    terms = attack_bonus(game, creature(*states, **fields), game.house.weapons[weapon], Situation(**at))
    assert total(list(terms)) == bonus


@pytest.mark.parametrize(
    ("weapon", "strength", "distance", "off_hand", "bonus"),
    [
        ("knife", 16, 1, False, 3),
        ("knife", 16, 1, True, 1),
        ("knife", 12, 1, True, 0),
        ("knife", 6, 1, True, -2),  # a penalty is neither halved nor multiplied
        ("katana", 16, 1, False, 4),
        ("katana", 18, 1, False, 6),
        ("katana", 6, 1, False, -2),
        ("pistol", 16, 16, False, 0),
        ("shotgun", 16, 5, False, 0),  # its increment is 6
        ("shotgun", 16, 12, False, -2),
    ],
)
def test_damage_bonus(game, weapon, strength, distance, off_hand, bonus):
    attacker, at = creature(strength=strength), Situation(distance=distance)
    assert total(damage_bonus(game, attacker, game.house.weapons[weapon], at, off_hand=off_hand)) == bonus


@pytest.mark.parametrize(
    ("test", "fields", "bonus"),
    [
        ("strength", {"strength": 13, "implants": ["arm"]}, 2),
        ("strength", {"strength": 10, "weakened": {"strength": 10}}, -5),
        ("stealth", {"dexterity": 14}, 2),
        ("stealth", {"dexterity": 14, "skills": {"stealth": 5}}, 5),
        ("stealth", BLIND, -4),
        ("search", BLIND, -4),
        ("bluff", BLIND, 0),
        ("reflex", BLIND, 0),
        ("spot", {"implants": ["eyes"]}, 2),
        ("fortitude", {"fortitude": 3, "implants": ["heart"]}, 5),
        ("fortitude", {"fortitude": 3, "rage": 4, "states": {"raging": 0}}, 5),
        ("will", {"will": 1, "states": {"fatigued": 0}}, 1),
    ],
)
def test_check_bonus(game, test, fields, bonus):
    assert total(bonuses(game, creature(**fields), test)) == bonus


@pytest.mark.parametrize(("base", "attacks"), [(0, 1), (5, 1), (6, 2), (10, 2), (11, 3), (15, 3), (16, 4), (20, 4)])
def test_further_attacks_come_at_6_11_and_16(base, attacks):
    assert creature(base_attack=base).attacks == attacks


@pytest.mark.parametrize(
    ("size", "wounds"),
    [("fine", 2), ("diminutive", 4), ("tiny", 8), ("medium", 16), ("huge", 32), ("gargantuan", 64), ("colossal", 128)],
)
def test_wound_points_follow_size(game, size, wounds):
    assert creature(constitution=16, size=size).max_wounds(game.house) == wounds


@pytest.mark.parametrize(
    ("fields", "pace"),
    [({}, 6), ({"implants": ["legs"]}, 8), ({"implants": ["legs"], "off": ["legs"]}, 1), (BLIND, 3), ({"speed": 0}, 0)],
)
def test_pace(game, fields, pace):
    assert creature(**fields).pace(game.house) == pace


def test_no_score_falls_below_zero(game):
    spent = creature("fatigued", strength=3, weakened={"strength": 3})
    assert spent.score(game.house, "strength") == 0
