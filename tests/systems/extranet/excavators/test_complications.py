"""What a complication leaves of a cargo."""

from paravent.systems.extranet.excavators.complications import share_of
from tests.systems.extranet.table import dig


def test_fuel_saves_nothing_from_a_torn_hold():
    table = dig("iron", 60, [21, 1, 1, 1, 20, 60, 1], gear={"fuel": 1})
    assert (table["Geo"]["ores"], table.sees("GM", "prompt")) == ({"iron": 42}, [])  # 60 less 30 %


def test_a_share_of_the_cargo_is_counted_by_value_the_dearest_first():
    values = {"iron": 2, "titanium": 10}
    assert share_of({"iron": 20, "titanium": 8}, values, 30) == {"titanium": 3, "iron": 3}  # 30 % of 120 is 36
