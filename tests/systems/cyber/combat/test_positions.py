"""Where fighters stand and what they do there: charges, corners, melees, and what the journal says of it."""

import pytest

from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, prompts, refusal, said, situation


@pytest.mark.parametrize(
    ("ally", "target", "into_melee"),
    [(("E1", KNIFE), {}, True), (("E1", {}), KNIFE, True), (("E1", {}), {}, False), (("F1", KNIFE), KNIFE, False)],
)
def test_a_shot_is_into_a_melee_when_an_ally_threatens_the_target_or_is_threatened(ally, target, into_melee):
    table = on_a_map(Ada=("A1", {}), Bob=("D1", FOE | target), Cyd=ally)
    assert situation(table, "pistol").into_melee == into_melee


@pytest.mark.parametrize(("ally", "flanking"), [(KNIFE, True), ({}, False)])
def test_only_an_armed_ally_flanks(ally, flanking):
    table = on_a_map(Ada=("C1", KNIFE), Bob=("D1", FOE), Cyd=("E1", ally))
    assert situation(table, "knife").flanking == flanking


@pytest.mark.parametrize(("wall", "cover"), [("C4", "partial"), ("D3", "partial"), ("B2", "none")])
def test_the_corner_of_a_wall_gives_cover_in_melee(wall, cover):
    table = on_a_map(Ada=("C3", KNIFE), Bob=("D4", FOE))
    table.do("draw", layer="walls", start=wall)
    assert situation(table, "knife").cover == cover


def test_a_fallen_foe_bars_no_corridor():
    table = on_a_map(Ada=("A1", {}), Bob=("B1", FOE))
    table.do("draw", layer="walls", start="A2", end="T2")
    assert refusal(table, "move", actor="Ada", to="C1") == "out-of-reach"
    table.do("edit", target="Bob", values={"nonlethal": 20})
    table.do("move", actor="Ada", to="C1")


@pytest.mark.parametrize("do", ["move", "run"])
@pytest.mark.parametrize("to", ["", "A1"])
def test_on_a_map_a_move_needs_another_square(do, to):
    table = on_a_map(Ada=("A1", {}), Bob=("J9", FOE))
    table.do("start_fight", dice=[20, 1])
    assert refusal(table, do, actor="Ada", to=to) == "where-to"


@pytest.mark.parametrize(("fields", "most"), [({}, 12), ({"nonlethal": 10}, 6)])
def test_a_charge_covers_twice_the_speed_or_once_with_a_single_action(fields, most):
    table = Table(Ada=fields, Bob={})
    assert refusal(table, "charge", actor="Ada", target="Bob", distance=most + 1) == "no-charge"
    table.do("charge", actor="Ada", target="Bob", distance=most, dice=[2])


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


def test_a_coup_de_grace_shows_its_author_and_spends_a_round():
    table = Table(Ada={"hp": 1, "nonlethal": 20}, Bob=FOE | {"hidden": True, "gear": ["pistol"]})
    table.do("coup_de_grace", actor="Bob", target="Ada", dice=[6] * 4)
    assert (table["Bob"]["hidden"], table["Bob"]["loaded"]["pistol"], table["Ada"]["condition"]) == (False, 14, "dead")


@pytest.mark.parametrize(("traits", "needed"), [([], 14), (["automatic_fire"], 10)])
def test_automatic_fire_is_at_minus_4_without_its_feat(traits, needed):
    table = Table(Ada={"gear": ["submachine_gun"], "traits": traits}, Bob={})
    table.do("autofire", actor="Ada", targets=["Bob"], dice=[needed - 1])
    table.do("autofire", actor="Ada", targets=["Bob"], dice=[needed, 1, 1, 2])
    assert table["Bob"]["hp"] == 8


def test_a_grenade_carries_5_increments():
    table = Table(Ada={"gear": ["grenade"]}, Bob={})
    table.do("throw", actor="Ada", targets=["Bob"], distance=10, dice=[2, 1, 1, 1, 1])  # a miss, which catches nobody
    assert (table["Ada"]["gear"], table["Bob"]["hp"]) == ([], 10)


def test_with_everyone_surprised_there_is_no_surprise_round():
    table = Table(Ada={}, Bob=FOE)
    table.do("start_fight", surprised=["Ada", "Bob"], dice=[20, 1])
    assert (table["fight"]["turn"], table["fight"]["round"]) == ("Ada", 1)


def test_the_stable_are_tended_once():
    table = Table(Ada={"hp": -2, "implants": ["nanites"]}, Doc={"traits": ["medic"]})
    table.do("stabilise", actor="Doc", target="Ada")
    assert refusal(table, "stabilise", actor="Doc", target="Ada") == "not-dying"


def test_deep_water_puts_out_a_fire():
    table = Table(Ada={})
    table.do("fire", targets=["Ada"], dice=[2, 1])
    table.do("fall", targets=["Ada"], metres=3, into_water=True)
    assert table["Ada"]["showing"] == []


def test_a_second_pulse_prolongs_an_outage():
    table = Table(Ada={"implants": ["eyes"]})
    for rounds in (1, 3):
        table.do("emp", targets=["Ada"], dice=[rounds])
    table.do("wait", rounds=2)
    assert table["Ada"]["off"] == ["eyes"]


def test_a_clinic_takes_neither_the_dead_nor_a_machine():
    table = Table(Ada={"hp": -10, "money": 200}, Drone={"constitution": 0, "money": 200})
    assert {refusal(table, "clinic", targets=[name], clinic="doctor") for name in ("Ada", "Drone")} == {"no-rest"}


def test_fatigue_lasts_until_the_last_wound_is_healed():
    table = Table({"vitality": True}, Ada={"hp": 1})
    table.do("fall", targets=["Ada"], metres=3, dice=[3])
    for showing in (["fatigued"], []):
        table.do("heal", target="Ada", points=1)
        assert table["Ada"]["showing"] == showing


def test_a_fever_that_takes_the_last_wound_point_calls_for_the_save():
    table = Table({"vitality": True}, Ada={"wounds_lost": 8})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[1, 2, 16])  # Constitution 8, and 16 - 1 against DC 15
    assert (table["Ada"]["wounds"], table["Ada"]["condition"]) == (0, "disabled")


def test_the_odds_of_dropping_a_foe():
    table = Table(Ada=KNIFE | {"melee": 20}, Bob={"hp": 1, "helmet": True}, Cyd={"hp": 30})
    odds = [table.odds("GM", "attack", actor="Ada", target=name).get("drop", 0) for name in ("Bob", "Cyd")]
    # 2 or more on 1d4, or any critical: a threat (19-20) confirmed twice.
    assert odds == [pytest.approx(0.95 * 0.75 + 0.1 * 0.95**2 * 0.25), 0]


@pytest.mark.parametrize(
    ("do", "fields", "dice", "line"),
    [
        ("attack", {"actor": "Ada", "target": "Bob"}, [2], "attacks"),
        ("attack", {"actor": "Ada", "target": "Bob", "mode": "burst"}, [2], "wasted-burst"),
        ("charge", {"actor": "Ada", "target": "Bob"}, [2], "charges"),
        ("move", {"actor": "Ada"}, [], "moves"),
        ("explosion", {"weapon": "emp_grenade", "targets": ["Bob"]}, [], "goes-off"),
        ("heal", {"target": "Bob", "points": 2}, [], "healed"),
        ("seine", {"targets": ["Bob"]}, [20], "swallows"),
        ("end_operation", {}, [], "operation-ends"),
    ],
)
def test_the_journal_says_what_was_done(do, fields, dice, line):
    table = Table(Ada={"gear": ["submachine_gun"]}, Bob={})
    assert line in said(table.do(do, dice=dice, **fields))
