"""How long a state lasts."""

from tests.systems.cyber.table import Table


def test_a_state_that_was_lifted_leaves_no_timer_to_bite_again():
    table = Table(Ada={"hp": 30})
    table.do("collapse", targets=["Ada"], dice=[2, 1, 1, 1, 1])
    table.do("wait", seconds=30)
    table.do("end_state", target="Ada", state="buried")
    table.do("collapse", targets=["Ada"], dice=[2, 1, 1, 1, 1])
    table.do("wait", seconds=59)
    table.do("wait", seconds=1, dice=[4])  # a minute from the second collapse
    assert table["Ada"]["nonlethal"] == 4


def test_a_second_paralysis_never_shortens_the_first():
    table = Table({"weapons": {"taser": {"magazine": 0}}}, Ada={"gear": ["taser"]}, Bob={})
    for rounds in (4, 1):
        table.do("attack", actor="Ada", target="Bob", dice=[15, 1, 2, rounds])
    table.do("wait", rounds=3)
    assert table["Bob"]["showing"] == ["paralysed"]
    table.do("wait", rounds=1)
    assert table["Bob"]["showing"] == []
