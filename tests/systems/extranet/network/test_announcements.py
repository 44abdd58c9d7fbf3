"""What the answer to an announcement earns a hacker."""

import pytest

from paravent.systems.extranet.network.mail import ReadMail, Reply
from tests.systems.extranet.table import Table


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
