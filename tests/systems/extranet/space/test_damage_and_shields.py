"""extranet.ship-surfaces, extranet.ship-damage, extranet.ship-shield, and the actions that answer them."""

import pytest

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import keys_read

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def test_a_shot_in_the_thrusters_is_told_with_what_it_costs(fight):
    entry = fight.do("fire", actor="Ada", target="Cargo", surface="thrusters", dice=[6])
    assert "extranet.ship-surfaces" in entry.rules
    assert fight.told("Dov") == ["crew-acts", "surface-hit", "immobilised"]
    assert (fight["Cargo"]["evading"], fight["Cargo"]["cleared"]) == (False, False)


def test_thrusters_marked_as_hit_undo_a_manoeuvre(fight):
    fight.act("Ada", "crew_action", action="manoeuvre", dice=[6])
    assert fight["Faucon"]["cleared"]
    fight.do("edit", target="Faucon", values={"hit": ["thrusters"]})
    assert not fight["Faucon"]["cleared"]


@pytest.fixture
def unnamed(table):
    """With no map, a hit waits for its surface."""
    table.do("fire", actor="Dov", target="Milan", dice=[6])
    return table


def test_the_surface_is_still_asked_for_after_a_change_to_the_ship(unnamed):
    unnamed.do("edit", target="Milan", values={"extras": 2})
    assert "extranet.ship-surfaces" in unnamed.do("answer", surface="port").rules
    assert unnamed["Milan"]["hit"] == ["port"]


def test_nobody_is_asked_for_the_surface_of_a_wreck(unnamed):
    unnamed.do("edit", target="Milan", values={"destroyed": True})
    assert unnamed.sees("GM", "prompt") == []


@pytest.mark.parametrize("harm", [{}, {"damage": 2}, {"condition": "burnt"}])
def test_a_crew_that_is_hurt_is_told_just_that(fight, harm):
    fight.act("Ada", "fire", target="Cargo", dice=[6])
    fight.do("answer", **harm)
    assert fight.told("Dov") == fight.told("Ada") == ["suffers"]


def test_a_shields_counter_is_told_until_it_is_back(fight):
    fight.do("edit", target="Faucon", values={"shield": True, "shield_counter": 2})
    for actor, line in (("Ada", "shield-counter"), ("Bao", "shield-back")):
        fight.act(actor, "crew_action", action="boost_shield", dice=[6])
        assert fight.told("Dov") == ["crew-acts", line]


def test_a_repair_mends_the_oldest_hit_unless_another_is_named(fight):
    fight.do("edit", target="Faucon", values={"hit": ["port", "cockpit", "starboard"]})
    for actor, named, left in (("Ada", {}, ["cockpit", "starboard"]), ("Bao", {"surface": "starboard"}, ["cockpit"])):
        fight.do("reward", targets=[actor], gear={"repair_kit": 1})
        fight.act(actor, "crew_action", action="repair", dice=[6], **named)
        assert (fight["Faucon"]["hit"], fight.told("Dov")) == (left, ["crew-acts", "repaired"])


def test_an_evasion_is_told_and_the_crew_sees_who_has_acted(fight):
    fight.act("Bao", "crew_action", action="evade", dice=[6])
    assert fight.told("Dov") == ["crew-acts", "evades"]
    assert [(each["name"], each["acted"]) for each in fight["Faucon"]["crew"]] == [
        ("Ada", False),
        ("Bao", True),
        ("Nyx", False),
    ]


def test_a_crew_is_told_of_its_ships_end_and_of_its_own(table):
    table.do("edit", target="Cargo", values={"hit": ["port"]})
    table.do("fire", actor="Ada", target="Cargo", surface="port", dice=[6])
    assert "destroyed" in keys_read(table, "Dov")
    table.do("answer", text="Une capsule s’éjecte.")
    assert "fate" in keys_read(table, "Dov")


def test_a_crew_that_is_hit_plays_once_its_harm_is_known(fight):
    fight.do("fire", actor="Ada", target="Cargo", dice=[6])
    fight.do("end_turn", ship="Faucon")
    assert key_of(fight, "fire", actor="Dov", target="Faucon") == "harm-pending"
    fight.do("cancel_prompt")
    fight.do("fire", actor="Dov", target="Faucon", dice=[2])


def test_a_hit_that_hurts_nobody_says_so(fight):
    fight.do("set_house", values={"crew_damage": 0})
    fight.do("fire", actor="Ada", target="Cargo", dice=[6])
    fight.do("answer")
    assert fight.read("Dov") == ["Nobody is hurt aboard Cargo."]


def test_a_surface_and_a_fate_must_be_given(table):
    table.do("edit", target="Cargo", values={"hit": ["port"]})
    table.do("fire", actor="Ada", target="Cargo", dice=[6])
    assert key_of(table, "answer") == "input.field"
    table.do("answer", surface="port")
    assert key_of(table, "answer") == "input.field"
