"""What a hit does, and what stops it."""

from tests.systems.cyber.table import FOE, KNIFE, Table


def test_damage_reduction_does_not_stop_a_tasers_electricity():
    table = Table(Ada={"gear": ["taser"]}, Bob=FOE | {"reduction": 5})
    table.do("attack", actor="Ada", target="Bob", dice=[15, 3, 20])
    assert table["Bob"]["nonlethal"] == 3


def test_a_taser_paralyses_no_machine():
    table = Table(Ada={"gear": ["taser"]}, Drone={"constitution": 0})
    table.do("attack", actor="Ada", target="Drone", dice=[15, 4])  # and no save
    assert table["Drone"]["showing"] == []


def test_a_hit_that_is_stopped_whole_does_not_reopen_a_wound():
    table = Table(Ada={"gear": ["knife"]}, Bob={"hp": -2, "reduction": 5}, Doc={"traits": ["medic"]})
    table.do("stabilise", actor="Doc", target="Bob")
    table.do("attack", actor="Ada", target="Bob", dice=[10, 4])
    assert table["Bob"]["condition"] == "stable"


def test_damage_is_told_with_its_bonus_and_nothing_more():
    table = Table(Ada=KNIFE | {"strength": 16}, Bob={"hp": 30})
    table.do("attack", actor="Ada", target="Bob", dice=[15, 2])
    assert [line for line in table.read() if "1d4" in line and "= 5" in line]
