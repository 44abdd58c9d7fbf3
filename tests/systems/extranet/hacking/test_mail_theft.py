"""The mails that a hacker takes."""

import pytest

from tests.systems.extranet.table import Table


def test_a_stolen_mail_keeps_its_date_and_its_readers():
    nyx = {"skills": ["hacking", "cryptography"], "contacts": ["Zoe"]}
    table = Table({"house": {"points_needed": 0}}, Nyx=nyx, Orso={"contacts": ["Zoe", "Rex"]}, Zoe={}, Rex={})
    table.act("Orso", "send_mail", to=["Zoe"], cc=["Rex"], subject="Plan", body="Minuit")
    table.do("wait", minutes=5)
    table.act("Nyx", "hack", target="Zoe", prize="mail", dice=[50])
    table.act("Nyx", "take_mails", target="Zoe", picks=[1])
    (copy,) = table.sees("Nyx", "mail")
    assert (copy["author"], copy["to"], copy["cc"], copy["at"]) == ("Orso", ("Zoe",), ("Rex",), 0)


@pytest.mark.parametrize("mails", [0, 2])
def test_a_hacker_may_pick_no_more_mails_than_there_are(mails):
    hacker = {"skills": ["hacking", "cryptography"], "contacts": ["Orso"]}
    table = Table({"house": {"points_needed": 0}}, Nyx=hacker, Orso={})
    for _ in range(mails):
        table.do("announce", to=["Orso"], subject="Code", body="1234")
    entry = table.act("Nyx", "hack", target="Orso", prize="mail", dice=[50])
    told = (line.forms[0].message for line in entry.lines)
    assert [words.values["count"] for words in told if words.key == "extranet.line.may-pick"] == [mails]
    assert len(table.sees("Nyx", "intrusion")) == bool(mails)
