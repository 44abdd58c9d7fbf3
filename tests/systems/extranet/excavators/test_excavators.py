"""extranet.excavator-yield, extranet.excavator-complication"""

import pytest

from paravent.dice.faces import BadFaces
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table, dig

COPPER = [2, 2, 2]  # the ore of each load


def dug(minutes, dice):
    """Iron and copper are worth one credit each, so that nothing is lost to rounding."""
    ores = {"iron": {"value": 1}, "copper": {"value": 1}}
    table = Table({"ore": ores}, Geo={"credits": 50, "skills": ["geology"]}, Ada={})
    table.do("open_event")
    table.do("start_excavator", actor="Geo", ore="iron")
    table.do("wait", minutes=minutes)
    table.do("recall_excavator", actor="Geo", dice=dice)
    return table


# 250 minutes are worth 500 credits, from 80 % to 120 %; a quarter is of the ore named.
@pytest.mark.parametrize(("face", "iron", "copper"), [(1, 100, 300), (21, 125, 375), (41, 150, 450)])
def test_the_yield_varies_by_a_fifth_either_way_and_a_quarter_is_guaranteed(face, iron, copper):
    assert dug(250, [face, *COPPER, 100])["Geo"]["ores"] == {"iron": iron, "copper": copper}


def test_no_dig_yields_more_than_a_fifth_over():
    with pytest.raises(BadFaces):
        dug(250, [42, *COPPER, 100])


def test_the_geologist_alone_reads_the_time_out_and_the_roll_for_a_complication():
    table = dug(45, [21, *COPPER, 77])
    returns, roll, _ = table.read("Geo")
    assert "45 minutes." in returns
    assert ("10" in roll, "77" in roll, table.read("Ada")) == (True, True, [])  # 10 % for one full half hour


def test_the_excavator_out_longest_is_recalled_though_it_was_not_the_first_asked_for():
    table = Table(Gus={"skills": ["geology"], "credits": 100})
    table.do("open_event")
    table.act("Gus", "start_excavator", ore="iron")
    table.do("start_excavator", actor="Gus", ore="copper")
    table.do("wait", minutes=20)
    table.do("answer")
    table.do("recall_excavator", actor="Gus", dice=[21, 2, 2, 2])
    assert [each["ore"] for each in table.sees("Gus", "excavator")] == ["iron"]


def test_a_geologist_is_told_of_a_complication_and_of_what_came_home():
    lines = dig("iron", 60, [21, 1, 1, 1, 20, 60, 1]).read("Geo")
    assert ["torn hold" in str(lines).lower(), "42" in lines[-1]] == [True, True]


def test_an_excavator_that_has_not_left_cannot_be_recalled():
    table = Table(Geo={"credits": 50, "skills": ["geology"]})
    table.do("open_event")
    table.act("Geo", "start_excavator", ore="iron")
    assert key_of(table, "recall_excavator", actor="Geo") == "none-out"


def test_an_excavator_recalled_at_once_says_that_it_brings_nothing():
    assert dig("iron", 0, [21, 1, 1, 1]).read("Geo") == ["Geo’s excavator comes back empty."]


def test_a_geologist_asks_once_and_alone_sees_the_excavator(table):
    table.do("open_event")
    for do, fields in (("start_excavator", {"ore": "iron"}), ("recall_excavator", {})):
        table.act("Ada", do, **fields)
        assert key_of(table, do, by="Ada", actor="Ada", **fields) == "already-asked"
        id = table.sees("Ada", "excavator")[0]["id"]
        assert table.shown_of("Rex", id) is None
        table.do("answer", dice=[21, 1, 1, 1] if do == "recall_excavator" else [])


def test_an_excavator_is_not_even_asked_for_without_its_fifty_credits():
    """extranet.excavator-start"""
    table = Table(Rex={"skills": ["geology"], "credits": 49}, Sam={"skills": ["geology"], "credits": 50})
    table.do("open_event")
    table.refusal("start_excavator", by="Rex", actor="Rex", ore="iron")
    table.act("Sam", "start_excavator", ore="iron")
    assert len(table.sees("GM", "excavator")) == 1


def test_a_players_excavator_leaves_and_returns_when_staff_confirm(event):
    """extranet.excavator-start"""
    event.act("Geo", "start_excavator", ore="iron")
    event.refusal("answer", by="Geo")
    event.do("wait", minutes=7)
    assert event["Geo"]["credits"] == 100
    event.do("answer")
    event.do("wait", minutes=10)
    event.act("Geo", "recall_excavator")
    assert (event["Geo"]["credits"], event["Geo"]["ores"]) == (50, {})
    event.do("answer", dice=[21, 1, 1, 1])
    assert event["Geo"]["ores"] == {"iron": 10}


@pytest.mark.parametrize("do", ["cancel_prompt", "close_event"])
def test_an_excavator_that_never_left_costs_nothing(event, do):
    event.act("Geo", "start_excavator", ore="iron")
    event.do(do)
    assert (event["Geo"]["credits"], event.sees("GM", "excavator"), event.sees("GM", "prompt")) == (100, [], [])
