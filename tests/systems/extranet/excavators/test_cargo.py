"""What an excavator brings home, and what a complication leaves of it."""

from paravent.systems.extranet.excavators.complications import share_of
from tests.systems.extranet.table import dig


def test_what_no_load_can_use_goes_to_the_cheapest_ore():
    # Of 30 credits, a quarter rounds up to 4 iron; 22 buy one iridium, and the last 2 one more iron.
    assert dig("iron", 15, [21, 4, 4, 4])["Geo"]["ores"] == {"iron": 5, "iridium": 1}


def test_the_guaranteed_share_is_never_worth_more_than_the_dig():
    assert dig("iridium", 5, [21, 1, 1, 1])["Geo"]["ores"] == {"iron": 5}  # 10 credits, and iridium is worth 20


def test_fuel_saves_nothing_from_a_torn_hold():
    table = dig("iron", 60, [21, 1, 1, 1, 20, 60, 1], gear={"fuel": 1})
    assert (table["Geo"]["ores"], table.sees("GM", "prompt")) == ({"iron": 42}, [])  # 60 less 30 %


def test_a_share_of_the_cargo_is_counted_by_value_the_dearest_first():
    values = {"iron": 2, "titanium": 10}
    assert share_of({"iron": 20, "titanium": 8}, values, 30) == {"titanium": 3, "iron": 3}  # 30 % of 120 is 36
