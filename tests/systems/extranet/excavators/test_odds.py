import pytest

from paravent.scenario.forecast import odds_of_field
from tests.systems.extranet.table import scenario


def test_odds_of_an_ore_count_the_digs_that_bring_none():
    steps = [{"do": "open_event"}, {"do": "start_excavator", "actor": "Geo", "ore": "iron"}]
    steps += [{"do": "wait", "minutes": 29}, {"do": "close_event"}]
    sections = {"house": {"yield_spread": 0}, "character": {"Geo": {"credits": 50, "skills": ["geology"]}}}
    odds = odds_of_field(scenario(sections | {"step": steps}), "Geo.ores.copper")
    # Each of three loads is of one ore in four.
    assert odds.outcomes[0] == pytest.approx((3 / 4) ** 3)
