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
