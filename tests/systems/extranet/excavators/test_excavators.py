"""extranet.excavator-yield, extranet.excavator-complication"""

import pytest

from paravent.dice.faces import BadFaces
from tests.systems.extranet.table import Table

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
