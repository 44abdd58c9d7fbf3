"""Health, Stability and Heat on each side of the numbers at which they change."""

import pytest

from paravent.systems.gumshoe.core.team_heat import Team
from tests.systems.gumshoe.moments import edit, health, played
from tests.systems.gumshoe.table import Table


@pytest.mark.parametrize(("pool", "faces"), [(1, 3), (0, 2)])
@pytest.mark.parametrize("ability", ["health", "stability"])
def test_being_hurt_or_shaken_begins_at_zero(ability, pool, faces):
    """gumshoe.hurt, gumshoe.shaken"""
    table = played(edit("Ada", pools={ability: pool}))
    odds = table.odds("GM", "test", actor="Ada", ability="athletics", difficulty=4)
    assert odds["success"] == pytest.approx(faces / 6)


def test_the_four_bands_of_health():
    """gumshoe.hurt, gumshoe.seriously-wounded"""
    conditions = [played(health("Bob", left))["Bob"]["condition"] for left in (1, 0, -5, -6, -11, -12)]
    assert conditions == ["ok", "hurt", "hurt", "seriously_wounded", "seriously_wounded", "dead"]


@pytest.mark.parametrize(("ability", "modifier"), [("infiltration", "alertness"), ("surveillance", "stealth")])
def test_the_best_of_the_opposition_sets_the_difficulty(ability, modifier):
    """gumshoe.alertness, gumshoe.stealth"""
    table = Table(Ada={}, Keen={"npc": True, modifier: 2}, Dull={"npc": True, modifier: -1})
    odds = table.odds("GM", "test", actor="Ada", ability=ability, difficulty=4, opposition=["Dull", "Keen"])
    assert odds["success"] == pytest.approx(1 / 6)  # a 6, against 4 + 2


@pytest.mark.parametrize(("days", "heat"), [(2, 5), (3, 4), (6, 4), (7, 3), (89, 3), (90, 2)])
def test_heat_cools_after_three_days_a_week_and_three_months(days, heat):
    """gumshoe.heat-waiting"""
    table = Table(Ada={})
    table.do("set_heat", heat=5)
    table.do("wait", days=days)
    assert table.viewpoint("GM").find(Team)[0]["heat"] == heat
