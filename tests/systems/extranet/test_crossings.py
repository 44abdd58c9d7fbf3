"""Where two rules meet: a ship and a contact, an announcement and the points, a correction and a closed downtime."""

import pytest

from paravent.systems.extranet.network.mail import ReadMail, Reply
from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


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


@pytest.fixture
def answered():
    """Nyx has replied to an announcement, and Boss has yet to read it."""
    table = Table({"house": {"points_needed": 1}}, Nyx={"skills": ["hacking"]}, Rex={}, Boss={"npc": True})
    table.do("announce", author="Boss", everyone=True, subject="Avis", body="Couvre-feu")
    table.act("Nyx", "reply", thread="Avis", body="Pourquoi ?")
    return table


def latest_thread(table):
    return next(each["thread"] for each in table.sees("Boss", "delivery") if each["unread"])


def points(table):
    return [point for tally in table.sees("Nyx", "tally") for point in tally["points"]]


def test_answering_an_announcement_is_not_beginning_a_conversation(answered):
    answered.send(ReadMail(actor=answered.id("Boss"), thread=latest_thread(answered)))
    assert points(answered) == ["replied"]


def test_the_answer_to_an_announcement_goes_on_between_the_two(answered):
    thread = latest_thread(answered)
    for name in ("Boss", "Nyx"):
        answered.send(Reply(actor=answered.id(name), thread=thread, body="Parce que"))
    assert [(mail["author"], mail["to"]) for mail in answered.sees("Nyx", "mail")][1:] == [
        ("Nyx", ("Boss",)),
        ("Boss", ("Nyx",)),
        ("Nyx", ("Boss",)),
    ]
    assert len(answered.sees("Rex", "mail")) == 1


def test_an_announcement_from_before_a_hack_earns_nothing_after_it(answered):
    (announcement,) = (each["thread"] for each in answered.sees("Rex", "delivery"))
    answered.act("Nyx", "hack", target="Boss", dice=[50])
    answered.send(Reply(actor=answered.id("Nyx"), thread=announcement, body="Encore moi"))
    assert points(answered) == []


@pytest.mark.parametrize(("influence", "holder"), [(1, "Borealis"), (2, "Cygnus")])  # against a VD of 2
def test_a_holder_corrected_after_the_close_keeps_the_sector_unless_it_is_taken(influence, holder):
    sections = {
        "corporation": {"Astra": {}, "Borealis": {}, "Cygnus": {}},
        "sector": {"Mines": {"holder": "Astra", "defence": 2}, "Docks": {"holder": "Astra"}},
    }
    table = Table(sections, Ada={"corporation": "Cygnus", "influence": 2})
    table.do("open_downtime")
    table.act("Ada", "conquer", sector="Mines", influence=influence)
    table.do("close_downtime")
    table.do("edit", target="Mines", values={"holder": "Borealis"})
    assert [fate["new_holder"] for fate in table.sees("GM", "fate")] == [table.id(holder), table.id("Astra")]
    table.do("publish_downtime")
    assert (table["Mines"]["holder"], table["Docks"]["holder"]) == (holder, "Astra")


def test_the_excavator_out_longest_is_recalled_though_it_was_not_the_first_asked_for():
    table = Table(Gus={"skills": ["geology"], "credits": 100})
    table.do("open_event")
    table.act("Gus", "start_excavator", ore="iron")
    table.do("start_excavator", actor="Gus", ore="copper")
    table.do("wait", minutes=20)
    table.do("answer")
    table.do("recall_excavator", actor="Gus", dice=[21, 2, 2, 2])
    assert [each["ore"] for each in table.sees("Gus", "excavator")] == ["iron"]


@pytest.fixture
def awaiting():
    """The initiative waits for both pilots."""
    sections = {
        "house": {"skills": {"piloting": {"uses": 3}}},
        "ship": {"Faucon": {"pilot": "Ada"}, "Cargo": {"pilot": "Dov"}},
    }
    ada = {"skills": ["computing", "piloting"], "gear": {"amphetamine": 1}}
    table = Table(sections, Ada=ada, Dov={"skills": ["computing"]})
    table.do("start_fight")
    return table


def test_computing_declared_twice_for_one_initiative_is_spent_once(awaiting):
    awaiting.act("Ada", "declare", skills=["piloting", "computing"])
    awaiting.act("Ada", "declare", skills=["computing"])
    assert awaiting["Ada"]["used"] == {"computing": 1, "piloting": 1}
    awaiting.do("answer", actor="Dov", dice=[2, 9, 5])  # the better of 2 and 9, against 5
    assert awaiting["fight"]["turn"] == "Faucon"


def test_computing_declared_with_amphetamine_is_kept(awaiting):
    awaiting.act("Ada", "declare", skills=["computing"], gear=["amphetamine"])
    assert (awaiting["Ada"]["used"], awaiting["Ada"]["conditions"]) == ({}, ["amphetamine"])


def test_another_skill_does_nothing_for_the_initiative(awaiting):
    awaiting.act("Ada", "declare", skills=["piloting"])
    assert awaiting["Ada"]["used"] == {"piloting": 1}


@pytest.mark.parametrize("decided", [False, True])
def test_once_the_initiative_is_rolled_each_declaration_of_computing_is_spent(awaiting, decided):
    awaiting.act("Ada", "declare", skills=["computing"])
    awaiting.do("answer", actor="Dov", dice=[2, 9, 5])
    if decided:
        awaiting.do("leave_fight", ship="Cargo")
    awaiting.act("Ada", "declare", skills=["computing"])
    assert awaiting["Ada"]["used"] == {"computing": 2}


def test_a_stolen_mail_keeps_its_date_and_its_readers():
    nyx = {"skills": ["hacking", "cryptography"], "contacts": ["Zoe"]}
    table = Table({"house": {"points_needed": 0}}, Nyx=nyx, Orso={"contacts": ["Zoe", "Rex"]}, Zoe={}, Rex={})
    table.act("Orso", "send_mail", to=["Zoe"], cc=["Rex"], subject="Plan", body="Minuit")
    table.do("wait", minutes=5)
    table.act("Nyx", "hack", target="Zoe", prize="mail", dice=[50])
    table.act("Nyx", "take_mails", target="Zoe", picks=[1])
    (copy,) = table.sees("Nyx", "mail")
    assert (copy["author"], copy["to"], copy["cc"], copy["at"]) == ("Orso", ("Zoe",), ("Rex",), 0)


def test_a_reply_stays_in_its_thread():
    table = Table(Ada={"contacts": ["Bao"]}, Bao={})
    table.act("Ada", "send_mail", to=["Bao"], subject="Plan", body="Minuit")
    table.act("Bao", "reply", thread="Plan", body="Entendu")
    assert len(table.sees("Ada", "delivery")) == 1
