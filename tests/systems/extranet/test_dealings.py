"""What one character's doing means for another."""

from paravent.engine.model.seats import Seat
from paravent.engine.secrets.views import Viewpoint
from tests.systems.extranet.table import Table

HOUSE = {"points_needed": 0}


def test_a_gift_is_told_to_its_taker_who_gains_the_giver_as_a_contact():
    """extranet.inventory, extranet.contacts"""
    table = Table(Rex={"ores": {"iron": 2}, "contacts": ["Sam"]}, Sam={})
    table.act("Rex", "give", to="Sam", ores={"iron": 1})
    assert any("Rex" in line and "Sam" in line for line in table.read("Sam"))
    table.act("Sam", "give", to="Rex", ores={"iron": 1})
    assert table["Rex"]["ores"] == {"iron": 2}


def test_a_reply_to_an_announcement_reaches_its_author_alone():
    """extranet.mail"""
    table = Table(Port={"npc": True}, Rex={}, Sam={})
    table.do("announce", author="Port", everyone=True, subject="Avis", body="Quai fermé")
    table.act("Rex", "reply", thread="last", body="Pourquoi ?")
    assert [len(table.sees(name, "mail")) for name in ("Port", "Rex", "Sam")] == [2, 2, 1]


def test_an_excavator_is_not_even_asked_for_without_its_fifty_credits():
    """extranet.excavator-start"""
    table = Table(Rex={"skills": ["geology"], "credits": 49}, Sam={"skills": ["geology"], "credits": 50})
    table.do("open_event")
    table.refusal("start_excavator", by="Rex", actor="Rex", ore="iron")
    table.act("Sam", "start_excavator", ore="iron")
    assert len(table.sees("GM", "excavator")) == 1


def test_hunters_hear_of_a_bounty_and_of_its_end_and_its_target_only_as_its_target():
    """extranet.bounty-board, extranet.bounty-on-player"""
    table = Table(Rex={"skills": ["bounty_hunter"]}, Sam={"skills": ["bounty_hunter"]}, Tia={})

    def keys(name):
        return {line.message.key for line in table.received(name)[0][-1][1]}

    table.do("post_bounty", target="Sam", reward=100, reason="Vol")
    assert ["extranet.line.bounty" in keys(name) for name in ("Rex", "Sam")] == [True, False]
    table.do("withdraw_bounty", target="Sam")
    assert (keys("Rex"), keys("Sam")) == ({"extranet.line.bounty-gone"}, {"extranet.line.no-longer-wanted"})
    assert table.read("Tia") == []


def test_a_firewall_guards_whatever_else_its_holder_has():
    """extranet.hack-programs"""
    orso = {"credits": 1000, "programs": {"firewall": 1, "ghost": 1}}
    table = Table({"house": HOUSE}, Nyx={"skills": ["hacking"], "contacts": ["Orso"]}, Orso=orso)
    table.act("Nyx", "hack", target="Orso", dice=[6])  # above the bare risk of 5
    assert table["Orso"]["credits"] == 1000


def test_a_vulnerability_is_given_to_a_contact_only():
    """extranet.vulnerability"""
    hacker = {"skills": ["hacking"], "contacts": ["Orso"]}
    table = Table({"house": HOUSE}, Nyx=hacker, Sly=hacker, Orso={})
    table.act("Nyx", "hack", target="Orso", dice=[50])
    table.refusal("give_vulnerability", by="Nyx", actor="Nyx", target="Orso", to="Sly")
    assert len(table.sees("Nyx", "vulnerability")) == 1


def test_a_seat_with_two_characters_knows_what_either_does():
    """extranet.hack-secrecy, extranet.mail"""
    table = Table(Nyx={"skills": ["hacking"]}, Rex={})
    table.do("announce", to="Rex", subject="Avis", body="Quai fermé")
    both = Viewpoint(table.system, table.ledger, Seat("Joueur", characters=frozenset(map(table.id, ("Nyx", "Rex")))))
    assert "hack" in both.commands()
    assert both.get(table.sees("Rex", "mail")[0]["id"])["body"] == "Quai fermé"
