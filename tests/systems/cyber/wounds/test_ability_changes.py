"""What a rage, a fever or lost Constitution does to hit points, vitality and wounds."""

import pytest

from tests.systems.cyber.table import Table, refusal

VITALITY = {"vitality": True}


def test_vitality_that_a_rage_lent_is_paid_back_in_wounds_once_spent():
    table = Table(VITALITY, Ada={"level": 3, "rage": 4, "constitution": 14})
    table.do("rage", by="Ada", actor="Ada")
    table.do("edit", target="Ada", values={"hp": 2})
    table.do("rage", by="Ada", actor="Ada")
    assert (table["Ada"]["hp"], table["Ada"]["wounds"]) == (0, 10)  # of 3 x 2 lent, 4 come out of 14


def test_a_rage_that_takes_back_the_last_vitality_point_does_not_tire():
    table = Table(VITALITY, Ada={"level": 3, "rage": 4, "constitution": 14})
    table.do("rage", by="Ada", actor="Ada")
    table.do("edit", target="Ada", values={"hp": 6})
    table.do("rage", by="Ada", actor="Ada")
    assert (table["Ada"]["hp"], table["Ada"]["wounds"], table["Ada"]["states"]) == (0, 14, {})  # 6 - 3 x 2


def test_wounds_stop_at_0_however_low_constitution_falls():
    table = Table(VITALITY, Ada={"rage": 4, "wounds_lost": 10})
    table.do("seine", targets=["Ada"], dice=[1, 1])
    table.do("wait", days=1, dice=[1, 3])
    table.do("rage", actor="Ada")
    assert table["Ada"]["wounds"] == 4  # 0, and 1 for each point of Constitution


def test_vitality_stops_at_0_when_a_rage_ends():
    table = Table({"vitality": True}, Ada={"level": 3, "rage": 4})
    table.do("rage", actor="Ada")
    table.do("edit", target="Ada", values={"hp": 2})
    table.do("rage", actor="Ada")  # it had lent 3 x 2
    assert table["Ada"]["hp"] == 0


@pytest.mark.parametrize(("vitality", "left"), [(10, 7), (2, 0)])
def test_constitution_lost_takes_vitality_with_it(vitality, left):
    table = Table({"vitality": True}, Ada={"level": 3, "hp": vitality})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("wait", days=1, dice=[1, 2])  # 10 falls to 8: 1 per level
    assert table["Ada"]["hp"] == left


def test_a_rage_lends_vitality_and_takes_it_back():
    table = Table({"vitality": True}, Ada={"level": 3, "rage": 4}, Bob={})
    assert refusal(table, "rage", actor="Bob") == "no-rage"
    for vitality in (16, 10):
        table.do("rage", actor="Ada")
        assert table["Ada"]["hp"] == vitality


def test_a_fever_in_a_rage_takes_only_its_own_share_of_hit_points():
    table = Table(Ada={"level": 3, "rage": 4})
    table.do("seine", targets=["Ada"], dice=[2, 1])
    table.do("rage", actor="Ada")
    table.do("wait", days=1, dice=[1, 2])
    assert table["Ada"]["hp"] == 13  # 10 + 6 - 3


def test_a_rage_gives_back_the_wound_points_that_put_a_junkie_on_their_feet():
    table = Table({"vitality": True}, Ada={"rage": 4, "wounds_lost": 10})
    table.do("rage", actor="Ada")
    assert (table["Ada"]["wounds"], table["Ada"]["condition"]) == (4, "ok")
