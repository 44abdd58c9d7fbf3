"""Being taken alive, and measured."""

import pytest

from tests.systems.cyber.table import Table, refusal


def test_a_captive_is_put_out_and_left_in_the_dark():
    table = Table(Ada={"lamp": True, "traces": 1})
    table.do("fire", targets=["Ada"], dice=[1, 1])
    table.do("capture", targets=["Ada"], dice=[1])
    assert (sorted(table["Ada"]["states"]), table["Ada"]["lamp"]) == (["captive", "sedated"], False)
    assert {"Ada: Traces 1 → 3.", "Ada: unconscious."} <= set(table.read("Ada"))


def test_a_captive_with_1_hit_point_wakes_able_to_act():
    table = Table(Ada={"hp": 1, "nonlethal": 9})
    table.do("capture", targets=["Ada"], dice=[1])
    table.do("wait", hours=1)
    assert table["Ada"]["condition"] == "ok"


def test_an_anchored_prisoner_learns_that_the_machine_has_no_hold():
    table = Table(Ada={"traits": ["deep_anchor"]})
    table.do("measure", targets=["Ada"])
    assert table.read("Ada")[-1] == "The machine gets no hold on the Soul of Ada."


@pytest.mark.parametrize(("every", "soul", "cracks"), [(1, 6.1, 0), (0.1, 0.2, 1)])
def test_the_thresholds_lie_between_a_whole_soul_and_none(every, soul, cracks):
    table = Table({"crack_every": every}, Ada={"soul": soul})
    table.do("measure", targets=["Ada"], dice=[2])
    assert table["Ada"]["cracks"] == cracks


@pytest.mark.parametrize(
    "step",
    [
        {"do": "reinstall", "actor": "Ada", "implant": "arm"},
        {"do": "edit", "target": "Ada", "values": {"implants": ["blades", "arm"]}},
    ],
)
def test_an_arm_that_was_taken_holds_no_rifle_until_it_is_back(step):
    table = Table(Ada={"implants": ["arm", "blades"], "gear": ["assault_rifle"], "money": 2_000}, Bob={})
    table.do("capture", targets=["Ada"], take_arm=True, dice=[1])
    table.do("wait", hours=1)
    table.do("release", target="Ada")
    table.do("find_locker", targets=["Ada"])
    table.do("reinstall", actor="Ada", implant="blades")
    table.do("edit", target="Ada", values={"notes": "sore"})
    assert refusal(table, "attack", actor="Ada", target="Bob") == "dead-arm"
    table.do(**step)
    table.do("attack", actor="Ada", target="Bob", dice=[10, 1, 1])
    assert table["Bob"]["hp"] == 8


def test_losing_ones_blades_costs_no_arm():
    table = Table(Ada={"implants": ["arm", "blades"]})
    table.do("capture", targets=["Ada"], dice=[1])
    assert "one_armed" not in table["Ada"]["states"]


def test_a_captive_who_was_not_hurt_sleeps_all_the_same():
    table = Table(Ada={})
    table.do("capture", targets=["Ada"], dice=[2])
    for minutes, condition in ((119, "unconscious"), (1, "ok")):
        table.do("wait", minutes=minutes)
        assert table["Ada"]["condition"] == condition


def test_a_captive_wakes_with_just_enough_to_act():
    table = Table(Ada={"hp": 10, "nonlethal": 30})
    table.do("capture", targets=["Ada"], dice=[1])
    table.do("wait", hours=1)
    assert (table["Ada"]["nonlethal"], table["Ada"]["condition"]) == (9, "ok")


def test_a_captive_sleeps_off_a_beating_in_the_hours_rolled():
    table = Table(Ada={"hp": 10, "nonlethal": 30})
    table.do("capture", targets=["Ada"], dice=[3])
    table.do("wait", hours=2)
    assert table["Ada"]["nonlethal"] == 28  # 1 per level and hour
    table.do("wait", hours=1)
    assert table["Ada"]["condition"] == "ok"


@pytest.mark.parametrize(("fields", "dice"), [({"soul": 0.3}, [3]), ({"traits": ["steel_soul"]}, [])])
def test_the_machine_stops_when_it_has_nothing_to_take(fields, dice):
    table = Table(Ada=fields)
    table.do("capture", targets=["Ada"], measured=True, dice=[1])
    table.do("wait", days=1, dice=dice)
    assert "measured" not in table["Ada"]["showing"]


def test_a_captive_erases_no_traces_and_has_no_implant_put_back(table):
    table.do("create", kind="site", values={"name": "Labo"})
    table.do("capture", targets=["Ada"], dice=[1])
    assert refusal(table, "erase_traces", actor="Ada") == "unable"
    assert refusal(table, "reinstall", actor="Ada", implant="eyes") == "unable"


def test_a_locker_is_seen_by_its_owner_and_goes_with_their_sheet(table):
    table.do("capture", targets=["Ada"], dice=[1])
    kind = table.system.entities["locker"]
    assert [len(table.shown(name, kind)) for name in ("Ada", "Corpse")] == [1, 0]
    table.do("remove", target="Ada")
    assert table.shown("GM", kind) == []


def test_a_capture_with_nothing_to_take_lists_nothing():
    table = Table(Ada={})
    table.do("capture", targets=["Ada"], dice=[1])
    assert "locker" not in " ".join(table.read())
