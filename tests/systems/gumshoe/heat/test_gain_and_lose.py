"""Heat: its tests, what raises it, and how it cools."""

import pytest

from paravent.systems.gumshoe.core.team_heat import HeatMark, Team
from paravent.text.message import Refusal
from tests.systems.gumshoe.moments import ON_THE_RUN, ada, do, played
from tests.systems.gumshoe.table import Table, words

FOUND = "The hunters pick up the agents’ trail."


def test_a_player_explains_a_spend_on_a_heat_test(table):
    with pytest.raises(Refusal) as refusal:
        table.do("heat_test", by="Ada", actor="Ada", spend=1)
    assert refusal.value.field == "reason"


def test_a_heat_test_needs_no_rating(table):
    table.do("heat_test", actor="Cat", dice=[1])
    assert "Cat succeeds (difficulty 1)." in table.read()
    assert "Disaster" not in words(table, "GM")


@pytest.mark.parametrize(("die", "found"), [(5, True), (6, False)])
def test_a_wound_weighs_on_the_heat_of_an_action_too(table, die, found):
    table.do("set_heat", heat=5)
    table.do("edit", target="Ada", values={"pools": {"health": 0}})
    table.do("test", actor="Ada", ability="athletics", under_heat=True, dice=[die])
    assert (FOUND in table.read("Bob")) == found


@pytest.mark.parametrize(
    ("actor", "ability", "times"), [("Ada", "athletics", 1), ("Ada", "stability", 1), ("Guard", "athletics", 0)]
)
def test_one_failure_under_heat_in_a_hot_city_gives_agents_away_once(table, actor, ability, times):
    table.do("set_heat", heat=5)
    table.do("hot_city", hot=True)
    table.do("test", actor=actor, ability=ability, under_heat=True, dice=[3])
    assert table.read().count(FOUND) == times


def test_the_hurt_spend_no_criminology_on_a_scapegoat(table):
    table.do("edit", target="Ada", values={"pools": {"health": 0}})
    with pytest.raises(Refusal) as refusal:
        table.do("scapegoat", actor="Ada", ability="criminology", spend=1)
    assert refusal.value.rule == "gumshoe.hurt"


@pytest.mark.parametrize(("days", "heat"), [(2, 5), (3, 4), (6, 4), (7, 3), (89, 3), (90, 2)])
def test_heat_cools_after_three_days_a_week_and_three_months(days, heat):
    """gumshoe.heat-waiting"""
    table = Table(Ada={})
    table.do("set_heat", heat=5)
    table.do("wait", days=days)
    assert table.shown("GM", Team)[0]["heat"] == heat


def test_each_change_of_heat_or_of_lead_is_on_record():
    table = played(do("set_heat", heat=3), ON_THE_RUN, do("pursuit_event", event="delayed"), ada("heat_test", 1))
    marks = [(mark["heat"], mark["hot_lead"]) for mark in table.shown("Ada", HeatMark)]
    assert marks == [(3, None), (3, 4), (3, 3), (3, 3)]


@pytest.mark.parametrize(
    "step", [ada("attack", 1, target="Guard"), ada("stability_test", 1), do("test", 1, actor="Guard", ability="cover")]
)
def test_in_a_hot_city_only_an_agents_ordinary_failure_draws_the_hunters(step):
    assert played(do("hot_city", hot=True), step).shown("GM", HeatMark) == []
