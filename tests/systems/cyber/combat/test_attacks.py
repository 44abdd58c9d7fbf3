"""One blow at one target: who sees whom, who is in the way, and what the journal says of it."""

import pytest

from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, prompts, refusal, said, situation

BLOW = {"actor": "Ada", "target": "Bob"}
FALLEN = {"hp": -1, "max_hp": 10, "implants": ["nanites"]}


@pytest.mark.parametrize("do", ["attack", "charge"])
def test_an_attacker_comes_out_of_hiding(do):
    table = Table(Ada=FOE | KNIFE | {"hidden": True}, Bob={})
    table.do(do, **BLOW, dice=[2])
    assert not table["Ada"]["hidden"]


@pytest.mark.parametrize(("dice", "verdict"), [([9], "fails"), ([10, 1], "passes")])
def test_the_verdict_of_an_attack_is_told(dice, verdict):
    table = Table(Ada=KNIFE, Bob={})
    table.do("attack", **BLOW, dice=dice)
    assert said(table.entry)[2] == verdict


def test_the_blind_may_miss_after_all():
    table = Table(Ada=KNIFE | {"implants": ["eyes"]}, Bob={})
    table.do("switch_off", target="Ada", implant="eyes")
    table.do("attack", **BLOW, dice=[15, 50])
    assert table.read()[-1] == "Ada misses after all, because of concealment."
    assert "cyber.implant-off" in table.entry.rules


def test_reduction_stops_nonlethal_damage_too():
    table = Table(Ada={"gear": ["shock_baton"]}, Bob={"reduction": 2, "hp": 3})
    table.do("attack", **BLOW, dice=[15, 5])
    assert table.read()[-3:] == [
        "Damage reduction spares Bob 2 points.",
        "Bob, nonlethal damage: 0 → 3.",
        "Bob: staggered.",
    ]


def test_a_serious_wound_is_told():
    table = Table(Ada={"gear": ["pistol"]}, Bob={"hp": 30})
    table.do("attack", **BLOW, dice=[15, 6, 6, 15])
    assert "Serious wound for Bob: 12 damage at once." in table.read()


def test_a_charge_on_the_map_covers_twice_the_speed():
    table = on_a_map(Ada=("A1", KNIFE), Bob=("O1", FOE))
    assert refusal(table, "charge", **BLOW) == "no-charge"  # 13 squares to N1
    table.do("place", target="Bob", at="N1")
    table.do("charge", **BLOW, dice=[2])
    assert table["Ada"]["at"] == "M1"


def test_a_charge_at_someone_off_the_map_moves_no_token():
    table = on_a_map(Ada=("A1", KNIFE), Bob=("", FOE))
    table.do("charge", **BLOW, dice=[2])
    assert table["Ada"]["at"] == "A1"


def test_a_charge_with_a_gun_is_refused_before_it_provokes():
    table = Table(Bob=FOE | KNIFE, Ada={"gear": ["pistol"]}).fight("Bob", "Ada")
    table.pass_turns(1)
    assert refusal(table, "charge", **BLOW, weapon="pistol", threatened_by=["Bob"]) == "charge-weapon"
    assert not prompts(table)


def test_a_charge_goes_over_the_fallen_and_not_through_a_friend():
    table = on_a_map(Ada=("A1", KNIFE), Cyd=("C1", {}), Bob=("E1", FOE))
    assert refusal(table, "charge", **BLOW) == "no-charge"
    table.do("edit", target="Cyd", values=FALLEN)
    table.do("charge", **BLOW, dice=[2])
    assert table["Ada"]["at"] == "D1"


@pytest.mark.parametrize(("between", "cover"), [({}, "partial"), (FALLEN, "none")])
def test_only_someone_standing_gives_cover_from_a_shot(between, cover):
    table = on_a_map(Ada=("A1", {}), Cyd=("C1", between), Bob=("E1", FOE))
    assert situation(table, "pistol").cover == cover


def test_a_fallen_ally_does_not_flank():
    table = on_a_map(Ada=("C1", KNIFE), Bob=("D1", FOE), Cyd=("E1", KNIFE | FALLEN))
    assert not situation(table, "knife").flanking


def test_a_shot_is_not_into_a_melee_for_ones_own_sake_or_at_the_helpless():
    assert not situation(on_a_map(Ada=("C1", KNIFE), Bob=("D1", FOE)), "pistol").into_melee
    assert not situation(on_a_map(Ada=("A1", {}), Bob=("D1", FOE | FALLEN), Cyd=("E1", KNIFE)), "pistol").into_melee


@pytest.mark.parametrize(("lamp", "concealment"), [(False, "total"), (True, "none")])
def test_in_the_dark_a_lamp_shows_a_target_that_is_off_the_map(lamp, concealment):
    table = on_a_map(Ada=("A1", {"lamp": lamp}), Bob=("", FOE))
    table.do("blackout")
    assert situation(table, "pistol").concealment == concealment


# A lamp lights 4 squares around its bearer, and shows them at 20.
@pytest.mark.parametrize(
    ("bearer", "distance", "seen"), [("Ada", 4, True), ("Ada", 5, False), ("Bob", 20, True), ("Bob", 21, False)]
)
def test_without_a_map_a_lamp_carries_as_far_as_on_one(bearer, distance, seen):
    table = Table(Ada={"gear": ["pistol"], "ranged": 9}, Bob={})
    table.do("lamp", actor=bearer)
    table.do("attack", **BLOW, dark=True, distance=distance, dice=[15, 1, 1] if seen else [15, 50])
    assert table["Bob"]["hp"] == (8 if seen else 10)


def test_a_shot_is_told_before_the_rounds_that_it_leaves():
    table = Table(Ada={"gear": ["pistol"]}, Bob={})
    table.do("attack", **BLOW, dice=[2])
    assert said(table.entry)[:2] == ["attacks", "rounds-left"]


@pytest.mark.parametrize(("category", "most"), [("thrown", 10), ("ranged", 20)])
def test_a_throw_carries_5_increments_and_a_shot_10(category, most):
    dart = {"category": category, "damage": "1d4", "increment": 2}
    table = Table({"weapons": {"dart": dart}}, Ada={"gear": ["dart"]}, Bob={})
    assert refusal(table, "attack", actor="Ada", target="Bob", distance=most + 1) == "too-far"
    table.do("attack", actor="Ada", target="Bob", distance=most, dice=[2])


def test_a_coup_de_grace_takes_a_round_in_the_gun():
    table = Table({"weapons": {"pistol": {"magazine": 1}}}, Ada={"gear": ["pistol"]}, Bob={"nonlethal": 20})
    table.do("attack", actor="Ada", target="Bob", dice=[1])
    assert refusal(table, "coup_de_grace", actor="Ada", target="Bob") == "rounds"


def test_nobody_strikes_into_a_fight_without_joining_it(fight):
    assert refusal(fight, "attack", actor="Cyd", target="Ada") == "other-fight"
    fight.do("join_fight", actor="Cyd", dice=[10])
    assert fight["fight"]["order"] == ["Ada", "Cyd", "Bob"]
    fight.do("leave_fight", actor="Bob")
    assert fight["fight"]["order"] == ["Ada", "Cyd"]


def test_an_attack_does_not_tell_the_ac_of_a_closed_sheet():
    table = Table(Ada={"gear": ["knife"]}, Bob={"npc": True, "ac": 17})
    table.do("attack", by="Ada", actor="Ada", target="Bob", dice=[5])
    assert "17" in " ".join(table.read())
    assert "17" not in " ".join(table.read("Ada"))


def test_a_critical_and_the_rounds_left_are_told():
    table = Table(Ada={"gear": ["pistol"]}, Bob={"hp": 30})
    assert "critical" in said(table.do("attack", actor="Ada", target="Bob", dice=[20, 15, 1, 1, 1, 1]))
    assert "14" in table.read("Ada")[1]


def test_a_coup_de_grace_shows_its_author_and_spends_a_round():
    table = Table(Ada={"hp": 1, "nonlethal": 20}, Bob=FOE | {"hidden": True, "gear": ["pistol"]})
    table.do("coup_de_grace", actor="Bob", target="Ada", dice=[6] * 4)
    assert (table["Bob"]["hidden"], table["Bob"]["loaded"]["pistol"], table["Ada"]["condition"]) == (False, 14, "dead")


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
