"""Magazines, reloading, and a gun in each hand."""

import pytest

from tests.systems.cyber.table import FOE, Table, refusal

SHOT = {"actor": "Ada", "target": "Bob"}
MISS = 1


def armed(*gear, rounds=3, **ada):
    house = {"weapons": {"pistol": {"magazine": rounds}}}
    return Table(house, Ada={"gear": list(gear)} | ada, Bob=FOE)


def shoot(table, times=1, **fields):
    for _ in range(times):
        table.do("attack", **SHOT, **fields, dice=[MISS])


def loaded(table):
    return table["Ada"]["loaded"]["pistol"]


def test_two_guns_of_a_kind_each_fire_their_own_rounds():
    table = armed("pistol", "pistol")
    for left in ("2 rounds", "1 round", "0 rounds"):
        table.do("attack", **SHOT, off_hand="pistol", dice=[MISS, MISS])
        assert [line.split(": ")[1] for line in table.read() if "left" in line] == [f"{left} left."] * 2
    assert refusal(table, "attack", **SHOT) == "rounds"


def test_a_pair_takes_a_round_in_each_gun():
    table = armed("pistol", "pistol")
    shoot(table, 3)
    assert refusal(table, "attack", **SHOT, off_hand="pistol") == "rounds"


def test_a_pair_is_made_of_the_guns_that_are_loaded():
    table = armed("pistol", "pistol", "pistol", rounds=1)
    shoot(table)
    table.do("attack", **SHOT, off_hand="pistol", dice=[MISS, MISS])
    assert loaded(table) == 0


def test_the_gun_in_hand_serves_until_it_is_empty_and_then_the_next():
    table, seen = armed("pistol", "pistol"), []
    for _ in range(6):
        shoot(table)
        seen.append(loaded(table))
    assert seen == [2, 1, 3, 2, 1, 0]


def test_a_double_tap_comes_from_one_gun():
    table = armed("pistol", "pistol", traits=["double_tap"])
    shoot(table, 2, mode="double_tap")  # 3 - 2 in each
    assert refusal(table, "attack", **SHOT, mode="double_tap") == "rounds"
    shoot(table, 2)
    assert loaded(table) == 0


def test_reloading_fills_one_gun_and_the_emptiest_first():
    table = armed("pistol", "pistol")
    shoot(table, 4)  # 0 and 2 left
    table.do("reload", actor="Ada")
    shoot(table, 5)  # 3 + 2
    assert loaded(table) == 0
    for _ in range(2):
        table.do("reload", actor="Ada")
    assert refusal(table, "reload", actor="Ada") == "full"


def test_a_dropped_gun_keeps_its_rounds_on_the_ground():
    table = armed("pistol", "pistol", implants=["arm"])
    shoot(table)
    table.do("switch_off", target="Ada", implant="arm")
    assert (loaded(table), refusal(table, "reload", actor="Ada")) == (3, "full")
    shoot(table, 3)
    assert loaded(table) == 0
    table.do("pick_up", actor="Ada")
    assert loaded(table) == 2


def test_a_built_in_gun_has_one_magazine():
    table = armed(implants=["wrist_gun"])
    shoot(table, 4)
    assert refusal(table, "attack", **SHOT) == "rounds"


@pytest.mark.parametrize(("rounds", "attacks"), [(3, 1), (4, 2)])
def test_a_full_attack_stops_when_the_rounds_run_out(rounds, attacks):
    table = armed("pistol", rounds=rounds, base_attack=11, traits=["double_tap"])
    table.do("attack", **SHOT, full=True, mode="double_tap", dice=[MISS] * attacks)
    assert loaded(table) == rounds - 2 * attacks


def test_the_main_hand_may_empty_its_gun_in_a_full_attack_with_a_pair():
    table = armed("pistol", "pistol", base_attack=11)
    table.do("attack", **SHOT, off_hand="pistol", dice=[MISS] * 4)  # 3 attacks, and 1 from the off hand
    assert loaded(table) == 2


@pytest.mark.parametrize("rounds", [1, 3])
def test_the_off_hand_fires_one_round(rounds):
    table = armed("knife", "pistol", rounds=rounds)
    table.do("attack", **SHOT, off_hand="pistol", dice=[MISS, MISS])
    assert loaded(table) == rounds - 1


def test_a_last_round_is_enough_for_a_coup_de_grace():
    table = armed("pistol", rounds=1)
    table.do("edit", target="Bob", values={"hp": -9})
    table.do("coup_de_grace", **SHOT, dice=[1, 1, 1, 1])
    assert table["Bob"]["condition"] == "dead"
    assert "Ada deals Bob a coup de grace." in table.read()


def test_a_knife_in_the_off_hand_is_not_heard():
    table = armed("baton", "knife").site()
    table.do("attack", **SHOT, off_hand="knife", dice=[MISS, MISS])
    assert table["Labo"]["state"] == "calm"


def test_both_weapons_of_a_pair_fall_and_two_at_most_are_taken_back_in_hand():
    table = armed("baton", "knife", "pistol", implants=["arm"])

    def drop():
        table.do("switch_off", target="Ada", implant="arm")
        told = table.read()
        table.do("restart", target="Ada", implant="arm")
        return told

    table.do("attack", **SHOT, off_hand="knife", dice=[MISS, MISS])
    assert any(line.startswith("Ada drops: ") for line in drop())
    assert table["Ada"]["dropped"] == ["baton", "knife"]
    shoot(table)
    drop()
    table.do("pick_up", actor="Ada")
    drop()
    assert table["Ada"]["dropped"] == ["baton", "knife"]


def test_one_reload_is_enough_where_one_gun_has_fired():
    table = armed("pistol", "pistol")
    shoot(table, 2)
    table.do("reload", actor="Ada")
    assert refusal(table, "reload", actor="Ada") == "full"


def test_beside_a_double_tap_the_off_hand_takes_a_gun_with_a_round_left():
    table = armed("pistol", "pistol", "pistol", traits=["double_tap"])
    shoot(table, 3)
    shoot(table, mode="double_tap")  # 0, 1 and 3 left
    table.do("attack", **SHOT, mode="double_tap", off_hand="pistol", dice=[MISS, MISS])
    shoot(table)
    assert loaded(table) == 0


@pytest.mark.parametrize(
    ("do", "fields", "dice"),
    [("coup_de_grace", {"target": "Bob"}, [1, 1, 1, 1, 19]), ("autofire", {"targets": ["Bob"]}, [1])],
)
def test_a_coup_de_grace_and_a_sweep_are_heard(do, fields, dice):
    table = Table(Ada={"gear": ["submachine_gun"]}, Bob=FOE | {"nonlethal": 11}).site()
    table.do(do, actor="Ada", **fields, dice=[*dice, 6])
    assert table["Labo"]["state"] == "alert"


def test_reloading_puts_the_gun_in_hand():
    table = Table(Ada={"gear": ["knife", "pistol"], "implants": ["arm"]}, Bob={})
    for weapon in ("pistol", "knife"):
        table.do("attack", actor="Ada", target="Bob", weapon=weapon, dice=[1])
    table.do("reload", actor="Ada", weapon="pistol")
    table.do("switch_off", target="Ada", implant="arm")
    assert table["Ada"]["dropped"] == ["pistol"]
