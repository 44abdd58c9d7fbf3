"""Which weapon is in hand, and which lies on the ground."""

from tests.systems.cyber.table import Table, on_a_map, refusal


def test_a_charge_puts_its_weapon_in_hand():
    table = Table(Ada={"gear": ["pistol", "knife"], "implants": ["arm"]}, Bob={})
    table.do("charge", actor="Ada", target="Bob", dice=[2])
    table.do("switch_off", target="Ada", implant="arm")
    assert table["Ada"]["dropped"] == ["knife"]


def test_help_and_a_dropped_weapon_must_be_within_reach():
    table = on_a_map(Ada=("A1", {"gear": ["pistol"], "implants": ["arm"]}), Bob=("C1", {"hp": -2}))
    assert refusal(table, "stabilise", actor="Ada", target="Bob") == "not-beside"
    table.do("switch_off", target="Ada", implant="arm")
    table.do("move", actor="Ada", to="A3")
    assert refusal(table, "pick_up", actor="Ada") == "lies-at"


def test_a_dropped_weapon_is_refused_as_dropped_unless_another_is_carried():
    for gear, usable in ((["pistol"], False), (["pistol", "pistol"], True)):
        table = Table(Ada={"gear": gear, "implants": ["arm"]}, Bob={})
        table.do("switch_off", target="Ada", implant="arm")
        if usable:
            table.do("attack", actor="Ada", target="Bob", weapon="pistol", dice=[2])
        else:
            assert refusal(table, "attack", actor="Ada", target="Bob", weapon="pistol") == "dropped"
