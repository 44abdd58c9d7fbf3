"""extranet.mail, extranet.contacts"""

import re

import pytest

from tests.systems.extranet.flights import key_of
from tests.systems.extranet.table import Table


@pytest.fixture
def table():
    table = Table(Ada={"contacts": ["Bob", "Cy"]}, Bob={}, Cy={})
    table.act("Ada", "send_mail", to="Bob", cc="Cy", subject="Quai 9", body="À minuit")
    return table


def test_a_first_reading_is_noted_for_its_reader_and_a_second_is_not(table):
    for lines in (["reads"], []):
        assert "extranet.mail" in table.act("Bob", "read_mail", thread="Quai 9").rules
        assert (table.told("Bob"), table.told("Ada")) == (lines, [])


def test_a_thread_goes_on_without_whoever_began_it(table):
    table.do("remove", target="Ada")
    table.act("Bob", "reply", thread="Quai 9", body="Et maintenant ?")
    assert [mail["body"] for mail in table.sees("Cy", "mail")] == ["À minuit", "Et maintenant ?"]


@pytest.mark.parametrize(("field", "groups"), [("contact_code", 2), ("scan_code", 3)])
def test_a_made_up_code_is_in_groups_of_three_with_no_letter_that_looks_like_a_digit(table, field, groups):
    for name in ("Ada", "Bob", "Cy"):
        assert re.fullmatch("-".join(["[0-9A-HJKMNP-Z]{3}"] * groups), table[name][field])


def test_a_made_up_code_gives_the_contact_however_it_is_typed(table):
    table.act("Bob", "add_contact", code=table["Cy"]["contact_code"].lower().replace("-", " "))
    assert [each["name"] for each in table.sees("Bob", "character")] == ["Ada", "Bob", "Cy"]


def test_a_reply_stays_in_its_thread():
    table = Table(Ada={"contacts": ["Bao"]}, Bao={})
    table.act("Ada", "send_mail", to=["Bao"], subject="Plan", body="Minuit")
    table.act("Bao", "reply", thread="Plan", body="Entendu")
    assert len(table.sees("Ada", "delivery")) == 1


def test_someone_who_is_gone_takes_no_reply():
    table = Table(Ada={"contacts": ["Bob"]}, Bob={})
    table.act("Ada", "send_mail", to=["Bob"], subject="Adieu", body=".")
    table.do("remove", target="Ada")
    assert key_of(table, "reply", actor="Bob", thread="Adieu", body="?") == "no-reply"


def test_a_mail_to_all_is_not_a_line_per_reader_for_staff():
    table = Table(Ada={}, Bao={}, Nyx={}, Vox={"npc": True})
    table.do("announce", author="Vox", everyone=True, subject="Avis", body="Couvre-feu.")
    assert len(table.read("GM")) == 2  # the mail, and how many it went to
    table.act("Ada", "send_mail", to=["Vox"], subject="Pourquoi ?", body="Dites.")  # a contact all the same


def test_a_reply_to_an_announcement_reaches_its_author_alone():
    """extranet.mail"""
    table = Table(Port={"npc": True}, Rex={}, Sam={})
    table.do("announce", author="Port", everyone=True, subject="Avis", body="Quai fermé")
    table.act("Rex", "reply", thread="last", body="Pourquoi ?")
    assert [len(table.sees(name, "mail")) for name in ("Port", "Rex", "Sam")] == [2, 2, 1]


def test_each_reader_has_their_own_read_mark(event):
    """extranet.mail"""

    def unread():
        return [event.sees(name, "delivery")[0]["unread"] for name in ("Geo", "Rex", "Ugo")]

    event.act("Geo", "send_mail", to="Rex", cc="Ugo", subject="Plan", body="?")
    assert [(mail["to"], mail["cc"]) for mail in event.sees("Ugo", "mail")] == [(("Rex",), ("Ugo",))]
    event.act("Rex", "read_mail", thread="Plan")
    assert unread() == [False, False, True]
    event.act("Ugo", "reply", thread="Plan", body="!")
    assert unread() == [True, True, False]
