"""What fits in a turn."""

import pytest

from tests.systems.cyber.table import FOE, KNIFE, Table, on_a_map, prompts, refusal


@pytest.mark.parametrize(("first", "then"), [("step", "step"), ("move", "step"), ("step", "move")])
def test_a_readied_action_is_bound_by_the_movement_of_the_turn_that_readied_it(first, then):
    table = on_a_map(Ada=("A1", {}), Bob=("J1", FOE)).fight("Ada", "Bob")
    table.do(first, actor="Ada", to="B1")
    for _ in range(2):  # readying anew does not wipe the slate
        table.do("ready", by="Ada", actor="Ada")
        table.do("act_readied", by="Ada", actor="Ada")
        assert refusal(table, then, by="Ada", actor="Ada", to="C1") == "step-and-move"


@pytest.mark.parametrize(("first", "then"), [("", "step"), ("move", "move")])
def test_a_readied_action_keeps_the_movement_that_is_still_allowed(first, then):
    table = on_a_map(Ada=("A1", {}), Bob=("J1", FOE)).fight("Ada", "Bob")
    if first:
        table.do(first, actor="Ada", to="B1")
    table.do("ready", actor="Ada")
    table.do("act_readied", actor="Ada")
    table.do(then, actor="Ada", to="B2")
    assert table["Ada"]["at"] == "B2"


def test_further_attacks_take_a_full_attack():
    table = Table(Ada={"base_attack": 6, "gear": ["knife"]}, Bob={})
    table.do("attack", actor="Ada", target="Bob", dice=[10, 1])
    table.do("attack", actor="Ada", target="Bob", full=True, dice=[10, 1, 15, 1])
    assert table["Bob"]["hp"] == 7


def test_a_step_is_left_after_a_full_round_action():
    table = on_a_map(Ada=("A1", {}), Bob=("J9", FOE))
    table.do("start_fight", dice=[20, 1])
    table.do("other_action", actor="Ada", takes_up="full")
    assert refusal(table, "step", actor="Ada", to="C1") == "out-of-reach"
    table.do("step", actor="Ada", to="B1")
    assert (table["Ada"]["at"], table["fight"]["turn"]) == ("B1", "Bob")


def test_a_step_too_far_is_refused_before_the_turn_is_looked_at():
    table = on_a_map(Ada=("A1", {}), Bob=("B1", FOE | KNIFE))
    table.do("start_fight", dice=[20, 1])
    assert (refusal(table, "step", actor="Bob", to="J9"), prompts(table)) == ("out-of-reach", [])
