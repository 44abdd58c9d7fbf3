"""Implants that go out and come back, and the drones that hang on them."""

import pytest

from tests.systems.cyber.table import FOE, Table, refusal, said, timers


@pytest.mark.parametrize(("implant", "seen"), [("legs", True), ("reflexes", False)])
def test_of_a_closed_sheet_only_an_implant_in_plain_sight_is_seen_to_fail(implant, seen):
    table = Table(Ada={}, Bob=FOE | {"implants": [implant]})
    table.do("switch_off", target="Bob", implant=implant)
    assert bool(table.read("Ada")) == seen


@pytest.mark.parametrize("isolated", [[], ["eyes"]])
def test_a_pulse_speaks_of_isolated_implants_only_if_there_are_some(isolated):
    table = Table(Ada={"implants": ["eyes", "legs"], "isolated": isolated})
    table.do("emp", targets=["Ada"], dice=[1])
    assert table.read()[0] == "An electromagnetic pulse washes over Ada."
    assert ("isolated" in said(table.entry)) == bool(isolated)


def test_an_implant_restarted_early_is_not_restarted_again():
    table = Table(Ada={"implants": ["eyes"]})
    table.do("switch_off", target="Ada", implant="eyes", rounds=3)
    table.do("restart", target="Ada", implant="eyes")
    assert (said(table.entry), timers(table)) == (["implant-on"], [])


def test_a_stutter_may_outlast_an_outage():
    table = Table(Ada={"implants": ["eyes"]})
    table.do("stutter", target="Ada", implant="eyes")
    table.do("switch_off", target="Ada", implant="eyes", rounds=1)
    table.do("wait", rounds=1)
    assert said(table.entry)[-1] == "stutters"


def test_only_an_interface_steers_a_drone():
    table = Table(Ada={"implants": ["eyes"]}, Drone={"constitution": 0, "pilot": "Ada"})
    assert refusal(table, "move", actor="Drone") == "unable"
    table.do("edit", target="Ada", values={"implants": ["interface"]})
    table.do("move", actor="Drone")


def test_the_weapon_of_an_implant_cannot_be_deleted():
    assert refusal(Table(), "delete_row", table="weapons", key="blades") == "house.row-needed"


@pytest.mark.parametrize("implants", [["heart", "nanites"], ["nanites", "heart"]])
def test_nanites_go_out_with_the_heart_and_stabilise_when_they_come_back(implants):
    table = Table(Ada={"implants": implants})
    table.do("emp", targets=["Ada"], dice=[3])
    assert table["Ada"]["condition"] == "dying"
    table.do("restart", target="Ada", implant="heart")
    assert table["Ada"]["condition"] == "dying"
    table.do("restart", target="Ada", implant="nanites")
    assert table["Ada"]["condition"] == "stable"


def test_a_wire_that_touches_no_implant_puts_none_out():
    table = Table(Ada={"implants": ["heart"], "tracker": True})
    table.do("electricity", targets=["Ada"], none_exposed=True, dice=[1, 1, 1, 2])
    table.do("wait", rounds=1, dice=[1, 1, 1, 15])
    assert (table["Ada"]["hp"], table["Ada"]["off"], "tracker-off" in said(table.entry)) == (4, [], False)


def test_only_the_game_master_reads_that_a_pulse_puts_out_a_tracker():
    table = Table(Ada={"tracker": True})
    table.do("emp", targets=["Ada"])
    assert (said(table.entry), len(table.read("Ada"))) == (["pulse", "tracker-off"], 1)
