"""Implants that go out and come back, and the drones that hang on them."""

import pytest

from paravent.text.message import Refusal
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


def test_the_day_after_an_implant_is_put_back_is_bed_rest():
    table = Table(Ada={"level": 2, "hp": 1, "max_hp": 10, "spare_implants": ["blades"], "money": 400})
    table.do("reinstall", actor="Ada", implant="blades")
    table.do("wait", days=1)
    assert table["Ada"]["hp"] == 5  # 2 per level


def test_no_implant_is_put_back_in_a_fight():
    table = Table(Ada={"spare_implants": ["blades"], "money": 400}, Bob={"npc": True})
    table.do("start_fight", dice=[20, 1])
    assert refusal(table, "reinstall", actor="Ada", implant="blades") == "no-rest"


def test_a_drone_loses_its_turn_with_its_pilots_interface():
    drone = {"constitution": 0, "pilot": "Ada"}
    table = Table(Drone=drone, Ada={"implants": ["interface"]}, Bob={"npc": True})
    table.do("start_fight", dice=[20, 10, 1])
    table.do("switch_off", target="Ada", implant="interface")
    assert table["fight"]["turn"] == "Ada"


def test_a_pulse_grenade_switches_off_implants_and_hurts_nobody(table):
    table.do("explosion", weapon="emp_grenade", targets=["Ada"], dice=[2])
    assert (table["Ada"]["off"], table["Ada"]["hp"]) == (["eyes", "legs"], 10)
    table.do("wait", rounds=2)
    assert table["Ada"]["off"] == []


def test_a_tracker_changes_nothing_that_its_bearer_reads():
    def released(tracker):
        table = Table(Ada={})
        table.do("capture", targets=["Ada"], dice=[1])
        table.do("release", target="Ada", tracker=tracker)
        return table

    clean, tracked = released(False), released(True)
    assert tracked.read("Ada") == clean.read("Ada")
    assert "Ada leaves with a tracker." in tracked.read()


def test_a_pulse_shows_only_the_visible_implants_of_a_closed_sheet():
    table = Table(Ada={}, Guard={"npc": True, "implants": ["legs", "reflexes"]})
    table.do("emp", targets=["Guard"], dice=[3])
    assert [sum("out of action." in line for line in table.read(seat)) for seat in ("Ada", "GM")] == [1, 2]


def test_a_player_cannot_restart_their_own_implant():
    table = Table(Ada={"implants": ["eyes"]})
    table.do("switch_off", target="Ada", implant="eyes")
    with pytest.raises(Refusal):
        table.do("restart", by="Ada", target="Ada", implant="eyes")


def test_a_drone_is_adrift_while_its_pilot_is_out():
    table = Table(Ada={"implants": ["interface"], "nonlethal": 20}, Drone={"constitution": 0, "pilot": "Ada"})
    assert refusal(table, "move", actor="Drone") == "unable"


def test_a_second_pulse_prolongs_an_outage():
    table = Table(Ada={"implants": ["eyes"]})
    for rounds in (1, 3):
        table.do("emp", targets=["Ada"], dice=[rounds])
    table.do("wait", rounds=2)
    assert table["Ada"]["off"] == ["eyes"]
