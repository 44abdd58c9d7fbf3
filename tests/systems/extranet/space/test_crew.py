"""Who holds each post, and who may act for whom."""

import pytest

from tests.systems.extranet import flights
from tests.systems.extranet.flights import key_of, knock_out
from tests.systems.extranet.table import Table

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


@pytest.mark.parametrize("contact", ["Aboard", "Ashore"])
@pytest.mark.parametrize(
    ("do", "fields"),
    [("end_turn", {}), ("crew_action", {"action": "evade"}), ("crew_action", {"action": "evade", "autopilot": True})],
)
def test_acting_for_a_contact_tells_nothing_of_their_ship(contact, do, fields):
    table = Table({"ship": {"Faucon": {"pilot": "Aboard"}}}, Aboard={}, Ashore={}, Eve={"contacts": [contact]})
    assert key_of(table, do, by="Eve", actor=contact, **fields) == "engine.not-yours"
    assert key_of(table, do, by="Eve", **fields) == "which-ship"


def test_a_crewmate_acts_for_nobody_else():
    ships = {"Faucon": {"pilot": "Rex", "copilot": "Eve", "side": "A"}, "Vautour": {"extras": 1, "side": "B"}}
    table = Table({"ship": ships}, Rex={}, Eve={"contacts": ["Rex"]})
    table.do("start_fight", ships=["Faucon", "Vautour"], dice=[9, 2])
    order = {"actor": "Rex", "ship": "Faucon", "action": "fire", "target": "Vautour"}
    assert key_of(table, "crew_action", by="Eve", **order) == "engine.not-yours"


def test_an_extra_fills_the_empty_post(table):
    table.do("edit", target="Cargo", values={"pilot": "", "copilot": "Dov", "extras": 1})
    table.do("crew_action", ship="Cargo", action="manoeuvre", dice=[6])
    table.do("edit", target="Cargo", values={"pilot": "Dov", "copilot": ""})
    assert key_of(table, "crew_action", ship="Cargo", action="manoeuvre") == "no-hand"


def test_an_unconscious_pilot_flies_nothing_but_holds_nobody_up(fight):
    knock_out(fight, "Ada")
    assert key_of(fight, "move_ship", by="Ada", ship="Faucon", distance=10) == "disabled"
    assert key_of(fight, "declare", actor="Ada", gear=["grenade"]) == "disabled"
    fight.do("move_ship", by="Bao", ship="Faucon", distance=10)
    fight.do("end_turn", by="Ada", ship="Faucon")
    knock_out(fight, "Dov")
    assert key_of(fight, "move_ship", ship="Cargo", distance=10) == "no-helm"


def test_the_autopilot_stands_in_for_an_unconscious_pilot_and_takes_no_order_from_them(fight):
    fight.do("edit", target="Faucon", values={"autopilot": True})
    knock_out(fight, "Ada")
    assert key_of(fight, "crew_action", by="Ada", ship="Faucon", action="manoeuvre", autopilot=True) == "disabled"
    fight.do("move_ship", ship="Faucon", turn=120, dice=[6])
    assert fight["Faucon"]["acted"] == ["autopilot"]


def test_a_survivor_acts_from_the_ship_that_took_them_in(fight):
    fight.do("join_fight", ships=["Milan"])
    fight.do("edit", target="Cargo", values={"destroyed": True})
    fight.do("edit", target="Faucon", values={"passengers": ["Dov"]})
    fight.act("Dov", "fire", target="Milan", dice=[2])
    assert fight["Faucon"]["acted"] == ["Dov"]
