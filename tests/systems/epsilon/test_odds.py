from random import Random

import pytest

from paravent.scenario.forecast import odds_of_field
from paravent.text.message import Refusal
from tests.systems.epsilon.oracle import BURSTS, WEAPONS, damage
from tests.systems.epsilon.table import Table, attack, scenario

GUNS = ("light_pistol", "heavy_pistol", "shotgun", *BURSTS)
ONE_HANDED = ("fists", "knife", "baton", "sword", "taser", "light_pistol", "submachine_gun")
ARMED = {"hp": 999, "gear": [*WEAPONS, *ONE_HANDED], "ambidextrous": True}
SHOT = attack("Ada", "Bruno", "light_pistol")


def assert_exact(odds, die):
    assert not odds.samples
    assert odds.unresolved < 1e-9
    for outcome in {*odds.outcomes, *die.outcomes()}:
        assert odds.outcomes.get(outcome, 0) == pytest.approx(float(die.probability(outcome)), abs=1e-9)


def brunos_hp(*steps, **options):
    return odds_of_field(scenario(dict.fromkeys(["Ada", "Bruno", "C", "D", "E"], ARMED), *steps), "Bruno.hp", **options)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("weapon", WEAPONS)
def test_any_attack_agrees_with_icepool(weapon, seed):
    random = Random(f"{weapon} {seed}")
    skill, reaction, armour, strength = (random.randint(low, high) for low, high in [(-2, 6), (-1, 5), (0, 4), (1, 7)])
    penalty, cover, dodges = random.randint(0, 2), random.randint(0, 2), random.random() < 0.3
    blows = 2 if weapon in ONE_HANDED and seed == 0 else 1
    gear = {"kilograms": random.randint(1, 3)} if weapon == "plastic" else {}
    if weapon in GUNS:
        ammunition = random.choice(["", "stun", "explosive", "piercing"] + ["slug"] * 4 * (weapon == "shotgun"))
        gear = {"ammunition": ammunition, "scope": random.randint(0, 3)}
    hp = random.randint(1, 30)
    characters = {
        "Ada": ARMED | {"strength": strength, "skills": {WEAPONS[weapon][0]: skill}},
        "Bruno": {"hp": hp, "reaction": reaction, "armour": armour, "npc": seed == 1},
    }
    second = {"second_weapon": weapon} if blows == 2 else {}
    steps = [{"do": "dodge", "actor": "Bruno"}] * dodges
    steps.append(attack("Ada", "Bruno", weapon, attack_penalty=penalty, defence_bonus=cover, **gear, **second))

    offence = skill + gear.get("scope", 0) - penalty - 2 * (blows == 2)
    defence = reaction * (1 + dodges) + max(armour - 2 * (gear.get("ammunition") == "piercing"), 0) + cover
    expected = hp - blows @ damage(weapon, offence - defence, strength=strength, **gear)
    assert_exact(odds_of_field(scenario(characters, *steps), "Bruno.hp"), expected)


@pytest.mark.parametrize(
    ("steps", "attacks", "weapon", "edge", "gear"),
    [
        ([attack("Ada", "Bruno", "submachine_gun", second_weapon="submachine_gun")], 2, "submachine_gun", -2, {}),
        ([attack("Ada", "C", "rocket_launcher", zone=["Bruno", "D", "E"])], 1, "rocket_launcher", 0, {}),
        ([attack("Ada", "Bruno", "plastic", kilograms=10)], 1, "plastic", 0, {"kilograms": 10}),
        ([SHOT] * 5, 5, "light_pistol", 0, {}),
        ([{"do": "preroll_defence", "actor": "Bruno", "count": 20}, SHOT, SHOT], 2, "light_pistol", 0, {}),
        ([SHOT, {"do": "undo"}, SHOT], 1, "light_pistol", 0, {}),
        ([SHOT | {"hold": True}, {"do": "answer", "actor": "Bruno"}] * 2, 2, "light_pistol", 0, {}),
    ],
    ids=["two bursts", "rocket on four", "10 kg", "five shots", "rolled ahead", "undo", "held twice"],
)
def test_heavier_files_are_still_exact(steps, attacks, weapon, edge, gear):
    assert_exact(brunos_hp(*steps), 999 - attacks @ damage(weapon, edge, **gear))


def test_a_fallen_character_does_not_strike_back():
    characters = {"Ada": ARMED, "Bruno": ARMED | {"hp": 4}}
    odds = odds_of_field(scenario(characters, SHOT, attack("Bruno", "Ada", "sword")), "Ada.hp")
    assert_exact(odds, 999 - damage("light_pistol", 0).map(lambda dealt: damage("sword", 0) if dealt < 4 else 0))


@pytest.mark.parametrize("count", [2, 3, 5])
def test_tied_fighters_have_equal_chances(count):
    names = list("ABCDE"[:count])
    odds = odds_of_field(scenario({name: {} for name in names}, {"do": "start_fight"}), "fight.turn")
    assert not odds.samples
    assert odds.outcomes == pytest.approx(dict.fromkeys(names, 1 / count), abs=1e-9)


def test_a_defence_rolled_ahead_is_simulated_against_given_attack_dice():
    steps = {"do": "preroll_defence", "actor": "Bruno"}, attack("Ada", "Bruno", "dart_pistol", dice=[3, 4])
    odds = brunos_hp(*steps)
    assert odds.samples
    assert odds.outcomes[998] == pytest.approx(15 / 36, abs=2 * odds.margin)


def test_an_attack_uses_one_defence_rolled_ahead():
    full = {"do": "preroll_defence", "actor": "Bruno", "count": 20}
    assert not brunos_hp(full, SHOT, full | {"count": 1}).samples
    with pytest.raises(Refusal):
        brunos_hp(full, SHOT, full | {"count": 2})  # 20 − 1 + 2, over the limit of 20


def test_the_odds_of_a_hit_and_of_a_fall():
    # At +40 only the attacker's loose misses, and a bite takes the last hit point.
    table = Table(Ada={"skills": {"unarmed": 40}}, Guard={"npc": True, "hp": 1}, Down={"npc": True, "hp": 0})
    for player in ("GM", "Ada"):
        odds = table.odds(player, **attack("Ada", "Down", "bite"))
        assert (odds["hit"], odds.get("drop", 0)) == pytest.approx((35 / 36, 0), abs=1e-5)
    assert table.odds("GM", **attack("Ada", "Guard", "bite"))["drop"] == pytest.approx(35 / 36, abs=1e-5)
