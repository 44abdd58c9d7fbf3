"""Conditions and their timers."""

from tests.systems.extranet import flights

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_a_condition_that_is_treated_leaves_no_timer(table):
    table.do("afflict", targets=["Ada"], conditions=["stunned"])
    table.do("treat", targets=["Ada"], conditions=["stunned"])
    assert table.game().find(table.system.entities["timer"]) == []


def test_a_condition_lifted_by_hand_leaves_no_timer(table):
    table.do("afflict", targets=["Ada"], conditions=["stunned"])
    table.do("edit", target="Ada", values={"conditions": []})
    assert table.game().find(table.system.entities["timer"]) == []
