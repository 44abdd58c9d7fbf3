"""Delaying, in the same round or into the next."""

import pytest

from tests.systems.cyber.table import BLEEDS, FOE, Table, refusal


def four(**dan):
    return Table(Ada={}, Bob=FOE, Cyd={}, Dan=FOE | dan, Eve={}).fight("Ada", "Bob", "Cyd", "Dan")


def where(table):
    return table["fight"]["round"], table["fight"]["turn"]


@pytest.mark.parametrize("after", ["Ada", "Eve"])
def test_one_delays_after_another_who_is_in_the_fight(after):
    assert refusal(four(), "delay", actor="Ada", after=after) == "delay-after"


@pytest.mark.parametrize(
    ("turns", "who", "after", "lasts_to", "over_by"),
    [
        (2, "Cyd", "Ada", (2, "Bob"), (2, "Dan")),
        (3, "Dan", "Ada", (2, "Cyd"), (3, "Ada")),
        (0, "Ada", "Cyd", (1, "Dan"), (2, "Bob")),
    ],
)
def test_a_duration_keeps_its_moment_in_the_round(turns, who, after, lasts_to, over_by):
    table = four()
    table.pass_turns(turns)
    table.do("afflict", targets=["Bob"], state="shaken", rounds=1)
    table.do("delay", actor=who, after=after)
    while where(table) != lasts_to:
        table.pass_turns(1)
    assert "shaken" in table["Bob"]["states"]
    table.pass_turns(1)
    assert (where(table), "shaken" in table["Bob"]["states"]) == (over_by, False)


def test_the_dying_roll_once_a_round_whoever_delays_past_them():
    table = four()
    table.pass_turns(2)
    table.do("edit", target="Dan", values={"hp": -1})
    table.do("delay", actor="Cyd", after="Ada", dice=[BLEEDS])
    assert (where(table), table["Dan"]["hp"]) == ((2, "Ada"), -2)
    table.pass_turns(2)
    table.do("end_turn", actor="Bob", dice=[BLEEDS])
    assert (where(table), table["Dan"]["hp"]) == ((3, "Ada"), -3)
