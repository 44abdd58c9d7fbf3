"""Vitality and wound points, in place of hit points."""

import pytest

from tests.systems.cyber.table import Table


@pytest.mark.parametrize(("constitution", "condition"), [(10, "disabled"), (0, "dead")])
def test_a_sheet_written_with_no_wound_points_left(constitution, condition):
    table = Table({"vitality": True}, Ada={"constitution": constitution})
    table.do("edit", target="Ada", values={"wounds_lost": 10})
    assert table["Ada"]["condition"] == condition


def test_vitality_starts_coming_back_as_soon_as_the_variant_is_taken_up():
    table = Table(Ada={"level": 2, "hp": 4, "max_hp": 10})
    table.do("set_house", values={"vitality": True})
    table.do("wait", hours=1)
    assert table["Ada"]["hp"] == 6


def test_a_machine_regenerates_its_wounds():
    drone = {"constitution": 0, "wounds_lost": 8, "fast_healing": 2, "regeneration": 3}
    table = Table({"vitality": True}, Drone=drone)
    table.do("wait", rounds=1)
    assert table["Drone"]["wounds"] == 7  # 10 - 8 + 2 + 3


@pytest.mark.parametrize(("hp", "condition"), [(0, "disabled"), (4, "ok")])
def test_taking_up_wounds_and_dropping_them_changes_nothing(hp, condition):
    table = Table(Ada={"hp": hp, "max_hp": 10})
    for vitality in (True, False):
        table.do("set_house", values={"vitality": vitality})
    assert [table["Ada"][name] for name in ("hp", "wounds_lost", "condition")] == [hp, 0, condition]


def test_a_heart_that_stops_takes_every_wound_point_with_no_save():
    table = Table({"vitality": True}, Ada={"implants": ["heart"]})
    table.do("switch_off", target="Ada", implant="heart")
    assert (table["Ada"]["wounds"], table["Ada"]["condition"]) == (0, "dying")


def test_a_machine_keeps_its_damage_as_wounds():
    table = Table(Drone={"constitution": 0, "hp": 6, "max_hp": 16})
    table.do("set_house", values={"vitality": True})
    assert table["Drone"]["wounds"] == 6


def test_fatigue_lasts_until_the_last_wound_is_healed():
    table = Table({"vitality": True}, Ada={"hp": 1})
    table.do("fall", targets=["Ada"], metres=3, dice=[3])
    for showing in (["fatigued"], []):
        table.do("heal", target="Ada", points=1)
        assert table["Ada"]["showing"] == showing


def test_editing_a_sheet_does_not_put_off_its_fast_healing():
    table = Table({"vitality": True}, Ada={"hp": 4, "max_hp": 10, "fast_healing": 2})
    table.do("wait", seconds=3)
    table.do("edit", target="Ada", values={"gm_notes": "Limps."})
    table.do("wait", seconds=3)
    assert table["Ada"]["hp"] == 6
