"""Whose each die is: a character's, or the staff's when it has no owner."""

from tests.systems.extranet import flights
from tests.systems.extranet.table import Table

table, awaiting, fight = flights.table, flights.awaiting, flights.fight


def owners(table):
    return [(throw.owner, throw.subject) for throw in table.entry.throws]


def test_a_ships_initiative_is_its_pilots_or_else_the_narrators(table):
    """extranet.ship-initiative"""
    table.do("edit", target="Faucon", values={"pilot": "", "passengers": []})
    table.do("start_fight", ships=["Faucon", "Cargo", "Milan"], dice=[9, 5, 2])
    id = table.id
    assert owners(table) == [(id("Bao"), id("Faucon")), (id("Dov"), id("Cargo")), ("", id("Milan"))]


def test_a_shot_is_the_gunners_and_a_shields_roll_the_pilots(fight):
    """extranet.ship-shield"""
    fight.do("edit", target="Faucon", values={"shield": True, "shield_counter": 2})
    fight.do("fire", actor="Bao", target="Cargo", dice=[3])
    assert owners(fight) == [(fight.id("Bao"), fight.id("Faucon"))]
    fight.do("end_turn", ship="Faucon", dice=[3])
    assert owners(fight) == [(fight.id("Ada"), fight.id("Faucon"))]


def test_a_dangers_die_is_that_of_whoever_faces_it(table):
    """extranet.scene-danger"""
    table.do("raise_danger", scene="Convoi", name="Piège", exposed=["Nyx"])
    table.do("resolve_danger", danger="Piège")
    table.do("answer", actor="Nyx", dice=[7])
    assert owners(table) == [(table.id("Nyx"), table.id("Piège"))]


def test_a_hacks_die_is_the_staffs_since_it_would_betray_a_firewall():
    """extranet.hack-programs"""
    table = Table({"house": {"points_needed": 0}}, Nyx={"skills": ["hacking"], "contacts": ["Orso"]}, Orso={})
    table.do("open_event")
    table.do("hack", actor="Nyx", target="Orso", dice=[50])
    assert owners(table) == [("", table.id("Orso"))]


def test_an_excavators_dice_are_the_staffs_and_each_excavator_has_its_own():
    """extranet.excavator-yield"""
    table = Table(Gus={"skills": ["geology"], "credits": 100})
    table.do("open_event")
    for _ in range(2):
        table.do("start_excavator", actor="Gus", ore="iron")
    out = [excavator["id"] for excavator in table.sees("GM", "excavator")]
    table.do("wait", minutes=30)
    table.do("close_event", dice=[1, 1, 1, 1, 100] * 2)
    assert owners(table) == [("", id) for id in out for _ in range(5)]
