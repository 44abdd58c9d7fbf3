"""Timers that fire between turns, or while rounds are waited out, move nobody's turn."""

from tests.systems.cyber.table import FOE, Table, said

BLEEDS = 99  # above the 10 % chance of stabilising


def with_one_dying(*order, hp=-9):
    table = Table(Ada={}, Bob=FOE, Cy=FOE).fight(*order)
    table.do("edit", target="Cy", values={"hp": hp})
    return table


def turns_told(table):
    return [line for line in table.read() if "turn" in line or line.startswith("Round")]


def test_dying_as_ones_turn_comes_announces_the_next_fighter_once():
    table = with_one_dying("Ada", "Cy", "Bob")
    entry = table.do("end_turn", actor="Ada", dice=[BLEEDS])
    assert (table["Cy"]["hp"], table["fight"]["turn"]) == (-10, "Bob")
    assert said(entry).count("turn") == 1


def test_the_last_in_the_order_dying_starts_one_round_and_not_two():
    table = with_one_dying("Ada", "Bob", "Cy")
    table.pass_turns(1)
    entry = table.do("end_turn", actor="Bob", dice=[BLEEDS])
    assert (table["fight"]["round"], table["fight"]["turn"]) == (2, "Ada")
    assert (said(entry).count("round"), said(entry).count("turn")) == (1, 1)


def test_a_round_waited_out_ends_with_its_number_and_who_is_up():
    table = with_one_dying("Ada", "Cy", "Bob")
    table.do("wait", rounds=1, fight="fight", dice=[BLEEDS])
    assert (table["Cy"]["hp"], table["fight"]["round"], table["fight"]["turn"]) == (-10, 2, "Ada")
    assert turns_told(table) == table.read()[-2:] == ["Round 2.", "It is Ada’s turn."]
